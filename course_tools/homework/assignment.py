"""Turn a lesson, or a private notebook, into the source of an nbgrader assignment, and try it."""

import os
import re
import secrets
import shutil
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_utils.exercises import Check, find_check, grade

from .. import files
from ..classroom import students
from ..classroom.checks import Unfit, blaming, recording, run, script, trying
from ..notebooks import folds, parts, pictures, reading

_POINTS = 5
_SECRET = ("check", "hints", "solution", "answer")
_STRING = re.compile(r"""#.*|(["'])(.+?)\1""")  # a comment is matched so that its strings are passed over
_LINK = re.compile(r"""\]\(<?([^\s)>]+)|\bsrc=["']([^"']+)""")
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_ABOUT_EXERCISES = (
    "First choose **Run ▸ Run All Cells**. Then, in each exercise, replace the `...` with your code, and run "
    "the cell to check it. Keep the function's name and arguments. Marking runs this notebook from the top, "
    "and may try inputs that the check does not. An exercise earns all of its points or none."
)
_ABOUT_PROBLEMS = (
    "The problems need no computer, and are marked by hand. Double-click the cell under each one, and write "
    "your answer and its steps there. Put formulas between dollar signs, or paste a photo of your page."
)
_ABOUT_HANDING_IN = (
    "You may add cells, but write each answer in the cell that is given for it. Save before you hand it in."
)
_TEST = """\
# Marking: {points}. `{function}` is tested here after you hand in.
import os

if os.environ.get("NBGRADER_EXECUTION") == "validate":
    {check}.grade({function})
### BEGIN HIDDEN TESTS
from course_utils.exercises import _marking

_marking.grade({function}, "{check}", seed={seed}, definitions={definitions})
### END HIDDEN TESTS"""


@dataclass(frozen=True)
class Assignment:
    notebook: NotebookNode
    files: dict[Path, bytes]  # the data and pictures that go with it
    left_out: list[str]  # a line about each cell that the instructor may have meant the students to get


def assignment(path: Path, destination: Path | None = None) -> Assignment:
    """It is tried among only the files that marking will have: its own, and any already in `destination`."""
    notebook = reading.read(path)
    exercises, problems = parts.exercises(notebook), parts.problems(notebook)
    setup = [cell for cell in parts.tagged(notebook, "setup") if not _is_secret(cell)]
    shown = [*setup, *(cell for e in exercises for cell in (e.task, e.starter) if cell)]
    shown += [problem.question for problem in problems]
    refusal = f"{path.name} cannot be set as homework, so nothing was written."
    with TemporaryDirectory() as scratch, trying(Path(scratch), refusal):
        if destination and destination.exists():
            shutil.copytree(destination, scratch, dirs_exist_ok=True)
        named = {name: (path.parent / name).read_bytes() for name in _files(shown, path.parent)}
        named = {name: content for name, content in named.items() if not name.exists()}
        for name, content in named.items():
            files.write(name, content)
        _refuse_own_modules(script(parts.tagged(notebook, "setup", "check")), path.parent)
        cells = list(_cells(notebook, path.stem, setup))
    kept = [*shown, *(problem.figure for problem in problems if problem.figure)]
    kept += [cell for cell in notebook.cells[:1] if _title(notebook) and "\n" not in cell.source.strip()]
    return Assignment(
        new_notebook(cells=cells, metadata={"kernelspec": _KERNEL, "language_info": {"name": "python"}}),
        named,
        students.left_out(notebook, kept, "`setup`"),
    )


def _files(cells: list[NotebookNode], folder: Path) -> list[Path]:
    """The files in the folder, other than notebooks, that these cells name in a string or a link."""
    names = []
    for cell in cells:
        if cell.cell_type == "code":
            names += [text for _, text in _STRING.findall(cell.source)]
        else:
            names += [unquote(link or source) for link, source in _LINK.findall(cell.source)]
    inside = [Path(name) for name in names if not Path(name).anchor and ".." not in Path(name).parts]
    return [name for name in inside if name.suffix != ".ipynb" and os.path.isfile(folder / name)]


def _refuse_own_modules(code: str, folder: Path) -> None:
    for name in re.findall(r"^\s*(?:from|import)\s+(?!course_utils\b)(\w+)", code, re.MULTILINE):
        own = (folder / f"{name}.py").exists() or (folder / name / "__init__.py").exists()
        if own and not Path(f"{name}.py").exists() and not Path(name).exists():
            raise Unfit(
                f"It imports `{name}`, a file of your own, which neither the students nor marking would "
                "have. Put that code in a cell tagged `setup`, or `check` if it is secret."
            )


