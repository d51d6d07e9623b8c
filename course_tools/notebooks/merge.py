"""Merge two descendants of one notebook, cell by cell. Of their ancestor, its hashes are enough."""

import re
from dataclasses import dataclass

from nbformat import NotebookNode

from .stamps import Hashes, digest

Cells = dict[str, NotebookNode]  # by the id that each has in the course, in order


@dataclass(frozen=True)
class Merged:
    cell: NotebookNode | None  # None where mine changed a cell that theirs removed
    clash: NotebookNode | None = None  # my version, where both sides changed the cell


def merge(base: Hashes, mine: NotebookNode, theirs: NotebookNode) -> list[Merged]:
    """Each side's changes, additions, deletions and moves. A change outranks the other side's deletion."""
    upstream = {cell.id: cell for cell in theirs.cells}
    own = _identify(mine, base, upstream)
    moved = _is_reordered(own, base) and not _is_reordered(upstream, base)
    merged = []
    for key in _interleave(own, upstream) if moved else _interleave(upstream, own):
        my, their = own.get(key), upstream.get(key)
        was, my_hash, their_hash = base.get(key), my and digest(my), their and digest(their)
        if their_hash in (was, my_hash):
            merged.append(Merged(my))
        elif my_hash in (was, None):
            merged.append(Merged(their))
        else:
            merged.append(Merged(their, clash=my))
    return [entry for entry in merged if entry.cell or entry.clash]


def _identify(notebook: NotebookNode, base: Hashes, upstream: Cells) -> Cells:
    """Copies of the cells, under the course's ids.

    Some editors give cells new ids, and so does cutting and pasting. Such a cell is known by its content,
    or if it is an exercise, by the check that it calls.
    """
    known = {*base, *upstream}
    missing = [key for key in base if key not in {cell.id for cell in notebook.cells}]
    cells: Cells = {}
    for cell in notebook.cells:
        key = cell.id
        if key not in known or key in cells:
            same = [k for k in missing if base[k] == digest(cell) or _same_exercise(cell, upstream.get(k))]
            if same:
                missing.remove(key := same[0])
        while key in cells:
            key = digest(NotebookNode(cell, source=key))
        cells[key] = NotebookNode(cell, id=key)
    return cells


def _same_exercise(cell: NotebookNode, other: NotebookNode | None) -> bool:
    def checks(cell: NotebookNode) -> set[str]:
        is_exercise = "exercise" in cell.metadata.get("tags", [])
        return set(re.findall(r"^check\.(\w+)\(", cell.source, re.M)) if is_exercise else set()

    return other is not None and bool(checks(cell) & checks(other))


def _is_reordered(cells: Cells, base: Hashes) -> bool:
    return [key for key in cells if key in base] != [key for key in base if key in cells]


def _interleave(first: Cells, second: Cells) -> list[str]:
    """The order of the first, with each key that it lacks after the key that it follows in the second."""
    order, place = list(first), 0
    for key in second:
        if key not in first:
            order.insert(place, key)
        place = order.index(key) + 1
    return order
