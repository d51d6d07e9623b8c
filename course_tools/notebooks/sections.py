"""The pieces of a notebook that a class can skip: its sections, and its numbered problems."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from nbformat import NotebookNode

from course_practice import headings

from . import parts

Place = tuple[int, int]  # a cell's place in the notebook, and a place in its text

MARK = "> **Not part of this class.**"
_ADVICE = "You may skip it, but later cells may need its code."
_PART = re.compile(r"Part \d+\b")
_AFTER_THE_PARTS = ("Recap", "Problems", "Practice")
_PROBLEM = re.compile(r"[\s*_]*(?P<name>Problem \w+(\.\w+)*)")


@dataclass(frozen=True)
class Section:
    name: str
    start: Place  # just below its heading
    end: Place  # where the next thing starts
    is_problem: bool = False

    def holds(self, other: "Section") -> bool:
        return self.start <= other.start and other.end <= self.end


@dataclass(frozen=True)
class _Heading:
    name: str
    level: int
    start: Place
    end: Place


def find(notebook: NotebookNode) -> list[Section]:
    """In order. A section holds its subsections, and "Part 2: …" holds the sections up to the next part."""
    found = _headings(notebook)
    sections = []
    for number, heading in enumerate(found):
        ends = [later.start for later in found[number + 1 :] if _ends(later, heading)]
        end = min(ends, default=(len(notebook.cells), 0))
        if heading.name.startswith("Exercise"):
            end = min(end, _end_of_exercise(notebook, heading) or end)
        sections.append(Section(heading.name, heading.end, end))

    for problem in parts.problems(notebook):
        numbered = _PROBLEM.match(problem.question.source.removeprefix(MARK))
        last = problem.answer_figure or problem.answer or problem.figure or problem.question
        if numbered:
            start = (_place_of(problem.question, notebook), 0)
            sections.append(Section(numbered["name"], start, _end_of(last, notebook), is_problem=True))
    return sorted(sections, key=lambda section: section.start)


def within(notebook: NotebookNode, names: Collection[str]) -> list[Section]:
    """The sections that have these names, and all that they hold."""
    wanted = set(map(headings.plain, names))
    every = find(notebook)
    named = [section for section in every if headings.plain(section.name) in wanted]
    return [section for section in every if any(outer.holds(section) for outer in named)]


def mark(notebook: NotebookNode, names: Collection[str]) -> None:
    """Say under each heading that it is skipped. No cell comes or goes, so an update merges as usual."""
    for section in reversed(within(notebook, names)):
        if _is_marked(section, notebook):
            continue
        place, offset = section.start
        cell = notebook.cells[place]
        note = MARK if section.is_problem else f"{MARK} {_ADVICE}"
        pieces = [cell.source[:offset], note, cell.source[offset:].lstrip("\n")]
        cell.source = "\n\n".join(piece for piece in pieces if piece)


def marked(notebook: NotebookNode) -> list[Section]:
    return [section for section in find(notebook) if _is_marked(section, notebook)]


def marked_cells(notebook: NotebookNode) -> set[str]:
    """Their ids."""
    return {notebook.cells[place].id for place in marked_places(notebook)}


def marked_places(notebook: NotebookNode) -> set[int]:
    """The places of the cells in marked sections. As on slides, a cell is in the section that it ends in."""
    skipped = marked(notebook)
    places = set()
    for place, cell in enumerate(notebook.cells):
        if any(section.start <= (place, len(cell.source)) <= section.end for section in skipped):
            places.add(place)
    return places


def _is_marked(section: Section, notebook: NotebookNode) -> bool:
    place, offset = section.start
    return notebook.cells[place].source[offset:].lstrip().startswith(MARK)


def _headings(notebook: NotebookNode) -> list[_Heading]:
    """All but the title."""
    found = []
    for place, cell in enumerate(notebook.cells):
        if cell.cell_type != "markdown":
            continue
        for match in headings.find(cell.source):
            level = len(match["signs"])
            found.append(_Heading(match["words"], level, (place, match.start()), (place, match.end())))
    return found[1:] if parts.title(notebook) else found


def _ends(later: _Heading, heading: _Heading) -> bool:
    if later.level == heading.level and _PART.match(heading.name):
        return bool(_PART.match(later.name)) or later.name in _AFTER_THE_PARTS
    return later.level <= heading.level


def _end_of_exercise(notebook: NotebookNode, heading: _Heading) -> Place | None:
    """After an exercise, the section above it goes on with no new heading."""
    for exercise in parts.exercises(notebook):
        if exercise.task is notebook.cells[heading.start[0]]:
            return _end_of(exercise.solution or exercise.hints or exercise.starter, notebook)
    return None


def _end_of(cell: NotebookNode, notebook: NotebookNode) -> Place:
    return _place_of(cell, notebook), len(cell.source)


def _place_of(cell: NotebookNode, notebook: NotebookNode) -> int:
    """Not by its id, which a notebook that Voilà has read may lack."""
    return next(place for place, other in enumerate(notebook.cells) if other is cell)
