"""Sliders, menus and tick boxes: ordinary ipywidgets, given as they are or abbreviated as for `interact`."""

from __future__ import annotations

from inspect import Parameter
from math import floor, isclose, log10
from numbers import Integral, Real
from typing import Any

import ipywidgets as widgets
import numpy as np

from ._handles import Points

SLIDERS = (widgets.IntSlider, widgets.FloatSlider, widgets.FloatLogSlider)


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
    if isinstance(given, tuple) and len(given) in (2, 3) and all(isinstance(n, int | float) for n in given):
        is_fraction = isinstance(default, Real) and default % 1 != 0
        given = slider(float(given[0]), *given[1:]) if is_fraction else slider(*given)
    control = widgets.interactive.widget_from_abbrev(given)
    if control is None:
        raise ValueError(f"{name}={given!r} is not a control. Give a widget, (low, high), a list, or True.")
    if default is not Parameter.empty and not (default is None and isinstance(control, Points)):
        check_reach(control, default, f"The default is {name}")
        control.value = default
    if isinstance(control, (*SLIDERS, widgets.SelectionSlider, widgets.SelectionRangeSlider)):
        control.add_class(f"course-demo-slider-{control.model_id}")  # sliders.js finds it by these classes
    if isinstance(control, SLIDERS):
        if isinstance(control, widgets.FloatLogSlider):
            control.add_class("course-demo-log")
        if control.continuous_update:
            control.add_class("course-demo-fluid").continuous_update = False
    if control.has_trait("description"):
        control.description = control.description or name.replace("_", " ")
    if isinstance(control, widgets.Checkbox):
        control.indent = False
    return control


def check_reach(control: Any, value: Any, subject: str) -> None:
    """Refuse a value that the control cannot hold. A slider would silently take the nearest that it can."""
    if control.has_trait("options") and not isinstance(control.index, tuple):
        if value is not None and not any(_is_same(option, value) for _, option in options(control)):
            labels = ", ".join(label for label, _ in options(control))
            raise ValueError(f"{subject} = {value!r}, but its options are {labels}.")
    elif control.has_trait("min") and isinstance(control.min, Real):
        low, high = control.min, control.max
        if isinstance(control, widgets.FloatLogSlider):
            low, high = control.base**low, control.base**high
        numbers = np.ravel(value)  # a range slider holds two
        if numbers.dtype.kind not in "biuf" or np.shape(value) != np.shape(control.value):
            raise ValueError(f"{subject} = {value!r}, but its slider holds a value like {control.value!r}.")
        for number in numbers.astype(float):
            if not (low <= number <= high or isclose(number, low) or isclose(number, high)):
                reason = f"runs from {low:g} to {high:g}. Widen it, or change the value."
            elif isinstance(low, int) and number % 1:
                reason = f"holds whole numbers. For decimals, write its ends as {low:.1f} and {high:.1f}."
            else:
                continue
            raise ValueError(f"{subject} = {number:g}, but its slider {reason}")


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
    return "value" if "value" in control.keys and isinstance(control.value, int | float) else ""


def set_position(control: Any, position: Any) -> None:
    """As `Widget.set_state`, without the echo, which would pull a slider back during a drag."""
    name = position_trait(control)
    with control._lock_property(**{name: position}):
        control.set_trait(name, position)


def convert(control: Any, value: Any) -> Any:
    """What the control would hold if it were given this value: 9 for 9.0, and arrays for lists of points."""
    if isinstance(control, Points):
        return control.as_arrays(value)
    return control.traits()["value"].validate(control, value) if control.has_trait("min") else value


def describe(control: Any, value: Any) -> str:
    """ "degree = 3", for the caption of a still. Empty for a control that the picture itself shows."""
    if control.has_trait("index"):
        value = next((label for label, option in options(control) if _is_same(option, value)), None)
    if not (control.has_trait("description") and isinstance(value, int | float | str)):
        return ""
    if isinstance(value, bool):
        value = "on" if value else "off"
    return f"{control.description} = {format_number(value) if isinstance(value, float) else value}"


def format_number(value: float) -> str:
    """Three digits, as sliders.js shows them on a log slider: 10000 and 1e-8, not 1e+04 and 1e-08."""
    digits, _, exponent = f"{float(f'{value:.3g}'):g}".partition("e")
    return f"{digits}e{int(exponent)}" if exponent else digits


def close_widget(widget: widgets.Widget) -> None:
    """Free a widget and the widgets that it is made of; ipywidgets keeps each alive until it is closed."""
    for part in (
        *getattr(widget, "children", ()),
        *(getattr(widget, name, None) for name in ("layout", "style")),
    ):
        if isinstance(part, widgets.Widget):
            close_widget(part)
    widget.close()
