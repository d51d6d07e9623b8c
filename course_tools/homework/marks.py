"""The mark of one folder's work on one assignment, and why it may not be final."""

from dataclasses import dataclass, field
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry, SubmittedAssignment
from nbgrader.coursedir import CourseDirectory

from .submissions import choices, is_marked_in


@dataclass(frozen=True)
class Mark:
    score: float | None  # None if nothing of the work has been marked
    unread: list[str] = field(default_factory=list)  # the answers that await the marker
    is_flagged: bool = False
    is_outdated: bool = False  # newer work is not autograded yet
    is_fallback: bool = False  # the newest file cannot be marked, so an earlier one was


def read_mark(
    gradebook: Gradebook,
    directory: CourseDirectory,
    assignment: str,
    folder: str,
    replaced: list[str] | None = None,
) -> Mark:
    """`replaced` is as in `choices`. A caller who has the receipt saves reading all of them again."""
    submission = find_submission(gradebook, assignment, folder)
    autograded = autograded_place(directory, assignment, folder)
    is_autograded = any(autograded.glob("[!.]*.ipynb"))
    # nbgrader leaves a score of 0 behind when it fails to mark a notebook.
    if submission is None or not (is_autograded or submission.score):
        return Mark(None)

    unread = []
    for notebook in submission.notebooks:
        unread += sorted(grade.name for grade in notebook.grades if grade.needs_manual_grade)
    found = choices(Path(directory.format_path(directory.submitted_directory, folder, assignment)), replaced)
    return Mark(
        score=final_score(submission),
        unread=unread,
        is_flagged=any(notebook.flagged for notebook in submission.notebooks),
        is_outdated=not all(is_marked_in(autograded, choice) for choice in found),
        is_fallback=any(choice.is_fallback for choice in found),
    )


def autograded_place(directory: CourseDirectory, assignment: str, folder: str) -> Path:
    return Path(directory.format_path(directory.autograded_directory, folder, assignment))


def find_submission(gradebook: Gradebook, assignment: str, folder: str) -> SubmittedAssignment | None:
    try:
        return gradebook.find_submission(assignment, folder)
    except MissingEntry:
        return None


def final_score(submission: SubmittedAssignment) -> float:
    return max(0.0, float(submission.score - submission.late_submission_penalty))
