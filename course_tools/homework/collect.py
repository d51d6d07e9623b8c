"""Sort the zip of submissions that Canvas or Moodle gives into submitted/STUDENT/ASSIGNMENT/."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .. import files
from ..classroom import roster as rosters
from ..classroom.roster import Roster, unused_name
from ..errors import CourseError
from . import enrollment, receipts
from .choosing import add_assignment_options, check_assignment
from .downloads import CANVAS, MOODLE, Submission, read_download
from .filing import file_away
from .owners import Owners
from .receipts import Receipt
from .settings import next_step
from .sheets import ClassSheet, read_class_sheet


def add_options(parser: ArgumentParser) -> None:
    add_assignment_options(parser)
    parser.add_argument("archive", type=Path, metavar="ZIP", help="the submissions, as downloaded")
    parser.add_argument(
        "--sheet",
        type=Path,
        metavar="FILE",
        help="Moodle's grading worksheet for this assignment, or Canvas's gradebook export",
    )


def run(options: Namespace) -> None:
    collect(options.folder, options.assignment, options.archive, options.sheet)


def collect(course: Path, assignment: str, archive: Path, sheet_path: Path | None = None) -> None:
    course = course.expanduser()
    archive = archive.expanduser()
    check_assignment(course, assignment)
    download = read_download(archive)
    if not download.submissions:
        raise CourseError(
            "No file in the zip is named as Canvas or Moodle names a submission. "
            f"Save each student's notebook in submitted/STUDENT/{assignment}/ yourself."
        )
    sheet = read_class_sheet(sheet_path.expanduser()) if sheet_path else None
    if sheet:
        enrollment.check_sheet_fits(sheet, [submission.sender for submission in download.submissions])

    roster = rosters.load(course)
    known = receipts.load_all(course)
    _refuse_another_assignments_zip(download.submissions, known, assignment)
    arrivals = [(one, _find_or_add_receipt(known, one, assignment)) for one in download.submissions]
    enrollment.enroll_canvas_senders(roster, known)
    if sheet:
        _adopt_sheet(sheet, roster, course, assignment)
    owners = Owners(roster, known)

    with_new_work = 0
    for submission, receipt in arrivals:
        _remember_name(owners, receipt)
        receipt.folder = receipt.folder or _choose_folder(receipt, owners, known)
        if receipt.folder and file_away(submission, receipt, course, archive):
            with_new_work += 1
        if sheet and sheet.lms == MOODLE:
            receipt.late = sheet.calls_late(receipt.sender)
    rosters.save(roster, course)
    receipts.save(known, course, assignment)

    print(f"Submissions in the zip: {len(arrivals)}. With new work: {with_new_work}.")
    _report([receipt for _, receipt in arrivals], owners, course)
    for member in download.unrecognized:
        print(f"Left in the zip, since it is not named as a student's file: {member}")
    print(next_step(course, f"autograde {assignment}"))


def _refuse_another_assignments_zip(arrived: list[Submission], known: list[Receipt], assignment: str) -> None:
    """Its students would all come with new numbers, and pass for namesakes of themselves."""
    earlier = [one.sender for one in known if one.assignment == assignment and one.sender.lms == MOODLE]
    earlier_numbers = {sender.number for sender in earlier}
    if any(submission.sender.number in earlier_numbers for submission in arrived):
        return
    repeated = {sender.name for sender in earlier} & {submission.sender.name for submission in arrived}
    if len(repeated) > 1:
        raise CourseError(
            f"This zip seems to be for another assignment than {assignment}, so nothing was collected: "
            f"{len(repeated)} of its students were collected before, under other numbers of Moodle's."
        )


def _adopt_sheet(sheet: ClassSheet, roster: Roster, course: Path, assignment: str) -> None:
    folders = sorted(path.name for path in course.glob("submitted/*/"))
    enrollment.enroll_from_sheet(roster, sheet, assignment, folders)
    kept = f"{receipts.FOLDER}/{assignment}.sheet{sheet.path.suffix}"
    files.write(course / kept, sheet.path.read_bytes())
    roster.sheets[assignment] = kept


def _find_or_add_receipt(known: list[Receipt], submission: Submission, assignment: str) -> Receipt:
    earlier = [one for one in known if one.assignment == assignment and _is_same_sender(one, submission)]
    if not earlier:
        known.append(Receipt(assignment, submission.sender, submission.prefix))
        return known[-1]
    receipt = max(earlier, key=lambda one: one.recency)
    if receipt.sender.anonymous and not submission.sender.anonymous:  # the names have been revealed
        receipt.sender = submission.sender
        receipt.prefix = submission.prefix
    return receipt


def _is_same_sender(receipt: Receipt, submission: Submission) -> bool:
    before, now = receipt.sender, submission.sender
    if before.lms != now.lms:
        return False
    if now.lms == CANVAS and before.anonymous != now.anonymous:  # only the file's id is in both names
        return receipt.file_id == submission.file_id
    return before.number == now.number


def _remember_name(owners: Owners, receipt: Receipt) -> None:
    """Moodle's zip may spell a name unlike its sheet, and the next zip may come with no sheet."""
    sender = receipt.sender
    student = owners.by_number(receipt)
    if student and sender.lms != CANVAS and not sender.anonymous and not student.is_called(sender.name):
        student.names.insert(0, sender.name)


def _choose_folder(receipt: Receipt, owners: Owners, known: list[Receipt]) -> str:
    """A name for its folder in submitted/, or "" if it must wait for the sheet."""
    ids = owners.of(receipt)
    if receipt.sender.anonymous:
        wanted = receipt.sender.label
    elif not ids:
        return ""
    elif len(ids) > 1:
        wanted = receipt.sender.name  # the team's
    else:
        wanted = ids[0]
    return unused_name(wanted, [other.folder for other in known if other.assignment == receipt.assignment])


def _report(arrived: list[Receipt], owners: Owners, course: Path) -> None:
    for receipt in arrived:
        place = course / "submitted" / receipt.folder / receipt.assignment
        if receipt.folder and not any(place.glob("*.ipynb")):
            print(f"{receipt.folder} handed in no notebook. Look in {place}.")
    late = [receipt.folder or receipt.sender.label for receipt in arrived if receipt.late]
    if late:
        print(f"Late, and so listed in to_review: {'; '.join(late)}.")

    unowned = [receipt for receipt in arrived if not owners.of(receipt)]
    if any(receipt.sender.anonymous for receipt in unowned):
        print("These are anonymous. Once the names are revealed, download the zip and collect it again.")
    for receipt in unowned:
        if not receipt.sender.anonymous:
            outcome = "is not on a student's row" if receipt.folder else "was left in the zip"
            print(
                f"Several students are called {receipt.sender.name}, so {receipt.sender.label} {outcome}. "
                "Run this again with --sheet and the assignment's grading worksheet."
            )
