"""What the point and curve helpers draw."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from course_utils import fit_svm, plots

X = np.array([[0.0, 1], [3, 2], [1, 0]])
LABELS = [
    [0, 1, 0],
    [-1, 1, -1],
    [1, 2, 1],
    [-2, -1, -2],
    [False, True, False],
    ["cat", "dog", "cat"],
    [[1], [2], [1]],
    pd.Series(["no", "yes", "no"]),
    np.array([3, 200, 3], "uint8"),
]


@pytest.fixture
def ax():
    return Figure().add_subplot(xlim=(-1, 4), ylim=(-2, 3))


def drawn(ax):
    return [(to_hex(a.get_color()).upper(), a.get_marker(), a.get_xydata().tolist()) for a in ax.lines]


@pytest.mark.parametrize("y", LABELS, ids=range(len(LABELS)))
def test_the_orange_triangles_and_hull_are_the_class_that_the_svm_scores_above_zero(ax, y):
    above = fit_svm(X, y).decision_function(X) > 0
    plots.classes(ax, X, y, names=["minus", "plus"])
    assert drawn(ax) == [(plots.BLUE, "o", X[~above].tolist()), (plots.ORANGE, "^", X[above].tolist())]
    assert [line.get_label() for line in ax.lines] == ["minus", "plus"]
    plots.hulls(ax, X, y)
    assert {tuple(corner) for corner in ax.patches[0].get_xy()} == {(0, 1), (1, 0)}
    assert to_hex(ax.patches[0].get_edgecolor()).upper() == plots.BLUE


@pytest.mark.parametrize(
    "y, positive, triangles",
    [
        ([1, 1, 1], None, 3),
        ([0, 0, 0], None, 0),
        ([1, 1, 1], 2, 0),
        (["a", "a", "a"], None, 0),
        (["a", "a", "a"], "a", 3),
        ([-0.5, 0, 2], None, 1),
    ],
)
def test_one_class_goes_by_the_positive_label_or_by_its_sign(ax, y, positive, triangles):
    plots.classes(ax, X, y, positive=positive)
    assert [len(line.get_xydata()) for line in ax.lines] == [3 - triangles, triangles]


def test_points_with_one_feature_lie_on_the_axis_and_faint_ones_are_hollow(ax):
    plots.classes(ax, [1, 3], [0, 1], faint=True)
    assert [points for *_, points in drawn(ax)] == [[[1, 0]], [[3, 0]]]
    assert {line.get_markerfacecolor() for line in ax.lines} == {"none"}


@pytest.mark.parametrize("y, cause", [(list("abc"), "3 classes"), ([0, 1], "3 points but 2 labels")])
def test_labels_that_cannot_be_drawn_are_refused(ax, y, cause):
    with pytest.raises(ValueError, match=cause):
        plots.classes(ax, X, y)


def test_rings_and_crosses_are_at_their_points_and_keep_their_meaning(ax):
    plots.rings(ax, X[:2])
    plots.crosses(ax, X[2])
    assert [shape for _, *shape in drawn(ax)] == [["o", X[:2].tolist()], ["x", [[1, 0]]]]
    assert [line.get_label() for line in ax.lines] == ["support vector", "misclassified"]
    assert ax.lines[0].get_markerfacecolor() == "none"


def test_dots_have_no_line_a_curve_has_one_and_sticks_run_from_start_to_end(ax):
    plots.dots(ax, [0, 1], [2, 3], plots.VALIDATION)
    plots.curve(ax, [0, 1], [2, 3], plots.VALIDATION, label="mine")
    plots.sticks(ax, [0, 1], [2, 3], 5)
    dots, curve, sticks = ax.lines
    assert (dots.get_linestyle(), curve.get_linestyle(), curve.get_label()) == ("None", "--", "mine")
    assert dots.get_xydata().tolist() == curve.get_xydata().tolist() == [[0, 2], [1, 3]]
    np.testing.assert_equal(
        sticks.get_xydata().T, [[0, 0, np.nan, 1, 1, np.nan], [2, 5, np.nan, 3, 5, np.nan]]
    )


@pytest.mark.parametrize(
    "point, edge, way",
    [((9, 0), [4, 0], (1, 0)), ((0, -np.inf), [0, -2], (0, -1)), ((-5, 8), [-1, 3], (-1, 1))],
)
def test_a_point_outside_gets_an_arrowhead_at_the_edge_that_points_to_it(ax, point, edge, way):
    plots.off_axes(ax, *np.transpose([point, (1, 1), (np.nan, 9)]))
    (arrow,) = ax.lines
    assert arrow.get_xydata().tolist() == [edge]
    assert tuple(np.sign(-arrow.get_marker().mean(axis=0).round(9))) == way


def test_the_looks_differ_without_color():
    looks = [plots.FIT, plots.RIVAL, plots.TRUTH, plots.GUIDE, plots.TRAIN, plots.TEST, plots.VALIDATION]
    assert len({(look.get("linestyle", "-"), look.get("marker")) for look in looks}) == len(looks)
