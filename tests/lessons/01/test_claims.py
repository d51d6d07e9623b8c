"""The claims of lesson 1."""

import subprocess
import sys
from functools import partial
from itertools import combinations, product

import course
import numpy as np
import pytest
from course import numbers, readout
from scipy.optimize import approx_fprime, linprog, minimize
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures

from course_utils import fit_least_squares, fit_logistic, polynomial_features

LESSON = "01_basis_expansion"


def separable(Phi, y):
    signed = (2 * y - 1)[:, None] * Phi
    return linprog(np.zeros(Phi.shape[1]), -signed, -np.ones(len(y)), bounds=(None, None)).status == 0


def distance(lesson, preset=None, **values):
    return numbers(readout(lesson.families, preset, **values))[1]


def test_the_lesson_does_not_load_cvxpy():
    code = f"import course, sys; course.run({LESSON!r}); sys.exit('cvxpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=course.ROOT / "tests", check=True, capture_output=True)


def test_the_residuals_of_the_best_line_form_long_runs(lesson):
    above = lesson.y > np.polyval(np.polyfit(lesson.x, lesson.y, 1), lesson.x)
    assert np.sum(above[1:] != above[:-1]) <= 4


def test_the_hand_set_presets_double_the_weights_and_reach_the_lowest_cost(lesson):
    start, weights = numbers(readout(lesson.by_hand))[0], lesson.by_hand.values
    assert lesson.by_hand.presets["doubled"] == {name: 2 * w for name, w in weights.items()}
    lowest = minimize(lesson.E, np.zeros(4), args=(lesson.Phi, lesson.y))
    assert lesson.w_best == pytest.approx(lowest.x, abs=1e-3)
    assert numbers(readout(lesson.by_hand, "least squares"))[0] == round(lowest.fun, 2) < 0.5 < start


def test_the_squared_error_has_the_stated_gradient_and_expansion(lesson):
    Phi, E = lesson.Phi, partial(lesson.E, Phi=lesson.Phi, y=lesson.y)
    w, v = np.random.default_rng(0).normal(size=(2, 4))
    gradient = lesson.gradient(w, Phi, lesson.y)
    assert gradient == pytest.approx(approx_fprime(w, E), abs=1e-4)
    assert E(w + v) == pytest.approx(E(w) + v @ gradient + np.sum((Phi @ v) ** 2) / 2)


def test_the_cost_of_one_weight_has_the_stated_derivative_and_minimum(lesson):
    cost = np.polynomial.Polynomial([-4, 1]) ** 2 / 2 + np.polynomial.Polynomial([-3, 2]) ** 2 / 2
    assert cost.deriv().coef.tolist() == [-10, 5]
    for w in (0.5, 1, 2, 2.1, 3):
        shown, dot = numbers(readout(lesson.closest, w=w))
        assert shown == pytest.approx(cost(w)) and dot == pytest.approx(-cost.deriv()(w))
    assert numbers(readout(lesson.closest, "closest")) == [2.5, 0]
    assert (lesson.y_two - 2 * lesson.x_two).tolist() == [2, -1]


def test_the_residual_is_perpendicular_to_the_columns_and_the_predictions_but_not_the_targets(lesson):
    y_hat = np.polyval(np.polyfit(lesson.x, lesson.y, 3), lesson.x)
    residual = lesson.y - y_hat
    assert np.allclose(lesson.Phi.T @ residual, 0) and np.isclose(y_hat @ residual, 0)
    assert lesson.y @ residual > 0.1


def test_a_doubled_column_gives_many_best_weights_and_no_lower_cost(lesson):
    Phi = np.column_stack([lesson.x_two, 2 * lesson.x_two])
    for w in ([2, 0], [0, 1], [-4, 3], np.linalg.lstsq(Phi, lesson.y_two)[0]):
        assert lesson.E(w, Phi, lesson.y_two) == pytest.approx(2.5)


def test_ten_inputs_have_286_features_at_degree_3():
    assert PolynomialFeatures(3).fit(np.zeros((1, 10))).n_output_features_ == 286


