"""Read a notebook's file, whichever editor saved it."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..errors import CourseError


class Unreadable(CourseError):
    """A file that is not a notebook. Unless it is caught, the command ends with its message."""


def read(path: Path) -> NotebookNode:
    return parse(path.read_bytes(), path)


def parse(data: bytes, path: Path) -> NotebookNode:
    """Every cell has an id, even if the editor that saved the file knows of none."""
    try:
        notebook = nbformat.convert(nbformat.reader.reads(data.decode("utf-8-sig")), 4)
        notebook.nbformat_minor = max(notebook.nbformat_minor, 5)  # the first format with ids
        _give_ids(notebook.cells)
        nbformat.validator.validate(notebook, relax_add_props=True)
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise Unreadable(f"{path} cannot be read as a notebook: {cause}.") from None
    return notebook


def _give_ids(cells: list[NotebookNode]) -> None:
    taken = set()
    for number, cell in enumerate(cells):
        cell.id = cell.get("id") or cell.metadata.get("id") or f"cell-{number}"
        if cell.id in taken:
            cell.id += f"-{number}"
        taken.add(cell.id)
