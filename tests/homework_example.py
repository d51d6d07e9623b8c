"""The private notebook of docs/homework.md, for the tests of setting and of marking homework."""

import re

import course
import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.preprocessors import ClearHiddenTests, ClearSolutions

DOCS = (course.ROOT / "docs/homework.md").read_text(encoding="utf-8")
SET_LESSON, MARK_LESSON, SET_PRIVATE = re.findall(r"```sh\n(.*?)```", DOCS, re.S)
MAE = "def mae(y, y_hat):\n    return np.abs(y - y_hat).mean()"


def private_notebook(folder, change=lambda cells: None):
    """The docs' example, saved in the folder."""
    cells = []
    for kind, tags, _, source in re.findall(
        r"^(Markdown|Code), (.*?):\n\n(`+)\w+\n(.*?)\n\3$", DOCS, re.S | re.M
    ):
        new = new_code_cell if kind == "Code" else new_markdown_cell
        cells.append(new(source, metadata={"tags": re.findall(r"`(.*?)`", tags)}))
    assert len(cells) == 8
    change(cells)
    nbformat.write(new_notebook(cells=cells), folder / "week3.ipynb")
    return folder / "week3.ipynb"


def released(source):
    """The students' copy, by nbgrader's own steps."""
    notebook = nbformat.reads(nbformat.writes(source), 4)
    for step in ClearSolutions(code_stub={"python": ""}), ClearHiddenTests():
        notebook, _ = step.preprocess(notebook, {})
    return notebook


def run(notebook):
    namespace = {"__name__": "student"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            course.execute(cell.source, namespace, cell.id)
    return namespace


def named(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == name)
