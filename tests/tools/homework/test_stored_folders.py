"""Homework folders that earlier releases made keep their marks, and go on working."""

import os
import re
import subprocess
import sys
from functools import partial

import nbformat
import pytest
import releases
from homework_example import (
    MAE,
    private_notebook,
    released,
    run,
)
from nbformat.v4 import new_code_cell
from nbgrader.api import Gradebook
from tools.homework.folders import (
    answered,
    assert_keeps_secrets,
    feedback,
    follow,
    gradebook,
    hand_in,
    handed_back,
    moodle,
    table,
    worksheet,
    zipped,
)

from course_tools.cli import main
from course_tools.homework.settings import migrate


def run_release(code, folder, *words):
    variables = os.environ | {"PYTHONPATH": str(code)}
    subprocess.run([sys.executable, "-m", *words], cwd=folder, env=variables, check=True)


@pytest.fixture(scope="module")
def second_edition(tmp_path_factory):
    """A folder that 6bceeb3's code wrote and released, with a submission that it has marked."""
    root = tmp_path_factory.mktemp("second")
    old, folder = releases.unpack(releases.SECOND, root / "old"), root / "course"

    then = partial(run_release, old, folder)
    folder.mkdir()
    then("course_utils", "homework", ".")
    then("course_utils", "homework", ".", str(private_notebook(root)))
    then("nbgrader", "generate_assignment", "week3")
    hand_in(folder, "week3", "early", [MAE.replace("mean", "sum")])
    then("nbgrader", "autograde", "week3")
    assert "course_utils.commands._autograde" in (folder / "nbgrader_config.py").read_text()
    return folder


@pytest.mark.history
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


@pytest.mark.history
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
    subprocess.run(
        [sys.executable, "-m", "course_tools.homework", "autograde", "week3"], cwd=folder, check=True
    )
    assert settings.read_bytes() == new
    follow("nbgrader export\nnbgrader generate_feedback week3", folder)
    assert gradebook(folder, "week3") == {"early": "0.0", "late": "3.0"}
    page = feedback(folder, "week3", "early")
    assert "You summed the errors" in page.partition("The marking of")[2]
    assert_keeps_secrets(page, folder, "week3")
    with pytest.raises(SystemExit, match="--sheet"):
        main(["hand-back", str(folder), "week3"])
    assert "You summed the errors" in (folder / "hand-back/week3/report.html").read_text("utf-8")


def test_migrating_keeps_a_hook_of_the_instructors(tmp_path, capsys):
    mine = 'c.ExportApp.plugin_class = "mine.Export"\n'
    (tmp_path / "nbgrader_config.py").write_text(f'{mine}"course_utils.commands._autograde.RestoreMetadata"')
    assert migrate(tmp_path)
    text = (tmp_path / "nbgrader_config.py").read_text()
    assert re.findall(".*plugin_class.*\n", text) == [mine] and "put_in_place" in text
    assert "Kept your own plugin_class" in capsys.readouterr().out


@pytest.mark.history
def test_a_folder_of_the_third_edition_keeps_its_marks_and_a_sheet_says_whose_they_are(tmp_path):
    folder = tmp_path / "course"
    folder.mkdir()
    then = partial(run_release, releases.unpack(releases.THIRD, tmp_path / "old"), folder)
    then("course_utils", "homework", ".", str(private_notebook(tmp_path)))
    then("nbgrader", "generate_assignment", "week3")
    right, wrong = (answered(folder, "week3", [answer]) for answer in (MAE, MAE.replace("mean", "sum")))
    members = {moodle("Li Wei_8"): right, moodle("Li Wei_9"): wrong, moodle("Zoe\u0308 ONeil_7"): wrong}
    then("course_utils", "collect", ".", "week3", zipped(tmp_path / "first.zip", members))
    then("nbgrader", "autograde", "week3")
    with Gradebook(f"sqlite:///{folder}/gradebook.db") as book:
        book.find_grade("problem_1", "homework_week3", "week3", "Li Wei_9").manual_score = 2
        book.db.commit()

    follow("nbgrader export", folder)
    zoe = "Zoe\u0308 ONeil"
    assert gradebook(folder, "week3") == {"Li Wei_8": "3.0", "Li Wei_9": "2.0", "Zoë ONeil": "0.0"}

    students = [(7, "Zoë O'Neil", "zoe@x.org"), (8, "Li Wei", "li@x.org"), (9, "Li Wei", "wei@x.org")]
    sheet = worksheet(tmp_path / "grades.csv", *students)
    members = {moodle("Li Wei_8"): right, moodle("Li Wei_9"): wrong, moodle("Zoë ONeil_7"): right}
    main(["collect", str(folder), "week3", zipped(tmp_path / "second.zip", members), "--sheet", str(sheet)])
    assert sorted(path.parent.name for path in folder.glob("autograded/*/week3")) == ["Li Wei_8", "Li Wei_9"]
    follow("nbgrader autograde week3\nnbgrader export\nnbgrader generate_feedback week3", folder)
    marks = [(row["email"], row["week3"]) for row in table(folder / "gradebook.csv")]
    assert marks == [("li@x.org", "3.0"), ("wei@x.org", "2.0"), ("zoe@x.org", "3.0")]
    assert not re.search(r"[A-Za-z0-9+/]{60}", feedback(folder, "week3", zoe))

    main(["hand-back", str(folder), "week3"])
    marks = [(row["Email address"], row["Grade"]) for row in table(folder / "hand-back/week3/marks.csv")]
    assert marks == [("li@x.org", "3.00"), ("wei@x.org", "2.00")]  # Zoë's two versions are flagged
    pages = handed_back(folder, "week3")
    assert list(pages) == [moodle(f"Li Wei_{n}", "feedback.html") for n in (8, 9)]
    for page in pages.values():
        assert_keeps_secrets(page, folder, "week3")
