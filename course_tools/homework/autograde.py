"""The steps of `nbgrader autograde` that a folder's nbgrader_config.py replaces, by these names."""

import re
from copy import deepcopy
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell
from nbgrader.api import Gradebook
from nbgrader.preprocessors import Execute, NbGraderPreprocessor, SaveAutoGrades
from nbgrader.utils import compute_checksum, is_grade, is_solution

from .submissions import versions

Resources = dict[str, Any]

_NEW = {"code": new_code_cell, "markdown": new_markdown_cell, "raw": new_raw_cell}


def marked_function(cell: NotebookNode) -> str:
    """The function that this cell tests, if it is a test that `homework` wrote."""
    found = is_grade(cell) and not is_solution(cell) and re.search(r"_marking\.grade\(\s*(\w+)", cell.source)
    return found[1] if found else ""


class RestoreMetadata(NbGraderPreprocessor):
    """Put back each released cell and its metadata. Whatever else the student wrote stays, with none.

    nbgrader restores a test's code but not its tags, and a test tagged `skip-execution` earns full points.
    A pasted copy of a cell, with its metadata, would stop the marking of every later student.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        released = _released(resources["nbgrader"])
        missing, cells = dict(released), []
        for cell in reversed(nb.cells):  # of two copies, the later one counts
            original = missing.pop(_name(cell) or cell.get("id", ""), None)
            cell.metadata = from_dict({})
            if original is None:
                cells.append(cell)
            elif original.metadata.nbgrader.locked:
                cells.append(original)
                if "attachments" in cell and original.cell_type == "markdown":
                    original.attachments = cell.attachments
                if _lines(cell) - _lines(original):
                    cells.append(cell)  # some editors let a student write in a read-only cell
            else:
                cell.metadata = original.metadata
                cells.append(cell)
        cells.reverse()
        following = None
        for name, original in reversed(released.items()):
            if name in missing:
                names = [_name(cell) for cell in cells]
                cells.insert(names.index(following) if following else len(cells), original)
            following = name
        for n, cell in enumerate(cells):
            cell.id = f"cell-{n}"
        nb.cells, nb.nbformat_minor = cells, max(nb.nbformat_minor, 5)  # the first format with ids
        return nb, resources


class ExecuteAndRecover(Execute):
    """If a cell ends the kernel or runs out of time, fail that cell, and run the notebook again without it.

    nbgrader would drop the whole submission, or fail every cell after one that cannot be interrupted.
    If added cells define a tested function, they are run again at the end, and so are the tests that failed.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        tests = [cell for cell in nb.cells if marked_function(cell)]
        answers = [
            cell
            for cell in _added(nb)
            if cell.cell_type == "code" and any(_defines(cell, marked_function(test)) for test in tests)
        ]
        end = len(nb.cells)
        self.second_tries = dict(enumerate(tests, end + len(answers))) if answers else {}
        nb.cells += [
            new_code_cell(cell.source, metadata=deepcopy(cell.metadata))
            for cell in [*answers, *self.second_tries.values()]
        ]
        self._run(nb, resources)
        for index, test in self.second_tries.items():
            if _failed(test) and (not _failed(nb.cells[index]) or _untried(test)):
                test.outputs = nb.cells[index].outputs
        del nb.cells[end:]
        return nb, resources

    def _run(self, nb: NotebookNode, resources: Resources) -> None:
        self.interrupt_on_timeout, self.shutdown_kernel = False, "immediate"
        self.left_out: set[int] = set()
        while True:
            self.running: int | None = None
            try:
                super().preprocess(nb, resources)
                return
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
        passed = index in self.second_tries and not _failed(self.second_tries[index])
        if index in self.left_out or cell.cell_type != "code" or passed:
            return cell, resources
        self.running = index
        # A test stays out of the kernel's history, which print(globals()) would put in the feedback.
        return self.execute_cell(cell, index, store_history=not marked_function(cell)), resources

    def on_cell_executed(self, **kwargs: Any) -> None:
        cell, reply = kwargs["cell"], kwargs["execute_reply"]["content"]
        # After exit(), the kernel lives for a moment, and the next cell would be blamed.
        if any(item["source"] == "ask_exit" for item in reply.get("payload", [])):
            raise DeadKernelError("exit() was called")
        super().on_cell_executed(**kwargs)
        if marked_function(cell):
            # Only the test's own error counts. nbgrader would also fail it for a log, or for a bad plot.
            cell.outputs = [
                output
                for output in cell.outputs
                if output.get("name") != "stderr" and output.get("ename") in (None, reply.get("ename"))
            ]


