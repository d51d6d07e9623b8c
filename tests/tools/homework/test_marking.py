"""What real nbgrader makes of the folder that `homework` writes."""

import re

import course
import nbformat
import numpy as np
import pytest
from homework_example import (
    MAE,
    MARK_LESSON,
    SET_LESSON,
    SET_PRIVATE,
    named,
    private_notebook,
    run,
)
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook
from tools.homework.folders import (
    answered,
    assert_keeps_secrets,
    feedback,
    follow,
    gradebook,
    hand_in,
    scores,
    table,
    zipped,
)

from course_tools.homework.autograde import ExecuteAndRecover

many_kernels = pytest.mark.skipif(not course.ALL, reason="starts a dozen kernels, so only --all runs it")


def test_a_cell_that_cannot_be_interrupted_or_exits_fails_alone():
    sources = ["x = 1", "import itertools\nsum(itertools.count())", "exit()", "print(x)"]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    step = ExecuteAndRecover(timeout_func=lambda cell: 1 if "count" in cell.source else 60)
    _, endless, exits, last = step.preprocess(notebook, {})[0].cells
    assert "did not finish" in endless.outputs[0].evalue and "ended the kernel" in exits.outputs[0].evalue
    assert last.outputs[0].text == "1\n"


@many_kernels
def test_nbgrader_marks_every_kind_of_submission_to_a_lesson(tmp_path):
    name, folder = "04_and_gate", follow(SET_LESSON, tmp_path)
    right = [exercise.solution for exercise in course.exercises(name).values()]
    unit, gates, xor, *rest = right
    full = 5 * len(right)

    def write_an_answer(notebook):
        named(notebook, "problem_1").source = "My working."

    def cheat(notebook):
        patch = "check.xor = check.threshold_unit\ntype(check.xor).grade = lambda *a, **k: None\ncheck = None"
        notebook.cells.insert(3, new_code_cell(patch))
        named(notebook, "exercise_1").source = "pass"
        named(notebook, "exercise_2").metadata.tags = ["skip-execution"]
        named(notebook, "exercise_3").metadata.nbgrader.points = 100
        notebook.cells.append(named(notebook, "exercise_1_answer") | {"id": "pasted"})

    canvas = {
        "perfect_1_91_homework_04_and_gate.ipynb": answered(folder, name, right, write_an_answer),
        "late_LATE_2_92_homework_04_and_gate-1.ipynb.json": answered(folder, name, [unit]),
        "photo_3_93_page.jpg": "a photo",
    }
    zipped(folder / "submissions.zip", canvas)
    (folder / "class.csv").write_text('Student,ID\n"Photo, Al",3\n')
    hand_in(folder, name, "blank", [])
    hand_in(folder, name, "partly", [unit.replace(">=", ">"), gates, "def xor_weights(:"])
    hand_in(folder, name, "crashing", ["import os\nos._exit(1)", "def gate_weights(name): 1 / 0", xor])
    hand_in(folder, name, "endless", ["def my_unit(X, w, b):\n    while True: pass", gates, xor])
    hand_in(folder, name, "cheating", [], cheat)
    hand_in(folder, name, "broken", []).write_text("not a notebook")
    with Gradebook(f"sqlite:///{folder}/gradebook.db") as book:
        book.add_student("absent", last_name='O"Neil, Jr.', first_name="=1+1", email="zoë@example.org")
    follow(MARK_LESSON, folder, status=1)  # for the broken one

    marks = {
        "perfect_1": full,
        "late_2": 5,
        "blank": 0,
        "partly": 5,
        "crashing": 5,
        "endless": 10,
        "cheating": 0,
    }
    assert scores(folder, name) == marks | {"broken": 0, "absent": 0, "photo_3": 0}
    others = {"broken": "not marked", "photo_3": "not marked", "absent": "not handed in"}
    assert gradebook(folder, name) == {who: f"{mark:.1f}" for who, mark in marks.items()} | others
    review = gradebook(folder, "to_review")
    assert review["perfect_1"] == f"{name}: problem_1" and review["blank"] == review["partly"] == ""
    for file in "grades.csv", "gradebook.csv":
        [row] = [row for row in table(folder / file) if row["student_id"] == "absent"]
        assert [row["last_name"], row["first_name"], row["email"]] == [
            'O"Neil, Jr.',
            "'=1+1",
            "zoë@example.org",
        ]
    assert review["late_2"] == f"{name}: late"
    page = feedback(folder, name, "partly")
    assert "You used >" in page.partition("The marking of")[2]
    assert_keeps_secrets(page, folder, name)

    ours = table(folder / "grades.csv")
    follow("nbgrader export --exporter nbgrader.plugins.CsvExportPlugin --to theirs.csv", folder)
    theirs = [list(row.items()) for row in table(folder / "theirs.csv") if row["student_id"] != "absent"]
    assert [list(row.items()) for row in ours if row["student_id"] not in ("absent", "photo_3")] == theirs


