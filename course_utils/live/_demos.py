"""A running demo: whenever its controls move, it has a frame drawn and sends it to the page."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

from . import _ahead
from ._control_set import ControlSet, Positions
from ._controls import options
from ._conversation import Conversation
from ._display import show_live
from ._exports import save_animation, save_picture, values_of_each_frame
from ._kernel import draw_lock
from ._layout import close_widget, lay_out, make_button
from ._painter import Painter
from ._panels import Panel
from ._picture import Picture
from ._render.canvas import LAYERS, Canvas
from ._render.stills import Still, alt_text
from ._running import forget, running_demos
from ._variables import Variables

Presets = Mapping[str, Mapping[str, Any]]
INTERRUPTED = "Interrupted before this picture was drawn. Move a control, or press Reset."


class PartialPreset(dict[str, Any]):
    """A preset that moves only the controls that it names. An ordinary one first resets the others.

    It is made like a dict, from each control's name to its value.

    Examples
    --------
    >>> presets = {"more noise": PartialPreset(noise=0.5)}  # the degree stays where the reader put it
    >>> presets["more noise"]
    {'noise': 0.5}
    """


class Demo:
    """A running demo. `demo` makes one from the same arguments, and explains them.

    Attributes
    ----------
    controls : each control's widget, by name.
    name : its function's name.
    size, alt : the picture's width and height in inches, and its alt text.
    crops : each panel with its labels: left, bottom, width, height, as fractions of the picture.
    picture, widget : the widget that holds the latest frame, and the one that shows the whole demo.
    """

    def __init__(
        self,
        draw: Callable[..., object],
        panels: Sequence[Panel],
        controls: Mapping[str, Any],
        presets: Presets | None = None,
        figsize: tuple[float, float] | None = None,
    ):
        canvas = Canvas(panels, figsize)
        self.draw = draw
        self.name = draw.__name__
        self.alt = alt_text(draw)
        self.size = canvas.size
        self._controls = ControlSet(draw, panels, controls)
        self.controls = self._controls.by_name
        self.presets = presets or {}
        for label, values in self.presets.items():
            self._controls.check(values, f"The preset {label!r} has")

        self._start = self.values
        self._variables: Variables | None = None
        self._is_in_frame = False
        self._is_outdated = False
        self._painter = Painter(draw, self._controls, canvas)
        # Here a failure raises, so that a broken demo stops Run All and the tests.
        self._shown = self._painter.frame(self.values)
        self._button_positions = self._positions_of_buttons()
        self.picture = Picture(**self._shown.traits, **self._standing(), draws_ahead=_ahead.is_allowed)
        self._ahead = _ahead.Ahead(self)
        self.crops = canvas.crops()

        buttons = [make_button("Reset", self.reset)]
        buttons += [make_button(name, partial(self.preset, name)) for name in self.presets]
        self.widget = lay_out(self, self._controls.spoken_for, dict(zip(buttons, self._button_positions)))
        self.picture.on_msg(Conversation(self, self._controls.everything, buttons).receive)
        for control in self.controls.values():
            control.observe(self._redraw, "value")
        for tool in self._controls.tools.values():
            tool.observe(self._report, "value")

    @property
    def readout(self) -> str:
        return self.picture.readout

    @property
    def caption(self) -> str:
        """The controls' values in words, as under a still."""
        return self._controls.caption(self.values)

    @property
    def error(self) -> str:
        """What went wrong in the latest frame; empty if nothing did."""
        return self.picture.error

    @property
    def changed(self) -> list[str]:
        """The names of the variables and functions that it uses which have changed since it was made."""
        if not self._variables:
            return []
        self._variables.compare()
        return self._variables.changed

    @property
    def axes(self) -> list[Any]:
        """Each panel's Axes, blank between frames."""
        return self._painter.canvas.axes

    @property
    def values(self) -> dict[str, Any]:
        return self._controls.values()

    def frame(self) -> dict[str, Any]:
        """The latest frame as plain data, in the form that `show` in drawing.js takes.

        `layers` maps each layer's name to its SVG. `surfaces` maps each control that is moved on the picture
        to its kind, its handles and its panel's box: left, bottom, width, height, as fractions of the figure.
        """
        layers = {name: getattr(self.picture, name) for name in LAYERS}
        surfaces = deepcopy(self.picture.surfaces)
        return {"layers": layers, "readout": self.readout, "error": self.error, "surfaces": surfaces}

    def set(self, **values: Any) -> None:
        """Move several controls, and draw one frame."""
        self._controls.check(values)
        with self._one_frame():
            self._is_outdated = True
            for name, value in values.items():
                self.controls[name].value = value

    def reset(self, **values: Any) -> None:
        """Put every control back where it started, apart from those given."""
        self._controls.check(values)
        with self._one_frame():
            for tool in self._controls.tools.values():
                tool.index = 0
            self.set(**(self._start | values))

    def preset(self, name: str) -> None:
        if name not in self.presets:
            raise ValueError(f"There is no preset called {name!r}; there are {list(self.presets)}.")
        values = self.presets[name]
        if isinstance(values, PartialPreset):
            self.set(**values)
        else:
            self.reset(**values)

    def gesture(self, control: str, **gesture: Any) -> None:
        """Do what a hand did on the picture; _handles.py lists the gestures."""
        with self._one_frame():
            self._ahead.drop()
            self._controls.on_picture[control].apply(gesture, self._shown.to_panel[control])

    def still(self) -> Still:
        return self._painter.still(self.values)

    def save(self, path: str | Path, /, **values: Any) -> None:
        """Write the picture to a .pdf, .svg or .png file, as in `overfit.save("fit.pdf", degree=9)`.

        A control that is not named is taken as it stands. The live demo does not move.
        """
        save_picture(self._painter, path, values)

    def animate(self, path: str | Path, /, fps: float = 2, **values: Any) -> None:
        """Write a sweep to a .gif file, as in `overfit.animate("sweep.gif", degree=range(12), noise=0.1)`.

        A control is given one value, or a list, range or array with a value for each frame. One that is not
        named is taken as it stands. The live demo does not move. `fps` is the number of frames a second.
        """
        save_animation(self._painter, path, fps, values)

    def sweep(self, /, **values: Any) -> list[dict[str, Any]]:
        """The value of every control in each frame that `animate` would draw for these `values`."""
        return values_of_each_frame(self._controls, values)

    def watch_variables(self) -> None:
        """From now on, `changed` follows the variables that the function, the menus and the backdrops use."""
        self._variables = self._variables_now()

    def close(self) -> None:
        """Free the widgets, apart from controls that another demo or a variable still refers to."""
        forget(self)
        self._ahead.drop()
        in_use = list(getattr(self.draw, "__globals__", {}).values())
        for other in running_demos():
            in_use += other.controls.values()

        row_of_controls = self.widget.children[0]
        row_of_controls.children = ()
        close_widget(self.widget)
        self.picture.close()
        for tool in self._controls.tools.values():
            tool.unobserve(self._report, "value")
        for control in self.controls.values():
            control.unobserve(self._redraw, "value")
            if not any(control is used for used in in_use):
                close_widget(control)

    def _ipython_display_(self) -> None:
        show_live(self.widget, self.still())

    def _variables_now(self) -> Variables:
        menus = [options(control) for control in self.controls.values() if control.has_trait("index")]
        backdrops = [panel.backdrop for panel in self._painter.canvas.panels]
        return Variables(self.draw, [menus, backdrops])

    def _positions_of_buttons(self) -> list[Positions]:
        """What Reset sets, and then what each preset does."""
        reset = self._controls.positions_at(self._start) | dict.fromkeys(self._controls.tools, 0)
        positions = [reset]
        for values in self.presets.values():
            first = {} if isinstance(values, PartialPreset) else reset
            positions.append(first | self._controls.positions_at(values))
        return positions

    def _have_buttons_changed(self) -> bool:
        """A cell can give a menu other options, or edit the presets."""
        return self._positions_of_buttons() != self._button_positions

    def _standing(self) -> dict[str, Any]:
        """The picture's traits that say where the controls stand."""
        surfaces = self._shown.surfaces(self._controls.on_picture, self.values)
        return {"surfaces": surfaces, "values": self._controls.positions()}

    def _redraw(self, change: Any) -> None:
        if self._controls.lacks_position(change.owner):
            self._ahead.drop()
        with self._one_frame():
            self._is_outdated = True

    def _report(self, _change: object) -> None:
        with self._one_frame():
            pass  # a tool changes no picture, but each frame lists the position of every control

    @contextmanager
    def _one_frame(self) -> Iterator[None]:
        """Whatever moves inside this block is drawn once, at its end, and sent as one message."""
        with draw_lock, self.picture.hold_sync():
            if self._is_in_frame:  # the outer block will draw
                yield
                return
            try:
                self._is_in_frame = True
                yield
            finally:
                self._is_in_frame = False
                self._publish()

    def _publish(self) -> None:
        frame: dict[str, Any] = {}
        try:
            if self._is_outdated:
                self._shown = self._ahead.frame()
                frame = self._shown.traits
        except Exception as error:  # ipywidgets would swallow it and leave the old picture standing
            frame = {"readout": "", "error": self._painter.explain(error), "warning": ""}
        except KeyboardInterrupt:
            frame = {"readout": "", "error": INTERRUPTED, "warning": ""}
            raise
        finally:
            for name, value in (self._standing() | frame).items():
                setattr(self.picture, name, value)
            self.picture.serial += 1
            self._is_outdated = False
