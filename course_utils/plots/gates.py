"""Logic gates: a truth table, its four points in data space, and its four constraints in weight space.

Throughout, `y` holds a gate's labels, 0 or 1, and `z` its scores, in the order of `INPUTS`.
"""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from ._boundaries import clip, corners, fill
from ._marks import BLUE, INK, ORANGE, RED, Look, classes, crosses

INPUTS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
ROWS = [f"({x1}, {x2})" for x1, x2 in INPUTS]
VIEW = (-0.75, 1.75)  # both axes of data space
_NAME_SPOTS = INPUTS + (INPUTS - 0.5) * [0.6, 0.44]
GREEN = "#00694D"
STAR: Look = dict(marker="*", color=INK, markeredgecolor="white", markersize=17, zorder=5, clip_on=False)
FEASIBLE: Look = dict(color="#DDFBE6", alpha=1, label="feasible region")
_CENTERED: Look = dict(ha="center", va="center")
_TAG: Look = _CENTERED | dict(bbox=dict(facecolor="white", edgecolor="none", pad=1.5), zorder=3)
_TABLE_X = (0.05, 0.16, 0.29, 0.52, 0.71)
_TABLE_Y = (0.67, 0.51, 0.35, 0.19)
_DASHED = (0, (3, 2))


def number(value: float) -> str:
    """`value` as short text, with a true minus sign, and never −0."""
    return f"{value + 0.0:g}".replace("-", "−")


def _draw(ax: Axes, x: ArrayLike, y: ArrayLike, **look: Any) -> None:
    """Like `ax.plot`, but quicker: it does not update the data limits."""
    ax.add_artist(Line2D(x, y, **look))


def table_frame(ax: Axes, y: ArrayLike) -> None:
    """The headings of a truth table, its inputs and its labels y (4,), on axes from 0 to 1."""
    ax.set_axis_off()
    rows = [["$x_1$", "$x_2$", "$y$", "score $z$", r"$\hat y$"], *np.column_stack([INPUTS, y])]
    for height, row in zip((0.85, *_TABLE_Y), rows):
        for across, entry in zip(_TABLE_X, row):
            ax.text(across, height, str(entry), size=15, **_CENTERED)
    _draw(ax, [0, 0.88, np.nan, 0.37, 0.37], [0.77, 0.77, np.nan, 0.11, 0.92], color=INK, linewidth=1)


def table(ax: Axes, y: np.ndarray, z: np.ndarray) -> None:
    """Fill in `table_frame`: each score of z (4,), its prediction, and ✓ if that matches y (4,), or ✗."""
    for height, label, score in zip(_TABLE_Y, y, z):
        prediction = int(score >= 0)
        mark, color = ("✓", GREEN) if prediction == label else ("✗", RED)
        ax.text(_TABLE_X[3], height, number(score), size=15, **_CENTERED)
        ax.text(0.69, height, f"{prediction}     {mark}", size=15, color=color, va="center")


def name_points(ax: Axes) -> None:
    """Write each input's coordinates beside its place in data space."""
    for (across, height), name in zip(_NAME_SPOTS, ROWS):
        ax.text(across, height, name, size=10.5, **_CENTERED)


def points(ax: Axes, y: np.ndarray, z: np.ndarray, rows: int = 4) -> None:
    """The four inputs in data space, marked by their labels y (4,).

    The first `rows` of them get a cross if their score in z (4,) misclassifies them. The rest are hollow.
    """
    classes(ax, INPUTS[:rows], y[:rows], names=["y = 0", "y = 1"], markersize=11)
    if rows < 4:
        classes(ax, INPUTS[rows:], y[rows:], faint=True)
    is_wrong = (z >= 0) != y
    crosses(ax, INPUTS[:rows][is_wrong[:rows]], label="misclassified", markersize=17)


def normal(ax: Axes, w: np.ndarray, b: float) -> None:
    """An arrow of fixed length along w (2,), from the decision boundary wᵀx + b = 0.

    It starts where it is clear of the points and their names. If w is zero there is no arrow.
    """
    if not np.any(w):
        return
    length = np.hypot(*w)
    along = w / length
    side = np.array([-w[1], w[0]]) / length
    nearest_to_center = 0.5 - along * (w.sum() / 2 + b) / length  # of the boundary's points
    foot = _clearest_foot(nearest_to_center, along, side)
    tip = foot + 0.32 * along
    barbs = [tip - 0.11 * along + sign * 0.06 * side for sign in (-1, 1)]
    _draw(ax, *np.transpose([foot, tip, barbs[0], tip, barbs[1]]), color=INK, linewidth=1.6)


