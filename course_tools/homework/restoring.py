"""Put the released cells back into a submitted notebook, and keep all that the student wrote."""

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell
from nbgrader.api import Gradebook

from .cells import Resources, grade_id
from .submissions import lines_of

_NEW_CELL = {"code": new_code_cell, "markdown": new_markdown_cell, "raw": new_raw_cell}
_FIRST_FORMAT_WITH_IDS = 5


def restore(notebook: NotebookNode, about: Resources) -> None:
    released = _released_cells(about)
    missing = dict(released)
    cells: list[NotebookNode] = []
    for cell in reversed(notebook.cells):  # of two copies, the later one counts
        original = missing.pop(grade_id(cell) or cell.get("id", ""), None)
        cells = _restored(cell, original) + cells

    place = len(cells)
    for name, original in reversed(released.items()):  # a missing cell goes before the next released one
        if name in missing:
            cells.insert(place, original)
        else:
            place = [grade_id(cell) for cell in cells].index(name)

    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    notebook.cells = cells
    notebook.nbformat_minor = max(notebook.nbformat_minor, _FIRST_FORMAT_WITH_IDS)


def _restored(cell: NotebookNode, original: NotebookNode | None) -> list[NotebookNode]:
    """What takes the place of one of the student's cells."""
    cell.metadata = from_dict({})
    if original is None:
        return [cell]
    if not original.metadata.nbgrader.locked:
        cell.metadata = original.metadata
        return [cell]
    if "attachments" in cell and original.cell_type == "markdown":
        original.attachments = cell.attachments
    if lines_of(cell.source) - lines_of(
        original.source
    ):  # some editors let a student write in a read-only cell
        return [cell, original]
    return [original]


def _released_cells(about: Resources) -> dict[str, NotebookNode]:
    """The cells as they were released, but with their hidden tests, in order and by name."""
    with Gradebook(about["db_url"]) as gradebook:
        notebook = gradebook.find_notebook(about["notebook"], about["assignment"])
        graded = {cell.name for cell in notebook.grade_cells}
        solutions = {cell.name for cell in notebook.solution_cells}
        tasks = {cell.name for cell in notebook.task_cells}
        points = {cell.name: cell.max_score for cell in [*notebook.grade_cells, *notebook.task_cells]}
        released = {}
        for cell in notebook.source_cells:
            label = {
                "schema_version": 3,
                "grade_id": cell.name,
                "locked": cell.locked,
                "grade": cell.name in graded,
                "solution": cell.name in solutions,
                "task": cell.name in tasks,
            }
            if cell.name in points:
                label["points"] = points[cell.name]
            released[cell.name] = _NEW_CELL[cell.cell_type](cell.source, metadata={"nbgrader": label})
        return released
