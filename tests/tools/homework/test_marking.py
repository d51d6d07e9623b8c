"""What real nbgrader makes of the folder that `homework` writes."""

import csv
import html
import json
import os
import re
import runpy
import shlex
import subprocess
import sys
import zipfile

import course
import nbformat
import numpy as np
import pytest
import releases
from homework_example import (
    MAE,
    MARK_LESSON,
    SET_LESSON,
    SET_PRIVATE,
    named,
    private_notebook,
    released,
    run,
)
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook

from course_tools.cli import main
from course_tools.homework.autograde import ExecuteAndRecover
from course_tools.homework.settings import migrate


def test_a_cell_that_cannot_be_interrupted_or_exits_fails_alone():
    sources = ["x = 1", "import itertools\nsum(itertools.count())", "exit()", "print(x)"]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    step = ExecuteAndRecover(timeout_func=lambda cell: 1 if "count" in cell.source else 60)
    _, endless, exits, last = step.preprocess(notebook, {})[0].cells
    assert "did not finish" in endless.outputs[0].evalue and "ended the kernel" in exits.outputs[0].evalue
    assert last.outputs[0].text == "1\n"


def follow(commands, folder, status=0):
    """Run a block of the docs. `homework` runs where nbgrader cannot be imported."""
    alone = "import sys, runpy; sys.modules['nbgrader'] = None\n"
    alone += "runpy.run_module('course_utils', None, '__main__')"
    for line in commands.splitlines():
        words = shlex.split(line)
        if words[0] == "cd":
            folder = folder / words[1]
            continue
        start = ["-m", *words] if words[0] == "nbgrader" else ["-c", alone, *words[3:]]
        done = subprocess.run([sys.executable, *start], cwd=folder, capture_output=True, encoding="utf-8")
        assert done.returncode == (status if "autograde" in words else 0), done.stderr
    return folder


def answered(folder, name, answers, change=lambda notebook: None):
    """The released notebook's text, with these functions in place of the starters."""
    notebook = nbformat.read(folder / f"release/{name}/homework_{name}.ipynb", 4)
    for n, answer in enumerate(answers, 1):
        cell = named(notebook, f"exercise_{n}_answer")
        cell.source = f"{answer}\n{cell.source.splitlines()[-1]}"
    change(notebook)
    return json.dumps(notebook)


def hand_in(folder, name, student, answers, change=lambda notebook: None, file=None):
    path = folder / f"submitted/{student}/{name}" / (file or f"homework_{name}.ipynb")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(answered(folder, name, answers, change), encoding="utf-8")
    return path


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return str(path)


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def scores(folder, name):
    rows = table(folder / "grades.csv")
    return {row["student_id"]: float(row["score"]) for row in rows if row["assignment"] == name}


def gradebook(folder, column):
    return {row["student_id"]: row[column] for row in table(folder / "gradebook.csv")}


def feedback(folder, name, student):
    """All the text of the page, with no highlighting to split a word."""
    page = (folder / f"feedback/{student}/{name}/homework_{name}.html").read_text("utf-8")
    return html.unescape(re.sub(r"<[^>]*>", "", page.partition("<body>")[2]))


def assert_keeps_secrets(page, folder, name):
    seeds = re.findall(r"seed=(\d+)", (folder / f"source/{name}/homework_{name}.ipynb").read_text("utf-8"))
    assert seeds and not re.search(
        "|".join([*seeds, "_marking", r"np\.mean", r"rng\.", "definitions="]), page
    )
    assert "Expected" not in "".join(re.findall(r"The marking of.*?(?=Exercise|Problems)", page, re.S))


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
    assert scores(folder, name) == marks | {"broken": 0, "absent": 0}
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
    page = feedback(folder, name, "partly")
    assert "You used >" in page.partition("The marking of")[2]
    assert_keeps_secrets(page, folder, name)

    ours = table(folder / "grades.csv")
    follow("nbgrader export --exporter nbgrader.plugins.CsvExportPlugin --to theirs.csv", folder)
    theirs = [list(row.items()) for row in table(folder / "theirs.csv") if row["student_id"] != "absent"]
    assert [list(row.items()) for row in ours if row["student_id"] != "absent"] == theirs


