"""Choose the stops of a demo's controls. Every combination is recorded, so no control moves another.

`settings` is always the `book` metadata of the demo's cell.
"""

from dataclasses import dataclass
from math import prod
from typing import Any

from course_utils.live import Demo, Points, View

from . import arrangements, stops
from .stops import Candidates, Stop

SETTINGS = ["budget", "controls", "point", "stops", "together"]
# A share is how many stops a control gets, relative to the others, when not all of them fit.
MINOR = 4
ORDINARY = 8
LEADING = 18
VIEW = 30
SHARES = {"degree": 32, "lam": LEADING, "C": LEADING, "gamma": LEADING, "sample": MINOR, "seed": MINOR}


@dataclass
class Axis:
    """One control, as a side of the grid."""

    name: str
    kind: str  # slider, menu, checkbox, point or view
    stops: list[Stop]  # the most useful first, until `choose` puts them in order
    preset_keys: dict[str | None, str]  # the key of the stop that each preset sets; under None, the default
    core: int  # the fewest stops of any use
    share: float

    def stop_number(self, preset: str | None) -> int | None:
        """None if the preset does not set this control."""
        if preset not in self.preset_keys:
            return None
        keys = [stop.key for stop in self.stops]
        return keys.index(self.preset_keys[preset])


def choose(demo: Demo, frames: int, settings: dict[str, Any]) -> list[Axis]:
    """The default and the presets are kept on any budget."""
    _check_names(demo, settings)
    axes = [_axis(demo, name, values, settings) for name, values in _preset_values(demo).items()]
    budget = frames * float(settings.get("budget", 1))
    for axis, count in zip(axes, _share_out(axes, budget)):
        axis.stops = sorted(axis.stops[:count], key=lambda stop: stop.rank or stop.at)
    return axes


def can_grow(counts: list[int], i: int, budget: float) -> bool:
    """Whether a grid with these sides would still fit if side i were one longer."""
    return prod(counts) // counts[i] * (counts[i] + 1) <= budget


def _check_names(demo: Demo, settings: dict[str, Any]) -> None:
    for key in settings:
        if key not in SETTINGS:
            raise ValueError(f"The cell's book metadata has {key!r}. It takes {', '.join(SETTINGS)}.")
    for name in [*settings.get("controls", []), *settings.get("stops", {})]:
        if name not in demo.controls:
            raise ValueError(f"The cell's metadata names {name!r}, but the controls are {[*demo.controls]}.")


def _preset_values(demo: Demo) -> dict[str, dict[str | None, Any]]:
    """For each control, its default under None, and its value under each preset that sets it."""
    default = demo.values
    values: dict[str, dict[str | None, Any]] = {name: {None: default[name]} for name in demo.controls}
    for preset, names in demo.presets.items():
        demo.preset(preset)  # a widget may convert what a preset gives it
        for name in names:
            values[name][preset] = demo.values[name]
    demo.set(**default)
    return values


def _axis(demo: Demo, name: str, by_preset: dict[str | None, Any], settings: dict[str, Any]) -> Axis:
    asked = settings.get("stops", {}).get(name)  # a list of values, a count, a lattice or None
    values = list(by_preset.values())
    if isinstance(asked, list):
        _check_values(demo, name, asked)
        values += asked
    candidates = _candidates(demo, name, values, settings)
    share = _usual_share(demo, name, candidates)
    if share == MINOR:  # one sample is as good as another, so they are taken in order
        candidates.others.sort(key=lambda stop: stop.at)
    if name in settings.get("controls", []):
        share = 3 * max(share, LEADING)

    allowed = _allowed_stops(candidates, asked)
    if asked is not None:
        core = allowed
    elif share == MINOR:
        core = _distinct(candidates.given)
    else:
        core = _distinct(candidates.given + candidates.others[: candidates.fewest])
    preset_keys = {preset: stop.key for preset, stop in zip(by_preset, candidates.given)}
    return Axis(name, candidates.kind, allowed, preset_keys, len(core), share)


def _check_values(demo: Demo, name: str, values: list[Any]) -> None:
    default = demo.values[name]
    for value in values:
        demo.set(**{name: value})  # which refuses one that the control cannot hold
    demo.set(**{name: default})


def _candidates(demo: Demo, name: str, values: list[Any], settings: dict[str, Any]) -> Candidates:
    control = demo.controls[name]
    if isinstance(control, Points):
        asked = settings.get("stops", {}).get(name)
        lattice = asked if isinstance(asked, dict) else {}
        rows = _movable_rows(name, settings)
        together = bool(settings.get("together"))
        return arrangements.of_points(control, values, demo.axes[control.panel], rows, lattice, together)
    if isinstance(control, View):
        return stops.of_view(values)
    if is_number_slider(control):
        return stops.of_slider(control, values)
    return stops.of_choice(control, values)


def is_number_slider(control: Any) -> bool:
    return control.has_trait("max") and isinstance(control.value, int | float)


def _movable_rows(name: str, settings: dict[str, Any]) -> list[int] | None:
    rows = settings.get("point")
    if isinstance(rows, dict):
        rows = rows.get(name)
    return [rows] if isinstance(rows, int) else rows


def _usual_share(demo: Demo, name: str, candidates: Candidates) -> int:
    if name in SHARES:
        return SHARES[name]
    if candidates.kind == "point":
        return ORDINARY * candidates.fewest
    if candidates.kind == "view":
        return VIEW
    is_first = name == next(iter(demo.controls))
    if is_first and is_number_slider(demo.controls[name]):
        return LEADING
    return ORDINARY


def _allowed_stops(candidates: Candidates, asked: Any) -> list[Stop]:
    given = _distinct(candidates.given)
    if isinstance(asked, list):
        return given
    every = _distinct(given + candidates.others)
    if isinstance(asked, int):
        return every[: max(asked, len(given))]
    return every


def _distinct(some: list[Stop]) -> list[Stop]:
    first: dict[str, Stop] = {}
    for stop in some:
        first.setdefault(stop.key, stop)
    return list(first.values())


def _share_out(axes: list[Axis], budget: float) -> list[int]:
    """How many stops each axis gets. One is added at a time, for as long as the grid fits."""
    counts = [len(set(axis.preset_keys.values())) for axis in axes]
    while True:
        with_more = [i for i, axis in enumerate(axes) if counts[i] < len(axis.stops)]
        growable = [i for i in with_more if can_grow(counts, i, budget)]
        if not growable:
            return counts
        neediest = min(growable, key=lambda i: _turn(axes[i], counts[i]))
        counts[neediest] += 1


def _turn(axis: Axis, count: int) -> tuple[int, float]:
    """The lowest gets the next stop: every option comes first, then the cores, and then the shares."""
    if count >= axis.core:
        return 3, count / axis.share
    if axis.kind in ("menu", "checkbox"):
        return 1, count / axis.core
    return 2, count / axis.core
