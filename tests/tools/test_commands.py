"""The commands that need no browser, run as a user runs them."""

import subprocess
import sys

import nbformat
import pytest

from course_tools.classroom import lessons
from course_tools.cli import main
from course_tools.errors import CourseError

PLANTED = """
from course_utils import Panel, demo

@demo(Panel(xlim=(0, 1), ylim=(0, 1)), degree=(0, 9))
def planted(ax, degree=3):
    return 1 / (degree - 9)
"""


def command(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "course_utils", *map(str, arguments)], capture_output=True, text=True
    )


def notebook(path, source):
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), path)
    return path


def test_check_ends_with_ready():
    result = command("check", 0)
    assert result.returncode == 0 and result.stdout.splitlines()[-2:] == ["[1/1] 00_start_here: ok", "ready"]
    assert "WARNING" not in result.stderr


def test_check_says_what_is_wrong_and_fails(tmp_path):
    (tmp_path / "torn.ipynb").write_text("{")
    broken = notebook(tmp_path / "a.ipynb", PLANTED), notebook(tmp_path / "b.ipynb", "import no_such_module")
    result = command("check", *broken, tmp_path / "torn.ipynb")
    assert (
        result.returncode == 1 and result.stderr.endswith("not ready\n") and "Traceback" not in result.stderr
    )
    for phrase in [
        "planted fails at degree = 9",
        "No module named 'no_such_module'",
        "cannot be read",
        "fresh copy",
    ]:
        assert phrase in result.stderr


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


@pytest.mark.parametrize("flags", [[], ["--scroll"]])
def test_present_refuses_a_torn_notebook_before_it_starts_a_server(tmp_path, flags):
    (tmp_path / "torn.ipynb").write_text("{")
    with pytest.raises(SystemExit, match="cannot be read as a notebook"):
        main(["present", *flags, str(tmp_path / "torn.ipynb")])
