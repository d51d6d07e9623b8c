"""The examples of docs/exercises.md do what it says."""

import re
from dataclasses import fields

import course
import pytest

from course_utils.exercises import Check

PAGE = (course.ROOT / "docs" / "exercises.md").read_text(encoding="utf-8")


def test_the_examples_run_and_show_what_the_page_shows():
    cell, shown = {}, 0
    for code, output in re.findall(r"```python\n(.*?)```(?:\n\n```text\n(.*?)\n```)?", PAGE, re.S):
        course.execute(code, cell)
        if output:
            assert eval(code.splitlines()[-1], cell).message == output
            shown += 1
    assert shown == 2
    check = cell["check_mae"]
    assert [check(mistake).cause for mistake in check.mistakes.values()] == list(check.mistakes)
    with pytest.raises(AssertionError, match="mean_absolute_error"):
        check.grade(cell["mean_absolute_error"])


def test_every_argument_is_in_the_table():
    first_column = " ".join(re.findall(r"^\| (.*?) \|", PAGE, re.M))
    assert all(f"`{field.name}" in first_column for field in fields(Check))
