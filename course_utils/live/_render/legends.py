"""One legend, in a strip under the panels where it can cover no data. It lists whatever has a `label`."""

from math import ceil
from typing import Any

from matplotlib.figure import Figure
from matplotlib.legend import Legend

HEIGHT = 0.42  # inches
_LINE_AND_FILL = ["color", "facecolor", "edgecolor", "alpha", "hatch", "linestyle", "linewidth"]
_MARKER = ["marker", "markersize", "markerfacecolor", "markeredgecolor", "markeredgewidth"]
_GETTERS = [f"get_{name}" for name in _LINE_AND_FILL + _MARKER]


def entries(figure: Figure) -> dict[str, Any]:
    """Label → artist. An Axes with a legend of its own is left out."""
    found: dict[str, Any] = {}
    for ax in figure.axes:
        if ax.get_legend() is None:
            for artist, label in zip(*ax.get_legend_handles_labels()):
                found.setdefault(label, artist)
    return found


def look(entries: dict[str, Any]) -> tuple[str, ...]:
    """Equal for two legends that would be drawn alike, so that a frame can reuse the last one's."""
    looks = []
    for label, artist in entries.items():
        parts = artist.get_children()[:3] or [artist]  # bars and error bars come as groups
        looks += [_look_of(label, part) for part in parts]
    return tuple(looks)


def _look_of(label: str, artist: Any) -> str:
    properties = [label, type(artist)]
    if hasattr(artist, "get_sizes"):  # a scatter plot
        properties += [artist.get_sizes()[:3], artist.get_paths()[:1]]
    for getter in _GETTERS:
        if hasattr(artist, getter):
            properties.append(getattr(artist, getter)())
    return repr(properties)


def strip(figure: Figure, entries: dict[str, Any]) -> list[Legend]:
    """The legend, if there is anything to list: in one row if that fits, or else in two, shrunk to fit."""
    if not entries:
        return []
    handles, labels = list(entries.values()), list(entries)
    tight: dict[str, Any] = dict(loc="lower center", columnspacing=1.3, handletextpad=0.4, labelspacing=0.15)
    legend = Legend(figure, handles, labels, ncols=len(labels), borderaxespad=0.2, **tight)
    size = 10.0
    while legend.get_window_extent().width > figure.bbox.width and size > 4:
        columns = ceil(len(labels) / 2)
        legend = Legend(figure, handles, labels, ncols=columns, borderaxespad=0, fontsize=size, **tight)
        for line in legend.get_lines():  # a marker must leave a gap to the one in the other row
            line.set_markersize(min(line.get_markersize(), 0.8 * size))
        size *= 0.9
    return [legend]
