"""Turn a notebook that has been run into Sphinx's source for its page, and write the other pages."""

import json
import re
import struct
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode

from course_practice import markup

from ..errors import CourseError
from ..notebooks import parts, pictures, reading, stamps, typesetting
from ..notebooks.running import WIDGET
from . import exercises, practice, wording

FRONT = "02_overfitting"  # the front page opens on this lesson's first demo
STEPS, ZIP = "run-the-notebooks", "course.zip"
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True, trim_blocks=True
)
_LEVELS = {f"h{n}": n for n in range(1, 7)}


@dataclass
class Lesson:
    path: Path
    notebook: NotebookNode  # the students' view, with fresh outputs
    handed_out: NotebookNode  # the same view as it is downloaded. The page runs its exercises from this
    binder: str | None
    solutions: bool
    has_python: bool  # whether the site can run exercises
    has_zip: bool

    @cached_property
    def lacking(self) -> dict[str, str]:
        return exercises.lacking(reading.read(self.path), self.handed_out) if self.has_python else {}

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def download(self) -> str:
        return f"notebooks/{quote(self.path.name)}"

    @property
    def title(self) -> str:
        return parts.title(self.notebook) or self.name

    @property
    def question(self) -> str:
        opening = self.notebook.cells[0].source if parts.title(self.notebook) else ""
        found = re.search(r"^\*\*(.+\?)\*\*$", opening, re.MULTILINE)
        return found[1] if found else ""


def write(lessons: list[Lesson], title: str, source: Path, site: Path, frames: int) -> None:
    """Sphinx's sources go to `source`. What needs no Sphinx goes straight to `site`."""
    shown: dict[str, tuple[Lesson, dict[str, Any]]] = {}
    for lesson in lessons:
        notebook, demos = _page(lesson, {other.name for other in lessons}, site, frames)
        nbformat.write(notebook, source / f"{lesson.name}.ipynb")
        _save(site / "notebooks" / lesson.path.name, stamps.serialize(lesson.handed_out).encode())
        for demo in demos:
            page = _macro("demo_page", lesson, demo, title)
            _save(site / "demos" / f"{lesson.name}-{demo['name']}.html", page.encode())
            shown.setdefault(lesson.name, (lesson, demo))
    front = shown.get(FRONT) or next(iter(shown.values()), None)
    (source / "index.md").write_text(_front_page(lessons, title, front), encoding="utf-8")
    if lessons[0].has_zip:
        steps = _raw(_macro("steps", ZIP, lessons[0]))
        (source / f"{STEPS}.md").write_text(f"# Run the notebooks\n\n{steps}", encoding="utf-8")


def _front_page(lessons: list[Lesson], title: str, front: tuple[Lesson, dict[str, Any]] | None) -> str:
    def link(lesson: Lesson) -> str:
        return f"[{labels[lesson.name]}]({quote(lesson.path.name)})"

    labels = {lesson.name: "Start here" if lesson.title == title else lesson.title for lesson in lessons}
    page = markup.Page(neighbors=labels)
    opening, lines = [f"# {title}", ""], []
    if lessons[0].title == title and lessons[0].question:
        opening += [f"**{lessons[0].question}**"]
    if front:
        lines += [f"This demo is from {link(front[0])}. Move a slider, or press one of its buttons.", ""]
    lines += ["## Contents", "", "| Lesson | Its question | Exercises done |", "|---|---|---|"]
    for lesson in lessons:
        ids = [cell for cell, library in lesson.lacking.items() if not library]
        row = link(lesson), lesson.question, _macro("progress", lesson, json.dumps(ids)) if ids else ""
        lines.append("| " + " | ".join(c.replace("|", r"\|") for c in row) + " |")
    above, below = (_for_sphinx(page.markdown("\n".join(text))) for text in (opening, lines))
    demo = _raw(_macro("demo", *front)) if front else ""
    entries = [f"{labels[n.name]} <{n.name}>" if n.title == title else n.name for n in lessons]
    entries += [STEPS] * lessons[0].has_zip
    contents = ["```{toctree}", ":hidden:", "", *entries, "```", ""]
    return "\n".join(["---", "hide-toc: true", "---", above, demo, below, *contents])


