"""Points that are dragged, added and deleted on the picture."""

import numpy as np
import pytest

from course_utils import Panel, Points, demo

BOX = Panel(xlim=(0, 4), ylim=(0, 2))


def grabbed(points, panel=BOX):
    running = demo(panel, points=points)(lambda ax, points: None)
    return lambda action, **details: running.gesture(control="points", action=action, **details)


def test_a_dragged_point_follows_the_pointer_and_stops_at_the_edge():
    points = Points([[1, 1], [2, 1]])
    hand = grabbed(points, BOX.but(yscale="log", ylim=(0.1, 1000)))
    hand("press", index=1, x=0.5, y=0.25)
    hand("drag", x=0.75, y=0.5)
    assert points.value == pytest.approx(np.array([[1, 1], [3, 10]]))
    hand("drag", x=7, y=-3)
    assert points.value[1] == pytest.approx([4, 0.1])
    hand("press", index=None, x=0.9, y=0.9)
    hand("drag", x=0.5, y=0.5)
    assert points.value[1] == pytest.approx([4, 0.1])


def test_a_single_point_jumps_to_a_press_and_keeps_to_its_grid():
    point = Points([1, 1], step=(1, 0.1))
    hand = grabbed(point)
    hand("press", index=None, x=0.7, y=0.16)
    assert point.value.tolist() == [3, 0.3]
    hand("nudge", dx=5, dy=-1)
    assert point.value.tolist() == [4, 0.2]


def test_points_of_either_class_can_be_added_and_deleted():
    points = Points([[1, 1], [2, 1]], [-1, 1])
    hand = grabbed(points)
    points.tool.value = "Add ▲"
    hand("press", index=None, x=0.25, y=0.25)
    hand("add", kind=0)
    points.tool.value = "Delete"
    hand("press", index=0, x=0.25, y=0.5)
    assert points.value[0] == pytest.approx(np.array([[2, 1], [1, 0.5], [2, 1]]))
    assert points.value[1].tolist() == [1, 1, -1]
    for action in ["delete"] * 4:
        hand(action)
    hand("nudge", dx=1, dy=0)
    assert points.value[0].shape == (0, 2)


def test_add_works_beside_a_point_and_reset_takes_up_the_move_tool():
    points = Points([[1, 1], [2, 1]], [0, 1])
    running = demo(BOX, points=points)(lambda ax, points: len(points[1]))
    points.tool.value = "Add ●"
    running.gesture(control="points", action="press", index=0, x=0.26, y=0.5)
    assert running.readout == "3"
    running.reset()
    assert (running.readout, points.tool.value) == ("2", "Move")


@pytest.mark.parametrize("X", [[[1j, 0]], [["a", "b"]], np.array([["2020", "2021"]], "datetime64[D]")])
def test_points_that_are_not_real_numbers_are_refused(X):
    with pytest.raises(ValueError, match="X (must hold real numbers|holds dates)"):
        Points(X)
