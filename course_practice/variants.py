"""One question with its numbers filled in, as plain data. Every text is Markdown with $formulas$."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from numpy.random import Generator

from .figures import Figure
from .redraw import require

TWO_DECIMALS = 0.0051


@dataclass(frozen=True)
class Number:
    prompt: str
    answer: float
    tolerance: float  # absolute, for the slips too
    slips: tuple[tuple[float, str], ...]
    marks: int


@dataclass(frozen=True)
class Option:
    text: str
    right: bool
    why: str  # shown to a student who gets this option wrong, by taking it or by leaving it


@dataclass(frozen=True)
class Choice:
    """The marks go to exactly the right options. Those of "points" are the labels of the figure's points."""

    prompt: str
    mode: Literal["one", "all", "points"]
    options: tuple[Option, ...]
    marks: int

    @property
    def answer(self) -> set[str]:
        return {option.text for option in self.options if option.right}


@dataclass(frozen=True)
class Variant:
    text: str
    parts: Sequence[Number | Choice]
    working: str
    figure: Figure | None = None
    given: dict[str, Any] = field(default_factory=dict, compare=False)  # the data as shown, for tests

    def __post_init__(self) -> None:
        if not self.parts or not all(isinstance(part, Number | Choice) for part in self.parts):
            raise ValueError("A variant's parts are a list of number(), choice(), select() and pick().")
        texts = [self.text, self.working]
        for part in self.parts:
            pairs = part.slips if isinstance(part, Number) else [(o.text, o.why) for o in part.options]
            texts += [part.prompt, *(str(text) for pair in pairs for text in pair)]
        if lost := re.search(r"[\x00-\x09\x0b-\x1f]\w*", " ".join(texts)):
            raise ValueError(
                f'Python read the backslash in {lost[0]!r} itself. Use a raw string: r"…" or rf"…".'
            )
        labels = set(self.figure.points) if self.figure else set()
        for part in (part for part in self.parts if isinstance(part, Choice)):
            if part.mode == "points" and {option.text for option in part.options} != labels:
                raise ValueError("The labels in pick() must be those of the figure's points.")

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @property
    def content(self) -> str:
        """The same for two variants that differ only in the order of their parts or options."""
        parts = [
            [part.prompt, *(sorted(o.text for o in part.options) if isinstance(part, Choice) else [])]
            for part in self.parts
        ]
        figure = self.figure and (self.figure.alt, self.given)
        return repr((self.text, sorted(parts), figure))


def number(
    prompt: str,
    answer: Any,
    slips: Iterable[tuple[Any, str]] = (),
    *,
    tolerance: float | None = None,
    marks: int = 1,
) -> Number:
    """A part that is answered with a number. Each slip is a wrong value, and what to say to it.

    By default, three significant figures are enough, and so are two decimals from 0.1 up.
    If a slip would earn the marks, the question is drawn again.
    """
    answer = round(float(answer), 12) + 0.0  # no -0.0
    require(math.isfinite(answer), f"the answer to {prompt!r} is {answer}")
    if tolerance is None:
        fractional = max(0.005 * abs(answer), min(TWO_DECIMALS, 0.05 * abs(answer)))
        tolerance = TWO_DECIMALS if math.isclose(answer, round(answer), abs_tol=1e-9) else fractional
    kept: list[tuple[float, str]] = []
    for value, message in slips:
        require(not abs(value - answer) <= 2 * tolerance, f"the slip {message!r} gives the right answer")
        if math.isfinite(value) and all(abs(value - other) > 2 * tolerance for other, _ in kept):
            kept.append((round(float(value), 12) + 0.0, message))
    return Number(prompt, answer, float(tolerance), tuple(kept), marks)


def choice(
    rng: Generator | None, prompt: str, right: str, wrong: Mapping[str, str], *, marks: int = 1
) -> Choice:
    """A part with one right option. `wrong` maps each other option to why it is wrong.

    The options are shuffled. With None for `rng` they are sorted, which suits "A", "B", "C".
    """
    return Choice(prompt, "one", _options(rng, {right: ""}, wrong), marks)


def select(
    rng: Generator | None, prompt: str, right: Mapping[str, str], wrong: Mapping[str, str], *, marks: int = 2
) -> Choice:
    """A "select all that apply" part. Both mappings go from an option to its reason."""
    return Choice(prompt, "all", _options(rng, right, wrong), marks)


def pick(prompt: str, right: Mapping[str, str], wrong: Mapping[str, str], *, marks: int = 2) -> Choice:
    """A part that is answered by picking points. Both mappings go from a point's label to its reason."""
    return Choice(prompt, "points", _options(None, right, wrong), marks)


def _options(rng: Generator | None, right: Mapping[str, str], wrong: Mapping[str, str]) -> tuple[Option, ...]:
    require(right and wrong, "a part needs a right option and a wrong one")
    require(not right.keys() & wrong.keys(), "an option is both right and wrong")
    options = [Option(str(text), text in right, why) for text, why in sorted({**right, **wrong}.items())]
    return tuple(options if rng is None else (options[i] for i in rng.permutation(len(options))))
