"""Turn a notebook into one HTML file that prints well. Its formulas are MathML, so they need no script."""

import html
import re
import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from math_core import LatexError, LatexToMathML
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from . import parts

_STYLE = Path(__file__).with_name("paper.css")
_WIDGET = "application/vnd.jupyter.widget-view+json"
_TEMPLATE = """
{%- extends "classic/base.html.j2" -%}
{%- block markdowncell scoped -%}
<div class="text {{ cell.metadata.get('tags', []) | join(' ') | escape_html }}">
{{ cell.source | markdown(cell.get("attachments", {})) }}
</div>
{%- endblock -%}
{%- block data_markdown scoped -%}{{ output.data["text/markdown"] | markdown({}) }}{%- endblock -%}
"""


def render(notebook: NotebookNode, path: Path, view: str, neighbors: set[str]) -> str:
    """The page for a notebook that was read from `path`. Links work to the notebooks named in `neighbors`."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.metadata["transient"] = {"remove_source": parts.is_collapsed(cell)}
            # A live demo is followed by its still.
            cell.outputs = [output for output in cell.outputs if _WIDGET not in output.get("data", {})]
            for data in (output.get("data", {}) for output in cell.outputs):
                if "text/html" in data:
                    data["text/html"] = data["text/html"].replace("<details", "<details open")
                if "text/latex" in data:
                    data.setdefault("text/markdown", data["text/latex"])
    notebook.metadata.pop("widgets", None)

    renderer = _Renderer(path, neighbors)

    def markdown(source: str, attachments: dict[str, Any]) -> str:
        renderer.attachments = attachments
        return MarkdownWithMath(renderer=renderer).render(source)

    exporter = HTMLExporter(
        template_name="basic",
        raw_template=_TEMPLATE,
        filters={"markdown": markdown},
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    body, _ = exporter.from_notebook_node(notebook)
    style = HtmlFormatter().get_style_defs(".highlight") + _STYLE.read_text(encoding="utf-8")
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(path.stem)}</title>\n<style>\n{style}</style>\n</head>\n"
        f'<body class="{view}">\n{body}\n</body>\n</html>\n'
    )


class _Renderer(IPythonRenderer):
    """Jupyter's Markdown, with formulas typeset, images embedded and every <details> open."""

    def __init__(self, notebook: Path, neighbors: set[str]) -> None:
        super().__init__(escape=False, embed_images=True, path=str(notebook.parent), anchor_link_text="")
        self.notebook, self.neighbors = notebook, neighbors
        self.converter = LatexToMathML(global_group=True, allow_unreliable_rendering=True, fancy_error=False)

    def formula(self, latex: str, display: bool) -> str:
        # In a notebook, unlike in LaTeX, \newcommand may redefine a command.
        source = re.sub(r"\\newcommand\s*(\{\\\w+\})", r"\\providecommand\1{}\\renewcommand\1", latex)
        try:
            mathml = self.converter.convert_with_global_state(source, displaystyle=display)
        except LatexError as error:
            print(f"{self.notebook.name}: ${latex}$ is printed as typed. {error}", file=sys.stderr)
            return f'<code class="latex">{html.escape(latex)}</code>'
        return re.sub(r"<mo(?=[^>]*>[′″‴]<)", '<mo class="prime"', mathml)

    def inline_math(self, body: str) -> str:
        return self.formula(body, display=False)

    def block_math(self, body: str) -> str:
        return self.formula(body, display=True)

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def inline_html(self, text: str) -> str:
        # nbconvert closes every tag in the HTML that it embeds images in, so it is given only the images.
        embed = super().inline_html
        return re.sub(r"<img\b[^>]*>", lambda tag: embed(tag[0]), text).replace("<details", "<details open")

    def block_html(self, text: str) -> str:
        # Markdown does not look inside HTML, but a notebook shows the formulas there, as in a <summary>.
        text = re.sub(
            r"(\$\$?)([^$]+)\1", lambda found: self.formula(html.unescape(found[2]), found[1] == "$$"), text
        )
        return self.inline_html(text) + "\n"

    def link(self, text: str, url: str, title: str | None = None) -> str:
        if lesson := re.fullmatch(r"(?:[^:]*/)?([^:/]+)\.ipynb(#.*)?", url):
            if unquote(lesson[1]) not in self.neighbors:
                return text
            url = f"{lesson[1]}.html{lesson[2] or ''}"
        return super().link(text, url, title)