def _clearest_foot(start: np.ndarray, along: np.ndarray, side: np.ndarray) -> np.ndarray:
    """Slide an arrow sideways from `start`, and return the nearest place where it has enough room."""
    shifts = np.linspace(-1.2, 1.2, 25)
    feet = start + shifts[:, None] * side
    middles = feet + 0.17 * along
    marks = np.vstack([INPUTS, _NAME_SPOTS])
    to_marks = np.linalg.norm(middles[:, None] - marks, axis=2).min(axis=1)
    to_frame = VIEW[1] - 0.5 - np.abs(middles - 0.5).max(axis=1)
    room = np.minimum(to_marks, to_frame + 0.1).clip(max=0.32)  # more than this is no better
    penalty = 0.01 * np.abs(shifts - 0.01)  # a little off center, so that the two sides never tie
    return feet[np.argmax(room - penalty)]


def survivors(window: np.ndarray, offsets: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The corners (K, 2) of the feasible region of the first len(y) rows. K is 0 if it is empty.

    `window` (4, 2) has the corners of the part of the (w₁, w₂) plane to search. Row n has the label y[n] and
    the score xₙᵀ(w₁, w₂) + offsets[n].
    """
    # Clipping keeps every edge, strict or not. No input is negative, so raising w₁ and w₂ a little moves a
    # solution off its ties. Hence no area means no solution.
    region = window
    empty = window[:0]
    for x, offset, label in zip(INPUTS, offsets, y):
        if not x.any() and (offset >= 0) != label:
            return empty
        sign = 1 if label else -1
        region, _ = clip(region, sign * x, sign * offset)
    return region if len(region) >= 3 else empty


def cuts(ax: Axes, offsets: np.ndarray, y: np.ndarray, w: np.ndarray) -> bool:
    """The constraints of the first len(y) rows in weight space, with a star at w = (w₁, w₂).

    Row n has the label y[n] and the score xₙᵀw + offsets[n]. The weights that violate it get a layer of
    gray. Its line is dashed if the inequality is strict, and red if the star violates it. The feasible
    region is green, with its excluded corners hollow. Returns whether any of that region is in view.
    """
    window = corners(ax)
    X = INPUTS[: len(y)]
    offsets = offsets[: len(y)]
    region = survivors(window, offsets, y)
    scores = np.round(X @ w + offsets, 9)  # so that 0.3 − 0.1 − 0.2 is a tie
    is_violated = (scores >= 0) != y
    fill(ax, region, **FEASIBLE)

    for n, (x, offset, label) in enumerate(zip(X, offsets, y)):
        sign = -1 if label else 1
        forbidden, ends = clip(window, sign * x, sign * offset)
        if x.any() or is_violated[n]:  # row (0, 0) has no line: it forbids everything or nothing
            fill(ax, forbidden, color="black", alpha=0.15)
        if len(ends) < 2:
            continue
        color = RED if is_violated[n] else "#444444"
        edge = region[np.isclose(region @ x + offset, 0)]
        _constraint_line(ax, ends, edge, color, is_strict=not label)
        others = [m for m in range(1, len(y)) if m != n]
        across, height = _clear_end(ends, np.ptp(window) / 10, X[others], offsets[others])
        ax.text(across, height, ROWS[n], size=10.5, color=color, **_TAG)

    excluded = _excluded_corners(region, X[1:], offsets[1:], y[1:])
    _draw(ax, *excluded.T, marker="o", linestyle="none", color=INK, markerfacecolor="white", markersize=6)
    if len(region) == 0:
        words = "row (0, 0)\nis violated" if is_violated[0] else "no feasible\nweights"
        ax.text(*_message_spot(window, offsets[0], w), words, transform=ax.transAxes, weight="bold", **_TAG)
    _draw(ax, [], [], color=INK, linewidth=1.2, label="edge included")
    _draw(ax, [], [], color=INK, linewidth=1.2, linestyle=_DASHED, label="edge excluded")
    _draw(ax, w[:1], w[1:], **STAR)
    return len(region) > 0


def _constraint_line(ax: Axes, ends: np.ndarray, edge: np.ndarray, color: str, is_strict: bool) -> None:
    """A thin line between `ends`. It is thick along `edge`, its part of the feasible region's outline."""
    thin: Look = dict(color=color, linewidth=1.2, linestyle=_DASHED if is_strict else "-")
    thick: Look = dict(color=color, linewidth=2.6, linestyle=(0, (1.8, 1.2)) if is_strict else "-")
    if len(edge) != 2:
        _draw(ax, *ends.T, **thin)
        return
    # The thin line stops at the thick one, or it would show through the gaps between its dashes.
    start, edge_start, edge_end, end = sorted([*ends.tolist(), *edge.tolist()])
    gap = [np.nan, np.nan]
    _draw(ax, *np.transpose([start, edge_start, gap, edge_end, end]), **thin)
    _draw(ax, *edge.T, **thick)


def _excluded_corners(region: np.ndarray, X: np.ndarray, offsets: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The corners where two constraints meet, and at least one of them is strict."""
    is_on_line = np.isclose(region @ X.T + offsets, 0)  # a row for each corner, a column for each constraint
    is_on_two = is_on_line.sum(axis=1) > 1
    is_on_strict = is_on_line[:, y == 0].any(axis=1)
    return region[is_on_two & is_on_strict]


def _message_spot(window: np.ndarray, bias: float, star: np.ndarray) -> tuple[float, float]:
    """A place for two lines of text, as fractions of the axes: away from the constraints and the star."""
    across, height = (0.24, 0.24) if bias <= 0 else (0.76, 0.76)
    if window[0, 0] != -window[2, 0]:  # an off-center window has room at the upper right
        across, height = 0.72, 0.76
    star_across, star_height = (star - window.min(axis=0)) / np.ptp(window, axis=0)
    covers_star = abs(star_across - across) < 0.24 and abs(star_height - height) < 0.13
    if covers_star:
        height = star_height + (0.13 if star_height < height else -0.13)
    return across, height


def _clear_end(ends: np.ndarray, inset: float, normals: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """A place for a label: near whichever end of a segment is further from the other lines."""
    ends = np.array(sorted(ends.tolist()))
    inwards = np.sign(ends[1] - ends[0]) * inset
    places = np.array([ends[0] + inwards, ends[1] - inwards])
    to_nearest_line = np.abs(places @ normals.T + offsets).min(axis=1, initial=np.inf)
    return places[to_nearest_line.argmax()]


def report(y: np.ndarray, z: np.ndarray, w: ArrayLike) -> str:
    """Two lines of text on the first len(y) rows: which are misclassified, and which are ties.

    z (4,) holds the scores under the weights w = (w₀, w₁, w₂), which may have a fourth entry for x₁x₂.
    """
    z = z[: len(y)]
    w = np.asarray(w)
    is_wrong = (z >= 0) != y
    if is_wrong.any():
        verdict = f"Misclassified: {_names_of(is_wrong)}."
    elif len(y) == 4:
        verdict = "Every row is correct."
    else:
        verdict = "No row in use is misclassified."
    weights = ", ".join(number(weight) for weight in w)
    return f"w = ({weights}). {verdict}\n{_boundary_remark(z, w)}"


def _boundary_remark(z: np.ndarray, w: np.ndarray) -> str:
    if not w[1:].any():
        return f"No boundary: every input has z = {number(w[0])}, so ŷ = {int(w[0] >= 0)}."
    if len(w) == 3:
        view_corners = np.array([[1, x1, x2] for x1, x2 in product(VIEW, VIEW)])
        sides = set(np.sign(view_corners @ w))
        if len(sides) == 1:
            return "The decision boundary is out of view."
    if (z == 0).any():
        return f"A tie at {_names_of(z == 0)}: z = 0 gives ŷ = 1."
    return "No ties."


def _names_of(is_chosen: np.ndarray) -> str:
    return ", ".join(ROWS[n] for n in np.flatnonzero(is_chosen))


def gallery(ax: Axes, tables: Mapping[str, np.ndarray], weights: Mapping[str, Any]) -> None:
    """Small pictures of gates, eight to a row, each with its decision boundary.

    `tables` maps a gate's name to its labels (4,). `weights` maps the name to (w₀, w₁, w₂), or to None if
    the gate is not linearly separable.
    """
    ax.set_axis_off()
    tile = np.array([[-0.5, -0.5], [1.5, -0.5], [1.5, 1.5], [-0.5, 1.5]])
    rows, columns = np.divmod(np.arange(len(tables)), 8)
    origins = np.column_stack([2.4 * columns, -3.1 * rows])
    for name, origin in zip(tables, origins):
        w = weights[name]
        title = name.replace(" NOT", "\nNOT")
        ax.text(origin[0] + 0.5, origin[1] + 1.58, title, size=10.5, ha="center", va="bottom", linespacing=1)
        if w is None:
            fill(ax, tile + origin, facecolor="none", edgecolor=RED, alpha=1, linewidth=2)
            across, height = origin + 0.5
            ax.text(across, height, "no line", size=10.5, color=RED, weight="bold", **_CENTERED)
            continue
        for sign, color in [(1, ORANGE), (-1, BLUE)]:
            side, ends = clip(tile, sign * w[1:], sign * w[0])
            fill(ax, side + origin, color=color)
        _draw(ax, *(ends + origin).T, color=INK)
    everything = (origins[:, None] + INPUTS).reshape(-1, 2)
    classes(ax, everything, np.concatenate(list(tables.values())), names=["y = 0", "y = 1"])
