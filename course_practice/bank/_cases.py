"""A kind that derives or explains has a few cases, each written out in full, and asks one of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from numpy.random import Generator

from course_practice import Variant, derivation, one_of, written
from course_practice.variants import Line


@dataclass(frozen=True)
class Argument:
    case: str  # the name by which tests know it
    text: str
    prompt: str
    lines: Sequence[Line]
    remark: str  # what the result means


@dataclass(frozen=True)
class Explanation:
    case: str
    text: str
    prompt: str
    answer: str
    rubric: Sequence[str]


def one_argument(rng: Generator, arguments: Sequence[Argument]) -> Variant:
    chosen = one_of(rng, arguments)
    part = derivation(rng, chosen.prompt, chosen.lines)
    return Variant(chosen.text, [part], chosen.remark, given={"case": chosen.case})


def one_explanation(rng: Generator, explanations: Sequence[Explanation]) -> Variant:
    chosen = one_of(rng, explanations)
    part = written(chosen.prompt, chosen.answer, chosen.rubric)
    return Variant(chosen.text, [part], "", given={"case": chosen.case})