def _page(
    lesson: Lesson, neighbors: set[str], site: Path, frames: int
) -> tuple[NotebookNode, list[dict[str, Any]]]:
    notebook, cells, demos = deepcopy(lesson.notebook), [], []
    if not parts.title(notebook):
        notebook.cells.insert(0, nbformat.v4.new_markdown_cell(f"# {lesson.name}"))
    notebook.cells = [cell for cell in notebook.cells if cell.id != "edition"]  # it checks the installation
    for cell in notebook.cells:
        try:
            cell.source = wording.for_the_book(cell.source) if cell.cell_type == "markdown" else cell.source
        except ValueError as fault:
            raise CourseError(f"{lesson.path.name}: {fault}") from None
    typesetting.typeset(notebook, lesson.path, neighbors)
    for cell in notebook.cells:
        tags = parts.tags(cell)
        if cell.cell_type == "markdown":
            kind = next(
                (tag for tag in tags if tag in ("definition", "formula", "question", "problem")), "text"
            )
            tree, kind = (
                BeautifulSoup(cell.source, "html.parser"),
                "term" if lesson.name == "glossary" else kind,
            )
            cells.append(nbformat.v4.new_markdown_cell(_for_sphinx(tree, kind)))
        elif cell.cell_type == "code" and "exercise" in tags:
            cells.append(nbformat.v4.new_markdown_cell(_raw(_macro("exercise", lesson, cell))))
        elif cell.cell_type == "code" and cell.source.strip():
            shown = nbformat.v4.new_code_cell(cell.source)
            if parts.is_collapsed(cell) and {"problem", "answer"} & set(tags):
                shown.metadata.tags = ["remove-input"]
            elif parts.is_collapsed(cell):
                comment = re.match(r"# *(.+)", cell.source)
                prompt = comment[1] if comment else "Code"
                prompts = {"code_prompt_show": prompt, "code_prompt_hide": prompt}
                shown.metadata = nbformat.from_dict({"tags": ["hide-input"], "mystnb": prompts})
            if panels := [output for output in cell.outputs if "practice" in output.get("metadata", {})]:
                shown.metadata.tags = ["remove-input"]
                for output in panels:
                    catalog = practice.panel(output.metadata.practice, lesson.path.parent, site, frames)
                    data = json.dumps({"catalog": catalog, "pages": sorted(neighbors)})
                    shown.outputs.append(_html(_macro("practice", data, output.data["text/html"])))
            else:
                shown.outputs, found = _outputs(cell, lesson, site)
                demos += found
            cells.append(shown)
    heading, _, rest = cells[0].source.strip().partition("\n")
    cells[0].source = "\n".join([heading, _raw(_macro("offer", lesson)), rest])
    metadata = {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata), demos


def _for_sphinx(tree: BeautifulSoup, kind: str = "text") -> str:
    """Sphinx is given the headings as Markdown, for its tables of contents, and the rest as it is."""
    for table in tree.select("table"):  # as the theme expects them
        table["class"] = "docutils"
        table.wrap(tree.new_tag("div", attrs={"class": "table-wrapper"}))
    pieces = []
    for is_heading, run in groupby(
        tree.children, lambda node: isinstance(node, Tag) and node.name in _LEVELS
    ):
        if is_heading:
            pieces += [_heading(node) for node in run if isinstance(node, Tag)]
        elif kind == "term":
            pieces += [_entry(node) for node in run if isinstance(node, Tag)]
        elif text := "".join(map(_markup_of, run)).strip():
            pieces.append(_raw(f'<div class="book-{kind}">{text}</div>'))
    return "\n".join(pieces)


def _entry(paragraph: Tag) -> str:
    """Sphinx's search puts a main entry of the index before everything else, and leads to its place."""
    if paragraph.name != "p" or getattr(paragraph.contents[0], "name", None) != "strong":
        return _raw(str(paragraph))
    elsewhere = re.search(r"Elsewhere: ([^.;]*)", paragraph.text)
    names = [term.text for term in paragraph.select("strong")] + (
        elsewhere[1].split(", ") if elsewhere else []
    )
    index = "".join(f"   ! single: {name}\n" for name in names)
    entry = f"`````{{container}} book-term\n{_raw(str(paragraph))}`````\n"
    return f"```{{eval-rst}}\n.. index::\n{index}```\n{entry}"


def _heading(heading: Tag) -> str:
    """Outside its tags, whatever Markdown would read again is escaped."""
    text = re.sub(r"(<[^>]*>)|[][\\`*_{}#]", lambda m: m[1] or f"\\{m[0]}", heading.decode_contents())
    return f"{'#' * _LEVELS[heading.name]} {text}\n"


def _markup_of(node: Any) -> str:
    return str(node) if isinstance(node, Tag) else node.output_ready()


def _raw(text: str) -> str:
    fence = "`" * max([4, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{{raw}} html\n{text}\n{fence}\n"


def _outputs(cell: NotebookNode, lesson: Lesson, site: Path) -> tuple[list[Any], list[dict[str, Any]]]:
    outputs, demos, waiting = [], [], None
    for output in cell.outputs:
        data = output.get("data", {})
        if WIDGET in data:
            waiting = output.metadata["demo"]  # its still is the next output
            if not waiting:
                outputs.append(_html(_macro("needs_kernel", lesson)))
        elif picture := pictures.of_output(output):
            png, alt = picture
            image: dict[str, Any] = dict(zip(["width", "height"], struct.unpack(">II", png[16:24])))
            image["url"] = f"pictures/{sha256(png).hexdigest()[:12]}.png"
            image["alt"] = alt
            _save(site / image["url"], png)
            if waiting:
                demos.append({**waiting, "still": image})
            text = _macro("demo", lesson, demos[-1]) if waiting else _macro("picture", image)
            is_folded = pictures.is_folded(data) or "answer" in parts.tags(cell)
            outputs.append(_html(_macro("folded", text) if is_folded else text))
            waiting = None
        else:
            outputs.append(output)
    return outputs, demos


def _macro(name: str, *arguments: object) -> str:
    return str(getattr(_TEMPLATES.get_template("pieces.html.j2").module, name)(*arguments)).strip()


def _html(text: str) -> NotebookNode:
    return nbformat.v4.new_output("display_data", {"text/html": text})


def _save(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
