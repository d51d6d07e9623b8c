"""A question's figure. It is drawn only when someone asks to see it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import combinations
from string import ascii_uppercase
from typing import Any

import matplotlib.figure
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike
from PIL import Image

from course_utils import Panel

from .redraw import require

APART = 0.08  # of the panel: room for a label and a fingertip
PIXELS_PER_INCH = 96  # CSS pixels
SHARPNESS = 1.5  # image pixels to a CSS pixel

Points = dict[str, tuple[float, float]]  # by their labels


@dataclass(frozen=True)
class Picture:
    png: bytes = field(repr=False)
    width: int  # in CSS pixels
    height: int
    points: Points  # as fractions of the picture, from its top left corner


@dataclass(frozen=True)
class Figure:
    """`draw` gets an Axes for each panel. Whatever it labels goes in a legend.

    `alt` says what is shown, without the answer. `points` get their labels drawn in the first panel, and
    can be picked. If two are too close, the question is drawn again.
    """

    alt: str
    panels: Sequence[Panel] = field(compare=False)
    draw: Callable[..., object] = field(compare=False)
    points: Points = field(default_factory=dict)
    size: tuple[float, float] | None = None  # in inches

    def __post_init__(self) -> None:
        if not self.points:
            return
        settings = self.panels[0].settings
        if "xlim" not in settings or "ylim" not in settings:
            raise ValueError("A panel with points to pick needs xlim and ylim.")
        low, high = np.transpose([settings["xlim"], settings["ylim"]])
        places = (np.array(list(self.points.values())) - low) / (high - low)
        require(np.all((places > 0) & (places < 1)), "a point is outside the panel")
        for p, q in combinations(places, 2):
            require(np.hypot(*(p - q)) >= APART, "two points are too close to pick")

    def render(self) -> Picture:
        width, height = self.size or _default_size(len(self.panels))
        figure = matplotlib.figure.Figure((width, height), dpi=PIXELS_PER_INCH * SHARPNESS)
        figure.set_layout_engine("constrained", h_pad=0.1)
        grid = figure.add_gridspec(1, len(self.panels), width_ratios=[panel.width for panel in self.panels])
        axes = [panel.add_to(figure, grid[i]) for i, panel in enumerate(self.panels)]
        self.draw(*axes)
        _label_points(axes[0], self.points)
        _add_legend(figure, axes)
        png = _png(figure)  # which also settles the layout, and so the points' places
        places = _places_in_picture(figure, axes[0], self.points)
        return Picture(png, round(PIXELS_PER_INCH * width), round(PIXELS_PER_INCH * height), places)


def _default_size(panel_count: int) -> tuple[float, float]:
    if panel_count == 1:
        return 4.8, 4.6
    return min(3.6 * panel_count, 8.4), 3.3


def _label_points(ax: Axes, points: Points) -> None:
    halo = withStroke(linewidth=3, foreground="white")
    for label, point in points.items():
        ax.annotate(
            label, point, (7, 6), textcoords="offset points", zorder=9, weight="bold", path_effects=[halo]
        )


def _add_legend(figure: matplotlib.figure.Figure, axes: list[Axes]) -> None:
    """One legend under all the panels, with each label once."""
    handle_by_label: dict[str, Artist] = {}
    for ax in axes:
        handles, labels = ax.get_legend_handles_labels()
        handle_by_label.update(zip(labels, handles))
    if not handle_by_label:
        return
    is_crowded = figure.get_figwidth() < 6 and len(handle_by_label) > 2
    columns = 2 if is_crowded else 4
    figure.legend(handle_by_label.values(), handle_by_label.keys(), loc="outside lower center", ncols=columns)


def _png(figure: matplotlib.figure.Figure) -> bytes:
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    png = BytesIO()
    image.quantize(64, Image.Quantize.MAXCOVERAGE).save(png, "png")  # a third of the size
    return png.getvalue()


def _places_in_picture(figure: matplotlib.figure.Figure, ax: Axes, points: Points) -> Points:
    to_picture = ax.transData + figure.transFigure.inverted()
    places = {}
    for label, point in points.items():
        x, y = to_picture.transform(point).tolist()
        places[label] = (round(x, 4), round(1 - y, 4))
    return places


def labeled(X: ArrayLike) -> Points:
    """The rows of X as points A, B, C, … Shuffle or sort them first, so that a letter gives no clue."""
    rows = np.asarray(X, dtype=float).tolist()
    return {label: (x1, x2) for label, (x1, x2) in zip(ascii_uppercase, rows)}


def plane(low: int, high: int, **settings: Any) -> Panel:
    """Squared paper, from which whole coordinates from low to high can be read."""
    return Panel.paper((low, high), (low, high)).but(**settings)
