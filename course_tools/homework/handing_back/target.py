"""Where the marks go: the LMS's sheet, the assignment's column on it, and that column's maximum."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from course_utils.tables import read_table

from ...classroom.roster import Roster
from ...errors import CourseError
from ..downloads import CANVAS, MOODLE
from ..sheets import ClassSheet, read_class_sheet

_CANVAS_ASSIGNMENT = re.compile(r"(?P<title>.*) \((?P<id>\d+)\)")  # Week 3 (77)
_CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")  # Final Score (2027) is one
_COLLECT_AGAIN = "Then run `collect` on the same zip with --sheet FILE, and this command again."
_WHERE_TO_GET_A_SHEET = f"""\
It takes its form from the LMS's own sheet. Download that:
  Moodle: in the assignment's settings, tick the feedback type "Offline grading worksheet". Then, among the
          actions on its page of submissions, choose "Download grading worksheet".
  Canvas: choose Grades, Export, Export Entire Gradebook.
{_COLLECT_AGAIN}"""


class NoTarget(CourseError):
    """The marks cannot go to the LMS, but the feedback and the report can still be made."""


@dataclass(frozen=True)
class Target:
    sheet: ClassSheet
    column: str  # as the sheet's cells are keyed
    maximum: float

    @property
    def heading(self) -> str:
        return self.sheet.headings.get(self.column, "Grade")


def find_target(course: Path, assignment: str, roster: Roster, wanted_column: str | None) -> Target:
    sheet = _find_sheet(course, assignment, roster)
    if sheet.lms == CANVAS:
        column = _canvas_column(sheet, assignment, wanted_column)
        return Target(sheet, column, _maximum(sheet.points_possible.get(column, ""), "Points Possible"))
    if wanted_column is not None:
        raise CourseError(f"--column is for {CANVAS}. The sheet is {MOODLE}'s, which has only one grade.")
    if "scale" in sheet.headings:
        raise NoTarget(
            "Moodle grades this assignment on a scale, and only you can say which mark earns which step. "
            "Enter them from the gradebook.csv of `nbgrader export`. Or set the assignment's grade type to "
            f"Point, and download the worksheet again. {_COLLECT_AGAIN}"
        )
    return Target(sheet, "grade", _maximum(sheet.entries[0].cells.get("maximum grade", ""), "Maximum grade"))


def _find_sheet(course: Path, assignment: str, roster: Roster) -> ClassSheet:
    """The assignment's own, or else the latest of Canvas's, which serves for the whole term."""
    kept = {name: course / path for name, path in roster.sheets.items() if (course / path).exists()}
    if assignment in kept:
        return read_class_sheet(kept[assignment])
    if kept:
        latest = read_class_sheet(max(kept.values(), key=lambda path: path.stat().st_mtime_ns))
        if latest.lms == CANVAS:
            return latest
    raise NoTarget(_WHERE_TO_GET_A_SHEET)


def _canvas_column(sheet: ClassSheet, assignment: str, wanted: str | None) -> str:
    """Never a guess. Even a sheet's only column may be last week's, whose marks this would replace."""
    columns = {}
    for column, heading in sheet.headings.items():
        found = _CANVAS_ASSIGNMENT.fullmatch(heading)
        if found and not _CANVAS_TOTAL.search(heading):
            columns[column] = found
    name = assignment if wanted is None else wanted
    fitting = []
    for column, found in columns.items():
        spellings = [found["title"]] if wanted is None else [found["title"], found["id"], found[0]]
        if _words(name) in map(_words, spellings):
            fitting.append(column)
    if len(fitting) == 1:
        return fitting[0]

    how_many = f"{len(fitting)} columns" if fitting else "no column"
    listed = "".join(f"  {sheet.headings[column]}\n" for column in fitting or columns)
    raise CourseError(
        f'Canvas\'s sheet has {how_many} called "{name}", so nothing was written. '
        f"Give --column and the number in parentheses:\n{listed}"
        f"If the assignment is not among these, publish it, and export the gradebook again. {_COLLECT_AGAIN}"
    )


def _words(name: str) -> list[str]:
    """What week3 and Week 3 share."""
    return re.findall(r"\d+|[^\W\d_]+", name.casefold())


def _maximum(text: str, label: str) -> float:
    """The number, whichever mark the sheet's language has for its decimals."""
    with suppress(ValueError):
        maximum = float(read_table({label: [text]})[label][0])
        if maximum > 0:
            return maximum
    found = f'is "{text}", which is not plainly a number above 0' if text else "is missing"
    raise NoTarget(
        f'The marks are scaled to the sheet\'s "{label}", which {found}. '
        f"Give the assignment its points in the LMS, and download the sheet again. {_COLLECT_AGAIN}"
    )
