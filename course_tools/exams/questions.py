"""The questions of each version of an exam."""

from dataclasses import dataclass

from course_practice import Kind, Variant

from .problems import Problem

Source = Kind | Problem  # a problem has those of a kind's fields that an exam reads


@dataclass(frozen=True)
class Question:
    source: Source
    marks: float
    variant: Variant | None  # None for a notebook's problem


def of_version(version: int, sources: list[Source], drawn: dict[Kind, list[Variant]]) -> list[Question]:
    """Of version 1, 2, … A kind that runs out of variants starts again with its first."""
    questions = []
    for source in sources:
        if isinstance(source, Problem):
            questions.append(Question(source, source.marks, None))
        else:
            variants = drawn[source]
            variant = variants[(version - 1) % len(variants)]
            questions.append(Question(source, variant.marks, variant))
    return questions
