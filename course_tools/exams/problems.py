"""The paper problems of a notebook, as questions of an exam."""

import math
import re
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from ..classroom import lessons, students
from ..classroom.checks import Unfit
from ..classroom.coverage import Coverage
from ..classroom.points import points_of
from ..errors import CourseError
from ..notebooks import folds, parts, reading, sections
from ..notebooks.typesetting import cells_as_html

MINUTES_FOR_A_POINT = 2  # where no tag gives the time
_NAME = re.compile(r"(?P<notebook>.+\.ipynb)(:(?P<place>\d+))?")
_MINUTES_TAG = re.compile(r"minutes:(?P<minutes>[1-9]\d*)")
_OWN_NUMBER = re.compile(r"\A\s*(\*\*Problem [\w.]+:?\*\*[.:]?|#+ Problem [\w.]+ *\n)\s*")
_DEFINES_A_COMMAND = re.compile(r"\\((re)?newcommand|def|DeclareMathOperator)\b")


@dataclass(frozen=True)
class Problem:
    name: str  # such as notes/week3.ipynb:2, for that notebook's second problem
    title: str
    marks: float
    minutes: int
    is_skipped: bool
    path: Path
    cells: list[NotebookNode] = field(compare=False)  # after any cells that define commands for its formulas

    form = "problem"
    section = ""
    also = ()

    @property
    def lesson(self) -> str:
        return self.path.stem

    @cached_property
    def for_paper(self) -> str:
        """As students may see it, and without its hints."""
        for cell in self.cells:
            if cell.cell_type == "code" and not cell.outputs:
                raise CourseError(
                    f"{self.name} has a cell that shows no figure. Run the notebook, and save it."
                )
        view = students.for_students(self._notebook(), self.path).notebook
        for cell in parts.tagged(view, "problem"):
            folds.replace(cell, lambda summary: "")
        return self._html(view)

    @cached_property
    def for_key(self) -> str:
        return self._html(self._notebook())

    def _notebook(self) -> NotebookNode:
        return new_notebook(cells=deepcopy(self.cells))

    def _html(self, notebook: NotebookNode) -> str:
        for cell in notebook.cells:
            cell.source = _OWN_NUMBER.sub("", cell.source) if cell.cell_type == "markdown" else ""
            cell.metadata["jupyter"] = {"source_hidden": True}
        page = cells_as_html(notebook, self.path, neighbors=set())
        return "".join(str(cell) for cell in page.select(":is(.text, .code):is(.problem, .answer)"))


def is_name(word: str) -> bool:
    """Of a notebook, or of one of its problems."""
    return bool(_NAME.fullmatch(word))


def is_name_of_one(word: str) -> bool:
    return is_name(word) and not word.endswith(".ipynb")


def named(word: str, coverage: Coverage) -> list[Problem]:
    """All the problems of a notebook, or the one that follows a colon."""
    name = _NAME.fullmatch(word)
    assert name, "the caller asks is_name first"
    found = of_notebook(lessons.find(name["notebook"]), coverage)
    if not found:
        raise CourseError(f"{name['notebook']} has no Markdown cell tagged `problem`.")
    if name["place"] is None:
        return found
    place = int(name["place"])
    if not 1 <= place <= len(found):
        raise CourseError(f"There is no {word}. That notebook's problems are numbered 1 to {len(found)}.")
    return [found[place - 1]]


def of_notebook(path: Path, coverage: Coverage) -> list[Problem]:
    notebook = reading.read(path)
    coverage.mark(notebook, path)
    skipped = sections.marked_cells(notebook)
    found = []
    for place, problem in enumerate(parts.problems(notebook), 1):
        name = f"{_as_typed(path)}:{place}"
        try:
            marks = points_of(problem.question)
            minutes = _minutes_of(problem.question) or math.ceil(MINUTES_FOR_A_POINT * marks)
            cells = _cells_of(problem, notebook)
        except Unfit as reason:
            raise CourseError(f"{name}: {reason}") from None
        title = re.sub(r"[*$#]", "", parts.first_words(problem.question)).strip()
        found.append(Problem(name, title, marks, minutes, problem.question.id in skipped, path, cells))
    return found


def _as_typed(path: Path) -> str:
    here = Path.cwd().resolve()
    return path.relative_to(here).as_posix() if path.is_relative_to(here) else str(path)


def _minutes_of(cell: NotebookNode) -> int | None:
    for tag in parts.tags(cell):
        if tag.lower().startswith("minute"):
            well_formed = _MINUTES_TAG.fullmatch(tag)
            if not well_formed:
                raise Unfit(f"The tag {tag!r} must have the form `minutes:8`.")
            return int(well_formed["minutes"])
    return None


def _cells_of(problem: parts.Problem, notebook: NotebookNode) -> list[NotebookNode]:
    cells = []
    for cell in notebook.cells[: notebook.cells.index(problem.question)]:
        if cell.cell_type == "markdown" and _DEFINES_A_COMMAND.search(cell.source):
            definitions = deepcopy(cell)
            definitions.metadata["tags"] = ["setup"]  # so it is typeset, and then not shown
            cells.append(definitions)
    own = [problem.question, problem.figure, problem.answer, problem.answer_figure]
    return cells + [cell for cell in own if cell is not None]
