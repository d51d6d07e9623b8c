"""Turn a notebook into one HTML file that prints well. Its formulas are MathML, so they need no script."""

import html
import re
import sys
from hashlib import sha256
from pathlib import Path

from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from course_practice import markup

from . import parts
from .running import WIDGET

_STYLE = Path(__file__).with_name("paper.css")
_TEMPLATE = """
{%- extends "classic/base.html.j2" -%}
{%- block any_cell scoped -%}
{%- set is_text = cell.cell_type == "markdown" -%}
<div class="{{ 'text' if is_text else 'code' }} {{ cell.metadata.tags | join(' ') | escape_html }}">
{{ cell.source if is_text else super() }}
</div>
{%- endblock -%}
"""


def render(notebook: NotebookNode, path: Path, view: str, neighbors: set[str]) -> str:
    """The page for a notebook that was read from `path`. Links work to the notebooks named in `neighbors`."""
    typeset(notebook, path, neighbors)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.metadata["transient"] = {"remove_source": parts.is_collapsed(cell)}
            cell.outputs = [output for output in cell.outputs if not needs_kernel(output.get("data", {}))]
    notebook.metadata.pop("widgets", None)
    exporter = HTMLExporter(
        template_name="basic", raw_template=_TEMPLATE, exclude_input_prompt=True, exclude_output_prompt=True
    )
    body = BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser")
    for fold in body.select("details"):
        fold["open"] = ""
    style = HtmlFormatter().get_style_defs(".highlight") + markup.STYLE + _STYLE.read_text(encoding="utf-8")
    return document(path.stem, style, view, str(body))


def document(title: str, style: str, view: str, body: str) -> str:
    page = (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n<style>\n{style}</style>\n</head>\n"
        f'<body class="{view}">\n{body}\n</body>\n</html>\n'
    )
    return page + _seal(page)


def view_of(file: Path) -> str | None:
    """The `view` that `document` made this file for; None if it did not, or if the file was edited since."""
    text = file.read_text(encoding="utf-8", errors="replace")
    page, end, seal = text.rpartition("</html>\n")
    found = re.search(r'</style>\n</head>\n<body class="(\w+)">\n', page)
    return found[1] if found and seal in (_seal(page + end), "") else None  # the second edition had no seal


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
            elif "<img" in data.get("text/html", "") and not parts.is_folded_picture(data):
                data["text/html"] = str(page.html(data["text/html"]))
    for fault in page.faults:
        print(f"{path.name}: {fault}", file=sys.stderr)


def needs_kernel(data: dict[str, str]) -> bool:
    """A live demo, or the note that says how to start it. Its still follows them."""
    return WIDGET in data or "course-demo-note" in data.get("text/html", "")


def _seal(page: str) -> str:
    digest = sha256("".join(page.split()).encode()).hexdigest()[:16]  # whatever git did to its line ends
    return f"<!-- Written by export: {digest} -->\n"
