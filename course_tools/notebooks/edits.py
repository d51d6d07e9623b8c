"""Find the edits made directly in a built notebook. Each may be an author's change or a student's answer."""

import ast
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from . import parts, reading, sources, stamps
from .ancestry import Ancestor, ancestor
from .merge import Merged, merge


@dataclass(frozen=True)
class Edit:
    cell: NotebookNode
    what: str  # happened to it, such as "was added"
    is_adoptable: bool = True


@dataclass
class Edits:
    lesson: NotebookNode  # the source, with the edits that can be adopted
    changes: list[Edit] = field(default_factory=list)
    clashes: list[Edit] = field(default_factory=list)  # those that the author must settle by hand


def compare(source_path: Path, built_path: Path) -> Edits:
    if not built_path.exists():
        return Edits(sources.read(source_path))
    built = reading.read(built_path)
    source = sources.read(source_path) if source_path.exists() else new_notebook()
    if not source.cells:
        base = Ancestor({})  # so that every cell counts as added
    elif stamps.is_untouched(built):
        return Edits(source)
    else:
        base = ancestor(built, built_path)

    edits = Edits(new_notebook())
    written = {cell.id: cell for cell in source.cells}
    for entry in merge(base, built, source):
        _take(entry, written, edits)
    _note_deletions_and_moves(source.cells, edits)
    return edits


def _take(entry: Merged, written: dict[str, NotebookNode], edits: Edits) -> None:
    """Add the cell to the lesson, and note how it differs from the one that is written in the source."""
    cell = entry.clash or entry.cell
    assert cell is not None
    original = written.get(cell.id)
    if original and stamps.digest(original) == stamps.digest(cell):
        edits.lesson.cells.append(original)
        return
    if _may_hold_an_answer(cell, original):
        edits.changes.append(Edit(cell, "may hold an answer", is_adoptable=False))
        if original:
            edits.lesson.cells.append(original)
        return
    if entry.clash:
        edits.clashes.append(Edit(cell, "was changed in the source too"))
    elif cell.get("attachments"):
        edits.clashes.append(Edit(cell, "has a pasted picture, which text cannot hold"))
    else:
        edits.changes.append(Edit(cell, "was changed" if original else "was added"))
    edits.lesson.cells.append(cell)


def _note_deletions_and_moves(written: list[NotebookNode], edits: Edits) -> None:
    written_ids = {cell.id for cell in written}
    new_order = [cell.id for cell in edits.lesson.cells if cell.id in written_ids]
    for cell in written:
        if cell.id not in new_order:
            edits.changes.append(Edit(cell, "was deleted"))
    old_order = [cell for cell in written if cell.id in new_order]
    for cell, cell_id in zip(old_order, new_order):
        if cell.id != cell_id:
            moved = next(other for other in written if other.id == cell_id)
            edits.changes.append(Edit(moved, "was moved"))
            break  # every cell after it is out of place too


def _may_hold_an_answer(cell: NotebookNode, starter: NotebookNode | None) -> bool:
    """An author may reword a starter and add gaps to it. Other new code cannot be told from an answer."""
    starter = starter or cell
    if parts.has_tag(cell, "work") or parts.has_tag(starter, "work"):
        return True
    if "exercise" not in parts.tags(cell) + parts.tags(starter):
        return False
    try:
        gaps, code = _statements(cell)
        _, starters_code = _statements(starter)
    except SyntaxError:
        return True
    if not gaps:
        return True
    return not code.issubset(starters_code)


def _statements(cell: NotebookNode) -> tuple[set[str], set[str]]:
    """The assignments and returns that are gaps, as `return ...` is, and the others."""
    gaps: set[str] = set()
    code: set[str] = set()
    for node in ast.walk(ast.parse(cell.source)):
        if not isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Return):
            continue
        if _is_gap(node.value):
            gaps.add(ast.dump(node))
        else:
            code.add(ast.dump(node))
    return gaps, code


def _is_gap(value: ast.expr | None) -> bool:
    if isinstance(value, ast.Tuple):
        return all(_is_gap(element) for element in value.elts)
    return isinstance(value, ast.Constant) and value.value is ...
