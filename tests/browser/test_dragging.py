"""Real drags, touches and keys, on a demo of lesson 5."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
from playwright.sync_api import expect

from . import jupyter

STATE = """
import json
X_now, y_now = drag_points.values["points"]
fit_now = fit_svm(X_now, y_now)
print(json.dumps(dict(X=X_now.tolist(), y=y_now.tolist(), support=fit_now.support.tolist())))
"""


@pytest.fixture(scope="module")
def running(chromium, address):
    context = chromium.new_context(has_touch=True, device_scale_factor=1.5)
    page = context.new_page()
    jupyter.open_lesson(page, address, "05_max_margin")
    jupyter.run_all(page)
    yield page
    context.close()


def places_in_panel(demo):
    return demo.locator(".course-demo-handle").evaluate_all("nodes => nodes.map(node => node.style.cssText)")


@pytest.fixture(scope="module")
def untouched(running):
    demo = jupyter.demo(running, "drag_points")
    state = json.loads(jupyter.in_kernel(running, STATE))
    expect(demo.locator(".course-demo-handle")).to_have_count(len(state["y"]))
    return places_in_panel(demo), state


@pytest.fixture
def hand(running, untouched):
    places, state = untouched
    running.set_viewport_size({"width": 1280, "height": 900})
    demo = jupyter.demo(running, "drag_points")
    # A reset in the kernel could come before the end of the last test's drag. The button cannot.
    demo.get_by_role("button", name="Reset").click()
    jupyter.until(running, lambda: places_in_panel(demo) == places)
    jupyter.settle(demo)
    handles, surface = demo.locator(".course-demo-handle"), demo.locator(".course-demo-surface")
    return SimpleNamespace(page=running, demo=demo, handles=handles, surface=surface, **state)


def arrives(handle, at):
    """Fails unless the handle comes to within a pixel of this place."""
    jupyter.until(handle.page, lambda: np.hypot(*np.subtract(jupyter.centre(handle), at)) < 1)


def black_lines(demo):
    """The outlines of the boundary and its margins, as drawn."""
    lines = demo.locator('.panel0 path[clip-path][style*="fill: none"][style*="#222222"]')
    assert lines.count() >= 3
    return [line.get_attribute("d") for line in lines.all()]


def outward(hand, index, pixels):
    """Where a point is on screen, and a place that much further from the other class."""
    places, same = np.array([jupyter.centre(h) for h in hand.handles.all()]), np.equal(hand.y, hand.y[index])
    away = places[same].mean(axis=0) - places[~same].mean(axis=0)
    return tuple(places[index]), tuple(places[index] + pixels * away / np.linalg.norm(away))


def test_only_moving_a_support_vector_moves_the_line(hand):
    before = black_lines(hand.demo)
    for index, moves in [(min(set(range(len(hand.y))) - set(hand.support)), False), (hand.support[0], True)]:
        start, end = outward(hand, index, -10 if moves else 10)
        jupyter.drag(hand.page, start, end)
        arrives(hand.handles.nth(index), end)
        assert (black_lines(hand.demo) != before) == moves


@pytest.mark.parametrize("width, zoom", [(560, 1), (1900, 1), (1280, 1.25), (1280, 0.67)])
def test_the_drawn_point_stays_under_the_pointer_at_any_width_and_zoom(hand, width, zoom):
    hand.page.set_viewport_size({"width": width, "height": 900})
    hand.demo.evaluate("(node, zoom) => node.style.zoom = zoom", zoom)
    jupyter.settle(hand.demo)
    hand.surface.evaluate("node => node.scrollIntoView({block: 'center'})")
    end = tuple(np.add(jupyter.centre(hand.surface), (-31, 43)))
    jupyter.drag(hand.page, jupyter.centre(hand.handles.first), end, steps=25)
    arrives(hand.handles.first, end)
    drawn = [jupyter.centre(marker) for marker in hand.demo.locator(".panel0 use").all()]
    hand.demo.evaluate("node => node.style.zoom = ''")
    assert np.hypot(*np.subtract(drawn, end).T).min() < 1.5


def test_a_drag_that_leaves_the_panel_stops_at_its_edge(hand):
    box, start = hand.surface.bounding_box(), jupyter.centre(hand.handles.first)
    jupyter.drag(hand.page, start, (5, start[1]))
    arrives(hand.handles.first, (box["x"], start[1]))


def test_a_finger_drags_adds_and_deletes(hand):
    (x, y), end = outward(hand, 0, 30)
    screen = hand.page.context.new_cdp_session(hand.page)
    for kind, points in [("Start", [(x + 3, y)]), ("Move", [(x, y + 20)]), ("Move", [end]), ("End", [])]:
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    arrives(hand.handles.first, end)

    box = hand.surface.bounding_box()
    spot = box["x"] + 0.93 * box["width"], box["y"] + 0.05 * box["height"]
    for tool, more in [("Add ▲", 1), ("Delete", 0)]:
        hand.demo.get_by_role("button", name=tool).tap()
        expect(hand.demo.locator(".mod-active")).to_have_text(tool)
        hand.page.touchscreen.tap(*spot)
        expect(hand.handles).to_have_count(len(hand.y) + more)


def test_the_keyboard_moves_adds_and_deletes_and_leaves_the_notebook_alone(hand):
    before, (x, y) = jupyter.sources(hand.page), jupyter.centre(hand.handles.nth(1))
    jupyter.in_kernel(hand.page, "drag_points.controls['points'].selected = 0")
    hand.surface.focus()
    for key in ["n", "Shift+ArrowDown", "ArrowDown", "1", "2"]:
        hand.page.keyboard.press(key)
    arrives(hand.handles.nth(1), (x, y + 0.06 * hand.surface.bounding_box()["height"]))
    expect(hand.handles).to_have_count(len(hand.y) + 2)
    hand.page.keyboard.press("Delete")
    expect(hand.handles).to_have_count(len(hand.y) + 1)
    assert jupyter.sources(hand.page) == before


def test_overlapping_classes_are_said_in_words(hand):
    places = np.array([jupyter.centre(handle) for handle in hand.handles.all()])
    jupyter.drag(hand.page, tuple(places[0]), tuple(places[np.not_equal(hand.y, hand.y[0])].mean(axis=0)))
    expect(jupyter.readout(hand.demo)).to_contain_text("hulls")
    expect(hand.demo.locator(".course-demo-error")).to_have_count(0)


@pytest.mark.parametrize("width, height", [(1920, 1080), (1024, 768)])
def test_full_screen_fills_the_screen_in_large_type_and_still_drags(hand, width, height):
    hand.page.set_viewport_size({"width": width, "height": height})
    hand.demo.get_by_role("button", name="Full screen").click()
    hand.page.wait_for_function("document.fullscreenElement")
    jupyter.settle(hand.demo)
    stage = hand.demo.locator(".course-demo-stage").bounding_box()
    sizes = "nodes => nodes.map(node => parseFloat(getComputedStyle(node).fontSize))"
    try:
        assert max(stage["width"] / width, stage["height"] / height) > 0.68
        assert min(hand.demo.locator("button, .course-demo-readout").evaluate_all(sizes)) >= height / 40
        assert hand.demo.evaluate(
            "node => node.scrollHeight <= innerHeight && node.scrollWidth <= innerWidth"
        )
        start, end = outward(hand, 0, 20)
        jupyter.drag(hand.page, start, end)
        arrives(hand.handles.first, end)
        hand.page.keyboard.press("ArrowLeft")
        arrives(hand.handles.first, (end[0] - hand.surface.bounding_box()["width"] / 100, end[1]))
    finally:
        hand.page.evaluate("document.exitFullscreen()")
