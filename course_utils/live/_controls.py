"""Sliders, menus and checkboxes: ordinary ipywidgets, given as they are or abbreviated as for `interact`."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context
from inspect import Parameter
from math import floor, isclose, log10
from numbers import Integral, Real
from typing import Any

import ipywidgets as widgets
import numpy as np

from ._handles import Points, View

NUMBER_SLIDERS = (widgets.IntSlider, widgets.FloatSlider, widgets.FloatLogSlider)
_THREE_DIGITS = Context(prec=3, rounding=ROUND_HALF_UP)  # as JavaScript rounds


def slider(low: float, high: float, step: float | None = None, label: str = "") -> widgets.ValueWidget:
    """A slider for a demo: over whole numbers if every number given is an int, and otherwise over decimals.

    Parameters
    ----------
    low, high : the two ends.
    step : the distance between stops. By default 1, or for decimals a power of ten giving 20 to 200 stops.
    label : the text beside it. By default, the name of the argument that it controls.

    Returns
    -------
    An ipywidgets slider. In a demo it starts at the default of its argument.

    Examples
    --------
    >>> slider(0.0, 0.5, label="noise").step
    0.01
    """
    if not (low <= high and (step is None or step > 0)):
        raise ValueError(f"A slider needs low ≤ high and a positive step; got {low}, {high} and {step}.")
    if all(isinstance(number, Integral) for number in (low, high, step or 1)):
        return widgets.IntSlider(min=low, max=high, step=step or 1, description=label)
    step = step or 10.0 ** floor(log10((high - low) / 20))
    decimals = len(f"{step:.10f}".rstrip("0").partition(".")[2])
    return widgets.FloatSlider(
        min=low, max=high, step=step, description=label, readout_format=f".{decimals}f"
    )


def log_slider(low: float, high: float, step: float = 0.25, label: str = "") -> widgets.FloatLogSlider:
    """A slider on a log scale, for a number such as λ or C that ranges over many powers of ten.

    Parameters
    ----------
    low, high : the two ends, both positive. They are values, not exponents.
    step : the distance between stops, in powers of ten.
    label : the text beside it. By default, the name of the argument that it controls.

    Returns
    -------
    An ipywidgets slider. In a demo it starts at the default of its argument.

    Examples
    --------
    >>> control = log_slider(0.001, 100, label="C")
    >>> control.min, control.max  # the exponents
    (-3.0, 2.0)
    """
    if not (0 < low <= high and step > 0):
        raise ValueError(
            f"A log slider needs 0 < low ≤ high and a positive step; got {low}, {high} and {step}."
        )
    return widgets.FloatLogSlider(
        min=log10(low), max=log10(high), step=step, description=label, readout_format=".3"
    )


def make_control(name: str, given: Any, default: Any) -> Any:
    """The widget for one argument of a demo's function, set to that argument's default if it has one."""
    if _is_range(given):
        low, *rest = given
        if isinstance(default, Real) and default % 1 != 0:
            low = float(low)  # so that the slider holds decimals
        given = slider(low, *rest)
    control = widgets.interactive.widget_from_abbrev(given)
    if control is None:
        raise ValueError(f"{name}={given!r} is not a control. Give a widget, (low, high), a list, or True.")

    is_placeholder = default is None and isinstance(control, Points)
    if default is not Parameter.empty and not is_placeholder:
        check_reach(control, default, f"The default is {name}")
        control.value = default
    if control.has_trait("description") and not control.description:
        control.description = name.replace("_", " ")
    if isinstance(control, widgets.Checkbox):
        control.indent = False
    if position_trait(control):
        mark_control(control)
    _mark_slider(control)
    return control


def _is_range(given: Any) -> bool:
    """Is it (low, high) or (low, high, step)?"""
    if not isinstance(given, tuple) or len(given) not in (2, 3):
        return False
    return all(isinstance(number, int | float) for number in given)


def mark_control(control: Any) -> None:
    """Give it the class by which the page tells whose element a hand is on."""
    control.add_class(f"course-demo-control-{control.model_id}")


def _mark_slider(control: Any) -> None:
    """Give a slider the classes by which sliders.js and demo.css know its kind."""
    if isinstance(control, widgets.FloatLogSlider):
        control.add_class("course-demo-log")
    if isinstance(control, NUMBER_SLIDERS) and control.continuous_update:
        control.add_class("course-demo-fluid")
        control.continuous_update = False  # sliders.js turns it on during a drag, and says why


def check_reach(control: Any, value: Any, subject: str) -> None:
    """Refuse a value that the control cannot hold. A slider would silently take the nearest that it can."""
    if control.has_trait("options") and not isinstance(control.index, tuple):
        _check_option(control, value, subject)
    elif control.has_trait("min") and isinstance(control.min, Real):
        _check_number(control, value, subject)


def _check_option(menu: Any, value: Any, subject: str) -> None:
    if value is not None and _label_of(menu, value) is None:
        labels = ", ".join(label for label, _ in options(menu))
        raise ValueError(f"{subject} = {value!r}, but its options are {labels}.")


def _check_number(control: Any, value: Any, subject: str) -> None:
    numbers = np.ravel(value)  # a range slider holds two
    is_numeric = numbers.dtype.kind in "biuf"  # boolean, integer, unsigned or float
    if not is_numeric or np.shape(value) != np.shape(control.value):
        raise ValueError(f"{subject} = {value!r}, but its slider holds a value like {control.value!r}.")

    low, high = slider_ends(control)
    for number in numbers.astype(float):
        fault = f"{subject} = {number:g}, but its slider"
        is_in_range = low <= number <= high or isclose(number, low) or isclose(number, high)
        if not is_in_range:
            raise ValueError(f"{fault} runs from {low:g} to {high:g}. Widen it, or change the value.")
        if isinstance(low, int) and not number.is_integer():
            raise ValueError(
                f"{fault} holds whole numbers. For decimals, write its ends as {low:.1f} and {high:.1f}."
            )


def slider_ends(control: Any) -> tuple[float, float]:
    """The lowest and the highest value. A log slider's `min` and `max` are their exponents."""
    if isinstance(control, widgets.FloatLogSlider):
        return control.base**control.min, control.base**control.max
    return control.min, control.max


