"""All the controls of one demo."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from ._controls import check_reach, convert, describe, make_control, position_trait
from ._handles import Points, View
from ._panels import Panel, Panel3D


class ControlSet:
    """A control for each argument that was given one, and a view for each 3-D panel.

    Attributes
    ----------
    by_name : every control.
    arguments : the names of those whose values the drawing function gets.
    on_picture : those that are moved on the picture itself, by name.
    tools : the Move, Add and Delete buttons of each set of points that has them.
    by_model_id : those that the page speaks for. Any other kind reports to the kernel by itself.
    """

    def __init__(self, draw: Callable[..., object], panels: Sequence[Panel], given: Mapping[str, Any]):
        parameters = inspect.signature(draw).parameters
        self.arguments = list(given)
        self.by_name: dict[str, Any] = {}
        for name, control in given.items():
            default = parameters[name].default if name in parameters else inspect.Parameter.empty
            self.by_name[name] = make_control(name, control, default)
        for number, panel in enumerate(panels):
            if isinstance(panel, Panel3D):
                name = f"view{number}" if "view" in self.by_name else "view"
                self.by_name[name] = View(panel.view, number)

        self.on_picture = {
            name: control for name, control in self.by_name.items() if isinstance(control, Points | View)
        }
        self._check_panels(len(panels))
        self.tools = [
            control.tool for control in self.by_name.values() if isinstance(control, Points) and control.tool
        ]
        everything = [*self.by_name.values(), *self.tools]
        self.by_model_id = {control.model_id: control for control in everything if position_trait(control)}

    def values(self) -> dict[str, Any]:
        """Points are copied, so that a function which changes its arrays does not move them."""
        return {
            name: deepcopy(control.value) if isinstance(control, Points) else control.value
            for name, control in self.by_name.items()
        }

    def values_with(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """What the values would be after these changes. No control moves."""
        self.check(changes)
        converted = {name: convert(self.by_name[name], value) for name, value in changes.items()}
        return self.values() | converted

    def positions(self) -> dict[str, Any]:
        """Where each control that the page speaks for stands, by its model id."""
        return {key: getattr(control, position_trait(control)) for key, control in self.by_model_id.items()}

    def check(self, values: Mapping[str, Any], subject: str = "You asked for") -> None:
        """Refuse a name that is no control's, and a value that its control cannot hold."""
        for name in values:
            if name not in self.by_name:
                raise ValueError(f"There is no control called {name!r}; there are {list(self.by_name)}.")
        for name, value in values.items():
            check_reach(self.by_name[name], value, f"{subject} {name}")

    def caption(self, values: Mapping[str, Any]) -> str:
        """Such as "(degree = 3,  noise = 0.25)". Empty if the picture itself shows every control."""
        descriptions = [describe(self.by_name[name], value) for name, value in values.items()]
        text = ",  ".join(description for description in descriptions if description)
        return f"({text})" if text else ""

    def _check_panels(self, count: int) -> None:
        free = set(range(count))
        for control in self.on_picture.values():
            if control.panel not in free:
                raise ValueError("Each Points needs a 2-D panel of its own; the first is panel=0.")
            free.remove(control.panel)
