"""Time drags that wait for the kernel through a slow network, beside the same drags with no delay."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import frames
import recipes
from browser import jupyter, proxy
from lab import Address, opened, set_drawing_ahead, watched
from playwright.sync_api import Locator, Page
from targets import ROUND_TRIP, Row

AFTER_A_CELL = 700  # milliseconds to wait, since just after a cell requests do not overlap


def drag_slider(demo: Locator, label: str) -> frames.Drag:
    """To the top, to the bottom, and to the top again, which must be the value that stands."""
    handle = jupyter.slider(demo, label)
    handle.press("Home")
    frames.quiet(demo.page, 300)
    figures = frames.drag(demo.page, frames.ends_of(handle) * 2)
    assert handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
    return figures


def drag_point(demo: Locator) -> frames.Drag:
    demo.get_by_role("button", name="Reset").click()
    frames.quiet(demo.page, 300)
    handle = demo.locator(".course-demo-handle").first
    x, y = jupyter.centre(handle)
    end = x - 60, y + 40
    figures = frames.drag(demo.page, [(x, y), end, (x, y), end])
    assert max(abs(a - b) for a, b in zip(jupyter.centre(handle), end)) < 1, "the last position was lost"
    return figures


def time_network(page: Page, address: Address) -> Iterator[Row]:
    drag_noise = partial(drag_slider, label="noise")
    with proxy.between(address) as (network, far):
        with opened(page, far, "02_overfitting"):
            set_drawing_ahead(page, False)
            yield compare_with_local("A slider that is not drawn ahead", page, network, "overfit", drag_noise)
        with opened(page, far, "05_max_margin"):
            yield compare_with_local("A point", page, network, "drag_points", drag_point)
        with opened(page, far, "slow"):
            demo = watched(page, "slow")
            network.round_trip = ROUND_TRIP
            frames.quiet(page, AFTER_A_CELL)
            lag = drag_noise(demo).lag_ms
            network.round_trip = 0
    limit = 1000 * (2.5 * recipes.SLOW + ROUND_TRIP)
    what = f"The same, if a frame takes {1000 * recipes.SLOW:.0f} ms"
    yield Row(what, f"no backlog: last picture within {limit:.0f} ms", f"{lag:.0f} ms", lag <= limit)


def compare_with_local(
    what: str, page: Page, network: proxy.Network, name: str, drag: Callable[[Locator], frames.Drag]
) -> Row:
    demo = watched(page, name)

    def drag_at(round_trip: float) -> frames.Drag:
        network.round_trip = round_trip
        frames.quiet(page, AFTER_A_CELL)
        result = drag(demo)
        in_kernel = jupyter.in_kernel(page, f"print({name}.readout)")
        assert in_kernel == jupyter.readout(demo).inner_text().strip(), "the last frame was lost"
        return result

    far = []
    near = []
    for _ in range(3):
        far.append(drag_at(ROUND_TRIP))
        near.append(drag_at(0))
    local_rate = median(each.rate for each in near)
    share = median(each.rate for each in far) / local_rate
    later = median(each.lag_ms for each in far) - median(each.lag_ms for each in near)
    return Row(
        f"{what}, at a {1000 * ROUND_TRIP:.0f} ms round trip",
        "60% of the local frame rate; last picture 300 ms later",
        f"{share:.0%} of {local_rate:.0f} a second; {later:.0f} ms later",
        share >= 0.6 and later <= 300,
    )
