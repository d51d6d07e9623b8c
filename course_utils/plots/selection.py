"""Lesson 9's decoration: the folds of cross-validation, the bias–variance decomposition, and shattering."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ..live import Panel
from ._boundaries import SHADE, clip, fill
from ._broken_lines import joined_columns
from ._marks import BLUE, INK, ORANGE, RED, TRAIN, VALIDATION, classes, dots

_SQUARE = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
_REACH = 2.75  # a small picture shows this far from the origin, so that a point at ±2 is well inside it

FOLDS = Panel(xlim=(-0.03, 1.03), ylim=(0, 1), yticks=[], xlabel="$x$", ylabel="one row for each fold")
BOARD = Panel(xlim=(-2.2, 2.2), ylim=(-2.2, 2.2), xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
GALLERY = Panel(
    xlim=(0, 4), ylim=(0, 4), xticks=[], yticks=[], frame_on=False, aspect="equal", title="every labeling"
)


def rounds(ax: Axes, x: np.ndarray, splits: Sequence[tuple[np.ndarray, np.ndarray]], marked: int) -> None:
    """A row of the inputs for each split, from the top down, on a `FOLDS` panel.

    Parameters
    ----------
    x : (N,) inputs.
    splits : K pairs of positions in x: the training points, then the held-out fold.
    marked : the row to shade, counted from 0.
    """
    heights = 1 - (np.arange(len(splits)) + 0.5) / len(splits)
    band = _SQUARE * [2, 0.5 / len(splits)] + [0, heights[marked]]
    fill(ax, band, color=INK)
    for part, look in enumerate([TRAIN | {"markersize": 3}, VALIDATION | {"markersize": 7}]):
        rows = [split[part] for split in splits]
        counts = [len(row) for row in rows]
        dots(ax, x[np.concatenate(rows)], np.repeat(heights, counts), look, label=None)


def bundle(ax: Axes, x: np.ndarray, curves: np.ndarray, label: str) -> None:
    """Many fits as thin gray lines.

    Parameters
    ----------
    x : (N,) inputs.
    curves : (N, S) predictions, with a column for each fit.
    label : their one entry in the legend.
    """
    ax.plot(*joined_columns(x, curves), color="0.65", linewidth=0.8, label=label)


def stack(ax: Axes, noise: np.ndarray, bias2: np.ndarray, variance: np.ndarray) -> None:
    """The bias–variance decomposition as stacked bars. A bar that leaves the panel shows its height.

    Parameters
    ----------
    noise, bias2, variance : (M + 1,) the irreducible error σ², the squared bias and the variance
        at degrees 0 to M. They are stacked upward in that order.
    """
    tops = np.cumsum([np.zeros_like(noise), noise, bias2, variance], axis=0)
    looks = [("irreducible error", "#DDDDDD"), ("bias²", "#005080"), ("variance", "#F0B030")]
    for lows, highs, (label, color) in zip(tops, tops[1:], looks):
        bars = [_bar(M, lows[M], highs[M]) for M in range(len(noise))]
        _polygons(ax, bars, facecolor=color, linewidth=0, label=label)
    ceiling = ax.get_ylim()[1]
    for M in np.flatnonzero(tops[-1] > ceiling):
        ax.text(int(M), 0.98 * ceiling, f"{tops[-1, M]:.1f} →", rotation=90, ha="center", va="top", zorder=4)


def _bar(x: float, low: float, high: float) -> np.ndarray:
    center = [x, (low + high) / 2]
    return _SQUARE * [0.4, (high - low) / 2] + center


def gallery(
    ax: Axes, X: np.ndarray, labellings: np.ndarray, lines: Sequence[tuple[np.ndarray, float] | None]
) -> None:
    """A small picture of the points for each labeling, in reading order, on a `GALLERY` panel.

    Parameters
    ----------
    X : (N, 2) points, with coordinates between -2 and 2.
    labellings : (L, N) labels, 0 or 1. The panel has room for L = 16.
    lines : for each labeling, the (w, b) of a decision boundary wᵀx + b = 0. None means that
        the labeling is not linearly separable, and draws a heavy red frame.
    """
    columns = 3 if len(lines) <= 9 else 4
    row, column = np.divmod(np.arange(len(lines)), columns)
    centers = 4 / columns * np.column_stack([column + 0.5, columns - 0.5 - row])
    half = 0.91 * 2 / columns  # of a small picture's width
    orange, blue, cuts, failed = [], [], [], []
    for center, line in zip(centers, lines):
        if line is None:
            failed.append(center + half * _SQUARE)
            continue
        w, b = line
        positive_side, cut = clip(_SQUARE, w, b / _REACH)
        negative_side, _ = clip(_SQUARE, -w, -b / _REACH)
        orange.append(center + half * positive_side)
        blue.append(center + half * negative_side)
        cuts.append(center + half * cut)
    _polygons(ax, orange, color=ORANGE, **SHADE | {"alpha": 0.2})
    _polygons(ax, blue, color=BLUE, **SHADE | {"alpha": 0.2})
    _polygons(ax, cuts, fill=False, edgecolor=INK, linewidth=1.3)
    _polygons(ax, failed, fill=False, edgecolor=RED, linewidth=3, label="not linearly separable")
    copies = centers[:, None] + half / _REACH * X  # of the points, one in each small picture
    classes(ax, copies.reshape(-1, 2), labellings.ravel())


def _polygons(ax: Axes, polygons: Sequence[np.ndarray], **look: object) -> None:
    """Many polygons as one artist, for speed."""
    paths = [Path(np.vstack([corners, corners[0]]), closed=True) for corners in polygons if len(corners)]
    ax.add_artist(PathPatch(Path.make_compound_path(*paths), **look))
