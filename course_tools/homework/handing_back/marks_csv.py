"""marks.csv: the LMS's own sheet, cut down to what cannot change any other grade."""

from ..downloads import CANVAS, MOODLE
from ..sheets import Entry
from ..spreadsheets import as_csv
from .target import Target
from .work import ClassWork, Omission, Work

_NAMING_COLUMNS = {
    MOODLE: ["identifier", "full name", "email address"],
    CANVAS: [
        "student",
        "lastname",
        "firstname",
        "id",
        "sis user id",
        "sis login id",
        "integration id",
        "root account",
    ],
}


def marks_csv(target: Target, everybody: ClassWork) -> tuple[bytes | None, list[Omission]]:
    """The file, unless it would be empty, and those who are marked but cannot be in it."""
    scores = {}
    omitted = []
    for work in everybody.finished:
        if not work.entries:
            omitted += [Omission(row.id, _why_not_on_sheet(work)) for row in work.rows]
        for entry in work.entries:
            reason = _why_it_must_stay(entry, target, everybody.points)
            if reason:
                omitted.append(Omission(entry.name or work.folder, reason))
            else:
                scores[entry.number] = _scaled(work, everybody.points, target)
    if not scores:
        return None, omitted

    lines = [
        _line(entry, scores[entry.number], target) for entry in target.sheet.entries if entry.number in scores
    ]
    table = [list(lines[0]), *[list(line.values()) for line in lines]]
    # Moodle's own has a byte-order mark. Canvas would take one for part of the first heading.
    return as_csv(table).encode("utf-8-sig" if target.sheet.lms == MOODLE else "utf-8"), omitted


def _why_not_on_sheet(work: Work) -> str:
    if work.receipt is None:
        return "Their folder in submitted/ is not named as in the gradebook. Enter the mark by hand."
    if work.is_anonymous_in_canvas:
        return "Anonymous, and Canvas imports no such mark. Once it shows the names, collect a new zip."
    return "Not on the sheet. Download it again, and give it to `collect` with --sheet."


def _why_it_must_stay(entry: Entry, target: Target, points: float) -> str:
    if not points:
        return "The assignment is worth no points, so there is nothing to scale."
    if entry.cells.get(target.column, "").upper() == "EX":
        return "Excused in Canvas, which a mark would undo."
    if entry.cells.get("grade can be changed") == "No":
        return "Moodle's sheet says that their grade cannot be changed."
    return ""


def _scaled(work: Work, points: float, target: Target) -> float:
    assert work.mark.score is not None, "finished work has a score"
    score = round(work.mark.score / points * target.maximum, 2)
    if target.sheet.lms == MOODLE:  # it skips a mark that extra credit has taken over the maximum
        return min(score, target.maximum)
    return score


def _line(entry: Entry, score: float, target: Target) -> dict[str, str]:
    """A student's cells, by their headings."""
    sheet = target.sheet
    naming = [column for column in _NAMING_COLUMNS[sheet.lms] if column in sheet.headings]
    line = {sheet.headings[column]: entry.cells[column] for column in naming}
    if sheet.lms == CANVAS:
        line["Section"] = entry.cells.get("section", "")  # Canvas requires it, just before the marks
    line[target.heading] = f"{score:.2f}"
    if sheet.lms == MOODLE:  # by this date it keeps a grade that was changed after the sheet was downloaded
        line["Last modified (grade)"] = entry.cells.get("last modified (grade)") or "-"
    return line
