"""Tell an exercise's starter from an answer that was saved in its cell, and put the starter back."""

import ast
import re
from collections.abc import Iterator

from nbformat import NotebookNode

from ..notebooks import magics, parts, reading, stamps
from . import lessons

_NOT_A_BLANK = re.compile(
    r"""
    \#[^\n]*                                          # a comment
    | (?P<quote> "{3} | '{3} | " | ' ) .*? (?P=quote)   # a string
    | (?<=[\w)\]]) \[ [^][]* \]                       # an index, as in x[..., 0]
    """,
    re.VERBOSE | re.DOTALL,
)


def own_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """The cells that were written or changed since the course stamped the notebook; all, if it never did."""
    stamped = set((stamps.handed_out(notebook) or {}).values())
    return [cell for cell in notebook.cells if stamps.digest(cell) not in stamped]


def in_doubt(notebook: NotebookNode) -> list[NotebookNode]:
    """The exercises' cells that neither the course's stamp nor the tag `starter` vouches for."""
    exercises = [cell for cell in own_cells(notebook) if parts.has_tag(cell, "exercise")]
    return [cell for cell in exercises if cell.cell_type == "code" and not parts.has_tag(cell, "starter")]


def restore(notebook: NotebookNode) -> None:
    """Clear each verdict, put back any of the course's starters that was answered, and empty `work` cells."""
    for cell in own_cells(notebook):
        if parts.has_tag(cell, "work") and not parts.has_tag(cell, "starter"):
            cell.source = "# Your code." if cell.cell_type == "code" else "*Double-click here, and write.*"
            cell.pop("attachments", None)
    for cell in parts.tagged(notebook, "exercise", "work", "checkpoint"):
        if cell.cell_type == "code":
            cell.outputs = []
            cell.execution_count = None
    for cell in in_doubt(notebook):
        if has_blank(cell.source):
            continue
        for starter in _course_starters(cell.id):
            check = starter.splitlines()[-1].partition("(")[0]
            if check in cell.source:  # or the cell was made into another exercise
                cell.source = starter
                break


def has_blank(code: str) -> bool:
    """Whether a `...` is left to fill in. One in a comment, a string, an index or dead code is no blank."""
    return "..." in _NOT_A_BLANK.sub("", _without_dead_code(code))


def _without_dead_code(code: str) -> str:
    """Without what follows a `return`, and without any function that is defined again below."""
    try:
        tree = ast.parse(magics.without_magics(code))
    except (SyntaxError, ValueError):  # a starter need not be valid Python
        return code
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    last = {function.name: function for function in functions}
    for function in functions:
        if function is not last[function.name]:
            tree.body.remove(function)
        for i, statement in enumerate(function.body):
            if _always_returns(statement):
                del function.body[i + 1 :]
                break
    return ast.unparse(tree)


def _always_returns(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If):
        return any(map(_always_returns, statement.body)) and any(map(_always_returns, statement.orelse))
    return isinstance(statement, ast.Return)


def _course_starters(cell_id: str) -> Iterator[str]:
    """The starter that has this id, in each lesson that has one."""
    for path in lessons.all_lessons():
        built = reading.read(path)
        for cell in parts.tagged(built, "exercise"):
            if cell.id != cell_id:
                continue
            source = lessons.source_of(path)
            if cell not in own_cells(built):
                yield cell.source
            elif source.is_file():  # the lesson itself was worked in
                from ..notebooks import sources  # here, since a student's installation has no Jupytext

                yield from (written.source for written in sources.read(source).cells if written.id == cell_id)
