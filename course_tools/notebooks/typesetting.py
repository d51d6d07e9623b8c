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
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            texts = [data.pop(kind) for kind in ("text/markdown", "text/latex") if kind in data]
            if "text/html" not in data and texts:
                data["text/html"] = str(page.markdown(texts[0]))
            elif "<img" in data.get("text/html", "") and not pictures.is_folded(data):
                data["text/html"] = str(page.html(data["text/html"]))
    for fault in page.faults:
        print(f"{path.name}: {fault}", file=sys.stderr)


def needs_kernel(data: dict[str, str]) -> bool:
    """A live demo, or the note that says how to start it. Its still follows them."""
    return WIDGET in data or "course-demo-note" in data.get("text/html", "")
