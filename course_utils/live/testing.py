"""Move a demo's controls the way a class would, to find a position that breaks it.

Running a notebook draws only each demo's first frame, so the tests and the pre-class check do this as well.
"""

import warnings
from collections.abc import Iterator
from typing import Any

import ipywidgets as widgets
import numpy as np

from ._controls import options, slider_ends
from ._demos import Demo
from ._handles import Points, View
from ._running import running_demos


def tour(demo: Demo, random_stops: int = 0, seed: int = 0) -> int:
    """Raise at the first error or warning. Otherwise reset the demo, and return how many stops it made."""
    stops = 0
    with warnings.catch_warnings():
        for category in (UserWarning, RuntimeWarning):
            warnings.simplefilter("error", category)
        for stop in _stops(demo, random_stops, np.random.default_rng(seed)):
            stops += 1
            if demo.error:
                raise RuntimeError(f"The demo {demo.name} fails at {stop}: {demo.error}\n{demo.values}")
    demo.reset()
    return stops


def tour_all() -> None:
    for demo in running_demos():
        tour(demo, random_stops=2)


def _stops(demo: Demo, random_stops: int, rng: np.random.Generator) -> Iterator[str]:
    for name in demo.presets:
        demo.preset(name)
        yield f"the preset {name!r}"
    for name, control in demo.controls.items():
        if isinstance(control, Points):
            yield from _rough_handling(demo, name, control)
        for value in ends(control):
            demo.reset(**{name: value})
            yield f"{name} = {value!r}"
    for number in range(random_stops):
        values = {name: _pick(control, rng) for name, control in demo.controls.items() if ends(control)}
        demo.reset(**values)
        yield f"random combination {number}"
        for name, control in demo.controls.items():
            if isinstance(control, Points):
                _drag(demo, name, int(rng.integers(len(control.positions))), *rng.random(2))
                yield f"random drag {number}"


def ends(control: Any) -> list[Any]:
    """Both ends of a slider, or every option of a menu."""
    if isinstance(control, View):
        return [(-90, 180), (0, 0), (90, -90)]
    if control.has_trait("max"):
        return list(slider_ends(control))
    if control.has_trait("index"):
        return [value for _, value in options(control)]
    return [False, True] if isinstance(control.value, bool) else []


def _pick(control: Any, rng: np.random.Generator) -> Any:
    """A random value. For a slider it is often an end, where faults are likeliest."""
    if not control.has_trait("max") or rng.random() < 0.3:
        values = ends(control)
        return values[rng.integers(len(values))]
    stop_count = round((control.max - control.min) / control.step) + 1
    steps = int(rng.integers(stop_count))
    position = min(control.min + control.step * steps, control.max)
    return control.base**position if isinstance(control, widgets.FloatLogSlider) else position


def _rough_handling(demo: Demo, name: str, points: Points) -> Iterator[str]:
    demo.reset()
    count = len(points.positions)
    handles = demo.picture.surfaces[name]["handles"]
    for x, y in [(-1, -1), (2, -1), (0.5, 0.5), (2, 2), (-1, 2)]:
        _drag(demo, name, 0, x, y)
        yield f"a point dragged to {x, y} of the panel"
    for other in {min(1, count - 1), count - 1}:
        for gap in (0.003, 0):
            _drag(demo, name, 0, handles[other][0] + gap, handles[other][1])
            yield "a point dragged next to another"
    for index in range(count):
        _drag(demo, name, index, 0.25, 0.25)
        yield f"{index + 1} points in one place"
    if points.editable:
        yield from _missing_classes(demo, name, points)


def _missing_classes(demo: Demo, name: str, points: Points) -> Iterator[str]:
    demo.reset()
    X, y = points.value
    for label in np.unique(y):
        demo.set(**{name: (X[y == label], y[y == label])})
        yield "one kind of point only"
    demo.set(**{name: (X[:0], y[:0])})
    yield "no points"
    for kind in (0, 1):
        demo.gesture(control=name, action="add", kind=kind)
        yield "a point added to an empty panel"


def _drag(demo: Demo, name: str, index: int, x: float, y: float) -> None:
    demo.gesture(control=name, action="press", index=index, x=x, y=y)
    demo.gesture(control=name, action="drag", x=x, y=y)
