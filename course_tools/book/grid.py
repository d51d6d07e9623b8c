"""Choose the stops of a demo's controls. Every combination is recorded, so no control moves another."""

from dataclasses import dataclass
from math import prod
from typing import Any

from course_utils.live import Demo, Points, View

from . import stops
from .arrangements import of_points
from .stops import Stop

KEYS = ["budget", "controls", "point", "stops", "together"]
# How many stops a control gets, relative to the others, when not all of them fit.
LEADING, ORDINARY, MINOR = 18, 8, 4
SHARES = {"degree": 32, "lam": 18, "C": 18, "gamma": 18, "sample": MINOR, "seed": MINOR}


@dataclass
class Axis:
    name: str
    kind: str  # slider, menu, checkbox, point or view
    stops: list[Stop]  # the most useful first, until `choose` puts them in order
    given: dict[str | None, str]  # the key of the stop that each preset sets; under None, the default
    core: int  # the fewest stops of any use
    share: float

    def place(self, preset: str | None) -> int | None:
        keys = [stop.key for stop in self.stops]
        return keys.index(self.given[preset]) if preset in self.given else None


def choose(demo: Demo, frames: int, settings: dict[str, Any]) -> list[Axis]:
    """`settings` is the cell's `book` metadata. The default and the presets are kept on any budget."""
    if unknown := settings.keys() - set(KEYS):
        raise ValueError(f"The cell's book metadata has {min(unknown)!r}. It takes {', '.join(KEYS)}.")
    if unknown := {*settings.get("controls", []), *settings.get("stops", {})} - demo.controls.keys():
        raise ValueError(
            f"The cell's metadata names {min(unknown)!r}, but the controls are {[*demo.controls]}."
        )
    wanted: dict[str | None, dict[str, Any]] = {None: demo.values}
    for preset, names in demo.presets.items():  # a widget may convert what a preset gives it
        demo.preset(preset)
        wanted[preset] = {name: demo.values[name] for name in names}
    demo.set(**wanted[None])
    axes = [
        _axis(demo, name, {preset: each[name] for preset, each in wanted.items() if name in each}, settings)
        for name in demo.controls
    ]
    least = [len(set(axis.given.values())) for axis in axes]
    for axis, count in zip(axes, _grow(axes, least, frames * float(settings.get("budget", 1)))):
        axis.stops = sorted(axis.stops[:count], key=lambda stop: stop.rank or stop.at)
    return axes


def _axis(demo: Demo, name: str, given: dict[str | None, Any], settings: dict[str, Any]) -> Axis:
    control, asked = demo.controls[name], settings.get("stops", {}).get(name)
    listed = asked if isinstance(asked, list) else []
    for value in listed:
        demo.set(**{name: value})  # which refuses one that the control cannot hold
    demo.set(**{name: given[None]})
    values = [*given.values(), *listed]
    share = ORDINARY
    if isinstance(control, Points):
        rows, lattice = settings.get("point"), asked if isinstance(asked, dict) else {}
        rows = rows.get(name) if isinstance(rows, dict) else rows
        rows = [rows] if isinstance(rows, int) else rows
        ax, together = demo.axes[control.panel], bool(settings.get("together"))
        kind, (found, core) = "point", of_points(control, values, ax, rows, lattice, together)
        share = 8 * core
    elif isinstance(control, View):
        kind, (found, core), share = "view", stops.of_view(values), 30
    elif control.has_trait("max") and isinstance(control.value, int | float):
        kind, (found, core) = "slider", stops.of_slider(control, values)
        share = LEADING if name == next(iter(demo.controls)) else ORDINARY
    else:
        kind, (found, core) = stops.of_choice(control, values)

    share = SHARES.get(name, share)
    if share == MINOR:  # one sample is as good as another, so they are taken in order
        found[len(values) :] = sorted(found[len(values) :], key=lambda stop: stop.at)
    if name in settings.get("controls", []):
        share = 3 * max(share, LEADING)
    ordered = _distinct(found[: len(values)] if isinstance(asked, list) else found)
    if isinstance(asked, int):
        ordered = ordered[: max(asked, len(_distinct(found[: len(given)])))]
    core = (
        len(ordered) if asked is not None else len(_distinct(found[: len(values) + core * (share > MINOR)]))
    )
    return Axis(name, kind, ordered, {preset: stop.key for preset, stop in zip(given, found)}, core, share)


def _distinct(some: list[Stop]) -> list[Stop]:
    first: dict[str, Stop] = {}
    for stop in some:
        first.setdefault(stop.key, stop)
    return list(first.values())


def _grow(axes: list[Axis], counts: list[int], budget: float) -> list[int]:
    """Add a stop at a time, for as long as the grid fits: every option, the cores, and then by the shares."""

    def need(i: int) -> tuple[bool, bool, float]:
        has_core, has_options = counts[i] >= axes[i].core, axes[i].kind in ("menu", "checkbox")
        return has_core, not has_options, counts[i] / (axes[i].share if has_core else axes[i].core)

    while room := [
        i
        for i, axis in enumerate(axes)
        if counts[i] < len(axis.stops) and prod(counts) // counts[i] * (counts[i] + 1) <= budget
    ]:
        counts[min(room, key=need)] += 1
    return counts
