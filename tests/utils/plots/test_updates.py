"""What the pictures of the perceptron draw."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from course_utils.plots import updates

X, Y = np.array([[1, 2], [-1, 1], [3, 2], [0, 3]]), np.array([1, -1, 1, -1])


@pytest.fixture
def ax():
    return Figure().add_subplot(xlim=(-3, 5), ylim=(-4, 4))


def by_label(ax):
    return {line.get_label(): line.get_xydata().tolist() for line in ax.lines}


def test_an_arrow_has_its_barbs_behind_its_tip_one_on_each_side(ax):
    updates.arrow(ax, [1, 1], [1, 1])
    updates.arrow(ax, [1, 2], [4, 2])
    ((tail, tip, left, _, right),) = [line.get_xydata().tolist() for line in ax.lines]
    assert (tail, tip) == ([1, 2], [4, 2])
    assert 1 < left[0] == right[0] < 4 and (left[1] - 2) * (right[1] - 2) < 0


def test_each_name_is_nearest_to_its_own_point(ax):
    updates.name_points(ax, X, "ABCD")
    nearest = {text.get_text(): np.hypot(*(X - text.get_position()).T).argmin() for text in ax.texts}
    assert nearest == {"A": 0, "B": 1, "C": 2, "D": 3}


@pytest.mark.parametrize("upcoming, ringed", [([3, 1], [[0, 3]]), ([], [])])
def test_ties_are_crossed_and_only_the_next_mistake_is_ringed(ax, upcoming, ringed):
    updates.mistakes(ax, X, np.array([2, 0, 0.1, -1]), upcoming)
    assert by_label(ax) == {"y·z ≤ 0": [[-1, 1], [0, 3]], "next update": ringed}


def test_each_layer_of_gray_is_one_mistake_and_each_line_is_named(ax):
    updates.constraints(ax, X, Y, "ABCD")
    *grays, green = [patch.get_path() for patch in ax.patches]
    for w in np.random.default_rng(0).uniform([-3, -4], [5, 4], (200, 2)):
        count = np.sum(Y * (X @ w) <= 0)
        assert sum(gray.contains_point(w) for gray in grays) == count
        assert green.contains_point(w) == (count == 0)
    for x, name, text, line in zip(X, "ABCD", ax.texts, ax.lines, strict=True):
        assert text.get_text() == name and x @ text.get_position() == pytest.approx(0)
        assert line.get_xydata() @ x == pytest.approx([0, 0]) and line.is_dashed()


def test_the_path_ends_with_an_arrow_to_the_star(ax):
    updates.path(ax, np.array([[0, 0], [1, 2], [2, 1]]))
    earlier, last, star = [line.get_xydata().tolist() for line in ax.lines]
    assert (earlier, last[:2], star) == ([[0, 0], [1, 2]], [[1, 2], [2, 1]], [[2, 1]])


def test_before_any_update_there_is_only_the_star(ax):
    updates.path(ax, np.zeros((1, 2)))
    assert [line.get_marker() for line in ax.lines if len(line.get_xydata())] == ["*"]


def test_each_weight_has_its_own_trace(ax):
    updates.traces(ax, np.array([[0, 0, 0], [-1, 2, 3]]))
    assert by_label(ax) == {"w₀": [[0, 0], [1, -1]], "w₁": [[0, 0], [1, 2]], "w₂": [[0, 0], [1, 3]]}
