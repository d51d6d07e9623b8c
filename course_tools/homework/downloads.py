"""Read the zip of submissions that Canvas or Moodle gives, and what the names in it say."""

import re
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from ..classroom.roster import name_key, safe_name
from ..errors import CourseError

CANVAS, MOODLE = "Canvas", "Moodle"
_MAX_MEGABYTES = 2000

# Ada Lovelace_4_assignsubmission_file/week3.ipynb, or with _ for the /. The default team has no number.
_MOODLE_NAME = re.compile(
    r"""
    (?:^|/) (?P<prefix> (?P<name>[^/]+?) (?:_(?P<number>\d+))? _assignsubmission_file )
    _? /? (?P<file>.+)
    """,
    re.VERBOSE,
)
# lovelaceada_LATE_101_9001_week3.ipynb, where 101 is the student's id, and 9001 the file's.
_CANVAS_NAME = re.compile(
    r"""
    (?:^|/) (?P<prefix> (?P<name>[^/]+?) (?P<late>_LATE|_late)? _(?P<number>\d+) )
    _(?P<file_id>\d+) _(?P<file>[^/]+)$
    """,
    re.VERBOSE,
)
# anon_aB3xQ_9001_week3.ipynb, in anonymous grading.
_ANONYMOUS_CANVAS_NAME = re.compile(
    r"""
    (?:^|/) (?P<prefix> (?:LATE_)? (?P<name>anon) (?:_LATE)? _(?P<number>[A-Za-z0-9]{5}) (?:_LATE)? )
    _(?P<file_id>\d+) _(?P<file>[^/]+)$
    """,
    re.VERBOSE,
)
_FOLDER_OR_HIDDEN = re.compile(r"/$|(^|/)(\.[^./]|__MACOSX)")
_NOTEBOOK_ENDING = re.compile(r"\.ipynb(\.json|\.txt)?$", re.IGNORECASE)  # a browser may add the second


@dataclass(frozen=True)
class Sender:
    """What the LMS calls whoever handed something in."""

    lms: str
    name: str
    number: str  # Canvas's is the student's for good. Moodle's holds for one assignment, or is a team's
    anonymous: bool = False

    @property
    def label(self) -> str:
        return f"{self.name}_{self.number}" if self.number else self.name


@dataclass(frozen=True)
class FileName:
    """What the LMS's name for one file says."""

    sender: Sender
    prefix: str  # the LMS's own folder or prefix for the submission, by which it takes feedback back
    late: bool
    file_id: int  # Canvas counts its uploads. It is 0 for Moodle
    save_as: str


@dataclass(frozen=True)
class Submission:
    sender: Sender
    prefix: str
    late: bool
    file_id: int  # the largest among its files
    notebook_id: int  # and among its notebooks, or 0 if it has none
    date: list[int]  # as the zip gives it, which is the time of the download
    files: list[tuple[str, bytes]]  # the name to save each under, and its content


@dataclass(frozen=True)
class Download:
    submissions: list[Submission]
    unrecognized: list[str]


def read_download(archive: Path) -> Download:
    try:
        with zipfile.ZipFile(archive) as opened:
            if sum(member.file_size for member in opened.infolist()) > _MAX_MEGABYTES * 1e6:
                raise CourseError(f"{archive} holds over {_MAX_MEGABYTES} MB. Download it in parts.")
            return _read_members(opened)
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:  # the last is for a password
        raise CourseError(f"{archive} cannot be read as a zip: {error}") from None


def _read_members(archive: zipfile.ZipFile) -> Download:
    members = [member for member in archive.infolist() if not _FOLDER_OR_HIDDEN.search(member.filename)]
    # Canvas puts all files in one folder. In any other zip, a name like Canvas's is a coincidence.
    is_flat = len({PurePosixPath(member.filename).parent for member in members}) == 1

    by_sender = defaultdict(list)
    unrecognized = []
    for member in sorted(members, key=lambda member: numbers_in(member.filename)):
        name = read_file_name(member.filename)
        if name is None or (name.sender.lms == CANVAS and not is_flat):
            unrecognized.append(member.filename)
        else:
            by_sender[name.sender].append((name, member))
    submissions = [_submission(archive, found) for found in by_sender.values()]
    return Download(_notice_blind_marking(submissions), unrecognized)


def _submission(archive: zipfile.ZipFile, found: list[tuple[FileName, zipfile.ZipInfo]]) -> Submission:
    newest = max((name for name, _ in found), key=lambda name: name.file_id)
    date = max(member.date_time for _, member in found)
    contents = [(name.save_as, archive.read(member)) for name, member in found]
    notebook_id = max((name.file_id for name, _ in found if name.save_as.endswith(".ipynb")), default=0)
    return Submission(
        newest.sender, newest.prefix, newest.late, newest.file_id, notebook_id, list(date), contents
    )


def _notice_blind_marking(submissions: list[Submission]) -> list[Submission]:
    """In any language, Moodle's blind marking gives everybody one name. Two might just be namesakes."""
    names = {submission.sender.name for submission in submissions}
    if len(names) > 1 or len(submissions) < 3 or submissions[0].sender.lms != MOODLE:
        return submissions
    return [replace(one, sender=replace(one.sender, anonymous=True)) for one in submissions]


def read_file_name(path: str) -> FileName | None:
    path = as_typed(path).replace("\\", "/")
    if found := _MOODLE_NAME.search(path):
        is_blind = name_key(found["name"]) == "participant"
        sender = Sender(MOODLE, found["name"], found["number"] or "", anonymous=is_blind)
        return FileName(sender, found["prefix"], late=False, file_id=0, save_as=_name_to_save(found))
    if found := _ANONYMOUS_CANVAS_NAME.search(path):
        sender = Sender(CANVAS, found["name"], found["number"], anonymous=True)
        late = "LATE" in found["prefix"].split("_")
    elif found := _CANVAS_NAME.search(path):
        sender = Sender(CANVAS, found["name"], found["number"])
        late = found["late"] is not None
    else:
        return None
    return FileName(sender, found["prefix"], late, int(found["file_id"]), _name_to_save(found))


def as_typed(path: str) -> str:
    """A Mac's zip does not say that its names are UTF-8, so Python reads them in the zip's old alphabet."""
    with suppress(UnicodeError):
        path = path.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", path)


def _name_to_save(found: re.Match[str]) -> str:
    """A notebook keeps the LMS's whole name, which tells its versions apart."""
    own_name = safe_name(PurePosixPath(found["file"]).name)
    is_notebook = ".ipynb" in own_name.lower()
    if is_notebook or own_name.lower() == "timestamp.txt":  # nbgrader would trust a timestamp.txt
        return _NOTEBOOK_ENDING.sub(".ipynb", safe_name(found[0].lstrip("/")))
    return own_name


def numbers_in(name: str) -> list[int]:
    """A key that puts `a.ipynb` before `a (2).ipynb`, and that before `a (10).ipynb`."""
    return [int(number) for number in re.findall(r"\d+", name)]