def _title(notebook: NotebookNode) -> str:
    first = notebook.cells[0]
    found = first.cell_type == "markdown" and not _is_secret(first) and re.match(r"# (.+)", first.source)
    return found[1] if found else ""


def _cells(notebook: NotebookNode, name: str, setup: list[NotebookNode]) -> Iterator[NotebookNode]:
    exercises, problems = parts.exercises(notebook), parts.problems(notebook)
    if not exercises and not problems:
        raise Unfit("It has no cell tagged `exercise` or `problem`.")
    about = [_ABOUT_EXERCISES] * bool(exercises) + [_ABOUT_PROBLEMS] * bool(problems) + [_ABOUT_HANDING_IN]
    heading = f"# Homework: {_title(notebook) or name}"
    yield _cell(new_markdown_cell("\n\n".join([heading, *about])), "introduction")

    for n, cell in enumerate(setup, 1):
        if cell.cell_type != "code":
            yield _cell(_text(cell), f"setup_{n}")
        else:
            yield _cell(new_code_cell(cell.source), f"setup_{n}", collapsed=parts.is_collapsed(cell))
    if exercises:
        yield _cell(new_markdown_cell("## Exercises"), "exercises")
        public, private = script(setup), script(parts.tagged(notebook, "setup", "check"))
    for n, exercise in enumerate(exercises, 1):
        try:
            yield from _exercise(exercise, f"exercise_{n}", public, private)
        except Unfit as reason:
            raise Unfit(f"Exercise {n}: {reason}") from None
    if problems:
        yield _cell(new_markdown_cell("## Problems"), "problems")
    for n, problem in enumerate(problems, 1):
        points = _points(problem.question)
        question = _text(problem.question, points)
        for k, (data, alt) in enumerate(_pictures(problem.figure), 1):
            question.source += f"\n\n![{alt}](attachment:figure-{k}.png)"
            question.setdefault("attachments", {})[f"figure-{k}.png"] = {"image/png": data}
        yield _cell(question, f"problem_{n}_question")
        drawn = [f"![{alt}](data:image/png;base64,{data})" for data, alt in _pictures(problem.answer_figure)]
        worked = new_markdown_cell("\n\n".join([_worked(problem.answer), *drawn]))
        # nbgrader replaces all of this cell's text in the students' copy.
        yield _cell(worked, f"problem_{n}", points, solution=True)


def _exercise(exercise: parts.Exercise, name: str, public: str, private: str) -> Iterator[NotebookNode]:
    """`public` is the code that the students get, and `private` is that with the cells tagged `check`."""
    starter, _, last = exercise.starter.source.rstrip().rpartition("\n")
    call = re.fullmatch(r"([\w.]+)\((\w+)\)\s*(#.*)?", last)
    if not call:
        raise Unfit("The last line of its cell must call its check, as in `check_mae(mae)`.")
    if exercise.task is None or _is_secret(exercise.task) or "problem" in parts.tags(exercise.task):
        raise Unfit("The cell just above it must be a Markdown cell that states its task.")
    if not exercise.code:
        raise Unfit("It needs a cell tagged `solution` after it, with a fenced `python` block.")
    check, function, seed = call[1], call[2], secrets.randbits(32)
    owner = check.partition(".")[0]
    ours = re.search(rf"^from course_utils\.exercises import \w+ as {owner}$", public, re.MULTILINE)
    definitions = ours[0] if ours else private

    given = run(public, "The cells tagged `setup`")
    if any(isinstance(value, Check) and value.right for value in given.values()):
        raise Unfit("A `setup` cell holds a check's right answer, for all to read. Tag that cell `check`.")
    solution = run(f"{public}\n{exercise.code}", "Its solution").get(function)
    if solution is None:
        raise Unfit(f"Its solution does not define `{function}`.")
    namespace = run(definitions, "The cells tagged `check`")
    with blaming(f"Is `{check}` a Check, in a cell tagged `check`? Looking for it"):
        original = find_check(check, namespace)
    with blaming("Its solution, when marked,"):
        grade(solution, check, seed, definitions)
    blank = run(f"{public}\n{starter}", "Its starter").get(function, ...)
    if original(blank).status == "correct":
        raise Unfit("Its starter already passes the check. Replace the answer in it with `...`.")

    points = _points(exercise.starter)
    yield _cell(_text(exercise.task, points), f"{name}_task")
    if owner not in given:
        yield _cell(
            new_code_cell(_students_check(original, check, solution)), f"{name}_check", collapsed=True
        )
    source = f"{starter.rstrip()}\n\n### BEGIN SOLUTION\n{exercise.code}### END SOLUTION\n{last}"
    answer = _cell(new_code_cell(source), f"{name}_answer", solution=True)
    answer.metadata.tags = ["raises-exception"]  # so that Run All passes a syntax error
    yield answer
    test = _TEST.format(
        points=_in_words(points), function=function, check=check, seed=seed, definitions=_quoted(definitions)
    )
    yield _cell(new_code_cell(test), name, points, collapsed=True)


