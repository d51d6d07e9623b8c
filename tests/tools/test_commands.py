"""The commands that need no browser, run as a user runs them."""

import subprocess
import sys

import pytest

from course_tools.classroom import lessons
from course_tools.cli import main
from course_tools.errors import CourseError


def command(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "course_utils", *map(str, arguments)], capture_output=True, text=True
    )


def test_a_lesson_is_found_by_number_or_name_and_a_wrong_one_lists_them():
    assert lessons.find("2").stem == lessons.find("02_over").stem == "02_overfitting"
    assert lessons.find("1").stem == "01_basis_expansion"
    with pytest.raises(CourseError, match="05_max_margin"):
        lessons.find("55")


def test_a_folder_that_cannot_be_made_is_a_message(tmp_path):
    (tmp_path / "file").touch()
    result = command("lab", tmp_path / "file")
    assert (
        result.returncode == 1 and "could not be done" in result.stderr and "Traceback" not in result.stderr
    )


@pytest.mark.parametrize("words", [["present"], ["check"], ["export", "pages"]])
def test_a_missing_notebook_is_called_missing(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=r"There is no such file: .*missing\.ipynb$"):
        main([*words, "missing.ipynb"])
    assert not list(tmp_path.iterdir())
