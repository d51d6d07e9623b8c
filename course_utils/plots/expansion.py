"""Decoration for lesson 1: basis functions, their checkboxes, and the size of an expansion."""

from __future__ import annotations

from typing import Any

import numpy as np
from ipywidgets import Checkbox
from matplotlib.axes import Axes

from ..features import count_monomials
from ._broken_lines import joined_columns
from ._marks import BLUE, INK, Look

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
