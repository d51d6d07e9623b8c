"""The answer sheet, which is a paper's first page: a row for each part. Its key has the same rows."""

import math
import re
from dataclasses import dataclass

from course_practice.variants import Choice, Number

from .questions import Question

HEIGHT = 160  # in mm, of the rows together: what Letter paper has left under the instructions
TALLEST_ROW = 11
MOST_IN_TWO_COLUMNS = 44
MOST_ON_A_PAGE = 75  # in three columns
_NAMES_ITSELF = re.compile(r"[A-Z]|True|False|Yes|No")
_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]


@dataclass(frozen=True)
class Row:
    label: str  # such as 3a
    marks: float
    part: Number | Choice | None  # None for an answer that is written under its question
    starts_question: bool


@dataclass(frozen=True)
class Grid:
    """The rows of one page, which run down its columns."""

    rows: list[Row]

    @property
    def columns(self) -> int:
        return 2 if len(self.rows) <= MOST_IN_TWO_COLUMNS else 3

    @property
    def rows_in_a_column(self) -> int:
        return math.ceil(len(self.rows) / self.columns)

    @property
    def row_height(self) -> float:
        return round(min(HEIGHT / self.rows_in_a_column, TALLEST_ROW), 1)


def grids(questions: list[Question]) -> list[Grid]:
    """One, unless the exam is very long."""
    rows = []
    for number, question in enumerate(questions, 1):
        rows += _rows(number, question)
    return [Grid(rows[start : start + MOST_ON_A_PAGE]) for start in range(0, len(rows), MOST_ON_A_PAGE)]


def _rows(number: int, question: Question) -> list[Row]:
    if question.variant is None:
        return [Row(str(number), question.marks, None, starts_question=True)]
    rows: list[Row] = []
    for label, part in zip(question.variant.part_labels, question.variant.parts):
        on_the_sheet = part if isinstance(part, Number | Choice) else None
        rows.append(Row(f"{number}{label.strip('() ')}", part.marks, on_the_sheet, starts_question=not rows))
    return rows


def names_itself(part: Choice) -> bool:
    """Whether its options are short enough to stand on the sheet as they are."""
    return all(_NAMES_ITSELF.fullmatch(option.text) for option in part.options)


def option_labels(part: Choice) -> list[str]:
    """Roman numerals, since letters are taken by parts, points and panels, and numbers by the answers."""
    if names_itself(part):
        return [option.text for option in part.options]
    return ["x" * (place // 10) + _UNITS[place % 10] for place in range(1, len(part.options) + 1)]
