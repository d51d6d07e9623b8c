"""Merge two descendants of one notebook, cell by cell. Of their ancestor, its hashes are enough."""

from collections import Counter
from dataclasses import dataclass

from nbformat import NotebookNode

from .ancestry import Ancestor
from .pairing import lasting_id, pair_cells
from .stamps import digest


@dataclass(frozen=True)
class Merged:
    cell: NotebookNode | None  # None where mine changed a cell that theirs removed
    clash: NotebookNode | None = None  # my version, where both sides changed the cell


@dataclass(frozen=True, eq=False)
class _Versions:
    """One cell, as each side has it."""

    mine: NotebookNode | None
    theirs: NotebookNode | None


def merge(base: Ancestor, mine: NotebookNode, theirs: NotebookNode) -> list[Merged]:
    """Each side's changes, additions, deletions and moves. A change outranks the other side's deletion.

    A cell that both sides have gets their id.
    """
    my_order, their_order = _match(mine.cells, theirs.cells)
    if _is_reordered(my_order, base) and not _is_reordered(their_order, base):
        order = _interleave(my_order, their_order)
    else:
        order = _interleave(their_order, my_order)

    my_originals = _originals(base, my_order, "mine")
    their_originals = _originals(base, their_order, "theirs")
    their_ids = {cell.id for cell in theirs.cells}
    removed_ids = base.hashes.keys() - their_ids
    merged = []
    for versions in order:
        my_cell, their_cell = versions.mine, versions.theirs
        i_changed = versions not in my_originals
        they_changed = versions not in their_originals
        if my_cell and their_cell:
            merged.append(_choose(my_cell, their_cell, i_changed, they_changed))
        elif their_cell and (they_changed or not _was_surely_handed_out(their_cell, base)):
            merged.append(Merged(their_cell))
        elif my_cell and i_changed and lasting_id(my_cell) in removed_ids:
            merged.append(Merged(None, clash=my_cell))
        elif my_cell and i_changed:
            merged.append(Merged(with_free_id(my_cell, their_ids)))
    return merged


def with_free_id(cell: NotebookNode, taken: set[str]) -> NotebookNode:
    """A copy of the cell whose id is not among `taken`."""
    cell = NotebookNode(cell)
    while cell.id in taken:
        cell.id = digest(NotebookNode(cell, source=cell.id))
    return cell


def _was_surely_handed_out(cell: NotebookNode, base: Ancestor) -> bool:
    """If not, I may lack it without having deleted it. Of several blank starters, any may be a new one."""
    twins = list(base.hashes.values()).count(digest(cell))
    return base.is_certain and twins == 1


def _choose(mine: NotebookNode, theirs: NotebookNode, i_changed: bool, they_changed: bool) -> Merged:
    mine = NotebookNode(mine, id=theirs.id)
    if digest(mine) == digest(theirs):
        return Merged(mine)  # which has my outputs
    if not i_changed:
        return Merged(theirs)
    if not they_changed:
        return Merged(mine)
    return Merged(theirs, clash=mine)


def _match(mine: list[NotebookNode], theirs: list[NotebookNode]) -> tuple[list[_Versions], list[_Versions]]:
    """The cells in my order, and in theirs. One that both sides have is in both lists."""
    pairs = pair_cells(mine, theirs)
    my_order = [_Versions(cell, None) for cell in mine]
    their_order = [_Versions(None, cell) for cell in theirs]
    for my_place, their_place in pairs.items():
        both = _Versions(mine[my_place], theirs[their_place])
        my_order[my_place] = both
        their_order[their_place] = both
    return my_order, their_order


def _originals(base: Ancestor, order: list[_Versions], side: str) -> set[_Versions]:
    """The cells that this side has as they were handed out. A duplicate of one is the side's own addition."""
    unclaimed = Counter(base.hashes.values())
    originals = set()
    paired_first = sorted(order, key=lambda versions: not (versions.mine and versions.theirs))
    for versions in paired_first:
        cell_hash = digest(getattr(versions, side))
        if unclaimed[cell_hash] > 0:
            unclaimed[cell_hash] -= 1
            originals.add(versions)
    return originals


def _is_reordered(order: list[_Versions], base: Ancestor) -> bool:
    handed_out = list(base.hashes.values())
    places = []
    for versions in order:
        hashes = [digest(cell) for cell in (versions.mine, versions.theirs) if cell]
        known = [cell_hash for cell_hash in hashes if handed_out.count(cell_hash) == 1]
        if known:
            places.append(handed_out.index(known[0]))
    return places != sorted(places)


def _interleave(first: list[_Versions], second: list[_Versions]) -> list[_Versions]:
    """The order of the first, with each cell that it lacks after the one that it follows in the second."""
    order = list(first)
    place = 0
    for versions in second:
        if versions not in first:
            order.insert(place, versions)
        place = order.index(versions) + 1
    return order
