"""The `demo` decorator: it joins a drawing function, its controls and its picture."""

from __future__ import annotations

import inspect
import sys
import traceback
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from copy import deepcopy
from itertools import islice
from pathlib import Path
from time import monotonic, perf_counter
from typing import Any

import ipywidgets as widgets
from tqdm import tqdm

from .._numerics.threads import one_thread
from . import _kernel
from ._controls import (
    check_reach,
    close_widget,
    convert,
    describe,
    make_control,
    options,
    position_trait,
    set_position,
)
from ._conversation import Page
from ._display import show_live
from ._handles import Points, View
from ._panels import Panel, Panel3D
from ._picture import Picture, Screen
from ._render.canvas import LAYERS, Canvas
from ._render.files import FORMATS, destination, render_file, render_gif
from ._render.stills import Still, alt_text, render_png
from ._variables import Variables

Presets = Mapping[str, Mapping[str, Any]]
INTERRUPTED = "Interrupted before this picture was drawn. Move a control, or press Reset."
MAX_FRAMES = 1000
running: dict[tuple[str | None, str], Demo] = {}  # by cell and function name


class PartialPreset(dict[str, Any]):
    """A preset that moves only the controls that it names. An ordinary one first resets the others.

    It is made like a dict, from each control's name to its value.

    Examples
    --------
    >>> presets = {"more noise": PartialPreset(noise=0.5)}  # the degree stays where the reader put it
    >>> presets["more noise"]
    {'noise': 0.5}
    """


def demo(
    *panels: Panel,
    presets: Presets | None = None,
    figsize: tuple[float, float] | None = None,
    **controls: Any,
) -> Callable[[Callable[..., object]], Demo]:
    """Show a function as a live picture, which is redrawn whenever a control moves.

    The function gets one Axes for each panel, then each control's value by name; its defaults are where
    the controls start. Its docstring is the alt text, and what it returns is the readout.

    Parameters
    ----------
    *panels : one to four of `Panel` and `Panel3D`, side by side.
    presets : for each button, its name and the values that it sets: {"underfit": {"degree": 1}}.
    figsize : the width and height in inches. By default it depends on the number of panels.
    **controls : a control for each argument: (low, high) or (low, high, step) for a slider, a list for a
        menu, True or False for a checkbox, `Points`, or any ipywidget.

    Returns
    -------
    A decorator. The decorated name is the running demo, with `.controls`, `.readout`, `.error`,
    `.set(...)`, `.preset(name)`, `.reset()`, `.save(path, ...)` and `.animate(path, ...)`.

    Examples
    --------
    >>> @demo(Panel(xlim=(0, 1), ylim=(0, 5)), slope=(0, 5))
    ... def line(ax, slope=2):
    ...     "A line through the origin."
    ...     ax.plot([0, 1], [0, slope])
    ...     return f"The slope is {slope}"
    >>> line.set(slope=4)
    >>> line.readout
    'The slope is 4'
    """

    def decorate(draw: Callable[..., object]) -> Demo:
        new = Demo(draw, panels, controls, presets, figsize)
        menus = [options(control) for control in new.controls.values() if control.has_trait("index")]
        new._variables = Variables(draw, [menus, [panel.backdrop for panel in panels]])
        keep_running(new, _kernel.cell_id())
        if _kernel.is_running():
            new._ipython_display_()
        return new

    return decorate


def keep_running(demo: Demo, owner: str | None) -> None:
    """List a demo in `running_demos` until it is closed. It replaces its owner's demo of the same name.

    The owner is the id of the cell or the widget that made it.
    """
    old = running.pop((owner, demo.name), None)
    running[owner, demo.name] = demo
    if old:
        old.close()


def running_demos() -> list[Demo]:
    """The demos made in this Python, oldest first, but for those replaced by running their cell again."""
    return list(running.values())


def _before_cell() -> None:
    for each in running_demos():
        if each._variables:
            each._variables.accept()


def _after_cell() -> None:
    """Only cells change a notebook's variables, so frames spend no time on this."""
    for each in running_demos():
        each.picture.changed = each.changed


_kernel.before_cell.append(_before_cell)
_kernel.after_cell.append(_after_cell)


