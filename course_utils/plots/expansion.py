"""Decoration for lesson 1: the projection, basis functions, checkboxes, and the size of an expansion."""

from __future__ import annotations

from typing import Any

import numpy as np
from ipywidgets import Checkbox
from matplotlib.axes import Axes

from ..features import count_monomials
from ._broken_lines import joined_columns
from ._diagrams import arrow, right_angle
from ._marks import BLUE, GUIDE, INK, RED, Look, curve

TERMS: list[Look] = [
    dict(color="#777777", linestyle=":", label="w₀"),
    dict(color="#56B4E9", linestyle="-", label="w₁x"),
    dict(color="#D55E00", linestyle="--", label="w₂x²"),
    dict(color="#882E9E", linestyle="-.", label="w₃x³"),
]
LOG_AXES: dict[str, Any] = dict(
    xscale="log",
    xlim=(1, 2400),  # with room for the curves' names
    xticks=[1, 10, 100, 1000],
    xticklabels=["1", "10", "100", "1,000"],
    yscale="log",
    ylim=(1, 1e14),
    yticks=[1, 1e3, 1e6, 1e9, 1e12],
    yticklabels=["1", "thousand", "million", "billion", "trillion"],
)


def vectors(ax: Axes, column: np.ndarray, y: np.ndarray, y_hat: np.ndarray) -> None:
    """Draw the targets and the predictions of two points as vectors, with the residual between them.

    Parameters
    ----------
    ax : a panel with equal scales on its axes.
    column : (2,) the only column of the design matrix. Its multiples are drawn as a line.
    y, y_hat : (2,) targets and predictions. A right angle is marked if the residual makes one.
    """
    curve(ax, [0, 4 * column[0]], [0, 4 * column[1]], GUIDE, linestyle=":", label="multiples of the column")
    ax.plot(*np.transpose([y_hat, y]), color=RED, linewidth=2.5)
    arrow(ax, (0, 0), y, color=BLUE)
    arrow(ax, (0, 0), y_hat)
    ax.text(y[0] + 0.2, y[1], "y", color=BLUE, size=15, va="center")
    ax.text(y_hat[0] - 0.3, y_hat[1], "ŷ", size=15, ha="right", va="center")
    if np.isclose(column @ (y - y_hat), 0):
        right_angle(ax, y_hat, y - y_hat, size=0.45)


def projection(ax: Axes) -> None:
    """Sketch the targets above the plane of two columns, and their projection onto it.

    `ax` is a panel with equal scales, whose x runs from 0 to 12 and whose y runs from 0 to 6.
    """
    origin, y_hat, y = (2.2, 1.2), (7, 1.7), (7, 5.6)
    ax.fill([0, 9.2, 12, 2.8], [0.1, 0.1, 3.3, 3.3], color="0.92")
    ax.text(8.2, 2.4, "column space:\nevery $\\Phi w$", color="0.3", size=13)
    for tip, place, text in [((4.4, 0.5), (4.5, 0.35), "column 0"), ((2.9, 2.9), (1.1, 2.6), "column 1")]:
        arrow(ax, origin, tip, color="0.4")
        ax.text(*place, text, color="0.3", size=13)
    ax.plot(*np.transpose([y_hat, y]), color=RED, linewidth=2.5)
    ax.plot([6.6, 6.6, 7], [1.66, 2.06, 2.1], color=INK, linewidth=1)  # a right angle, in perspective
    arrow(ax, origin, y, color=BLUE)
    arrow(ax, origin, y_hat)
    ax.text(6.3, 5.4, "targets $y$", color=BLUE, size=15, ha="right")
    ax.text(7.2, 4.2, r"residual $y - \Phi w$", color=RED, size=15)
    ax.text(5.9, 1.0, r"predictions $\hat y = \Phi w$", size=15)


def basis(ax: Axes, x: np.ndarray, Phi: np.ndarray) -> None:
    """Draw each basis function in a row of its own, the first at the top, over a gray line at its zero.

    Parameters
    ----------
    ax : a panel whose y runs from 0 to 1.
    x : (N,) inputs, in increasing order.
    Phi : (N, D′) design matrix. Values from -1 to 1 stay within their row.
    """
    rows = Phi.shape[1]
    zeros = 1 - (np.arange(rows) + 0.5) / rows
    ax.plot(*joined_columns(x[[0, -1]], np.array([zeros, zeros])), color="#BBBBBB", linewidth=0.8)
    ax.plot(*joined_columns(x, zeros + 0.42 * Phi / rows), color="#882E9E", linewidth=1.8)


def tick_boxes(**labels: str) -> dict[str, Checkbox]:
    """A checkbox for each argument of a demo: `tick_boxes(x12="x₁x₂")` labels the argument x12."""
    return {name: Checkbox(description=label) for name, label in labels.items()}


def counts(ax: Axes) -> None:
    """Draw the number of monomials against the number of inputs, with a named curve for degrees 1 to 5.

    `ax` is a panel with the settings `LOG_AXES`.
    """
    inputs = np.unique(np.geomspace(1, 1000, 60).round().astype(int))
    for degree in range(1, 6):
        sizes = [count_monomials(D, degree) for D in inputs]
        ax.plot(inputs, sizes, color=BLUE, linewidth=1.6)
        ax.text(1150, sizes[-1], f"M = {degree}", color=INK, verticalalignment="center")


def memory(n_bytes: float) -> str:
    """A number of bytes in the unit that suits it, to three digits, such as "14.1 GB". 1 kB is 1000 bytes."""
    for unit in ("bytes", "kB", "MB", "GB", "TB", "PB"):
        if n_bytes < 999.5:
            return f"{n_bytes:.3g} {unit}"
        n_bytes /= 1000
    return f"{n_bytes:,.0f} EB"