def test_moving_the_cubic_weight_moves_the_best_linear_weight(lesson):
    best = [np.polyfit(lesson.x, lesson.y - w3 * lesson.x**3, 2)[1] for w3 in (-1, -2)]
    assert best[1] - best[0] > 0.5


def test_a_suitable_family_is_close_and_a_poor_one_is_not(lesson):
    for sample in range(0, 31, 6):
        wrong, steps, bumps, decay = (
            distance(lesson, name, sample=sample) for name in lesson.families.presets
        )
        assert max(steps, bumps, distance(lesson, sample=sample)) < 0.1 and min(wrong, decay) > 0.2
        assert distance(lesson, truth="decay", family="exponential", size=2, sample=sample) < 0.1
        assert distance(lesson, noise=0.5, sample=sample) < 0.3
        assert distance(lesson, "steps", size=5, sample=sample) > 1.8 * steps


def test_no_size_lets_a_polynomial_jump_or_the_sinusoids_end_elsewhere(lesson):
    jump = lesson.TRUTHS["jump"]
    for size in range(1, 9):
        curve = np.polyval(np.polyfit(lesson.x_unit, jump(lesson.x_unit), size), lesson.fine)
        assert np.abs(curve - jump(lesson.fine)).max() > 0.9 and np.abs(curve).max() > 1.05
        first, last = lesson.FAMILIES["sinusoid"]([0, 1], size)
        assert first == pytest.approx(last)


@pytest.mark.filterwarnings("error")
def test_every_family_fits_at_the_largest_size_without_a_warning(lesson):
    for family in lesson.FAMILIES:
        assert distance(lesson, family=family, size=8, noise=0.5) < 0.5


def test_any_lift_separates_the_row_and_no_lift_does_not(lesson):
    for lift in (0, 0.001, 0.05, 1):
        assert separable(polynomial_features(lesson.x_row, 2) * [1, 1, lift], lesson.y_row) == (lift > 0)
    assert readout(lesson.lifting) == readout(lesson.lifting, "small lift") == "Misclassified: 0 of 12."
    flat = readout(lesson.lifting, "no lift")
    assert numbers(flat)[0] > 0 and "no line" in flat


@pytest.mark.parametrize("pattern, needed", [("rings", (3, 5)), ("XOR", (4,)), ("curve", (2, 3))])
def test_each_pattern_has_one_smallest_set_of_features_in_every_sample(lesson, pattern, needed):
    for sample in range(31):
        X, y = lesson.PATTERNS[pattern](60, 0.1, sample)
        Phi = polynomial_features(X, 2)
        enough = [c for c in combinations(range(1, 6), len(needed)) if separable(Phi[:, [0, *c]], y)]
        assert enough == [needed] and np.abs(X).max() < 3.8
        assert pattern != "XOR" or not separable(np.delete(Phi, 4, axis=1), y)


@pytest.mark.parametrize("pattern", ["rings", "XOR", "curve"])
def test_the_switches_say_separated_exactly_when_a_linear_program_does(lesson, pattern):
    X, y = lesson.PATTERNS[pattern](60, 0.1, 0)
    for on in product([False, True], repeat=5):
        said = readout(lesson.switches, pattern=pattern, **dict(zip(lesson.boxes, on)))
        assert ("Separated" in said) == separable(polynomial_features(X, 2)[:, [True, *on]], y)


def test_only_the_solved_presets_separate(lesson):
    assert "Separated" not in readout(lesson.switches)
    for name in lesson.switches.presets:
        assert ("Separated" in readout(lesson.switches, name)) == name.endswith("solved")


def test_the_count_matches_a_list_of_exponents(lesson):
    for D, M in product(range(1, 5), range(1, 5)):
        listed = sum(sum(powers) <= M for powers in product(range(M + 1), repeat=D))
        assert readout(lesson.feature_count, inputs=D, degree=M).startswith(f"{listed} features")


def test_the_number_of_features_grows_like_the_cube_at_degree_3(lesson):
    assert (
        readout(lesson.feature_count, "100 inputs") == "176,851 features. For 10,000 points, Φ takes 14.1 GB."
    )
    two, twice, image = (
        numbers(readout(lesson.feature_count, name))[0] for name in [None, "200 inputs", "a small image"]
    )
    assert two == 6 and 7.5 < twice / 176_851 < 8 and image == pytest.approx(784**3 / 6, rel=0.01)


