"""The steps of `nbgrader autograde` that a folder's nbgrader_config.py replaces, by these names."""

from copy import deepcopy
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output
from nbgrader.api import Gradebook
from nbgrader.preprocessors import Execute, NbGraderPreprocessor, SaveAutoGrades
from nbgrader.utils import is_grade, is_solution

from .cells import (
    Resources,
    added_cells,
    defines,
    errors,
    grade_id,
    is_untouched,
    marked_function,
    was_not_attempted,
)
from .restoring import restore
from .submissions import choices


class RestoreMetadata(NbGraderPreprocessor):
    """Put back each released cell and its metadata. Whatever else the student wrote stays, with none.

    nbgrader restores a test's code but not its tags, and a test tagged `skip-execution` earns full points.
    A pasted copy of a cell, with its metadata, would stop the marking of every later student.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        restore(nb, resources["nbgrader"])
        return nb, resources


class ExecuteAndRecover(Execute):
    """If a cell ends the kernel or runs out of time, fail that cell, and run the notebook again without it.

    nbgrader would drop the whole submission, or fail every cell after one that cannot be interrupted.
    If added cells define a tested function, they are run again at the end, and so are the tests that failed.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        own_length = len(nb.cells)
        self.second_tries = _append_second_tries(nb)
        self._run_until_finished(nb, resources)
        for index, test in self.second_tries.items():
            second_try = nb.cells[index]
            passes_now = errors(test) and not errors(second_try)
            if passes_now or was_not_attempted(test):
                test.outputs = second_try.outputs
        del nb.cells[own_length:]
        return nb, resources

    def _run_until_finished(self, nb: NotebookNode, resources: Resources) -> None:
        self.interrupt_on_timeout = False
        self.shutdown_kernel = "immediate"
        self.left_out: set[int] = set()
        while True:
            self.running_index: int | None = None
            try:
                super().preprocess(nb, resources)
                return
            except (CellTimeoutError, DeadKernelError) as error:
                if self.running_index is None:  # no cell is to blame
                    raise
                self._leave_out(nb, self.running_index, error)

    def _leave_out(self, nb: NotebookNode, index: int, error: Exception) -> None:
        timed_out = isinstance(error, CellTimeoutError)
        what = f"did not finish in {self.timeout} s" if timed_out else "ended the kernel"
        message = f"This cell {what}, so the notebook was marked without it."
        self.log.warning("Cell %d: %s", index + 1, message)
        failure = new_output("error", ename=type(error).__name__, evalue=message, traceback=[message])
        nb.cells[index].outputs = [failure]
        self.left_out.add(index)

    def preprocess_cell(
        self, cell: NotebookNode, resources: Resources, index: int
    ) -> tuple[NotebookNode, Resources]:
        passed_the_first_time = index in self.second_tries and not errors(self.second_tries[index])
        if index in self.left_out or cell.cell_type != "code" or passed_the_first_time:
            return cell, resources
        self.running_index = index
        # A test stays out of the kernel's history, which print(globals()) would put in the feedback.
        return self.execute_cell(cell, index, store_history=not marked_function(cell)), resources

    def on_cell_executed(self, **kwargs: Any) -> None:
        cell = kwargs["cell"]
        reply = kwargs["execute_reply"]["content"]
        # After exit(), the kernel lives for a moment, and the next cell would be blamed.
        if any(item["source"] == "ask_exit" for item in reply.get("payload", [])):
            raise DeadKernelError("exit() was called")
        super().on_cell_executed(**kwargs)
        if marked_function(cell):
            cell.outputs = [output for output in cell.outputs if not _is_noise(output, reply)]


def _append_second_tries(nb: NotebookNode) -> dict[int, NotebookNode]:
    """Repeat the added answers and then the tests. Returns each test by the index of its repeat."""
    tests = [cell for cell in nb.cells if marked_function(cell)]
    answers = [cell for cell in added_cells(nb) if _answers_one_of(cell, tests)]
    if not answers:
        return {}
    first_repeat = len(nb.cells) + len(answers)
    nb.cells += [new_code_cell(cell.source, metadata=deepcopy(cell.metadata)) for cell in answers + tests]
    return dict(enumerate(tests, first_repeat))


def _answers_one_of(cell: NotebookNode, tests: list[NotebookNode]) -> bool:
    return cell.cell_type == "code" and any(defines(cell, marked_function(test)) for test in tests)


def _is_noise(output: NotebookNode, reply: dict[str, Any]) -> bool:
    """Only the test's own error counts. nbgrader would also fail it for a log, or for a bad plot."""
    if output.output_type == "error":
        return output.ename != reply.get("ename")
    return output.get("name") == "stderr"


class SaveAndFlag(SaveAutoGrades):
    """Save the marks, and ask the marker to look where a student's work may have been passed over."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        nb, resources = super().preprocess(nb, resources)
        student = self.student_id
        with Gradebook(self.db_url) as gradebook:
            submitted = gradebook.find_submission_notebook(self.notebook_id, self.assignment_id, student)
            doubtful = _maybe_answered_elsewhere(nb)
            for grade in submitted.grades:
                if grade.name in doubtful and not grade.auto_score:
                    grade.needs_manual_grade = True
                    self.log.warning("%s may have answered %s in another cell.", student, grade.name)
            if self._has_other_versions():
                submitted.flagged = True
                self.log.warning("%s handed in several versions, so the one marked is flagged.", student)
            gradebook.db.commit()
        return nb, resources

    def _has_other_versions(self) -> bool:
        for choice in choices(Path("submitted", self.student_id, self.assignment_id)):
            if choice.target.stem == self.notebook_id:
                return choice.has_rivals or choice.is_fallback
        return False


def _maybe_answered_elsewhere(nb: NotebookNode) -> list[str]:
    """The exercises and problems whose own cell holds no answer, where another cell could hold one."""
    names = []
    if _has_added_code(nb):
        written = [cell for cell in nb.cells if is_solution(cell) and not is_untouched(cell)]
        for test in filter(marked_function, nb.cells):
            if not any(defines(answer, marked_function(test)) for answer in written):
                names.append(grade_id(test))
    if _has_added_prose(nb):
        problems = [cell for cell in nb.cells if is_grade(cell) and is_solution(cell)]
        names += [grade_id(cell) for cell in problems if is_untouched(cell)]
    return names


def _has_added_code(nb: NotebookNode) -> bool:
    return any(cell.cell_type == "code" or "def " in cell.source for cell in added_cells(nb))


def _has_added_prose(nb: NotebookNode) -> bool:
    """A code cell below the last test is among the problems, and may answer one."""
    test_indexes = [index for index, cell in enumerate(nb.cells) if marked_function(cell)]
    below_the_tests = nb.cells[max(test_indexes, default=-1) + 1 :]
    return any(cell.cell_type != "code" or cell in below_the_tests for cell in added_cells(nb))
