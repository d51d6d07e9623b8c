"""Turn a lesson, or a private notebook, into the source of an nbgrader assignment, and try it."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from .. import files
from ..classroom import needed_files, students
from ..classroom.checks import Unfit, run, script, trying
from ..errors import CourseError
from ..notebooks import parts, reading
from .exercise_cells import exercise_cells
from .nbgrader_cells import labeled, read_only
from .problem_cells import problem_cells
from .step_cells import lab_part, step_cells

_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_ABOUT_EXERCISES = (
    "First choose **Run ▸ Run All Cells**. Then, in each exercise, replace the `...` with your code, and run "
    "the cell to check it. Keep the function's name and arguments. Marking runs this notebook from the top, "
    "and may try inputs that the check does not. An exercise earns all of its points or none."
)
_ABOUT_STEPS = (
    "The steps are marked by hand. Marking runs this notebook from the top, and your marker sees the plots "
    "and results of that run. So fix your seeds, and try **Kernel ▸ Restart Kernel and Run All Cells** "
    "before you hand it in."
)
_ABOUT_PROBLEMS = (
    "The problems need no computer, and are marked by hand. Double-click the cell under each one, and write "
    "your answer and its steps there. Put formulas between dollar signs, or paste a photo of your page."
)
_ABOUT_HANDING_IN = (
    "You may add cells, but write each answer in the cell that is given for it. Save before you hand it in."
)


@dataclass(frozen=True)
class Assignment:
    notebook: NotebookNode
    files: dict[Path, bytes]  # the data and pictures that go with it
    left_out: list[str]  # a line about each cell that the instructor may have meant the students to get


def assignment(path: Path, destination: Path | None = None) -> Assignment:
    """It is tried among only the files that marking will have: its own, and any already in `destination`.

    What the students get comes from their view of the notebook. Only the solutions, the worked answers and
    the marking tests, which nbgrader takes out again, come from the whole notebook.
    """
    whole = reading.read(path)
    try:
        view = students.for_students(whole, path, graded=True).notebook
    except CourseError as reason:
        raise CourseError(f"Nothing was written. {reason}") from None
    shown = _shown_cells(view)
    refusal = f"{path.name} cannot be set as homework, so nothing was written."
    with TemporaryDirectory() as temporary, trying(Path(temporary), refusal):
        scratch = Path(temporary)
        if destination and destination.exists():
            shutil.copytree(destination, scratch, dirs_exist_ok=True)
        copied = {}
        for name in needed_files.named_in(shown, path.parent):
            if not (scratch / name).exists():
                copied[name] = (path.parent / name).read_bytes()
                files.write(scratch / name, copied[name])
        needed_files.refuse_own_modules(script(parts.tagged(whole, "setup", "check")), path.parent, scratch)
        _refuse_unfit_layout(whole, shown)
        cells = _cells(view, whole, path.stem)

    figures = [problem.figure for problem in parts.problems(view) if problem.figure]
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    left_out = students.left_out(whole, shown + figures, "`setup`")
    return Assignment(new_notebook(cells=cells, metadata=metadata), copied, left_out)


def _shown_cells(view: NotebookNode) -> list[NotebookNode]:
    """The cells whose text an assignment has."""
    cells = parts.tagged(view, "setup") + lab_part(view)
    for exercise in parts.exercises(view):
        if exercise.task:
            cells.append(exercise.task)
        cells.append(exercise.starter)
    return cells + [problem.question for problem in parts.problems(view)]


def _refuse_unfit_layout(whole: NotebookNode, shown: list[NotebookNode]) -> None:
    if not parts.exercises(whole) and not parts.problems(whole) and not parts.steps(whole):
        raise Unfit("It has no cell tagged `exercise`, `problem` or `work`.")
    for n, exercise in enumerate(parts.exercises(whole), 1):
        _require_task(exercise.task, f"Exercise {n}")
    for n, step in enumerate(parts.steps(whole), 1):
        _require_task(step.task, f"`work` cell {n}")

    shown_ids = {cell.id for cell in shown}
    for cell in whole.cells:
        is_shown = cell.id in shown_ids or parts.has_tag(cell, "exercise")
        is_question = cell.cell_type == "markdown" and parts.has_tag(cell, "problem")
        has_fold = cell.cell_type != "code" and "<details" in cell.source
        has_secret = has_fold or parts.has_tag(cell, "check", "hints", "solution", "answer")
        if has_secret and (is_shown or is_question):
            raise Unfit(
                f"The cell that starts {parts.first_words(cell)!r} is for the students, but has a <details> "
                "or the tag of a hint or an answer. Give the hint or the answer a cell of its own."
            )


def _require_task(task: NotebookNode | None, whose: str) -> None:
    if task is None or parts.has_tag(task, "check", "hints", "solution", "problem", "answer", "work"):
        raise Unfit(f"{whose}: The cell just above it must be a Markdown cell that states its task.")


def _cells(view: NotebookNode, whole: NotebookNode, name: str) -> list[NotebookNode]:
    cells = [_introduction(view, name)]
    among_steps = lab_part(view)
    setup = [cell for cell in parts.tagged(view, "setup") if cell not in among_steps]
    cells += [read_only(cell, f"setup_{n}") for n, cell in enumerate(setup, 1)]

    public, private = script(setup), script(parts.tagged(whole, "setup", "check"))
    if parts.exercises(view):
        cells.append(labeled(new_markdown_cell("## Exercises"), "exercises"))
    for n, (exercise, solved) in enumerate(
        zip(parts.exercises(view), parts.exercises(whole), strict=True), 1
    ):
        try:
            cells += exercise_cells(exercise, solved.code, f"exercise_{n}", public, private)
        except Unfit as reason:
            raise Unfit(f"Exercise {n}: {reason}") from None

    if parts.steps(view):
        run(public, "The cells tagged `setup`")
        cells += step_cells(view, whole)

    if parts.problems(view):
        cells.append(labeled(new_markdown_cell("## Problems"), "problems"))
    for n, (problem, answered) in enumerate(zip(parts.problems(view), parts.problems(whole), strict=True), 1):
        cells += problem_cells(problem, answered, f"problem_{n}")
    return cells


def _introduction(view: NotebookNode, name: str) -> NotebookNode:
    paragraphs = [f"# Homework: {parts.title(view) or name}"]
    if parts.exercises(view):
        paragraphs.append(_ABOUT_EXERCISES)
    if parts.steps(view):
        paragraphs.append(_ABOUT_STEPS)
    if parts.problems(view):
        paragraphs.append(_ABOUT_PROBLEMS)
    paragraphs.append(_ABOUT_HANDING_IN)
    return labeled(new_markdown_cell("\n\n".join(paragraphs)), "introduction")
