"""Two steps of `nbgrader autograde` that an assignment's nbgrader_config.py replaces, by these names."""

from typing import Any

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_output
from nbgrader.api import Gradebook
from nbgrader.preprocessors import Execute, NbGraderPreprocessor

Resources = dict[str, Any]


class RestoreMetadata(NbGraderPreprocessor):
    """Give each cell the metadata that it was released with, and a cell that the student added none.

    nbgrader restores a test's code but not its tags, and a test tagged `skip-execution` earns full points.
    A pasted copy of a cell, with its metadata, would stop the marking of every later student.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        where = resources["nbgrader"]
        with Gradebook(where["db_url"]) as gradebook:
            original = gradebook.find_notebook(where["notebook"], where["assignment"])
            points = {cell.name: cell.max_score for cell in [*original.grade_cells, *original.task_cells]}
            kinds = {
                kind: {cell.name for cell in getattr(original, f"{kind}_cells")}
                for kind in ("grade", "solution", "task")
            }
            released = {
                cell.name: {"schema_version": 3, "grade_id": cell.name, "locked": cell.locked}
                | {kind: cell.name in names for kind, names in kinds.items()}
                | ({"points": points[cell.name]} if cell.name in points else {})
                for cell in original.source_cells
            }
        for cell in reversed(nb.cells):  # of two copies, the later one counts
            marks = released.pop(cell.metadata.get("nbgrader", {}).get("grade_id"), None)
            cell.metadata = from_dict({"nbgrader": marks} if marks else {})
        return nb, resources


class ExecuteAndRecover(Execute):
    """If a cell ends the kernel or runs out of time, fail that cell, and run the notebook again without it.

    nbgrader would drop the whole submission, or fail every cell after one that cannot be interrupted.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        self.interrupt_on_timeout, self.shutdown_kernel = False, "immediate"
        self.left_out: set[int] = set()
        while True:
            self.running: int | None = None
            try:
                return super().preprocess(nb, resources)
            except (CellTimeoutError, DeadKernelError) as error:
                if self.running is None:  # no cell is to blame
                    raise
                slow = isinstance(error, CellTimeoutError)
                what = f"did not finish in {self.timeout} s" if slow else "ended the kernel"
                message = f"This cell {what}, so the notebook was marked without it."
                self.log.warning("Cell %d: %s", self.running + 1, message)
                failure = new_output("error", ename=type(error).__name__, evalue=message, traceback=[message])
                nb.cells[self.running].outputs = [failure]
                self.left_out.add(self.running)

    def preprocess_cell(
        self, cell: NotebookNode, resources: Resources, index: int
    ) -> tuple[NotebookNode, Resources]:
        if index in self.left_out or cell.cell_type != "code":
            return cell, resources
        self.running = index
        return super().preprocess_cell(cell, resources, index)

    def on_cell_executed(self, **kwargs: Any) -> None:
        # After exit(), the kernel lives for a moment, and the next cell would be blamed.
        if any(
            item["source"] == "ask_exit" for item in kwargs["execute_reply"]["content"].get("payload", [])
        ):
            raise DeadKernelError("exit() was called")
        super().on_cell_executed(**kwargs)
