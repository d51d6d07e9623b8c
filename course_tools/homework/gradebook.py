"""`nbgrader export`, as a folder's nbgrader_config.py names it: grades.csv, and a gradebook beside it."""

from pathlib import Path
from typing import Any

from nbgrader.api import Assignment, Gradebook, SubmittedAssignment
from nbgrader.plugins import ExportPlugin

from .. import files
from ..errors import CourseError
from .marks import Mark, final_score, find_submission, read_mark
from .rows import Row, gather_rows
from .spreadsheets import as_csv

NOT_MARKED, NOT_HANDED_IN = "not marked", "not handed in"
_WHO = ["student_id", "last_name", "first_name", "email"]
_MARKS = ["raw_score", "late_submission_penalty", "score", "max_score"]


class Export(ExportPlugin):
    """nbgrader's own exporter quotes nothing, and gives 0 to a student who handed nothing in."""

    def export(self, gradebook: Gradebook) -> None:
        grades_file = Path(self.to or "grades.csv")
        book_file = grades_file.with_name(f"{grades_file.stem}_gradebook.csv" if self.to else "gradebook.csv")
        assignments = [one for one in gradebook.assignments if _is_chosen(one.name, self.assignment)]
        try:
            everybody = gather_rows(Path(self.parent.coursedir.root), gradebook)
            rows = [row for row in everybody if _is_chosen(row.id, self.student)]
            self._write_grades(grades_file, gradebook, assignments, rows)
            self._write_book(book_file, gradebook, assignments, rows)
        except CourseError as error:
            self.parent.fail("%s", error)

    def _write_grades(
        self, path: Path, gradebook: Gradebook, assignments: list[Assignment], rows: list[Row]
    ) -> None:
        table: list[list[Any]] = [["assignment", "duedate", "timestamp", *_WHO, *_MARKS]]
        for assignment in assignments:
            for row in rows:
                submission = find_submission(gradebook, assignment.name, row.folders.get(assignment.name, ""))
                table.append(_grades_line(assignment, row, submission))
        files.write(path, as_csv(table))
        self.log.info("Wrote %s", path)

    def _write_book(
        self, path: Path, gradebook: Gradebook, assignments: list[Assignment], rows: list[Row]
    ) -> None:
        if path.exists() and b"student_id" not in path.read_bytes()[:20]:
            raise CourseError(f"{path} is a file of your own, so it was not replaced. Rename it.")
        names = [assignment.name for assignment in assignments]
        table: list[list[Any]] = [[*_WHO, *names, "total", "to_review"]]
        for row in sorted(rows, key=lambda row: row.id.casefold()):
            table.append(self._book_line(gradebook, row, names))
        files.write(path, as_csv(table).encode("utf-8-sig"))  # the byte-order mark tells Excel the encoding
        self.log.info("Wrote %s", path)

    def _book_line(self, gradebook: Gradebook, row: Row, assignments: list[str]) -> list[Any]:
        marks = []
        to_review = []
        for assignment in assignments:
            mark, notes = self._mark(gradebook, row, assignment)
            marks.append(mark)
            to_review += [f"{assignment}: {note}" for note in notes + row.notes[assignment]]
        total = sum((mark for mark in marks if isinstance(mark, float)), 0.0)
        return [*_who(row), *marks, round(total, 9), "; ".join(to_review)]

    def _mark(self, gradebook: Gradebook, row: Row, assignment: str) -> tuple[float | str, list[str]]:
        """The mark, or why there is none, and what the marker should look at."""
        if assignment not in row.folders:
            return NOT_HANDED_IN, []
        folder = row.folders[assignment]
        if not folder:
            return NOT_MARKED, []
        mark = read_mark(gradebook, self.parent.coursedir, assignment, folder)
        if mark.score is None:
            return NOT_MARKED, [NOT_MARKED]
        return mark.score, _to_review(mark)


def _is_chosen(name: str, chosen: list[Any]) -> bool:
    return not chosen or name in map(str, chosen)


def _who(row: Row) -> list[str]:
    return [row.id, row.last_name, row.first_name, row.email]


def _grades_line(assignment: Assignment, row: Row, submission: SubmittedAssignment | None) -> list[Any]:
    timestamp = None
    marks = [0.0, 0.0, 0.0]
    if submission:
        timestamp = submission.timestamp
        marks = [submission.score, submission.late_submission_penalty, final_score(submission)]
    return [assignment.name, assignment.duedate, timestamp, *_who(row), *marks, assignment.max_score]


def _to_review(mark: Mark) -> list[str]:
    notes = list(mark.unread)
    if mark.is_flagged:
        notes.append("flagged")
    if mark.is_outdated:
        notes.append("newer work is not marked yet")
    elif mark.is_fallback:
        notes.append("the newest file is unreadable, blank or not this assignment")
    return notes
