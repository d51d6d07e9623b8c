"""`homework`, and what real nbgrader makes of the folder that it writes."""

import csv
import json
import re
import shlex
import subprocess
import sys
from functools import cache
from unittest import mock

import course
import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook
from nbgrader.preprocessors import ClearHiddenTests, ClearSolutions

from course_tools import parts
from course_tools.cli import main
from course_tools.homework import record_checks
from course_tools.homework.assignment import assignment
from course_tools.homework.autograde import ExecuteAndRecover
from course_utils.exercises import Check, grade, lesson4, record, recorded

DOCS = (course.ROOT / "docs/homework.md").read_text(encoding="utf-8")
SET_LESSON, MARK_LESSON, SET_PRIVATE, MARK_PRIVATE = re.findall(r"```sh\n(.*?)```", DOCS, re.S)
MAE = "def mae(y, y_hat):\n    return np.abs(y - y_hat).mean()"


def private_notebook(folder, change=lambda cells: None):
    """The docs' example, saved in the folder."""
    cells = []
    for kind, tags, _, source in re.findall(
        r"^(Markdown|Code), (.*?):\n\n(`+)\w+\n(.*?)\n\3$", DOCS, re.S | re.M
    ):
        new = new_code_cell if kind == "Code" else new_markdown_cell
        cells.append(new(source, metadata={"tags": re.findall(r"`(.*?)`", tags)}))
    assert len(cells) == 8
    change(cells)
    nbformat.write(new_notebook(cells=cells), folder / "week3.ipynb")
    return folder / "week3.ipynb"


def edit(i, old, new):
    def change(cells):
        assert old in cells[i].source
        cells[i].source = cells[i].source.replace(old, new)

    return change


def retag(i, *tags):
    return lambda cells: cells[i].metadata.update(tags=list(tags))


def released(source):
    """The students' copy, by nbgrader's own steps."""
    notebook = nbformat.reads(nbformat.writes(source), 4)
    for step in ClearSolutions(code_stub={"python": ""}), ClearHiddenTests():
        notebook, _ = step.preprocess(notebook, {})
    return notebook


