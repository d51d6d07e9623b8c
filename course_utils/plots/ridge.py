"""Pictures of ridge regression: regularization paths, weight space, and the map over degree and λ."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm

from ..live import Panel
from ._broken_lines import joined, joined_columns
from ._marks import BLUE, GUIDE, INK, RIVAL, off_axes, rings, sticks

_ANGLES = np.linspace(0, 2 * np.pi, 121)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def _signed_log_axis(ax: Axes) -> None:
    ax.set_yscale("symlog", linthresh=1)
    ax.set_yticks([-1e6, -1e3, 0, 1e3, 1e6])
    ax.set_yticks([], minor=True)
    ax.set_ylim(-1e8, 1e8)


_BY_LAMBDA = Panel(xscale="log", xlim=(3e-17, 3e4), xticks=[1e-16, 1e-10, 1e-4, 1e2], xlabel="λ")
ERRORS = _BY_LAMBDA.but(ylim=(-0.03, 1.2), ylabel="RMSE")
PATHS = _BY_LAMBDA.but(ylabel="each weight $w_j$", backdrop=_signed_log_axis)


def paths(ax: Axes, lams: np.ndarray, W: np.ndarray, marked: int | None = None, **look: Any) -> None:
    """The regularization path of each weight. They are drawn as one broken line, for speed.

    Parameters
    ----------
    lams : (K,) regularization strengths.
    W : (K, D′) weights, with a row for each strength.
    marked : the number of a row to mark with dots, if any.
    look : keywords for `ax.plot`, to change the thin gray line.
    """
    look = {"color": "#777777", "linewidth": 0.9, **look}
    ax.plot(*joined_columns(lams, W), **look)
    if marked is not None:
        ax.plot(np.full(W.shape[1], lams[marked]), W[marked], "o", color=INK, markersize=4)


def landscape(ax: Axes, Phi: np.ndarray, route: np.ndarray) -> None:
    """Faint contours of the cost E over two weights, with the origin and a regularization path.

    Parameters
    ----------
    Phi : (N, 2) design matrix.
    route : (K, 2) weights as λ grows. The first row is the least-squares solution.
    """
    for size in range(1, 8):
        ax.plot(*ellipse(Phi, route[0], size), color="0.87", linewidth=0.8)
    ax.plot(*route.T, ":", color=INK, linewidth=1.2, label="path")
    ax.plot(*route[0], "*", color=BLUE, markersize=12, label="least squares")
    ax.plot(0, 0, "+", color=RIVAL["color"], markersize=11, markeredgewidth=2)


def touching_contours(ax: Axes, Phi: np.ndarray, centre: np.ndarray, w: np.ndarray) -> None:
    """The contours of the cost E and of the L² penalty R that pass through w, and a mark at w.

    Parameters
    ----------
    Phi : (N, 2) design matrix.
    centre : (2,) least-squares weights, where E is least.
    w : (2,) ridge weights.
    """
    size = float(np.linalg.norm(Phi @ (w - centre)))
    ax.plot(*ellipse(Phi, centre, size), color=BLUE, label="contour of E")
    ax.plot(*np.linalg.norm(w) * _CIRCLE, "-.", color=RIVAL["color"], label="contour of R")
    ax.plot(*w, "D", color=INK, label="ridge")


def ellipse(Phi: np.ndarray, center: np.ndarray, size: float) -> np.ndarray:
    """Points w, as the columns of a (2, K) array, at which ‖Φ(w - center)‖ = size.

    If `center` (2,) is the least-squares solution for `Phi` (N, 2), they are the contour on which E is
    size² / 2 above its minimum.
    """
    R = np.linalg.qr(Phi, mode="r")  # ‖Φv‖ = ‖Rv‖, so R⁻¹ takes the unit circle to the ellipse
    return center[:, None] + size * np.linalg.solve(R, _CIRCLE)


def bowl(ax: Axes, Phi: np.ndarray, lam: float, best: np.ndarray) -> None:
    """Contours of the ridge objective J for `Phi` (N, 2), and a star at its minimum `best` (2,)."""
    stacked = np.vstack([Phi, np.sqrt(lam) * np.eye(2)])  # J is the least-squares cost of these rows
    ellipses = [ellipse(stacked, best, size).T for size in np.arange(0.3, 4, 0.4)]
    ax.plot(*joined(ellipses).T, color="0.7", linewidth=0.9, label="contour of J")
    ax.plot(*best, "*", color=RIVAL["color"], markersize=16, zorder=4)


def steps(ax: Axes, history: np.ndarray) -> None:
    """Join the (K, 2) weights that gradient descent visits, and point to the last if it is out of sight."""
    ax.plot(*history.T, "o-", color=INK, linewidth=1.2, markersize=4)
    ax.annotate("start", tuple(history[0]), (-34, 6), textcoords="offset points")
    off_axes(ax, *history[-1])


def error_map(ax: Axes, scores: Mapping[tuple[int, int], float]) -> None:
    """A heat map of validation error, darker where it is larger, and a color bar.

    `scores` maps each pair (degree, log₁₀ λ) of a full grid to its validation RMSE.
    """
    degrees = sorted({degree for degree, _ in scores})
    powers = sorted({power for _, power in scores})
    table = []
    for power in powers:
        table.append([scores[degree, power] for degree in degrees])
    mesh = ax.pcolormesh(
        degrees, powers, table, cmap="YlGnBu", norm=LogNorm(), edgecolors="face", linewidth=0.5
    )
    ax.set_xticks(degrees)
    ax.set_yticks(powers[::4], [f"$10^{{{k}}}$" for k in powers[::4]])
    ax.set(xlim=(degrees[0] - 0.5, degrees[-1] + 0.5), ylim=(powers[0] - 0.5, powers[-1] + 0.5))
    bar: Any = ax.figure.colorbar(mesh, cax=ax.inset_axes((1.04, 0, 0.04, 1)), format="%.1f")
    bar.set_ticks(np.arange(np.ceil(10 * np.min(table)), 10 * np.max(table)) / 10)
    bar.minorticks_off()
    bar.solids.set_edgecolor("face")  # without edges, a browser shows seams between the cells
    ax.set_title("validation RMSE")


def pointer(ax: Axes, x: float, y: float) -> None:
    """A ring at (x, y) that shows on both pale and dark cells."""
    rings(ax, [x, y], label=None, color="white", markeredgewidth=5, clip_on=False)
    rings(ax, [x, y], label=None, markeredgewidth=2, clip_on=False)


def bars(ax: Axes, w: np.ndarray, zero: np.ndarray) -> None:
    """A bar for each weight, with an arrow if it leaves the panel, and a hollow dot for each zero.

    Parameters
    ----------
    w : (D′,) weights. Bar j stands at x = j, on axes that reach equally far above and below 0.
    zero : (D′,) booleans, true for the weights to mark as zero.
    """
    j = np.arange(len(w))
    top = ax.get_ylim()[1]
    ax.plot(ax.get_xlim(), [0, 0], **GUIDE)
    sticks(ax, j, 0, w, linewidth=14, color="#555555")
    ax.plot(j[zero], np.zeros_like(j[zero]), "o", color=INK, markerfacecolor="white", label="zero weight")
    for side, tip in [(1, "^"), (-1, "v")]:
        over = j[side * w > top]
        if len(over) > 0:
            ax.plot(over, np.full(len(over), 0.93 * side * top), tip, color="white", markersize=8)
