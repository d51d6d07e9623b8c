"""Wrap finished HTML in MyST, the Markdown that Sphinx reads.

Sphinx is given the headings as Markdown, for its tables of contents, and the rest as it is.
"""

import re
from itertools import groupby
from typing import Any

from bs4 import BeautifulSoup, Tag

_HEADING_LEVELS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6}
_TAG_OR_MARKDOWN_SIGN = re.compile(r"(?P<tag><[^>]*>)|[][\\`*_{}#]")
_OTHER_NAMES = re.compile(r"Elsewhere: ([^.;]*)")  # in an entry of the glossary


def raw(html: str) -> str:
    longest_backticks = max(map(len, re.findall("`+", html)), default=0)
    fence = "`" * max(4, longest_backticks + 1)
    return f"{fence}{{raw}} html\n{html}\n{fence}\n"


def from_html(tree: BeautifulSoup, kind: str = "text") -> str:
    """The text between the headings gets the class book-KIND. The kind "term" is for the glossary."""
    for table in tree.select("table"):  # as the theme expects them
        table["class"] = "docutils"
        table.wrap(tree.new_tag("div", attrs={"class": "table-wrapper"}))
    pieces: list[str] = []
    for is_heading, group in groupby(tree.children, _is_heading):
        nodes = list(group)
        tags = [node for node in nodes if isinstance(node, Tag)]
        html = "".join(map(_html_of, nodes)).strip()
        if is_heading:
            pieces += map(_heading, tags)
        elif kind == "term":
            pieces += map(_glossary_entry, tags)
        elif html:
            pieces.append(raw(f'<div class="book-{kind}">{html}</div>'))
    return "\n".join(pieces)


def _is_heading(node: Any) -> bool:
    return isinstance(node, Tag) and node.name in _HEADING_LEVELS


def _html_of(node: Any) -> str:
    return str(node) if isinstance(node, Tag) else node.output_ready()


def _heading(heading: Tag) -> str:
    """Outside its tags, whatever Markdown would read again is escaped."""

    def escaped(found: re.Match[str]) -> str:
        return found["tag"] or "\\" + found[0]

    text = _TAG_OR_MARKDOWN_SIGN.sub(escaped, heading.decode_contents())
    signs = "#" * _HEADING_LEVELS[heading.name]
    return f"{signs} {text}\n"


def _glossary_entry(paragraph: Tag) -> str:
    """Sphinx's search puts a main entry of the index before everything else, and leads to its place."""
    opens_with_term = paragraph.name == "p" and getattr(paragraph.contents[0], "name", None) == "strong"
    if not opens_with_term:
        return raw(str(paragraph))
    names = [term.text for term in paragraph.select("strong")]
    other_names = _OTHER_NAMES.search(paragraph.text)
    if other_names:
        names += other_names[1].split(", ")
    index = "".join(f"   ! single: {name}\n" for name in names)
    entry = f"`````{{container}} book-term\n{raw(str(paragraph))}`````\n"
    return f"```{{eval-rst}}\n.. index::\n{index}```\n{entry}"
