"""A Markdown cell's own words for the book, which a notebook does not show: <!-- book: OLD => NEW -->"""

import re

from ..errors import CourseError

_RULE = re.compile(r"<!-- book:\s*(?P<old>.*?)\s*=>\s*(?P<new>.*?)\s*-->", re.DOTALL)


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
