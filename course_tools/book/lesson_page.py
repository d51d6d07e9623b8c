"""Turn a lesson that has been run into the notebook from which Sphinx makes its page."""

import json
import re
import struct
from hashlib import sha256
from typing import Any

from bs4 import BeautifulSoup
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from ..errors import CourseError
from ..notebooks import parts, pictures, typesetting
from ..notebooks.running import WIDGET
from . import myst, pieces, practice, wording
from .contents import Book, Lesson

STYLED_TAGS = ("definition", "formula", "question", "problem")  # book.css has a class for each
_OPENING_COMMENT = re.compile(r"# *(.+)")

DemoSummary = dict[str, Any]  # what frames.write_shown returned, and the demo's `still`


def make(book: Book, lesson: Lesson, executed: NotebookNode) -> tuple[NotebookNode, list[DemoSummary]]:
    """Also returns the page's demos. Its pictures and its practice questions go to the book's folder."""
    notebook = _typeset(book, lesson, executed)
    cells = []
    demos: list[DemoSummary] = []
    for cell in notebook.cells:
        if parts.has_tag(cell, "checkpoint"):
            continue
        if parts.has_tag(cell, "work") and not parts.has_tag(cell, "starter"):
            cells.append(new_markdown_cell(myst.raw(pieces.render("step", book, lesson))))
        elif cell.cell_type == "markdown":
            cells.append(_text_cell(lesson, cell))
        elif cell.cell_type == "code" and "exercise" in parts.tags(cell):
            cells.append(_exercise_cell(book, lesson, cell))
        elif cell.cell_type == "code" and parts.practice_outputs(cell):
            cells.append(_practice_cell(book, lesson, cell))
        elif cell.cell_type == "code" and cell.source.strip():
            outputs = _outputs(book, lesson, cell, demos)
            cells.append(new_code_cell(cell.source, metadata=_folding(cell), outputs=outputs))

    offers = pieces.render("offer", book, lesson)
    if parts.tagged(notebook, "exercise") or any(map(parts.practice_outputs, notebook.cells)):
        offers += pieces.render("work")
    heading, _, rest = cells[0].source.strip().partition("\n")
    cells[0].source = "\n".join([heading, myst.raw(offers), rest])
    metadata = {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    return new_notebook(cells=cells, metadata=metadata), demos


def _typeset(book: Book, lesson: Lesson, executed: NotebookNode) -> NotebookNode:
    """A copy with a title, and with its Markdown in the book's words and as HTML."""
    notebook = wording.reworded(executed, lesson.path)
    if not parts.title(notebook):
        notebook.cells.insert(0, new_markdown_cell(f"# {lesson.name}"))
    notebook.cells = [cell for cell in notebook.cells if cell.id != "edition"]  # it checks the installation
    try:
        book.coverage.renew_samples(notebook, lesson.path)
    except CourseError as fault:
        raise CourseError(f"{lesson.path.name}: {fault}") from None
    typesetting.typeset(notebook, lesson.path, book.names)
    return notebook


def _text_cell(lesson: Lesson, cell: NotebookNode) -> NotebookNode:
    styled = [tag for tag in parts.tags(cell) if tag in STYLED_TAGS]
    if lesson.name == "glossary":
        kind = "term"
    elif styled:
        kind = styled[0]
    else:
        kind = "text"
    return new_markdown_cell(myst.from_html(BeautifulSoup(cell.source, "html.parser"), kind))


def _exercise_cell(book: Book, lesson: Lesson, cell: NotebookNode) -> NotebookNode:
    needs = book.needs.get(lesson.name, {}).get(cell.id)
    return new_markdown_cell(myst.raw(pieces.render("exercise", book, lesson, cell, needs)))


def _practice_cell(book: Book, lesson: Lesson, cell: NotebookNode) -> NotebookNode:
    outputs = []
    for output in parts.practice_outputs(cell):
        html = output.data["text/html"]
        catalog = practice.panel(output.metadata.practice, lesson.path, book)
        if catalog["kinds"]:
            data = json.dumps({"catalog": catalog, "pages": sorted(book.names)})
            html = pieces.render("practice", data, html)
        outputs.append(_html_output(html))
    return new_code_cell(cell.source, metadata={"tags": ["remove-input"]}, outputs=outputs)


def _folding(cell: NotebookNode) -> NotebookNode:
    """The metadata with which myst-nb folds collapsed code under its opening comment, or leaves it out."""
    if not parts.is_collapsed(cell):
        return from_dict({})
    if "problem" in parts.tags(cell) or "answer" in parts.tags(cell):
        return from_dict({"tags": ["remove-input"]})
    comment = _OPENING_COMMENT.match(cell.source)
    prompt = comment[1] if comment else "Code"
    prompts = {"code_prompt_show": prompt, "code_prompt_hide": prompt}
    return from_dict({"tags": ["hide-input"], "mystnb": prompts})


def _outputs(book: Book, lesson: Lesson, cell: NotebookNode, demos: list[DemoSummary]) -> list[NotebookNode]:
    """The outputs as the page shows them. Their demos are added to `demos`."""
    outputs = []
    awaiting_still = None  # a demo is two outputs: its widget, and then its still
    for output in cell.outputs:
        data = output.get("data", {})
        picture = pictures.of_output(output)
        if WIDGET in data:
            awaiting_still = output.metadata["demo"]
            if not awaiting_still:
                outputs.append(_html_output(pieces.render("needs_kernel", book, lesson)))
        elif picture:
            image = _save_image(book, *picture)
            if awaiting_still:
                demos.append({**awaiting_still, "still": image})
                html = pieces.render("demo", lesson, demos[-1])
                awaiting_still = None
            else:
                html = pieces.render("picture", image)
            if pictures.is_folded(data) or "answer" in parts.tags(cell):
                html = pieces.render("folded", html)
            outputs.append(_html_output(html))
        else:
            outputs.append(output)
    return outputs


def _save_image(book: Book, png: bytes, alt: str) -> dict[str, Any]:
    width, height = struct.unpack(">II", png[16:24])  # from the file's header
    url = f"pictures/{sha256(png).hexdigest()[:12]}.png"
    book.save(url, png)
    return {"url": url, "alt": alt, "width": width, "height": height}


def _html_output(html: str) -> NotebookNode:
    return new_output("display_data", {"text/html": html})
