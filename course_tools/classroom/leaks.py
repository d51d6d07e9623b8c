"""Test a students' view for answers. Each refusal names the cell and the remedy."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import NoReturn

from nbformat import NotebookNode

from ..errors import CourseError
from ..notebooks import parts
from . import checks, starters

_ANSWER_TAGS = ["solution", "answer"]
_SHORTEST_SOLUTION = 12  # in characters. A shorter one, such as 2*x, turns up anywhere by chance
_NBGRADER_SECRET = re.compile(r"#+\s*BEGIN (SOLUTION|HIDDEN TESTS)")
_GIVES_RIGHT_ANSWER = re.compile(r"""\bright\s*=(?!=)|["']right["']\s*:""")  # right=… or "right": …
_TELLS_NOTHING = re.compile(r"(def|import|from)\s|return\s+\w+$|$")  # of the lines of a solution


def untagged(notebook: NotebookNode) -> list[NotebookNode]:
    """The cells of which nothing says whom they are for. A task needs no tag."""
    with_tasks: list[parts.Exercise | parts.Step] = [*parts.exercises(notebook), *parts.steps(notebook)]
    tasks = {part.task.id for part in with_tasks if part.task}
    cells = [cell for cell in notebook.cells if not parts.has_tag(cell, *parts.TAGS)]
    return [cell for cell in cells if cell.id not in tasks and not checks.is_table(cell)]


def refuse_misspelled_tags(notebook: NotebookNode, solutions: bool) -> None:
    """A cell tagged `Solutions` was meant to be private, and one tagged `Exercise` to be tested."""
    guarded = ["check", "exercise", "work"]
    if not solutions:
        guarded += ["problem", *_ANSWER_TAGS]
    for cell in notebook.cells:
        for tag in parts.tags(cell):
            meant = _tag_meant(tag)
            if meant in guarded and not parts.has_tag(cell, meant):
                _refuse(cell, f"has the tag `{tag}`, which hides nothing. Tag it `{meant}`, or drop that tag")


def _tag_meant(tag: str) -> str | None:
    """The course's tag that this one is close to, or that is a word of it, as in `model-answer`."""
    tag = tag.strip().lower()
    for word in re.findall(r"[a-z]+", tag):
        if word.removesuffix("s") in _ANSWER_TAGS:
            return word.removesuffix("s")
    same_initial = [known for known in parts.TAGS if tag.startswith(known[0])]  # `resolution` is no slip
    close = get_close_matches(tag, same_initial, n=1, cutoff=0.8)
    return close[0] if close else None


def refuse_answers(view: NotebookNode, whole: NotebookNode, folder: Path, solutions: bool) -> None:
    """`view` was made from `whole`, whose cells can run in `folder`. The course's own cells are trusted."""
    for cell in starters.in_doubt(view):
        _refuse_answered(cell, whole, folder)
    for cell in view.cells:
        _refuse_nbgrader_source(cell)
    if solutions:
        return
    for cell in starters.own_cells(view):
        _refuse_open_check(cell, whole)
    for exercise in parts.exercises(whole):
        _refuse_second_definition(exercise, view)
        _refuse_copied_solution(exercise, view)


def _refuse(cell: NotebookNode, complaint: str) -> NoReturn:
    what = "exercise" if parts.has_tag(cell, "exercise") else "cell"
    raise CourseError(f"The {what} that starts {parts.first_words(cell)!r} {complaint}.")


def _refuse_answered(cell: NotebookNode, whole: NotebookNode, folder: Path) -> None:
    remedy = "Put its starter back and save. If students should get it as it is, tag it `starter` too"
    if checks.passes(cell, whole, folder):
        _refuse(cell, f"already passes its check. {remedy}")
    if not starters.has_blank(cell.source):
        _refuse(cell, f"has no `...` left to fill in, so it may hold an answer. {remedy}")


def _refuse_nbgrader_source(cell: NotebookNode) -> None:
    """`homework` writes the answers and the seeds into source/. A released copy has checksums."""
    label = cell.metadata.get("nbgrader", {})
    is_unreleased_answer = label.get("solution") and "checksum" not in label
    has_secret = cell.cell_type == "code" and _NBGRADER_SECRET.search(cell.source)
    if is_unreleased_answer or has_secret:
        _refuse(cell, "has what only nbgrader hides. Give the copy that is in nbgrader's release/ folder")


def _refuse_open_check(cell: NotebookNode, whole: NotebookNode) -> None:
    if cell.cell_type == "markdown":
        return
    aliases = re.findall(r"\bCheck\s+as\s+(\w+)", checks.script(whole.cells))
    names = "|".join(["Check", *aliases])
    makes_a_check = re.search(rf"\b({names})\s*\(", cell.source)
    if makes_a_check and _GIVES_RIGHT_ANSWER.search(cell.source):
        _refuse(cell, "holds a check's right answer, for all to read. Tag that cell `check`")


def _refuse_second_definition(exercise: parts.Exercise, view: NotebookNode) -> None:
    for name in _functions_asked_for(exercise.starter):
        definition = re.compile(rf"^[\s#]*(def\s+{name}\s*\(|{name}\s*=\s*lambda\b)", re.MULTILINE)
        for cell in starters.own_cells(view):
            if cell.cell_type == "markdown" or parts.has_tag(cell, "exercise", "hints"):
                continue
            if definition.search(cell.source):
                _refuse(
                    cell, f"defines `{name}`, which an exercise asks for. Tag it `solution`, or rename it"
                )


def _functions_asked_for(starter: NotebookNode) -> list[str]:
    """The function that the cell's last line gives to its check, or else all that the cell defines."""
    call = parts.check_call(starter)
    if call:
        return [call.function]
    return re.findall(r"^def\s+(\w+)", starter.source, re.MULTILINE)


def _refuse_copied_solution(exercise: parts.Exercise, view: NotebookNode) -> None:
    """Under another name, in a comment, in text or in an output."""
    lines = _telling_lines(exercise)
    if len("".join(lines)) < _SHORTEST_SOLUTION:
        return

    def holds_solution(cell: NotebookNode) -> bool:
        text = _without_spaces(cell.source + _printed(cell))
        return all(line in text for line in lines)

    for cell in starters.in_doubt(view):
        if cell.id == exercise.starter.id and holds_solution(cell):
            _refuse(cell, "holds the lines of its solution. Take them out, or tag it `starter` too")
    own = starters.own_cells(view)
    for cell in untagged(view):
        if cell in own and holds_solution(cell):
            _refuse(cell, "shows an exercise's solution. Tag it `solution`, or `setup` if it is for students")


def _telling_lines(exercise: parts.Exercise) -> list[str]:
    code = exercise.code
    if exercise.solution and exercise.solution.cell_type == "code":
        code = exercise.solution.source
    lines = [line.partition("#")[0].strip() for line in code.splitlines()]
    return [_without_spaces(line.removeprefix("return ")) for line in lines if not _TELLS_NOTHING.match(line)]


def _printed(cell: NotebookNode) -> str:
    texts = []
    for output in cell.get("outputs", []):
        texts.append(output.get("text", ""))
        texts.append(output.get("data", {}).get("text/plain", ""))
    return "\n".join(texts)


def _without_spaces(text: str) -> str:
    return "".join(text.split())