def _students_check(check: Check, name: str, solution: Any) -> str:
    if "." in name:
        raise Unfit(f"Give the private check `{name}` a plain name, such as `{name.replace('.', '_')}`.")
    source = recording({name: check})
    copy = run(source, "The students' copy of its check")[name]
    with blaming("The students' copy of its check, given the solution,"):
        copy.grade(solution)
    return source


def _cell(
    cell: NotebookNode,
    name: str,
    points: float | None = None,
    solution: bool = False,
    collapsed: bool = False,
) -> NotebookNode:
    """Label the cell for nbgrader: read-only unless it is for a solution, and graded if it has points."""
    cell.id = name
    cell.metadata.nbgrader = {
        "schema_version": 3,
        "grade_id": name,
        "grade": points is not None,
        "solution": solution,
        "locked": not solution,
        "task": False,
    } | ({} if points is None else {"points": points})
    if collapsed:
        cell.metadata.jupyter = {"source_hidden": True}
    return cell


def _text(cell: NotebookNode, points: float | None = None) -> NotebookNode:
    """A copy for the students, who get neither the other notebooks nor the rest of this one to link to."""
    if _is_secret(cell) or "<details" in cell.source:
        raise Unfit(
            f"The cell that starts {cell.source[:40]!r} is for the students, but has a <details> or the tag "
            "of a hint or an answer. Give the hint or the answer a cell of its own."
        )
    source = re.sub(r"\[([^][]*)\]\((?:[^():]*\.ipynb(?:#\S*)?|#\S*)\)", r"\1", cell.source)
    copy = new_markdown_cell(source if points is None else f"{source.rstrip()}\n\n*({_in_words(points)})*")
    if used := {name: data for name, data in cell.get("attachments", {}).items() if name in source}:
        copy.attachments = used
    return copy


def _worked(answer: NotebookNode | None) -> str:
    """Its pictures go into the text, since nbgrader would release them as attachments."""
    if answer is None:
        return "No worked answer was given."
    text = "\n\n".join(fold.body for fold in folds.find(answer)) or answer.source
    for name, formats in answer.get("attachments", {}).items():
        for kind, data in formats.items():
            text = text.replace(f"attachment:{name}", f"data:{kind};base64,{data}")
    return text


def _pictures(figure: NotebookNode | None) -> list[tuple[str, str]]:
    """What the cell drew, in base64, with its alt text. Its code could give the answer away."""
    if figure is None:
        return []
    if not (drawn := pictures.of_cell(figure)):
        raise Unfit(f"The cell that starts {parts.first_words(figure)!r} shows no figure. Run it, and save.")
    return [(b64encode(png).decode(), re.sub(r"[][<>\s]+", " ", alt).strip()) for png, alt in drawn]


def _is_secret(cell: NotebookNode) -> bool:
    return any(tag in _SECRET for tag in parts.tags(cell))


def _points(cell: NotebookNode) -> float:
    tag = next((tag for tag in parts.tags(cell) if tag.startswith("points")), f"points:{_POINTS}")
    if not (found := re.fullmatch(r"points:(\d+(\.\d+)?)", tag)):
        raise Unfit(f"The tag {tag!r} must have the form `points:3`.")
    return float(found[1])


def _in_words(points: float) -> str:
    return f"{points:g} point{'' if points == 1 else 's'}"


def _quoted(code: str) -> str:
    return repr(code) if "\n" not in code or "'''" in code else f"r'''\n{code}\n'''"
