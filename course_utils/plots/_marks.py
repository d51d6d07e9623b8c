"""Points, and the one look that each kind of thing keeps throughout the course.

A look is a dict of keywords for `ax.plot`, as in `ax.plot(x, y, **FIT)`. Looks differ in shape as well
as color, so that they can be told apart in grayscale.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

Look = dict[str, Any]
BLUE = "#0072B2"
ORANGE = "#E69F00"
INK = "#222222"
RED = "#C1121F"

FIT: Look = dict(color=INK, linewidth=2.4, label="fit")
RIVAL: Look = dict(color="#AA3377", linewidth=2.4, linestyle="-.", label="another fit")
TRUTH: Look = dict(color="#009E73", linewidth=2, linestyle="--", label="true function")
GUIDE: Look = dict(color="#777777", linewidth=1.2, linestyle=":", zorder=1.5)
TRAIN: Look = dict(color=BLUE, marker="o", markersize=6.5, label="training", zorder=3)
TEST: Look = dict(
    color="#D55E00", marker="s", markersize=5.5, markerfacecolor="white", label="test", zorder=1.9
)
VALIDATION: Look = dict(color="#882E9E", marker="D", markersize=5, linestyle="--", label="validation")


def curve(ax: Axes, x: ArrayLike, y: ArrayLike, look: Look = FIT, **changes: Any) -> None:
    """A line through the points, in one of the course's looks.

    Parameters
    ----------
    ax : the Axes to draw on.
    x, y : (N,) coordinates.
    look : FIT, RIVAL, TRUTH, GUIDE, TRAIN, TEST or VALIDATION.
    changes : keywords for `ax.plot`, such as label or color.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().add_subplot(xlim=(0, 4), ylim=(0, 4))
    >>> curve(ax, [0, 4], [1, 3], TRUTH, label="a line")
    >>> ax.lines[0].get_xydata().tolist()
    [[0.0, 1.0], [4.0, 3.0]]
    """
    ax.plot(x, y, **look | changes)


def dots(ax: Axes, x: ArrayLike, y: ArrayLike, look: Look = TRAIN, **changes: Any) -> None:
    """Points with no line through them.

    Parameters
    ----------
    ax : the Axes to draw on.
    x, y : (N,) coordinates.
    look : TRAIN, TEST or VALIDATION.
    changes : keywords for `ax.plot`, such as label or color.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().add_subplot(xlim=(0, 4), ylim=(0, 4))
    >>> dots(ax, [1, 2], [3, 1], TEST)
    >>> ax.lines[0].get_label()
    'test'
    """
    look = look | {"linestyle": "none"} | changes
    ax.plot(x, y, **look)


def sticks(ax: Axes, x: ArrayLike, start: ArrayLike, end: ArrayLike, **look: Any) -> None:
    """A vertical stroke at each x: residuals or, when thick, a quick bar chart.

    Parameters
    ----------
    ax : the Axes to draw on.
    x, start, end : (N,) or single numbers. Each stroke runs from (x, start) to (x, end).
    look : keywords for `ax.plot`.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().add_subplot(xlim=(0, 4), ylim=(0, 4))
    >>> sticks(ax, [1], 0, [3])
    >>> ax.lines[0].get_xydata().tolist()
    [[1.0, 0.0], [1.0, 3.0], [nan, nan]]
    """
    x, start, end, gap = np.broadcast_arrays(x, start, end, np.nan)
    xs = np.column_stack([x, x, gap]).ravel()  # matplotlib lifts the pen at each NaN
    ys = np.column_stack([start, end, gap]).ravel()
    look = {"color": "#777777", "linewidth": 1.2, "solid_capstyle": "butt", **look}
    ax.plot(xs, ys, **look)


def is_positive(y: ArrayLike, positive: object = None) -> np.ndarray:
    """Which labels are the positive class's. Numbers that are not two labels go by their sign, as scores."""
    labels = np.ravel(y)
    if positive is not None:
        return labels == positive
    distinct = np.unique(labels)
    if len(distinct) == 2:
        return labels == distinct[1]
    if not any(isinstance(label, str) for label in distinct):
        return labels > 0
    if len(distinct) > 2:
        raise ValueError(f"y has {len(distinct)} classes; choose two classes, or one against the rest.")
    return np.zeros(len(labels), dtype=bool)


