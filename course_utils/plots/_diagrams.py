"""What a geometric argument needs on its picture: named points, arrows and right angles."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ._marks import INK

_TEXT: dict[str, Any] = dict(textcoords="offset points", ha="center", va="center", size=14, zorder=6)


def no_axes(ax: Axes) -> None:
    """Hide a panel's axes, as its `backdrop`."""
    ax.set_axis_off()


def name(ax: Axes, point: ArrayLike, text: str, offset: tuple[float, float] = (10, 10)) -> None:
    """A dot at a (2,) point, with a text whose center is `offset` away, in typographic points."""
    x, y = np.asarray(point)
    ax.plot(x, y, "o", color=INK, markersize=6, zorder=6)
    ax.annotate(text, (x, y), offset, **_TEXT)


def arrow(ax: Axes, start: ArrayLike, end: ArrayLike, text: str = "", **look: Any) -> None:
    """An arrow between two (2,) points, with a text above its middle. `look` goes to matplotlib's arrow."""
    start = np.asarray(start, dtype=float)
    end = np.asarray(end, dtype=float)
    look = dict(arrowstyle="-|>", color=INK, linewidth=1.8, mutation_scale=18, shrinkA=0, shrinkB=0) | look
    ax.annotate("", tuple(end), tuple(start), arrowprops=look)
    dx, dy = (end - start) / np.hypot(*(end - start))
    upward = np.array([-dy, dx]) * np.copysign(1, dx)  # at a right angle to the arrow
    ax.annotate(text, tuple((start + end) / 2), tuple(19 * upward), **_TEXT)


def right_angle(ax: Axes, corner: ArrayLike, along: ArrayLike, size: float = 0.35) -> None:
    """Mark the right angle at `corner` between the direction `along` and the one clockwise from it."""
    u = size * np.asarray(along) / np.hypot(*np.asarray(along))
    v = np.array([u[1], -u[0]])
    ax.plot(*(np.asarray(corner) + [u, u + v, v]).T, color=INK, linewidth=1)
