"""The words that a lesson gives the book in place of its own."""

import re

import course
import pytest

from course_tools.book import wording
from course_tools.errors import CourseError


def test_a_cell_can_give_the_book_words_of_its_own():
    text = (
        "Run it.\nThen wait. Go on.\n\n<!-- book: Run ... wait. => Press **Check**. -->\n<!-- book: on => -->"
    )
    assert wording.for_the_book(text).strip() == "Press **Check**. Go ."
    with pytest.raises(CourseError, match="other words for 'Run ... wait.'"):
        wording.for_the_book(text.replace("Then wait", "Then rest"))


@pytest.mark.parametrize("lesson", course.LESSONS)
def test_no_page_tells_its_reader_to_do_what_only_a_notebook_can(lesson):
    text = " ".join(wording.for_the_book(c.source) for c in course.cells(lesson) if c.cell_type == "markdown")
    pattern = (
        r"Run All|Shift \+ Enter|[Rr]un (the|all the|this) cell|Kernel ▸|File ▸|that tool|\*\*delete\*\*"
    )
    assert not re.findall(pattern, text)
