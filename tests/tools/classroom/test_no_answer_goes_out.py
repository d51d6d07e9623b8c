"""Each way in which an answer can hide in an instructor's notebook, against the commands that hand it out."""

import gzip
import zipfile

import course
import nbformat
import pytest
from homework_example import MAE, private_notebook, released
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell
from nbgrader.preprocessors import ComputeChecksums

from course_tools.book import site
from course_tools.classroom import lessons, students
from course_tools.cli import main
from course_tools.errors import CourseError
from course_tools.notebooks import parts, reading

TITLE, SETUP, CHECK, TASK, STARTER, SOLUTION, PROBLEM, ANSWER = range(8)  # the cells of the docs' example
FORMULA = "np.abs(y - y_hat).mean()"


def add(cell, *tags):
    cell.metadata.tags = list(tags)
    return lambda cells: cells.append(cell)


def retag(i, *tags):
    return lambda cells: cells[i].metadata.update(tags=list(tags))


def body(text):
    return lambda cells: cells[STARTER].update(source=cells[STARTER].source.replace("return ...", text))


def no_check(change):
    """So that only reading the cell can find the answer."""

    def both(cells):
        change(cells)
        del cells[CHECK]

    return both


def ungraded(folder, change=lambda cells: None):
    def both(cells):
        retag(STARTER, "exercise")(cells)
        retag(PROBLEM, "problem")(cells)
        change(cells)

    return private_notebook(folder, both)


def view(path, **options):
    return students.for_students(reading.read(path), path, check_tables=True, **options)


ALIAS = "from course_utils.exercises import Check as C\nc = C(inputs=list, right=abs)"
LEAKS = {
    "scratch": (add(new_code_cell("def mae(a, b):\n    return 1")), "defines `mae`.*Tag it `solution`"),
    "lambda": (add(new_code_cell("%time 1\nmae = lambda a, b: 1")), "defines `mae`"),
    "raw": (add(new_raw_cell(MAE)), "defines `mae`"),
    "in setup": (add(new_code_cell(MAE), "setup"), "defines `mae`"),
    "renamed": (add(new_code_cell(MAE.replace("mae", "attempt"))), "'def attempt.*shows an exercise's"),
    "in text": (add(new_markdown_cell(f"Use `{FORMULA}`")), "'Use .*shows an exercise's solution"),
    "printed": (add(new_code_cell("mae??", outputs=[new_output("stream", text=MAE)])), "'mae\\?\\?' shows"),
    "solutions": (retag(SOLUTION, "solutions"), "tag `solutions`.*Tag it `solution`"),
    "Answer": (retag(ANSWER, "Answer"), "'The median.*Tag it `answer`"),
    "anwser": (retag(ANSWER, "anwser"), "Tag it `answer`"),
    "model-answer": (retag(ANSWER, "model-answer"), "Tag it `answer`"),
    "Check": (retag(CHECK, "Check"), "Tag it `check`"),
    "Exercise": (retag(STARTER, "Exercise"), "Tag it `exercise`"),
    "open check": (retag(CHECK), "right answer.*Tag that cell `check`"),
    "check in setup": (retag(CHECK, "setup"), "right answer.*Tag that cell `check`"),
    "aliased check": (add(new_code_cell(ALIAS)), "right answer"),
    "above a blank": (no_check(body("return 1\n    return ...")), "'def mae.*no `...` left"),
    "in branches": (
        no_check(body("if y:\n        return 1\n    else:\n        return 2\n    return ...")),
        "no `...` left",
    ),
    "defined again": (no_check(body("return ...\ndef mae(y, y_hat):\n    return 1")), "no `...` left"),
    "below a blank": (body("...\n    return np.mean(abs(y_hat - y))"), "already passes"),
    "not returned": (body(f"error = {FORMULA}\n    return ..."), "holds the lines of its solution"),
    "commented out": (body(f"# return {FORMULA}\n    return ..."), "holds the lines of its solution"),
    "nbgrader": (add(new_code_cell("### BEGIN SOLUTION\n1\n### END SOLUTION")), "only nbgrader hides"),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_the_view_stops_with_the_notebook_the_cell_and_the_remedy(tmp_path, leak):
    change, complaint = LEAKS[leak]
    with pytest.raises(CourseError, match=f"week3.ipynb: The .*{complaint}"):
        view(ungraded(tmp_path, change))


@pytest.mark.parametrize("leak", ["in setup", "Answer", "check in setup", "below a blank"])
@pytest.mark.parametrize("command", [["release"], ["site"], ["homework"], ["export", "--handout"]])
def test_every_command_stops_and_writes_nothing(tmp_path, command, leak):
    change, complaint = LEAKS[leak]
    with pytest.raises(SystemExit, match=complaint):
        main([*command, str(tmp_path / "out"), str(ungraded(tmp_path, change))])
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "change",
    [
        add(new_code_cell("np.interp(1, [0], [0], right=2)\nprint(mae([1], [2]))")),
        add(new_markdown_cell("Write `def mae(y, y_hat):` as above. `<!-- code -->`")),
        add(new_markdown_cell(f"<details><summary>Last hint</summary>{FORMULA}</details>"), "hints"),
        add(new_code_cell("x = 1"), "resolution", "hide-input", "checkpoint"),
        body("if len(y) == 0:\n        return 0\n    return ..."),
    ],
)
def test_what_only_resembles_a_leak_goes_out_unchanged(tmp_path, change):
    path = ungraded(tmp_path, change)
    written = [cell.source for cell in reading.read(path).cells]
    given = [cell.source for cell in view(path).notebook.cells]
    assert given[TASK:] == [*written[TASK:SOLUTION], written[PROBLEM], *written[ANSWER + 1 :]]


