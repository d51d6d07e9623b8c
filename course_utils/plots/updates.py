"""The perceptron's updates: as arrows in weight space, and as a record of each weight.

Labels `y` are −1 and +1. A `history` has the weights after 0, 1, 2, … updates, one row for each.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ._boundaries import clip, corners, fill
from ._marks import FIT, INK, RIVAL, TRUTH, Look, crosses, curve, rings
from .gates import FEASIBLE, STAR

_NAME: Look = dict(size=12, ha="center", va="center")


def arrow(ax: Axes, start: ArrayLike, end: ArrayLike, **look: Any) -> None:
    """An arrow from start (2,) to end (2,), on axes of equal scale. `look` goes to `ax.plot`."""
    # As complex numbers, so that a product can turn the barbs.
    tail = complex(*np.asarray(start))
    tip = complex(*np.asarray(end))
    if tail == tip:
        return
    length = abs(tail - tip)
    head_length = min(np.ptp(ax.get_xlim()) / 20, length / 2)
    back = (tail - tip) / length * head_length
    path = np.array([tail, tip, tip + back * (1 + 0.45j), tip, tip + back * (1 - 0.45j)])
    curve(ax, path.real, path.imag, dict(color=INK, linewidth=2, zorder=4), **look)


def name_points(ax: Axes, X: np.ndarray, names: Sequence[str]) -> None:
    """Write each name a little above and to the right of its row of X (N, 2)."""
    for (across, height), name in zip(X + np.ptp(ax.get_xlim()) / 18, names):
        ax.text(across, height, name, **_NAME)


def mistakes(ax: Axes, X: np.ndarray, margins: np.ndarray, upcoming: ArrayLike) -> None:
    """Cross each point of X (N, 2) whose y·z, in margins (N,), is at most 0.

    `upcoming` lists the rows behind the updates still to come. The first, if there is one, gets a ring.
    """
    crosses(ax, X[margins <= 0], label="y·z ≤ 0", markersize=16)
    rings(ax, X[np.asarray(upcoming, dtype=int)[:1]], label="next update", markersize=23)


def constraints(ax: Axes, X: np.ndarray, y: np.ndarray, names: Sequence[str]) -> None:
    """Weight space for the points X (N, 2), with no bias.

    Each point has a named line where y·z = 0, and a layer of gray where y·z < 0. The rest is green.
    """
    window = corners(ax)
    region = window
    for normal, name in zip(y[:, None] * X, names):
        region, _ = clip(region, normal, 0)
        violated, ends = clip(window, -normal, 0)
        fill(ax, violated, color="black", alpha=0.09)
        ax.plot(*ends.T, color="#555555", linewidth=1, linestyle=(0, (3, 2)))
        across, height = 0.9 * max(ends, key=np.linalg.norm)
        ax.text(across, height, name, bbox=dict(facecolor="white", edgecolor="none", pad=1.5), **_NAME)
    fill(ax, region, **FEASIBLE)


def path(ax: Axes, history: np.ndarray) -> None:
    """The route of two weights through history (K + 1, 2): a star at its end, an arrow for its last step."""
    ax.plot(*history[:-1].T, color="#555555", linewidth=1.2, marker="o", markersize=4)
    if len(history) > 1:
        arrow(ax, history[-2], history[-1], color=RIVAL["color"], label="last update")
    curve(ax, history[-1:, 0], history[-1:, 1], STAR, zorder=3.5)


def traces(ax: Axes, history: np.ndarray) -> None:
    """Each of w₀, w₁ and w₂, from history (K + 1, 3), against the number of updates."""
    styles = [("w₀", FIT, "o"), ("w₁", TRUTH, "s"), ("w₂", RIVAL, "D")]
    for weights, (name, look, marker) in zip(history.T, styles):
        curve(ax, np.arange(len(history)), weights, look, label=name, linewidth=1.5, marker=marker, ms=4)
