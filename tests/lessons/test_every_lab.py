"""What holds for every lab: its layout, its checkpoints before any work, and its worked analysis."""

import re

import course
import nbformat
import numpy as np
import pytest
from course import LABS, cells, tags
from nbformat.v4 import new_code_cell

from course_tools.classroom import lessons, students
from course_tools.cli import main
from course_tools.notebooks import edits, parts, reading, stamps
from course_tools.notebooks.ancestry import Ancestor
from course_tools.notebooks.merge import merge
from course_utils.exercises.labs import lab1, worked
from lessons import labs

every_lab = pytest.mark.parametrize("name", LABS)


def read(name):
    return reading.read(course.NOTEBOOKS / f"{name}.ipynb")


@every_lab
def test_each_step_has_a_task_an_empty_cell_hints_and_a_row_of_the_rubric(name):
    *coded, conclusion = parts.steps(read(name))
    (rubric,) = [cell.source for cell in cells(name) if cell.id == "rubric"]
    for n, step in enumerate([*coded, conclusion], 1):
        assert step.task.source.startswith(f"## Step {n}: ")
        row = re.search(rf"^\| {n} \|(.*)", rubric, re.M)[1]
        assert sum(map(int, re.findall(r"\((\d)\)", row))) == 5
    assert all(re.fullmatch(r"# Step \d: .*", step.work.source) for step in coded)
    assert len(cells(name, "hints")) == len(coded) and conclusion.work.cell_type == "markdown"


@every_lab
def test_the_lesson_that_a_lab_follows_links_to_it(name):
    (before,) = lessons.listed()[name].needs
    assert f"]({name}.ipynb)" in cells(before)[-1].source


@every_lab
def test_a_checkpoint_waits_only_for_variables_that_the_tasks_above_it_have_named(name):
    lab, text = course.run(name).lab, ""
    for cell in cells(name):
        if "checkpoint" in tags(cell):
            found = labs.verdict(eval(cell.source.removesuffix("()"), {"lab": lab}), vars(course.run(name)))
            wanted = re.findall(r"`\w+`", found.message)
            assert found.status == "not attempted" and wanted
            assert [variable for variable in wanted if variable not in text] == []
        elif not tags(cell):
            text += cell.source


@every_lab
def test_a_checkpoint_answers_any_value_with_a_verdict(name):
    sound = vars(labs.analyses(name)[0])
    odd = [
        None,
        "text",
        [],
        {"a": 1},
        np.nan,
        -77.7,
        np.zeros((2, 3, 4)),
        [1, "a"],
        len,
        lambda: 1,
        lambda x: x,
    ]
    for cell in cells(name, "checkpoint"):
        check = eval(cell.source.removesuffix("()"), {"lab": course.run(name).lab})
        wanted = re.findall(r"`(\w+)`", labs.verdict(check, {}).message)
        for variable in wanted[-course.how_many(len(wanted), 1) :]:
            for value in odd[: course.how_many(len(odd), 2)]:
                found = labs.verdict(check, sound | {variable: value})
                assert found.status == "wrong", (variable, value)


@every_lab
def test_the_worked_analysis_passes_every_checkpoint_and_shows_its_code_and_figures(name):
    for analysis in labs.analyses(name):
        assert analysis.page.text.count("Correct. ") == len(cells(name, "checkpoint"))
        assert "different models" not in analysis.page.text
        folds = analysis.page.select("details")
        assert [fold.summary.text[:6] for fold in folds] == [f"Step {n}" for n in range(1, 8)]
        for fold, step in zip(folds, parts.steps(read(name))):
            assert bool(fold.select("img[alt*=against]")) == ("**plot**" in step.task.source.lower())


@pytest.mark.parametrize("name", course.how_many(LABS, quick=LABS[:1]))
def test_the_code_that_the_worked_analysis_shows_runs_as_a_student_s_own(name):
    analysis = labs.analyses(name)[0]
    variables = {}
    for block in analysis.page.select(".highlight"):
        exec(block.text, variables)
    variables["plt"].close("all")
    labs.assert_passes(name, variables)


def test_a_worked_analysis_neither_reads_nor_changes_the_notebook_s_variables_or_figures():
    import matplotlib.pyplot as plt

    notebook = {"worked": worked, "min": 3, "a": "theirs"}
    source = "def f():\n    yield '## One'\n    a = min(1, 2)\n    print('<b>')\n    yield f'It is {a}.'\n"
    theirs = plt.figure()
    course.execute(source + "shown = worked(f)", notebook)
    html = notebook["shown"]._repr_html_()
    assert "It is 1." in html and "&lt;b&gt;" in html and "<img" not in html
    assert notebook["a"] == "theirs" and plt.fignum_exists(theirs.number)
    plt.close(theirs)


def test_only_a_second_different_model_is_told_what_it_does_to_the_test_set():
    analysis = labs.analyses("lab_1_cars")[0]
    with labs._models.looks_not_counted():
        messages = []
        for final_model in [analysis.final_model, analysis.final_model, analysis.model]:  # noqa: B007
            messages.append(lab1.check_held_back().message)
    assert ["2 different models" in message for message in messages] == [False, False, True]


def worked_in(name):
    notebook = read(name)
    for step in parts.steps(notebook):
        step.work.source += f"\nmy_secret = {step.work.id!r}"
    return notebook


@every_lab
def test_students_get_neither_the_worked_analysis_nor_what_was_saved_in_the_steps(name):
    path = course.NOTEBOOKS / f"{name}.ipynb"
    text = nbformat.writes(students.for_students(worked_in(name), path).notebook)
    assert not re.search(r"my_secret|worked_analysis|base64|I recommend", text)
    with_solutions = nbformat.writes(students.for_students(worked_in(name), path, solutions=True).notebook)
    assert "I recommend" in with_solutions and "my_secret" not in with_solutions


def test_work_saved_in_notebooks_is_never_adopted_into_the_source(tmp_path):
    name = LABS[0]
    nbformat.write(worked_in(name), tmp_path / f"{name}.ipynb")
    found = edits.compare(course.ROOT / f"lessons/{name}.md", tmp_path / f"{name}.ipynb")
    assert len(found.changes) == 7 and "my_secret" not in nbformat.writes(found.lesson)


@pytest.mark.parametrize("keeps_ids", [True, False])
@every_lab
def test_a_correction_leaves_the_student_s_cells_and_added_cells_in_their_places(name, keeps_ids):
    theirs, corrected = worked_in(name), read(name)
    for step in parts.steps(theirs)[:-1]:
        step.work.source = f"mine = {step.work.id!r}"  # without even the comment
        theirs.cells.insert(theirs.cells.index(step.work) + 1, new_code_cell(f"added = {step.work.id!r}"))
    for step in parts.steps(corrected):
        step.task.source += " A correction."
    expected = [cell.source + " A correction." * cell.source.startswith("## Step") for cell in theirs.cells]
    if not keeps_ids:
        for n, cell in enumerate(theirs.cells):
            cell.id = f"new-{n}"
    merged = merge(Ancestor(stamps.hashes(read(name))), theirs, corrected)
    assert [entry.cell.source for entry in merged] == expected and not any(entry.clash for entry in merged)


def test_a_folder_may_still_be_called_lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["export", "lab", "lab_1", "--handout"])
    page = (tmp_path / "lab/lab_1_cars.html").read_text(encoding="utf-8")
    assert "Rubric" in page and "I recommend" not in page and "Not attempted" not in page
