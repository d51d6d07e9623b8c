"""The cells of an assignment, with nbgrader's labels and their points."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ..classroom.checks import Unfit
from ..notebooks import parts

_DEFAULT_POINTS = 5.0
_WELL_FORMED_POINTS = re.compile(r"points:(\d+(\.\d+)?)")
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


def text_cell(cell: NotebookNode, points: float | None = None) -> NotebookNode:
    """A copy for the students, who get neither the other notebooks nor the rest of this one to link to."""
    text = _LINK_WITHIN_THE_COURSE.sub(r"\g<text>", cell.source)
    if points is not None:
        text = f"{text.rstrip()}\n\n*({in_words(points)})*"
    copy = new_markdown_cell(text)
    if "attachments" in cell:
        copy.attachments = cell.attachments
    return copy


def points_of(cell: NotebookNode) -> float:
    for tag in parts.tags(cell):
        if parts.POINTS_TAG.match(tag):
            well_formed = _WELL_FORMED_POINTS.fullmatch(tag)
            if not well_formed:
                raise Unfit(f"The tag {tag!r} must have the form `points:3`.")
            return float(well_formed[1])
    return _DEFAULT_POINTS


def in_words(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"
