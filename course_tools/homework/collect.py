"""Sort the zip of submissions that Canvas or Moodle gives into submitted/STUDENT/ASSIGNMENT/."""

import re
import shutil
import stat
import zipfile
import zlib
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ..errors import CourseError
from .submissions import numbers, store

_MAX_MEGABYTES = 2000
# Moodle's number changes with the assignment, so it only tells namesakes apart. Canvas's is the student's.
_MOODLE = re.compile(r"(?:^|/)(?P<student>[^/]+?)_(?P<number>\d+)_assignsubmission_file_?/?(?P<file>.+)")
_CANVAS = re.compile(r"(?:^|/)(?P<student>[^/]+?)(?:_LATE|_late)?_(?P<id>\d+)_\d+_(?P<file>[^/]+)$")


@dataclass(frozen=True)
class _File:
    student: str
    number: str
    name: str  # to save it under
    member: str  # its name in the zip


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the course directory")
    parser.add_argument("assignment", metavar="ASSIGNMENT", help="its name under source/")
    parser.add_argument("archive", type=Path, metavar="ZIP")


def run(options: Namespace) -> None:
    collect(options.folder, options.assignment, options.archive)


def collect(folder: Path, assignment: str, archive: Path) -> None:
    folder = folder.expanduser()
    names = sorted(path.name for path in folder.glob("source/*/"))
    if assignment not in names:
        raise CourseError(f"{folder} has no assignment {assignment!r}. It has: {', '.join(names) or 'none'}.")
    try:
        with zipfile.ZipFile(archive.expanduser()) as download:
            if sum(member.file_size for member in download.infolist()) > _MAX_MEGABYTES * 1e6:
                raise CourseError(f"{archive} holds over {_MAX_MEGABYTES} MB. Download it in parts.")
            if damaged := download.testzip():
                raise zipfile.BadZipFile(f"{damaged} is damaged")
            _sort(download, folder, assignment)
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:  # the last is for a password
        raise CourseError(f"{archive} cannot be read as a zip: {error}") from None
    print(f"Next, in {folder}, run: nbgrader autograde {assignment}")


def _sort(download: zipfile.ZipFile, folder: Path, assignment: str) -> None:
    members = [name for name in download.namelist() if not re.search(r"/$|(^|/)(\.[^./]|__MACOSX)", name)]
    flat = len({PurePosixPath(member).parent for member in members}) == 1
    recognized = {member: _recognize(member, flat) for member in sorted(members, key=numbers)}
    handed_in = [file for file in recognized.values() if file]
    if not handed_in:
        raise CourseError(
            "No file in the zip is named as Canvas or Moodle names a submission. "
            f"Save each student's notebook in submitted/STUDENT/{assignment}/ yourself."
        )
    places = {file: _place(file, handed_in, folder / "submitted", assignment) for file in handed_in}
    changed = set()
    for file, place in places.items():
        content = download.read(file.member)
        if not any(path.is_file() and path.read_bytes() == content for path in place.glob("*")):
            _forget_marking(folder / "autograded" / place.parent.name / assignment)
            store(place / file.name, content)
            changed.add(place)
    print(f"Students in the zip: {len(set(places.values()))}. With new work: {len(changed)}.")
    for place in sorted(set(places.values())):
        if not any(place.glob("*.ipynb")):
            print(f"{place.parent.name} handed in no notebook. Look in {place}.")
    for member in members:
        if not recognized[member]:
            print(f"Left in the zip, since it is not named as a student's file: {member}")


def _recognize(member: str, flat: bool) -> _File | None:
    """Canvas puts all files in one folder. In any other zip, a name like Canvas's is a coincidence."""
    path = member.replace("\\", "/")
    if not (found := _MOODLE.search(path) or (_CANVAS.search(path) if flat else None)):
        return None
    fields = found.groupdict()
    student = _safe("_".join(filter(None, [fields["student"], fields.get("id")])))
    name = _safe(PurePosixPath(fields["file"]).name)
    # A notebook keeps the LMS's name, which tells its versions apart. nbgrader would read a timestamp.txt.
    if ".ipynb" in name.lower() or name.lower() == "timestamp.txt":
        name = re.sub(r"\.ipynb(\.json|\.txt)?$", ".ipynb", _safe(found[0].lstrip("/")), flags=re.IGNORECASE)
    return _File(student, fields.get("number", ""), name, member)


def _place(file: _File, handed_in: list[_File], submitted: Path, assignment: str) -> Path:
    """The student's folder, which is named with Moodle's number only if another student has the same name."""
    plain = submitted / file.student / assignment
    there = {found["number"] for path in plain.glob("*") if (found := _MOODLE.search(path.name))}
    if not file.number or file.number in there:
        return plain
    others = there | {other.number for other in handed_in if other.student == file.student}
    if others - {file.number} or any(submitted.glob(f"{file.student}_[0-9]*")):
        return submitted / f"{file.student}_{file.number}" / assignment
    return plain


def _safe(name: str) -> str:
    """One step of a path on any system, with nothing that nbgrader would read as a pattern."""
    return re.sub(r'[\x00-\x1f/\\:*?"<>|[\]]|^[. ]|[. ]$', "_", name)


def _forget_marking(marked: Path) -> None:
    """So that `autograde` does not skip new work. Marks and comments given by hand are kept elsewhere."""
    if marked.exists():
        for path in marked.rglob("*"):
            path.chmod(path.stat().st_mode | stat.S_IWUSR)  # Windows does not delete a read-only file
        shutil.rmtree(marked)
