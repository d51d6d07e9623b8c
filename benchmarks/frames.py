"""Time a control from its input event to the picture on screen. probe.js does the page's half."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from browser import jupyter
from playwright.sync_api import Locator, Page

STEPS = 5
MENU_KEYS = ["ArrowDown", "ArrowDown", "ArrowUp", "ArrowUp"]
CHECKBOX_KEYS = ["Space", "Space", "Space"]


class Sample(NamedTuple):
    ms: float
    kB: float


class Drag(NamedTuple):
    rate: float  # pictures a second
    lag_ms: float  # from the last move to the last picture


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


def slide(handle: Locator, steps: int = STEPS, patience: int = 20) -> list[Sample]:
    """Step towards the further end, so that no value is met twice and no cache flatters the result."""
    low, now, high = (float(handle.get_attribute(f"aria-value{end}") or 0) for end in ("min", "now", "max"))
    key = "ArrowRight" if high - now > now - low else "ArrowLeft"
    press = partial(handle.page.keyboard.press, key)
    handle.focus()
    return samples(handle.page, [press] * steps, patience)


def grip(demo: Locator, surface: Locator) -> tuple[float, float]:
    """Press the mouse on a point, or on a 3-D panel."""
    handles = surface.locator(".course-demo-handle")
    x, y = jupyter.centre(handles.nth(handles.count() // 2) if handles.count() else surface)
    demo.page.mouse.move(x, y)
    demo.page.mouse.down()
    quiet(demo.page)
    return x, y


def every_control(demo: Locator) -> Iterator[list[Sample]]:
    """The samples of each control in turn, each from the demo's starting state."""
    page = demo.page
    for control in demo.locator(".noUi-handle, select, input[type=checkbox], .course-demo-surface").all():
        if not control.is_visible():
            continue
        demo.get_by_role("button", name="Reset").click()
        quiet(page, 100)
        kind = control.evaluate("node => node.getAttribute('role') ?? node.tagName")
        if kind == "slider":
            yield slide(control)
        elif kind == "application":
            x, y = grip(demo, control)
            moves: list[Callable[[], object]] = [
                partial(page.mouse.move, x + 7 * i, y - 7 * i) for i in range(1, STEPS + 1)
            ]
            yield samples(page, moves)
            page.mouse.up()
        else:
            control.focus()
            keys = MENU_KEYS if kind == "SELECT" else CHECKBOX_KEYS
            yield samples(page, [partial(page.keyboard.press, key) for key in keys])


def drag(page: Page, corners: list[tuple[float, float]]) -> Drag:
    """Drag in 40 moves from each corner to the next, one for each screen refresh."""
    page.mouse.move(*corners[0])
    page.mouse.down()
    quiet(page)
    page.evaluate("probe.paints = []")
    for corner in corners[1:]:
        page.mouse.move(*corner, steps=40)
    page.mouse.up()
    quiet(page, 500)
    paints, last_move = page.evaluate("[probe.paints, probe.input]")
    seconds = (paints[-1] - paints[0]) / 1000
    return Drag(rate=(len(paints) - 1) / seconds, lag_ms=paints[-1] - last_move)
