"""The claims of lesson 5."""

import numpy as np
import pytest
from course import numbers, readout
from matplotlib.figure import Figure
from scipy.optimize import linprog, nnls
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from course_utils import fit_svm, margin
from course_utils.datasets import blobs
from course_utils.plots._boundaries import BOUNDARY, MARGIN

LESSON = "05_max_margin"
VERTICAL = [(-1, 1.5), (-1, -1.5), (-3, 0), (1, 0), (3, 2), (3, -1)], [-1, -1, -1, 1, 1, 1]


def drawn(demo, preset=None, **values):
    """Label → the points of each line that the demo draws under that label in its only panel."""
    readout(demo, preset, **values)
    ax = Figure().add_subplot(xlim=(-5, 5), ylim=(-3.1, 3.1))
    demo.draw(ax, **demo.values)
    lines = {}
    for line in ax.lines:
        lines.setdefault(line.get_label(), []).append(line.get_xydata())
    return lines


def distance_to_line(point, ends):
    (dx, dy), (px, py) = ends[-1] - ends[0], point - ends[0]
    return abs(dx * py - dy * px) / np.hypot(dx, dy)


def in_hull(point, corners):
    return nnls(np.vstack([corners.T, np.ones(len(corners))]), [*point, 1])[1] < 1e-9


def separable(X, y):
    A = y[:, None] * np.column_stack([X, np.ones(len(X))])
    return linprog(np.zeros(3), A_ub=-A, b_ub=-np.ones(len(X)), bounds=(None, None)).success


def test_line_a_fails_first_and_neither_before_the_shift_reaches_its_margin(lesson):
    for sample in range(31):
        assert numbers(readout(lesson.shake, sample=sample))[1:] == [0, 0]
        _, by_a, by_b = numbers(readout(lesson.shake, "medium shift", sample=sample))
        assert by_a > 0 and by_b == 0
    assert min(numbers(readout(lesson.shake, "large shift"))) > 0


def test_your_margin_is_the_distance_to_the_closest_point_and_never_beats_the_solver(lesson):
    rng, separating = np.random.default_rng(0), 0
    for handles in lesson.your_line.presets["maximum margin"]["handles"] + rng.normal(0, 0.7, (40, 2, 2)):
        yours, solver = numbers(readout(lesson.your_line, handles=handles))[:2]
        assert numbers(readout(lesson.your_line, handles=handles[::-1]))[0] == yours < solver
        if yours > 0:
            separating += 1
            assert yours == pytest.approx(min(distance_to_line(x, handles) for x in lesson.X), abs=6e-4)
    assert separating > 20


def test_the_presets_of_your_line_do_what_they_say(lesson):
    assert numbers(readout(lesson.your_line, "small margin"))[0] == 0.2
    assert len(drawn(lesson.your_line, "negative margin")["misclassified, or on the line"][0]) == 1
    assert numbers(readout(lesson.your_line, "maximum margin")) == [0.8, 0.8, 100]
    ((point, foot),) = drawn(lesson.your_line, "maximum margin")["margin"]
    assert np.linalg.norm(point - foot) == pytest.approx(0.8)
    assert "apart" in readout(lesson.your_line, handles=[(1, 1), (1, 1)])


def test_search_the_package_and_scikit_learn_find_the_line_whose_strip_touches_three_points(lesson):
    assert lesson.by_search == pytest.approx(0.8, abs=1e-3)
    assert [*lesson.best.w, lesson.best.b] == pytest.approx([1, 0.75, -0.5], abs=1e-6)
    assert [*lesson.svc.coef_[0], *lesson.svc.intercept_] == pytest.approx([1, 0.75, -0.5], abs=1e-4)
    assert list(lesson.best.support) == sorted(lesson.svc.support_) == [0, 7, 8]


def test_scaling_moves_the_unit_scores_and_only_canonical_form_puts_them_at_the_margin(lesson):
    small, canonical, large = (numbers(readout(lesson.rescale, name)) for name in lesson.rescale.presets)
    assert small[-1] == canonical[-1] == large[-1]
    assert small[2] > canonical[2] == canonical[-1] > large[2]
    assert small[3] < canonical[3] == 1 < large[3]


def test_the_svm_for_and_is_lesson_4_s_doubled(lesson):
    assert [*lesson.gate.w, lesson.gate.b] == pytest.approx([2, 2, -3])
    assert margin(lesson.inputs, [-1, -1, -1, 1], [1, 1], -1.5) == pytest.approx(1 / (2 * np.sqrt(2)))


