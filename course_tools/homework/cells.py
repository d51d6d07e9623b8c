"""What the steps of marking ask about a cell of a submitted notebook."""

import re
from typing import Any

from nbformat import NotebookNode
from nbgrader.utils import compute_checksum, is_grade, is_solution

Resources = dict[str, Any]  # what nbgrader passes from step to step, beside the notebook

_MARKING_CALL = re.compile(r"_marking\.grade\(\s*(?P<function>\w+)")


def grade_id(cell: NotebookNode) -> str:
    """nbgrader's name for the cell, or "" for one that the student added."""
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def marked_function(cell: NotebookNode) -> str:
    """The function that this cell tests, if it is a test that `homework` wrote."""
    if not is_grade(cell) or is_solution(cell):
        return ""
    found = _MARKING_CALL.search(cell.source)
    return found["function"] if found else ""


def added_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if not grade_id(cell) and cell.source.strip()]


def is_untouched(cell: NotebookNode) -> bool:
    return cell.metadata.nbgrader.get("checksum") == compute_checksum(cell)


def defines(cell: NotebookNode, function: str) -> bool:
    with_def = rf"^def\s+{function}\b"
    with_lambda = rf"^{function}\s*=\s*lambda\b"
    return re.search(f"{with_def}|{with_lambda}", cell.source, re.MULTILINE) is not None


def errors(cell: NotebookNode) -> list[NotebookNode]:
    return [output for output in cell.outputs if output.output_type == "error"]


def was_not_attempted(test: NotebookNode) -> bool:
    return any(error.evalue.startswith("Not attempted") for error in errors(test))
