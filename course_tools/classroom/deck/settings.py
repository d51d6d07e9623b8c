"""Read settings of a demo's controls, such as degree=9, as they are typed for `figures` or in a plan."""

from ast import literal_eval
from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets as widgets
import numpy as np

from course_utils.live import View, options

RANGE = ".."
_SWITCHES = {"on": True, "off": False}
_ANGLES = ("elevation", "azimuth")  # the two parts of a 3-D view's value, in degrees


def is_sweep(settings: Iterable[str]) -> bool:
    return any(RANGE in setting for setting in settings)


def names_a_view(name: str) -> bool:
    return name in ("view", *_ANGLES)


def read(settings: Iterable[str], controls: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """Each control's value, or list of values. `values` is where the demo stands before."""
    names = list(controls)
    if isinstance(controls.get("view"), View):
        names += _ANGLES
    changes = {}
    angles = {}
    for setting in settings:
        name, _, text = setting.partition("=")
        if name not in names:
            raise ValueError(f"There is no control called {name!r}; there are {names}.")
        if name in controls:
            changes[name] = _read_value(text, controls[name])
        else:
            angles[name] = _read_angle(text)
    if angles:
        changes["view"] = _views(dict(zip(_ANGLES, values["view"])) | angles)
    return changes


def _read_angle(text: str) -> float | list[float]:
    """A range stops at every degree."""
    if RANGE in text:
        return _range(text, range(-720, 720))
    angle = _literal(text)
    if not isinstance(angle, int | float):
        raise ValueError(f"An angle is a number of degrees, or a range such as 0..90; got {text}.")
    return angle


def _views(angles: Mapping[str, Any]) -> Any:
    """One view, or a list of them. If both angles move, they arrive together."""
    paths = [np.atleast_1d(angles[name]) for name in _ANGLES]
    count = max(map(len, paths))
    stretched = [path if len(path) == count else np.linspace(path[0], path[-1], count) for path in paths]
    views = [(float(elevation), float(azimuth)) for elevation, azimuth in zip(*stretched)]
    return views if count > 1 else views[0]


def _read_value(text: str, control: Any) -> Any:
    """An option's label, a Python literal, on or off, or several values: 1,3,9 or 0..11."""
    is_menu = hasattr(control, "index")
    if is_menu:
        return _read_options(text, control)
    is_slider = hasattr(control, "max")
    if is_slider and RANGE in text:
        return _range(text, _stops(control))
    return _literal(text)


def _read_options(text: str, menu: Any) -> Any:
    by_label = dict(options(menu))
    if text in by_label:
        return by_label[text]
    if RANGE in text:
        return _menu_range(text, menu)
    if "," in text:
        return [_read_options(piece, menu) for piece in text.split(",")]
    return _literal(text)


def _literal(text: str) -> Any:
    try:
        return literal_eval(text)
    except (ValueError, SyntaxError):
        return _SWITCHES.get(text, text)


def _menu_range(text: str, menu: Any) -> list[Any]:
    """Every option from one to another, in either direction."""
    labels = [label for label, _ in options(menu)]
    values = [value for _, value in options(menu)]
    first, last = [_read_options(end, menu) for end in text.split(RANGE, 1)]
    if first not in values or last not in values:
        raise ValueError(f"Both ends of {text} must be among {', '.join(labels)}.")
    if values.index(first) > values.index(last):
        values.reverse()
    return values[values.index(first) : values.index(last) + 1]


def _range(text: str, stops: Iterable[float]) -> list[float]:
    """Both ends, and the stops between them."""
    first, last = [_literal(end) for end in text.split(RANGE, 1)]
    if not isinstance(first, int | float) or not isinstance(last, int | float):
        raise ValueError(f"Both ends of {text} must be numbers.")
    low, high = sorted([first, last])
    between = []
    for stop in stops:
        is_an_end = np.isclose(stop, [low, high], atol=0).any()
        if low < stop < high and not is_an_end:
            between.append(stop)
    if first > last:
        between.reverse()
    return [first, *between, last]


def _stops(slider: Any) -> list[float]:
    places = np.arange(slider.min, slider.max, slider.step).round(12)
    if isinstance(slider, widgets.FloatLogSlider):
        return (slider.base**places).tolist()
    return places.tolist()
