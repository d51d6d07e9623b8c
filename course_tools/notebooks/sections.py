"""The pieces of a notebook that a class can skip: its sections, and its numbered problems."""

import re
from dataclasses import dataclass

from nbformat import NotebookNode

from course_practice import headings

from . import parts

Place = tuple[int, int]  # a cell's place in the notebook, and a place in its text

_PART = re.compile(r"Part \d+\b")
_AFTER_THE_PARTS = ("Recap", "Problems", "Practice")
_PROBLEM = re.compile(r"\W*(?P<name>Problem \w+(\.\w+)*)")


@dataclass(frozen=True)
class Section:
    name: str
    start: Place  # just below its heading
    end: Place  # where the next thing starts
    is_problem: bool = False

    def holds(self, other: "Section") -> bool:
        return self.start <= other.start and other.end <= self.end

    def holds_cell(self, place: int, cell: NotebookNode) -> bool:
        """A cell with a heading in it belongs to the section in which it ends, as it does on slides."""
        return self.start <= (place, len(cell.source)) <= self.end


@dataclass(frozen=True)
class _Heading:
    name: str
    level: int
    start: Place
    end: Place


def find(notebook: NotebookNode) -> list[Section]:
    """In order. A section holds its subsections, and "Part 2: …" holds the sections up to the next part."""
    places = {cell.id: place for place, cell in enumerate(notebook.cells)}
    found = _headings(notebook)
    sections = []
    for number, heading in enumerate(found):
        ends = [later.start for later in found[number + 1 :] if _ends(later, heading)]
        end = min(ends, default=(len(notebook.cells), 0))
        if heading.name.startswith("Exercise"):
            end = min(end, _end_of_exercise(notebook, heading, places) or end)
        sections.append(Section(heading.name, heading.end, end))

    for problem in parts.problems(notebook):
        numbered = _PROBLEM.match(problem.question.source)
        last = problem.answer_figure or problem.answer or problem.figure or problem.question
        if numbered:
            start = (places[problem.question.id], 0)
            sections.append(Section(numbered["name"], start, _end_of(last, places), is_problem=True))
    return sorted(sections, key=lambda section: section.start)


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


def _end_of_exercise(notebook: NotebookNode, heading: _Heading, places: dict[str, int]) -> Place | None:
    """After an exercise, the section above it goes on with no new heading."""
    for exercise in parts.exercises(notebook):
        if exercise.task and places[exercise.task.id] == heading.start[0]:
            return _end_of(exercise.solution or exercise.hints or exercise.starter, places)
    return None


def _end_of(cell: NotebookNode, places: dict[str, int]) -> Place:
    return places[cell.id], len(cell.source)
