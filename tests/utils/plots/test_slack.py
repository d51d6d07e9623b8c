"""What the marks of the soft margin draw."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from course_utils.plots import slack


@pytest.fixture
def ax():
    return Figure().subplots()


def is_red(line):
    red, green, blue = to_rgb(line.get_color())
    return red > 3 * max(green, blue)


def test_each_kind_of_point_gets_its_mark_and_is_counted(ax):
    s = np.array([2, 1.001, 3, 4, 1 + 1e-12, 1 - 1e-12, 0.999, 0.5, 0, -0.001])
    counts = slack.kinds(ax, np.column_stack([np.arange(10), np.arange(10) + 20]), s)
    assert {mark.get_label(): (mark.get_marker(), mark.get_xydata().tolist()) for mark in ax.lines} == {
        "on the margin": ("o", [[4, 24], [5, 25]]),
        "inside the margin": ("s", [[6, 26], [7, 27], [8, 28]]),
        "misclassified": ("x", [[9, 29]]),
    }
    assert counts == "Beyond the margin: 4. On it: 2. Inside: 3. Misclassified: 1."


def test_the_marks_leave_the_points_visible_and_follow_the_size(ax):
    slack.kinds(ax, np.eye(3, 2), np.array([1, 0.5, -1]), size=30)
    ring, square, cross = ax.lines
    assert ring.get_markerfacecolor() == square.get_markerfacecolor() == "none"
    assert [is_red(mark) for mark in ax.lines] == [False, False, True]
    assert all(abs(mark.get_markersize() - 30) <= 1 and mark.get_linestyle() == "None" for mark in ax.lines)
    assert cross.get_xydata().tolist() == [[0, 0]]


@pytest.mark.parametrize("seed", range(5))
def test_a_segment_runs_along_w_from_each_point_with_slack_to_its_own_margin(ax, seed):
    rng = np.random.default_rng(seed)
    X, y, w, b = rng.normal(0, 3, (30, 2)), rng.choice([-1, 1], 30), rng.normal(size=2), rng.normal()
    xi = np.maximum(0, 1 - y * (X @ w + b))
    slack.strokes(ax, X, y, w, xi)
    (line,) = ax.lines
    starts, ends, gaps = line.get_xydata().reshape(-1, 3, 2).swapaxes(0, 1)
    assert 0 < len(starts) < 30 and starts == pytest.approx(X[xi > 0])
    assert ends @ w + b == pytest.approx(y[xi > 0])
    assert np.linalg.norm(ends - starts, axis=1) == pytest.approx(xi[xi > 0] / np.linalg.norm(w))
    assert np.isnan(gaps).all() and is_red(line) and line.get_label() == "slack"


def test_zero_weights_have_no_margin_to_draw_a_segment_to(ax):
    slack.strokes(ax, np.eye(2), np.array([-1, 1]), np.zeros(2), np.ones(2))
    assert ax.lines[0].get_xydata().size == 0


def test_the_outlier_gets_a_hollow_diamond_that_shows_at_the_edge(ax):
    slack.outlier(ax, np.array([2.0, -3.0]))
    (mark,) = ax.lines
    assert mark.get_xydata().tolist() == [[2, -3]] and not mark.get_clip_on() and is_red(mark)
    assert (mark.get_marker(), mark.get_markerfacecolor(), mark.get_label()) == ("D", "none", "outlier")
