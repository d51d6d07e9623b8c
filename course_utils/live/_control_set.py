"""All the controls of one demo."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from itertools import chain
from typing import Any

from traitlets import EventHandler

from ._controls import (
    check_reach,
    convert,
    describe,
    index_among,
    make_control,
    position_at,
    position_trait,
    value_at,
)
from ._handles import Points, View
from ._panels import Panel, Panel3D

# Where controls stand, by name, in the page's terms: a number, an option's index, true or false, or a view's
# two angles. Any other value, such as a set of points, is known by its number among the values that the
# demo's buttons give, and is None if they do not.
Positions = dict[str, Any]


class ControlSet:
    """A control for each argument that was given one, and a view for each 3-D panel.

    Attributes
    ----------
    by_name : every control.
    arguments : the names of those whose values the drawing function gets.
    on_picture : those that are moved on the picture itself, by name.
    tools : the Move, Add and Delete buttons of each set of points that has them, by name.
    spoken_for : those that the page speaks for, by name. Any other kind reports to the kernel by itself.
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
        self.tools = {
            f"{name} tool": control.tool
            for name, control in self.by_name.items()
            if isinstance(control, Points) and control.tool
        }
        self.everything = self.by_name | self.tools
        self.spoken_for = {name: each for name, each in self.everything.items() if position_trait(each)}
        self._numbered: dict[str, list[Any]] = {
            name: []
            for name, control in self.by_name.items()
            if name not in self.spoken_for and not isinstance(control, View)
        }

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

    def positions(self) -> Positions:
        positions = {}
        for name, control in self.everything.items():
            if name in self.spoken_for:
                positions[name] = getattr(control, position_trait(control))
            elif name in self._numbered:
                positions[name] = index_among(self._numbered[name], control.value)
            else:
                positions[name] = position_at(control, control.value)
        return positions

    def lacks_position(self, control: Any) -> bool:
        """Then positions cannot tell this value of the control from others."""
        for name, values in self._numbered.items():
            if self.by_name[name] is control:
                return index_among(values, control.value) is None
        return False

    def positions_at(self, values: Mapping[str, Any]) -> Positions:
        """Where a button that sets these values takes their controls."""
        positions = {}
        for name, value in values.items():
            if name in self._numbered:
                positions[name] = self._number(name, convert(self.by_name[name], value))
            else:
                positions[name] = position_at(self.by_name[name], value)
        return positions

    def values_at(self, positions: Positions) -> dict[str, Any]:
        """The values of all controls at these positions. No control moves."""
        values = self.values()
        for name, control in self.by_name.items():
            if name not in self._numbered:
                values[name] = value_at(control, positions[name])
            elif positions[name] is not None:
                values[name] = convert(control, self._numbered[name][positions[name]])
        return values

    def have_observers(self, besides: object) -> bool:
        """Does anything follow a control, apart from its own class and the methods of `besides`?"""
        for control in self.by_name.values():
            for by_type in control._trait_notifiers.values():
                for observer in chain(*by_type.values()):
                    owner = getattr(observer, "__self__", None)
                    if not isinstance(observer, EventHandler) and owner not in (control, besides):
                        return True
        return False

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

    def _number(self, name: str, value: Any) -> int | None:
        if index_among(self._numbered[name], value) is None:
            self._numbered[name].append(value)
        return index_among(self._numbered[name], value)

    def _check_panels(self, count: int) -> None:
        free = set(range(count))
        for control in self.on_picture.values():
            if control.panel not in free:
                raise ValueError("Each Points needs a 2-D panel of its own; the first is panel=0.")
            free.remove(control.panel)