def classes(
    ax: Axes,
    X: ArrayLike,
    y: ArrayLike,
    names: Sequence[str] | None = None,
    faint: bool = False,
    *,
    positive: object = None,
    **changes: Any,
) -> None:
    """Blue circles for the negative class, and orange triangles for the positive one.

    Parameters
    ----------
    ax : the Axes to draw on.
    X : (N, 2) points, or (N, 3) in a 3-D panel. Points with one feature are drawn at height 0.
    y : (N,) labels, as the solvers take them; of two, the one that sorts last is positive.
    names : the legend's entries for the negative and the positive class.
    faint : draw small, hollow marks, for points that were not fitted.
    positive : the positive label, for a y that may hold one class only, such as `fit.classes[1]`.
        Without it, such a class is positive if its label is a number above 0.
    changes : keywords for `ax.plot`, such as label or color.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().add_subplot(xlim=(0, 4), ylim=(0, 4))
    >>> classes(ax, [[1, 1], [3, 2]], ["no", "yes"])
    >>> [(line.get_marker(), line.get_xydata().tolist()) for line in ax.lines]
    [('o', [[1.0, 1.0]]), ('^', [[3.0, 2.0]])]
    """
    X = np.asarray(X)
    kinds = is_positive(y, positive)
    if len(X) != len(kinds):
        raise ValueError(f"There are {len(X)} points but {len(kinds)} labels.")
    if X.ndim == 1 or X.shape[1] == 1:
        X = np.column_stack([X, np.zeros(len(X))])
    for kind, color, marker, size in [(0, BLUE, "o", 7), (1, ORANGE, "^", 8.5)]:
        look: Look = dict(color=color, marker=marker, linestyle="none", label=names[kind] if names else None)
        if faint:
            look |= dict(markersize=0.65 * size, markerfacecolor="none", zorder=2.5)
        else:
            look |= dict(markersize=size, markeredgecolor=INK, markeredgewidth=0.6, zorder=3)
        ax.plot(*X[kinds == kind].T, **look | changes)


def rings(ax: Axes, X: ArrayLike, label: str | None = "support vector", **changes: Any) -> None:
    """A ring around each point.

    Parameters
    ----------
    ax : the Axes to draw on.
    X : (N, 2) or (N, 3) points, or a single point.
    label : the legend's entry, or None.
    changes : keywords for `ax.plot`, such as label or color.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().add_subplot(xlim=(0, 4), ylim=(0, 4))
    >>> rings(ax, [1, 2])
    >>> ax.lines[0].get_xydata().tolist()
    [[1.0, 2.0]]
    """
    look: Look = dict(color=INK, markersize=15, markerfacecolor="none", markeredgewidth=1.5, zorder=4)
    ax.plot(*np.atleast_2d(X).T, "o", label=label, **look | changes)


def crosses(ax: Axes, X: ArrayLike, label: str | None = "misclassified", **changes: Any) -> None:
    """A red cross behind each point.

    Parameters
    ----------
    ax : the Axes to draw on.
    X : (N, 2) or (N, 3) points, or a single point.
    label : the legend's entry, or None.
    changes : keywords for `ax.plot`, such as label or color.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().add_subplot(xlim=(0, 4), ylim=(0, 4))
    >>> crosses(ax, [[1, 2], [3, 3]])
    >>> ax.lines[0].get_xydata().tolist()
    [[1.0, 2.0], [3.0, 3.0]]
    """
    look: Look = dict(color=RED, markersize=14, markeredgewidth=2, zorder=2.9)
    ax.plot(*np.atleast_2d(X).T, "x", label=label, **look | changes)


def off_axes(ax: Axes, x: ArrayLike, y: ArrayLike, color: str = INK) -> None:
    """An arrowhead at the edge of the panel for each point that lies outside it.

    Parameters
    ----------
    ax : the Axes to draw on.
    x, y : (N,) coordinates, or single numbers. Points inside the panel, and NaN, get no mark.
    color : the arrowheads' color.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().add_subplot(xlim=(0, 4), ylim=(0, 4))
    >>> off_axes(ax, [1, 2], [3, 9])
    >>> ax.lines[0].get_xydata().tolist()
    [[2.0, 4.0]]
    """
    points = np.column_stack(np.broadcast_arrays(x, y)).astype(float)
    low, high = np.sort([ax.get_xlim(), ax.get_ylim()]).T
    points = points[~np.isnan(points).any(axis=1)]
    nearest = np.clip(points, low, high)
    # For each point and each axis: 1 beyond the upper limit, -1 beyond the lower, and otherwise 0.
    directions = (points > high).astype(int) - (points < low).astype(int)
    is_outside = directions.any(axis=1)
    look: Look = dict(color=color, markersize=24, markeredgecolor="white", clip_on=False, zorder=5)
    for direction in np.unique(directions[is_outside], axis=0):
        places = nearest[(directions == direction).all(axis=1)]
        ax.plot(*places.T, linestyle="none", marker=_arrowhead(*direction), **look)


def _arrowhead(dx: int, dy: int) -> np.ndarray:
    """The outline of an arrowhead with its tip at the origin, which points along (dx, dy)."""
    pointing_right = np.array([0, -1 + 0.55j, -0.75, -1 - 0.55j, 0])
    turned = pointing_right * complex(dx, dy)  # a product of complex numbers adds their angles
    return np.column_stack([turned.real, turned.imag])


def literal(text: object) -> str:
    """Text that matplotlib shows as typed: $ starts no formula, and a leading _ hides no legend entry.

    Parameters
    ----------
    text : a name or a value from a user's data.

    Examples
    --------
    >>> print(literal("cost in $"))
    cost in \\$
    """
    escaped = str(text).replace("$", r"\$")
    return "\N{ZERO WIDTH SPACE}" + escaped if escaped.startswith("_") else escaped
