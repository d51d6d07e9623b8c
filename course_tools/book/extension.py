"""What the book adds to Sphinx: headings' addresses as Jupyter spells them, and scrolling by keyboard."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.nodes import clean_astext


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("doctree-resolved", _name_as_jupyter_does)
    app.connect("html-page-context", _let_keys_scroll)
    return {"parallel_read_safe": True}


def _let_keys_scroll(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: object
) -> None:
    """Code and tables scroll sideways on a narrow screen."""
    if "body" not in context:
        return
    body = context["body"].replace("<pre>", '<pre tabindex="0">')
    context["body"] = body.replace('<div class="table-wrapper', '<div tabindex="0" class="table-wrapper')


def _name_as_jupyter_does(_app: Sphinx, tree: nodes.document, _page: str) -> None:
    for section in tree.findall(nodes.section):
        anchor = clean_astext(section.next_node(nodes.title)).replace(" ", "-")
        if anchor not in section["ids"]:
            section["ids"].append(anchor)
