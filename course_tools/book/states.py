"""Choose which combinations of a demo's controls to record.

All of them would be millions. A lesson mostly says "move this control", from the start or from a preset. So
each control is recorded finely along a line through each of those states, and the rest of the budget goes
to a coarser grid of all the controls together.
"""

from collections.abc import Callable, Iterable
from itertools import product
from math import prod

from .stops import MINOR, Axis

State = tuple[int, ...]  # for each axis, the number of its stop
LINES = 0.4  # the most of the budget that goes to the lines


def choose(axes: list[Axis], presets: Iterable[str], budget: int) -> list[State]:
    """At most `budget` states, the start first. But no preset, option or end is left out."""
    start = (0,) * len(axes)
    anchors = [start, *(tuple(axis.presets.get(name, 0) for axis in axes) for name in presets)]
    if prod(len(axis.stops) for axis in axes) <= budget:
        return list(dict.fromkeys([*anchors, *product(*(range(len(axis.stops)) for axis in axes))]))

    def lines(through: list[State], counts: list[int]) -> list[State]:
        return [
            (*anchor[:i], stop, *anchor[i + 1 :])
            for anchor in through
            for i, axis in enumerate(axes)
            for stop in [*range(counts[i]), *axis.presets.values()]
        ]

    cores = [axis.core for axis in axes]
    essential = [*anchors, *lines([start], cores)]
    if len({*essential, *lines(anchors, cores)}) > budget:
        return list(dict.fromkeys(essential))

    room = budget * (LINES if len(axes) > 1 else 1)
    fine = _grow(axes, cores, lambda counts: len(set(lines(anchors, counts))) <= room)
    chosen = dict.fromkeys([*anchors, *lines(anchors, fine)])

    def fits(counts: list[int]) -> bool:
        inside = sum(all(stop < count for stop, count in zip(state, counts)) for state in chosen)
        total = len(chosen) + prod(counts) - inside
        # A line must not be coarser than the grid, so it takes the grid's stops too.
        more = sum(max(count - least, 0) for count, least in zip(counts, fine))
        return total + more * len(anchors) <= budget

    coarse = _grow(axes, [1] * len(axes), fits)
    return list(dict.fromkeys([*chosen, *lines(anchors, coarse), *product(*map(range, coarse))]))


def _grow(axes: list[Axis], counts: list[int], fits: Callable[[list[int]], bool]) -> list[int]:
    """Give stops, for as long as they fit, to the axis that has the fewest for its share.

    Cores come first, apart from those of minor controls, which may be left with one stop.
    """
    growing = [i for i, axis in enumerate(axes) if counts[i] < len(axis.stops)]
    while growing:
        lacking = [i for i in growing if counts[i] < axes[i].core and axes[i].share > MINOR]
        i = min(lacking or growing, key=lambda i: counts[i] / axes[i].share)
        more = [*counts[:i], max(counts[i] + 1, axes[i].core), *counts[i + 1 :]]
        if more[i] <= len(axes[i].stops) and fits(more):
            counts = more
        else:
            growing.remove(i)
    return counts
