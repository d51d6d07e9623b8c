"""A Markdown cell's own words for the book, which a notebook does not show: <!-- book: OLD => NEW -->"""

import re

_RULE = re.compile(r"<!-- book:\s*(.*?)\s*=>\s*(.*?)\s*-->", re.DOTALL)


def for_the_book(text: str) -> str:
    """In OLD, " ... " stands for all that lies between. Raises ValueError if OLD is no longer in the text."""
    rules, text = _RULE.findall(text), _RULE.sub("", text)
    for old, new in rules:
        found = re.search(".*?".join(map(re.escape, old.split(" ... "))), text, re.DOTALL)
        if not found:
            raise ValueError(
                f"A cell gives the book other words for {old!r}, but its text does not have that."
            )
        text = text[: found.start()] + new + text[found.end() :]
    return text
