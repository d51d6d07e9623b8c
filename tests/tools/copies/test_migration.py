"""A student who worked in an earlier release's lessons gets today's, by each route, and loses nothing."""

import os
import re
import shutil
import subprocess
import sys

import course
import nbformat
import pytest
import releases
from nbgitpuller import GitPuller
from releases import commit, git, snapshot, solve
from tools.small import drop_stamp

from course_tools.copies.update import update
from course_tools.notebooks import stamps
from course_utils import EDITION

pytestmark = pytest.mark.history
SOME = ["02_overfitting", "05_max_margin"]


@pytest.fixture(scope="module", params=[releases.FIRST, releases.SECOND])
def old(request, tmp_path_factory):
    return releases.unpack(request.param, tmp_path_factory.mktemp("old"))


def work_in(path, note="my own note"):
    """Answer the exercises, write in the title, add a cell, and run everything."""
    notebook = solve(nbformat.read(path, 4))
    notebook.cells[0].source += "\n\nmy own remark"
    notebook.cells.insert(3, nbformat.v4.new_markdown_cell(note))
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.execution_count = 100
    nbformat.write(notebook, path)


def assert_migrated(path, old, note="my own note"):
    """Today's lesson, with the answers in their exercises. Returns those."""
    cells, today = nbformat.read(path, 4).cells, course.cells(path.stem)
    worked = solve(nbformat.read(old / "notebooks" / path.name, 4))
    answers = {cell.id: cell.source for cell in worked.cells if "exercise" in course.tags(cell)}
    assert answers.keys() <= {cell.id for cell in today if "exercise" in course.tags(cell)}
    expected = [answers.get(cell.id, cell.source).replace(".widest_line", ".max_margin") for cell in today]
    ours = [cell.source for cell in cells if cell.id in {cell.id for cell in today}]
    assert [source.removesuffix("\n\nmy own remark") for source in ours] == expected
    rest = [cell.source for cell in cells if cell.source not in ours and "From the update" not in cell.source]
    assert [source for source in rest if not source.endswith("my own remark")] == [note]
    assert sum(cell.source.endswith("my own remark") for cell in cells) == 1
    return [cell.source for cell in cells if cell.id in answers]


def test_every_answer_lands_in_its_exercise_and_still_passes(old, tmp_path):
    folder = shutil.copytree(old / "notebooks", tmp_path / "lessons")
    paths = sorted(folder.glob("*.ipynb"))
    for path in paths:
        work_in(path)
    before = [path.read_bytes() for path in paths]
    update(folder)
    assert sorted(snapshot(folder / "backups").values()) == sorted(before)
    assert sorted(path.stem for path in folder.glob("*.ipynb")) == sorted(course.LESSONS)
    for path in paths:
        for answer in assert_migrated(path, old):
            namespace = dict(vars(course.run(path.stem)))
            course.execute(answer, namespace)
            verdict = eval(answer.splitlines()[-1], namespace)
            assert verdict.status == "correct", verdict


def test_a_copy_that_was_only_read_becomes_today_s_lesson(old, tmp_path):
    folder = shutil.copytree(old / "notebooks", tmp_path / "lessons")
    update(folder)
    for name in course.LESSONS:
        assert stamps.is_untouched(nbformat.read(folder / f"{name}.ipynb", 4))


@pytest.mark.parametrize("keeps_stamp", [True, False])
def test_a_worked_copy_of_the_third_edition_takes_a_correction(tmp_path, keeps_stamp):
    third = releases.unpack(releases.THIRD, tmp_path / "third")
    folder = shutil.copytree(third / "notebooks", tmp_path / "my-work")
    paths = [folder / f"{name}.ipynb" for name in course.TAUGHT]
    for path in paths:
        work_in(path)
        if not keeps_stamp:
            drop_stamp(path)
    update(folder)
    for path in paths:
        assert_migrated(path, third)


PLACES = ["my-work", "my-work/notebooks", "my-work/edition-2", "notebooks"]


