"""Turn a notebook into one HTML file that prints well. Its formulas are MathML, so they need no script."""

import html
from pathlib import Path

from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from course_practice import markup

from ..classroom import printing
from ..notebooks import parts
from ..notebooks.typesetting import needs_kernel, typeset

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


def render(notebook: NotebookNode, path: Path, view: str, neighbors: set[str], class_title: str = "") -> str:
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
    cells_as_html, _ = exporter.from_notebook_node(notebook)
    body = BeautifulSoup(cells_as_html, "html.parser")
    for fold in body.select("details"):
        fold["open"] = ""  # nobody can click on paper
    style = HtmlFormatter().get_style_defs(".highlight") + markup.STYLE + printing.STYLE
    above = f'<p class="class-title">{html.escape(class_title)}</p>\n' if class_title else ""
    return printing.document(path.stem, style, view, above + str(body))