class SaveAndFlag(SaveAutoGrades):
    """Save the marks, and ask the marker to look where a student's work may have been passed over."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        nb, resources = super().preprocess(nb, resources)
        notebook, assignment, student = self.notebook_id, self.assignment_id, self.student_id
        with Gradebook(self.db_url) as gradebook:
            for name in _maybe_answered_elsewhere(nb):
                grade = gradebook.find_grade(name, notebook, assignment, student)
                if not grade.auto_score:
                    grade.needs_manual_grade = True
                    self.log.warning(
                        "%s may have answered %s in another cell. Mark it by hand.", student, name
                    )
            found = versions(Path("submitted", student, assignment), f"{notebook}.ipynb")
            if len({path.read_bytes() for path in found}) > 1:
                gradebook.find_submission_notebook(notebook, assignment, student).flagged = True
                self.log.warning("%s handed in several versions. The newest is marked, and flagged.", student)
            gradebook.db.commit()
        return nb, resources


def _maybe_answered_elsewhere(nb: NotebookNode) -> list[str]:
    """The exercises and problems whose own cell holds no answer, where another cell could hold one."""
    added, written = _added(nb), [cell for cell in nb.cells if is_solution(cell) and not _untouched(cell)]
    last_test = max((i for i, cell in enumerate(nb.cells) if marked_function(cell)), default=-1)
    code = any(cell.cell_type == "code" or "def " in cell.source for cell in added)
    prose = any(cell.cell_type != "code" or cell in nb.cells[last_test + 1 :] for cell in added)
    names = []
    for cell in filter(is_grade, nb.cells):
        if function := marked_function(cell):
            if code and not any(_defines(answer, function) for answer in written):
                names.append(_name(cell))
        elif prose and is_solution(cell) and _untouched(cell):
            names.append(_name(cell))
    return names


def _released(where: dict[str, str]) -> dict[str, NotebookNode]:
    """The cells as they were released, but with their hidden tests, in order and by name."""
    with Gradebook(where["db_url"]) as gradebook:
        original = gradebook.find_notebook(where["notebook"], where["assignment"])
        points = {cell.name: cell.max_score for cell in [*original.grade_cells, *original.task_cells]}
        kinds = {
            kind: {cell.name for cell in getattr(original, f"{kind}_cells")}
            for kind in ("grade", "solution", "task")
        }
        return {
            cell.name: _NEW[cell.cell_type](
                cell.source,
                metadata={
                    "nbgrader": {"schema_version": 3, "grade_id": cell.name, "locked": cell.locked}
                    | {kind: cell.name in names for kind, names in kinds.items()}
                    | ({"points": points[cell.name]} if cell.name in points else {})
                },
            )
            for cell in original.source_cells
        }


def _name(cell: NotebookNode) -> str:
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def _lines(cell: NotebookNode) -> set[str]:
    return {"", *map(str.strip, cell.source.splitlines())}


def _added(nb: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in nb.cells if not _name(cell) and cell.source.strip()]


def _untouched(cell: NotebookNode) -> bool:
    return cell.metadata.nbgrader.get("checksum") == compute_checksum(cell)


def _defines(cell: NotebookNode, function: str) -> bool:
    return bool(re.search(rf"^(def\s+{function}\b|{function}\s*=\s*lambda\b)", cell.source, re.MULTILINE))


def _failed(test: NotebookNode) -> bool:
    return any(output.output_type == "error" for output in test.outputs)


def _untried(test: NotebookNode) -> bool:
    return any(output.get("evalue", "").startswith("Not attempted") for output in test.outputs)
