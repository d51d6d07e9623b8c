"""Time a control from its input event to the picture on screen. probe.js does the page's half."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from browser import jupyter
from playwright.sync_api import Locator, Page

STEPS = 5
REST = 500  # ms for which a hand rests on a slider before it moves it
PACE = 200  # ms from one step to the next
PASS = 667  # ms for each pass of a drag


class Sample(NamedTuple):
    ms: float
    kB: float


class Drag(NamedTuple):
    rate: float  # pictures a second
    lag_ms: float  # from the last move to the last picture
    pictures: int


def quiet(page: Page, ms: int = 20) -> None:
    page.evaluate("ms => probe.quiet(ms)", ms)


def sample(page: Page, act: Callable[[], object], patience: int = 20) -> list[Sample]:
    """One input. The list is empty if it changed nothing on screen."""
    before = page.evaluate("probe.bytes")
    act()
    quiet(page, patience)
    start, painted, after = page.evaluate("[probe.input, probe.painted, probe.bytes]")
    if painted <= start:
        return []
    return [Sample(painted - start, (after - before) / 1000)]


def samples(page: Page, acts: list[Callable[[], object]], patience: int = 20) -> list[Sample]:
    found = []
    for act in acts:
        found += sample(page, act, patience)
    return found


def sliders(demo: Locator) -> list[Locator]:
    return [handle for handle in demo.locator(".noUi-handle").all() if handle.is_visible()]


def count_steps(handle: Locator) -> int:
    """From one end of the slider to the other."""
    return handle.evaluate(
        """node => {
            const { range, step } = node.closest(".noUi-target").noUiSlider.options;
            return Math.round((range.max - range.min) / step);
        }"""
    )


def step_towards_further_end(handle: Locator) -> Callable[[], None]:
    """Then no value is met twice, and no cache flatters the result."""
    is_low = handle.evaluate("node => 2 * node.ariaValueNow < +node.ariaValueMin + +node.ariaValueMax")
    return partial(handle.page.keyboard.press, "ArrowRight" if is_low else "ArrowLeft")


def step_at_once(handle: Locator, steps: int = 1, patience: int = 20) -> list[Sample]:
    """With no rest before the first step. Each of the others waits until the kernel has nothing to do."""
    step = step_towards_further_end(handle)
    handle.focus()
    found = samples(handle.page, [step] * steps, patience)
    handle.blur()
    return found


def rest_and_step(handle: Locator, steps: int = STEPS) -> list[float]:
    """Do as a person does. Returns the milliseconds of each step that changed the picture."""
    step = step_towards_further_end(handle)
    handle.blur()  # a slider that still has the focus would not see the hand arrive
    handle.focus()
    handle.page.wait_for_timeout(REST)
    times = []
    for _ in range(steps):
        step()
        times.append(handle.page.evaluate("pace => probe.timeStep(pace)", PACE))
    return [ms for ms in times if ms > 0]


def grip(demo: Locator, surface: Locator) -> tuple[float, float]:
    """Press the mouse on a point, or on a 3-D panel."""
    handles = surface.locator(".course-demo-handle")
    x, y = jupyter.centre(handles.nth(handles.count() // 2) if handles.count() else surface)
    demo.page.mouse.move(x, y)
    demo.page.mouse.down()
    quiet(demo.page)
    return x, y


def move_on_picture(demo: Locator) -> list[Sample]:
    """Drag a point in each panel that has some, and turn each 3-D panel."""
    page = demo.page
    found = []
    for surface in demo.locator(".course-demo-surface").all():
        x, y = grip(demo, surface)
        moves = [partial(page.mouse.move, x + 7 * i, y - 7 * i) for i in range(1, STEPS + 1)]
        found += samples(page, [*moves])
        page.mouse.up()
    page.mouse.move(0, 0)
    return found


def ends_of(handle: Locator) -> list[tuple[float, float]]:
    track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
    assert track
    y = track["y"] + track["height"] / 2
    return [(track["x"], y), (track["x"] + track["width"], y)]


def drag(page: Page, corners: list[tuple[float, float]], rest: int = 0) -> Drag:
    """Press at the first corner, and make a pass to each of the others."""
    page.mouse.move(*corners[0])
    page.wait_for_timeout(rest)
    page.mouse.down()
    page.evaluate("probe.paints = []")
    page.evaluate("([corners, ms]) => probe.moveThrough(corners, ms)", [corners, PASS])
    page.mouse.move(*corners[-1])
    page.mouse.up()
    quiet(page, 300)
    paints, last_move = page.evaluate("[probe.paints, probe.input]")
    seconds = (paints[-1] - paints[0]) / 1000
    return Drag(rate=(len(paints) - 1) / seconds, lag_ms=paints[-1] - last_move, pictures=len(paints))
