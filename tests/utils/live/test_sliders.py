"""A slider holds what it is given, or refuses it in words."""

import ipywidgets as widgets
import numpy as np
import pytest

from course_utils import Panel, Points, demo, log_slider, slider

BOX = Panel(xlim=(0, 4), ylim=(0, 2))


@pytest.mark.parametrize("ends", [(0, 1), (0, 10, 1), (0.0, 1)])
def test_a_fractional_default_makes_a_slider_over_decimals(ends):
    assert demo(BOX, noise=ends)(lambda ax, noise=0.25: noise).readout == "0.25"


def test_a_whole_default_keeps_a_slider_over_whole_numbers():
    assert demo(BOX, n=(0, 5))(lambda ax, n=2.0: n).readout == "2"


@pytest.mark.parametrize(
    "control, value, message",
    [
        (lambda: (0, 9), 12, "x = 12, but its slider runs from 0 to 9"),
        (lambda: (0.0, 0.5), -1, "x = -1, but its slider runs from 0 to 0.5"),
        (lambda: (0.0, 0.5), np.nan, "x = nan, but its slider runs from 0 to 0.5"),
        (lambda: log_slider(0.01, 100), 0, "x = 0, but its slider runs from 0.01 to 100"),
        (lambda: slider(0, 1), 0.25, "write its ends as 0.0 and 1.0"),
        (lambda: widgets.IntRangeSlider(max=9), (2, 12), "x = 12, but its slider runs from 0 to 9"),
        (lambda: widgets.BoundedFloatText(max=9), 12, "x = 12, but its slider runs from 0 to 9"),
        (lambda: widgets.SelectionSlider(options=[1, 10]), 3, "x = 3, but its options are 1, 10"),
    ],
)
def test_a_value_that_a_control_cannot_hold_is_refused_and_nothing_moves(control, value, message):
    with pytest.raises(ValueError, match=f"The default .*{message}"):
        demo(BOX, x=control())(lambda ax, x=value: x)
    with pytest.raises(ValueError, match=f"The preset 'far' .*{message}"):
        demo(BOX, x=control(), presets={"far": {"x": value}})(lambda ax, x: x)
    pair = demo(BOX, n=(0, 9), x=control())(lambda ax, n, x: x)
    pair.set(n=7)
    before = pair.values
    for move in (pair.set, pair.reset):
        with pytest.raises(ValueError, match=message):
            move(n=2, x=value)
        assert pair.values == before


@pytest.mark.parametrize(
    "make, message",
    [
        (lambda: slider(5, 1), "low ≤ high"),
        (lambda: slider(0, 5, 0), "positive step"),
        (lambda: log_slider(0, 1), "0 < low"),
        (lambda: Points([1, 1], along="X"), "along must be"),
        (lambda: Points([1, 1], step=0), "step must be positive"),
    ],
)
def test_a_control_that_could_not_move_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_numpy_s_whole_numbers_make_a_slider_over_whole_numbers():
    assert isinstance(slider(*np.array([1, 9])), widgets.IntSlider)


def test_a_default_at_the_end_of_a_log_slider_is_within_reach():
    for end in (0.3, 7, 2e-5):
        assert demo(BOX, x=log_slider(end, 70))(lambda ax, x=end: x).values["x"] == pytest.approx(end)
