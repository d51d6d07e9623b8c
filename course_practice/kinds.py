"""A kind of question: a function from a random generator to a variant, and where the course teaches it."""

import inspect
import traceback
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from zlib import crc32

from numpy.random import Generator, default_rng

from .headings import plain
from .neat import steps
from .redraw import Redraw, require
from .variants import Choice, Derivation, Option, Variant, Written

FORMS = ("compute", "read", "mark", "concept", "objective", "derive", "explain")
# On paper and in an LMS, a person marks these forms. Each is known by a part of its own.
FREE_FORMS = {"derive": "derivation()", "explain": "written()"}
WITH_FIGURE = ("read", "mark")
TRIES = 2000

Maker = Callable[[Generator], Variant]
Statement = tuple[str, str, str, str]  # its section, its true wording, its false one, and the reason


@dataclass(frozen=True)
class Kind:
    name: str  # students' records are kept under it
    title: str
    lesson: str
    section: str
    form: str
    minutes: int
    also: tuple[str, ...]  # other lessons that it draws on
    make: Maker
    statements: tuple[Statement, ...] = field(default=(), compare=False)  # of `true_or_false`
    # Of a kind whose cases are taught in several sections. Each variant names its own.
    case_sections: frozenset[str] = field(default=frozenset(), compare=False)

    @property
    def lessons(self) -> set[str]:
        """All that it needs."""
        return {self.lesson, *self.also}

    @property
    def sections(self) -> set[str]:
        """The sections of its lesson that it asks about."""
        if self.case_sections:
            return set(self.case_sections)
        return {section for section, *_ in self.statements} or {self.section}

    def without(self, sections: Collection[str]) -> "Kind | None":
        """What is left of it for a class that is not taught these sections of its lesson."""
        skipped = set(map(plain, sections))
        taught = {section for section in self.sections if plain(section) not in skipped}
        if taught == self.sections:
            return self
        if not taught:
            return None
        if self.case_sections:
            return self._with_cases_of(taught)
        return true_or_false(self.lesson, *(pair for pair in self.statements if pair[0] in taught))

    def _with_cases_of(self, taught: set[str]) -> "Kind":
        def make(rng: Generator) -> Variant:
            variant = self.make(rng)
            require(variant.section in taught, "its section is not taught")
            return variant

        return replace(self, make=make, case_sections=frozenset(taught))

    def draw(self, *seed: int) -> Variant:
        """The variant for a seed of one or more whole numbers, of any length."""
        rng = default_rng([crc32(self.name.encode()), *seed])
        for _ in range(TRIES):
            try:
                variant = self.make(rng)
            except Redraw as poor:
                reason = str(poor)
                continue
            except Exception as error:  # in an instructor's function, whose line is what they need
                raise ValueError(f"{self._place_of(error)}: {type(error).__name__}: {error}") from error
            self._check_fits(variant)
            return variant
        raise ValueError(f"{self.name} made no question in {TRIES} tries. In the last, {reason}.")

    def _check_fits(self, variant: object) -> None:
        """Progress, exams and quizzes go by the form, so it must tell who marks the answer."""
        if not isinstance(variant, Variant):
            raise ValueError(f"{self.name} must return a Variant.")
        free_form = _free_form(variant)
        if free_form and self.form != free_form:
            raise ValueError(f'{self.name} has a {FREE_FORMS[free_form]}, so give it the form "{free_form}".')
        if not free_form and self.form in FREE_FORMS:
            raise ValueError(
                f'{self.name} has the form "{self.form}", so it needs a {FREE_FORMS[self.form]}.'
            )

    def _place_of(self, error: Exception) -> str:
        """The last line of this kind's own file that ran before the error."""
        code = self.make.__code__
        line: int | None = code.co_firstlineno
        for step in traceback.extract_tb(error.__traceback__):
            if step.filename == code.co_filename:
                line = step.lineno
        return f"{code.co_filename}, line {line}"

    def variants(self, count: int, seed: int) -> list[Variant]:
        """`count` different variants, or all that turn up if it has fewer."""
        self._check_repeatable(seed, trials=min(count, 3))
        found: dict[str, Variant] = {}
        for attempt in range(20 * count):
            variant = self.draw(seed, attempt)
            found.setdefault(variant.content, variant)
            if len(found) == count:
                break
        return list(found.values())

    def _check_repeatable(self, seed: int, trials: int) -> None:
        for trial in range(trials):
            first = self.draw(seed, trial)
            again = self.draw(seed, trial)
            if first.content != again.content:
                raise ValueError(
                    f"{self.name} gives two variants for one seed. Take all random numbers from rng."
                )


def _free_form(variant: Variant) -> str | None:
    if any(isinstance(part, Written) for part in variant.parts):
        return "explain"
    if any(isinstance(part, Derivation) for part in variant.parts):
        return "derive"
    return None


def kind(
    lesson: str, section: str, form: str, *, minutes: int, also: Sequence[str] = ()
) -> Callable[[Maker], Kind]:
    """Make a function of a random generator into a kind of question. Its docstring is its title.

    Parameters
    ----------
    lesson : the name of the lesson's file, such as "05_max_margin".
    section : the heading under which that lesson teaches it.
    form : "compute" by hand, "read" a figure, "mark" a figure, "concept", a changed "objective",
        "derive" line by line, or "explain" in words.
    minutes : how long it takes on paper.
    also : other lessons that it needs. It is asked only if those are chosen too.
    """
    if not all(isinstance(name, str) for name in [lesson, *also]):
        raise ValueError('Name a lesson by its file, as in "03_regularization", and not by a number.')
    if form not in FORMS:
        raise ValueError(f"The form must be one of {', '.join(FORMS)}, and not {form!r}.")
    if not minutes > 0:
        raise ValueError(f"minutes must be above 0, and not {minutes!r}.")

    def decorate(make: Maker) -> Kind:
        description = inspect.getdoc(make) or make.__name__.replace("_", " ")
        title = description.splitlines()[0].rstrip(".")
        return Kind(f"{lesson}/{make.__name__}", title, lesson, section, form, minutes, tuple(also), make)

    return decorate


def true_or_false(lesson: str, *pairs: Statement) -> Kind:
    """A lesson's statements, asked three at a time, or all at once if there are fewer.

    Each pair is (section, a true statement, its false twin, the reason). Twins are worded alike, so that
    the wording gives no clue, and they never appear together.
    """

    def statements(rng: Generator) -> Variant:
        """True or false"""
        asked = [pairs[int(i)] for i in rng.permutation(len(pairs))[:3]]
        parts: list[Choice] = []
        working: list[str] = []
        for section, true, false, reason in asked:
            holds = bool(rng.integers(2))
            options = (Option("True", holds, reason), Option("False", not holds, reason))
            parts.append(Choice(true if holds else false, "one", options, 1))
            working.append(f"**{holds}.** {reason} See “{section}”.")
        given = {"sections": [section for section, *_ in asked]}
        which = "each" if len(asked) > 1 else "this"
        return Variant(f"Is {which} statement true or false?", parts, steps(*working), given=given)

    made = kind(lesson, "Recap", "concept", minutes=min(len(pairs), 3))(statements)
    return replace(made, statements=pairs)
