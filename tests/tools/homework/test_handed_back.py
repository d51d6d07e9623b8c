"""What is in the feedback and the report, for work that real nbgrader has marked."""

import re
import shutil

import course
import nbformat
import pytest
from bs4 import BeautifulSoup
from homework_example import MAE, named, private_notebook
from nbformat.v4 import new_code_cell
from nbgrader.api import Gradebook
from tools.homework.folders import (
    answered,
    assert_keeps_secrets,
    follow,
    handed_back,
    moodle,
    table,
    worksheet,
    zipped,
)

from course_tools.cli import main
from course_tools.homework.nbgrader_cells import labeled

pytestmark = pytest.mark.skipif(not course.ALL, reason="starts six kernels, so only --all runs it")

SUMMED = "You summed the errors; average them."
SIGNS = ["You lost <b>`abs`</b> & kept signs.", "You took a difference of means."]
ANSWERS = {
    "Ada": MAE,
    "Bob": MAE.replace("mean", "sum"),
    "Cyd": MAE.replace("mean", "sum").replace("return", "print('Cyd was here')\n    return"),
    "Dee": "def mae(y, y_hat):\n    raise ValueError('oops\\nLikely cause: Dee was here')",
    "Eve": MAE.replace("np.abs", ""),
    "Fay": "def mae(y, y_hat):\n    return ...",
}
OWN_TEST = "assert callable(mae)\n### BEGIN HIDDEN TESTS\nassert 'hush'\n### END HIDDEN TESTS"


def add_mistakes(cells):
    alike = "".join(f"{diagnosis!r}: lambda y, y_hat: np.mean(y - y_hat), " for diagnosis in SIGNS)
    cells[2].source = cells[2].source.replace("mistakes={", "mistakes={" + alike)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    root = tmp_path_factory.mktemp("marked")
    folder = root / "course"
    main(["homework", str(folder), str(private_notebook(root, add_mistakes))])
    source = nbformat.read(folder / "source/week3/homework_week3.ipynb", 4)
    source.cells.append(labeled(new_code_cell(OWN_TEST), "own_test", points=0))
    nbformat.write(source, folder / "source/week3/homework_week3.ipynb")
    follow("nbgrader generate_assignment week3", folder)

    def change(notebook, name):
        if name == "Ada":
            named(notebook, "problem_1").source = "Ada's working."
        if name == "Fay":  # marking puts the cell back
            notebook.cells.remove(named(notebook, "problem_1"))

    members = {}
    for n, (name, answer) in enumerate(ANSWERS.items()):
        text = answered(folder, "week3", [f"# by {name}\n{answer}"], lambda nb, name=name: change(nb, name))
        members[moodle(f"{name}_{n}")] = text
    students = worksheet(root / "sheet.csv", *[(n, name, f"{name}@x.org") for n, name in enumerate(ANSWERS)])
    main(["collect", str(folder), "week3", zipped(root / "all.zip", members), "--sheet", str(students)])
    follow("nbgrader autograde week3", folder)
    return folder


@pytest.fixture
def folder(marked, tmp_path):
    return shutil.copytree(marked, tmp_path / "course")


def mark_by_hand(folder, student, name, score):
    with Gradebook(f"sqlite:///{folder}/gradebook.db") as book:
        grade = book.find_grade(name, "homework_week3", "week3", student)
        grade.manual_score, grade.needs_manual_grade = score, False
        book.find_comment("problem_1", "homework_week3", "week3", student).manual_comment = "Say why."
        book.db.commit()


def counts(folder):
    """Those of the exercise, by their labels."""
    page = BeautifulSoup((folder / "hand-back/week3/report.html").read_text("utf-8"), "html.parser")
    return {row.th.text: int(row.td.text) for row in page.select("section")[1].select("tr")}


def assert_only_their_own(texts, folder):
    for file, text in texts.items():
        assert_keeps_secrets(text, folder, "week3")
        assert not re.search(r"hush|The median|[A-Za-z0-9+/]{60}", text)
        [owner] = [name for name in ANSWERS if re.search(rf"\b{name}\b", text)]
        assert file.lower().startswith(owner.lower())
        assert owner == "Ada" or "np.abs(y - y_hat).mean()" not in text


def test_the_report_counts_each_mistake_in_the_checks_own_words(folder):
    main(["hand-back", str(folder), "week3"])
    alike = "You lost <b>abs</b> & kept signs. Or: You took a difference of means."
    assert counts(folder) == {
        "Right, out of 6": 1,
        SUMMED: 2,
        alike: 1,
        "Wrong in another way": 1,
        "Not attempted": 1,
    }
    page = (folder / "hand-back/week3/report.html").read_text("utf-8")
    assert not re.search("|".join([*ANSWERS, "oops", "was here", "<b>", "<script"]), page)

    mark_by_hand(folder, "Bob", "exercise_1", 3)
    shutil.rmtree(folder / "autograded/Fay")
    main(["hand-back", str(folder), "week3"])
    assert counts(folder) == {"Right, out of 5": 2, SUMMED: 1, alike: 1, "Wrong in another way": 1}


def test_feedback_is_current_and_keeps_the_secrets_whatever_the_settings_say(folder):
    (folder / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'mine'")
    mark_by_hand(folder, "Ada", "problem_1", 1.5)
    main(["hand-back", str(folder), "week3"])
    pages = handed_back(folder, "week3")
    assert len(pages) == len(ANSWERS)
    assert_only_their_own(pages, folder)
    assert re.search(r"Score: 4.5 / 5.0.*Say why", pages[moodle("Ada_0", "feedback.html")], re.S)
    assert SUMMED in pages[moodle("Bob_1", "feedback.html")].partition("The marking of")[2]
    assert [row["Grade"] for row in table(folder / "hand-back/week3/marks.csv")] == ["4.50"] + ["0.00"] * 5


def test_canvass_notebooks_say_the_same_and_keep_the_secrets(folder):
    receipts = folder / "collected/week3.json"
    text = receipts.read_text().replace("Moodle", "Canvas").replace("_assignsubmission_file", "")
    receipts.write_text(text.replace('"notebook_id": 0', '"notebook_id": 99'))
    (folder / "roster.json").unlink()
    mark_by_hand(folder, "Ada", "problem_1", 1.5)
    with pytest.raises(SystemExit, match="Export Entire Gradebook"):
        main(["hand-back", str(folder), "week3"])
    notebooks = handed_back(folder, "week3")
    assert len(notebooks) == len(ANSWERS)
    assert_only_their_own(notebooks, folder)
    adas = notebooks["Ada_0_99_feedback.ipynb"]
    assert re.search(r"Score: 4.5 / 5\*.*Correct.*Score: 3 / 3.*working.*Score: 1.5 / 2.*Say why", adas, re.S)
    assert SUMMED in notebooks["Bob_1_99_feedback.ipynb"]