def test_nbgrader_marks_the_docs_private_notebook_and_releases_none_of_its_secrets(tmp_path):
    private_notebook(tmp_path)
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
    handed_in = {path.read_bytes() for path in first.parent.iterdir()}
    follow("\n".join(MARK_LESSON.splitlines()[1:]).replace("04_and_gate", name), folder)

    marks = scores(folder, name)
    assert marks == dict.fromkeys(marks, 3) | {"lookup": 0, "renamed": 0} and len(marks) == 9
    review = {"below": "problem_1", "read-only": "problem_1", "stripped": "problem_1", "lookup": "problem_1"}
    review |= {"renamed": "exercise_1", "twice": "flagged"}
    assert {who: what for who, what in gradebook(folder, "to_review").items() if what} == {
        who: f"week3: {what}" for who, what in review.items()
    }
    assert {path.read_bytes() for path in first.parent.iterdir()} == handed_in
    for who in marks:
        assert_keeps_secrets(feedback(folder, name, who), folder, name)
    assert re.search(r"The marking of.*With this input.*You gave", feedback(folder, name, "lookup"), re.S)


@pytest.fixture
def collecting(tmp_path):
    """Collect a zip with these members, and return the text of each student's files."""
    (tmp_path / "source/week3").mkdir(parents=True)

    def collect(members):
        main(["collect", str(tmp_path), "week3", zipped(tmp_path / "all.zip", members)])
        places = tmp_path.glob("submitted/*/week3")
        return {place.parent.name: sorted(path.read_text() for path in place.iterdir()) for place in places}

    return collect


def test_a_moodle_zip_is_sorted_by_student_and_namesakes_stay_apart(collecting, tmp_path, capsys):
    members = {
        "Zoë O'Neil, Jr_7_assignsubmission_file_/homework_week3 (1).ipynb": "a",
        "Zoë O'Neil, Jr_7_assignsubmission_file_/../../../page.jpg": "b",
        "Li Wei_8_assignsubmission_file/homework_week3.ipynb": "c",
        "Li Wei_9_assignsubmission_file_homework_week3.ipynb": "d",
        "Al [x]_10_assignsubmission_file_/homework_week3.ipynb": "e",
        "Bo_11_assignsubmission_onlinetext_/onlinetext.html": "f",
        "__MACOSX/Li Wei_8_assignsubmission_file/._homework_week3.ipynb": "g",
    }
    expected = {"Zoë O'Neil, Jr": ["a", "b"], "Li Wei_8": ["c"], "Li Wei_9": ["d"], "Al _x_": ["e"]}
    assert collecting(members) == expected
    assert "onlinetext.html" in capsys.readouterr().out
    assert collecting({"Al [x]_12_assignsubmission_file_/a.ipynb": "h"}) == expected | {"Al _x__12": ["h"]}


def test_a_later_zip_keeps_the_earlier_files_and_has_only_new_work_marked_again(collecting, tmp_path):
    members = {f"{who}_assignsubmission_file_/a.ipynb": "first" for who in ("Al_1", "Bo_2")}
    collecting(members)
    for who in "Al", "Bo":
        (tmp_path / f"autograded/{who}/week3").mkdir(parents=True)
    members["Bo_2_assignsubmission_file_/a.ipynb"] = "second"
    assert collecting(members) == collecting(members) == {"Al": ["first"], "Bo": ["first", "second"]}
    assert [path.parent.name for path in tmp_path.glob("autograded/*/week3")] == ["Al"]


