"""The values at which each kind of control can be recorded, the most useful first."""

from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import pairwise, product
from math import log, sqrt
from typing import Any

import ipywidgets as widgets
import numpy as np

from course_utils.live import Demo, PartialPreset, Points, View, options, spell

MOST = 200  # stops of one control; a slider is not many more pixels long
# How many stops a control gets, relative to the others, when not all combinations can be recorded.
LEADING, ORDINARY, MINOR = 18, 7, 3
SHARES = {"degree": 32, "lam": 18, "C": 18, "gamma": 18, "noise": 10, "sample": MINOR, "seed": MINOR}


@dataclass
class Stop:
    value: Any
    key: str  # in a URL
    text: str = ""  # beside the control
    at: list[float] | None = None  # its place along a slider, in a panel, or as (elevation, azimuth)


@dataclass
class Axis:
    """One control's stops. The first is its default, and the first `core` are the fewest of any use."""

    name: str
    kind: str  # slider, menu, checkbox, point or view
    label: str
    stops: list[Stop]
    core: int
    share: float = ORDINARY
    presets: dict[str, int] = field(default_factory=dict)  # a preset's name → the stop that it sets


def axes(demo: Demo, important: list[str], point: int | None = None) -> list[Axis]:
    """`important` names the controls that get the most stops, and `point` the point that can be dragged."""
    if unknown := [name for name in important if name not in demo.controls]:
        raise ValueError(
            f"The cell's metadata names {unknown[0]!r}, but the controls are {[*demo.controls]}."
        )
    default, wanted = demo.values, {}
    for preset in demo.presets:  # a widget may convert what a preset gives it
        demo.preset(preset)
        wanted[preset] = demo.values
    demo.set(**default)

    found = []
    for name, control in demo.controls.items():
        given = {preset: values[name] for preset, values in wanted.items() if name in demo.presets[preset]}
        values = [default[name], *given.values()]
        if isinstance(control, Points):
            kind, (stops, core) = "point", _point(control, values, demo.axes[control.panel], point)
        elif isinstance(control, View):
            kind, (stops, core) = "view", _view(values)
        elif control.has_trait("max") and isinstance(control.value, int | float):
            kind, (stops, core) = "slider", _slider(control, values)
        else:
            kind, (stops, core) = _choice(control, values)
        # `stops` starts with one for each of `values`. A preset that leaves the other controls alone must
        # work wherever they are, so its stop joins the core.
        named, rest = dict(zip(given, stops[1:])), stops[len(values) :]
        partial = [stop for preset, stop in named.items() if isinstance(demo.presets[preset], PartialPreset)]
        first = _distinct([stops[0], *rest[:core], *partial])
        exact = {stop.key: stop for stop in reversed(stops[: len(values)])}
        ordered = [exact.get(stop.key, stop) for stop in _distinct([*first, *rest, *named.values()])]
        keys = [stop.key for stop in ordered]
        label = getattr(control, "description", "") or name.replace("_", " ")
        places = {preset: keys.index(stop.key) for preset, stop in named.items()}
        found.append(Axis(name, kind, label, ordered, len(first), presets=places))

    sliders = [axis.name for axis in found if axis.kind == "slider"]
    for axis in found:
        usual = {"point": 90, "view": 16}.get(axis.kind, LEADING if [axis.name] == sliders[:1] else ORDINARY)
        axis.share = SHARES.get(axis.name, usual)
        if axis.name in important:
            axis.share = 3 * max(axis.share, LEADING)
    return found


def _distinct(stops: list[Stop]) -> list[Stop]:
    found: dict[str, Stop] = {}
    for stop in stops:
        found.setdefault(stop.key, stop)
    return list(found.values())


def _key(*numbers: float) -> str:
    return ",".join(f"{number + 0.0:.9g}" for number in numbers)


def _slider(control: Any, values: list[Any]) -> tuple[list[Stop], int]:
    """The ends, and then again and again a round number near the middle of the widest gap."""
    is_log, is_whole = isinstance(control, widgets.FloatLogSlider), isinstance(control.value, int)
    style = getattr(control, "readout_format", "g").replace("r", "g").replace("~", "")

    def stop(value: Any) -> Stop:
        text = spell(value) if is_log and style == ".3" else format(value, style)
        return Stop(value, _key(value), text, [log(value, control.base) if is_log else value])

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


def _choice(control: Any, values: list[Any]) -> tuple[str, tuple[list[Stop], int]]:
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


def _view(values: list[Any]) -> tuple[list[Stop], int]:
    """Turns at the first elevation, other elevations at the first azimuth, and then both."""
    elev, azim = values[0]
    turns, heights = [90, -90, 180, 30, -30, 60, -60, 120, -120, 150, -150], [45, 0, 90]
    pairs = [*product([elev], turns), *product(heights, [0]), *product([elev], range(-165, 180, 30))]
    views = [(e, (azim + turn + 180) % 360 - 180) for e, turn in [*pairs, *product(heights, turns)]]
    return [Stop(view, _key(*view), at=[float(angle) for angle in view]) for view in [*values, *views]], 3


def _point(control: Points, values: list[Any], ax: Any, index: int | None) -> tuple[list[Stop], int]:
    """One of the points, at places spread over its panel. A preset that changes other points has no place."""
    to_panel = ax.transData - ax.transAxes
    has_labels = control.labels is not None
    sets = [(value[0] if has_labels else value).reshape(-1, 2) for value in values]
    start = sets[0]
    if not len(start):
        return [Stop(value, f"set{i}") for i, value in enumerate(values)], 0
    moved = [(start != X).any(axis=1) for X in sets if X.shape == start.shape]
    if index is None:  # the one that the presets move by itself, or else the one nearest to the middle
        votes = sum(mask * (mask.sum() == 1) for mask in moved)
        index = int(np.argmax(votes - np.linalg.norm(to_panel.transform(start) - 0.5, axis=1)))
    if not 0 <= index < len(start):
        raise ValueError(f"The cell's metadata names point {index}, but they run from 0 to {len(start) - 1}.")

    def moved_to(place: np.ndarray) -> Stop:
        X = start.copy()
        X[index] = place
        value = (X, values[0][1]) if has_labels else X.reshape(values[0].shape)
        return Stop(value, _key(*place), at=to_panel.transform(place).round(4).tolist())

    def given(i: int) -> Stop:
        X, others = sets[i], np.arange(len(start)) != index
        is_alike = X.shape == start.shape and np.array_equal(X[others], start[others])
        if is_alike and (not has_labels or np.array_equal(values[i][1], values[0][1])):
            return moved_to(X[index])
        return Stop(values[i], f"set{i}")

    across, up = (np.linspace(0.04, 0.96, 17),) * 2 if control.step is None else (np.linspace(0, 1, 41),) * 2
    places = np.array([control.place(fraction, to_panel) for fraction in product(across, up)]).round(9)
    places = np.unique(np.where(control.moves, places, start[index]), axis=0)
    # Each next place is the farthest from all before it.
    pixels, order = ax.transData.transform(places), []
    gaps = np.linalg.norm(pixels - ax.transData.transform(start[index]), axis=1)
    for _ in range(min(len(places), 2 * MOST)):
        order.append(int(gaps.round(6).argmax()))
        gaps = np.minimum(gaps, np.linalg.norm(pixels - pixels[order[-1]], axis=1))
    return [*map(given, range(len(values))), *(moved_to(places[i]) for i in order)], 8
