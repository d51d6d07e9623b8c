"""The margin of a line in the plane, and the point that proves two classes inseparable."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ._boundaries import MARGIN, clip, corners, fill, line
from ._marks import INK, RED, RIVAL, Look, crosses, is_positive


def room(ax: Axes, X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float) -> None:
    """Shade the empty strip around the line wᵀx + b = 0, and draw its geometric margin as a red stroke.

    If the margin is not positive, cross the points with y·z ≤ 0 instead.

    Parameters
    ----------
    X : (N, 2) points.
    y : (N,) labels. Those above 0 are the positive class.
    w, b : (2,) weights, not both zero, and the bias. Their scale does not matter.
    """
    length = np.linalg.norm(np.asarray(w))
    X = np.asarray(X)
    normal = np.asarray(w) / length
    offset = float(b / length)
    distances = X @ normal + offset
    margins = np.where(is_positive(y), distances, -distances)
    if margins.min() <= 0:
        crosses(ax, X[margins <= 0], label="misclassified, or on the line")
        return
    one_side, _ = clip(corners(ax), normal, offset + margins.min())
    strip, _ = clip(one_side, -normal, margins.min() - offset)
    fill(ax, strip, color=INK, alpha=0.1, label="empty strip")
    # Of equally close points take the first, or rounding would make the stroke jump among them.
    closest = np.flatnonzero(np.isclose(margins, margins.min(), rtol=1e-6, atol=0))[0]
    ends = np.array([X[closest], X[closest] - distances[closest] * normal])
    ax.plot(*ends.T, color=RED, linewidth=3, solid_capstyle="butt", label="margin")


def unit_scores(ax: Axes, w: ArrayLike, b: float) -> None:
    """Draw the lines where the score z = wᵀx + b is ±1, for (2,) weights w and the bias b.

    The legend calls them "z = ±1", because they are the margin boundaries only in canonical form.
    """
    for level in (-1, 1):
        line(ax, w, b - level, **MARGIN | {"label": "z = ±1"})


def rival(ax: Axes, w: ArrayLike, b: float, label: str, pale: bool = False) -> None:
    """Draw a second decision boundary, wᵀx + b = 0, to compare with the first.

    Parameters
    ----------
    w, b : (2,) weights, and the bias.
    label : its name in the legend.
    pale : draw it faint and solid, to show where a boundary was before.
    """
    look = RIVAL | {"label": label}
    if pale:
        look |= {"alpha": 0.3, "linestyle": "-"}
    line(ax, w, b, **look)


def shared_point(ax: Axes, point: ArrayLike) -> None:
    """Draw a star at a (2,) point of both convex hulls. It is hollow, since a data point may lie there."""
    x, y = np.asarray(point)
    look: Look = dict(markersize=26, markerfacecolor="none", markeredgewidth=2, zorder=5)
    ax.plot(x, y, "*", color=RED, label="in both convex hulls", **look)