def test_what_is_not_a_zip_of_submissions_is_refused_with_the_reason(collecting, tmp_path):
    with pytest.raises(SystemExit, match="as Canvas or Moodle"):
        collecting({"al/homework_1_2_a.ipynb": "a", "bo/homework_1_2_a.ipynb": "b"})
    with pytest.raises(SystemExit, match="It has: week3"):
        main(["collect", str(tmp_path), "week4", str(tmp_path / "all.zip")])
    with pytest.raises(SystemExit, match="cannot be read as a zip"):
        main(["collect", str(tmp_path), "week3", __file__])
    assert not (tmp_path / "submitted").exists()


@pytest.fixture(scope="module")
def second_edition(tmp_path_factory):
    """A folder that 6bceeb3's code wrote and released, with a submission that it has marked."""
    root = tmp_path_factory.mktemp("second")
    old, folder = releases.unpack("6bceeb3", root / "old"), root / "course"

    def then(*words):
        variables = os.environ | {"PYTHONPATH": str(old)}
        subprocess.run([sys.executable, "-m", *words], cwd=folder, env=variables, check=True)

    folder.mkdir()
    then("course_utils", "homework", ".")
    then("course_utils", "homework", ".", str(private_notebook(root)))
    then("nbgrader", "generate_assignment", "week3")
    hand_in(folder, "week3", "early", [MAE.replace("mean", "sum")])
    then("nbgrader", "autograde", "week3")
    assert "course_utils.commands._autograde" in (folder / "nbgrader_config.py").read_text()
    return folder


def test_the_second_editions_assignments_still_pass_their_solutions_and_fail_their_starters(second_edition):
    paths = list(second_edition.glob("source/*/*.ipynb"))
    assert len(paths) > 10
    for path in paths:
        source = nbformat.read(path, 4)
        run(source)
        blank = run(released(source))
        for test in (cell for cell in source.cells if re.fullmatch(r"exercise_\d+", cell.id)):
            with pytest.raises(AssertionError, match="Not attempted"):
                exec(test.source, blank)


def test_a_folder_of_the_second_edition_is_migrated_by_either_command_and_marked(second_edition, capsys):
    folder, settings = second_edition, second_edition / "nbgrader_config.py"
    mine = "c.CourseDirectory.course_id = 'default_course'  # café"
    old = (settings.read_text().replace("timeout = 60", "timeout = 90") + mine).replace("\n", "\r\n").encode()
    settings.write_bytes(old)
    for said in "Updated the course's lines", "Kept your nbgrader_config.py.\n":
        main(["homework", str(folder), "4"])
        assert said in capsys.readouterr().out
    new = settings.read_bytes()
    assert f"{mine}\r\n".encode() in new and b"timeout = 90" in new and b"course_utils" not in new

    settings.write_bytes(old)
    hand_in(folder, "week3", "late", [], lambda nb: nb.cells.append(new_code_cell(MAE)), "homework (1).ipynb")
    start, _ = runpy.run_path(str(course.ROOT / "run.py"))["COMMANDS"]["nbgrader"]
    subprocess.run([sys.executable, *start, "autograde", "week3"], cwd=folder, check=True)
    assert settings.read_bytes() == new
    follow("nbgrader export\nnbgrader generate_feedback week3", folder)
    assert gradebook(folder, "week3") == {"early": "0.0", "late": "3.0"}
    page = feedback(folder, "week3", "early")
    assert "You summed the errors" in page.partition("The marking of")[2]
    assert_keeps_secrets(page, folder, "week3")


def test_migrating_keeps_a_hook_of_the_instructors(tmp_path, capsys):
    mine = 'c.ExportApp.plugin_class = "mine.Export"\n'
    (tmp_path / "nbgrader_config.py").write_text(f'{mine}"course_utils.commands._autograde.RestoreMetadata"')
    assert migrate(tmp_path)
    text = (tmp_path / "nbgrader_config.py").read_text()
    assert re.findall(".*plugin_class.*\n", text) == [mine] and "put_in_place" in text
    assert "Kept your own plugin_class" in capsys.readouterr().out
