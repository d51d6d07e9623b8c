"""The values at which a slider, a menu or a 3-D view can be recorded, the most useful first."""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise, product
from math import log, sqrt
from typing import Any

import ipywidgets as widgets

from course_utils.live import format_number, options

MOST_STOPS = 200  # of one slider, which is not many more pixels long
MOST_STEPS = 5000  # of a slider, from which those stops are picked
NEAR_THE_MIDDLE = 0.17  # within this fraction of a gap from its middle, the roundest number wins


@dataclass
class Stop:
    value: Any
    key: str  # in a URL
    text: str = ""  # beside the control
    at: Any = None  # its place along a slider, its elevation and azimuth, or the place of each of its points
    rank: Any = None  # what to sort by, if not `at`, so that stops which a hand meets in turn are neighbors


@dataclass
class Candidates:
    """The stops that a control could have. One may occur twice."""

    kind: str  # slider, menu, checkbox, point or view
    given: list[Stop]  # one for each value that was asked for, of which the first is the default
    others: list[Stop]  # the most useful first
    fewest: int  # how many of the others the control needs to be of any use


def url_key(*numbers: float) -> str:
    return ",".join(f"{number + 0.0:.9g}" for number in numbers)  # adding 0.0 turns -0 into 0


def of_slider(slider: Any, values: list[Any]) -> Candidates:
    """The ends, and then again and again a round number near the middle of the widest gap."""
    given = [slider_stop(slider, value) for value in values]
    places, step_count = _slider_places(slider)
    if isinstance(slider, widgets.FloatLogSlider):
        steps = [slider_stop(slider, slider.base**place) for place in places]
    else:
        steps = [slider_stop(slider, place) for place in places]

    # A long slider of whole numbers counts something, and the small counts differ the most.
    is_count = isinstance(slider.value, int) and step_count > 20
    positions = [sqrt(i) if is_count else i for i in range(len(steps))]
    given_keys = {stop.key for stop in given}
    # A step that is recorded anyway costs nothing, and after that the roundest is best.
    costs = [(step.key not in given_keys, _length(place)) for step, place in zip(steps, places)]
    default = [i for i, step in enumerate(steps) if step.key == given[0].key]
    order = _halving_order(positions, costs, default)
    return Candidates("slider", given, [steps[i] for i in order], fewest=2)


def slider_stop(slider: Any, value: Any) -> Stop:
    # The widget's format is d3's, which is nearly Python's.
    style = getattr(slider, "readout_format", "g").replace("r", "g").replace("~", "")
    if not isinstance(slider, widgets.FloatLogSlider):
        return Stop(value, url_key(value), format(value, style), at=[value])
    text = format_number(value) if style == ".3" else format(value, style)
    return Stop(value, url_key(value), text, at=[log(value, slider.base)])


def _slider_places(slider: Any) -> tuple[list[Any], int]:
    """Where the live slider can stop, and its number of steps. A log slider's places are exponents."""
    span = slider.max - slider.min
    step = slider.step or span / MOST_STOPS or 1
    count = int(span / step + 1e-9)
    stride = count // MOST_STEPS + 1
    step *= stride
    count //= stride
    places = {round(slider.min + i * step, 10) for i in range(count + 1)}
    return sorted(places | {slider.max}), count


def _length(number: float) -> float:
    """Its significant digits, of which a final 5 counts half, since 0.25 is rounder than 0.24."""
    digits = f"{abs(number):.10f}".replace(".", "").strip("0")
    return len(digits) - 0.5 if digits.endswith("5") else len(digits)


def _halving_order(positions: list[float], costs: list[Any], taken: list[int]) -> list[int]:
    """The indices of the two ends, and then each time of a cheap step near the widest gap's middle."""
    order = [0, len(positions) - 1]
    gaps: list[tuple[float, int, int]] = []  # a heap, with the widest on top

    def add_gap(left: int, right: int) -> None:
        if right - left > 1:
            heappush(gaps, (positions[left] - positions[right], left, right))

    def best_between(left: int, right: int) -> int:
        middle = (positions[left] + positions[right]) / 2
        width = positions[right] - positions[left]
        offsets = {i: abs(positions[i] - middle) / width for i in range(left + 1, right)}
        return min(offsets, key=lambda i: (max(offsets[i], NEAR_THE_MIDDLE), costs[i], offsets[i]))

    for left, right in pairwise(sorted({*order, *taken})):
        add_gap(left, right)
    while gaps and len(order) < MOST_STOPS:
        _, left, right = heappop(gaps)
        best = best_between(left, right)
        order.append(best)
        add_gap(left, best)
        add_gap(best, right)
    return order


def of_choice(control: Any, values: list[Any]) -> Candidates:
    """Every option. A widget with no list of options, such as a text box, offers what the presets set."""
    offered: list[tuple[str, Any]]
    if isinstance(control.value, bool):
        kind = "checkbox"
        offered = [("off", False), ("on", True)]
    elif isinstance(getattr(control, "index", None), int):
        kind = "slider" if isinstance(control, widgets.SelectionSlider) else "menu"
        offered = options(control)
    else:
        kind = "menu"
        offered = [(str(value), value) for value in values]
    stops = [Stop(value, key=text, text=text, at=[i]) for i, (text, value) in enumerate(offered)]
    given = [_stop_with(value, stops) for value in values]
    return Candidates(kind, given, stops, fewest=len(stops))


def _stop_with(value: Any, stops: list[Stop]) -> Stop:
    return next(stop for stop in stops if stop.value is value or stop.value == value)


def of_view(values: list[Any]) -> Candidates:
    """Turns at the first elevation and from the side, ever finer, and a few from higher up."""
    elevation, azimuth = values[0]
    coarse = [0, 90, -90, 180, 30, -30, 60, -60, 120, -120, 150, -150]
    fine = range(-165, 180, 30)
    heights_and_turns = [
        *product([elevation, 0, 50, 90], [0]),
        *product([elevation, 0], coarse),
        *product([0, elevation], fine),
        *product([50, 90], coarse),
    ]
    views = [(height, (azimuth + turn + 180) % 360 - 180) for height, turn in heights_and_turns]
    given = [view_stop(view) for view in values]
    return Candidates("view", given, [view_stop(view) for view in views], fewest=10)


def view_stop(view: Any) -> Stop:
    return Stop(view, url_key(*view), at=[float(angle) for angle in view])