@pytest.mark.parametrize("leak", ["scratch", "solutions", "open check"])
def test_with_its_solutions_a_notebook_may_show_them_anywhere(tmp_path, leak):
    assert FORMULA in nbformat.writes(view(ungraded(tmp_path, LEAKS[leak][0]), solutions=True).notebook)


def test_a_folded_answer_takes_its_picture_with_it_and_a_comment_goes_too(tmp_path):
    def fold(cells):
        cells[PROBLEM].source += (
            "![](attachment:a%20b.png2) <!-- SECRET -->\n\n"
            "<details><summary>Answer</summary>![](attachment:a%20b.png)</details>"
        )
        cells[PROBLEM].attachments = {"a b.png": {"image/png": "SECRET"}, "a b.png2": {"image/png": "SHOWN"}}
        cells.append(new_markdown_cell("<details><summary>Show the solution</summary>SECRET</details>"))
        cells.append(new_code_cell("@figure(Panel(), folded=True)\ndef drawn(ax):\n    'SECRET'"))

    path = ungraded(tmp_path, fold)
    text = nbformat.writes(view(path).notebook)
    assert "SHOWN" in text and "SECRET" not in text
    assert nbformat.writes(view(path, solutions=True).notebook).count("SECRET") == 4


def with_notes(cells):
    cells[TITLE].source += "\n\nDue on Friday."
    cells.append(new_markdown_cell("Be kind about signs."))


@pytest.mark.parametrize("command", [["release"], ["export", "--handout"]])
@pytest.mark.parametrize("is_graded", [True, False])
def test_untagged_cells_go_out_unless_the_work_is_graded_and_the_command_says_which(
    tmp_path, capsys, command, is_graded
):
    save = private_notebook if is_graded else ungraded
    main([*command, str(tmp_path / "out"), str(save(tmp_path, with_notes))])
    (written,) = (tmp_path / "out").rglob("week3.*")
    text, said = written.read_text(encoding="utf-8"), capsys.readouterr().out
    assert "Measuring errors" in text and "Do not use scikit-learn" in text
    for words in ("Due on Friday.", "Be kind about signs."):
        assert (words in text) != is_graded
        assert (f"starts {words!r}. To keep it, tag it `setup`" in said) == is_graded
    assert ("untagged cells go out too" in said) != is_graded