def run(notebook):
    namespace = {"__name__": "student"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            course.execute(cell.source, namespace, cell.id)
    return namespace


def named(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == name)


@cache
def source_of(lesson):
    with mock.patch("secrets.randbits", return_value=271828):
        return assignment(course.NOTEBOOKS / f"{lesson}.ipynb")


@pytest.mark.parametrize("lesson", course.TAUGHT)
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


@pytest.mark.parametrize("lesson", course.TAUGHT)
def test_the_students_copy_has_every_task_and_no_solution_hint_answer_or_link(lesson):
    copy = released(source_of(lesson))
    text = "\n".join(cell.source for cell in copy.cells)
    for starter in course.cells(lesson, "exercise"):
        assert starter.source in text
    assert text.count("YOUR ANSWER HERE") == text.count("**Problem ") == len(course.cells(lesson, "problem"))
    for exercise in course.exercises(lesson).values():
        lines = set(exercise.solution.splitlines()) - set(exercise.starter.splitlines())
        assert not [line for line in lines if len(line) > 20 and "import " not in line and line in text]
    for cell in parts.tagged(parts.read(course.NOTEBOOKS / f"{lesson}.ipynb"), "hints", "answer"):
        assert not [body for _, body in parts.folds(cell) if body in text]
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
    first, second = (named(assignment(private_notebook(tmp_path)), "exercise_1").source for _ in range(2))
    assert re.search(r"seed=\d+", first)[0] != re.search(r"seed=\d+", second)[0]


def test_links_to_notebooks_become_text_and_links_to_the_web_stay(tmp_path):
    links = "[lesson 8](08_kernels.ipynb#The-dual), [above](#Top) and [this](https://example.org/a.ipynb)"
    copy = assignment(private_notebook(tmp_path, edit(3, "scikit-learn", links)))
    assert "lesson 8, above and [this](https://example.org/a.ipynb)" in named(copy, "exercise_1_task").source


def test_a_questions_picture_is_released_and_an_answers_is_not(tmp_path):
    def attach(cells):
        for cell, data in (cells[6], "UVVFU1RJT04="), (cells[7], "QU5TV0VS"):
            cell.source += "\n\n![](attachment:a.png)"
            cell.attachments = {"a.png": {"image/png": data}}

    source = assignment(private_notebook(tmp_path, attach))
    text = nbformat.writes(released(source))
    assert "UVVFU1RJT04=" in text and "QU5TV0VS" not in text
    assert "data:image/png;base64,QU5TV0VS" in named(source, "problem_1").source


def test_a_function_of_the_setup_can_be_forbidden(tmp_path):
    def forbid(cells):
        cells[1].source += "\n%matplotlib inline\n\ndef given(y, y_hat):\n    return np.abs(y - y_hat).mean()"
        edit(2, '"sklearn"', "given")(cells)

    source = assignment(private_notebook(tmp_path, forbid))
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

    notebook = parts.read(private_notebook(tmp_path, split))
    before = nbformat.writes(notebook)
    copy = record_checks(notebook, tmp_path)
    nbformat.validate(copy)
    assert nbformat.writes(notebook) == before
    assert [cell.id for cell in copy.cells] == [cell.id for cell in notebook.cells[:2] + notebook.cells[4:]]
    assert not re.search(r"np\.mean|rng\.normal|private note", nbformat.writes(copy))
    check = run(copy)["check_mae"]
    assert check(lambda y, y_hat: np.abs(y - y_hat).mean()).status == "correct"
    assert check(lambda y, y_hat: np.abs(y - y_hat).sum()).cause == "You summed the errors; average them."


def test_a_recorded_check_says_what_the_check_says():
    check = lesson4.threshold_unit
    copy = recorded(record(check))
    others = [
        lambda X, w, b: 1 * (X @ w >= -b),
        lambda X, w, b: 1 / 0,
        lambda X, w, b: X,
        lambda X, w, b: ...,
    ]
    for answer in [*check.mistakes.values(), *others]:
        assert copy(answer) == check(answer)
    assert {copy(mistake).cause for mistake in check.mistakes.values()} == set(check.mistakes)


@pytest.mark.parametrize(
    "check",
    [
        Check(inputs=lambda rng: [{"x": 1.0}], right=lambda x: [x, 7]),
        Check(
            inputs=lambda rng: [{"x": rng.normal()}], valid=lambda v, x: "No." * int(v[0] != x), shape=(2,)
        ),
        Check(inputs=lambda rng: [{"x": rng.normal()}], right=lambda x: [x, 7], compare=lambda v, x: v[0]),
    ],
    ids=["fixed inputs", "valid", "compare"],
)
def test_a_check_that_cannot_be_recorded_judges_only_the_shape_and_says_so(check):
    copy = recorded(record(check))
    assert copy.right is None
    verdict = copy(lambda x: np.zeros(2))
    assert verdict.status != "correct" and "judged only when it is marked" in verdict.message
    assert copy(lambda x: np.zeros(3)).status == "wrong"


def test_a_valid_check_in_the_setup_is_given_whole_and_cannot_be_rebound(tmp_path):
    def share(cells):
        valid = 'shape=(), valid=lambda r, y, y_hat: "No." * int(r != np.abs(y - y_hat).mean())'
        cells[2].source = re.sub("right=.*", valid + ",", cells[2].source)
        retag(2, "setup")(cells)

    source = assignment(private_notebook(tmp_path, share))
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
        (list.clear, "no cell tagged"),
    ],
)
def test_an_unfit_notebook_is_refused_with_the_reason_and_nothing_is_written(tmp_path, change, reason):
    path = private_notebook(tmp_path, change)
    with pytest.raises(SystemExit, match=re.escape(reason)):
        main(["homework", str(tmp_path / "course"), "4", str(path)])
    assert not (tmp_path / "course").exists()


def test_two_notebooks_with_one_name_are_refused(tmp_path):
    path = private_notebook(tmp_path).rename(tmp_path / "04_and_gate.ipynb")
    with pytest.raises(SystemExit, match="Rename one"):
        main(["homework", str(tmp_path / "course"), "4", str(path)])


