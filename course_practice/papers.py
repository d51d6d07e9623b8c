"""Choose the questions of an exam."""

from collections import Counter
from collections.abc import Collection, Sequence

from numpy.random import default_rng

from .kinds import WITH_FIGURE, Kind


def assemble(kinds: Sequence[Kind], minutes: float, seed: int, first: Collection[Kind] = ()) -> list[Kind]:
    """Kinds that fill the time, each once, in the order of `kinds`. The paper is shorter if they run out.

    One has a figure, if any such fits. After that, those in `first` go in, and then always a kind of the
    lesson and form that the paper has least of.
    """
    left = [kinds[i] for i in default_rng(seed).permutation(len(kinds))]
    paper: list[Kind] = []
    spent: Counter[str] = Counter()  # minutes, by lesson and by form

    def rank(kind: Kind) -> tuple[bool, bool, int]:
        lacks_figure = not paper and kind.form not in WITH_FIGURE
        return lacks_figure, kind not in first, 2 * spent[kind.lesson] + spent[kind.form]

    while left := [kind for kind in left if kind not in paper and kind.minutes <= minutes]:
        paper.append(best := min(left, key=rank))
        minutes -= best.minutes
        spent.update({best.lesson: best.minutes, best.form: best.minutes})
    return [kind for kind in kinds if kind in paper]
