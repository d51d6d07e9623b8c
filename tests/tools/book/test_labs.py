"""A lab's page shows its tasks, and sends the reader to the notebook for each step."""

import course
import nbformat
import pytest

from course_tools.book import lesson_page
from course_tools.book.contents import Book, Lesson
from course_tools.classroom import students
from course_tools.classroom.coverage import WHOLE_COURSE
from course_tools.notebooks import reading


@pytest.mark.parametrize("solutions", [True, False])
def test_each_step_links_to_the_notebook_and_the_worked_analysis_is_a_solution(tmp_path, solutions):
    path = course.NOTEBOOKS / "lab_1_cars.ipynb"
    view = students.for_students(reading.read(path), path, solutions=solutions).notebook
    lesson = Lesson(path, view, solutions, binder=None)
    book = Book("A book", [lesson], tmp_path, 1, False, {}, WHOLE_COURSE, tmp_path)
    page, _ = lesson_page.make(book, lesson, view)
    steps = [cell.source for cell in page.cells if "book-step" in cell.source]
    assert len(steps) == 7 and all('href="notebooks/lab_1_cars.ipynb"' in step for step in steps)
    text = nbformat.writes(page)
    assert (
        "Not attempted" not in text and ("I recommend" in text) == ("image/png;base64" in text) == solutions
    )
