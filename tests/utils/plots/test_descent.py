"""What the appendix's decoration draws."""

import numpy as np
import pytest
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from scipy.special import expit

from course_utils import plots
from course_utils.plots import descent


@pytest.fixture
def ax():
    return Figure().add_subplot(xlim=(-6, 6), ylim=(-5, 5))


def test_each_contour_is_twice_as_far_above_the_minimum_as_the_last(ax):
    def rise(W):
        return (W[:, 0] - 1) ** 2 + 0.7 * W[:, 1] ** 2

    descent.contours(ax, lambda W: 7 + rise(W), 7)
    rises = rise(ax.lines[0].get_xydata())
    doublings = np.log2(rises[np.isfinite(rises)] / 0.1)
    assert doublings == pytest.approx(doublings.round(), abs=0.15) and set(doublings.round()) == set(range(9))


def test_a_flat_cost_has_no_contour_but_keeps_its_legend_entry(ax):
    descent.contours(ax, lambda W: np.zeros(len(W)), 0)
    assert np.isnan(ax.lines[0].get_xydata()).all() and ax.lines[0].get_label() == "equal cost"


@pytest.mark.parametrize(
    "look, name",
    [
        (descent.DESCENT, "gradient descent"),
        (descent.STOCHASTIC, "stochastic gradient descent"),
        (descent.NEWTON, "Newton's method"),
    ],
)
def test_a_path_joins_its_steps_and_points_to_the_one_outside(ax, look, name):
    descent.path(ax, np.array([0, 9, 2]), np.array([1, 3, 4]), look)
    steps, arrow = ax.lines
    assert steps.get_xydata().tolist() == [[0, 1], [9, 3], [2, 4]] and steps.get_label() == name
    assert arrow.get_xydata().tolist() == [[6, 3]] and arrow.get_color() == steps.get_color()


@pytest.mark.parametrize(
    "w, shown, marks",
    [([1, 2], True, [[[1, 2]]]), ([1, 8], True, [[[1, 8]], [[1, 5]]]), ([1, 8], False, [[]])],
)
def test_the_minimum_is_marked_or_pointed_to_only_if_there_is_one(ax, w, shown, marks):
    descent.star(ax, np.array(w), shown)
    assert [line.get_xydata().tolist() for line in ax.lines] == marks
    assert ax.lines[0].get_label() == "minimum"


def test_the_lines_are_at_their_probabilities_and_the_likelier_class_is_shaded(ax):
    w = np.array([0.5, 1, -2])
    descent.chances(ax, w)
    found = [expit(w[0] + line.get_xydata() @ w[1:]) for line in ax.lines]
    assert np.ravel(found) == pytest.approx(np.repeat([0.5, 0.1, 0.9], 2))
    assert [line.get_linestyle() for line in ax.lines] == ["-", "--", "--"]
    for point, color in [((3, -3), plots.ORANGE), ((-3, 3), plots.BLUE)]:
        (patch,) = [patch for patch in ax.patches if patch.get_path().contains_point(point)]
        assert same_color(patch.get_facecolor()[:3], color)
