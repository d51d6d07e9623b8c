"""Find the edits made directly in a built notebook. Each may be an author's change or a student's answer."""

import ast
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from . import parts, reading, sources, stamps
from .merge import merge

ADVICE = (
    "If they are an author's, `refresh --adopt` takes them into the source. "
    "If they are a student's, move the notebook out of notebooks/ and refresh again."
)


@dataclass
class Edits:
    lesson: NotebookNode  # the source, with the edits that can be adopted
    changes: list[str] = field(default_factory=list)  # a line for each edit
    adoption: list[str] = field(default_factory=list)  # a line for what adopting does with each
    clashes: list[str] = field(default_factory=list)  # a line for each cell that differs in both files


def compare(source_path: Path, path: Path) -> Edits:
    source = sources.read(source_path) if source_path.exists() or not path.exists() else new_notebook()
    if not path.exists() or (stamps.is_untouched(built := reading.read(path)) and source.cells):
        return Edits(source)
    base = stamps.ancestor(built, path.stem, source) if source.cells else {}
    written = {cell.id: cell for cell in source.cells}
    edits = Edits(new_notebook())

    def note(cell: NotebookNode, what: str, outcome: str = "adopted") -> None:
        edits.changes.append(f"  {path.name}: {parts.first_words(cell)!r} {what}")
        edits.adoption.append(f"{edits.changes[-1]}: {outcome}")

    for entry in merge(base, built, source):
        cell = entry.clash or entry.cell
        assert cell is not None
        old = written.get(cell.id)
        if old and stamps.digest(old) == stamps.digest(cell):
            cell = old
        elif _may_hold_an_answer(cell, old):
            note(
                cell, "may hold an answer", f"not adopted. A starter's code is changed in {source_path.name}"
            )
            cell = old
        elif entry.clash:
            edits.clashes.append(f"  {path.name}: {parts.first_words(cell)!r} was changed in the source too")
        elif cell.get("attachments"):
            edits.clashes.append(
                f"  {path.name}: {parts.first_words(cell)!r} has a pasted picture, which text cannot hold"
            )
        else:
            note(cell, "was changed" if old else "was added")
        edits.lesson.cells += [cell] if cell else []

    order = [cell.id for cell in edits.lesson.cells if cell.id in written]
    for key in [key for key in written if key not in order]:
        note(written.pop(key), "was deleted")
    if moved := [key for key, expected in zip(order, written) if key != expected]:
        note(written[moved[0]], "was moved")
    return edits


def _may_hold_an_answer(cell: NotebookNode, starter: NotebookNode | None) -> bool:
    """An author may reword a starter and add gaps to it. Other new code cannot be told from an answer."""
    if "exercise" not in parts.tags(cell) + (parts.tags(starter) if starter else []):
        return False
    try:
        (gaps, code), (_, before) = _statements(cell), _statements(starter or cell)
    except SyntaxError:
        return True
    return not gaps or bool(code - before)


def _statements(cell: NotebookNode) -> tuple[set[str], set[str]]:
    """The assignments and returns that are gaps, as `return ...` is, and the others."""
    kinds = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Return)
    gaps: set[str] = set()
    code: set[str] = set()
    for node in ast.walk(ast.parse(cell.source)):
        if isinstance(node, kinds):
            values = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
            is_gap = all(isinstance(value, ast.Constant) and value.value is ... for value in values)
            (gaps if is_gap else code).add(ast.dump(node))
    return gaps, code
