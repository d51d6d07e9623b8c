"""`nbgrader export`, as a folder's nbgrader_config.py names it: grades.csv, and a gradebook beside it."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from nbgrader.api import Assignment, Gradebook, Student, SubmittedAssignment
from nbgrader.plugins import ExportPlugin

from .. import files
from ..errors import CourseError

_WHO = ["student_id", "last_name", "first_name", "email"]
_MARKS = ["raw_score", "late_submission_penalty", "score", "max_score"]


class Export(ExportPlugin):
    """nbgrader's own exporter quotes nothing, and gives 0 to a student who handed nothing in."""

    def export(self, gradebook: Gradebook) -> None:
        grades = Path(self.to or "grades.csv")
        book = grades.with_name(f"{grades.stem}_gradebook.csv" if self.to else "gradebook.csv")
        assignments = [a for a in gradebook.assignments if _is_chosen(a.name, self.assignment)]
        students = [s for s in gradebook.students if _is_chosen(s.id, self.student)]
        work = {(s.assignment.name, s.student.id): s for a in assignments for s in a.submissions}

        rows = [_grade(a, s, work.get((a.name, s.id))) for a in assignments for s in students]
        files.write(grades, _csv([["assignment", "duedate", "timestamp", *_WHO, *_MARKS], *rows]))
        self.log.info("Wrote %s", grades)

        if book.exists() and _WHO[0].encode() not in book.read_bytes()[:20]:
            raise CourseError(f"{book} is a file of your own, so it was not replaced. Rename it.")
        # nbgrader has not heard of a student who handed in no notebook.
        folders = self._path("submitted", ".", ".").glob("*/")
        known = {s.id for s in students}
        students += [Student(id=f.name) for f in folders if f.name not in known and self._is_student(f)]
        rows = [self._row(s, assignments, work) for s in sorted(students, key=lambda s: s.id.casefold())]
        heading = [*_WHO, *(a.name for a in assignments), "total", "to_review"]
        files.write(book, _csv([heading, *rows]).encode("utf-8-sig"))  # the mark tells Excel the encoding
        self.log.info("Wrote %s", book)

    def _row(
        self,
        student: Student,
        assignments: list[Assignment],
        work: dict[tuple[str, str], SubmittedAssignment],
    ) -> list[Any]:
        marks: list[float | str] = []
        review = []
        for name in (assignment.name for assignment in assignments):
            submission = work.get((name, student.id))
            if submission and (self._has("autograded", student, name) or submission.score):
                marks.append(_score(submission))
                review += [f"{name}: {what}" for what in _to_review(submission)]
            elif submission or self._has("submitted", student, name):
                marks.append("not marked")
                review.append(f"{name}: not marked")
            else:
                marks.append("not handed in")
        total = round(sum((mark for mark in marks if not isinstance(mark, str)), 0.0), 9)
        return [*_who(student), *marks, total, "; ".join(review)]

    def _is_student(self, folder: Path) -> bool:
        return _is_chosen(folder.name, self.student) and not folder.name.startswith(".")

    def _has(self, step: str, student: Student, assignment: str) -> bool:
        return any(self._path(step, student.id, assignment).glob("[!.]*"))

    def _path(self, step: str, student: str, assignment: str) -> Path:
        course = self.parent.coursedir
        return Path(course.format_path(getattr(course, f"{step}_directory"), student, assignment))


def _is_chosen(name: str, chosen: list[Any]) -> bool:
    return not chosen or name in map(str, chosen)


def _who(student: Student) -> list[str | None]:
    return [student.id, student.last_name, student.first_name, student.email]


def _score(submission: SubmittedAssignment) -> float:
    return max(0.0, submission.score - submission.late_submission_penalty)


def _grade(assignment: Assignment, student: Student, work: SubmittedAssignment | None) -> list[Any]:
    marks = [work.score, work.late_submission_penalty, _score(work)] if work else [0.0] * 3
    when = [assignment.duedate, work.timestamp if work else None]
    return [assignment.name, *when, *_who(student), *marks, assignment.max_score]


def _to_review(submission: SubmittedAssignment) -> list[str]:
    cells = [grade.name for nb in submission.notebooks for grade in nb.grades if grade.needs_manual_grade]
    return sorted(cells) + ["flagged"] * any(notebook.flagged for notebook in submission.notebooks)


def _csv(rows: Iterable[list[Any]]) -> str:
    """A spreadsheet takes text that starts with one of these signs for a formula, unless ' comes first."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{v}" if isinstance(v, str) and v.lstrip().startswith(tuple("=+-@")) else v for v in row]
        for row in rows
    )
    return text.getvalue()