class Demo:
    """A running demo.

    Attributes
    ----------
    controls : each control's widget, by name.
    name : its function's name.
    size, alt : the picture's width and height in inches, and its alt text.
    crops : each panel with its labels: left, bottom, width, height, as fractions of the picture.
    """

    def __init__(
        self,
        draw: Callable[..., object],
        panels: Sequence[Panel],
        given: dict[str, Any],
        presets: Presets | None = None,
        figsize: tuple[float, float] | None = None,
    ):
        canvas = Canvas(panels, figsize)
        presets = presets or {}
        self.draw, self.presets, self._canvas = draw, presets, canvas
        self.name, self.size, self.alt = draw.__name__, canvas.size, alt_text(draw)
        self._variables: Variables | None = None
        parameters = inspect.signature(draw).parameters
        nothing = inspect.Parameter("nothing", inspect.Parameter.KEYWORD_ONLY)
        self.controls = {n: make_control(n, given[n], parameters.get(n, nothing).default) for n in given}
        self._arguments = list(given)
        for i, panel in enumerate(canvas.panels):
            if isinstance(panel, Panel3D):
                self.controls[f"view{i}" if "view" in self.controls else "view"] = View(panel.view, i)
        self._grabbed = {n: c for n, c in self.controls.items() if isinstance(c, Points | View)}
        places = [control.panel for control in self._grabbed.values()]
        if len(set(places) & set(range(len(canvas.panels)))) < len(places):
            raise ValueError("Each Points needs a 2-D panel of its own; the first is panel=0.")
        for label, values in presets.items():
            self._check(values, f"The preset {label!r} has")
        self._start, self._paused, self._outdated = self.values, False, False
        self._tools = [c.tool for c in self._grabbed.values() if isinstance(c, Points) and c.tool]
        # The page speaks for these controls. Any other kind reports to the kernel by itself.
        self._inputs = {c.model_id: c for c in (*self.controls.values(), *self._tools) if position_trait(c)}
        self._pages: dict[str, Page] = defaultdict(Page)
        self._remembered: dict[int, dict[str, Any]] = {}  # by the slide that was left so

        canvas.prepare()
        # Here a failure raises, so that a broken demo stops Run All and the tests.
        self.picture = Picture(**self._render(), values=self._positions())
        self.crops = canvas.crops()
        self.picture.on_msg(self._on_request)
        for control in self.controls.values():
            control.observe(self._redraw, "value")
        for tool in self._tools:
            tool.observe(self._report, "value")
        buttons = [self._button("Reset", {}), *(self._button(*preset) for preset in presets.items())]
        self._buttons = {button.model_id: button for button in buttons}
        screen = Screen(
            name=self.name,
            size=list(self.size),
            crops=self.crops,
            alt=self.alt,
            picture=self.picture.model_id,
            controls=list(self._inputs),
            buttons=list(self._buttons),
            _dom_classes=["course-demo-view"],
        )
        shown = [control for control in self.controls.values() if not isinstance(control, View)]
        parts = [_box(shown, "course-demo-controls"), screen, _box(buttons, "course-demo-buttons")]
        self.widget = _box(parts, "course-demo")

    @property
    def readout(self) -> str:
        return self.picture.readout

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
        return self._canvas.axes

    @property
    def values(self) -> dict[str, Any]:
        return {name: _value(control) for name, control in self.controls.items()}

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
        self._check(values, "You asked for")
        with self._one_frame():
            self._outdated = True
            for name, value in values.items():
                self.controls[name].value = value

    def reset(self, **values: Any) -> None:
        """Put every control back where it started, apart from those given."""
        self._check(values, "You asked for")
        with self._one_frame():
            for tool in self._tools:
                tool.index = 0
            self.set(**self._start | values)

    def preset(self, name: str) -> None:
        if name not in self.presets:
            raise ValueError(f"There is no preset called {name!r}; there are {list(self.presets)}.")
        self._apply(self.presets[name])

    def gesture(self, control: str, **gesture: Any) -> None:
        """Do what a hand did on the picture; _handles.py lists the gestures."""
        with self._one_frame():
            self._grabbed[control].apply(gesture, self._geometry[control][1])

    def still(self) -> Still:
        return self._still(self._canvas, self.values)

    def save(self, path: str | Path, /, **values: Any) -> None:
        """Write the picture to a .pdf, .svg or .png file, as in `overfit.save("fit.pdf", degree=9)`.

        A control that is not named is taken as it stands. The live demo does not move.
        """
        path, chosen = destination(path, FORMATS), self._with(values)
        with _kernel.draw_lock:
            canvas = self._spare_canvas()
            with self._call(canvas, chosen):
                content = render_file(canvas.figure, path.suffix.lower())
        path.write_bytes(content)

    def animate(self, path: str | Path, /, fps: float = 2, **values: Any) -> None:
        """Write a sweep to a .gif file, as in `overfit.animate("sweep.gif", degree=range(12), noise=0.1)`.

        A control is given one value, or a list, range or array with a value for each frame. One that is not
        named is taken as it stands. The live demo does not move. `fps` is the number of frames a second.
        """
        path = destination(path, [".gif"])
        if not 0.1 <= fps <= 50:
            raise ValueError(f"A GIF shows from 0.1 to 50 frames a second; got fps = {fps}.")
        sweeps = {n: list(islice(v, MAX_FRAMES + 1)) for n, v in values.items() if self._is_sweep(n, v)}
        lengths = {name: len(sweep) for name, sweep in sweeps.items()}
        if len(set(lengths.values())) != 1 or not 1 <= max(lengths.values()) <= MAX_FRAMES:
            raise ValueError(
                f"Give a control from 1 to {MAX_FRAMES} values, as in degree=range(12). Controls that move "
                f"together need as many each. The numbers of values are {lengths}."
            )
        frames = [self._with(values | dict(zip(sweeps, step))) for step in zip(*sweeps.values())]
        with _kernel.draw_lock:
            canvas = self._spare_canvas()
            progress = tqdm(frames, path.name, unit="frame", delay=2, file=sys.stdout)
            pngs = [self._still(canvas, chosen).png for chosen in progress]
        path.write_bytes(render_gif(pngs, fps))

    def close(self) -> None:
        """Free the widgets, apart from controls that another demo or a variable still refers to."""
        for key, other in list(running.items()):
            if other is self:
                del running[key]
        wanted = [control for other in running.values() for control in other.controls.values()]
        wanted += getattr(self.draw, "__globals__", {}).values()
        self.widget.children[0].children = ()
        close_widget(self.widget)
        self.picture.close()
        for tool in self._tools:
            tool.unobserve(self._report, "value")
        for control in self.controls.values():
            control.unobserve(self._redraw, "value")
            if not any(control is other for other in wanted):
                close_widget(control)

    def _ipython_display_(self) -> None:
        show_live(self.widget, self.still())

    def _call(self, canvas: Canvas, values: dict[str, Any]) -> AbstractContextManager[str]:
        """A frame of the canvas, with the controls at these values."""
        for name, control in self._grabbed.items():
            if isinstance(control, View):
                canvas.axes[control.panel].view_init(*values[name])
        return canvas.frame(lambda *axes: self.draw(*axes, **{n: values[n] for n in self._arguments}))

    def _still(self, canvas: Canvas, values: dict[str, Any]) -> Still:
        settings = ",  ".join(filter(None, (describe(self.controls[n], values[n]) for n in values)))
        with _kernel.draw_lock, self._call(canvas, values) as readout:
            png = render_png(canvas.figure, f"{readout}\n{settings and f'({settings})'}")
        return Still(png, self.alt, readout)

    def _spare_canvas(self) -> Canvas:
        canvas = Canvas(self._canvas.panels, self.size)
        canvas.prepare()
        return canvas

    def _with(self, values: Mapping[str, Any]) -> dict[str, Any]:
        self._check(values, "You asked for")
        return self.values | {name: convert(self.controls[name], value) for name, value in values.items()}

    def _is_sweep(self, name: str, value: Any) -> bool:
        if name in self._grabbed:  # one value is itself a tuple or an array
            return isinstance(value, list | Iterator)
        return isinstance(value, Iterable) and not isinstance(value, str)

    def _render(self) -> dict[str, Any]:
        start = perf_counter()
        catch = warnings.catch_warnings(record=True)  # Jupyter would put them in a log that nobody opens
        with (
            _kernel.draw_lock,
            one_thread(),
            catch as caught,
            self._call(self._canvas, self.values) as readout,
        ):
            layers = self._canvas.layers()
            self._geometry = {
                name: _geometry(self._canvas.axes[c.panel]) for name, c in self._grabbed.items()
            }
        seconds = round(perf_counter() - start, 3)
        warning = f"{caught[0].category.__name__}: {caught[0].message}" if caught else ""
        words = {"readout": readout, "error": "", "warning": warning}
        return {**layers, **words, "surfaces": self._surfaces(), "seconds": seconds}

    def _redraw(self, _change: object = None) -> None:
        with self._one_frame():
            self._outdated = True

    def _report(self, _change: object) -> None:
        with self._one_frame():
            pass  # a tool changes no picture, but each frame lists the position of every control

    @contextmanager
    def _one_frame(self) -> Iterator[None]:
        """Whatever moves inside this block is drawn once, at its end, and sent as one message."""
        with _kernel.draw_lock, self.picture.hold_sync():
            if self._paused:
                yield
                return
            try:
                self._paused = True
                yield
            finally:
                self._paused = False
                self._publish()

    def _publish(self) -> None:
        frame: dict[str, Any] = {}
        try:
            if self._outdated:
                frame = self._render()
        except Exception as error:  # ipywidgets would swallow it and leave the old picture standing
            frame = {"readout": "", "error": self._explain(error), "warning": ""}
        except KeyboardInterrupt:
            frame = {"readout": "", "error": INTERRUPTED, "warning": ""}
            raise
        finally:
            for name, value in ({"surfaces": self._surfaces(), "values": self._positions()} | frame).items():
                setattr(self.picture, name, value)
            self.picture.serial += 1
            self._outdated = False

    def _positions(self) -> dict[str, Any]:
        return {key: getattr(control, position_trait(control)) for key, control in self._inputs.items()}

    def _surfaces(self) -> dict[str, Any]:
        return {
            n: {"box": box, **self._grabbed[n].surface(to_panel)}
            for n, (box, to_panel) in self._geometry.items()
        }

    def _on_request(self, _picture: object, request: dict[str, Any], _buffers: object) -> None:
        page = self._pages[request["page"]]
        with _kernel.draw_lock, self.picture.hold_sync():
            with suppress(KeyboardInterrupt), self._one_frame():  # the frame says that it was interrupted
                if not page.is_overtaken(request, monotonic()):
                    for event in page.news(request):
                        page.event = event["number"]  # first, so that one which fails is not repeated
                        self._on_event(event)
            self.picture.answer = {"page": request["page"], "request": request["number"], "event": page.event}
            self.picture.send_all = request["whole"]

    def _on_event(self, event: dict[str, Any]) -> None:
        if "gesture" in event:
            self.gesture(**event["gesture"])
        elif "button" in event:
            self._buttons[event["button"]].click()
        elif "remember" in event:
            self._remembered[event["remember"]] = self.values
        elif "recall" in event:
            self.set(**self._remembered.get(event["recall"], {}))
        else:
            set_position(self._inputs[event["control"]], event["value"])

    def _explain(self, error: Exception) -> str:
        source = inspect.getfile(self.draw)
        lines = [step.line for step in traceback.extract_tb(error.__traceback__) if step.filename == source]
        return f"{type(error).__name__}: {error}" + (f"\nin the line: {lines[-1]}" if any(lines) else "")

    def _check(self, values: Mapping[str, Any], subject: str) -> None:
        if unknown := [name for name in values if name not in self.controls]:
            raise ValueError(f"There is no control called {unknown[0]!r}; there are {list(self.controls)}.")
        for name, value in values.items():
            check_reach(self.controls[name], value, f"{subject} {name}")

    def _apply(self, preset: Mapping[str, Any]) -> None:
        (self.set if isinstance(preset, PartialPreset) else self.reset)(**preset)

    def _button(self, label: str, values: Mapping[str, Any]) -> widgets.Button:
        button = widgets.Button(description=label)
        button.on_click(lambda _: self._apply(values))
        return button


def _value(control: Any) -> Any:
    """Points are copied, so that a function which changes its arrays does not move them."""
    return deepcopy(control.value) if isinstance(control, Points) else control.value


def _geometry(ax: Any) -> tuple[list[float], Any]:
    """The panel's place, in fractions of the figure, and the map from data to fractions of the panel."""
    return [round(float(n), 5) for n in ax.get_position().bounds], (ax.transData - ax.transAxes).frozen()


def _box(children: Sequence[widgets.Widget], css_class: str) -> widgets.Box:
    return widgets.Box(children, _dom_classes=[css_class])
