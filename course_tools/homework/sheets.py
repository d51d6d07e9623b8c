"""Read the class from Moodle's grading worksheet or Canvas's gradebook export."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from bs4 import UnicodeDammit

from course_utils import tables

from ..classroom.roster import name_key
from ..errors import CourseError
from .downloads import CANVAS, MOODLE, Sender

_PARTICIPANT = re.compile(r"\D+(?P<number>\d+)")  # Participant 4
_ADVICE_ON_OPTIONS = re.compile(r"(, or set| Set| Try) \w+=.*")  # read_table's, which `collect` lacks
_TEST_STUDENT = ("Student, Test", "Test Student")  # Canvas lists the teacher's Student View as a student

Cells = dict[str, str]  # one row, by the names of the columns in lower case


@dataclass(frozen=True)
class Entry:
    number: str  # as in the names of the zip's files
    name: str  # it and the email address are "" during blind marking
    email: str = ""
    team: str = ""
    cells: Cells = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class ClassSheet:
    path: Path
    lms: str
    entries: list[Entry]
    headings: Cells  # as the sheet spells them
    points_possible: Cells = field(default_factory=dict)  # Canvas's row of that name

    def calls_late(self, sender: Sender) -> bool:
        """Moodle says so only here, in a status such as "Submitted for grading - 2 hours late"."""
        if any(entry.team for entry in self.entries):
            theirs = [entry for entry in self.entries if name_key(entry.team) == name_key(sender.name)]
        else:
            theirs = [entry for entry in self.entries if entry.number == sender.number]
        return any("late" in entry.cells.get("status", "").split() for entry in theirs)


def read_class_sheet(path: Path) -> ClassSheet:
    try:
        sheet = _recognize(path, *_read_rows(path))
        _refuse_repeats([entry.number for entry in sheet.entries], "number")
        _refuse_repeats([entry.email.lower() for entry in sheet.entries], "email address")
    except (ValueError, FileNotFoundError) as error:
        reason = _ADVICE_ON_OPTIONS.sub("", str(error))
        raise CourseError(f"{path} cannot be used as the sheet, so nothing was collected. {reason}") from None
    return sheet


def _read_rows(path: Path) -> tuple[Cells, dict[int, Cells]]:
    """The headings, and each other row by its number."""
    content = tables.find_file(path).read_bytes()
    # Excel's plain CSV is in Windows's encoding, and its Unicode text in UTF-16.
    encoding = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).original_encoding
    options = {"header": True, "summary": "keep", "encoding": encoding or "utf-8"}
    table = tables.read_sheet(path, tables.DEFAULTS | options)
    headings = [" ".join(heading.lower().split()) for heading in table.cells]
    rows = zip(*table.cells.values())
    by_number = {number: dict(zip(headings, row)) for number, row in zip(table.rows, rows)}
    return dict(zip(headings, table.cells)), by_number


def _recognize(path: Path, headings: Cells, rows: dict[int, Cells]) -> ClassSheet:
    if "identifier" in headings:
        if "full name" in headings and "email address" not in headings:
            raise ValueError(
                'It has no column "Email address", which tells who a student is. Moodle includes it '
                'if its setting "Show user identity" does.'
            )
        entries = [_moodle_entry(number, cells) for number, cells in rows.items()]
        return ClassSheet(path, MOODLE, entries, headings)
    if "id" in headings and headings.keys() & {"student", "lastname"}:
        # The rows with no id, such as "Points Possible", are about the assignments.
        entries = [_canvas_entry(number, cells) for number, cells in rows.items() if cells["id"]]
        students = [entry for entry in entries if entry.name not in _TEST_STUDENT]
        points = next((cells for cells in rows.values() if "Points Possible" in cells.values()), {})
        return ClassSheet(path, CANVAS, students, headings, points)
    raise ValueError(
        'It needs the column "Identifier" of Moodle\'s grading worksheet, or "Student" and "ID" of '
        "Canvas's gradebook export. Download it with the LMS set to English."
    )


def _moodle_entry(row_number: int, cells: Cells) -> Entry:
    found = _PARTICIPANT.fullmatch(cells["identifier"])
    if not found:
        raise ValueError(f'Row {row_number} has the identifier "{cells["identifier"]}", not "Participant N".')
    name = cells.get("full name", "")
    return Entry(found["number"], name, cells.get("email address", ""), cells.get("group", ""), cells)


def _canvas_entry(row_number: int, cells: Cells) -> Entry:
    if not cells["id"].isdecimal():
        raise ValueError(f'Row {row_number} has the ID "{cells["id"]}", which is not a whole number.')
    name = cells.get("student", "")
    if "lastname" in cells:  # Canvas can be set to divide the names
        name = f"{cells['lastname']}, {cells.get('firstname', '')}"
    login = cells.get("sis login id", "")
    return Entry(str(int(cells["id"])), name, email=login if "@" in login else "", cells=cells)


def _refuse_repeats(values: list[str], what: str) -> None:
    for value, count in Counter(values).items():
        if value and count > 1:
            raise ValueError(f"{count} of its rows have the {what} {value}. Each student needs their own.")
