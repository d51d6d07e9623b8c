"""Turn a notebook's Markdown into HTML. Its formulas become MathML, so they need no script."""

import sys
from pathlib import Path

from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbformat import NotebookNode

from course_practice import markup

from . import parts, pictures
from .running import WIDGET

_TEMPLATE = """
{%- extends "classic/base.html.j2" -%}
{%- block any_cell scoped -%}
{%- set tags = cell.metadata.tags | join(" ") | escape_html -%}
{%- if cell.cell_type == "markdown" -%}
<div class="text {{ tags }}">
{{ cell.source }}
</div>
{%- elif cell.cell_type == "raw" and cell.metadata.raw_mimetype != "text/html" -%}
<div class="code {{ tags }}">
<pre>{{ cell.source | e }}</pre>
</div>
{%- else -%}
<div class="code {{ tags }}">
{{ super() }}
</div>
{%- endif %}
{%- endblock -%}
"""


def cells_as_html(notebook: NotebookNode, path: Path, neighbors: set[str]) -> BeautifulSoup:
    """For paper. Each cell is a <div> whose classes are "text" or "code", and its tags."""
    typeset(notebook, path, neighbors)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.metadata["transient"] = {"remove_source": parts.is_collapsed(cell)}
            cell.outputs = [output for output in cell.outputs if not needs_kernel(output.get("data", {}))]
    notebook.metadata.pop("widgets", None)
    exporter = HTMLExporter(
        template_name="basic", raw_template=_TEMPLATE, exclude_input_prompt=True, exclude_output_prompt=True
    )
    page, _ = exporter.from_notebook_node(notebook)
    body = BeautifulSoup(page, "html.parser")
    for fold in body.select("details"):
        fold["open"] = ""  # nobody can click on paper
    return body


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
