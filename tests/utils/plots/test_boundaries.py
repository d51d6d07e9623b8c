import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from scipy.spatial import ConvexHull

from course_utils import plots


def axes():
    return Figure().add_subplot(xlim=(-2, 2), ylim=(-2, 2))


@pytest.mark.parametrize("w", [(1, 0), (0, -2), (1, 1), (1e-9, 3), (1e7, 2e7)])
def test_the_boundary_and_margins_are_where_the_score_is_zero_and_one(w):
    ax = axes()
    plots.boundary(ax, w, 0.25, margins=True)
    for line, level in zip(ax.lines, (0, -1, 1), strict=True):
        ends = line.get_xydata()
        assert ends @ w + 0.25 == pytest.approx([level, level], abs=1e-7) and np.ptp(ends, axis=0).max() >= 2


@pytest.mark.parametrize("b, color", [(0, plots.ORANGE), (1, plots.ORANGE), (-1, plots.BLUE)])
def test_with_no_weights_there_is_no_line_and_a_tie_is_positive(b, color):
    straight, curved = axes(), axes()
    plots.boundary(straight, [0, 0], b)
    plots.regions(curved, lambda X: np.full(len(X), float(b)))
    for ax in (straight, curved):
        shaded = [patch for patch in ax.patches if len(patch.get_path()) > 3]
        assert [patch.get_facecolor()[0] > 0.5 for patch in shaded] == [color == plots.ORANGE]
        assert len(ax.lines[0].get_xydata()) == 0


def test_a_curved_boundary_is_within_a_fraction_of_a_pixel():
    ax = axes()
    plots.regions(ax, lambda X: (X**2).sum(axis=1) - 2, margins=True)
    for line, squared_radius in zip(ax.lines, (2, 1, 3), strict=True):
        assert np.hypot(*line.get_xydata().T) == pytest.approx(np.sqrt(squared_radius), abs=1e-3)


@given(st.integers(0, 1000))
def test_hulls_are_qhull_s_and_a_flat_or_empty_class_is_no_error(seed):
    X, ax = np.random.default_rng(seed).normal(size=(12, 2)), axes()
    plots.hulls(ax, X, np.ones(12))
    assert {tuple(corner) for corner in ax.patches[1].get_xy()} == {
        tuple(x) for x in X[ConvexHull(X).vertices]
    }
    plots.hulls(ax, [[0, 0], [1, 1], [2, 2], [2, 2]], np.zeros(4))
    assert {tuple(corner) for corner in ax.patches[2].get_xy()} == {(0, 0), (2, 2)}


@pytest.mark.parametrize("curved", [False, True])
def test_the_side_with_positive_scores_is_orange_and_only_the_margins_are_dashed(curved):
    ax = axes()
    if curved:
        plots.regions(ax, lambda X: X @ [1, 2] - 0.5, margins=True)
    else:
        plots.boundary(ax, [1, 2], -0.5, margins=True)
    for patch in ax.patches:
        inside = [patch.get_path().contains_point(point) for point in [(1, 1), (-1, -1)]]
        is_orange = to_hex(patch.get_facecolor()).upper() == plots.ORANGE
        assert inside == [is_orange, not is_orange]
    assert len(ax.patches) == 2 and [line.get_linestyle() for line in ax.lines] == ["-", "--", "--"]
