"""Cut a lesson into slides, by its cells' tags."""

import re
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ...errors import CourseError
from ...notebooks import parts, reading

SHOWN = ["definition", "formula", "question", "demo", "lectern"]


@dataclass(frozen=True)
class Slide:
    cells: list[NotebookNode]  # if one is a code cell, it is the last
    lesson: Path | None = None  # None if a plan wrote it
    section: str = ""  # empty before a lesson's first heading
    presets: tuple[str, ...] = ()  # what has been pressed since the demo opened, in order
    notes: tuple[str, ...] = ()  # in HTML

    @property
    def code(self) -> NotebookNode | None:
        return self.cells[-1] if self.cells[-1].cell_type == "code" else None

    def has(self, tag: str) -> bool:
        return any(tag in parts.tags(cell) for cell in self.cells)


@dataclass(frozen=True)
class Lecture:
    title: str
    slides: list[Slide]
    notebooks: dict[Path, NotebookNode]

    def live(self) -> dict[Path, list[NotebookNode]]:
        """The cells of each lesson that must run: those up to the last one whose output is on a slide."""
        needed = {}
        for path, notebook in self.notebooks.items():
            shown = {slide.code.id for slide in self.slides if slide.code and slide.lesson == path}
            if places := [i for i, cell in enumerate(notebook.cells) if cell.id in shown]:
                needed[path] = notebook.cells[: places[-1] + 1]
        return needed


def of_lessons(paths: list[Path]) -> Lecture:
    notebooks = {path: reading.read(path) for path in paths}
    title = " · ".join(parts.title(notebook) or path.stem for path, notebook in notebooks.items())
    return Lecture(title, [slide for path in paths for slide in cut(notebooks[path], path)], notebooks)


def cut(notebook: NotebookNode, path: Path) -> list[Slide]:
    if not parts.tagged(notebook, *SHOWN):
        raise CourseError(f"Slides show the cells tagged {', '.join(SHOWN)}. {path.name} has none.")
    slides: list[Slide] = []
    section = ""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            prose = re.sub(r"(?s)```.*?```", "", cell.source)
            section = [section, *re.findall(r"(?m)^## +(.*\S)", prose)][-1]
        if cell.cell_type != "raw" and set(SHOWN) & set(parts.tags(cell)):
            if slides and slides[-1].section == section and _belongs_with(slides[-1], cell):
                slides[-1].cells.append(cell)
            else:
                slides.append(Slide([cell], path, section))
        elif cell is notebook.cells[0] and cell.cell_type == "markdown":  # the title and the opening question
            cell.source = "\n\n".join(cell.source.split("\n\n")[:2])
            cell.metadata["tags"] = ["title"]
            slides.append(Slide([cell], path))
    return slides


def written(html: str, tag: str, notes: tuple[str, ...]) -> Slide:
    """A slide that no lesson has."""
    return Slide([new_markdown_cell(html, metadata={"tags": [tag]})], notes=notes)


def _belongs_with(slide: Slide, cell: NotebookNode) -> bool:
    """A formula shares a slide with a definition, and a picture with the text that introduces it."""
    if len(slide.cells) > 1 or slide.code:
        return False
    if cell.cell_type == "code":
        return slide.has("lectern")
    return {"definition", "formula"} <= {*parts.tags(slide.cells[0]), *parts.tags(cell)}
