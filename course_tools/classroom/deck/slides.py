"""Choose a lesson's cells for the projector, by their tags, and cut them into slides."""

import re
from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from course_practice import headings

from ...errors import CourseError
from ...notebooks import parts, reading, sections
from ..coverage import WHOLE_COURSE, Coverage
from . import settings

SHOWN = ["definition", "formula", "derivation", "question", "demo", "lectern"]

_DEMO_DECORATOR = re.compile(r"^@(?:\w+\.)*demo\b", re.MULTILINE)


@dataclass(frozen=True)
class ChosenCell:
    place: int  # in its notebook
    cell: NotebookNode  # as it is shown
    section: str


class Move(NamedTuple):
    """What a step of a plan does to a demo: it presses a button, or has settings such as degree=0..11."""

    name: str  # as the plan has it
    settings: tuple[str, ...] = ()

    @property
    def is_preset(self) -> bool:
        return not self.settings and self.name != "Reset"

    @property
    def is_sweep(self) -> bool:
        return settings.is_sweep(self.settings)

    @property
    def start(self) -> "Move":
        """The move to a sweep's first picture."""
        firsts = tuple(setting.partition(settings.RANGE)[0] for setting in self.settings)
        return Move(" ".join(firsts), firsts)


@dataclass(frozen=True)
class Slide:
    cells: list[NotebookNode]  # if one is a code cell, it is the last
    lesson: Path | None = None  # None if a plan wrote it
    section: str = ""  # empty before a lesson's first heading
    moves: tuple[Move, ...] = ()  # what has been done since the demo opened, in order
    notes: tuple[str, ...] = ()  # in HTML
    reply: Literal["next", "withheld", "shown"] = "next"  # to its question; "next" is at the next Page Down
    is_repeat: bool = False  # another slide shows all that it does, so it is not printed

    @property
    def code(self) -> NotebookNode | None:
        return self.cells[-1] if self.cells[-1].cell_type == "code" else None

    @property
    def is_demo(self) -> bool:
        return self.code is not None and is_demo(self.code)

    @property
    def instructions(self) -> list[NotebookNode]:
        """The text that introduces a demo. It was written for a reader, so it is not on the slide."""
        return self.cells[:-1] if self.is_demo else []

    def has(self, tag: str) -> bool:
        return any(tag in parts.tags(cell) for cell in self.cells)


@dataclass(frozen=True)
class Lecture:
    title: str
    slides: list[Slide]
    notebooks: dict[Path, NotebookNode]
    folder: Path = Path()  # of its plan, if it has one
    class_title: str = ""

    def pictured(self, lesson: Path) -> set[str]:
        """The ids of the lesson's cells whose output is on a slide."""
        return {slide.code.id for slide in self.slides if slide.code and slide.lesson == lesson}

    def live(self) -> dict[Path, list[NotebookNode]]:
        """The cells of each lesson that must run: those up to the last one whose output is on a slide."""
        needed = {}
        for lesson, notebook in self.notebooks.items():
            pictured = self.pictured(lesson)
            places = [place for place, cell in enumerate(notebook.cells) if cell.id in pictured]
            if places:
                needed[lesson] = notebook.cells[: places[-1] + 1]
        return needed


def of_lessons(paths: list[Path], coverage: Coverage = WHOLE_COURSE) -> Lecture:
    """Without the sections that the class skips."""
    notebooks = {path: reading.read(path) for path in paths}
    titles = []
    slides = []
    for path, notebook in notebooks.items():
        titles.append(parts.title(notebook) or path.stem)
        coverage.mark(notebook, path)
        slides += cut(notebook, path, sections.marked_places(notebook))
    if not slides:
        raise CourseError("The class skips all that these slides would show.")
    return for_class(Lecture(" · ".join(titles), slides, notebooks), coverage)


def for_class(lecture: Lecture, coverage: Coverage) -> Lecture:
    return replace(lecture, title=coverage.titled(lecture.title), class_title=coverage.title)


def choose(notebook: NotebookNode, name: str, skipped: Collection[int] = ()) -> list[ChosenCell]:
    """What the projector shows of a notebook, on slides and on the page that scrolls.

    `skipped` has the places of cells to leave out.
    """
    if not parts.tagged(notebook, *SHOWN):
        raise CourseError(f"Slides show the cells tagged {', '.join(SHOWN)}. {name} has none.")
    chosen: list[ChosenCell] = []
    section = ""
    for place, cell in enumerate(notebook.cells):
        section = last_heading(cell) or section
        if cell.cell_type != "raw" and set(SHOWN) & set(parts.tags(cell)):
            chosen.append(ChosenCell(place, cell, section))
        elif place == 0 and cell.cell_type == "markdown":
            chosen.append(ChosenCell(place, _opening(cell), ""))
        elif chosen and _introduces(chosen[-1], cell, section):
            chosen.append(ChosenCell(place, _tagged_copy(cell, "demo"), section))
    return [one for one in chosen if one.place not in skipped or parts.has_tag(one.cell, "title")]


def cut(notebook: NotebookNode, path: Path, skipped: Collection[int] = ()) -> list[Slide]:
    slides: list[Slide] = []
    for chosen in choose(notebook, path.name, skipped):
        if slides and slides[-1].section == chosen.section and _belongs_with(slides[-1], chosen.cell):
            slides[-1].cells.append(chosen.cell)
        else:
            slides.append(Slide([chosen.cell], path, chosen.section))
    return slides


def written(html: str, tag: str, notes: tuple[str, ...] = ()) -> Slide:
    """A slide that no lesson has."""
    return Slide([new_markdown_cell(html, metadata={"tags": [tag]})], notes=notes)


def is_demo(cell: NotebookNode) -> bool:
    if cell.cell_type != "code":
        return False
    return "demo" in parts.tags(cell) or has_demo_decorator(cell)


def has_demo_decorator(cell: NotebookNode) -> bool:
    return bool(_DEMO_DECORATOR.search(cell.source))


def last_heading(cell: NotebookNode) -> str:
    """The last heading of a section in this cell; empty if it has none."""
    if cell.cell_type != "markdown":
        return ""
    found = [heading["words"] for heading in headings.find(cell.source) if heading["signs"] == "##"]
    return found[-1] if found else ""


def _opening(first_cell: NotebookNode) -> NotebookNode:
    """The title and the opening question."""
    opening = _tagged_copy(first_cell, "title")
    paragraphs = opening.source.split("\n\n")
    opening.source = "\n\n".join(paragraphs[:2])
    return opening


def _tagged_copy(cell: NotebookNode, tag: str) -> NotebookNode:
    copy = deepcopy(cell)
    copy.metadata["tags"] = [tag]
    return copy


def _introduces(text: ChosenCell, cell: NotebookNode, section: str) -> bool:
    """Whether this is a demo with no tag, which would leave its instructions with no picture."""
    if parts.tags(cell) or not is_demo(cell):
        return False
    if text.cell.cell_type != "markdown" or text.section != section:
        return False
    return bool({"lectern", "demo"} & set(parts.tags(text.cell)))


def _belongs_with(slide: Slide, cell: NotebookNode) -> bool:
    """A formula shares a slide with a definition, and a picture with the text that introduces it."""
    if len(slide.cells) > 1 or slide.code:
        return False
    if cell.cell_type == "code":
        return slide.has("lectern")
    tags = parts.tags(slide.cells[0]) + parts.tags(cell)
    return "definition" in tags and "formula" in tags
