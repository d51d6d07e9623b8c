"""Serve the files that the projector's pages name, and no others."""

import os
from pathlib import Path
from urllib.parse import quote

import mistune
from jupyter_server.base.handlers import JupyterHandler
from nbformat import NotebookNode
from tornado import web

from ..classroom.deck import named_files


class ServedFiles:
    """The files that have been named so far. An address is only looked up here, and never made into a path.

    A file's address repeats its whole path, so that one such as ../img/a.png leads where it does on disk.
    """

    def __init__(self) -> None:
        self.by_name: dict[str, Path] = {}

    def add(self, file: Path) -> str:
        """Returns its address, relative to the server's."""
        self.by_name[_name(file)] = file
        return address(file)

    def add_from_html(self, html: str, folder: Path) -> None:
        for file in named_files.offered(html, folder):
            self.add(file)

    def add_from_cell(self, cell: NotebookNode, folder: Path) -> None:
        if cell.cell_type == "markdown":
            self.add_from_html(str(mistune.html(cell.source)), folder)
        else:  # a widget's HTML is in no output, so its tags are looked for in the code
            self.add_from_html(cell.source, folder)
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            self.add_from_html(data.get("text/html", ""), folder)
            self.add_from_html(str(mistune.html(data.get("text/markdown", ""))), folder)


class Handler(JupyterHandler, web.StaticFileHandler):
    def initialize(self, files: ServedFiles) -> None:  # type: ignore[override]
        self.files = files
        web.StaticFileHandler.initialize(self, path="")

    @web.authenticated
    async def get(self, path: str, include_body: bool = True) -> None:  # type: ignore[override]
        file = self.files.by_name.get(path)
        if file is None or not file.is_file():
            raise web.HTTPError(404)
        if named_files.is_page(file):  # it may need a script or a picture of its own
            self.files.add_from_html(named_files.read_page(file), file.parent)
        self.root = str(file.parent)
        await super().get(file.name, include_body)

    def compute_etag(self) -> None:
        """Tornado would remember a file's tag, and so go on serving it as it was before an edit."""

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-store")


def address(path: Path) -> str:
    return f"files/{quote(_name(path))}"


def _name(path: Path) -> str:
    """As a browser shortens an address, this drops each .. with the name before it."""
    return Path(os.path.abspath(path)).as_posix().lstrip("/")
