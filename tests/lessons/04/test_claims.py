"""The claims of lesson 4."""

from itertools import product

import numpy as np
import pytest
from course import numbers, readout
from matplotlib.figure import Figure
from matplotlib.path import Path
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import hinge_loss, log_loss

from course_utils import sigmoid

LESSON = "04_and_gate"


PHI = np.array([[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]])
SMALL_WEIGHTS = np.array(list(product(range(-3, 4), repeat=3)))


@pytest.mark.parametrize(
    "name, preset, phrases",
    [
        ("by_hand", None, ["Misclassified: (1, 0)."]),
        ("by_hand", "one solution", ["(−1.5, 1, 1). Every row is correct", "No ties"]),
        ("by_hand", "a tie that works", ["Every row is correct", "tie at (1, 1):"]),
        ("by_hand", "ties that fail", ["Misclassified: (0, 1), (1, 0).", "tie at (0, 1), (1, 0):"]),
        ("by_hand", "vertical", ["(−0.5, 1, 0)"]),
        ("by_hand", "all zero", ["No boundary", "so ŷ = 1"]),
        ("feasible_region", None, ["Every row is correct", "No ties", "Green"]),
        ("feasible_region", "no constraints", ["No row in use", "Green"]),
        ("feasible_region", "on a solid edge", ["Every row is correct", "tie at (1, 1):"]),
        ("feasible_region", "on a dashed edge", ["Misclassified: (1, 0).", "tie at (1, 0):"]),
        ("feasible_region", "outside", ["Misclassified: (1, 0).", "No ties"]),
        ("feasible_region", "w₀ = 0", ["tie at (0, 0):", "no feasible"]),
        ("any_gate", None, ["No row in use", "Green"]),
        ("any_gate", "XOR: all four rows", ["Misclassified: (1, 1).", "no feasible"]),
        ("any_gate", "XOR with w₀ > 0", ["Misclassified: (0, 0).", "no feasible"]),
        ("any_gate", "OR", ["Every row is correct", "Green"]),
        ("any_gate", "NAND", ["Every row is correct", "Green"]),
        ("lifted_xor", None, ["Every row is correct", "Green"]),
        ("lifted_xor", "no interaction", ["Misclassified: (1, 1).", "no feasible"]),
        (
            "lifted_xor",
            "three lines meet",
            ["Misclassified: (1, 1).", "tie at (0, 1), (1, 0), (1, 1):", "no feasible"],
        ),
    ],
)
def test_each_preset_does_what_it_says(lesson, name, preset, phrases):
    text = readout(getattr(lesson, name), preset)
    assert all(phrase in text for phrase in phrases) and text.count("\n") == 1, text


def test_a_line_out_of_view_is_said_to_be(lesson):
    assert "out of view" in readout(lesson.feasible_region, star=(0.25, 0.25))


def test_the_gates_have_the_right_names(lesson):
    x1, x2 = PHI[:, 1:].T == 1
    spelled = {"always 0": "x1 & ~x1", "always 1": "x1 | ~x1", "XOR": "x1 ^ x2", "XNOR": "x1 == x2"}
    spelled |= {"AND": "x1 & x2", "OR": "x1 | x2", "NAND": "~(x1 & x2)", "NOR": "~(x1 | x2)"}
    for name, y in lesson.TABLES.items():
        code = (
            name.replace("AND", "&")
            .replace("OR", "|")
            .replace("NOT", "~")
            .replace("₁", "1")
            .replace("₂", "2")
        )
        assert np.array_equal(eval(spelled.get(name, code), {"x1": x1, "x2": x2}), y), name


def test_the_solver_finds_the_14_gates_that_a_search_finds(lesson):
    outputs = SMALL_WEIGHTS @ PHI.T >= 0
    for name, y in lesson.TABLES.items():
        fewest, w = (outputs != y).sum(axis=1).min(), lesson.solved[name]
        assert fewest == (w is None) == (name in ("XOR", "XNOR"))
        assert w is None or np.array_equal(PHI @ w >= 0, y)
        assert np.array_equal(lesson.lifted @ lesson.separate(lesson.lifted, y) >= 0, y)


def test_the_two_steps_turn_any_answer_into_one_with_no_ties():
    for w in SMALL_WEIGHTS[(SMALL_WEIGHTS @ PHI.T < 0).any(axis=1)]:
        z = PHI @ w
        delta = -z[z < 0].max()
        assert np.all(np.where(z >= 0, 1, -1) * (PHI @ (w + [delta / 2, 0, 0])) * 2 / delta >= 1)


def test_xor_is_feasible_exactly_when_w3_is_below_minus_one(lesson):
    for w3 in np.arange(-12, 1) / 4:
        text = readout(lesson.lifted_xor, w3=w3, star=(1, 1))
        assert ("Green" in text) == ("Every row is correct" in text) == (w3 < -1)


def test_the_hulls_of_the_two_species_share_a_point(lesson):
    y = lesson.chinstrap
    balance = np.vstack([lesson.bills.T * (2 * y - 1), y, 1 - y])
    assert linprog(np.zeros(len(y)), A_eq=balance, b_eq=[0, 0, 1, 1]).success


