"""A student who filled in the first release's lessons gets today's, by each route, and loses nothing."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import course
import nbformat
import pytest
from nbgitpuller import GitPuller
from releases import solve

from course_tools import lessons
from course_utils import EDITION

TODAY = {path.name: path.read_bytes() for path in course.NOTEBOOKS.glob("*.ipynb")}


def git(folder, *arguments):
    return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True)


def commit(folder):
    git(folder, "add", "-A").check_returncode()
    git(folder, "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "test").check_returncode()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


def work_in(folder, ran=True):
    """Answer the exercises from lesson 2 on, and return those files. Running a cell renumbers it."""
    for path in sorted(folder.glob("*.ipynb"))[2:]:
        notebook = solve(nbformat.read(path, 4))
        for cell in notebook.cells if ran else []:
            if cell.cell_type == "code":
                cell.execution_count = 100
        nbformat.write(notebook, path)
    return dict(sorted(contents(folder).items())[2:])


@pytest.fixture
def clone(released, tmp_path):
    """A clone of the first release, whose origin has since moved on to today's lessons."""
    origin = tmp_path / "origin"
    shutil.copytree(released / "notebooks", origin / "notebooks")
    git(origin, "init", "-b", "main").check_returncode()
    commit(origin)
    git(tmp_path, "clone", "-c", "core.autocrlf=false", "origin", "clone").check_returncode()
    shutil.copytree(course.NOTEBOOKS, origin / "notebooks", dirs_exist_ok=True)
    shutil.copy(course.ROOT / ".gitattributes", origin)
    commit(origin)
    return tmp_path / "clone"


def test_in_a_clone_git_pull_refuses_and_the_documented_commands_get_through(clone):
    worked = work_in(clone / "notebooks")
    assert git(clone, "pull").returncode != 0
    page = (course.ROOT / "docs/upgrading.md").read_text(encoding="utf-8")
    for line in re.search(r"```sh\n(.*?)```", page, re.S)[1].splitlines():
        subprocess.run(shlex.split(line, comments=True), cwd=clone, check=True, capture_output=True)
    assert contents(clone / "notebooks") == TODAY
    assert worked.items() <= contents(clone / "my-work").items()


def test_a_lab_folder_is_told_of_newer_lessons_and_gets_them_beside_the_old(released, tmp_path, capsys):
    folder = shutil.copytree(released / "notebooks", tmp_path / "lessons")
    work_in(folder)
    before, beside = contents(folder), folder / f"edition-{EDITION}"
    lessons.copy_to(folder)
    assert f"newer versions of {len(before)} of your lessons" in capsys.readouterr().out
    assert contents(folder) == TODAY | before and contents(beside) == TODAY

    work_in(beside)
    worked = contents(beside)
    lessons.copy_to(folder)
    lessons.copy_to(beside)
    assert contents(beside) == worked and not (beside / beside.name).exists()


@pytest.mark.parametrize("ran", [True, False], ids=["ran the lessons", "only typed"])
def test_nbgitpuller_keeps_a_worked_lesson_whole_and_renaming_it_brings_the_new_one(clone, ran):
    def click_the_link():
        list(GitPuller(str(clone.parent / "origin"), str(clone), branch="main").pull())

    folder = clone / "notebooks"
    worked = work_in(folder, ran)
    click_the_link()
    assert [name for name, text in contents(folder).items() if text != (TODAY | worked)[name]] == []
    (folder / "05_max_margin.ipynb").rename(folder / "mine.ipynb")
    click_the_link()
    assert (folder / "05_max_margin.ipynb").read_bytes() == TODAY["05_max_margin.ipynb"]
    assert (folder / "mine.ipynb").read_bytes() == worked["05_max_margin.ipynb"]


def test_with_the_first_release_s_package_each_lesson_says_that_it_needs_a_newer_one(released):
    code = [
        [cell.source for cell in course.cells(name) if cell.cell_type == "code"] for name in course.LESSONS
    ]
    first_cells = {sources[0] for sources in code if sources}
    for source in first_cells:
        old = os.environ | {"PYTHONPATH": str(released)}
        result = subprocess.run([sys.executable, "-c", source], cwd=released, env=old, capture_output=True)
        assert b"ImportError: This lesson needs a newer course_utils" in result.stderr
        assert f"< {EDITION}:" in source
