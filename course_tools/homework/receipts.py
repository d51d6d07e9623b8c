"""What `collect` remembers of each submission, in collected/ASSIGNMENT.json."""

import json
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path

from .. import files
from ..classroom.roster import name_key
from ..errors import CourseError
from .downloads import MOODLE, FileName, Sender, as_typed, read_file_name

FOLDER = "collected"


@dataclass
class Receipt:
    assignment: str
    sender: Sender
    prefix: str  # the LMS's own folder or prefix for the submission
    folder: str = ""  # in submitted/, and so nbgrader's id. It is "" while a namesake's work awaits the sheet
    late: bool = False
    file_id: int = 0
    notebook_id: int = 0  # Canvas's id for the newest submission's notebook, by which it takes feedback back
    downloaded: list[int] = field(default_factory=list)  # the date in the zip, then that of the zip's file
    newest: list[str] = field(default_factory=list)  # the digests of the newest submission's files
    replaced: list[str] = field(default_factory=list)  # and those of the files that it replaced

    @property
    def recency(self) -> tuple[int, list[int]]:
        return self.file_id, self.downloaded


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def load(course: Path, assignment: str) -> list[Receipt]:
    path = course / FOLDER / f"{assignment}.json"
    if not path.exists():
        return []
    try:
        stored = json.loads(path.read_bytes())
        return [Receipt(**fields | {"sender": Sender(**fields["sender"])}) for fields in stored]
    except (ValueError, LookupError, TypeError) as error:
        raise CourseError(
            f"{path} is damaged ({error}). Restore it, or delete it and collect the newest zip again."
        ) from None


def save(receipts: list[Receipt], course: Path, assignment: str) -> None:
    stored = [asdict(receipt) for receipt in receipts if receipt.assignment == assignment]
    files.write(course / FOLDER / f"{assignment}.json", json.dumps(stored, indent=1, ensure_ascii=False))


def load_all(course: Path) -> list[Receipt]:
    """The receipts of every assignment, and one for each submission that was collected without any."""
    receipts = []
    for path in sorted(course.glob(f"{FOLDER}/*.json")):
        receipts += load(course, path.stem)
    covered = {(receipt.folder, receipt.assignment) for receipt in receipts}
    for place in sorted(course.glob("submitted/*/*/")):
        if (place.parent.name, place.name) not in covered:
            receipts += _from_file_names(place)
    return receipts


def _from_file_names(place: Path) -> list[Receipt]:
    """The third edition kept no receipts, but it left the LMS's name on each notebook."""
    folder = place.parent.name
    names = [read_file_name(path.name) for path in sorted(place.glob("*.ipynb"))]
    collected = [name for name in names if name and _is_named_after(folder, name)]
    if not collected:
        return []
    newest = max(collected, key=lambda name: name.file_id)
    receipt = Receipt(place.name, newest.sender, newest.prefix, folder, newest.late, newest.file_id)
    receipt.notebook_id = newest.file_id
    return [receipt]


def _is_named_after(folder: str, name: FileName) -> bool:
    """If not, the instructor chose the folder, and knows better than a file's name whose work it is."""
    spellings = [name.sender.label]
    if name.sender.lms == MOODLE:
        spellings.append(name.sender.name)
    return name_key(as_typed(folder)) in map(name_key, spellings)
