"""A kind that derives or explains has a few cases, each written out in full, and asks one of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from numpy.random import Generator

from course_practice import Kind, Variant, derivation, one_of, written
from course_practice.variants import Line


@dataclass(frozen=True)
class Argument:
    case: str  # the name by which tests know it
    text: str
    prompt: str
    lines: Sequence[Line]  # worth the same in each case of a kind, so that any can go in an exam's version
    remark: str  # what the result means
    section: str = ""  # the heading that teaches it, in a kind that is `spanning`


@dataclass(frozen=True)
class Explanation:
    case: str
    text: str
    prompt: str
    answer: str
    rubric: Sequence[str]
    section: str = ""


def spanning(cases: Sequence[Argument | Explanation]) -> Callable[[Kind], Kind]:
    """Mark a kind whose cases name their own sections. A class that skips one loses only its cases."""

    def decorate(kind: Kind) -> Kind:
        return replace(kind, case_sections=frozenset(case.section for case in cases))

    return decorate


def one_argument(rng: Generator, arguments: Sequence[Argument]) -> Variant:
    chosen = one_of(rng, arguments)
    part = derivation(rng, chosen.prompt, chosen.lines)
    return Variant(chosen.text, [part], chosen.remark, given={"case": chosen.case}, section=chosen.section)


def one_explanation(rng: Generator, explanations: Sequence[Explanation]) -> Variant:
    chosen = one_of(rng, explanations)
    part = written(chosen.prompt, chosen.answer, chosen.rubric)
    return Variant(chosen.text, [part], "", given={"case": chosen.case}, section=chosen.section)
