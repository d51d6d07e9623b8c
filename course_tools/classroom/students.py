"""The students' view of a notebook. Every command that hands a notebook out gets it from `for_students`."""

import re
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode

from ..errors import CourseError
from ..notebooks import folds, parts, pictures, stamps
from . import checks, leaks, starters
from .coverage import WHOLE_COURSE, Coverage

_COMMENT_OR_CODE = re.compile(
    r"""
    (?P<code> ```.*?``` | `[^`\n]*` )
    | <!-- (?!\s*book:) .*? -->       # the book reads the comments that are addressed to it
    """,
    re.VERBOSE | re.DOTALL,
)
_FOLDED_FIGURE = re.compile(r"^@figure\(.*?\bfolded\s*=\s*True", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class View:
    notebook: NotebookNode
    notes: list[str]  # for the command to print: what became of the cells that have no tag


def for_students(
    notebook: NotebookNode,
    path: Path,
    *,
    solutions: bool = False,
    graded: bool = False,
    check_tables: bool = False,
    coverage: Coverage = WHOLE_COURSE,
) -> View:
    """Make the copy of a notebook that may be handed out, and then test it for answers.

    `path` is where the notebook was read. With `solutions`, its solutions and worked answers stay.
    Graded work, which any notebook with a `points:` tag is, loses its untagged cells. A `check` cell is
    left out, or with `check_tables` is replaced by a table of its results. What the class skips is marked.

    Raises CourseError, with the cell and the remedy, if the copy may give an answer away.
    """
    graded = graded or _has_points(notebook)
    try:
        leaks.refuse_misspelled_tags(notebook, solutions)
        copy = deepcopy(notebook)
        notes = _leave_out_untagged(copy) if graded else _mention_untagged(copy)
        if check_tables:
            copy = checks.with_tables(copy, path.parent)
        _leave_out_private(copy, solutions)
        starters.restore(copy)
        leaks.refuse_answers(copy, notebook, path.parent, solutions)
        coverage.refuse_private_in(copy, path)
        coverage.renew_samples(copy, path)
        coverage.mark(copy, path)
    except CourseError as reason:
        raise CourseError(f"{path.name}: {reason}") from None
    if stamps.handed_out(notebook):
        stamps.stamp(copy)
    return View(copy, [f"{path.name}: {note}" for note in notes])


def left_out(notebook: NotebookNode, kept: list[NotebookNode], remedy: str) -> list[str]:
    """A line for each cell that is not among `kept`, and whose tags do not say that it is private.

    `remedy` names the tag that would keep it. The course's own lessons are written to lose their prose.
    """
    kept_ids = {cell.id for cell in kept}
    missing = []
    for cell in starters.own_cells(notebook):
        if cell.id not in kept_ids and not parts.has_tag(cell, "check", "hints", "solution", "answer"):
            missing.append(cell)
    return _name_left_out(missing, notebook, remedy)


def _name_left_out(cells: list[NotebookNode], notebook: NotebookNode, remedy: str) -> list[str]:
    lines = []
    for cell in cells:
        if _is_title_cell(cell, notebook):  # every view keeps the title, but not what follows it
            what, text = "the text under the title, which", cell.source.strip().partition("\n")[2]
        else:
            what, text = "the cell that", cell.source
        words = parts.first_words(NotebookNode(source=text))
        if words:
            lines.append(f"Left out {what} starts {words!r}. To keep it, tag it {remedy}.")
    return lines


def _has_points(notebook: NotebookNode) -> bool:
    tags = [tag for cell in notebook.cells for tag in parts.tags(cell)]
    return any(parts.POINTS_TAG.match(tag) for tag in tags)


def _is_title_cell(cell: NotebookNode, notebook: NotebookNode) -> bool:
    return cell is notebook.cells[0] and bool(parts.title(notebook))


def _leave_out_untagged(notebook: NotebookNode) -> list[str]:
    """In graded work, such a cell may be scratch work or a note for the markers. Returns a line for each."""
    untagged = leaks.untagged(notebook)
    lines = _name_left_out(untagged, notebook, "`setup`")
    kept = []
    for cell in notebook.cells:
        if cell not in untagged:
            kept.append(cell)
        elif _is_title_cell(cell, notebook):
            cell.source = f"# {parts.title(notebook)}"
            kept.append(cell)
    notebook.cells = kept
    return lines


def _mention_untagged(notebook: NotebookNode) -> list[str]:
    own = {cell.id for cell in starters.own_cells(notebook)}
    if any(cell.id in own for cell in leaks.untagged(notebook)):
        return ["Its untagged cells go out too. In graded work, which has a `points:` tag, they do not."]
    return []


def _leave_out_private(notebook: NotebookNode, solutions: bool) -> None:
    notebook.metadata.pop("widgets", None)  # their saved state may come from any cell
    notebook.cells = [cell for cell in notebook.cells if not parts.has_tag(cell, "check")]
    if not solutions:
        notebook.cells = [cell for cell in notebook.cells if not _is_answer(cell)]
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and not solutions:
            _drop_hidden_text(cell)
        _drop_unused_attachments(cell)


def _is_answer(cell: NotebookNode) -> bool:
    """A figure that opens with a click is an answer's, whether or not its cell says so."""
    if parts.has_tag(cell, "solution", "answer"):
        return True
    if cell.cell_type != "code":
        return False
    shows_folded = any(pictures.is_folded(output.get("data", {})) for output in cell.outputs)
    return shows_folded or bool(_FOLDED_FIGURE.search(cell.source))


def _drop_hidden_text(cell: NotebookNode) -> None:
    """Comments, and the answers that have no cell of their own."""

    def replacement(summary: str) -> str | None:
        if parts.has_tag(cell, "problem"):
            is_answer = "hint" not in summary.lower()
        else:
            is_answer = folds.announces_answer(summary)
        return "" if is_answer else None

    cell.source = _COMMENT_OR_CODE.sub(lambda match: match["code"] or "", cell.source)
    if not parts.has_tag(cell, "question"):  # whose folds are its options
        folds.replace(cell, replacement)


def _drop_unused_attachments(cell: NotebookNode) -> None:
    """A pasted picture stays in the file when the text that showed it is gone."""
    attachments = cell.pop("attachments", {})
    used = {name: data for name, data in attachments.items() if _shows_attachment(cell.source, name)}
    if used:
        cell.attachments = used


def _shows_attachment(text: str, name: str) -> bool:
    reference = re.compile(rf"attachment:{re.escape(name)}(?![\w.-])")
    return bool(reference.search(text) or reference.search(unquote(text)))