def test_a_lesson_s_copy_that_was_given_points_names_the_prose_that_it_loses(tmp_path):
    lesson = reading.read(course.NOTEBOOKS / "04_and_gate.ipynb")
    parts.problems(lesson)[0].question.metadata.tags.append("points:2")
    given = students.for_students(lesson, tmp_path / "mine.ipynb")
    kept = {cell.id for cell in given.notebook.cells}
    lost = [cell for cell in lesson.cells if cell.id not in kept and not parts.tags(cell)]
    assert lost and all(repr(parts.first_words(cell)) in " ".join(given.notes) for cell in lost)


def test_a_homework_s_source_is_refused_and_its_students_copy_is_not(tmp_path):
    main(["homework", str(tmp_path / "course"), str(private_notebook(tmp_path))])
    source = tmp_path / "course/source/week3/homework_week3.ipynb"
    with pytest.raises(CourseError, match="nbgrader's release/"):
        view(source)
    copy, _ = ComputeChecksums().preprocess(released(reading.read(source)), {})
    assert students.for_students(copy, source).notebook.cells == copy.cells


@pytest.mark.parametrize("path", lessons.all_lessons(), ids=course.LESSONS)
def test_a_lesson_loses_its_answers_and_nothing_else(path):
    lesson = reading.read(path)
    given = students.for_students(lesson, path)
    rest = [cell for cell in lesson.cells if cell not in parts.tagged(lesson, "solution", "answer")]
    assert [cell.source for cell in given.notebook.cells] == [cell.source for cell in rest]
    assert given.notes == []


@pytest.mark.parametrize(
    ("words", "solved"),
    [
        ([], "01 02"),
        (["--solutions"], ""),
        (["--solutions", "1"], "01"),
        (["--solutions", "all"], "01 02"),
        (["--solutions", "week3.ipynb"], "01 02 we"),
        (["--solutions", "week3.ipynb", "2"], "02 we"),
    ],
)
def test_a_site_has_an_instructor_s_solutions_only_if_they_are_named(tmp_path, monkeypatch, words, solved):
    private_notebook(tmp_path)
    monkeypatch.chdir(tmp_path)
    shown = []

    def build(pages, with_solutions, *settings):
        shown.extend(path.name[:2] for path in pages if path in with_solutions)

    monkeypatch.setattr(site, "build", build)
    main(["site", "site", "1", "2", "week3.ipynb", *words])
    assert shown == solved.split()


@pytest.mark.network
def test_by_default_no_file_of_a_site_holds_or_was_computed_from_a_private_answer(tmp_path):
    def compute(cells):
        cells[SETUP].source += "\nword = 'PUBLIC'"
        cells.append(new_code_cell("word = 'XYZ' + 'ZY'", metadata={"tags": ["solution"]}))
        cells.append(new_code_cell("print(word.lower() * 2)", metadata={"tags": ["setup"]}))
        with_notes(cells)

    main(["site", str(tmp_path / "site"), str(private_notebook(tmp_path, compute))])
    contents = []
    for path in (tmp_path / "site").rglob("*.*"):
        if path.name == "course.zip":
            with zipfile.ZipFile(path) as archive:
                contents += [archive.read(name) for name in archive.namelist() if name.endswith(".ipynb")]
        elif path.is_file():
            contents.append(
                gzip.decompress(path.read_bytes()) if path.suffix == ".bin" else path.read_bytes()
            )
    everything = b" ".join(contents)
    assert b"publicpublic" in everything and everything.count(b"Which constant prediction") >= 3
    for secret in (FORMULA, "The median, 2", "xyzzy", "Be kind about signs"):
        assert secret.encode() not in everything
