"""Teach Sphinx the notebooks' formulas, and links as Jupyter spells them."""

import re
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from docutils import nodes
from math_core import LatexError
from sphinx.application import Sphinx
from sphinx.util import logging

from . import formulas

logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_html_math_renderer("mathml", (_visit_formula, None), (_visit_formula, None))
    app.connect("doctree-resolved", _link_as_jupyter_does)
    app.connect("html-page-context", _let_keys_scroll)
    return {"parallel_read_safe": True}


def _visit_formula(writer: Any, node: nodes.Element) -> None:
    is_display = isinstance(node, nodes.math_block)
    try:
        markup = formulas.mathml(node.astext(), is_display)
    except LatexError as error:
        logger.warning("The formula %s is shown as its source: %s", node.astext(), error, location=node)
        markup = formulas.as_source(node.astext())
    # A wide formula scrolls, so the keyboard must be able to reach it.
    writer.body.append(f'<span class="book-formula" tabindex="0">{markup}</span>' if is_display else markup)
    raise nodes.SkipNode


def _let_keys_scroll(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: object
) -> None:
    """Code and tables scroll sideways on a narrow screen."""
    if "body" in context:
        context["body"] = re.sub(
            '<pre(?=>)|<div(?= class="table-wrapper)', r'\g<0> tabindex="0"', context["body"]
        )


def _link_as_jupyter_does(app: Sphinx, tree: nodes.document, _page: str) -> None:
    for section in tree.findall(nodes.section):
        anchor = section[0].astext().replace(" ", "-")
        if anchor not in section["ids"]:
            section["ids"].append(anchor)
    for link in list(tree.findall(nodes.reference)):
        url = urlsplit(link.get("refuri", ""))
        if url.scheme or url.netloc or not url.path or link.get("internal"):
            continue
        target = PurePosixPath(unquote(url.path))
        if target.suffix == ".ipynb" and target.stem in app.env.found_docs:
            link["refuri"] = quote(f"{target.stem}.html") + (url.fragment and f"#{url.fragment}")
        else:  # a file that is not part of this site
            link.replace_self(nodes.inline("", "", *link.children))
