"""The class's work on one assignment: whose it is on the sheet, and whether its marking is finished."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory

from ...classroom.roster import Roster, name_key
from ...errors import CourseError
from .. import receipts
from ..downloads import CANVAS
from ..marks import Mark, autograded_place, read_mark
from ..receipts import Receipt
from ..rows import OTHER_WORK, Row, gather_rows
from ..sheets import ClassSheet, Entry

_NOT_AUTOGRADED = (
    "Not autograded. If `autograde` leaves it so, submitted/ has no readable notebook: "
    "ask for one, or enter the mark in the LMS."
)
_OUTDATED = "Newer work is not autograded. If you saved it yourself, add --student STUDENT --force."
_FLAGGED = "Flagged. Check the version that was marked, and clear the flag in Formgrader."
_TWO_FOLDERS = "Has work in two folders, as the gradebook says. Compare them, and enter the mark by hand."
_NAMESAKES = "Several students or teams have this name. Collect the zip again with a new --sheet."
_NOT_HANDED_IN = "Nothing was handed in. The grade in the LMS stays as it is."


class Omission(NamedTuple):
    who: str
    reason: str


@dataclass
class Work:
    """What is in one folder of submitted/. Several students share a team's."""

    folder: str
    receipt: Receipt | None  # None if the instructor saved it there
    mark: Mark
    notebooks: list[Path]  # as they were autograded
    rows: list[Row]
    entries: list[Entry] = field(default_factory=list)  # its owners' rows on the sheet

    @property
    def is_anonymous_in_canvas(self) -> bool:
        """If so, its number is on no sheet. Moodle's blind marking keeps the numbers."""
        return bool(self.receipt and self.receipt.sender.lms == CANVAS and self.receipt.sender.anonymous)

    @property
    def needs_autograding(self) -> bool:
        return self.mark.score is None or self.mark.is_outdated or not self.notebooks


@dataclass(frozen=True)
class ClassWork:
    assignment: str
    points: float
    works: list[Work]
    finished: list[Work]  # those whose marks are final
    waiting: list[Omission]  # and the owners of the others
    absent: list[Omission]


def gather_work(
    gradebook: Gradebook,
    directory: CourseDirectory,
    assignment: str,
    roster: Roster,
    sheet: ClassSheet | None,
) -> ClassWork:
    points = _points(gradebook, assignment)
    rows = gather_rows(Path(directory.root), gradebook)
    works = _read_works(gradebook, directory, assignment, rows)
    if sheet:
        _find_on_sheet(works, sheet, roster, assignment)

    finished = []
    waiting = [Omission(row.id, _NAMESAKES) for row in rows if row.folders.get(assignment) == ""]
    for work in works:
        reason = _why_it_waits(work, assignment)
        if reason:
            waiting += [Omission(row.id, reason) for row in work.rows]
        else:
            finished.append(work)
    absent = []
    if sheet and not any(work.is_anonymous_in_canvas for work in works):  # which may be anybody's
        absent = [Omission(name, _NOT_HANDED_IN) for name in _absent(rows, works, sheet, roster, assignment)]
    return ClassWork(assignment, points, works, finished, waiting, absent)


def _points(gradebook: Gradebook, assignment: str) -> float:
    try:
        return gradebook.find_assignment(assignment).max_score
    except MissingEntry:
        raise CourseError(
            f"nbgrader's gradebook.db has no {assignment}, so nothing was written. Restore that file."
        ) from None


def _read_works(
    gradebook: Gradebook, directory: CourseDirectory, assignment: str, rows: list[Row]
) -> list[Work]:
    known = receipts.load_all(Path(directory.root))
    receipt_of = {receipt.folder: receipt for receipt in known if receipt.assignment == assignment}
    rows_of = defaultdict(list)
    for row in rows:
        if row.folders.get(assignment):
            rows_of[row.folders[assignment]].append(row)

    works = []
    for folder, owners in rows_of.items():
        receipt = receipt_of.get(folder)
        mark = read_mark(gradebook, directory, assignment, folder, receipt.replaced if receipt else [])
        notebooks = sorted(autograded_place(directory, assignment, folder).glob("[!.]*.ipynb"))
        works.append(Work(folder, receipt, mark, notebooks, owners))
    return works


def _find_on_sheet(works: list[Work], sheet: ClassSheet, roster: Roster, assignment: str) -> None:
    """By the number that the sheet and the zip share, which holds for namesakes and in blind marking too.

    In a team's assignment the zip's numbers are the teams', so there it is by the team's name.
    """
    has_teams = any(entry.team for entry in sheet.entries)
    collected = {}
    saved_by_hand = {}
    for work in works:
        if work.receipt is None:
            saved_by_hand[work.folder] = work
        elif work.receipt.sender.lms == sheet.lms and not work.is_anonymous_in_canvas:
            sender = work.receipt.sender
            collected[name_key(sender.name) if has_teams else sender.number] = work
    for entry in sheet.entries:
        found = collected.get(name_key(entry.team) if has_teams else entry.number)
        found = found or saved_by_hand.get(_student_id(entry, sheet, roster, assignment))
        if found:
            found.entries.append(entry)


def _student_id(entry: Entry, sheet: ClassSheet, roster: Roster, assignment: str) -> str:
    """It is "" on a sheet that hides the names."""
    if sheet.lms == CANVAS:
        student = roster.with_canvas_id(entry.number)
    else:
        student = roster.with_number(assignment, entry.number)
    return student.id if student else ""


def _why_it_waits(work: Work, assignment: str) -> str:
    if work.needs_autograding:
        return _OUTDATED if work.mark.is_outdated else _NOT_AUTOGRADED
    if work.mark.unread:
        return f"To be marked by hand, in Formgrader: {', '.join(work.mark.unread)}."
    if work.mark.is_flagged:
        return _FLAGGED
    if any(note.startswith(OTHER_WORK) for row in work.rows for note in row.notes[assignment]):
        return _TWO_FOLDERS
    if len({entry.team for entry in work.entries}) > 1:
        return "The names of several teams differ only in punctuation or case. Enter the mark by hand."
    return ""


def _absent(
    rows: list[Row], works: list[Work], sheet: ClassSheet, roster: Roster, assignment: str
) -> list[str]:
    """Those on the sheet who have no work."""
    numbers_with_work = {entry.number for work in works for entry in work.entries}
    ids_with_work = {row.id for row in rows if assignment in row.folders}
    names = []
    for entry in sheet.entries:
        student_id = _student_id(entry, sheet, roster, assignment)
        if entry.number not in numbers_with_work and student_id not in ids_with_work:
            names.append(student_id or f"Participant_{entry.number}")
    return names
