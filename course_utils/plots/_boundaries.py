"""Boundaries in the plane, straight and curved, with their margins and the regions on either side."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import contourpy
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch, Polygon
from matplotlib.path import Path
from numpy.typing import ArrayLike

from ._marks import BLUE, FIT, INK, ORANGE, Look, is_positive

BOUNDARY: Look = FIT | {"label": "decision boundary"}
MARGIN: Look = dict(color=INK, linewidth=1.2, linestyle="--", label="margin boundary")
SHADE: Look = dict(alpha=0.13, linewidth=0, zorder=0.5)


def clip(polygon: np.ndarray, w: ArrayLike, b: float) -> tuple[np.ndarray, np.ndarray]:
    """The corners of the part of a convex polygon where wᵀx + b ≥ 0, and those of them on wᵀx + b = 0."""
    z = polygon @ np.asarray(w, dtype=float) + b
    kept = []
    on_line = []
    for i, corner in enumerate(polygon):
        previous = polygon[i - 1]
        if z[i - 1] * z[i] < 0:  # the edge from the previous corner crosses the line
            crossing = previous + (corner - previous) * z[i - 1] / (z[i - 1] - z[i])
            kept.append(crossing)
            on_line.append(crossing)
        if z[i] >= 0:
            kept.append(corner)
        if z[i] == 0 and np.any(w):
            on_line.append(corner)
    shape = (-1, polygon.shape[1])  # which an empty list would not have
    return np.reshape(kept, shape), np.reshape(on_line, shape)


def corners(ax: Axes) -> np.ndarray:
    """The (4, 2) corners of the panel, from the lower left and counterclockwise."""
    left, right = ax.get_xlim()
    bottom, top = ax.get_ylim()
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])


def contour_tracer(ax: Axes, function: Callable[[np.ndarray], ArrayLike], cells: int) -> Any:
    """Evaluate a function of (N, 2) points on a grid over the panel, ready to trace its contours."""
    u, v = np.meshgrid(np.linspace(*ax.get_xlim(), cells + 1), np.linspace(*ax.get_ylim(), cells + 1))
    points = np.array([u.ravel(), v.ravel()]).T
    z = np.reshape(function(points), u.shape)
    return contourpy.contour_generator(u, v, z, line_type="ChunkCombinedNan", fill_type="ChunkCombinedCode")


def contour(tracer: Any, level: float) -> np.ndarray:
    """The (K, 2) points of one contour, with a row of NaN between its pieces. K may be 0."""
    points = tracer.lines(level)[0][0]  # the grid is one chunk
    return np.empty((0, 2)) if points is None else points


def fill(ax: Axes, polygon: np.ndarray, **look: Any) -> None:
    """Shade a polygon, which may be empty."""
    ax.add_artist(Polygon(polygon, **SHADE | look))


def line(ax: Axes, w: ArrayLike, b: float, **look: Any) -> None:
    """The line wᵀx + b = 0 across the panel, at any slope. If w is zero there is no line.

    Parameters
    ----------
    ax : the Axes to draw on.
    w, b : (2,) weights, and the bias.
    look : keywords for `ax.plot`.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().add_subplot(xlim=(0, 4), ylim=(0, 4))
    >>> line(ax, [1, 0], -3)
    >>> ax.lines[0].get_xydata().tolist()
    [[3.0, 0.0], [3.0, 4.0]]
    """
    _, ends = clip(corners(ax), w, b)
    ax.plot(*ends.T, **look)


def half_plane(ax: Axes, w: ArrayLike, b: float, **look: Any) -> None:
    """Shade the half-plane wᵀx + b ≥ 0.

    Parameters
    ----------
    ax : the Axes to draw on.
    w, b : (2,) weights, and the bias.
    look : keywords for matplotlib's Polygon, such as color.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().add_subplot(xlim=(0, 4), ylim=(0, 4))
    >>> half_plane(ax, [1, 0], -3)
    >>> ax.patches[0].get_xy().min(axis=0).tolist()
    [3.0, 0.0]
    """
    polygon, _ = clip(corners(ax), w, b)
    fill(ax, polygon, **look)


def boundary(
    ax: Axes, w: ArrayLike, b: float, margins: bool = False, shade: bool = True, **changes: Any
) -> None:
    """The decision boundary z = wᵀx + b = 0 of a linear classifier.

    Parameters
    ----------
    ax : the Axes to draw on.
    w, b : (2,) weights, and the bias.
    margins : also draw the lines z = -1 and z = 1, dashed.
    shade : tint each side in its class's color.
    changes : keywords for `ax.plot`, such as label or color.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().add_subplot(xlim=(0, 4), ylim=(0, 4))
    >>> boundary(ax, [1, 0], -2, margins=True)
    >>> [float(line.get_xdata()[0]) for line in ax.lines]
    [2.0, 1.0, 3.0]
    """
    if shade:
        half_plane(ax, w, b, color=ORANGE)
        if np.any(w) or b < 0:  # a tie is positive, so z = 0 everywhere is all orange
            half_plane(ax, np.negative(w), -b, color=BLUE)
    line(ax, w, b, **BOUNDARY | changes)
    if margins:
        for level in (-1, 1):
            line(ax, w, b - level, **MARGIN)


def regions(
    ax: Axes,
    score: Callable[[np.ndarray], ArrayLike],
    margins: bool = False,
    shade: bool = True,
    cells: int = 100,
    **changes: Any,
) -> None:
    """The decision boundary of any classifier, straight or curved.

    Parameters
    ----------
    ax : the Axes to draw on.
    score : maps (N, 2) points to their (N,) scores z, as `fit.decision_function` does.
    margins : also draw the curves z = -1 and z = 1, dashed.
    shade : tint each region in its class's color.
    cells : the width of the grid on which the boundary is traced.
    changes : keywords for `ax.plot`, such as label or color.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().add_subplot(xlim=(0, 4), ylim=(0, 4))
    >>> regions(ax, lambda X: (X**2).sum(axis=1) - 9)
    >>> float(np.hypot(*ax.lines[0].get_xydata().T).mean().round(2))
    3.0
    """
    tracer = contour_tracer(ax, score, cells)
    if shade:
        just_below_zero = -np.finfo(float).tiny  # so that a tie is positive
        _shade_between(ax, tracer, -np.inf, just_below_zero, BLUE)
        _shade_between(ax, tracer, just_below_zero, np.inf, ORANGE)
    ax.plot(*contour(tracer, 0).T, **BOUNDARY | changes)
    if margins:
        for level in (-1, 1):
            ax.plot(*contour(tracer, level).T, **MARGIN)


def _shade_between(ax: Axes, tracer: Any, low: float, high: float, color: str) -> None:
    (points,), (codes,) = tracer.filled(low, high)  # the grid is one chunk
    if points is not None:
        ax.add_artist(PathPatch(Path(points, codes), color=color, **SHADE))


def hulls(ax: Axes, X: ArrayLike, y: ArrayLike) -> None:
    """The convex hull of each class.

    Parameters
    ----------
    ax : the Axes to draw on.
    X : (N, 2) points.
    y : (N,) labels, as for `classes`.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().add_subplot(xlim=(0, 4), ylim=(0, 4))
    >>> hulls(ax, [[0, 0], [1, 0], [3, 3], [4, 3]], [1, 1, 2, 2])
    >>> ax.patches[1].get_xy().min(axis=0).tolist()
    [3.0, 3.0]
    """
    for kind, color in enumerate([BLUE, ORANGE]):
        points = sorted(np.asarray(X)[is_positive(y) == kind].tolist())
        outline = np.reshape(_half_hull(points) + _half_hull(points[::-1]), (-1, 2))
        fill(ax, outline, facecolor=(color, 0.22), edgecolor=color, alpha=None, linewidth=1.5)


def _half_hull(points: list[list[float]]) -> list[list[float]]:
    """Walk the sorted points, keeping only left turns. Unlike Qhull, this accepts collinear points."""
    chain: list[list[float]] = []
    for x, y in points:
        while len(chain) > 1:
            (x0, y0), (x1, y1) = chain[-2:]
            turns_left = (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0)
            if turns_left:
                break
            chain.pop()
        chain.append([x, y])
    return chain
