"""A Markdown cell's own words for the book, which a notebook does not show: <!-- book: OLD => NEW -->"""

import re
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from ..errors import CourseError

_RULE = re.compile(r"<!-- book:\s*(?P<old>.*?)\s*=>\s*(?P<new>.*?)\s*-->", re.DOTALL)


def reworded(notebook: NotebookNode, path: Path) -> NotebookNode:
    """A copy of the notebook that was read from `path`, in the book's words."""
    copy = deepcopy(notebook)
    try:
        for cell in copy.cells:
            if cell.cell_type == "markdown":
                cell.source = for_the_book(cell.source)
    except CourseError as fault:
        raise CourseError(f"{path.name}: {fault}") from None
    return copy


def for_the_book(text: str) -> str:
    """In OLD, " ... " stands for all that lies between. OLD must still be in the text."""
    rules = _RULE.findall(text)
    text = _RULE.sub("", text)
    for old, new in rules:
        pieces = [re.escape(piece) for piece in old.split(" ... ")]
        found = re.search(".*?".join(pieces), text, re.DOTALL)
        if not found:
            raise CourseError(
                f"A cell gives the book other words for {old!r}, but its text does not have that."
            )
        text = text[: found.start()] + new + text[found.end() :]
    return text
