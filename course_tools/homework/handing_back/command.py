"""Write marks.csv, feedback.zip and report.html, and name whoever is not in them."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from contextlib import chdir
from pathlib import Path

from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config, PyFileConfigLoader

from ... import files
from ...classroom import roster as rosters
from ...errors import CourseError
from .. import settings
from ..choosing import add_assignment_options, check_assignment
from ..downloads import MOODLE
from .counts import count_results
from .feedback_zip import feedback_zip
from .marks_csv import marks_csv
from .report import report
from .target import NoTarget, Target, find_target
from .work import ClassWork, Omission, gather_work

FOLDER = "hand-back"
MARKS, FEEDBACK, REPORT = "marks.csv", "feedback.zip", "report.html"


def add_options(parser: ArgumentParser) -> None:
    add_assignment_options(parser)
    parser.add_argument(
        "--column", metavar="NAME", help="the assignment's name or number in Canvas's gradebook export"
    )


def run(options: Namespace) -> None:
    hand_back(options.folder, options.assignment, options.column)


def hand_back(course: Path, assignment: str, column: str | None = None) -> None:
    course = course.expanduser().resolve()
    check_assignment(course, assignment)
    directory = _course_directory(course)
    if not any(course.glob(f"{directory.autograded_directory}/*/{assignment}/*.ipynb")):
        next_step = settings.next_step(course, f"autograde {assignment}")
        raise CourseError(f"No work on {assignment} is autograded yet, so nothing was written.\n{next_step}")

    roster = rosters.load(course)
    try:
        target = find_target(course, assignment, roster, column)
    except NoTarget as reason:
        _write_files(directory, assignment, roster, None)
        raise CourseError(f"\nThere is no {MARKS}. {reason}") from None
    _write_files(directory, assignment, roster, target)


def _course_directory(course: Path) -> CourseDirectory:
    has_settings = (course / settings.FILE).exists()
    with chdir(course):
        config = PyFileConfigLoader(settings.FILE, str(course)).load_config() if has_settings else Config()
    return CourseDirectory(config=config, root=str(course))


def _write_files(
    directory: CourseDirectory, assignment: str, roster: rosters.Roster, target: Target | None
) -> None:
    """All are made before any is written, and one that cannot be made does not stay from an earlier run."""
    course = Path(directory.root)
    with chdir(course), Gradebook(directory.db_url, directory.course_id) as gradebook:
        everybody = gather_work(gradebook, directory, assignment, roster, target.sheet if target else None)
        print(f"Submissions: {len(everybody.works)}. Fully marked: {len(everybody.finished)}.", flush=True)
        counts = count_results(gradebook, directory, everybody)
        feedback, without_feedback = feedback_zip(directory, everybody)
    marks, without_marks = marks_csv(target, everybody) if target else (None, [])

    files.keep_out_of_git(course)
    folder = course / FOLDER / assignment
    for name, content in {MARKS: marks, FEEDBACK: feedback, REPORT: report(counts)}.items():
        if content:
            files.write(folder / name, content)
            print(f"Wrote {folder / name}")
        else:
            (folder / name).unlink(missing_ok=True)

    if target and marks:
        _explain_marks(target, everybody)
    _name("Not handed back yet", everybody.waiting)
    _name(f"Not in {MARKS}", everybody.absent + without_marks)
    _name(f"Not in {FEEDBACK}", without_feedback)
    if any(work.needs_autograding for work in everybody.works):
        print("\n" + settings.next_step(course, f"autograde {assignment}"))


def _explain_marks(target: Target, everybody: ClassWork) -> None:
    print(
        f"The marks are scaled from {everybody.points:g} points to {target.maximum:g}, "
        f'for {target.sheet.lms}\'s column "{target.heading}".'
    )
    if target.sheet.lms == MOODLE:
        print(f"Upload {MARKS} first. Moodle skips the mark of a student whose feedback came before it.")


def _name(heading: str, omissions: list[Omission]) -> None:
    by_reason = defaultdict(list)
    for omission in omissions:
        by_reason[omission.reason].append(omission.who)
    if by_reason:
        print(f"\n{heading}:")
    for reason, names in by_reason.items():
        print(f"  {reason}\n    {'; '.join(sorted(names, key=str.casefold))}")
