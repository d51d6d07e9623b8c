"""The appendix's decoration: contours of a cost over two weights, and the steps taken across them."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from ._boundaries import boundary, contour, contour_tracer, line
from ._broken_lines import joined
from ._marks import BLUE, FIT, INK, RIVAL, Look, curve, off_axes

DESCENT: Look = RIVAL | dict(linestyle="-", linewidth=1.2, marker="o", markersize=4, label="gradient descent")
STOCHASTIC: Look = dict(color=BLUE, linewidth=1.2, label="stochastic gradient descent")
NEWTON: Look = FIT | dict(
    linewidth=1.6, marker="s", markersize=6, markerfacecolor="white", label="Newton's method"
)
_GREEN = "#009E73"
_RISES = 0.1 * 2.0 ** np.arange(9)


def contours(ax: Axes, loss: Callable[[np.ndarray], np.ndarray], lowest: float) -> None:
    """Draw the curves on which the cost is 0.1, 0.2, 0.4, … 25.6 above its minimum.

    Parameters
    ----------
    ax : a panel with w₀ across and w₁ up.
    loss : maps (K, 2) weights, one pair to a row, to their (K,) costs.
    lowest : the minimum cost.
    """
    tracer = contour_tracer(ax, loss, cells=70)
    curves = [contour(tracer, level) for level in lowest + _RISES]
    ax.plot(*joined(curves).T, color="0.7", linewidth=0.9, label="equal cost", zorder=1)


def path(ax: Axes, x: np.ndarray, y: np.ndarray, look: Look) -> None:
    """Join the steps of an optimizer, with an arrowhead at the edge for those outside the panel.

    Parameters
    ----------
    x, y : (K,) coordinates of the steps, in order.
    look : `DESCENT`, `STOCHASTIC` or `NEWTON`.
    """
    curve(ax, x, y, look)
    off_axes(ax, x, y, look["color"])


def star(ax: Axes, w: np.ndarray, shown: bool = True) -> None:
    """Mark the minimum at the weights w (2,), or point to it if it is outside the panel.

    With `shown=False` there is no minimum to mark, and the star only keeps its place in the legend.
    """
    look: Look = dict(color=_GREEN, markeredgecolor=INK, markeredgewidth=0.6, markersize=15, zorder=4)
    if shown:
        ax.plot(w[0], w[1], "*", label="minimum", **look)
        off_axes(ax, w[0], w[1], _GREEN)
    else:
        ax.plot([], [], "*", label="minimum", **look)


def chances(ax: Axes, w: np.ndarray) -> None:
    """Draw the lines where σ(w₀ + w₁x₁ + w₂x₂) is 0.1, 0.5 and 0.9, and shade each predicted class.

    `w` has shape (3,), with the bias first. `ax` has x₁ across and x₂ up.
    """
    boundary(ax, w[1:], w[0], label="decision boundary, p = 0.5")
    for z in (-np.log(9), np.log(9)):
        line(ax, w[1:], w[0] - z, color=INK, linewidth=1.2, linestyle="--", label="p = 0.1 and 0.9")
