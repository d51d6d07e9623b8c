"""Does `hand-back` grow no faster than the class?

nbgrader marks one submission of each kind. The class is collected from a real zip, and each of its students
is then given the results of their kind, since running 165 kernels would time nothing of `hand-back`.
"""

import shutil
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import course
from nbgrader.api import Gradebook
from targets import Row
from tools.homework.folders import answered, follow, moodle, table, worksheet, zipped

from course_tools.cli import main
from course_tools.homework.submissions import put_in_place

NAME = "04_and_gate"
NOTEBOOK = f"homework_{NAME}"
SMALL, LARGE = 15, 150


def time_hand_back() -> Row:
    with TemporaryDirectory() as temporary:
        model = Path(temporary, "model")
        submissions = mark_one_of_each_kind(model)
        seconds_for(1, model, submissions)  # so that the imports do not pad the small class's time
        small = seconds_for(SMALL, model, submissions)
        large = seconds_for(LARGE, model, submissions)
    measured = f"{large / small:.1f}×: {large:.1f} s against {small:.1f} s of processor time"
    what = f"`hand-back` for {LARGE} students, against {SMALL}"
    return Row(what, "at most about 10×", measured, large / small <= 11)


def mark_one_of_each_kind(folder: Path) -> list[str]:
    """Returns their texts: all right, with a known mistake, and blank. Their folders are 0, 1 and 2."""
    main(["homework", str(folder), NAME])
    follow(f"nbgrader generate_assignment {NAME}", folder)
    right = [exercise.solution for exercise in course.exercises(NAME).values()]
    mistaken = [right[0].replace(">=", ">"), *right[1:]]
    submissions = [answered(folder, NAME, answers) for answers in (right, mistaken, [])]
    for kind, text in enumerate(submissions):
        place = folder / f"submitted/{kind}/{NAME}"
        place.mkdir(parents=True)
        (place / f"{NOTEBOOK}.ipynb").write_text(text, encoding="utf-8")
    follow(f"nbgrader autograde {NAME}", folder)
    return submissions


def seconds_for(size: int, model: Path, submissions: list[str]) -> float:
    folder = model.with_name(f"class of {size}")
    shutil.copytree(model, folder, ignore=shutil.ignore_patterns("submitted", "autograded"))
    students = [(n, f"Student {n}", f"{n}@example.org") for n in range(size)]
    members = {moodle(f"{name}_{n}"): submissions[n % len(submissions)] for n, name, _ in students}
    sheet = worksheet(folder / "sheet.csv", *students)
    main(["collect", str(folder), NAME, zipped(folder / "all.zip", members), "--sheet", str(sheet)])
    with Gradebook(f"sqlite:///{folder}/gradebook.db") as book:
        for n, name, _ in students:
            copy_results(str(n % len(submissions)), name, model, folder, book)
        for kind in range(len(submissions)):
            book.remove_student(str(kind))

    start = time.process_time()
    main(["hand-back", str(folder), NAME])
    seconds = time.process_time() - start
    with zipfile.ZipFile(folder / f"hand-back/{NAME}/feedback.zip") as feedback:
        assert len(feedback.namelist()) == len(table(folder / f"hand-back/{NAME}/marks.csv")) == size
    return seconds


def copy_results(kind: str, student: str, model: Path, folder: Path, book: Gradebook) -> None:
    put_in_place([str(path) for path in folder.glob(f"submitted/{student}/{NAME}/*.ipynb")])
    shutil.copytree(model / "autograded" / kind, folder / "autograded" / student)
    book.add_student(student)
    book.add_submission(NAME, student)
    scores = {one.name: one.auto_score for one in book.find_submission_notebook(NOTEBOOK, NAME, kind).grades}
    for grade in book.find_submission_notebook(NOTEBOOK, NAME, student).grades:
        grade.auto_score = scores[grade.name]
        grade.needs_manual_grade = False
    book.db.commit()
