"""Which cell of one notebook is which cell of another?

A cell is known by its content, its exercise and its neighbors. Its id is only a hint, since some editors
keep no ids, and others number the cells afresh each time they save.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable

from nbformat import NotebookNode

from .parts import tags

Cells = list[NotebookNode]
Pairs = dict[int, int]  # from a cell's place in my notebook to its place in theirs

_NUMBERED_ID = re.compile(r"(cell-)?\d{1,4}")
_CHECK_CALL = re.compile(r"^check\.(\w+)\(", re.MULTILINE)
_FUNCTION = re.compile(r"^def (\w+)", re.MULTILINE)
_ALIKE = 0.5  # the share of their words that two versions of one cell have in common


def pair_cells(mine: Cells, theirs: Cells) -> Pairs:
    pairs: Pairs = {}
    for key in (_content, _exercise_name, lasting_id):
        _pair_by_key(mine, theirs, key, pairs)
    # Exercises go last, because the text of their tasks is what tells two blank ones apart.
    for place in sorted(range(len(mine)), key=lambda place: _is_exercise(mine[place])):
        if place not in pairs:
            _pair_by_likeness(place, mine, theirs, pairs)
    return pairs


def lasting_id(cell: NotebookNode) -> str | None:
    """The cell's id, unless that only counts its place."""
    return None if _NUMBERED_ID.fullmatch(cell.id) else cell.id


def _content(cell: NotebookNode) -> tuple[str, str] | None:
    text = cell.source.strip()
    return (cell.cell_type, text) if text else None


def _exercise_name(cell: NotebookNode) -> str | None:
    """The check that an exercise calls, or else the last function that it defines."""
    if not _is_exercise(cell):
        return None
    names = _CHECK_CALL.findall(cell.source) or _FUNCTION.findall(cell.source)
    return names[-1] if names else None


def _is_exercise(cell: NotebookNode) -> bool:
    return "exercise" in tags(cell)


def _pair_by_key(
    mine: Cells, theirs: Cells, key: Callable[[NotebookNode], Hashable | None], pairs: Pairs
) -> None:
    """Pair the cells that are the only ones with their key, on both sides."""
    my_places = _places_by_key(mine, key)
    their_places = _places_by_key(theirs, key)
    for value, places in my_places.items():
        others = their_places.get(value, [])
        if value is None or len(places) != 1 or len(others) != 1:
            continue
        if places[0] not in pairs and others[0] not in pairs.values():
            pairs[places[0]] = others[0]


def _places_by_key(
    cells: Cells, key: Callable[[NotebookNode], Hashable | None]
) -> dict[Hashable | None, list[int]]:
    places = defaultdict(list)
    for place, cell in enumerate(cells):
        places[key(cell)].append(place)
    return places


def _pair_by_likeness(place: int, mine: Cells, theirs: Cells, pairs: Pairs) -> None:
    """Among their cells that may be a version of this one, shared neighbors decide, and then words."""
    taken = set(pairs.values())
    scores = {}
    for other, candidate in enumerate(theirs):
        if other in taken or candidate.cell_type != mine[place].cell_type:
            continue
        neighbors = _shared_neighbors(place, other, pairs)
        words = _shared_words(mine[place], candidate)
        if _may_be_one_cell(mine[place], candidate, neighbors, words):
            scores[other] = neighbors + words
    if scores:
        pairs[place] = max(scores, key=lambda other: scores[other])


def _may_be_one_cell(mine: NotebookNode, theirs: NotebookNode, neighbors: int, words: float) -> bool:
    if _is_exercise(mine) and _is_exercise(theirs):
        my_name = _exercise_name(mine)
        their_name = _exercise_name(theirs)
        if my_name and their_name:
            return my_name == their_name
        return neighbors > 0  # an answer need have no word of its starter
    if _content(mine) == _content(theirs):
        return True
    return neighbors > 0 and words >= _ALIKE


def _shared_neighbors(place: int, other: int, pairs: Pairs) -> int:
    """Whether the nearest paired cells above the two are partners, and those below: 0, 1 or 2."""
    my_above = max((mine for mine in pairs if mine < place), default=-1)
    my_below = min((mine for mine in pairs if mine > place), default=-1)
    their_above = max((theirs for theirs in pairs.values() if theirs < other), default=-1)
    their_below = min((theirs for theirs in pairs.values() if theirs > other), default=-1)
    same_above = pairs.get(my_above, -1) == their_above
    same_below = pairs.get(my_below, -1) == their_below
    return int(same_above) + int(same_below)


def _shared_words(first: NotebookNode, second: NotebookNode) -> float:
    first_words = set(first.source.split())
    second_words = set(second.source.split())
    return len(first_words & second_words) / max(len(first_words | second_words), 1)
