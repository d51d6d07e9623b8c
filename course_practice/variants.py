"""One question with its numbers filled in, as plain data. Every text is Markdown with $formulas$."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import Any, Literal

from numpy.random import Generator

from . import precision
from .figures import Figure
from .neat import tex
from .redraw import require

# What Python makes of "\frac" or "\theta" in a string that is not raw: a control character, and the rest.
_SWALLOWED_BACKSLASH = re.compile(r"[\x00-\x09\x0b-\x1f]\w*")
_FORMULA = re.compile(r"\$+([^$]*)\$+")


@dataclass(frozen=True)
class Number:
    prompt: str
    answer: float
    tolerance: float  # absolute, for the slips too
    slips: tuple[tuple[float, str], ...]
    marks: int

    @property
    def instruction(self) -> str:
        """What every view adds to the prompt. Empty where the usual instruction is enough."""
        return precision.instruction(self.answer, self.tolerance)

    @property
    def answer_latex(self) -> str:
        """The answer for a key: a neat fraction if it is one, but never too short to earn the marks."""
        if self.instruction or abs(self.answer) < precision.NOISE:
            return precision.format_answer(self.answer, self.tolerance)
        return tex(self.answer)

    @property
    def texts(self) -> list[str]:
        return [self.prompt, *(message for _, message in self.slips)]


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

    @property
    def texts(self) -> list[str]:
        return [self.prompt, *_option_texts(self.options)]


@dataclass(frozen=True)
class Line:
    """One step of a derivation. Its options are the right line and the usual slips."""

    text: str
    reason: str
    options: tuple[Option, ...]
    marks: int


@dataclass(frozen=True)
class Derivation:
    """On a screen it is built by choosing each next line. On paper the prompt stands alone."""

    prompt: str
    lines: tuple[Line, ...]

    @property
    def marks(self) -> int:
        return sum(line.marks for line in self.lines)

    @property
    def texts(self) -> list[str]:
        texts = [self.prompt]
        for line in self.lines:
            texts += [line.reason, *_option_texts(line.options)]
        return texts


@dataclass(frozen=True)
class Written:
    """An answer in words, which a person marks. Each point of the rubric is worth one mark."""

    prompt: str
    answer: str
    rubric: tuple[str, ...]

    @property
    def marks(self) -> int:
        return len(self.rubric)

    @property
    def texts(self) -> list[str]:
        return [self.prompt, self.answer, *self.rubric]


FreePart = Derivation | Written  # on paper and in an LMS, a person marks these
Part = Number | Choice | FreePart


def _option_texts(options: Iterable[Option]) -> list[str]:
    texts = []
    for option in options:
        texts += [option.text, option.why]
    return texts


@dataclass(frozen=True)
class Variant:
    text: str
    parts: Sequence[Part]
    working: str
    figure: Figure | None = None
    given: dict[str, Any] = field(default_factory=dict, compare=False)  # the data as shown, for tests
    section: str = ""  # the heading that teaches it, if that is not its kind's

    def __post_init__(self) -> None:
        if not self.parts or not all(isinstance(part, Part) for part in self.parts):
            raise ValueError(
                "A variant's parts are a list of number(), choice(), select(), pick(), derivation() "
                "and written()."
            )
        self._check_backslashes()
        self._check_labels()

    @property
    def texts(self) -> list[str]:
        texts = [self.text, self.working]
        for part in self.parts:
            texts += part.texts
        return [str(text) for text in texts]

    def _check_backslashes(self) -> None:
        swallowed = _SWALLOWED_BACKSLASH.search(" ".join(self.texts))
        if swallowed:
            raise ValueError(
                f'Python read the backslash in {swallowed[0]!r} itself. Use a raw string: r"…" or rf"…".'
            )

    def _check_labels(self) -> None:
        labels = set(self.figure.points) if self.figure else set()
        for part in self.parts:
            if not isinstance(part, Choice) or part.mode != "points":
                continue
            if {option.text for option in part.options} != labels:
                raise ValueError("The labels in pick() must be those of the figure's points.")

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @property
    def part_labels(self) -> list[str]:
        """What stands before each prompt: "(a) ", "(b) " and so on, or nothing before an only part."""
        if len(self.parts) == 1:
            return [""]
        return [f"({letter}) " for letter in ascii_lowercase[: len(self.parts)]]

    @property
    def content(self) -> str:
        """The same for two variants that differ only in the order of their parts or options."""
        parts = []
        for part in self.parts:
            options = part.options if isinstance(part, Choice) else ()
            parts.append([part.prompt, *sorted(option.text for option in options)])
        figure = (self.figure.alt, self.given) if self.figure else None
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

    By default a whole number must be exact. For any other, three significant figures are enough, and so are
    two decimals from 0.1 up. Where three figures are too few, the student is told how many to give.
    If a slip would earn the marks, the question is drawn again.
    """
    if tolerance is not None and not 0 <= tolerance < math.inf:
        raise ValueError(f"The tolerance must be a number from 0 up, and not {tolerance}.")
    answer = precision.without_noise(float(answer), tolerance)
    require(math.isfinite(answer), f"the answer to {prompt!r} is {answer}")
    if tolerance is None:
        tolerance = precision.default_tolerance(answer)
    return Number(prompt, answer, float(tolerance), _distinct_slips(slips, answer, tolerance), marks)


