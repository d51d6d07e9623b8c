"""An HTML file that stands alone, with a seal that tells whether it was edited since it was written."""

import html
import re
from hashlib import sha256
from pathlib import Path

STYLE = Path(__file__).with_name("paper.css").read_text(encoding="utf-8")
_START_OF_BODY = re.compile(r'</style>\n</head>\n<body class="(?P<view>\w+)">\n')


def document(title: str, style: str, view: str, body: str) -> str:
    page = (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n<style>\n{style}</style>\n</head>\n"
        f'<body class="{view}">\n{body}\n</body>\n</html>\n'
    )
    return page + _seal(page)


def view_of(file: Path) -> str | None:
    """The `view` that `document` made this file for; None if it did not, or if the file was edited since."""
    text = file.read_text(encoding="utf-8", errors="replace")
    page, end, seal = text.rpartition("</html>\n")
    if seal and seal != _seal(page + end):  # the second edition's pages have no seal
        return None
    body = _START_OF_BODY.search(page)
    return body["view"] if body else None


def _seal(page: str) -> str:
    digest = sha256("".join(page.split()).encode()).hexdigest()[:16]  # whatever git did to its line ends
    return f"<!-- Written by export: {digest} -->\n"
