"""A question's figure. It is drawn only when someone asks to see it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import combinations
from string import ascii_uppercase
from typing import Any

import matplotlib.figure
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike
from PIL import Image

from course_utils import Panel

from .redraw import require

APART = 0.08  # of the panel: room for a label and a fingertip
SHARPNESS = 1.5  # image pixels to a CSS pixel


@dataclass(frozen=True)
class Picture:
    png: bytes = field(repr=False)
    width: int  # in CSS pixels
    height: int
    points: dict[str, tuple[float, float]]  # as fractions of the picture, from its top left corner


@dataclass(frozen=True)
class Figure:
    """`draw` gets an Axes for each panel. Whatever it labels goes in a legend.

    `alt` says what is shown, without the answer. `points` get their labels drawn in the first panel, and
    can be picked. If two are too close, the question is drawn again.
    """

    alt: str
    panels: Sequence[Panel] = field(compare=False)
    draw: Callable[..., object] = field(compare=False)
    points: dict[str, tuple[float, float]] = field(default_factory=dict)
    size: tuple[float, float] | None = None  # in inches

    def __post_init__(self) -> None:
        if self.points:
            settings = self.panels[0].settings
            if not {"xlim", "ylim"} <= settings.keys():
                raise ValueError("A panel with points to pick needs xlim and ylim.")
            low, high = np.transpose([settings["xlim"], settings["ylim"]])
            places = (np.array(list(self.points.values())) - low) / (high - low)
            require(np.all((places > 0) & (places < 1)), "a point is outside the panel")
            gaps = [np.hypot(*(p - q)) for p, q in combinations(places, 2)]
            require(min(gaps, default=1) >= APART, "two points are too close to pick")

    def render(self) -> Picture:
        count = len(self.panels)
        size = self.size or ((4.8, 4.6) if count == 1 else (min(3.6 * count, 8.4), 3.3))
        figure = matplotlib.figure.Figure(size, dpi=96 * SHARPNESS)
        figure.set_layout_engine("constrained", h_pad=0.1)
        canvas = FigureCanvasAgg(figure)
        grid = figure.add_gridspec(1, count, width_ratios=[panel.width for panel in self.panels])
        axes = [panel.add_to(figure, grid[i]) for i, panel in enumerate(self.panels)]
        self.draw(*axes)
        look: dict[str, Any] = dict(weight="bold", path_effects=[withStroke(linewidth=3, foreground="white")])
        for label, point in self.points.items():
            axes[0].annotate(label, point, (7, 6), textcoords="offset points", zorder=9, **look)
        entries = {text: mark for ax in axes for mark, text in zip(*ax.get_legend_handles_labels())}
        if entries:
            columns = 2 if size[0] < 6 and len(entries) > 2 else 4
            figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)
        canvas.draw()

        png = BytesIO()
        image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
        image.quantize(64, Image.Quantize.MAXCOVERAGE).save(png, "png")  # a third of the size
        to_picture = axes[0].transData + figure.transFigure.inverted()
        places = {label: to_picture.transform(point).tolist() for label, point in self.points.items()}
        points = {label: (round(x, 4), round(1 - y, 4)) for label, (x, y) in places.items()}
        return Picture(png.getvalue(), round(96 * size[0]), round(96 * size[1]), points)


def labeled(X: ArrayLike) -> dict[str, tuple[float, float]]:
    """The rows of X as points A, B, C, … Shuffle or sort them first, so that a letter gives no clue."""
    return {label: (x1, x2) for label, (x1, x2) in zip(ascii_uppercase, np.asarray(X, dtype=float).tolist())}


def plane(low: int, high: int, **settings: Any) -> Panel:
    """Squared paper, from which whole coordinates from low to high can be read."""
    return Panel.paper((low, high), (low, high)).but(**settings)
