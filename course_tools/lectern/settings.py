"""Read the value of a demo's control, as it is typed on the command line."""

from ast import literal_eval
from typing import Any

import ipywidgets as widgets
import numpy as np

from course_utils.live import options

_SWITCHES = {"on": True, "off": False}


def read_value(text: str, control: Any) -> Any:
    """An option's label, a Python literal, on or off, or several values: 1,3,9 or 0..11."""
    is_menu = hasattr(control, "index")
    if is_menu:
        return _read_options(text, control)
    is_slider = hasattr(control, "max")
    if is_slider and ".." in text:
        return _slider_range(text, control)
    return _literal(text)


def _read_options(text: str, menu: Any) -> Any:
    by_label = dict(options(menu))
    if text in by_label:
        return by_label[text]
    if ".." in text:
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
    first, last = [_read_options(end, menu) for end in text.split("..", 1)]
    if first not in values or last not in values:
        raise ValueError(f"Both ends of {text} must be among {', '.join(labels)}.")
    if values.index(first) > values.index(last):
        values.reverse()
    return values[values.index(first) : values.index(last) + 1]


def _slider_range(text: str, slider: Any) -> list[float]:
    """Both ends, and the slider's stops between them."""
    first, last = [_literal(end) for end in text.split("..", 1)]
    if not isinstance(first, int | float) or not isinstance(last, int | float):
        raise ValueError(f"Both ends of {text} must be numbers.")
    low, high = sorted([first, last])
    between = []
    for stop in _stops(slider):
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
