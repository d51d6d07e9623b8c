"""Draw a frame as SVG layers: the axes once, and then only the artists that the demo's function adds.

That shortcut is taken only if the function did nothing but add ordinary artists. After anything else
(a title, new limits, an image, a twin axis) the whole figure is drawn, and the next frame gets a new one.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .._panels import Panel
from . import legends
from .blank import Blank, is_ordinary
from .pixels import SharedPixels
from .pyplot import call_without_pyplot
from .svg import render

MAX_PANELS = 4
LAYERS = ["back", "panel0", "panel1", "panel2", "panel3", "legend"]
LEGENDS_KEPT = 32


class Canvas:
    """A figure with an Axes for each panel. Call `prepare` before the first `frame`."""

    def __init__(self, panels: Sequence[Panel], figsize: tuple[float, float] | None = None):
        if not 1 <= len(panels) <= MAX_PANELS or not all(isinstance(panel, Panel) for panel in panels):
            raise ValueError(
                f"Give 1 to {MAX_PANELS} panels first, as in @demo(Panel(xlim=(0, 1), ylim=(0, 1)))."
            )
        self.panels = panels
        usual_width = 7.5 if len(panels) == 1 else 10
        self.size = figsize or (usual_width, 4.2)
        self._back = ""  # the SVG of the blank figure
        self._legends: dict[tuple[str, ...], str] = {}  # the SVG of recent ones, by their look
        self._is_blank = True
        self._only_added = False  # whether the current frame can take the shortcut
        self._added: list[list[Artist]] = []  # to each Axes, in the current frame
        self._build()

    def prepare(self) -> None:
        """Settle the layout and draw the back layer, ready for frames."""
        self.figure.get_layout_engine().execute(self.figure)  # type: ignore[union-attr]
        self._positions = [ax.get_position(original=True) for ax in self.axes]
        self._freeze()
        flat_axes = [ax for ax in self.axes if ax.name != "3d"]
        self._back = render(self.figure, [self.figure.patch, *flat_axes])

    @contextmanager
    def frame(self, draw: Callable[..., object]) -> Iterator[str]:
        """Call draw(*axes) and yield what it returns. Afterwards, the canvas is blank again."""
        if not self._is_blank:  # an interrupt cut the last clearing short
            self._start_over()
        self._is_blank = False
        self._blank.watch()
        try:
            readout = call_without_pyplot(draw, self.axes)
            self._added = [self._blank.added_to(ax) for ax in self.axes]
            are_ordinary = all(is_ordinary(artist) for artist in chain(*self._added))
            self._only_added = are_ordinary and not self._blank.is_changed()
            if not self._only_added:
                self._lay_out()
            yield readout
        except BaseException:
            self._only_added = False  # drawing may have stopped anywhere
            raise
        finally:
            self._clear()
            self._is_blank = True

    def layers(self) -> dict[str, str]:
        """The current frame, as SVG text for each of LAYERS."""
        layers = dict.fromkeys(LAYERS, "")
        if self._only_added:
            layers["back"] = self._back
            for number, ax in enumerate(self.axes):
                layers[f"panel{number}"] = self._panel_layer(ax, self._added[number])
        else:
            layers["back"] = render(self.figure, [self.figure])
        layers["legend"] = self._legend_layer()
        return layers

    def crops(self) -> list[list[float]]:
        """Each panel with its labels: left, bottom, width, height, as fractions of the figure."""
        to_figure = self.figure.transFigure.inverted()
        boxes = [ax.get_tightbbox().padded(5).transformed(to_figure) for ax in self.axes]
        bottom = min(box.y0 for box in boxes)
        top = max(box.y1 for box in boxes)
        crops = []
        for box in boxes:
            crops.append([round(float(number), 4) for number in (box.x0, bottom, box.width, top - bottom)])
        return crops

    def _panel_layer(self, ax: Any, added: list[Artist]) -> str:
        added = sorted(added, key=Artist.get_zorder)
        if ax.name != "3d":
            return render(self.figure, added)
        box = self._box_3d(ax, added)
        for artist in added:
            if hasattr(artist, "do_3d_projection"):
                artist.do_3d_projection()
        return box + render(self.figure, added)  # two <svg> elements

    def _box_3d(self, ax: Any, added: list[Artist]) -> str:
        """A 3-D panel's axes and backdrop. They turn, so they are not in the back layer."""
        view = ax.get_proj().tobytes()
        last_view, svg = self._boxes_3d.get(ax, (b"", ""))
        if view == last_view:
            return svg
        visible = [artist for artist in added if artist.get_visible()]
        for artist in visible:
            artist.set_visible(False)
        svg = render(self.figure, [ax])
        for artist in visible:
            artist.set_visible(True)
        self._boxes_3d[ax] = view, svg
        return svg

    def _legend_layer(self) -> str:
        entries = legends.entries(self.figure)
        look = legends.look(entries)
        if look not in self._legends:
            if len(self._legends) >= LEGENDS_KEPT:
                self._legends.clear()
            self._legends[look] = render(self.figure, legends.strip(self.figure, entries))
        return self._legends[look]

    def _build(self) -> None:
        self.figure = Figure(self.size, dpi=72)
        SharedPixels(self.figure)
        self._lay_out()
        widths = [panel.width for panel in self.panels]
        grid = self.figure.add_gridspec(1, len(self.panels), width_ratios=widths)
        self.axes: list[Any] = [panel.add_to(self.figure, grid[i]) for i, panel in enumerate(self.panels)]

    def _lay_out(self) -> None:
        strip = legends.HEIGHT / self.size[1]
        self.figure.set_layout_engine("constrained", rect=(0, strip, 1, 1 - strip), w_pad=0.08, h_pad=0.06)

    def _freeze(self) -> None:
        """Pin the axes where `prepare` found them, and note what the blank figure is like."""
        self.figure.set_layout_engine("none")
        for ax, position in zip(self.axes, self._positions):
            ax.set_position(position)
            ax.set_in_layout(True)
            ax.apply_aspect()
        self._boxes_3d: dict[Artist, tuple[bytes, str]] = {}  # the last view of each, and its SVG
        self._blank = Blank(self.figure, self.axes)

    def _start_over(self) -> None:
        self._build()
        self._freeze()

    def _clear(self) -> None:
        if not self._only_added:
            self._start_over()
            return
        for panel, ax, added in zip(self.panels, self.axes, self._added):
            self._blank.restore(ax, added)
            panel.restart_colors(ax)
