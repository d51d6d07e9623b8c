"""Run an instructor's `setup` and `check` cells, and make the students' copy of a private check."""

import io
import pickle
import re
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from copy import deepcopy
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from course_utils.exercises import Check, find_check, to_table

from ..errors import CourseError
from ..notebooks import parts


class Unfit(Exception):
    """Why the notebook cannot be given to students as it is."""


def record_checks(notebook: NotebookNode, folder: Path) -> NotebookNode:
    """A copy in which each cell tagged `check` is replaced by tables of its checks' results.

    The cells tagged `setup` or `check` are run in `folder`. A `check` cell that defines no check is dropped.
    Raises CourseError, with the reason, if one fails or a check cannot be recorded.
    """
    copy = deepcopy(notebook)
    if not parts.tagged(copy, "check"):
        return copy
    namespace: dict[str, Any] = {}
    with trying(folder, "The notebook's checks cannot be recorded."):
        for cell in parts.tagged(copy, "setup", "check"):
            before = dict(namespace)
            run(script([cell]), f"The cell that starts {parts.first_words(cell)!r}", namespace)
            if "check" not in parts.tags(cell):
                continue
            new = [k for k, v in namespace.items() if isinstance(v, Check) and v is not before.get(k)]
            table = new_code_cell(
                recording({name: find_check(name, namespace) for name in new}),
                metadata={"jupyter": {"source_hidden": True}},
            )
            table.pop("id")  # notebooks before format 4.5 have no ids
            table.update({"id": cell.id} if "id" in cell else {})
            place = copy.cells.index(cell)
            copy.cells[place : place + 1] = [table] if new else []
    return copy


def recording(checks: dict[str, Check]) -> str:
    """The source of a cell that defines the students' copies of these checks, under the same names."""
    lines = [
        f"# Run this cell: it defines {', '.join(checks)}.",
        "from course_utils.exercises._recorded import recorded",  # which every release has
    ]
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


def script(cells: list[NotebookNode]) -> str:
    """The code cells as one script, without lines such as `%matplotlib inline`."""
    code = "\n\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return re.sub(r"^[%!].*", "", code, flags=re.MULTILINE)


def run(code: str, what: str, namespace: dict[str, Any] | None = None) -> dict[str, Any]:
    namespace = {} if namespace is None else namespace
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
    try:
        yield
    except Unfit:
        raise
    except Exception as error:
        advice = "\nOnly cells tagged `setup` or `check` are run first." * ("is not defined" in str(error))
        if isinstance(error, FileNotFoundError):
            advice = "\nName the file, in full, in a `setup` cell. The students get it too."
        raise Unfit(f"{what} failed with {type(error).__name__}: {error}{advice}") from None
