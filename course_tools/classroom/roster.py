"""Who is in the class. A student is known by Canvas's id or by an email address, and a name is a label."""

import json
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

from .. import files
from ..errors import CourseError

FILE = "roster.json"

_UNSAFE_IN_A_PATH = re.compile(
    r"""
      [\x00-\x1f/\\:*?"<>|]   # Windows refuses these
    | [\[\]]                  # nbgrader would read these as a pattern
    | ^[. ] | [. ]$           # a leading dot hides a file, and Windows drops a last dot or space
    """,
    re.VERBOSE,
)


@dataclass
class Student:
    id: str  # names their row in the gradebook and their folders, and never changes
    names: list[str] = field(default_factory=list)  # every name that they have had, with today's last
    email: str = ""
    canvas_id: str = ""

    @property
    def name(self) -> str:
        return self.names[-1] if self.names else ""

    def rename(self, name: str) -> None:
        self.names = [other for other in self.names if other != name] + [name]

    def is_called(self, name: str) -> bool:
        return any(name_key(own) == name_key(name) for own in self.names)


@dataclass
class Roster:
    """Moodle numbers the students afresh for each assignment, so its numbers and teams are kept for each."""

    students: list[Student] = field(default_factory=list)
    participants: dict[str, dict[str, str]] = field(default_factory=dict)  # assignment → number → id
    teams: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # assignment → name_key → ids
    sheets: dict[str, str] = field(default_factory=dict)  # assignment → the path of its latest sheet

    def with_id(self, student_id: str) -> Student | None:
        return next((student for student in self.students if student.id == student_id), None)

    def with_email(self, email: str) -> Student | None:
        return next((student for student in self.students if student.email.lower() == email.lower()), None)

    def with_canvas_id(self, canvas_id: str) -> Student | None:
        return next((student for student in self.students if student.canvas_id == canvas_id), None)

    def with_number(self, assignment: str, number: str) -> Student | None:
        return self.with_id(self.participants.get(assignment, {}).get(number, ""))

    def called(self, name: str) -> list[Student]:
        return [student for student in self.students if student.is_called(name)]

    def add(self, wanted_id: str) -> Student:
        student = Student(unused_name(wanted_id, [other.id for other in self.students]))
        self.students.append(student)
        return student


def load(folder: Path) -> Roster:
    path = folder / FILE
    if not path.exists():
        return Roster()
    try:
        stored = json.loads(path.read_bytes())
        students = [Student(**student) for student in stored.pop("students")]
        return Roster(students, **stored)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise CourseError(
            f"{path} is damaged ({error}). Restore it, or delete it and collect each assignment again."
        ) from None


def save(roster: Roster, folder: Path) -> None:
    files.write(folder / FILE, json.dumps(asdict(roster), indent=1, ensure_ascii=False) + "\n")


@cache
def name_key(name: str) -> str:
    """What the spellings of one name share. A Mac splits an accent off, and Moodle drops an apostrophe."""
    spaced = unicodedata.normalize("NFC", name).casefold().replace("_", " ")
    kept = [letter for letter in spaced if not _is_punctuation_or_symbol(letter)]
    return " ".join("".join(kept).split())


def _is_punctuation_or_symbol(character: str) -> bool:
    return unicodedata.category(character).startswith(("P", "S"))


def safe_name(name: str) -> str:
    """The name as one step of a path, on any system."""
    return _UNSAFE_IN_A_PATH.sub("_", name)


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    """A safe name that is none of these, even on a disk that ignores case and how an accent is stored."""

    def on_disk(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    in_use = {on_disk(name) for name in taken}
    name = safe_name(wanted)
    copy_number = 1
    while on_disk(name) in in_use:
        copy_number += 1
        name = f"{safe_name(wanted)} ({copy_number})"
    return name
