"""The headings of a lesson. A kind of question names one, and so does a class that skips a section."""

import re
import unicodedata

_HEADING_OR_CODE = re.compile(
    r"""
    ^[ ]{0,3} (?P<fence> ``` | ~~~ ) (?s:.*?) ^[ ]{0,3} (?P=fence)   # code and comments hold no headings
    | <!-- (?s:.*?) -->
    | ^[ ]{0,3} (?P<signs>\#{1,6}) [ \t]+ (?P<words>\S.*?) (?:[ \t]+\#+)? [ \t\r]*$
    """,
    re.VERBOSE | re.MULTILINE,
)


def find(markdown: str) -> list[re.Match[str]]:
    """Each match has the heading's `signs` and its `words`."""
    return [match for match in _HEADING_OR_CODE.finditer(markdown) if match["signs"]]


def plain(heading: str) -> str:
    """The same however a heading is typed: whatever its capitals, quotation marks and other punctuation."""
    text = unicodedata.normalize("NFKC", heading).casefold()
    return " ".join(re.findall(r"[^\W_]+", text))
