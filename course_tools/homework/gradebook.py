"""`nbgrader export`, as a folder's nbgrader_config.py names it: grades.csv, and a gradebook beside it."""

import csv
import io
from pathlib import Path
from typing import Any

from nbgrader.api import Assignment, Gradebook, MissingEntry, SubmittedAssignment
from nbgrader.plugins import ExportPlugin

from .. import files
from ..errors import CourseError
from .rows import Row, gather_rows
from .submissions import choices

NOT_MARKED, NOT_HANDED_IN = "not marked", "not handed in"
_WHO = ["student_id", "last_name", "first_name", "email"]
_MARKS = ["raw_score", "late_submission_penalty", "score", "max_score"]
_FORMULA_SIGNS = ("=", "+", "-", "@")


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
                table.append(_grades_line(assignment, row, _submission(gradebook, row, assignment.name)))
        files.write(path, _csv(table))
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
        files.write(path, _csv(table).encode("utf-8-sig"))  # the byte-order mark tells Excel the encoding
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
        submission = _submission(gradebook, row, assignment)
        is_autograded = any(self._path("autograded", folder, assignment).glob("[!.]*"))
        # nbgrader leaves a score of 0 behind when it fails to mark a notebook.
        if submission is None or not (is_autograded or submission.score):
            return NOT_MARKED, [NOT_MARKED]
        notes = _awaiting_the_marker(submission)
        notes += _about_versions(self._path("submitted", folder, assignment), is_autograded)
        return _score(submission), notes

    def _path(self, step: str, student: str, assignment: str) -> Path:
        course = self.parent.coursedir
        return Path(course.format_path(getattr(course, f"{step}_directory"), student, assignment))


def _is_chosen(name: str, chosen: list[Any]) -> bool:
    return not chosen or name in map(str, chosen)


def _submission(gradebook: Gradebook, row: Row, assignment: str) -> SubmittedAssignment | None:
    try:
        return gradebook.find_submission(assignment, row.folders.get(assignment, ""))
    except MissingEntry:
        return None


def _who(row: Row) -> list[str]:
    return [row.id, row.last_name, row.first_name, row.email]


def _score(submission: SubmittedAssignment) -> float:
    return max(0.0, float(submission.score - submission.late_submission_penalty))


def _grades_line(assignment: Assignment, row: Row, submission: SubmittedAssignment | None) -> list[Any]:
    timestamp = None
    marks = [0.0, 0.0, 0.0]
    if submission:
        timestamp = submission.timestamp
        marks = [submission.score, submission.late_submission_penalty, _score(submission)]
    return [assignment.name, assignment.duedate, timestamp, *_who(row), *marks, assignment.max_score]


def _awaiting_the_marker(submission: SubmittedAssignment) -> list[str]:
    notes = []
    for notebook in submission.notebooks:
        notes += sorted(grade.name for grade in notebook.grades if grade.needs_manual_grade)
    if any(notebook.flagged for notebook in submission.notebooks):
        notes.append("flagged")
    return notes


def _about_versions(place: Path, is_autograded: bool) -> list[str]:
    """Why the mark may not be that of the student's newest work."""
    found = choices(place)
    if found and not (is_autograded and all(choice.is_in_place for choice in found)):
        return ["newer work is not marked yet"]
    if any(choice.is_fallback for choice in found):
        return ["the newest file is unreadable, blank or not this assignment"]
    return []


def _csv(table: list[list[Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    for line in table:
        writer.writerow([_not_a_formula(value) for value in line])
    return text.getvalue()


def _not_a_formula(value: Any) -> Any:
    """A spreadsheet takes text that starts with one of these signs for a formula, unless ' comes first."""
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_SIGNS):
        return f"'{value}"
    return value
