"""For each exercise, count the right answers and each mistake that its check names.

A verdict holds whatever a student's code printed, raised or returned. So it only picks among the diagnoses
in the instructor's own check, and none of its text is kept.
"""

import ast
import shutil
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Grade, Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import is_grade, is_solution

from course_utils.exercises import find_check

from ...classroom.checks import blaming, run, trying
from ...errors import CourseError
from ..cells import errors, grade_id, marked_function, was_not_attempted
from .work import ClassWork

_BEFORE_THE_CAUSE = "\nLikely cause: "


@dataclass
class Tally:
    title: str
    function: str
    diagnoses: list[str]
    right: int = 0
    # By their diagnoses. There are several where mistakes give the same results.
    mistakes: Counter[tuple[str, ...]] = field(default_factory=Counter)
    otherwise_wrong: int = 0
    not_attempted: int = 0


@dataclass(frozen=True)
class Counts:
    title: str
    exercises: list[Tally]
    counted: int
    not_counted: int  # their newest work is not autograded


def count_results(gradebook: Gradebook, directory: CourseDirectory, everybody: ClassWork) -> Counts:
    assignment = everybody.assignment
    sources = sorted(Path(directory.root, "source", assignment).glob("[!.]*.ipynb"))
    notebooks = {path: nbformat.read(path, 4) for path in sources}
    tallies = {}
    for path, notebook in notebooks.items():
        for name, tally in _empty_tallies(notebook, path.parent).items():
            tallies[path.stem, name] = tally

    current = [work for work in everybody.works if not work.needs_autograding]
    for work in current:
        for path in work.notebooks:
            grades = gradebook.find_submission_notebook(path.stem, assignment, work.folder).grades
            cells = {grade_id(cell): cell for cell in nbformat.read(path, 4).cells}
            for grade in grades:
                if (path.stem, grade.name) in tallies and grade.name in cells:
                    _count(tallies[path.stem, grade.name], grade, cells[grade.name])

    titles = [_heading(notebook, "introduction") for notebook in notebooks.values()]
    title = next(filter(None, titles), assignment)
    return Counts(title, list(tallies.values()), len(current), len(everybody.works) - len(current))


def _empty_tallies(source: NotebookNode, folder: Path) -> dict[str, Tally]:
    """One for each test, by nbgrader's name for it."""
    tallies = {}
    for cell in source.cells:
        if cell.cell_type == "code" and is_grade(cell) and not is_solution(cell):
            name = grade_id(cell)
            function = marked_function(cell)
            diagnoses = _diagnoses(cell, folder) if function else []
            tallies[name] = Tally(_heading(source, f"{name}_task") or name, function, diagnoses)
    return tallies


def _heading(notebook: NotebookNode, name: str) -> str:
    """The first in the cell of this name, or "" if it has none."""
    text = "".join(cell.source for cell in notebook.cells if grade_id(cell) == name)
    return next((line.strip("# ") for line in text.splitlines() if line.startswith("#")), "")


def _diagnoses(test: NotebookNode, folder: Path) -> list[str]:
    """Those of the check that the test marks with. It is made among copies of the assignment's files."""
    refusal = f"The report cannot name the mistakes in {grade_id(test)}."
    with TemporaryDirectory() as temporary:
        shutil.copytree(folder, temporary, dirs_exist_ok=True)
        try:
            with trying(Path(temporary), refusal), blaming("Finding its check"):
                check, definitions = _marking_arguments(test.source)
                return list(find_check(check, run(definitions, "Its check")).mistakes)
        except CourseError as reason:
            print(reason)
            return []


def _marking_arguments(code: str) -> tuple[str, str]:
    """The name of the check in a call of `_marking.grade`, and the code that defines it."""
    calls = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)]
    call = next(call for call in calls if ast.unparse(call.func) == "_marking.grade")
    definitions = next(keyword.value for keyword in call.keywords if keyword.arg == "definitions")
    return ast.literal_eval(call.args[1]), ast.literal_eval(definitions)


def _count(tally: Tally, grade: Grade, test: NotebookNode) -> None:
    # The marker has the last word, unless she gave it on an earlier version.
    is_overruled = grade.manual_score is not None and not grade.needs_manual_grade
    if is_overruled and grade.max_score:
        is_right = grade.manual_score >= grade.max_score
    else:
        is_right = not errors(test) and grade.auto_score == grade.max_score

    if is_right:
        tally.right += 1
    elif was_not_attempted(test):
        tally.not_attempted += 1
    elif causes := _causes(test, tally.diagnoses):
        tally.mistakes[causes] += 1
    else:
        tally.otherwise_wrong += 1


def _causes(test: NotebookNode, diagnoses: list[str]) -> tuple[str, ...]:
    """A verdict ends with its one likely cause, or with a list of them."""
    verdict = "".join(error.evalue for error in errors(test))
    _, has_cause, ending = verdict.rpartition(_BEFORE_THE_CAUSE)
    if not has_cause:
        return ()
    named = [cause.strip() for cause in [ending, *ending.split("\n- ")[1:]]]
    return tuple(diagnosis for diagnosis in diagnoses if diagnosis.strip() in named)
