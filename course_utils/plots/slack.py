"""Where each point lies relative to a soft margin, and how much slack it needs."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes

from ._marks import RED, Look, crosses, dots, rings

ROUNDING = 1e-6  # a solver's functional margin this close to 1 counts as 1


def kinds(ax: Axes, places: np.ndarray, s: np.ndarray, size: float = 14) -> str:
    """Mark each point by its functional margin, and return a line of text that counts each kind.

    A point on its margin (s = 1) gets a ring, one inside it (0 ≤ s < 1) a square, and a misclassified
    one (s < 0) a cross. A point beyond its margin gets no mark.

    Parameters
    ----------
    ax : the Axes to draw on.
    places : (N, 2) positions of the marks.
    s : (N,) functional margins y·z.
    size : the width of a mark, in points.
    """
    on = np.abs(s - 1) <= ROUNDING
    wrong = s < 0
    inside = (s < 1) & ~on & ~wrong
    rings(ax, places[on], "on the margin", markersize=size + 1)
    square: Look = dict(color="0.3", marker="s", markersize=size - 1, markerfacecolor="none", zorder=4)
    dots(ax, places[inside, 0], places[inside, 1], square, label="inside the margin")
    crosses(ax, places[wrong], "misclassified", markersize=size)
    beyond = np.sum(~(on | inside | wrong))
    return (
        f"Beyond the margin: {beyond}. On it: {on.sum()}. Inside: {inside.sum()}. "
        f"Misclassified: {wrong.sum()}."
    )


def strokes(ax: Axes, X: np.ndarray, y: np.ndarray, w: np.ndarray, xi: np.ndarray) -> None:
    """Draw a segment of length ξ/‖w‖ from each point with slack to its own class's margin.

    Parameters
    ----------
    ax : the Axes to draw on.
    X : (N, 2) points.
    y : (N,) labels, -1 or +1.
    w : (2,) weights. If they are zero there is no margin, and nothing is drawn.
    xi : (N,) slack variables.
    """
    broken = np.empty((0, 2))  # with no segment, "slack" still keeps its place in the legend
    if w.any():
        has_slack = xi > ROUNDING
        starts = X[has_slack]
        ends = starts + np.outer((y * xi)[has_slack], w) / (w @ w)
        gaps = np.full_like(ends, np.nan)
        broken = np.hstack([starts, ends, gaps]).reshape(-1, 2)
    ax.plot(*broken.T, color=RED, linewidth=1, alpha=0.6, zorder=1.8, label="slack")


def outlier(ax: Axes, place: np.ndarray) -> None:
    """Draw a hollow diamond around the outlier.

    Parameters
    ----------
    ax : the Axes to draw on.
    place : (2,) position of the outlier.
    """
    look: Look = dict(color=RED, marker="D", markersize=13, markerfacecolor="none", zorder=4)
    dots(ax, place[0], place[1], look, markeredgewidth=1.6, label="outlier", clip_on=False)
