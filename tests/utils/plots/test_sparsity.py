"""What the pictures of the lasso draw."""

import cvxpy as cp
import numpy as np
import pytest
from matplotlib.figure import Figure

from course_utils import plots
from course_utils.plots import sparsity

PHI = np.array([[1.0, 0], [0, 2], [1, 1]])
POINTS = np.random.default_rng(0).uniform(-4, 4, (60, 2))


def axes():
    return Figure().add_subplot(xlim=(-4, 4), ylim=(-4, 4))


def covered(ax):
    return np.any([patch.get_path().contains_points(POINTS) for patch in ax.patches], axis=0)


def test_the_cross_is_the_two_axes():
    ax = axes()
    sparsity.axes_cross(ax)
    assert list(ax.lines[0].get_ydata()) == list(ax.lines[1].get_xdata()) == [0, 0]


@pytest.mark.parametrize("p", [1, 2])
def test_the_region_holds_the_weights_whose_norm_is_at_most_t(p):
    ax = axes()
    sparsity.region(ax, p, 3)
    assert covered(ax).tolist() == (np.linalg.norm(POINTS, p, axis=1) <= 3).tolist()


def test_another_norm_is_refused():
    with pytest.raises(ValueError, match="p must be 1"):
        sparsity.region(axes(), 3, 1)


def test_the_contour_is_centered_on_least_squares_and_passes_through_the_solution():
    ax, center, w = axes(), np.array([1.0, 2]), np.array([0, 1.0])
    sparsity.solution(ax, PHI, center, w)
    drawn = {line.get_label(): line.get_xydata() for line in ax.lines}
    assert np.sum(((drawn["contour of E"] - center) @ PHI.T) ** 2, axis=1) == pytest.approx(1 + 4 + 4)
    assert drawn["least squares"].tolist() == [[1, 2]] and drawn["solution"].tolist() == [[0, 1]]


@pytest.mark.parametrize("t", [0.5, 2])
def test_the_zones_are_where_a_solver_finds_a_zero_weight(t):
    ax, w, center = axes(), cp.Variable(2), cp.Parameter(2)
    sparsity.corner_zones(ax, PHI, t)
    problem = cp.Problem(cp.Minimize(cp.sum_squares(PHI @ (w - center))), [cp.norm1(w) <= t])
    for center.value, shaded in zip(POINTS, covered(ax)):
        problem.solve(solver=cp.CLARABEL)
        assert shaded == (np.abs(w.value).min() < 1e-5)
    assert 0 < covered(ax).sum() < len(POINTS)


def test_the_relevant_features_have_the_thick_paths_in_the_color_of_the_truth():
    ax = axes()
    sparsity.paths(ax, np.array([1, 10]), np.array([[3.0, 5], [2, 4]]), np.array([False, True]))
    lines = {line.get_label(): line for line in ax.lines}
    thick, thin = lines["relevant feature"], lines["irrelevant feature"]
    assert thick.get_ydata()[:2].tolist() == [5, 4] and thin.get_ydata()[:2].tolist() == [3, 2]
    assert thick.get_linewidth() > thin.get_linewidth() and thick.get_color() == plots.TRUTH["color"]
