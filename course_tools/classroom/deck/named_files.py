"""The files that a slide names: pictures, pages, videos and the targets of its links."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from mimetypes import guess_type
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag

ATTRIBUTES = ["src", "href", "poster", "data"]

Address = Callable[[Path], str | None]  # where the browser finds a file, if it may have it


@dataclass(frozen=True)
class Mention:
    element: Tag
    attribute: str
    file: Path  # which may not exist

    @property
    def is_offered(self) -> bool:
        """A notebook is never handed out: a browser cannot show it, and it may hold answers."""
        return self.file.suffix.lower() != ".ipynb" and self.file.is_file()


def mentions(tree: BeautifulSoup, folder: Path) -> list[Mention]:
    """Each relative address in this HTML, read from `folder`."""
    found = []
    for attribute in ATTRIBUTES:
        for element in tree.select(f"[{attribute}]"):
            path = _relative_path(str(element[attribute]))
            if path:
                found.append(Mention(element, attribute, folder / path))
    return found


def offered(html: str, folder: Path) -> list[Path]:
    tree = BeautifulSoup(html, "html.parser")
    return [mention.file for mention in mentions(tree, folder) if mention.is_offered]


def with_addresses(html: str, folder: Path, address: Address) -> str:
    """The HTML with an address that works for each file. A link to anything else here becomes plain text."""
    tree = BeautifulSoup(html, "html.parser")
    for mention in mentions(tree, folder):
        element = mention.element
        new_address = address(mention.file) if mention.is_offered else None
        if new_address:
            _, mark, fragment = str(element[mention.attribute]).partition("#")
            element[mention.attribute] = new_address + mark + fragment
            if element.name == "a" and new_address.startswith("data:"):
                element["download"] = mention.file.name  # a browser will save such a link, but not open it
        elif element.name == "a":
            element.unwrap()
    for link in tree.select('a[href]:not([href^="#"])'):
        link["target"] = "_blank"  # leaving the slides would end their kernels
    return str(tree)


def embedded(file: Path) -> str:
    """An address that holds the whole file; for a page, with the scripts and pictures that it names."""
    if not is_page(file):
        return _as_it_is(file)
    html = with_addresses(read_page(file), file.parent, _as_it_is)
    return _data_address("text/html;charset=utf-8", html.encode())


def is_page(file: Path) -> bool:
    return file.suffix.lower() in (".html", ".htm")


def read_page(file: Path) -> str:
    return str(BeautifulSoup(file.read_bytes(), "html.parser"))  # which finds out its encoding


def _as_it_is(file: Path) -> str:
    kind = guess_type(file.name)[0] or "application/octet-stream"
    return _data_address(kind, file.read_bytes())


def _data_address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def _relative_path(address: str) -> str:
    """Empty for an address such as https://example.org, /page or #heading."""
    try:
        pieces = urlsplit(address)
    except ValueError:
        return ""
    if pieces.scheme or address.startswith("/"):
        return ""
    return unquote(pieces.path)
