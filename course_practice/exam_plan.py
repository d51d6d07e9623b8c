"""Choose the kinds of question that an exam asks."""

from collections.abc import Collection, Sequence
from typing import Protocol, TypeVar

from numpy.random import default_rng

from .kinds import WITH_FIGURE


class Askable(Protocol):
    """A kind of question, or a problem from a notebook."""

    @property
    def lesson(self) -> str: ...

    @property
    def form(self) -> str: ...

    @property
    def minutes(self) -> int: ...


K = TypeVar("K", bound=Askable)


def assemble(
    kinds: Sequence[K],
    minutes: float,
    seed: int,
    first: Collection[K] = (),
    named: Collection[K] = (),
    forms: Collection[str] = (),
) -> list[K]:
    """Kinds that fill the time, each once, in the order of `kinds`. The exam is shorter if they run out.

    Those in `named` go in, however long they take. Then, as far as they fit, come one of each of `forms`,
    one with a figure, those in `first`, and after that always a kind of the lesson and form that the exam
    has least of.
    """
    shuffled = [kinds[i] for i in default_rng(seed).permutation(len(kinds))]
    chosen = list(named)

    def rank(kind: K) -> tuple[bool, bool, bool, int]:
        """The kind with the lowest rank goes in next. False is lower than True."""
        same_lesson = [other for other in chosen if other.lesson == kind.lesson]
        same_form = [other for other in chosen if other.form == kind.form]
        brings_form = kind.form in forms and not same_form
        brings_figure = kind.form in WITH_FIGURE and not any(other.form in WITH_FIGURE for other in chosen)
        already_covered = 2 * total_minutes(same_lesson) + total_minutes(same_form)
        return not brings_form, not brings_figure, kind not in first, already_covered

    while True:
        minutes_left = minutes - total_minutes(chosen)
        candidates = [kind for kind in shuffled if kind not in chosen and kind.minutes <= minutes_left]
        if not candidates:
            return [kind for kind in kinds if kind in chosen]
        chosen.append(min(candidates, key=rank))


def total_minutes(kinds: Sequence[Askable]) -> int:
    return sum(kind.minutes for kind in kinds)