def test_it_takes_as_many_points_as_weights_to_find_the_truth():
    for seed, n in product(range(10), (20, 50, 66)):
        rng = np.random.default_rng(seed)
        Phi, w = polynomial_features(rng.uniform(-1, 1, (n, 10)), 2), rng.standard_normal(66)
        found = fit_least_squares(Phi, Phi @ w).w
        assert np.allclose(Phi @ found, Phi @ w) and np.allclose(found, w) == (n == 66)


def test_a_yearly_wave_halves_the_residuals_and_more_powers_hardly_help(lesson):
    sizes = []
    for waves in range(5):
        weights, seasonal, polynomial = numbers(readout(lesson.keeling, waves=waves))
        rival = np.polynomial.Chebyshev.fit(lesson.year, lesson.co2, 2 + 2 * waves)
        assert polynomial == round(np.abs(lesson.co2 - rival(lesson.year)).mean(), 1)
        assert weights == 3 + 2 * waves and (seasonal < polynomial / 2) == (waves > 0)
        sizes.append(polynomial)
    assert min(sizes) > 0.95 * max(sizes)


def test_a_sine_and_a_cosine_make_a_wave_of_any_height_and_shift(lesson):
    wave = 3 * np.sin(2 * np.pi * lesson.t + 0.7)
    w = np.linalg.lstsq(lesson.seasonal(lesson.t, 1), wave)[0]
    assert w == pytest.approx([0, 0, 0, 3 * np.cos(0.7), 3 * np.sin(0.7)], abs=1e-8)


def test_the_feature_map_and_the_fit_are_numpy_s(lesson):
    assert lesson.phi(np.array([2])).tolist() == [[1, 2, 4, 8]]
    at_zero = lesson.fit_and_predict(polynomial_features, 3, lesson.x, lesson.y, [0.0])
    assert at_zero == pytest.approx(np.polyfit(lesson.x, lesson.y, 3)[-1])


def test_every_comparison_that_the_lesson_prints_is_true():
    outputs = [output for cell in course.cells(LESSON) for output in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)
    assert printed.count("True") == 2 and "False" not in printed


def test_the_tangent_is_horizontal_at_the_best_weight_until_another_weight_moves(lesson):
    def cost(w1, w3):
        return np.sum((lesson.y - np.polyval([w3, -0.5, w1, 0.3], lesson.x)) ** 2) / 2

    slopes = []
    for preset in [None, *lesson.tangent.presets]:
        shown, slope = numbers(readout(lesson.tangent, preset))
        w1, w3 = lesson.tangent.values["w1"], lesson.tangent.values["w3"]
        assert shown == pytest.approx(cost(w1, w3), abs=0.005)
        assert slope == pytest.approx((cost(w1 + 1, w3) - cost(w1 - 1, w3)) / 2, abs=0.05)
        slopes.append(slope)
    assert slopes[0] < -5 and slopes[1] == 0 and slopes[2] < -5


def test_without_the_square_the_probability_stays_near_one_half(lesson):
    Phi = polynomial_features(lesson.x_row, 1)
    assert np.abs(expit(Phi @ fit_logistic(Phi, lesson.y_row).w) - 0.5).max() < 0.21


def test_the_xor_clusters_have_the_classes_that_the_question_gives(lesson):
    X, y = lesson.PATTERNS["XOR"](60, 0.1, 0)
    assert np.array_equal(-X[:, 0] * X[:, 1] >= 0, y)


def test_degree_one_misclassifies_more_than_the_constant_guess_but_has_the_lower_cross_entropy(lesson):
    Phi, y = polynomial_features(lesson.x_row, 1), lesson.y_row
    fit = fit_logistic(Phi, y)
    assert np.sum(fit.predict(Phi) != y) > np.sum(y != 1) == 5
    assert log_loss(y, expit(Phi @ fit.w)) < log_loss(y, np.full(12, y.mean()))
