"""What lesson 9's helpers draw."""

from itertools import product

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from course_utils import plots
from course_utils.plots import selection


@pytest.fixture
def ax():
    return Figure().add_subplot(xlim=(0, 1), ylim=(0, 1))


def boxes(patch):
    """(left, bottom, right, top) of each polygon in a patch."""
    path = patch.get_path()
    polygons = np.split(path.vertices, np.flatnonzero(path.codes == path.MOVETO)[1:])
    return np.array([[*corners.min(axis=0), *corners.max(axis=0)] for corners in polygons])


def test_each_row_shows_its_own_fold_and_the_marked_row_is_shaded(ax):
    splits = [(np.array([0, 2]), np.array([1])), (np.array([1]), np.array([0, 2]))]
    selection.rounds(ax, np.array([0.1, 0.5, 0.9]), splits, marked=1)
    drawn = {line.get_color(): line.get_xydata().tolist() for line in ax.lines}
    assert drawn[plots.TRAIN["color"]] == [[0.1, 0.75], [0.9, 0.75], [0.5, 0.25]]
    assert drawn[plots.VALIDATION["color"]] == [[0.5, 0.75], [0.1, 0.25], [0.9, 0.25]]
    ((left, bottom, right, top),) = boxes(ax.patches[0])
    assert left < 0 and right > 1 and (bottom, top) == (0, 0.5)


def test_each_column_is_one_curve_and_the_curves_are_not_joined(ax):
    selection.bundle(ax, np.array([0.0, 1, 2]), np.array([[1.0, 4], [2, 5], [3, 6]]), "fits")
    (line,) = ax.lines
    gap = [np.nan, np.nan]
    np.testing.assert_array_equal(
        line.get_xydata(), [[0, 1], [1, 2], [2, 3], gap, [0, 4], [1, 5], [2, 6], gap]
    )
    assert line.get_label() == "fits"


def test_the_bars_stack_the_three_terms_under_their_own_names(ax):
    selection.stack(ax, np.array([0.2, 0.2]), np.array([0.5, 0.1]), np.array([0.1, 0.3]))
    expected = {
        "irreducible error": [[-0.4, 0, 0.4, 0.2], [0.6, 0, 1.4, 0.2]],
        "bias²": [[-0.4, 0.2, 0.4, 0.7], [0.6, 0.2, 1.4, 0.3]],
        "variance": [[-0.4, 0.7, 0.4, 0.8], [0.6, 0.3, 1.4, 0.6]],
    }
    assert [patch.get_label() for patch in ax.patches] == list(expected)
    for patch in ax.patches:
        assert boxes(patch) == pytest.approx(np.array(expected[patch.get_label()]))
    grays = sorted(np.dot(patch.get_facecolor()[:3], [0.3, 0.59, 0.11]) for patch in ax.patches)
    assert min(np.diff(grays)) > 0.1 and not ax.texts


def test_a_bar_that_leaves_the_chart_shows_its_height(ax):
    selection.stack(ax, np.array([0.2, 0.2]), np.array([0.5, 0.1]), np.array([0.1, 5.0]))
    assert [(text.get_position()[0], text.get_text()) for text in ax.texts] == [(1, "5.3 →")]


def test_the_gallery_puts_each_point_on_its_own_color_and_frames_the_inseparable(ax):
    X, labels = np.array([[-1.0, 0], [0.5, 0], [1.5, 0]]), np.array([[0, 0, 1], [1, 0, 1], [1, 0, 0]])
    selection.gallery(ax, X, labels, [(np.array([1.0, 0]), -1.0), None, (np.array([-2.0, 0]), 0.0)])
    orange, blue, cuts, failed = ax.patches
    marks = {line.get_color(): line.get_xydata() for line in ax.lines}
    assert [len(marks[plots.BLUE]), len(marks[plots.ORANGE])] == [5, 4]
    for region, color in [(orange, plots.ORANGE), (blue, plots.BLUE)]:
        assert to_hex(region.get_facecolor()) == color.lower()
        framed = failed.get_path().contains_points(marks[color])
        assert np.all(region.get_path().contains_points(marks[color]) != framed)
    assert failed.get_label() == "not linearly separable"
    assert boxes(failed).reshape(2, 2).mean(axis=0) == pytest.approx([2, 10 / 3])
    # x₁ = 1 is halfway between the first picture's last two points; x₁ = 0 is the third's middle.
    halfway = (marks[plots.BLUE][1, 0] + marks[plots.ORANGE][0, 0]) / 2
    assert boxes(cuts)[:, [0, 2]] == pytest.approx(np.array([[halfway] * 2, [10 / 3] * 2]))


@pytest.mark.parametrize("n, columns", [(3, 3), (4, 4)])
def test_the_pictures_fill_the_gallery_in_reading_order_without_overlap(ax, n, columns):
    labels = np.array(list(product([0, 1], repeat=n)))
    selection.gallery(ax, np.zeros((n, 2)), labels, [None] * 2**n)
    side = 4 / columns
    for i, (left, bottom, right, top) in enumerate(boxes(ax.patches[-1])):
        row, column = divmod(i, columns)
        assert column * side < left < right < (column + 1) * side
        assert 4 - (row + 1) * side < bottom < top < 4 - row * side