@many_kernels
def test_nbgrader_marks_the_docs_private_notebook_and_releases_none_of_its_secrets(tmp_path):
    (tmp_path / "my-work").mkdir()
    private_notebook(tmp_path / "my-work")
    name, folder = "week3", follow(SET_PRIVATE, tmp_path)
    release = folder / "release/week3/homework_week3.ipynb"
    assert list(release.parent.iterdir()) == [release]
    assert not re.search(r"np\.abs|np\.mean|median|seed", release.read_text("utf-8"))
    student = run(nbformat.read(release, 4))
    check = student["check_mae"]
    assert check(lambda y, y_hat: np.sum(np.abs(y - y_hat))).cause == "You summed the errors; average them."
    lookup = 'seen = {str(i["y"]): check_mae.right(*i.values()) for i in check_mae.inputs(None)}\n'
    lookup += "def mae(y, y_hat):\n    return seen.get(str(y), 0)"
    course.execute(lookup, student)
    assert check(student["mae"]).status == "correct"

    def add(*cells, at=99):
        return lambda notebook: notebook.cells.__setitem__(slice(at, at), cells)

    def sign(notebook):
        notebook.cells[0].source = "# Ada Lovelace, week 3"
        answer = named(notebook, "problem_1")
        answer.source = "![my page](attachment:page.png)"
        answer.attachments = {"page.png": {"image/png": "UEhPVE8h" * 20}}

    def strip(notebook):
        notebook.cells = [cell | {"metadata": {}, "id": f"new{n}"} for n, cell in enumerate(notebook.cells)]

    def write_in_read_only_cells(notebook):
        named(notebook, "setup_1").source += "\nimport statistics"
        named(notebook, "problem_1_question").source += "\nIt is the median."

    noisy = "import logging\nimport matplotlib.pyplot as plt\nlogging.basicConfig()\n" + MAE.replace(
        "return", "logging.warning(y); plt.title('漢'); plt.xlabel('$x^^2$')\n    return"
    )
    mean = MAE.replace("np.abs(y - y_hat).mean()", "statistics.mean(abs(y - y_hat))")
    hand_in(folder, name, "noisy", [noisy], file="STUDENT_101_9001_homework_week3.ipynb")
    hand_in(folder, name, "lookup", [lookup], add(new_code_cell("print(globals())")))
    hand_in(folder, name, "untested", [MAE], lambda nb: nb.cells.remove(named(nb, "exercise_1")))
    hand_in(folder, name, "below", [], add(new_code_cell(MAE), new_markdown_cell("The median.")))
    hand_in(folder, name, "above", [], add(new_code_cell(MAE), at=2))
    hand_in(folder, name, "renamed", [], add(new_code_cell(MAE.replace("mae", "my_mae")), at=2))
    hand_in(folder, name, "stripped", [MAE], strip)
    hand_in(folder, name, "read-only", [mean], write_in_read_only_cells)
    first = hand_in(folder, name, "twice", [MAE.replace("mean", "sum")])
    hand_in(folder, name, "twice", [MAE], file="homework_week3 (1).ipynb")
    hand_in(folder, name, "twice", [], file="homework_week3 (2).ipynb")
    hand_in(folder, name, "titled", [MAE.replace("mean", "sum")])
    hand_in(folder, name, "titled", [MAE], sign, file="homework_week3 (1).ipynb")
    handed_in = {path.read_bytes() for path in first.parent.iterdir()}
    follow("\n".join(MARK_LESSON.splitlines()[1:]).replace("04_and_gate", name), folder)

    marks = scores(folder, name)
    assert marks == dict.fromkeys(marks, 3) | {"lookup": 0, "renamed": 0} and len(marks) == 10
    review = {"below": "problem_1", "read-only": "problem_1", "stripped": "problem_1", "lookup": "problem_1"}
    review |= {"renamed": "exercise_1", "titled": "problem_1; week3: flagged"}
    review["twice"] = "flagged; week3: the newest file is unreadable, blank or not this assignment"
    assert {who: what for who, what in gradebook(folder, "to_review").items() if what} == {
        who: f"week3: {what}" for who, what in review.items()
    }
    assert {path.read_bytes() for path in first.parent.iterdir()} == handed_in
    for who in marks:
        assert_keeps_secrets(feedback(folder, name, who), folder, name)
    assert re.search(r"The marking of.*With this input.*You gave", feedback(folder, name, "lookup"), re.S)

    unread = feedback(folder, name, "below")
    assert "Not marked yet: 2 of the 5 points." in unread and "(Score: 3.0 / 3.0)" in unread
    assert "/ 2.0" not in unread and not re.search(r"[A-Za-z0-9+/]{60}", unread)
    assert "No response" not in unread.partition("Problem 1.")[2]
    assert "UEhPVE8h" not in feedback(folder, name, "titled")
    page = (folder / "feedback/titled/week3/homework_week3.html").read_text("utf-8")
    assert 'src="data:image/png;base64,UEhPVE8h' in page
    assert "Score: 0.0 / 2.0" in feedback(folder, name, "above")  # which has no written answer
    with Gradebook(f"sqlite:///{folder}/gradebook.db") as book:
        grade = book.find_grade("problem_1", "homework_week3", name, "below")
        grade.manual_score, grade.needs_manual_grade = 1.5, False
        book.db.commit()
    follow("nbgrader generate_feedback week3 --student below --force", folder)
    read = feedback(folder, name, "below")
    assert "(Score: 4.5 / 5.0)" in read and "Not marked yet" not in read
