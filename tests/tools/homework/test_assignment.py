"""`homework`: the assignments that it makes of notebooks."""

import re
from functools import cache
from unittest import mock

import course
import nbformat
import numpy as np
import pytest
from homework_example import named, private_notebook, released, run
from nbformat.v4 import new_code_cell, new_markdown_cell
from releases import commit, git

from course_tools.classroom.checks import with_tables
from course_tools.cli import main
from course_tools.homework.assignment import Assignment, assignment
from course_tools.notebooks import folds, parts, reading
from course_utils.exercises import grade, lesson4

SOME_LESSONS = course.how_many(course.TAUGHT, ["04_and_gate"])


def made(folder, change=lambda cells: None):
    return assignment(private_notebook(folder, change)).notebook


def edit(i, old, new):
    def change(cells):
        assert old in cells[i].source
        cells[i].source = cells[i].source.replace(old, new)

    return change


def retag(i, *tags):
    return lambda cells: cells[i].metadata.update(tags=list(tags))


@cache
def source_of(lesson):
    with mock.patch("secrets.randbits", return_value=271828):
        return assignment(course.NOTEBOOKS / f"{lesson}.ipynb").notebook


@pytest.mark.parametrize("lesson", SOME_LESSONS)
def test_an_assignment_is_solved_from_its_own_cells_and_its_starters_earn_nothing(lesson):
    source = source_of(lesson)
    nbformat.validate(source)
    run(source)
    blank = run(released(source))
    tests = [cell for cell in source.cells if re.fullmatch(r"exercise_\d+", cell.id)]
    assert len(tests) == len(course.cells(lesson, "exercise")) > 0
    for test in tests:
        with pytest.raises(AssertionError, match="Not attempted"):
            exec(test.source, blank)


@pytest.mark.parametrize("lesson", SOME_LESSONS)
def test_the_students_copy_has_every_task_and_no_solution_hint_answer_or_link(lesson):
    copy = released(source_of(lesson))
    text = "\n".join(cell.source for cell in copy.cells)
    for starter in course.cells(lesson, "exercise"):
        assert starter.source in text
    assert text.count("YOUR ANSWER HERE") == text.count("**Problem ") == len(course.cells(lesson, "problem"))
    flawed = "".join(cell.source for cell in course.cells(lesson) if cell.id == "flaw-task")
    for exercise in course.exercises(lesson).values():
        lines = set(exercise.solution.splitlines()) - set(exercise.starter.splitlines())
        lines = {line for line in lines if line.strip() not in flawed}
        assert not [line for line in lines if len(line) > 20 and "import " not in line and line in text]
    for cell in parts.tagged(reading.read(course.NOTEBOOKS / f"{lesson}.ipynb"), "hints", "answer"):
        assert not [fold for fold in folds.find(cell) if fold.body in text]
    assert not re.search(r"\.ipynb|<details|seed=\d{5}", text)
    assert not any(cell.get("outputs") for cell in copy.cells)