def _distinct_slips(
    slips: Iterable[tuple[Any, str]], answer: float, tolerance: float
) -> tuple[tuple[float, str], ...]:
    """The slips that a typed number can tell apart. Of two whose ranges overlap, the first is kept."""
    kept: list[tuple[float, str]] = []
    for value, message in slips:
        if not math.isfinite(value):
            continue
        value = precision.without_noise(float(value), tolerance)
        require(abs(value - answer) > 2 * tolerance, f"the slip {message!r} gives the right answer")
        if all(abs(value - earlier) > 2 * tolerance for earlier, _ in kept):
            kept.append((value, message))
    return tuple(kept)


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


def line(text: str, reason: str, wrong: Mapping[str, str], *, marks: int = 1) -> Line:
    """A step of a derivation, and the reason for it. `wrong` maps each usual slip to why it is wrong."""
    _check_text(text, "A line")
    _check_text(reason, f"The reason for the line {text}")
    if not isinstance(wrong, Mapping) or not wrong:
        raise ValueError(f"The line {text} needs a dict from each wrong line to why it is wrong.")
    for slip, why in wrong.items():
        _check_text(slip, "A wrong line")
        _check_text(why, f"Why the line {slip} is wrong")
    if not isinstance(marks, int) or marks < 1:
        raise ValueError(f"A line's marks must be a whole number from 1 up, and not {marks!r}.")
    return Line(text, reason, _options(None, {text: ""}, wrong), marks)


def derivation(rng: Generator, prompt: str, lines: Iterable[Line]) -> Derivation:
    """A part that is an argument, line by line. The prompt is a whole task, such as "Show that …"."""
    _check_text(prompt, "A derivation's prompt")
    lines = tuple(lines)
    if not lines or not all(isinstance(step, Line) for step in lines):
        raise ValueError("A derivation's lines are a list of line().")
    return Derivation(prompt, tuple(replace(step, options=_shuffled(rng, step.options)) for step in lines))


def written(prompt: str, answer: str, rubric: Sequence[str]) -> Written:
    """A part that is answered in words. `answer` is the model answer. `rubric` lists what earns a mark."""
    _check_text(prompt, "A written part's prompt")
    _check_text(answer, "The model answer")
    if not isinstance(rubric, list | tuple) or not rubric:
        raise ValueError("A rubric is a list of texts, each of which is worth one mark.")
    for point in rubric:
        _check_text(point, "A point of a rubric")
    return Written(prompt, answer, tuple(rubric))


def _check_text(text: object, what: str) -> None:
    if not isinstance(text, str) or not text.strip():
        raise ValueError(f"{what} must be some text, and not {text!r}.")


def _options(rng: Generator | None, right: Mapping[str, str], wrong: Mapping[str, str]) -> tuple[Option, ...]:
    require(right and wrong, "a part needs a right option and a wrong one")
    right_looks = {_look(text) for text in right}
    wrong_looks = {_look(text) for text in wrong}
    require(right_looks.isdisjoint(wrong_looks), "an option is both right and wrong")

    by_look: dict[str, Option] = {}  # of two that look the same, one is shown
    for text, why in sorted({**right, **wrong}.items()):
        by_look.setdefault(_look(text), Option(str(text), text in right, why))
    options = tuple(by_look.values())
    if rng is None:
        return options
    return _shuffled(rng, options)


def _shuffled(rng: Generator, options: Sequence[Option]) -> tuple[Option, ...]:
    return tuple(options[i] for i in rng.permutation(len(options)))


def _look(option: object) -> str:
    """The same for two options that a reader cannot tell apart, such as "$4$", "$ 4 $ " and "4"."""
    text = _FORMULA.sub(lambda formula: "".join(formula[1].split()), str(option))
    return " ".join(text.replace("−", "-").split())
