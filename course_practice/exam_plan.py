"""Choose the kinds of question that an exam asks."""

from collections import Counter
from collections.abc import Collection, Sequence

from numpy.random import default_rng

from .kinds import WITH_FIGURE, Kind


def assemble(kinds: Sequence[Kind], minutes: float, seed: int, first: Collection[Kind] = ()) -> list[Kind]:
    """Kinds that fill the time, each once, in the order of `kinds`. The exam is shorter if they run out.

    One has a figure, if any such fits. After that, those in `first` go in, and then always a kind of the
    lesson and form that the exam has least of.
    """
    shuffled = [kinds[i] for i in default_rng(seed).permutation(len(kinds))]
    chosen: list[Kind] = []
    minutes_by_lesson: Counter[str] = Counter()
    minutes_by_form: Counter[str] = Counter()

    def rank(kind: Kind) -> tuple[bool, bool, int]:
        """The kind with the lowest rank goes in next. False is lower than True."""
        opens_without_figure = not chosen and kind.form not in WITH_FIGURE
        already_covered = 2 * minutes_by_lesson[kind.lesson] + minutes_by_form[kind.form]
        return opens_without_figure, kind not in first, already_covered

    minutes_left = minutes
    while True:
        candidates = [kind for kind in shuffled if kind not in chosen and kind.minutes <= minutes_left]
        if not candidates:
            return [kind for kind in kinds if kind in chosen]
        best = min(candidates, key=rank)
        chosen.append(best)
        minutes_left -= best.minutes
        minutes_by_lesson[best.lesson] += best.minutes
        minutes_by_form[best.form] += best.minutes
