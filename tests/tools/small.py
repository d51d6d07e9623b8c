"""A course of one small lesson."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_tools import files
from course_tools.notebooks import stamps

NAME = "01_small"
STARTER = "def double(x):\n    return ...\n\n\ncheck.double(double)"
ANSWER = STARTER.replace("...", "2 * x")


def cell(key, source):
    if key == "exercise":
        return new_code_cell(source, id=key, metadata={"tags": ["exercise", "raises-exception"]})
    return (new_code_cell if key.startswith("code") else new_markdown_cell)(source, id=key)


def lesson(**changes):
    """A cell that is None is left out."""
    cells = {
        "title": "# Small",
        "code": "x = 1",
        "task": "Double it.",
        "exercise": STARTER,
        "end": "The end.",
    }
    return new_notebook(
        cells=[cell(key, text) for key, text in (cells | changes).items() if text is not None]
    )


def publish(root, notebook):
    files.write(root / "lessons/list.toml", f'[{NAME}]\ntitle = "1. Small"\n')
    files.write(root / f"notebooks/{NAME}.ipynb", stamps.serialize(stamps.stamp(notebook)))


def edit(path, after=None, **changes):
    """Change cells, delete them with None, or add them after one, and save as Jupyter does."""
    notebook = nbformat.read(path, 4)
    for key, source in changes.items():
        ids = [cell.id for cell in notebook.cells]
        if key not in ids:
            notebook.cells.insert(ids.index(after) + 1, cell(key, source))
        elif source is None:
            del notebook.cells[ids.index(key)]
        else:
            notebook.cells[ids.index(key)].source = source
    nbformat.write(notebook, path)


def drop_stamp(path):
    """Save as an editor does that keeps none of a notebook's metadata."""
    notebook = nbformat.read(path, 4)
    notebook.metadata.clear()
    nbformat.write(notebook, path)


def sources(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]
