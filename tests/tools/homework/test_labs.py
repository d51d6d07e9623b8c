"""`homework` for notebooks with `work` cells, which are marked by hand."""

import re

import course
import nbformat
import pytest
from homework_example import MAE, named, private_notebook, released
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from nbgrader.api import Gradebook
from tools.homework.folders import (
    assert_keeps_secrets,
    feedback,
    follow,
    gradebook,
    hand_in,
    handed_back,
    table,
    zipped,
)

from course_tools.cli import main
from course_tools.errors import CourseError
from course_tools.homework.assignment import assignment

PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2]);"
many_kernels = pytest.mark.skipif(not course.ALL, reason="runs nbgrader, so only --all runs it")


def tagged(cell, *tags):
    cell.metadata.tags = list(tags)
    return cell


def add_steps(cells):
    solved = new_code_cell("secret = 1", outputs=[new_output("stream", name="stdout", text="secret")])
    cells += [
        new_markdown_cell("Plot the residuals."),
        tagged(solved, "work", "points:4"),
        tagged(new_code_cell("assert True"), "checkpoint"),
        new_markdown_cell("Mend this."),
        tagged(new_code_cell("given = 1"), "work", "starter"),
        new_markdown_cell("Say what you see."),
        tagged(new_markdown_cell("A secret U."), "work", "points:1"),
        tagged(new_markdown_cell("The rubric."), "setup"),
    ]


@pytest.mark.parametrize("name", course.LABS)
def test_a_lab_keeps_its_order_and_loses_its_hints_and_worked_analysis(name):
    made = assignment(course.NOTEBOOKS / f"{name}.ipynb")
    nbformat.validate(made.notebook)
    copy = released(made.notebook)
    marked = [cell for cell in copy.cells if cell.metadata.nbgrader.grade]
    assert [(cell.id, cell.metadata.nbgrader.points) for cell in marked] == [
        (f"step_{n}", 5) for n in range(1, 8)
    ]
    assert not any(cell.metadata.nbgrader.locked for cell in marked) and made.left_out == []
    code = [cell.source for cell in course.cells(name) if cell.cell_type == "code" and cell.id != "worked"]
    assert [cell.source.strip() for cell in copy.cells if cell.cell_type == "code"] == code
    assert copy.cells[-1].source.startswith("## Rubric")
    assert not re.search(r"<details|\.ipynb|worked", nbformat.writes(copy))


def test_an_instructor_s_own_solution_is_in_the_source_and_not_in_the_release(tmp_path):
    source = assignment(private_notebook(tmp_path, add_steps)).notebook
    assert "secret = 1" in named(source, "step_1").source and named(source, "step_3").source == "A secret U."
    copy = released(source)
    assert "secret" not in nbformat.writes(copy) and named(copy, "step_2").source.strip() == "given = 1"
    assert named(copy, "step_1_task").source.endswith("*(4 points)*")
    assert named(copy, "lab_3").source == "assert True" and named(copy, "lab_3").metadata.nbgrader.locked


@pytest.mark.parametrize(
    "change, complaint",
    [
        (lambda cells: cells.pop(-3), "`work` cell 3: The cell just above it"),
        (lambda cells: tagged(cells[-8], "solution"), "`work` cell 1: The cell just above it"),
        (lambda cells: tagged(cells[-7], "Work", "setup"), "Tag it `work`"),
    ],
)
def test_a_step_with_no_task_or_a_misspelled_tag_is_refused(tmp_path, change, complaint):
    with pytest.raises(CourseError, match=complaint):
        assignment(private_notebook(tmp_path, lambda cells: (add_steps(cells), change(cells))))


def count_pictures(folder, name, student):
    page = (folder / f"feedback/{student}/{name}/homework_{name}.html").read_text("utf-8")
    return page.partition("<body>")[2].count("data:image/png;base64,")


@many_kernels
def test_the_marker_and_the_student_see_a_lab_s_figures_and_verdicts(tmp_path):
    name = "lab_1_cars"
    folder = follow(f"homework class lab_1\ncd class\nnbgrader generate_assignment {name}", tmp_path)

    def work(notebook):
        named(notebook, "step_1").source = PLOT
        named(notebook, "step_6").source = "final_model = lambda rows: np.full(len(rows), 23.0)"
        named(notebook, "step_7").source = "My conclusion."

    hand_in(folder, name, "ada", [], work)
    hand_in(folder, name, "bo", [], lambda notebook: notebook.cells.insert(8, new_code_cell(PLOT)))
    follow(f"nbgrader autograde {name}", folder)
    marked = nbformat.read(folder / f"autograded/ada/{name}/homework_{name}.ipynb", 4)
    (first_step,) = [cell for cell in marked.cells if cell.metadata.nbgrader.grade_id == "step_1"]
    assert "image/png" in first_step.outputs[0].data
    with Gradebook(f"sqlite:///{folder}/gradebook.db") as book:
        grade = book.find_grade("step_1", f"homework_{name}", name, "ada")
        grade.manual_score, grade.needs_manual_grade = 4, False
        book.db.commit()

    follow(f"nbgrader export\nnbgrader generate_feedback {name}", folder)
    to_review = {who: re.findall(r"step_(\d)", text) for who, text in gradebook(folder, "to_review").items()}
    assert to_review == {"ada": list("67"), "bo": list("1234567")}
    assert count_pictures(folder, name, "ada") == count_pictures(folder, name, "bo") == 1
    page = feedback(folder, name, "ada")
    assert (
        "On the 92 held-back cars" in page and "4.0 / 5.0" in page and "Not marked yet: 10 of the 35" in page
    )

    handed_in = (folder / f"submitted/ada/{name}/homework_{name}.ipynb").read_text("utf-8")
    members = {"ada_1_91_lab.ipynb": handed_in}
    (folder / "class.csv").write_text("Student,ID,Lab 1: cars (5)\nPoints Possible,,70\nAda,1,\n")
    sheet = ["--sheet", str(folder / "class.csv")]
    main(["collect", str(folder), name, zipped(folder / "all.zip", members), *sheet])
    follow(f"nbgrader autograde {name}", folder)
    with Gradebook(f"sqlite:///{folder}/gradebook.db") as book:
        for grade in book.find_submission_notebook(f"homework_{name}", name, "ada_1").grades:
            grade.manual_score, grade.needs_manual_grade = 4, False
        book.db.commit()
    main(["hand-back", str(folder), name])
    assert [row["Lab 1: cars (5)"] for row in table(folder / f"hand-back/{name}/marks.csv")] == ["56.00"]
    [notebook] = handed_back(folder, name).values()
    assert "image/png" in notebook and "On the 92 held-back cars" in notebook


@many_kernels
def test_beside_an_exercise_a_step_s_feedback_has_its_figure_and_not_what_it_printed(tmp_path):
    private_notebook(tmp_path, add_steps)
    folder = follow("homework class week3.ipynb\ncd class\nnbgrader generate_assignment week3", tmp_path)

    def work(notebook):
        named(notebook, "step_1").source = f"print('PRIN' + 'TED')\n{PLOT}"

    hand_in(folder, "week3", "ada", [MAE], work)
    follow("nbgrader autograde week3\nnbgrader generate_feedback week3", folder)
    page = feedback(folder, "week3", "ada")
    assert count_pictures(folder, "week3", "ada") == 1 and "PRINTED" not in page and "secret" not in page
    assert_keeps_secrets(page, folder, "week3")