def test_the_losses_are_scikit_learn_s_and_a_tie_costs_only_class_0(lesson):
    z, y = lesson.bill_scores(43, 1), lesson.chinstrap
    each = lesson.losses(z, y)
    assert each[1].mean() == pytest.approx(log_loss(y, sigmoid(z)))
    assert each[2].mean() == pytest.approx(hinge_loss(y, z))
    assert lesson.losses(np.zeros(2), np.array([0, 1]))[0].tolist() == [1, 0]


def test_the_0_1_loss_is_mostly_constant_and_the_surrogates_are_convex_with_minima_nearby(lesson):
    for tilt in np.arange(26) / 10:
        count, *surrogates = lesson.summed_losses(tilt)
        assert np.mean(np.diff(count) == 0) > 0.8
        for surrogate in surrogates:
            assert np.diff(surrogate, 2).min() > -1e-9
            assert (
                np.abs(lesson.positions[count == count.min()] - lesson.positions[surrogate.argmin()]).min()
                < 1.5
            )


def test_the_penguin_presets_do_what_they_say(lesson):
    def at(preset, shift=0.0):
        position = lesson.compare_losses.presets[preset]["position"] + shift
        return np.array(numbers(readout(lesson.compare_losses, preset, position=position))[-3:])

    for shift in (-0.05, 0.05):
        assert (at("0–1 loss is flat", shift) == at("0–1 loss is flat")).tolist() == [True, False, False]
    fewest, dip = at("few misclassified")[0], at("a local minimum")[0]
    assert fewest < dip < min(at("a local minimum", -0.2)[0], at("a local minimum", 0.2)[0])
    assert fewest < np.sum(lesson.fit.predict(lesson.Phi_birds) != lesson.chinstrap)
    assert lesson.compare_losses.presets["vertical"]["tilt"] == 0


def test_scikit_learn_sends_a_tie_to_class_0():
    model = LogisticRegression(fit_intercept=False).fit([[-1], [1]], [0, 1])
    assert model.decision_function([[0]]) == 0 and model.predict([[0]]) == 0


def test_typed_weights_that_tie_on_paper_tie_in_the_demo(lesson):
    assert "Every row is correct.\nA tie at (1, 1)" in readout(lesson.by_hand, w0=-0.8, w1=0.1, w2=0.7)


def test_the_first_weights_misclassify_only_the_third_row(lesson):
    assert ((lesson.scores(lesson.Phi, [-0.5, 1, 0.25]) >= 0) != lesson.AND).tolist() == [0, 0, 1, 0]


def test_a_higher_bias_moves_the_boundary_down_and_to_the_left(lesson):
    def crossing(w0):
        ax = Figure().add_subplot(xlim=(-5, 5), ylim=(-5, 5))
        lesson.draw_classifier(ax, np.array([w0, 1, 1]), lesson.AND)
        return ax.lines[0].get_xydata().sum(axis=1)

    assert crossing(-1.5) == pytest.approx([1.5, 1.5]) and crossing(-0.5) == pytest.approx([0.5, 0.5])


def test_negating_weights_gives_nand_unless_there_is_a_tie():
    for w, is_nand in [([-1.5, 1, 1], True), ([-2, 1, 1], False)]:
        assert (PHI @ w >= 0).tolist() == [0, 0, 0, 1]
        assert ((-PHI @ w >= 0).tolist() == [1, 1, 1, 0]) == is_nand


def test_the_curves_are_hidden_until_the_reader_asks(lesson):
    for show, length in [(False, 0), (True, len(lesson.positions))]:
        left, right = Figure().subplots(1, 2)
        lesson.compare_losses.draw(left, right, show_curves=show)
        assert [len(line.get_xdata()) for line in right.lines[:3]] == [length] * 3


def test_cvxpy_the_package_and_scikit_learn_find_the_same_weights(lesson):
    assert lesson.w_best.value == pytest.approx(lesson.fit.w, rel=1e-3)
    assert lesson.w_sklearn == pytest.approx(lesson.fit.w, rel=1e-3)


def test_the_segment_stays_in_the_convex_sets_and_leaves_the_others(lesson):
    segment = np.linspace((-0.7, -0.15), (0.35, 0.6))
    for title, outline in lesson.SETS.items():
        inside = Path(outline).contains_points(segment)
        assert inside[0] and inside[-1] and inside.all() == ("not" not in title)


def test_the_worked_examples_have_the_scores_that_the_text_gives():
    assert sorted(PHI @ [0, 1, 2]) == [0, 1, 2, 3]
    assert (PHI @ [-2.5, 1, 2] >= 0).tolist() == [False, False, False, True]
    assert (PHI @ [-2, 1, 1]).tolist() == [-2, -1, -1, 0]
    assert (PHI @ (2 * np.array([-2 + 0.5, 1, 1]))).tolist() == [-3, -1, -1, 1]


def test_the_square_of_the_sum_separates_xor_and_the_sum_of_the_squares_does_not(lesson):
    x1, x2 = lesson.X.T
    assert lesson.separate(np.column_stack([PHI, (x1 + x2) ** 2]), lesson.XOR) is not None
    assert lesson.separate(np.column_stack([PHI, x1**2 + x2**2]), lesson.XOR) is None
