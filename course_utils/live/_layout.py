"""The widgets that a reader sees: the controls above the picture, and the buttons below it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from ._control_set import Positions
from ._controls import mark_control
from ._handles import View
from ._picture import Screen

if TYPE_CHECKING:
    from ._demos import Demo


def make_button(label: str, action: Callable[[], None]) -> widgets.Button:
    button = widgets.Button(description=label)
    button.on_click(lambda _: action())
    mark_control(button)
    return button


def lay_out(
    demo: Demo, spoken_for: Mapping[str, Any], buttons: Mapping[widgets.Button, Positions]
) -> widgets.Box:
    """The whole demo as one widget. `spoken_for` has the controls that its page reports, by name."""
    screen = Screen(
        name=demo.name,
        size=list(demo.size),
        crops=demo.crops,
        alt=demo.alt,
        picture=demo.picture.model_id,
        controls={name: control.model_id for name, control in spoken_for.items()},
        buttons={button.model_id: positions for button, positions in buttons.items()},
        _dom_classes=["course-demo-view"],
    )
    shown = [control for control in demo.controls.values() if not isinstance(control, View)]
    parts = [_box(shown, "course-demo-controls"), screen, _box(list(buttons), "course-demo-buttons")]
    return _box(parts, "course-demo")


def close_widget(widget: widgets.Widget) -> None:
    """Free a widget and the widgets that it is made of; ipywidgets keeps each alive until it is closed."""
    parts: list[Any] = list(getattr(widget, "children", ()))
    parts += [getattr(widget, "layout", None), getattr(widget, "style", None)]
    for part in parts:
        if isinstance(part, widgets.Widget):
            close_widget(part)
    widget.close()


def _box(children: Sequence[widgets.Widget], css_class: str) -> widgets.Box:
    return widgets.Box(children, _dom_classes=[css_class])
