"""Find the notebook to mark among a student's files, whatever a browser or an LMS has named it.

A student's place is the folder submitted/STUDENT/ASSIGNMENT.
"""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import files
from . import receipts
from .downloads import numbers_in
from .receipts import digest

_SOLUTION = re.compile(r"### BEGIN SOLUTION.*?### END SOLUTION", re.DOTALL)


@dataclass(frozen=True)
class Choice:
    """Which of a student's files is marked as one of the assignment's notebooks."""

    target: Path  # nbgrader marks only a file that has this name
    chosen: Path
    candidates: list[Path]
    has_rivals: bool  # a different version could be marked too
    is_fallback: bool  # something newer was handed in, which cannot be marked

    @property
    def is_in_place(self) -> bool:
        return self.target.exists() and self.target.read_bytes() == self.chosen.read_bytes()


def put_in_place(notebooks: list[str], **_: Any) -> None:
    """Copy the version to mark to the name that nbgrader looks for.

    `nbgrader autograde` calls this by name, with the list of one student's notebooks, and marks that list.
    """
    for choice in choices(Path(notebooks[0]).parent):
        others = [name for name in notebooks if Path(name) not in [*choice.candidates, choice.target]]
        if others == notebooks:  # the command asked for another of the assignment's notebooks
            continue
        saved = choice.chosen.stat()
        if store(choice.target, choice.chosen.read_bytes()):
            os.utime(choice.target, ns=(saved.st_atime_ns, saved.st_mtime_ns))  # a copy is no newer
        notebooks[:] = [*others, str(choice.target)]


def choices(place: Path, replaced: list[str] | None = None) -> list[Choice]:
    """One for each of the assignment's notebooks that the student has handed in.

    `replaced` has the digests of the files that a later submission replaced. By default, its receipt says.
    """
    course = place.parents[2]
    if replaced is None:
        replaced = _replaced_in(place, course)
    sources = sorted((course / "source" / place.name).glob("[!.]*.ipynb"))
    found = []
    for source in sources:
        candidates = [path for path in place.glob("[!.]*.ipynb") if _meant_for(path, sources) == source]
        if candidates:
            found.append(_choose(candidates, source, replaced))
    return found


def is_marked_in(autograded: Path, choice: Choice) -> bool:
    """Whether the notebook in that folder is this version. A file may have been saved over the marked one."""
    path = autograded / choice.target.name
    if not path.exists() or not choice.is_in_place:
        return False
    marked = _cells(path)
    texts = {cell.text for cell in marked}
    # Marking restores a read-only cell, and drops the student's copy if that has no line of their own.
    restored = {line for cell in marked if cell.is_locked for line in lines_of(cell.text)}
    return all(cell.text in texts or lines_of(cell.text) <= restored for cell in _cells(choice.chosen))


def lines_of(text: str) -> set[str]:
    return {line.strip() for line in text.splitlines() if line.strip()}


def _replaced_in(place: Path, course: Path) -> list[str]:
    for receipt in receipts.load(course, place.name):
        if receipt.folder == place.parent.name:
            return receipt.replaced
    return []


def _meant_for(path: Path, sources: list[Path]) -> Path | None:
    if len(sources) == 1:
        return sources[0]
    named = [source for source in sources if source.stem in path.name]
    return max(named, key=lambda source: len(source.name), default=None)


def _choose(candidates: list[Path], source: Path, replaced: list[str]) -> Choice:
    """The newest of the files that are fittest to mark."""
    original = _cells(source)
    digests = {path: digest(path.read_bytes()) for path in candidates}
    fitness = {path: _fitness(_cells(path), original) for path in candidates}

    def recency(path: Path) -> tuple[bool, int, list[int]]:
        return digests[path] not in replaced, path.stat().st_mtime_ns, numbers_in(path.name)

    fittest = [path for path in candidates if fitness[path] == max(fitness.values())]
    chosen = max(fittest, key=recency)
    newest = max(candidates, key=recency)
    return Choice(
        target=chosen.with_name(source.name),
        chosen=chosen,
        candidates=candidates,
        has_rivals=len({digests[path] for path in fittest}) > 1,
        is_fallback=digests[chosen] != digests[newest] or digests[chosen] in replaced,
    )


@dataclass(frozen=True)
class _Cell:
    text: str
    is_given_text: bool  # Markdown that is not for an answer
    is_locked: bool


def _fitness(cells: list[_Cell], original: list[_Cell]) -> tuple[bool, bool, bool]:
    """Whether it is this assignment, whether it has work in it, and whether it is a notebook at all."""
    text = "\n".join(cell.text for cell in cells)
    return _is_this_assignment(text, original), _has_work(text, original), bool(cells)


def _is_this_assignment(text: str, original: list[_Cell]) -> bool:
    """Most of the headings and questions are there. Not all, since a student may edit any, or the title."""
    openings = [cell.text.partition("\n")[0] for cell in original if cell.is_given_text]
    present = [opening for opening in openings if opening in text]
    return len(present) > len(openings) / 2


def _has_work(text: str, original: list[_Cell]) -> bool:
    given = {"", "YOUR ANSWER HERE"}
    for cell in original:
        given.update(_SOLUTION.sub("", cell.text).splitlines())
    return any(line not in given for line in text.splitlines())


def _cells(path: Path) -> list[_Cell]:
    """None, if this is not a notebook."""
    try:
        return [_read_cell(cell) for cell in json.loads(path.read_bytes())["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError):
        return []


def _read_cell(cell: dict[str, Any]) -> _Cell:
    label = cell.get("metadata", {}).get("nbgrader", {})
    is_given_text = cell["cell_type"] == "markdown" and not label.get("solution")
    return _Cell("".join(cell["source"]), is_given_text, bool(label.get("locked")))


def store(path: Path, content: bytes) -> bool:
    """Write the file. One that is in its way stays, under another name. Returns whether anything changed."""
    if path.exists() and path.read_bytes() != content:
        path.replace(name_for_older(path, path.read_bytes()))
    return files.write(path, content)


def name_for_older(path: Path, content: bytes) -> Path:
    return path.with_stem(f"{path.stem}.{digest(content)[:8]}")
