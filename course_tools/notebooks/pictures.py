"""The pictures among a cell's outputs."""

import html
import re
from base64 import b64decode

from nbformat import NotebookNode

# As `@figure` shows the figure of a worked answer.
_FOLDED = re.compile(
    r'</summary><img src="data:image/png;base64,(?P<png>[^"]+)" alt="(?P<alt>[^"]*)"></details>'
)


def of_output(output: NotebookNode) -> tuple[bytes, str] | None:
    """The PNG that an output shows, folded or not, and its alt text."""
    data = output.get("data", {})
    folded = _FOLDED.search(data.get("text/html", ""))
    if folded:
        return b64decode(folded["png"]), html.unescape(folded["alt"])
    if "image/png" not in data:
        return None
    alt = output.metadata.get("image/png", {}).get("alt") or data.get("text/plain", "Figure")
    return b64decode(data["image/png"]), alt


def of_cell(cell: NotebookNode) -> list[tuple[bytes, str]]:
    found = [of_output(output) for output in cell.get("outputs", [])]
    return [picture for picture in found if picture]


def is_folded(data: dict[str, str]) -> bool:
    """Whether an output's `data` is a picture that opens with a click."""
    return bool(_FOLDED.search(data.get("text/html", "")))
