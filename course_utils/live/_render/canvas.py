"""Draw a frame as SVG layers: the axes once, and then only the artists that the demo's function adds.

That shortcut is taken only if the function did nothing but add ordinary artists. After anything else
(a title, new limits, an image, a twin axis) the whole figure is drawn, and the next frame gets a new one.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import Collection
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from .._panels import Panel
from . import legends
from .svg import render

MAX_PANELS = 4
LAYERS = ["back", *(f"panel{i}" for i in range(MAX_PANELS)), "legend"]


class Canvas:
    def __init__(self, panels: Sequence[Panel], figsize: tuple[float, float] | None = None):
        if not 1 <= len(panels) <= MAX_PANELS or not all(isinstance(panel, Panel) for panel in panels):
            raise ValueError(
                f"Give 1 to {MAX_PANELS} panels first, as in @demo(Panel(xlim=(0, 1), ylim=(0, 1)))."
            )
        self.panels = panels
        self.size = figsize or ((7.5, 4.2) if len(panels) == 1 else (10, 4.2))
        self._back, self._soiled = "", False
        self._legends: dict[Any, str] = {}
        self._build()

    def prepare(self) -> None:
        """Settle the layout and draw the back layer, ready for frames."""
        self.figure.get_layout_engine().execute(self.figure)  # type: ignore[union-attr]
        self._positions = [ax.get_position(original=True) for ax in self.axes]
        self._freeze()
        self._back = render(self.figure, [self.figure.patch, *(ax for ax in self.axes if ax.name != "3d")])

    @contextmanager
    def frame(self, draw: Callable[..., object]) -> Iterator[str]:
        """Call draw(*axes) and yield what it returns. Afterwards, the canvas is blank again."""
        if self._soiled:  # an interrupt cut the last clearing short
            self._build()
            self._freeze()
        self._soiled = True
        for artist in self._fixtures:
            artist.stale = False  # matplotlib sets this on any artist that is changed
        before, self._simple = self._state(), False
        try:
            readout = call_without_pyplot(draw, self.axes)
            self._added = [[a for a in ax.get_children() if a not in self._fixed] for ax in self.axes]
            self._simple = (
                self._state() == before
                and not any(artist.stale for artist in self._fixtures)
                and all(_is_ordinary(artist) for added in self._added for artist in added)
            )
            if not self._simple:
                self._lay_out()
            yield readout
        except BaseException:
            self._simple = False  # drawing may have stopped anywhere
            raise
        finally:
            self._clear()
            self._soiled = False

    def layers(self) -> dict[str, str]:
        """The current frame, as SVG text for each of LAYERS."""
        layers = dict.fromkeys(LAYERS, "")
        layers["back"] = self._back if self._simple else render(self.figure, [self.figure])
        if self._simple:
            for i, (ax, added) in enumerate(zip(self.axes, self._added)):
                layers[f"panel{i}"] = self._panel(ax, added)
        entries = legends.entries(self.figure)
        if (look := legends.look(entries)) not in self._legends:
            if len(self._legends) >= 32:
                self._legends.clear()
            self._legends[look] = render(self.figure, legends.strip(self.figure, entries))
        layers["legend"] = self._legends[look]
        return layers

    def crops(self) -> list[list[float]]:
        """Each panel with its labels: left, bottom, width, height, as fractions of the figure."""
        to_figure = self.figure.transFigure.inverted()
        boxes = [ax.get_tightbbox().padded(5).transformed(to_figure) for ax in self.axes]
        bottom, top = min(box.y0 for box in boxes), max(box.y1 for box in boxes)
        return [[round(float(n), 4) for n in (box.x0, bottom, box.width, top - bottom)] for box in boxes]

    def _panel(self, ax: Any, added: list[Artist]) -> str:
        added = sorted(added, key=Artist.get_zorder)
        if ax.name != "3d":
            return render(self.figure, added)
        # The box of a 3-D panel is not in the back layer, because it turns. It is redrawn only then.
        view = ax.get_proj().tobytes()
        if ax not in self._boxes or self._boxes[ax][0] != view:
            visible = [artist for artist in added if artist.get_visible()]
            for artist in visible:
                artist.set_visible(False)
            self._boxes[ax] = view, render(self.figure, [ax])
            for artist in visible:
                artist.set_visible(True)
        for artist in added:
            if hasattr(artist, "do_3d_projection"):
                artist.do_3d_projection()
        return self._boxes[ax][1] + render(self.figure, added)

    def _build(self) -> None:
        self.figure = Figure(self.size, dpi=72)
        FigureCanvasAgg(self.figure)
        self._lay_out()
        grid = self.figure.add_gridspec(
            1, len(self.panels), width_ratios=[panel.width for panel in self.panels]
        )
        self.axes: list[Any] = [panel.add_to(self.figure, grid[i]) for i, panel in enumerate(self.panels)]

    def _lay_out(self) -> None:
        strip = legends.HEIGHT / self.size[1]
        self.figure.set_layout_engine("constrained", rect=(0, strip, 1, 1 - strip), w_pad=0.08, h_pad=0.06)

    def _freeze(self) -> None:
        self.figure.set_layout_engine("none")
        for ax, position in zip(self.axes, self._positions):
            ax.set_position(position)
            ax.set_in_layout(True)
            ax.apply_aspect()
        self._boxes: dict[Artist, tuple[bytes, str]] = {}
        self._fixed: set[Artist] = set(self.figure.findobj())
        self._fixtures: set[Artist] = self._fixed - {self.figure, *self.axes}
        for ax in self.axes:
            if ax.name == "3d":  # findobj misses these
                axes = (ax.xaxis, ax.yaxis, ax.zaxis)
                self._fixtures |= {part for axis in axes for part in (axis.pane, axis.line)}
        self._blank = [
            (ax.dataLim.frozen(), ax.ignore_existing_data_limits, ax.containers[:]) for ax in self.axes
        ]

    def _state(self) -> list[object]:
        """What a function can change without adding an artist or marking one as stale."""
        state: list[object] = [self.figure.get_children(), self.figure.bbox.bounds]
        for ax in self.axes:
            state += [ax.get_xlim(), ax.get_ylim(), ax.get_aspect(), ax.axison]
            state += [ax.get_position().bounds, ax.get_visible(), ax.get_zorder()]
            state += [ax.get_autoscale_on(), [child for child in ax.get_children() if child in self._fixed]]
            if ax.name == "3d":
                state += [ax.get_proj().tobytes()]  # the limits, the view and the shape of the box
                state += [ax._axis3don, ax._draw_grid, ax.computed_zorder]  # the first two have no getter
            else:
                state += [ax.get_box_aspect(), ax.get_frame_on()]
        return state

    def _clear(self) -> None:
        if not self._simple:
            self._build()
            self._freeze()
            return
        for ax, added, (limits, ignore, containers) in zip(self.axes, self._added, self._blank):
            for artist in added:
                if artist.axes:  # a contour set takes its labels with it
                    artist.remove()
            ax.dataLim.set(limits.frozen())
            ax.ignore_existing_data_limits, ax.containers[:] = ignore, containers
        for panel, ax in zip(self.panels, self.axes):
            panel.restart_colors(ax)


def call_without_pyplot(draw: Callable[..., object], axes: Sequence[Any]) -> str:
    """draw(*axes) as text. A call such as plt.title would land on another figure, so it is an error."""
    plt = sys.modules.get("matplotlib.pyplot")
    before = _pyplot_figures()
    current = plt.gcf() if plt and before else None
    if current:
        was_stale, current.stale = current.stale, False  # matplotlib sets this on a figure that is changed
    try:
        readout = draw(*axes)
    except AssertionError as error:
        if "passed axis not bound to passed figure" not in str(error):
            raise
        raise RuntimeError(
            "pandas' hist draws only on figures of plt. Write ax.hist(column), or column.plot.hist(ax=ax)."
        ) from None
    finally:
        strays, was_used = _pyplot_figures() - before, current and current.stale
        for number in strays:
            sys.modules["matplotlib.pyplot"].close(number)
        if current:
            current.stale |= was_stale
    if strays or was_used:
        raise RuntimeError(
            "plt draws on a separate figure. Draw on the axes that the function is given: "
            "ax.plot(...) for plt.plot(...), ax.set_title(...) for plt.title(...)."
        )
    return "" if readout is None else str(readout)


def _pyplot_figures() -> set[int]:
    plt = sys.modules.get("matplotlib.pyplot")
    return set(plt.get_fignums()) if plt else set()


def _is_ordinary(artist: Artist) -> bool:
    """Can it be painted over the back layer, and does the layout have room for it?"""
    if isinstance(artist, Legend):
        return artist.axes is not None and artist.get_bbox_to_anchor() is artist.axes.bbox
    plain = isinstance(artist, Line2D | Patch | Collection | Text)
    return plain and artist.get_zorder() > -10
