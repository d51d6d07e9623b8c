"""A lesson's source: Jupytext's Markdown, with each cell's id and tags on its first line."""

from copy import deepcopy
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from ..errors import CourseError
from .parts import is_collapsed
from .stamps import digest

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
_HEADER = {"cell_metadata_filter": "id,tags,book,jupyter,-all", "notebook_metadata_filter": "kernelspec,-all"}


def read(path: Path) -> NotebookNode:
    """A cell with no id, or with that of a cell above it, gets a new one."""
    try:
        cells = jupytext.reads(path.read_text(encoding="utf-8-sig"), "md").cells
    except Exception as error:  # from any of the parsers of text, YAML, JSON and notebooks
        raise CourseError(f"{path} cannot be read as a lesson: {error}") from None
    taken = set()
    for cell in cells:
        if "incorrectly_encoded_metadata" in cell.metadata:
            wrong = cell.metadata.incorrectly_encoded_metadata
            raise CourseError(f'{path}: cannot read {wrong!r}. Write it as in: tags=["demo", "lectern"]')
        cell.id = str(cell.metadata.get("id") or digest(cell)[:8])
        while cell.id in taken:
            cell.id += "-2"
        taken.add(cell.id)
    return nbformat.v4.new_notebook(cells=[tidy(cell) for cell in cells])


def tidy(cell: NotebookNode) -> NotebookNode:
    """The cell without what a front end leaves behind."""
    kept = {key: cell.metadata[key] for key in ("tags", "book") if cell.metadata.get(key)}
    if is_collapsed(cell):
        kept["jupyter"] = {"source_hidden": True}
    cell.metadata = nbformat.from_dict(kept)
    cell.source = cell.source.strip()
    return cell


def text(notebook: NotebookNode) -> str:
    """The source that `read` would turn into this notebook."""
    cells = deepcopy(notebook.cells)
    for cell in cells:
        cell.metadata = nbformat.from_dict({"id": cell.id, **tidy(cell).metadata})
    metadata = {"kernelspec": KERNEL, "jupytext": dict(_HEADER)}
    return jupytext.writes(nbformat.v4.new_notebook(cells=cells, metadata=metadata), "md")