def test_validating_a_blank_copy_does_not_report_success(monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")
    with pytest.raises(AssertionError, match="Not attempted"):
        run(released(source_of("04_and_gate")))


def test_handing_in_the_checks_own_answer_earns_nothing():
    definitions = "from course_utils.exercises import lesson4 as check"
    with pytest.raises(AssertionError, match="the check's own answer"):
        grade(lesson4.threshold_unit.right, "check.threshold_unit", 1, definitions)


def test_each_assignment_has_a_seed_of_its_own(tmp_path):
    first, second = (named(made(tmp_path), "exercise_1").source for _ in range(2))
    assert re.search(r"seed=\d+", first)[0] != re.search(r"seed=\d+", second)[0]


def test_links_to_notebooks_become_text_and_links_to_the_web_stay(tmp_path):
    links = "[lesson 8](08_kernels.ipynb#The-dual), [above](#Top) and [this](https://example.org/a.ipynb)"
    copy = made(tmp_path, edit(3, "scikit-learn", links))
    assert "lesson 8, above and [this](https://example.org/a.ipynb)" in named(copy, "exercise_1_task").source


def test_a_questions_picture_is_released_and_an_answers_is_not(tmp_path):
    def attach(cells):
        for cell, data in (cells[6], "UVVFU1RJT04="), (cells[7], "QU5TV0VS"):
            cell.source += "\n\n![](attachment:a.png)"
            cell.attachments = {"a.png": {"image/png": data}}

    source = made(tmp_path, attach)
    text = nbformat.writes(released(source))
    assert "UVVFU1RJT04=" in text and "QU5TV0VS" not in text
    assert "data:image/png;base64,QU5TV0VS" in named(source, "problem_1").source


def test_a_problems_figure_is_released_without_its_code_and_an_answers_figure_is_not(tmp_path):
    def draw(cells):
        for place, tag, data in (8, "answer", "QU5TV0VS"), (7, "problem", "UVVFU1RJT04="):
            output = nbformat.v4.new_output("display_data", {"image/png": data})
            cells.insert(place, new_code_cell("draw(w=2)", metadata={"tags": [tag]}, outputs=[output]))

    source = made(tmp_path, draw)
    text = nbformat.writes(released(source))
    assert "UVVFU1RJT04=" in text and "QU5TV0VS" not in text and "draw(" not in text
    assert "base64,QU5TV0VS" in named(source, "problem_1").source


def test_untagged_cells_are_named_with_the_tag_that_keeps_them_and_stay_private(tmp_path, capsys):
    def add(cells):
        cells[0].source += "\n\nDue on Friday."
        cells += [new_markdown_cell("Be kind about signs."), new_code_cell("scratch = 1"), new_code_cell("")]

    main(["homework", str(tmp_path / "a"), "4", str(private_notebook(tmp_path))])
    assert "Left out" not in capsys.readouterr().out
    main(["homework", str(tmp_path / "b"), str(private_notebook(tmp_path, add))])
    said = re.findall(r"starts '(.*)'.*tag it `setup`", capsys.readouterr().out)
    assert said == ["Due on Friday.", "Be kind about signs.", "scratch = 1"]
    source = (tmp_path / "b/source/week3/homework_week3.ipynb").read_text("utf-8")
    assert not re.search("Friday|kind about|scratch", source)


def test_the_files_that_the_students_cells_name_go_with_them_and_no_others(tmp_path):
    (tmp_path / "data").mkdir()
    for name in "data/y.csv", "a plot.png", "marks.csv", "answer.png":
        (tmp_path / name).write_text("1")

    def name_files(cells):
        cells[1].source += "\ny = np.loadtxt('data/y.csv')  # not 'marks.csv'"
        cells[3].source += "![](a%20plot.png) [all](week3.ipynb)"
        cells[7].source += "![](answer.png)"

    main(["homework", str(tmp_path / "course"), str(private_notebook(tmp_path, name_files))])
    copied = {path.name for path in (tmp_path / "course/source/week3").rglob("*.*")}
    assert copied == {"homework_week3.ipynb", "y.csv", "a plot.png"}


def test_a_function_of_the_setup_can_be_forbidden(tmp_path):
    def forbid(cells):
        cells[1].source += "\n%matplotlib inline\n\ndef given(y, y_hat):\n    return np.abs(y - y_hat).mean()"
        edit(2, '"sklearn"', "given")(cells)

    source = made(tmp_path, forbid)
    edit(1, "%matplotlib inline", "")(source.cells)
    named(source, "exercise_1_answer").source = "def mae(y, y_hat):\n    return given(y, y_hat)"
    with pytest.raises(AssertionError, match="uses `given`"):
        run(source)
    student = run(released(source))
    course.execute("def mae(y, y_hat):\n    return given(y, y_hat)", student)
    assert "uses `given`" in student["check_mae"](student["mae"]).message


def test_recording_a_notebooks_checks_keeps_their_advice_and_none_of_their_code(tmp_path):
    def split(cells):
        helper, _, check = cells[2].source.partition("check_mae =")
        cells[2].source = f"check_mae ={check}"
        cells[2].outputs = [nbformat.v4.new_output("stream", text="a private note")]
        cells.insert(2, new_code_cell(f"open('week3.ipynb').close()\n{helper}", metadata={"tags": ["check"]}))
        cells.insert(2, new_markdown_cell("a private note", metadata={"tags": ["check"]}))

    notebook = reading.read(private_notebook(tmp_path, split))
    before = nbformat.writes(notebook)
    copy = with_tables(notebook, tmp_path)
    nbformat.validate(copy)
    assert nbformat.writes(notebook) == before
    assert [cell.id for cell in copy.cells] == [cell.id for cell in notebook.cells[:2] + notebook.cells[4:]]
    assert not re.search(r"np\.mean|rng\.normal|private note", nbformat.writes(copy))
    check = run(copy)["check_mae"]
    assert check(lambda y, y_hat: np.abs(y - y_hat).mean()).status == "correct"
    assert check(lambda y, y_hat: np.abs(y - y_hat).sum()).cause == "You summed the errors; average them."


def test_a_valid_check_in_the_setup_is_given_whole_and_cannot_be_rebound(tmp_path):
    def share(cells):
        valid = 'shape=(), valid=lambda r, y, y_hat: "No." * int(r != np.abs(y - y_hat).mean())'
        cells[2].source = re.sub("right=.*", valid + ",", cells[2].source)
        retag(2, "setup")(cells)

    source = made(tmp_path, share)
    student = run(released(source))
    assert "No." in student["check_mae"](lambda y, y_hat: 9).message
    with pytest.raises(AssertionError):
        exec(named(source, "exercise_1").source, student | {"check_mae": None})


@pytest.mark.parametrize(
    "change, reason",
    [
        (retag(2, "setup"), "Tag that cell `check`"),
        (retag(2), "in a cell tagged `check`"),
        (retag(1), "name 'np' is not defined"),
        (retag(3, "solution"), "states its task"),
        (retag(5), "needs a cell tagged `solution`"),
        (retag(6, "problem", "points:many"), "`points:3`"),
        (edit(2, "rng.normal(size=n).round(1)}", "type('Own', (float,), {})(n)}"), "must be data"),
        (edit(3, "Do not", "<details>Use np.abs.</details> Do not"), "a cell of its own"),
        (edit(4, "check_mae(mae)", ""), "must call its check"),
        (edit(4, "...", "np.abs(y - y_hat).mean()"), "already passes"),
        (edit(5, ".mean()", ".sum()"), "You summed the errors"),
        (edit(5, "def mae", "def other"), "does not define `mae`"),
        (edit(1, "import numpy", "import secret\nimport numpy"), "imports `secret`, a file of your own"),
        (edit(2, "def predictions", "open('secret.py').close()\ndef predictions"), "The students get it too"),
        (lambda cells: cells.insert(7, new_code_cell("draw()", metadata={"tags": ["problem"]})), "no figure"),
        (list.clear, "no cell tagged"),
    ],
)
def test_an_unfit_notebook_is_refused_with_the_reason_and_nothing_is_written(tmp_path, change, reason):
    path = private_notebook(tmp_path, change)
    (tmp_path / "secret.py").touch()
    problem = new_markdown_cell("Why?", metadata={"tags": ["problem"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[problem]), fit := tmp_path / "fit.ipynb")
    with pytest.raises(SystemExit, match=re.escape(reason)):
        main(["homework", str(tmp_path / "course"), str(fit), str(path)])
    assert not (tmp_path / "course").exists()


def test_two_notebooks_with_one_name_are_refused(tmp_path):
    path = private_notebook(tmp_path).rename(tmp_path / "04_and_gate.ipynb")
    with pytest.raises(SystemExit, match="Rename one"):
        main(["homework", str(tmp_path / "course"), "4", str(path)])


def test_by_default_every_taught_lesson_is_set(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(
        "course_tools.homework.homework.assignment",
        lambda path, _: Assignment(source_of("04_and_gate"), {}, []),
    )
    main(["homework", str(tmp_path)])
    assert (
        sorted(path.parent.name for path in tmp_path.glob("source/*/*.ipynb")) == course.TAUGHT + course.LABS
    )
    assert "solutions are public" in capsys.readouterr().out


def test_a_second_run_changes_nothing_and_says_what_it_kept(tmp_path, capsys):
    folder = tmp_path / "course"
    main(["homework", str(folder), "4"])
    (folder / "source/04_and_gate/homework_04_and_gate.ipynb").rename(
        folder / "source/04_and_gate/mine.ipynb"
    )
    (folder / "nbgrader_config.py").write_text("# mine")
    (folder / "submitted/work.ipynb").write_text("theirs")
    before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    capsys.readouterr()
    main(["homework", str(folder), "4", str(private_notebook(tmp_path))])
    after = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    assert after.pop(folder / "source/week3/homework_week3.ipynb") and after == before
    said = capsys.readouterr().out
    assert "Kept your source/04_and_gate" in said and "Kept your nbgrader_config.py" in said
    assert "c.Autograde.sanitize_preprocessors" in said


def test_a_homework_folder_ignores_itself_and_the_command_says_so(tmp_path, capsys):
    git(tmp_path, "init")
    main(["homework", str(tmp_path / "course"), "4"])
    assert "git ignore all of it" in capsys.readouterr().out
    (tmp_path / "course/gradebook.csv").write_text("marks")
    assert git(tmp_path, "status", "--porcelain").stdout == ""


def test_a_homework_folder_that_git_tracks_is_left_alone(tmp_path, capsys):
    (tmp_path / "course").mkdir()
    (tmp_path / "course/notes.txt").write_text("mine")
    commit(tmp_path)
    main(["homework", str(tmp_path / "course"), "4"])
    assert "Keep that repository private" in capsys.readouterr().out
    assert "course/source/" in git(tmp_path, "status", "--porcelain").stdout


def test_a_folder_s_own_gitignore_keeps_its_lines(tmp_path):
    git(tmp_path, "init")
    (tmp_path / "course").mkdir()
    (tmp_path / "course/.gitignore").write_text("*.bak")
    main(["homework", str(tmp_path / "course"), "4"])
    assert "*.bak" in (tmp_path / "course/.gitignore").read_text().splitlines()
    assert git(tmp_path, "status", "--porcelain").stdout == ""