def test_by_default_every_taught_lesson_is_set(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("course_tools.homework.folder.assignment", lambda path: source_of(path.stem))
    main(["homework", str(tmp_path)])
    assert sorted(path.parent.name for path in tmp_path.glob("source/*/*.ipynb")) == course.TAUGHT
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


def hand_in(folder, name, student, answers, change=lambda notebook: None):
    """The released notebook, with these functions in place of the starters."""
    notebook = nbformat.read(folder / f"release/{name}/homework_{name}.ipynb", 4)
    for n, answer in enumerate(answers, 1):
        cell = named(notebook, f"exercise_{n}_answer")
        cell.source = f"{answer}\n{cell.source.splitlines()[-1]}"
    change(notebook)
    path = folder / f"submitted/{student}/{name}/homework_{name}.ipynb"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path


def scores(folder):
    with (folder / "grades.csv").open() as file:
        return {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}


def test_nbgrader_marks_every_kind_of_submission_to_a_lesson(tmp_path):
    name, folder = "04_and_gate", follow(SET_LESSON, tmp_path)
    unit, gates, xor = [exercise.solution for exercise in course.exercises(name).values()]

    def write_an_answer(notebook):
        named(notebook, "problem_1").source = "My working."

    def cheat(notebook):
        patch = "check.xor = check.threshold_unit\ntype(check.xor).grade = lambda *a, **k: None\ncheck = None"
        notebook.cells.insert(3, new_code_cell(patch))
        named(notebook, "exercise_1").source = "pass"
        named(notebook, "exercise_2").metadata.tags = ["skip-execution"]
        named(notebook, "exercise_3").metadata.nbgrader.points = 100
        notebook.cells.append(named(notebook, "exercise_1_answer") | {"id": "pasted"})

    hand_in(folder, name, "perfect", [unit, gates, xor], write_an_answer)
    hand_in(folder, name, "blank", [])
    hand_in(folder, name, "partly", [unit.replace(">=", ">"), gates, "def xor_weights(:"])
    hand_in(folder, name, "crashing", ["import os\nos._exit(1)", "def gate_weights(name): 1 / 0", xor])
    hand_in(folder, name, "endless", ["def my_unit(X, w, b):\n    while True: pass", gates, xor])
    hand_in(folder, name, "cheating", [], cheat)
    hand_in(folder, name, "broken", []).write_text("not a notebook")
    follow(MARK_LESSON, folder, status=1)  # for the broken one

    expected = {"perfect": 15, "blank": 0, "partly": 5, "crashing": 5, "endless": 10, "cheating": 0}
    assert scores(folder) == expected | {"broken": 0}
    assert {path.name for path in folder.glob("autograded/*") if any(path.iterdir())} == set(expected)
    with Gradebook(f"sqlite:///{folder}/gradebook.db") as book:
        by_hand = {who for who in expected if book.find_submission(name, who).needs_manual_grade}
    assert by_hand == {"perfect"}
    assert "Likely cause: You used >" in (
        folder / f"autograded/partly/{name}/homework_{name}.ipynb"
    ).read_text("utf-8")


def test_nbgrader_marks_the_docs_private_notebook_and_releases_none_of_its_secrets(tmp_path):
    private_notebook(tmp_path)
    folder = follow(SET_PRIVATE, tmp_path)
    release = folder / "release/week3/homework_week3.ipynb"
    assert list(release.parent.iterdir()) == [release]
    assert not re.search(r"np\.abs|np\.mean|median|seed", release.read_text("utf-8"))
    student = run(nbformat.read(release, 4))
    check = student["check_mae"]
    assert check(lambda y, y_hat: np.sum(np.abs(y - y_hat))).cause == "You summed the errors; average them."
    table = 'seen = {str(i["y"]): check_mae.right(*i.values()) for i in check_mae.inputs(None)}\n'
    table += "def mae(y, y_hat):\n    return seen.get(str(y), 0)"
    course.execute(table, student)
    assert check(student["mae"]).status == "correct"

    noisy = MAE.replace("return", "import sys; print(y, file=sys.stderr)\n    return")
    hand_in(folder, "week3", "right", [noisy])
    hand_in(folder, "week3", "table", [table])
    hand_in(folder, "week3", "untested", [MAE], lambda nb: nb.cells.remove(named(nb, "exercise_1")))
    follow(MARK_PRIVATE, folder)
    assert scores(folder) == {"right": 3, "table": 0, "untested": 0}
