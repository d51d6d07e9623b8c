"""Save a submission beside the student's earlier ones, in whatever order the zips are collected."""

import shutil
import stat
import time
from pathlib import Path

from .. import files
from .downloads import CANVAS, Submission
from .receipts import Receipt, digest
from .submissions import choices, name_for_older, store


def file_away(submission: Submission, receipt: Receipt, course: Path, archive: Path) -> bool:
    """Save its files, and bring its receipt up to date. Returns whether there is new work to mark."""
    place = course / "submitted" / receipt.folder / receipt.assignment
    marked = course / "autograded" / receipt.folder / receipt.assignment
    held = {digest(path.read_bytes()) for path in place.glob("*") if path.is_file()}
    downloaded = [*submission.date, archive.stat().st_mtime_ns]  # the second settles a tie

    if (submission.file_id, downloaded) < receipt.recency:
        _keep_as_older(submission, receipt, place, held)
        return False

    if not _was_collected_without_receipt(submission, receipt, place, held):
        _note_as_newest(submission, receipt, held)
    if not submission.sender.anonymous:
        receipt.sender = submission.sender
    receipt.prefix = submission.prefix
    if submission.sender.lms == CANVAS:  # Moodle's zip does not say
        receipt.late = submission.late
    receipt.file_id = submission.file_id
    receipt.notebook_id = submission.notebook_id
    receipt.downloaded = downloaded

    has_new_work = _store_files(submission, place, held)
    if marked.exists() and not all(choice.is_in_place for choice in choices(place, receipt.replaced)):
        has_new_work = True  # such as a return to an earlier version
    if has_new_work:
        _forget_marking(marked)
    return has_new_work


def _keep_as_older(submission: Submission, receipt: Receipt, place: Path, held: set[str]) -> None:
    for name, content in submission.files:
        if digest(content) not in held:
            files.write(name_for_older(place / name, content), content)
            receipt.replaced.append(digest(content))


def _was_collected_without_receipt(
    submission: Submission, receipt: Receipt, place: Path, held: set[str]
) -> bool:
    """Whether the third edition may have had this very zip. If so, it must not undo a later one."""
    if receipt.newest or any(digest(content) not in held for _, content in submission.files):
        return False
    last_saved = max(path.stat().st_mtime for path in place.iterdir())
    return submission.date <= list(time.localtime(last_saved)[:6])


def _note_as_newest(submission: Submission, receipt: Receipt, held: set[str]) -> None:
    arrived = sorted({digest(content) for _, content in submission.files})
    if arrived != receipt.newest:  # otherwise a version that was saved by hand since then still counts
        receipt.newest = arrived
        receipt.replaced = sorted(held.difference(arrived))


def _store_files(submission: Submission, place: Path, held: set[str]) -> bool:
    """A notebook is found under any name. A picture or a data file needs the name that the notebook uses."""
    changed = False
    for name, content in submission.files:
        is_held_notebook = name.endswith(".ipynb") and digest(content) in held
        if not is_held_notebook and store(place / name, content):
            changed = True
    return changed


def _forget_marking(marked: Path) -> None:
    """So that `autograde` does not skip new work. Marks and comments given by hand are kept elsewhere."""
    if marked.exists():
        for path in marked.rglob("*"):
            path.chmod(path.stat().st_mode | stat.S_IWUSR)  # Windows does not delete a read-only file
        shutil.rmtree(marked)
