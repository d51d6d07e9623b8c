"""The stops of a `Points` control. Each is an arrangement of all its points.

The page lets a point be dragged to every arrangement that differs from the present one in that point alone.
A base is an arrangement from which points are moved: number 0 is the default, and the others are presets.
"""

from itertools import product, zip_longest
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils.live import Points

from .stops import Candidates, Stop, url_key

MOST_PLACES = 450  # of one point
FEWEST_PLACES = 9
MOST_COMBINATIONS = 100_000
Array = NDArray[np.float64]


def of_points(
    control: Points,
    values: list[Any],
    ax: Any,
    rows: list[int] | None,
    lattice: dict[str, Any],
    together: bool,
) -> Candidates:
    """From the default and from each preset, one point at a time; or, `together`, every combination.

    `rows` are the points that can be dragged, or None for all. `lattice` may give their x and y.
    """
    arranger = _Arranger(control, values, ax, lattice)
    count = len(arranger.bases[0])
    if rows and not set(rows) <= set(range(count)):
        raise ValueError(f"The cell's metadata names point {rows}, but they run from 0 to {count - 1}.")

    series = []  # lists of stops, each with the most useful first
    for base, X in enumerate(arranger.bases):
        movable = list(range(len(X)))
        if rows is not None and arranger.is_like_default(base):
            movable = rows
        if together and base == 0:
            series.append(arranger.combinations(movable))
        elif not arranger.is_reached_from_default(base, together):
            series += [arranger.moves(base, row) for row in movable]

    others = []
    for one_of_each in zip_longest(*series):
        others += [stop for stop in one_of_each if stop]
    given = [arranger.stop(base, X) for base, X in enumerate(arranger.bases)]
    return Candidates("point", given, others, fewest=FEWEST_PLACES * len(series))


class _Arranger:
    """Makes the stops of one control."""

    def __init__(self, control: Points, values: list[Any], ax: Any, lattice: dict[str, Any]) -> None:
        self.control = control
        self.values = values  # with labels, each is the pair (X, labels)
        self.lattice = lattice
        self.to_pixels = ax.transData
        self.to_panel = ax.transData - ax.transAxes
        points = values if control.labels is None else [X for X, _ in values]
        self.bases: list[Array] = [X.reshape(-1, 2) for X in points]

    def is_like_default(self, base: int) -> bool:
        """Whether it has the default's points, perhaps in other places."""
        if self.bases[base].shape != self.bases[0].shape:
            return False
        return self.control.labels is None or np.array_equal(self.values[base][1], self.values[0][1])

    def is_reached_from_default(self, base: int, together: bool) -> bool:
        """Whether it is a preset that a reader gets to by dragging, and so needs no moves of its own."""
        if base == 0 or not self.is_like_default(base):
            return False
        return together or len(_moved_rows(self.bases[base], self.bases[0])) <= 1

    def moves(self, base: int, row: int) -> list[Stop]:
        return [self._placed(base, {row: place}) for place in self._places(base, row)]

    def combinations(self, rows: list[int]) -> list[Stop]:
        """Every way to place the points `rows` of the default arrangement, the most useful first."""
        alike = [X for base, X in enumerate(self.bases) if self.is_like_default(base)]
        places = {}  # for each point: where the default and the presets put it, and then the rest
        for row in rows:
            places[row] = [X[row] for X in alike] + self._places(0, row)
        counts = [len(places[row]) for row in rows]
        if prod(counts) > MOST_COMBINATIONS:
            raise ValueError("Points that move `together` have too many combinations. Give fewer `stops`.")
        all_picks = product(*map(range, counts))  # a pick is an index into one point's places
        found = []
        # A budget cuts this list short, so every point gets its nth place before any gets its next.
        for picks in sorted(all_picks, key=max):
            chosen = {row: places[row][pick] for row, pick in zip(rows, picks)}
            found.append(self._placed(base=0, places=chosen))
        return found

    def stop(self, base: int, X: Array) -> Stop:
        """It is named for how it differs from the default, or if it cannot be, from its base."""
        if self.is_like_default(base):
            base = 0
        moved = _moved_rows(X, self.bases[base])
        changes = []
        for row in moved:
            changes += [row, *X[row]]

        if base != 0:
            key = f"set{base},{url_key(*changes)}".strip(",")
        elif len(X) == 1:
            key = url_key(*X[0])
        else:
            key = url_key(*changes) or "start"

        given = self.values[base]
        value = X.reshape(given.shape) if self.control.labels is None else (X, given[1])
        return Stop(value, key, at=self.to_panel.transform(X).round(4).tolist(), rank=(base, moved, changes))

    def _placed(self, base: int, places: dict[int, Array]) -> Stop:
        X = self.bases[base].copy()
        for row, place in places.items():
            X[row] = place
        return self.stop(base, X)

    def _places(self, base: int, row: int) -> list[Array]:
        """Where one point can go: its own place, and then ever finer over the panel."""
        home = self.bases[base][row]
        if self.lattice:
            found = _given_lattice(self.lattice, home)
            is_free = ["x" in self.lattice, "y" in self.lattice]
        else:
            found = self._default_lattice(home)
            is_free = list(self.control.free_axes)
        found = np.unique(np.where(is_free, found, home), axis=0)
        order = _spread(self.to_pixels.transform(found), self.to_pixels.transform(home))
        return [home, *found[order]]

    def _default_lattice(self, home: Array) -> Array:
        """It runs through the point's own place, and is finer if the point keeps to steps or to a line."""
        is_bound = self.control.step is not None or not self.control.free_axes.all()
        spacing = 1 / 41 if is_bound else 1 / 20
        sides = []
        for fraction, moves in zip(self.to_panel.transform(home), self.control.free_axes):
            side = np.arange(fraction % spacing, 1, spacing)
            sides.append(side if moves else side[:1])
        places = [self.control.place(fractions, self.to_panel) for fractions in product(*sides)]
        return np.array(places).round(9)


def _given_lattice(lattice: dict[str, Any], home: Array) -> Array:
    sides = []
    for name, here in zip("xy", home):
        first, last, step = lattice.get(name, [here, here, 1])
        sides.append(np.arange(first, last + step / 2, step))
    return np.array(list(product(*sides))).round(9)


def _moved_rows(X: Array, other: Array) -> list[int]:
    return np.flatnonzero(np.any(other != X, axis=1)).tolist()


def _spread(pixels: Array, home: Array) -> list[int]:
    """An order in which each next place is the farthest from all before it."""
    gaps = np.linalg.norm(pixels - home, axis=1)
    order: list[int] = []
    while len(order) < MOST_PLACES and gaps.max() > 1e-3:
        farthest = int(gaps.round(6).argmax())
        order.append(farthest)
        gaps = np.minimum(gaps, np.linalg.norm(pixels - pixels[farthest], axis=1))
    return order