def test_more_points_or_less_gap_narrow_the_margin_and_two_or_three_points_hold_it():
    for sample in range(31):
        few, many, narrow = (
            fit_svm(*blobs(n, gap, 0.1, sample)) for n, gap in [(24, 1.5), (120, 1.5), (24, 0.8)]
        )
        assert many.margin <= few.margin + 1e-9 and narrow.margin < few.margin
        assert {len(fit.support) for fit in (few, many, narrow)} <= {2, 3}


def test_the_presets_of_the_clouds_do_what_they_say_and_no_point_leaves_the_panel(lesson):
    start = numbers(readout(lesson.clouds))[0]
    assert numbers(readout(lesson.clouds, "small gap"))[0] < start / 3
    assert numbers(readout(lesson.clouds, "many points"))[1] <= 3
    assert "both convex hulls" in readout(lesson.clouds, "not separable")
    gap, noise, n = (lesson.clouds.controls[name].max for name in ("gap", "noise", "n"))
    reach = max(np.abs(blobs(n, gap, noise, sample)[0][:, 1]).max() for sample in range(31))
    assert reach < lesson.CLOUDS.settings["ylim"][1]


@pytest.mark.parametrize("degrees", [0, 1e-7, 30, 90, 135, 180, 270])
@pytest.mark.parametrize("preset", [None, "support vectors only", "move a support vector"])
def test_drawn_margins_pass_through_the_support_vectors(lesson, preset, degrees):
    X, y = map(np.array, lesson.drag_points.presets[preset]["points"] if preset else VERTICAL)
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    X = X @ [[cos, sin], [-sin, cos]]
    lines = drawn(lesson.drag_points, points=(X, y))
    (boundary,), (ringed,), (blue_edge, orange_edge) = (
        lines[BOUNDARY["label"]],
        lines["support vector"],
        lines[MARGIN["label"]],
    )
    assert len(ringed) == 3
    for x, label in zip(X, y):
        on_edge = distance_to_line(x, orange_edge if label > 0 else blue_edge) < 1e-8
        assert on_edge == (x.tolist() in ringed.tolist())
    stated = numbers(lesson.drag_points.readout)[0]
    assert [distance_to_line(x, boundary) for x in ringed] == pytest.approx([stated] * 3)


def test_a_vertical_boundary_is_three_vertical_lines_across_the_panel(lesson):
    lines = drawn(lesson.drag_points, points=VERTICAL)
    for x, ends in zip([0, -1, 1], lines[BOUNDARY["label"]] + lines[MARGIN["label"]], strict=True):
        assert ends[:, 0] == pytest.approx([x, x]) and sorted(ends[:, 1]) == pytest.approx([-3.1, 3.1])


def test_only_a_support_vector_moves_the_line(lesson):
    start = readout(lesson.drag_points)
    assert readout(lesson.drag_points, "move another point") == start
    assert readout(lesson.drag_points, "move a support vector") != start
    for i in range(len(lesson.X)):
        X = lesson.X.copy()
        X[i] += 0.2
        assert (readout(lesson.drag_points, points=(X, lesson.y)) != start) == (i in (0, 7, 8))


def test_deleting_the_other_points_keeps_the_svm_and_moves_the_logistic_one(lesson):
    assert readout(lesson.drag_points) == readout(lesson.drag_points, "support vectors only")
    X, y = lesson.drag_points.values["points"]
    assert len(X) == 3
    (w, b), (w_start, b_start) = lesson.logistic_line(X, y), lesson.logistic_at_start
    reference = LogisticRegression(C=1, tol=1e-10).fit(X, y)
    assert [*w, b] == pytest.approx([*reference.coef_[0], *reference.intercept_], abs=1e-5)
    assert b / np.linalg.norm(w) > b_start / np.linalg.norm(w_start) + 0.3  # orange gains ground


def test_the_margin_is_half_the_distance_between_the_hulls_all_the_way_in(lesson):
    for distance in (1, 0.1, 1e-3, 1e-6):
        moved = lesson.with_point_at(0, np.array([1.125, 0.5]) - distance * np.array([0.8, 0.6]))
        assert numbers(readout(lesson.drag_points, **moved))[0] == pytest.approx(distance / 2)


@pytest.mark.parametrize("preset, a_nudge_separates", [("hulls touch", True), ("hulls overlap", False)])
def test_the_star_is_in_both_hulls_and_no_line_separates_them(lesson, preset, a_nudge_separates):
    lines = drawn(lesson.drag_points, preset)
    X, y = lesson.drag_points.values["points"]
    ((star,),) = lines["in both convex hulls"]
    assert in_hull(star, X[y > 0]) and in_hull(star, X[y < 0])
    assert BOUNDARY["label"] not in lines and "no line separates" in lesson.drag_points.readout
    assert not separable(X, y)
    X[0, 0] -= 0.01
    assert separable(X, y) == a_nudge_separates


