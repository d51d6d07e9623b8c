"""PNG pictures: the still that a demo leaves for readers with no kernel, and figures with no controls."""

from __future__ import annotations

import inspect
import textwrap
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.image import imsave

from .. import _kernel
from .._panels import Panel
from . import legends
from .canvas import Canvas
from .pixels import SCREEN_DPI, SharedPixels
from .pyplot import call_without_pyplot

LETTERS_PER_INCH = 11.5  # in a caption
FOLD = "Figure for the answer"


@dataclass(frozen=True)
class Still:
    png: bytes = field(repr=False)
    alt: str
    readout: str
    folded: bool = False

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        png = b64encode(self.png).decode()
        if self.folded:
            image = f'<img src="data:image/png;base64,{png}" alt="{escape(self.alt)}">'
            html = f"<details><summary>{FOLD}</summary>{image}</details>"
            return {"text/html": html, "text/plain": FOLD}, {}
        return {"image/png": png, "text/plain": self.alt}, {"image/png": {"alt": self.alt}}


def figure(
    *panels: Panel, figsize: tuple[float, float] | None = None, folded: bool = False
) -> Callable[[Callable[..., object]], Still]:
    """Show a function as a still picture: a `demo` with no controls.

    The function gets one Axes for each panel. Its docstring is the alt text, and what it returns is the
    caption.

    Parameters
    ----------
    *panels : one to four of `Panel` and `Panel3D`, side by side.
    figsize : the width and height in inches. By default it depends on the number of panels.
    folded : hide the picture until it is clicked on, as for the answer to a problem.

    Returns
    -------
    A decorator. The decorated name is the picture, which a notebook shows as a PNG.

    Examples
    --------
    >>> @figure(Panel(xlim=(0, 1), ylim=(0, 1)))
    ... def diagonal(ax):
    ...     "The line y = x."
    ...     ax.plot([0, 1], [0, 1])
    >>> diagonal.alt
    'The line y = x.'
    """

    def decorate(draw: Callable[..., object]) -> Still:
        canvas = Canvas(panels, figsize)
        readout = call_without_pyplot(draw, canvas.axes)
        still = Still(render_png(canvas.figure, readout), alt_text(draw), readout, folded)
        if _kernel.is_running():
            _kernel.display(still)
        return still

    return decorate


def alt_text(draw: Callable[..., object]) -> str:
    """The function's docstring on one line, or else its name."""
    text = inspect.getdoc(draw) or draw.__name__.replace("_", " ")
    return " ".join(text.split())


def render_png(picture: Figure, caption: str) -> bytes:
    """The figure, its legend and a caption, as a PNG."""
    width = picture.get_figwidth()
    lines = []
    for paragraph in caption.splitlines():
        lines += textwrap.wrap(paragraph, int(width * LETTERS_PER_INCH))
    pixels = _figure_pixels(picture)
    if lines:
        pixels = np.vstack([pixels, _caption_pixels(lines, width)])
    png = BytesIO()
    imsave(png, pixels, format="png", metadata={"Software": None})  # type: ignore[dict-item]
    return png.getvalue()


def _figure_pixels(picture: Figure) -> np.ndarray:
    own_dpi = picture.dpi
    picture.set_dpi(SCREEN_DPI)
    canvas = SharedPixels(picture)
    canvas.draw()
    for legend in legends.strip(picture, legends.entries(picture)):
        legend.draw(canvas.get_renderer())
    pixels = np.array(canvas.buffer_rgba())
    picture.set_dpi(own_dpi)
    return pixels


def _caption_pixels(lines: list[str], width: float) -> np.ndarray:
    height = 0.12 + 0.21 * len(lines)  # inches
    canvas = SharedPixels(Figure((width, height), dpi=SCREEN_DPI))
    canvas.figure.text(0.01, 0.5, "\n".join(lines), va="center", size=11, parse_math=False)
    canvas.draw()
    return np.array(canvas.buffer_rgba())
