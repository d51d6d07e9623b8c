"""Turn a notebook's Markdown into HTML. Its formulas become MathML, so they need no script."""

import sys
from pathlib import Path

from nbformat import NotebookNode

from course_practice import markup

from . import pictures
from .running import WIDGET


def typeset(notebook: NotebookNode, path: Path, neighbors: set[str]) -> None:
    """Replace the Markdown in the notebook's cells and outputs with HTML."""
    page = markup.Page(path.parent, neighbors)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = str(page.markdown(cell.source, cell.pop("attachments", None)))
        for output in cell.get("outputs", []):
            _typeset_output(output.get("data", {}), page)
    for fault in page.faults:
        print(f"{path.name}: {fault}", file=sys.stderr)


def _typeset_output(data: dict[str, str], page: markup.Page) -> None:
    markdown = data.pop("text/markdown", None)
    latex = data.pop("text/latex", None)
    text = markdown or latex
    if text and "text/html" not in data:
        data["text/html"] = str(page.markdown(text))
    elif "<img" in data.get("text/html", "") and not pictures.is_folded(data):
        data["text/html"] = str(page.html(data["text/html"]))  # which embeds the image's file


def needs_kernel(data: dict[str, str]) -> bool:
    """A live demo, or the note that says how to start it. Its still follows them."""
    return WIDGET in data or "course-demo-note" in data.get("text/html", "")
