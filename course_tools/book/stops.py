"""The values at which each kind of control can be recorded, the most useful first."""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise, product
from math import log, sqrt
from typing import Any

import ipywidgets as widgets

from course_utils.live import format_number, options

MOST = 200  # stops of one control; a slider is not many more pixels long


@dataclass
class Stop:
    value: Any
    key: str  # in a URL
    text: str = ""  # beside the control
    at: Any = None  # its place along a slider, its elevation and azimuth, or the place of each of its points
    rank: Any = None  # what to sort by, if not `at`, so that stops which a hand meets in turn are neighbors


def key(*numbers: float) -> str:
    return ",".join(f"{number + 0.0:.9g}" for number in numbers)


# Each function gives a stop for each of `values` and then the others, and says how many of those are the
# fewest of any use.


def of_slider(control: Any, values: list[Any]) -> tuple[list[Stop], int]:
    """The ends, and then again and again a round number near the middle of the widest gap."""
    is_log, is_whole = isinstance(control, widgets.FloatLogSlider), isinstance(control.value, int)
    style = getattr(control, "readout_format", "g").replace("r", "g").replace("~", "")

    def stop(value: Any) -> Stop:
        text = format_number(value) if is_log and style == ".3" else format(value, style)
        return Stop(value, key(value), text, [log(value, control.base) if is_log else value])

    step = control.step or (control.max - control.min) / MOST or 1
    count = int((control.max - control.min) / step + 1e-9)
    step, count = step * (count // 5000 + 1), count // (count // 5000 + 1)
    places = sorted({round(control.min + i * step, 10) for i in range(count + 1)} | {control.max})
    steps = [stop(control.base**place if is_log else place) for place in places]
    given = [stop(value) for value in values]
    keys = {stop.key for stop in given}
    # A long slider of whole numbers counts something, and the small counts differ the most.
    scale = [sqrt(i) if is_whole and count > 20 else i for i in range(len(steps))]

    def roundness(i: int) -> tuple[bool, int]:
        digits = f"{abs(places[i]):.10f}".replace(".", "").strip("0")
        return steps[i].key not in keys, 2 * len(digits) - digits.endswith("5")

    order = [0, len(steps) - 1]
    gaps: list[tuple[float, int, int]] = []
    for a, b in pairwise(sorted({*order, *(i for i, s in enumerate(steps) if s.key == given[0].key)})):
        heappush(gaps, (scale[a] - scale[b], a, b))
    while gaps and len(order) < MOST:
        width, a, b = heappop(gaps)
        if b - a > 1:
            off = {i: abs(scale[i] - (scale[a] + scale[b]) / 2) / -width for i in range(a + 1, b)}
            i = min(off, key=lambda i: (max(off[i], 0.17), roundness(i), off[i]))
            order.append(i)
            heappush(gaps, (scale[a] - scale[i], a, i))
            heappush(gaps, (scale[i] - scale[b], i, b))
    return [*given, *(steps[i] for i in order)], 2


def of_choice(control: Any, values: list[Any]) -> tuple[str, tuple[list[Stop], int]]:
    """Every option. A widget with no list of options, such as a text box, offers what the presets set."""
    if isinstance(control.value, bool):
        kind, offered = "checkbox", [("off", False), ("on", True)]
    elif isinstance(getattr(control, "index", None), int):
        kind = "slider" if isinstance(control, widgets.SelectionSlider) else "menu"
        offered = options(control)
    else:
        kind, offered = "menu", [(str(value), value) for value in values]
    stops = [Stop(value, text, text, [i]) for i, (text, value) in enumerate(offered)]
    given = [next(stop for stop in stops if stop.value is value or stop.value == value) for value in values]
    return kind, (given + stops, len(stops))


def of_view(values: list[Any]) -> tuple[list[Stop], int]:
    """Turns at the first elevation and from the side, ever finer, and a few from higher up."""
    elev, azim = values[0]
    turns = [[0, 90, -90, 180], [30, -30, 60, -60, 120, -120, 150, -150], list(range(-165, 180, 30))]
    pairs = [*product([elev, 0, 50, 90], turns[0][:1]), *product([elev, 0], turns[0] + turns[1])]
    pairs += [*product([0, elev], turns[2]), *product([50, 90], turns[0] + turns[1])]
    views = [(e, (azim + turn + 180) % 360 - 180) for e, turn in pairs]
    return [Stop(view, key(*view), at=[float(angle) for angle in view]) for view in [*values, *views]], 10
