"""What plots.margins draws, against distances worked out by hand."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from course_utils.plots import margins

# The line 3x₁ + 4x₂ = 10 is 0.8, 2, 2 and 0.4 from these points.
X, Y, W, B = np.array([(2, 2), (4, 2), (0, 0), (0, 2)]), np.array([1, 1, -1, -1]), np.array([3, 4]), -10


@pytest.fixture
def ax():
    return Figure().add_subplot(xlim=(-5, 5), ylim=(-5, 5))


@pytest.mark.parametrize("scale, labels", [(1, Y), (0.01, Y), (7, Y > 0), (-1, -Y)])
def test_the_strip_reaches_the_closest_point_and_the_stroke_joins_it_to_the_line(ax, scale, labels):
    margins.room(ax, X, labels, scale * W, scale * B)
    (strip,), (stroke,) = ax.patches, ax.lines
    assert set(((strip.get_xy() @ W + B) / 5).round(9)) == {-0.4, 0.4}
    assert stroke.get_xydata() == pytest.approx(np.array([(0, 2), (0.24, 2.32)]))
    assert (strip.get_label(), stroke.get_label()) == ("empty strip", "margin")


@pytest.mark.parametrize("b, crossed", [(-8, [[0, 2]]), (-15, [[2, 2]]), (1, [[0, 0], [0, 2]])])
def test_without_a_positive_margin_the_points_at_fault_are_crossed_and_there_is_no_strip(ax, b, crossed):
    margins.room(ax, X, Y, W, b)
    (marks,) = ax.lines
    assert marks.get_xydata().tolist() == crossed and marks.get_marker() == "x" and not ax.patches
    assert "misclassified" in marks.get_label()


def test_the_unit_scores_are_dashed_lines_at_minus_one_and_one(ax):
    margins.unit_scores(ax, W, B)
    for line, score in zip(ax.lines, (-1, 1), strict=True):
        assert line.get_xydata() @ W + B == pytest.approx([score, score])
        assert (line.get_label(), line.get_linestyle()) == ("z = ±1", "--")


@pytest.mark.parametrize("pale, alpha, style", [(False, None, "-."), (True, 0.3, "-")])
def test_a_rival_lies_where_its_score_is_zero_and_is_faint_only_if_pale(ax, pale, alpha, style):
    margins.rival(ax, W, B, "other", pale=pale)
    (line,) = ax.lines
    assert line.get_xydata() @ W + B == pytest.approx([0, 0])
    assert (line.get_label(), line.get_alpha(), line.get_linestyle()) == ("other", alpha, style)


def test_the_shared_point_is_a_hollow_star(ax):
    margins.shared_point(ax, (1, -2))
    (star,) = ax.lines
    assert star.get_xydata().tolist() == [[1, -2]]
    assert (star.get_marker(), star.get_markerfacecolor()) == ("*", "none")
