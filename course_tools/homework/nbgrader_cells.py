"""The cells of an assignment, with nbgrader's labels and their points."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..classroom.points import in_words
from ..notebooks import parts

_LINK_WITHIN_THE_COURSE = re.compile(
    r"""
    \[ (?P<text>[^][]*) \]
    \( (?: [^():]*\.ipynb (?:\#\S*)? | \#\S* ) \)      # to a notebook, or to a heading of this one
    """,
    re.VERBOSE,
)


def labeled(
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
    }
    if points is not None:
        cell.metadata.nbgrader["points"] = points
    if collapsed:
        cell.metadata.jupyter = {"source_hidden": True}
    return cell


def read_only(cell: NotebookNode, name: str) -> NotebookNode:
    """A labeled copy of a cell of code or text that the students get as it is."""
    if cell.cell_type == "code":
        return labeled(new_code_cell(cell.source), name, collapsed=parts.is_collapsed(cell))
    return labeled(text_cell(cell), name)


def text_cell(cell: NotebookNode, points: float | None = None) -> NotebookNode:
    """A copy for the students, who get neither the other notebooks nor the rest of this one to link to."""
    text = _LINK_WITHIN_THE_COURSE.sub(r"\g<text>", cell.source)
    if points is not None:
        text = f"{text.rstrip()}\n\n*({in_words(points)})*"
    copy = new_markdown_cell(text)
    if "attachments" in cell:
        copy.attachments = cell.attachments
    return copy