def _label_of(menu: Any, value: Any) -> str | None:
    index = index_among(menu._options_values, value)
    return None if index is None else menu._options_labels[index]


def index_among(values: Sequence[Any], value: Any) -> int | None:
    for index, each in enumerate(values):
        if _is_same(each, value):
            return index
    return None


def _is_same(option: Any, value: Any) -> bool:
    """An option can be anything, such as an array or a pair of arrays."""
    if isinstance(option, tuple | list) and isinstance(value, tuple | list):
        return len(option) == len(value) and all(map(_is_same, option, value))
    return option is value or np.array_equal(option, value)


def options(control: Any) -> list[tuple[str, Any]]:
    """The label and the value of each option of a menu, however they were given."""
    return list(zip(control._options_labels, control._options_values))


def position_trait(control: Any) -> str:
    """The trait that says where a slider, a menu or a checkbox stands. Empty for other controls."""
    if control.has_trait("index"):
        return "index"
    if "value" in control.keys and isinstance(control.value, int | float):
        return "value"
    return ""


def set_position(control: Any, position: Any) -> None:
    """As `Widget.set_state`, without the echo, which would pull a slider back during a drag."""
    if isinstance(control, View):
        control.value = value_at(control, position)
        return
    name = position_trait(control)
    with control._lock_property(**{name: position}):
        control.set_trait(name, position)


def position_at(control: Any, value: Any) -> Any:
    """Where a slider, a menu, a checkbox or a view stands when it holds this value."""
    if isinstance(control, View):
        return [float(angle) for angle in value]
    if not control.has_trait("index"):
        return convert(control, value)
    if isinstance(control.index, tuple):  # several options at once
        return [index_among(control._options_values, each) for each in value]
    return index_among(control._options_values, value)


def value_at(control: Any, position: Any) -> Any:
    """The inverse of `position_at`."""
    if isinstance(control, View):
        return tuple(float(angle) for angle in position)
    if control.has_trait("min"):
        low, high = slider_ends(control)
        return convert(control, min(max(position, low), high))
    if not control.has_trait("index") or position is None:
        return convert(control, position)
    if isinstance(position, list | tuple):
        return tuple(control._options_values[index] for index in position)
    return control._options_values[position]


def convert(control: Any, value: Any) -> Any:
    """What the control would hold if it were given this value: 9 for 9.0, and arrays for lists of points."""
    if isinstance(control, Points):
        return control.as_arrays(value)
    if control.has_trait("min"):
        return control.traits()["value"].validate(control, value)
    return value


def describe(control: Any, value: Any) -> str:
    """Such as "degree = 3", for a still's caption. Empty for a control that the picture itself shows."""
    if control.has_trait("index"):
        value = _label_of(control, value)
    if not (control.has_trait("description") and isinstance(value, int | float | str)):
        return ""
    if isinstance(value, bool):
        value = "on" if value else "off"
    elif isinstance(value, float):
        value = format_number(value)
    return f"{control.description} = {value}"


def format_number(value: float) -> str:
    """Three significant digits: 10000 and 1e-8, not 1e+04 and 1e-08. numbers.js has the same rule."""
    rounded = float(_THREE_DIGITS.create_decimal(float(value))) + 0.0  # the sum turns -0.0 into 0.0
    digits, _, exponent = f"{rounded:g}".partition("e")
    return f"{digits}e{int(exponent)}" if exponent else digits
