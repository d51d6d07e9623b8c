"""What the pictures of ridge regression draw."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from course_utils.plots import ridge

PHI, Y = np.array([[1.0, 0], [1, 1], [1, 3]]), np.array([1.0, 0, 4])
BEST = np.linalg.lstsq(PHI, Y)[0]
LAMS, W = np.array([0.1, 1, 10]), np.array([[5.0, -4], [3, -2], [1, 0]])


def axes():
    return Figure().add_subplot(xlim=(-1, 4), ylim=(-2, 2))


def labeled(ax):
    return {line.get_label(): line.get_xydata() for line in ax.lines}


def cost(points):
    return np.sum((points @ PHI.T - Y) ** 2, axis=-1) / 2


def test_each_weight_has_its_own_unjoined_path_and_the_marked_row_has_dots():
    ax = axes()
    ridge.paths(ax, LAMS, W, marked=1)
    line, dots = (line.get_xydata() for line in ax.lines)
    assert line[:3].tolist() == [[0.1, 5], [1, 3], [10, 1]] and np.isnan(line[3, 1])
    assert line[4:7].tolist() == [[0.1, -4], [1, -2], [10, 0]]
    assert dots.tolist() == [[1, 3], [1, -2]]


@pytest.mark.parametrize("marked, lines", [(None, 1), (0, 2)])
def test_paths_have_dots_only_if_a_row_is_marked(marked, lines):
    ax = axes()
    ridge.paths(ax, LAMS, W, marked, color="red")
    assert len(ax.lines) == lines and ax.lines[0].get_color() == "red"


def test_the_landscape_is_contours_of_the_cost_around_the_least_squares_weights():
    ax, route = axes(), np.array([BEST, [0.3, 0.6], [0.1, 0.2]])
    ridge.landscape(ax, PHI, route)
    for size, line in enumerate(ax.lines[:7], start=1):
        assert cost(line.get_xydata()) == pytest.approx(cost(BEST) + size**2 / 2)
    assert labeled(ax)["least squares"][0] == pytest.approx(BEST)
    assert labeled(ax)["path"] == pytest.approx(route)
    assert ax.lines[-1].get_xydata().tolist() == [[0, 0]]


@pytest.mark.parametrize("lam", [0.01, 1, 100])
def test_the_contours_pass_through_the_ridge_weights_and_touch_without_crossing(lam):
    ax, w = axes(), np.linalg.solve(PHI.T @ PHI + lam * np.eye(2), PHI.T @ Y)
    ridge.touching_contours(ax, PHI, centre=BEST, w=w)
    drawn = labeled(ax)
    assert cost(drawn["contour of E"]) == pytest.approx(cost(w))
    assert np.hypot(*drawn["contour of R"].T) == pytest.approx(np.hypot(*w))
    assert -1e-12 < np.hypot(*drawn["contour of E"].T).min() - np.hypot(*w) < 0.05
    assert drawn["ridge"][0] == pytest.approx(w)


def test_the_map_has_degree_across_and_lambda_up_and_is_darker_where_the_error_is_larger():
    ax = axes()
    ridge.error_map(ax, {(M, k): 0.2 + 0.1 * M + 0.01 * (k + 4) for M in range(3) for k in range(-4, 1)})
    mesh = ax.collections[0]
    assert mesh.get_array()[1].tolist() == pytest.approx([0.21, 0.31, 0.41])
    assert mesh.get_coordinates()[1, 2].tolist() == [1.5, -3.5]
    assert sum(mesh.to_rgba(0.2)[:3]) > sum(mesh.to_rgba(0.44)[:3])
    ticks = {tick.get_position()[1]: tick.get_text() for tick in ax.get_yticklabels()}
    assert ticks == {-4: "$10^{-4}$", 0: "$10^{0}$"}
    assert (ax.get_xlim(), ax.get_ylim(), ax.get_title()) == ((-0.5, 2.5), (-4.5, 0.5), "validation RMSE")


def test_the_pointer_is_a_dark_ring_on_a_wider_white_one():
    ax = axes()
    ridge.pointer(ax, 3, -1)
    under, over = ax.lines
    assert under.get_xydata().tolist() == over.get_xydata().tolist() == [[3, -1]]
    assert under.get_color() == "white" != over.get_color()
    assert under.get_markeredgewidth() > over.get_markeredgewidth()


def test_bars_reach_each_weight_and_mark_the_zeros_and_those_that_leave_the_panel():
    ax, w = axes(), np.array([1.5, 0, -3, 7])
    ridge.bars(ax, w, w == 0)
    strokes = ax.lines[1].get_xydata().reshape(4, 3, 2)[:, :2]
    assert strokes.tolist() == [[[j, 0], [j, w[j]]] for j in range(4)]
    assert labeled(ax)["zero weight"].tolist() == [[1, 0]]
    tips = {line.get_marker(): line.get_xydata().tolist() for line in ax.lines[3:]}
    assert tips == {"^": [[3, 1.86]], "v": [[2, -1.86]]}
