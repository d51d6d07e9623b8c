"""Choose the cells that go on paper: for an answer key, a handout or a worksheet."""

from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ..classroom import students
from ..classroom.coverage import Coverage
from ..notebooks import folds, parts, sections

_SECTIONS = ("question", "definition", "problem")


def key(notebook: NotebookNode, path: Path, coverage: Coverage) -> NotebookNode:
    coverage.renew_samples(notebook, path)
    coverage.mark(notebook, path)
    for cell in parts.tagged(notebook, "exercise", "checkpoint"):
        if cell.cell_type == "code":
            cell.outputs = []  # the verdict on an empty starter
    return notebook


def handout(notebook: NotebookNode, path: Path, coverage: Coverage) -> NotebookNode:
    view = students.for_students(notebook, path, coverage=coverage)
    for note in view.notes:
        print(note)
    for cell in parts.tagged(view.notebook, "question"):
        if len(folds.find(cell)) > 1:
            folds.replace(cell, _as_option)
        else:
            folds.replace(cell, _as_question)
    return view.notebook


def _as_question(summary: str) -> str:
    """A fold on its own opens onto the answer. Its summary is either the question or a mere label."""
    return "" if folds.announces_answer(summary) else f"<span></span>{_on_one_line(summary)}"


def _as_option(summary: str) -> str:
    """The span draws the box to tick, and keeps Markdown from reading "> 0" as a quotation."""
    return f'- <span class="option"></span>{_on_one_line(summary)}'


def _on_one_line(text: str) -> str:
    return " ".join(line.strip() for line in text.splitlines())


def worksheet(notebook: NotebookNode, path: Path, coverage: Coverage) -> NotebookNode:
    """The lesson's own headings are left out, and the questions come first: what follows one answers it."""
    title = parts.title(notebook)
    kept = [cell for cell in notebook.cells if _is_for_worksheet(cell)]
    expected = kept + parts.tagged(notebook, "setup")  # its imports are of no use on paper
    for line in students.left_out(notebook, expected, "`setup` (for text at the top) or `problem`"):
        print(f"{path.name}: {line}")
    marked = deepcopy(notebook)  # since a mark would make a cell of the course's look edited
    coverage.mark(marked, path)
    skipped = sections.marked_cells(marked)
    notebook.cells = [cell for cell in kept if cell.id not in skipped]
    sheet = handout(notebook, path, coverage)
    if skipped and parts.tagged(sheet, "problem"):
        print(f"{path.name}: Problems stay unless `skip` names them too, by their numbers.")

    opening, grouped = sheet.cells, []
    for tag in _SECTIONS:
        section = [cell for cell in opening if parts.has_tag(cell, tag)]
        opening = [cell for cell in opening if not parts.has_tag(cell, tag)]
        if section:
            grouped += [new_markdown_cell(f"## {tag.title()}s"), *section]
    has_title = any(cell.source.lstrip().startswith(f"# {title}") for cell in sheet.cells)
    if title and not has_title:
        opening.insert(0, new_markdown_cell(f"# {title}"))
    sheet.cells = opening + grouped if grouped else []
    return sheet


def _is_for_worksheet(cell: NotebookNode) -> bool:
    if cell.cell_type == "markdown":
        return parts.has_tag(cell, "setup", *_SECTIONS)
    return cell.cell_type == "code" and parts.has_tag(cell, "problem")


VIEWS: dict[str, Callable[[NotebookNode, Path, Coverage], NotebookNode]] = {
    "key": key,
    "handout": handout,
    "worksheet": worksheet,
}
