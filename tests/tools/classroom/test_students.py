"""What students are given of a notebook."""

import course
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from course_tools.classroom import lessons, students
from course_tools.errors import CourseError
from course_tools.notebooks import parts, reading, stamps

LESSON = course.NOTEBOOKS / "05_max_margin.ipynb"


def code(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)}, outputs=[new_output("stream", text="out")])


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def view(notebook, solutions):
    return students.for_students(notebook, course.ROOT / "mine.ipynb", solutions=solutions).notebook


@pytest.mark.parametrize(("solutions", "kept"), [(True, "s ... h S p f A F"), (False, "s ... h p f")])
def test_students_never_get_a_check_and_get_solutions_only_when_asked(solutions, kept):
    cells = [code("s", "setup"), code("C", "setup", "check"), code("...", "exercise"), text("h", "hints")]
    cells += [text("S", "solution"), text("p", "problem"), code("f", "problem")]
    cells += [text("A", "answer"), code("F", "answer")]
    notebook = new_notebook(cells=cells, metadata={"widgets": {"state": "S"}})
    given = view(notebook, solutions)
    assert [cell.source for cell in given.cells] == kept.split()
    assert given.cells[1].outputs == [] and given.metadata == {}
    assert len(notebook.cells) == 9 and notebook.cells[2].outputs
    (problem,) = parts.problems(notebook)
    assert [problem.question, problem.figure, problem.answer, problem.answer_figure] == cells[-4:]


@pytest.mark.parametrize("has_sources", [True, False])
def test_an_answer_in_a_lesson_gives_way_to_its_starter(has_sources, tmp_path, monkeypatch):
    if not has_sources:
        monkeypatch.setattr(lessons, "ROOT", tmp_path)
    worked = reading.read(LESSON)
    for exercise in parts.exercises(worked):
        exercise.starter.source = f"{exercise.code}\n{exercise.starter.source.splitlines()[-1]}"
    given = view(worked, solutions=False)
    assert given == view(reading.read(LESSON), solutions=False)
    assert stamps.is_untouched(given)


@pytest.mark.parametrize(
    "body",
    ["return 1", "return 1  # replace the ...", '"""Fill in the ..."""\n    return 1', "return x[..., 0]"],
)
def test_an_answer_with_no_known_starter_is_named(body):
    with pytest.raises(CourseError, match="'def f\\(x\\):' has no `...` left"):
        view(new_notebook(cells=[code(f"def f(x):\n    {body}", "exercise")]), True)


def test_a_lesson_s_cell_that_was_made_into_another_exercise_does_not_get_the_old_starter():
    mine = reading.read(LESSON)
    parts.exercises(mine)[0].starter.source = "def f(x):\n    return 1\n\ncheck_mine(f)"
    with pytest.raises(CourseError, match="def f"):
        view(mine, True)


def test_a_starter_to_mend_needs_no_blank_if_it_is_as_built_or_is_tagged():
    built = stamps.stamp(new_notebook(cells=[code("flawed()", "exercise")]))
    for notebook in (built, new_notebook(cells=[code("flawed()", "exercise", "starter")])):
        assert view(notebook, False).cells[0].source == "flawed()"
