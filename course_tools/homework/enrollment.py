"""Bring the roster up to date from a sheet, and from the ids in Canvas's file names."""

from collections import Counter

from ..classroom.roster import Roster, Student, name_key
from ..errors import CourseError
from .downloads import CANVAS, Sender
from .receipts import Receipt
from .sheets import ClassSheet, Entry


def check_sheet_fits(sheet: ClassSheet, senders: list[Sender]) -> None:
    """Another assignment's worksheet has other numbers, and would give a student's marks to somebody else."""
    reason = _why_it_does_not_fit(sheet, senders)
    if reason:
        raise CourseError(
            f"{sheet.path} does not go with this zip, so nothing was collected. {reason} "
            "Download the sheet and the zip for the same assignment."
        )


def _why_it_does_not_fit(sheet: ClassSheet, senders: list[Sender]) -> str:
    if sheet.lms != senders[0].lms:
        return f"It is {sheet.lms}'s, and the zip is {senders[0].lms}'s."
    teams = {name_key(entry.team) for entry in sheet.entries if entry.team}
    if teams:
        is_listed = any(name_key(sender.name) in teams for sender in senders)
        return "" if is_listed else "It lists none of the zip's teams."
    if sheet.lms == CANVAS and senders[0].anonymous:
        return ""

    names = {entry.number: entry.name for entry in sheet.entries}
    listed = [sender for sender in senders if sender.number in names]
    if not listed:
        return "It lists none of the zip's numbers."
    everybody = {name_key(name) for name in names.values()}
    for sender in listed:
        is_another_name = name_key(sender.name) != name_key(names[sender.number])
        if sheet.lms != CANVAS and is_another_name and name_key(sender.name) in everybody:
            return f"Number {sender.number} is {sender.name} in the zip, and {names[sender.number]} on it."
    return ""


def enroll_canvas_senders(roster: Roster, receipts: list[Receipt]) -> None:
    for receipt in receipts:
        sender = receipt.sender
        if sender.lms == CANVAS and not sender.anonymous and not roster.with_canvas_id(sender.number):
            roster.add(sender.label).canvas_id = sender.number


def enroll_from_sheet(roster: Roster, sheet: ClassSheet, assignment: str, folders: list[str]) -> None:
    """`folders` are those in submitted/, whose names the students keep."""
    if sheet.lms == CANVAS:
        for entry in sheet.entries:
            _enroll_from_canvas(roster, entry)
    else:
        _enroll_from_moodle(roster, sheet.entries, assignment, folders)


def _enroll_from_canvas(roster: Roster, entry: Entry) -> None:
    student = roster.with_canvas_id(entry.number)
    if student is None:
        student = roster.add(f"{name_key(entry.name).replace(' ', '')}_{entry.number}")  # as Canvas spells it
        student.canvas_id = entry.number
    student.rename(entry.name)
    student.email = entry.email or student.email


def _enroll_from_moodle(roster: Roster, entries: list[Entry], assignment: str, folders: list[str]) -> None:
    name_counts = Counter(name_key(entry.name) for entry in entries)
    teams: dict[str, list[str]] = {}
    for entry in entries:
        if not entry.email:
            continue
        # A known number with an unknown address is a student whose address has changed.
        student = roster.with_email(entry.email) or roster.with_number(assignment, entry.number)
        if student is None:
            has_namesake = name_counts[name_key(entry.name)] > 1 or bool(roster.called(entry.name))
            student = roster.add(_first_id(entry, has_namesake, folders))
        student.email = entry.email
        student.rename(entry.name)
        roster.participants.setdefault(assignment, {})[entry.number] = student.id
        if entry.team:
            teams.setdefault(name_key(entry.team), []).append(student.id)
    if teams:
        roster.teams.setdefault(assignment, {}).update(teams)
    roster.students = [student for student in roster.students if _is_listed(student, roster)]


def _first_id(entry: Entry, has_namesake: bool, folders: list[str]) -> str:
    if "?" in entry.name or not entry.name:  # Excel's plain CSV has a ? for each letter that it lacks
        return entry.email
    if has_namesake:
        return f"{entry.name} ({entry.email})"
    return next((folder for folder in folders if name_key(folder) == name_key(entry.name)), entry.name)


def _is_listed(student: Student, roster: Roster) -> bool:
    """One who no longer is was a second entry for somebody, under an old address."""
    if student.canvas_id:
        return True
    return any(student.id in numbers.values() for numbers in roster.participants.values())
