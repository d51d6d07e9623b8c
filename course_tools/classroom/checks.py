"""Run an instructor's `setup` and `check` cells, and make the students' copy of a private check."""

import io
import pickle
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from copy import deepcopy
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from course_utils.exercises import Check, find_check, to_table

from ..errors import CourseError
from ..notebooks import magics, parts

_TABLE_IMPORT = "from course_utils.exercises._recorded import recorded"  # which every release has


class Unfit(Exception):
    """Why the notebook cannot be given to students as it is."""


def with_tables(notebook: NotebookNode, folder: Path) -> NotebookNode:
    """A copy in which each cell tagged `check` is replaced by tables of its checks' results.

    The cells tagged `setup` or `check` are run in `folder`. A `check` cell that defines no check is dropped.
    Raises CourseError, with the reason, if one fails or no table can be made of a check.
    """
    copy = deepcopy(notebook)
    if not parts.tagged(copy, "check"):
        return copy
    namespace: dict[str, Any] = {}
    with trying(folder, "The students' copies of its checks cannot be made."):
        for cell in parts.tagged(copy, "setup", "check"):
            defined = _run_for_checks(cell, namespace)
            if not parts.has_tag(cell, "check"):
                continue
            if defined:
                collapsed = {"jupyter": {"source_hidden": True}}
                table = new_code_cell(table_code(defined), id=cell.id, metadata=collapsed)
                copy.cells[copy.cells.index(cell)] = table
            else:
                copy.cells.remove(cell)
    return copy


def _run_for_checks(cell: NotebookNode, namespace: dict[str, Any]) -> dict[str, Check]:
    """Run the cell, and return the checks that it defined, by name."""
    before = dict(namespace)
    run(script([cell]), f"The cell that starts {parts.first_words(cell)!r}", namespace)
    changed = [name for name, value in namespace.items() if value is not before.get(name)]
    return {name: find_check(name, namespace) for name in changed if isinstance(namespace[name], Check)}


def table_code(checks: dict[str, Check]) -> str:
    """The source of a cell that defines the students' copies of these checks, under the same names."""
    lines = [f"# Run this cell: it defines {', '.join(checks)}.", _TABLE_IMPORT]
    for name, check in checks.items():
        with blaming(f"`{name}`"):
            try:
                lines.append(f'\n{name} = recorded("""\n{to_table(check)}""")')
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                raise Unfit(
                    f"The inputs of `{name}` cannot be copied for the students ({error}). They must be "
                    "data, or functions imported from a library."
                ) from None
    return "\n".join(lines)


def is_table(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and _TABLE_IMPORT in cell.source.splitlines()[:2]


def passes(starter: NotebookNode, notebook: NotebookNode, folder: Path) -> bool:
    """Whether an exercise's cell satisfies a check of the notebook's own. One that cannot run does not."""
    call = parts.check_call(starter)
    if call is None or not parts.tagged(notebook, "check"):
        return False
    with chdir(folder), redirect_stdout(io.StringIO()):
        try:
            namespace = run(script(parts.tagged(notebook, "setup", "check")), "The checks")
            with blaming("The starter"):
                check = find_check(call.check, namespace)
                exec(magics.without_magics(call.code_above), namespace)
                return check(namespace[call.function]).status == "correct"
        except Unfit:
            return False


def script(cells: list[NotebookNode]) -> str:
    """The code cells as one script."""
    return magics.without_magics("\n\n".join(cell.source for cell in cells if cell.cell_type == "code"))


def run(code: str, what: str, namespace: dict[str, Any] | None = None) -> dict[str, Any]:
    """Run the code and return its names. If it fails, `what` says whose fault that is."""
    if namespace is None:
        namespace = {}
    namespace["__name__"] = "homework"
    with blaming(what):
        exec(code, namespace)
    return namespace


@contextmanager
def trying(folder: Path, refusal: str) -> Iterator[None]:
    """Let a notebook's cells read their files and print, and end the command if it is unfit."""
    try:
        with chdir(folder), redirect_stdout(io.StringIO()):
            yield
    except Unfit as reason:
        raise CourseError(f"{refusal} {reason}") from None


@contextmanager
def blaming(what: str) -> Iterator[None]:
    """Turn any error of the instructor's code into Unfit."""
    try:
        yield
    except Unfit:
        raise
    except Exception as error:
        reason = f"{what} failed with {type(error).__name__}: {error}"
        if isinstance(error, FileNotFoundError):
            reason += "\nName the file, in full, in a `setup` cell. The students get it too."
        elif "is not defined" in str(error):
            reason += "\nOnly cells tagged `setup` or `check` are run first."
        raise Unfit(reason) from None
