"""Remember a figure as it is between frames, so as to tell what a function did to it, and to undo that."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.collections import Collection
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from .._panels import AXES_ZORDER


class Blank:
    """A figure with only its axes and backdrops. Call `watch` before a function draws on it."""

    def __init__(self, figure: Figure, axes: Sequence[Any]):
        self._figure = figure
        self._axes = axes
        self._artists: set[Artist] = set(figure.findobj())
        # The figure and its axes turn stale whenever an artist is added. The others do so only if changed.
        self._watched = self._artists - {figure, *axes}
        for ax in axes:
            if ax.name == "3d":  # findobj misses these
                for axis in (ax.xaxis, ax.yaxis, ax.zaxis):
                    self._watched |= {axis.pane, axis.line}
        self._data_limits = {ax: (ax.dataLim.frozen(), ax.ignore_existing_data_limits) for ax in axes}
        self._containers = {ax: list(ax.containers) for ax in axes}
        self._settings_before: list[object] = []

    def watch(self) -> None:
        for artist in self._watched:
            artist.stale = False  # matplotlib sets this on any artist that is changed
        self._settings_before = self._settings()

    def added_to(self, ax: Any) -> list[Artist]:
        return [artist for artist in ax.get_children() if artist not in self._artists]

    def is_changed(self) -> bool:
        """Since `watch`, has anything been done but adding artists?"""
        if self._settings() != self._settings_before:
            return True
        return any(artist.stale for artist in self._watched)

    def restore(self, ax: Any, added: Sequence[Artist]) -> None:
        """Remove what was added to an Axes, and what it noted about that."""
        for artist in added:
            if artist.axes:  # a contour set takes its labels with it
                artist.remove()
        limits, ignore_limits = self._data_limits[ax]
        ax.dataLim.set(limits.frozen())
        ax.ignore_existing_data_limits = ignore_limits
        ax.containers[:] = self._containers[ax]

    def _settings(self) -> list[object]:
        """What a function can change without adding an artist or marking one as stale."""
        settings: list[object] = [self._figure.get_children(), self._figure.bbox.bounds]
        for ax in self._axes:
            own_children = [child for child in ax.get_children() if child in self._artists]
            settings += [own_children, ax.get_xlim(), ax.get_ylim(), ax.get_autoscale_on(), ax.get_aspect()]
            settings += [ax.axison, ax.get_position().bounds, ax.get_visible(), ax.get_zorder()]
            if ax.name == "3d":
                settings += [ax.get_proj().tobytes()]  # the limits, the view and the shape of the box
                settings += [ax._axis3don, ax._draw_grid, ax.computed_zorder]  # the first two have no getter
            else:
                settings += [ax.get_box_aspect(), ax.get_frame_on()]
        return settings


def is_ordinary(artist: Artist) -> bool:
    """Can it be painted over the back layer, and does the layout have room for it?"""
    if isinstance(artist, Legend):
        return artist.axes is not None and artist.get_bbox_to_anchor() is artist.axes.bbox
    if not isinstance(artist, Line2D | Patch | Collection | Text):
        return False
    return artist.get_zorder() > AXES_ZORDER
