"""Turn a notebook into one HTML file that prints well. Its formulas are MathML, so they need no script."""

import html
from pathlib import Path

from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from course_practice import markup

from ..classroom import printing
from ..notebooks.typesetting import cells_as_html


def render(notebook: NotebookNode, path: Path, view: str, neighbors: set[str], class_title: str = "") -> str:
    """The page for a notebook that was read from `path`. Links work to the notebooks named in `neighbors`."""
    body = cells_as_html(notebook, path, neighbors)
    style = HtmlFormatter().get_style_defs(".highlight") + markup.STYLE + printing.STYLE
    above = f'<p class="class-title">{html.escape(class_title)}</p>\n' if class_title else ""
    return printing.document(path.stem, style, view, above + str(body))
