"""The stops of a `Points` control. Each is an arrangement of all its points.

The page lets a point be dragged to every arrangement that differs from the present one in that point alone.
"""

from itertools import product, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils.live import Points

from .stops import Stop, key

MOST = 450  # places of one point
Array = NDArray[np.float64]


def of_points(
    control: Points,
    values: list[Any],
    ax: Any,
    rows: list[int] | None,
    lattice: dict[str, Any],
    together: bool,
) -> tuple[list[Stop], int]:
    """From the start and from each preset, one point at a time; or, `together`, every combination.

    `rows` are the points that can be dragged, or None for all. `lattice` may give their x and y.
    """
    to_panel = ax.transData - ax.transAxes
    sets = [(value if control.labels is None else value[0]).reshape(-1, 2) for value in values]
    start = sets[0]
    if rows and not set(rows) <= set(range(len(start))):
        raise ValueError(f"The cell's metadata names point {rows}, but they run from 0 to {len(start) - 1}.")

    def moved(X: Array, other: Array) -> list[int]:
        return np.flatnonzero(np.any(other != X, axis=1)).tolist()

    def is_alike(i: int) -> bool:
        same_labels = control.labels is None or np.array_equal(values[i][1], values[0][1])
        return sets[i].shape == start.shape and same_labels

    def stop(base: int, X: Array) -> Stop:
        base = 0 if is_alike(base) else base
        changes = [number for row in moved(X, sets[base]) for number in (row, *X[row])]
        name = key(*X[0]) if len(start) == 1 and not base else f"set{base}," * bool(base) + key(*changes)
        value = X.reshape(values[base].shape) if control.labels is None else (X, values[base][1])
        rank = base, moved(X, sets[base]), changes
        return Stop(value, name.strip(",") or "start", at=to_panel.transform(X).round(4).tolist(), rank=rank)

    def placed(base: int, places: dict[int, Array]) -> Stop:
        X = sets[base].copy()
        X[list(places)] = list(places.values())
        return stop(base, X)

    def places(base: int, row: int) -> list[Array]:
        home, free = sets[base][row], [name in lattice for name in "xy"] if lattice else control.moves
        found = np.unique(np.where(free, _lattice(control, to_panel, home, lattice), home), axis=0)
        return [home, *found[_spread(ax.transData.transform(found), ax.transData.transform(home))]]

    lines = []
    for base, X in enumerate(sets):
        movable = rows if rows is not None and is_alike(base) else list(range(len(X)))
        if together and not base:
            given = [sets[i] for i in range(len(sets)) if is_alike(i)]
            each = [[*(other[row] for other in given), *places(0, row)] for row in movable]
            if np.prod([len(own) for own in each], dtype=float) > 1e5:
                raise ValueError(
                    "Points that move `together` have too many combinations. Give fewer `stops`."
                )
            picks = sorted(product(*(range(len(own)) for own in each)), key=max)
            lines.append([placed(0, {r: own[i] for r, own, i in zip(movable, each, pick)}) for pick in picks])
        elif not base or not is_alike(base) or (len(moved(X, start)) > 1 and not together):
            lines += [[placed(base, {row: place}) for place in places(base, row)] for row in movable]
    others = [found for turn in zip_longest(*lines) for found in turn if found]
    return [*(stop(i, X) for i, X in enumerate(sets)), *others], 9 * len(lines)


def _lattice(control: Points, to_panel: Any, home: Array, given: dict[str, Any]) -> Array:
    """By default it runs through the point's own place, and is finer if the point keeps to a line."""
    if given:
        ranges = [given.get(name, [here, here, 1]) for name, here in zip("xy", home)]
        sides = [np.arange(first, last + step / 2, step) for first, last, step in ranges]
        return np.array(list(product(*sides))).round(9)
    count = 41 if control.step is not None or not control.moves.all() else 20
    sides = [np.arange(fraction % (1 / count), 1, 1 / count) for fraction in to_panel.transform(home)]
    fractions = product(*(side if moves else side[:1] for side, moves in zip(sides, control.moves)))
    return np.array([control.place(fraction, to_panel) for fraction in fractions]).round(9)


def _spread(pixels: Array, home: Array) -> list[int]:
    """An order in which each next place is the farthest from all before it."""
    gaps = np.linalg.norm(pixels - home, axis=1)
    order: list[int] = []
    while len(order) < MOST and gaps.max() > 1e-3:
        order.append(int(gaps.round(6).argmax()))
        gaps = np.minimum(gaps, np.linalg.norm(pixels - pixels[order[-1]], axis=1))
    return order