@pytest.mark.parametrize("last", PLACES)
def test_of_several_worked_copies_the_one_saved_last_goes_on_and_the_others_stay(
    released, tmp_path, last, capsys
):
    name = f"{SOME[1]}.ipynb"
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/list.toml").write_text(f'[{SOME[1]}]\ntitle = "5"')
    (tmp_path / "notebooks").mkdir()
    shutil.copy(course.NOTEBOOKS / name, tmp_path / "notebooks")
    commit(tmp_path)
    for place in [*PLACES, "my-work/notebooks-only-read"]:
        (tmp_path / place).mkdir(exist_ok=True)
        path = shutil.copy(released / "notebooks" / name, tmp_path / place)
        if place in PLACES:
            work_in(path, note=f"saved in {place}")
            os.utime(path, (0, 2e8 if place == last else 1e8))
    before = snapshot(tmp_path)
    update(tmp_path / "my-work")
    assert_migrated(tmp_path / "my-work" / name, released, f"saved in {last}")
    assert f"goes on from {tmp_path / last / name}, which was saved last" in capsys.readouterr().out
    after = snapshot(tmp_path)
    assert before.pop(f"my-work/{name}") in after.values() and before.items() <= after.items()
    assert not update(tmp_path / "my-work") and snapshot(tmp_path) == after

    (tmp_path / "my-work" / name).unlink()  # to start afresh
    update(tmp_path / "my-work")
    assert stamps.is_untouched(nbformat.read(tmp_path / "my-work" / name, 4))


@pytest.fixture
def clone(old, tmp_path):
    """A worked clone of an earlier release, whose origin has since moved on to today's lessons."""
    origin = tmp_path / "origin"
    shutil.copytree(old / "notebooks", origin / "notebooks")
    for path in old.glob(".git[ai]*"):
        shutil.copy(path, origin)
    commit(origin)
    git(tmp_path, "clone", "origin", "clone")
    for folder in ["notebooks", "lessons"]:
        shutil.copytree(course.ROOT / folder, origin / folder, dirs_exist_ok=True)
    for file in [".gitattributes", ".gitignore"]:
        shutil.copy(course.ROOT / file, origin)
    commit(origin)
    for name in SOME:
        work_in(tmp_path / f"clone/notebooks/{name}.ipynb")
    return tmp_path / "clone"


def test_in_a_clone_the_changelog_s_commands_get_through_and_git_has_nothing_more_to_object_to(clone, old):
    assert git(clone, "pull", check=False).returncode != 0
    changelog = (course.ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    *recipe, start = re.search(r"```sh\n(.*?)```", changelog, re.S)[1].splitlines()
    subprocess.run(["sh", "-ec", "\n".join(recipe)], cwd=clone, check=True, capture_output=True)
    assert start.split() == ["python", "run.py"]
    update(clone / "my-work")
    for name in SOME:
        assert_migrated(clone / f"my-work/{name}.ipynb", old)
    assert git(clone, "status", "--porcelain").stdout == ""


def test_on_a_hub_one_step_after_the_link_brings_each_correction(clone, old):
    def click_the_link():
        list(GitPuller(str(clone.parent / "origin"), str(clone), branch="main").pull())

    click_the_link()
    page = (course.ROOT / "docs/upgrading.md").read_text(encoding="utf-8")
    step = re.search(r"python (-m course_utils update \.)", page)[1].split()
    subprocess.run([sys.executable, *step], cwd=clone / "notebooks", check=True, capture_output=True)
    for name in SOME:
        assert_migrated(clone / f"notebooks/{name}.ipynb", old)

    published = clone.parent / f"origin/notebooks/{SOME[0]}.ipynb"
    notebook = nbformat.read(published, 4)
    notebook.cells[-1].source += "\n# a correction"
    published.write_text(stamps.serialize(stamps.stamp(notebook)), encoding="utf-8")
    commit(clone.parent / "origin")
    click_the_link()
    update(clone / "notebooks")
    sources = [cell.source for cell in nbformat.read(clone / "notebooks" / published.name, 4).cells]
    assert sources[-1].endswith("a correction") and "my own note" in sources


def test_with_an_earlier_package_each_lesson_says_that_it_needs_a_newer_one(old):
    code = [
        [cell.source for cell in course.cells(name) if cell.cell_type == "code"] for name in course.LESSONS
    ]
    for source in {sources[0] for sources in code if sources}:
        variables = os.environ | {"PYTHONPATH": str(old)}
        result = subprocess.run([sys.executable, "-c", source], cwd=old, env=variables, capture_output=True)
        assert b"ImportError: This lesson needs a newer course_utils" in result.stderr
        assert f"< {EDITION}:" in source