def test_an_emptied_class_gets_a_sentence(lesson):
    for count in (0, 7):
        points = lesson.X[:count], lesson.y[:count]
        assert "both classes" in readout(lesson.drag_points, points=points, logistic=True)


def test_the_unit_of_mass_chooses_among_lines_that_all_separate_the_penguins(lesson):
    lines = {unit: lesson.svm_in_unit(per_kg)[:2] for unit, per_kg in lesson.PER_KG.items()}
    assert all(margin(lesson.sizes, lesson.species, *line) > 0 for line in lines.values())
    grams, kilograms, tonnes = (numbers(readout(lesson.units, unit=unit))[0] for unit in lines)
    assert grams > kilograms + 0.4 > tonnes + 0.8
    # The dashed lines are 2/|wⱼ| apart along input j.
    assert min(lines, key=lambda unit: abs(lines[unit][0][1])) == "grams"
    assert min(lines, key=lambda unit: abs(lines[unit][0][0])) == "tonnes"


def test_both_lines_separate_and_their_margins_are_distances_to_the_closest_point(lesson):
    for w, b in [(lesson.w_A, lesson.b_A), (lesson.w_B, lesson.b_B)]:
        ends = np.array([(-(b + w[1] * x2) / w[0], x2) for x2 in (0, 1)])
        closest = min(distance_to_line(x, ends) for x in lesson.X)
        assert margin(lesson.X, lesson.y, w, b) == pytest.approx(closest)
        assert margin(lesson.X, lesson.y, -w, -b) < 0


def test_every_copy_is_moved_by_exactly_the_shift(lesson):
    assert np.linalg.norm(lesson.shifted(lesson.X, 0.4, 3) - lesson.X, axis=1) == pytest.approx(0.4)


def test_with_spare_points_on_the_margin_boundaries_we_list_more_support_vectors_than_scikit_learn():
    X, y = [(x1, x2) for x1 in (0, 2) for x2 in range(4)], np.repeat([-1, 1], 4)
    ours, theirs = fit_svm(X, y), SVC(kernel="linear", C=1e6).fit(X, y)
    assert set(theirs.support_) < set(ours.support) == set(range(8))
    assert ours.w == pytest.approx(theirs.coef_[0], abs=1e-3)


def test_every_line_of_the_opening_separates_the_classes(lesson):
    assert all(margin(lesson.X, lesson.y, [w1, w2], b) > 0.05 for w1, w2, b in lesson.LINES)


def test_after_standardizing_every_unit_gives_the_same_line(lesson):
    scaled = [lesson.sizes * [per_kg, 1] for per_kg in lesson.PER_KG.values()]
    weights = [fit_svm((X - X.mean(axis=0)) / X.std(axis=0), lesson.species).w for X in scaled]
    assert np.ptp(weights, axis=0) == pytest.approx(0, abs=1e-6)


def test_the_lines_that_are_shaken_are_a_and_b(lesson):
    assert lesson.LINES[:2] == [(*lesson.w_A, lesson.b_A), (*lesson.w_B, lesson.b_B)]


def test_the_worked_scores_of_lines_a_and_b(lesson):
    X, y = lesson.X, lesson.y
    assert (*X[0], y[0], X[0] @ lesson.w_A + lesson.b_A) == pytest.approx((-0.5, 0, -1, -0.3))
    assert np.min(y * (X @ lesson.w_B + lesson.b_B)) == pytest.approx(0.8)


@pytest.mark.parametrize("step", [(0.15, 0), (-0.15, 0), (0, 0.15), (0, -0.15)])
def test_a_small_drag_moves_the_line_only_for_the_three_points_that_touch_the_strip(lesson, step):
    for n, x in enumerate(lesson.X):
        said = readout(lesson.which_points, **lesson.with_point_at(n, x + step))
        assert ("has moved" in said) == (n in lesson.svc.support_)


def test_the_presets_of_which_points_do_what_they_say(lesson):
    demo = lesson.which_points
    assert np.argmin(lesson.X[:, 0]) == 6
    assert readout(demo, "move the leftmost point") == readout(demo)
    assert "has moved" in readout(demo, "move a middle point")
    assert 0 < numbers(readout(demo, "move into the strip"))[0] < 0.8
    assert -1 < demo.values["points"][0][6] @ lesson.best.w + lesson.best.b < 0
    assert "No line" in readout(demo, **lesson.with_point_at(0, (2.0, 1.2)))
    assert "both classes" in readout(demo, points=(lesson.X[:7], lesson.y[:7]))
