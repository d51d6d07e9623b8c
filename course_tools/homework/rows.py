"""One row of the gradebook for each student, and which folder holds their work on each assignment.

nbgrader keeps marks by the folder's name. So when a sheet shows whose work a folder holds, no mark is moved.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from nbgrader.api import Gradebook

from ..classroom import roster as rosters
from ..classroom.roster import Student, safe_name
from . import receipts
from .enrollment import enroll_canvas_senders
from .owners import Owners
from .receipts import Receipt

OTHER_WORK = "other work of theirs is in"
_ANONYMOUS = "anonymous, so collect it again when the names are revealed"
_NAMESAKES = "several students have this name, so collect it again with --sheet"


@dataclass
class Row:
    id: str
    last_name: str = ""
    first_name: str = ""
    email: str = ""
    folders: dict[str, str] = field(default_factory=dict)  # by assignment; "" if that awaits the sheet
    notes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by assignment


def gather_rows(course: Path, gradebook: Gradebook) -> list[Row]:
    roster = rosters.load(course)
    known = receipts.load_all(course)
    enroll_canvas_senders(roster, known)
    owners = Owners(roster, known)

    rows = {student.id: _row_of(student) for student in roster.students}
    for receipt in sorted(known, key=lambda receipt: receipt.recency, reverse=True):
        _add_collected(rows, receipt, owners)
    collected = {(receipt.folder, receipt.assignment) for receipt in known}
    for folder, assignment in sorted(_all_work(course, gradebook) - collected):
        _add_work(rows.setdefault(folder, Row(folder)), assignment, folder)
    _add_nbgrader_students(rows, gradebook, folders={receipt.folder for receipt in known})
    return sorted(rows.values(), key=lambda row: (row.last_name, row.first_name, row.id))


def _row_of(student: Student) -> Row:
    """Canvas writes "Lovelace, Ada". Moodle does not say where a name divides, so it stays whole."""
    if not student.canvas_id:
        return Row(student.id, student.name, email=student.email)
    last_name, _, first_name = student.name.partition(", ")
    return Row(student.id, last_name, first_name, student.email)


def _add_collected(rows: dict[str, Row], receipt: Receipt, owners: Owners) -> None:
    assignment = receipt.assignment
    notes = ["late"] if receipt.late else []
    ids = owners.of(receipt)
    if not ids:  # it gets a row of its own, so that it is not overlooked
        ids = [safe_name(receipt.sender.label)]
        notes.append(_ANONYMOUS if receipt.sender.anonymous else _NAMESAKES)
        for student in owners.could_be(receipt):
            _add_doubt(rows[student.id], assignment)
    for student_id in ids:
        row = rows.setdefault(student_id, Row(student_id))
        _add_work(row, assignment, receipt.folder)
        row.notes[assignment] += notes


def _add_doubt(row: Row, assignment: str) -> None:
    if assignment not in row.folders:
        row.folders[assignment] = ""
        row.notes[assignment].append(_NAMESAKES)


def _add_work(row: Row, assignment: str, folder: str) -> None:
    if row.folders.get(assignment):
        row.notes[assignment].append(f"{OTHER_WORK} submitted/{folder}")
    else:
        row.folders[assignment] = folder


def _all_work(course: Path, gradebook: Gradebook) -> set[tuple[str, str]]:
    """Each folder and assignment with work in it. nbgrader has not heard of work that has no notebook."""
    work = {(path.parents[1].name, path.parent.name) for path in course.glob("submitted/[!.]*/*/[!.]*")}
    for assignment in gradebook.assignments:
        work.update((submission.student.id, assignment.name) for submission in assignment.submissions)
    return work


def _add_nbgrader_students(rows: dict[str, Row], gradebook: Gradebook, folders: set[str]) -> None:
    """What `nbgrader db student` was told comes before the sheet. `folders` are those with receipts."""
    for student in gradebook.students:
        if student.id in folders and student.id not in rows:
            continue  # the work in that folder is on its owners' rows
        row = rows.setdefault(student.id, Row(student.id))
        if student.last_name or student.first_name:
            row.last_name = student.last_name or ""
            row.first_name = student.first_name or ""
        row.email = student.email or row.email
