"""Call a demo's function on a canvas, and turn what it drew into a frame, a still or a file."""

from __future__ import annotations

import inspect
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from matplotlib.transforms import Transform

from .._numerics.threads import one_thread
from ._control_set import ControlSet
from ._handles import Points, View
from ._kernel import draw_lock
from ._render.canvas import LAYERS, Canvas
from ._render.files import render_file
from ._render.stills import Still, alt_text, render_png


@dataclass(frozen=True)
class Frame:
    traits: dict[str, Any]  # of a Picture: the layers, the readout, and so on
    # For each control that is moved on the picture:
    boxes: dict[str, list[float]]  # its panel's place, in fractions of the figure
    to_panel: dict[str, Transform]  # the map from data to fractions of that panel

    def surfaces(self, controls: Mapping[str, Points | View], values: Mapping[str, Any]) -> dict[str, Any]:
        """Where each of those controls can be grabbed."""
        return {
            name: {"box": self.boxes[name], **control.surface(values[name], self.to_panel[name])}
            for name, control in controls.items()
        }

    def looks_like(self, other: Frame) -> bool:
        return all(self.traits[name] == other.traits[name] for name in [*LAYERS, "readout"])

    def characters(self) -> int:
        return sum(len(self.traits[name]) for name in [*LAYERS, "readout"])


class Painter:
    """Draws one function, at any values of its controls, on a canvas of its own."""

    def __init__(self, draw: Callable[..., object], controls: ControlSet, canvas: Canvas):
        self.draw = draw
        self.controls = controls
        self.canvas = canvas
        self.seconds = 0.0  # of the latest frame or, after a still, of the function alone
        canvas.prepare()

    def spare(self) -> Painter:
        """A second painter, whose work leaves the live picture alone."""
        with draw_lock:
            return Painter(self.draw, self.controls, Canvas(self.canvas.panels, self.canvas.size))

    def frame(self, values: Mapping[str, Any]) -> Frame:
        start = perf_counter()
        with (
            draw_lock,
            one_thread(),
            # Jupyter would put warnings in a log that nobody opens.
            warnings.catch_warnings(record=True) as caught,
            self._drawn(values) as readout,
        ):
            layers = self.canvas.layers()
            boxes, to_panel = self._measure_panels()
        self.seconds = round(perf_counter() - start, 3)
        warning = f"{caught[0].category.__name__}: {caught[0].message}" if caught else ""
        traits = {**layers, "readout": readout, "error": "", "warning": warning, "seconds": self.seconds}
        return Frame(traits, boxes, to_panel)

    def still(self, values: Mapping[str, Any]) -> Still:
        settings = self.controls.caption(values)
        with draw_lock, self._drawn(values) as readout:
            png = render_png(self.canvas.figure, f"{readout}\n{settings}")
        return Still(png, alt_text(self.draw), readout)

    def file(self, values: Mapping[str, Any], suffix: str) -> bytes:
        """The picture as a .pdf, .svg or .png. This leaves a legend on the canvas, so use a `spare`."""
        with draw_lock, self._drawn(values):
            return render_file(self.canvas.figure, suffix)

    def explain(self, error: Exception) -> str:
        """The error's message, and the line of the demo's own cell where it arose."""
        message = f"{type(error).__name__}: {error}"
        source = inspect.getfile(self.draw)
        lines = [step.line for step in traceback.extract_tb(error.__traceback__) if step.filename == source]
        if any(lines):
            message += f"\nin the line: {lines[-1]}"
        return message

    @contextmanager
    def _drawn(self, values: Mapping[str, Any]) -> Iterator[str]:
        """Inside this block the canvas shows these values. It yields the readout."""
        for name, control in self.controls.on_picture.items():
            if isinstance(control, View):
                self.canvas.axes[control.panel].view_init(*values[name])
        arguments = {name: values[name] for name in self.controls.arguments}
        start = perf_counter()
        with self.canvas.frame(lambda *axes: self.draw(*axes, **arguments)) as readout:
            self.seconds = perf_counter() - start
            yield readout

    def _measure_panels(self) -> tuple[dict[str, list[float]], dict[str, Transform]]:
        boxes = {}
        to_panel = {}
        for name, control in self.controls.on_picture.items():
            ax = self.canvas.axes[control.panel]
            boxes[name] = [round(float(number), 5) for number in ax.get_position().bounds]
            to_panel[name] = (ax.transData - ax.transAxes).frozen()
        return boxes, to_panel
