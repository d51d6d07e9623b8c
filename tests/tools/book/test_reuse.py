"""When a rebuild may keep a lesson's frames and outputs, and when it must run the lesson again."""

import gzip
import json

import course
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from course_tools.book import executing, reuse
from course_tools.book.contents import Lesson

DEMO = """@demo(Panel(xlim=(0, 1)), slope=(0, 1))
def line(ax, slope=0):
    "A line."
    return f"{data:g}"
"""


def lesson_of(folder, *sources):
    folder.mkdir(exist_ok=True)
    cells = [new_code_cell(source, id=f"cell{number}") for number, source in enumerate(sources)]
    return Lesson(folder / "mine.ipynb", new_notebook(cells=cells), has_solutions=True, binder=None)


def unpack(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def readouts(site):
    (tile,) = unpack(site / "frames/mine/line/index.bin")["tiles"]
    return {readout for readout, *_ in unpack(site / "frames/mine/line" / tile)["frames"].values()}


READINGS = ["float(open('../' + 'slope').read())", "__import__('slope').value"]


@pytest.mark.parametrize("reading", course.how_many(READINGS, READINGS[:1]))
def test_a_rebuilt_site_follows_a_data_file(reading, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python's own cache counts whole seconds
    lesson = lesson_of(tmp_path / "lecture", f"from course_utils import *\ndata = {reading}", DEMO)
    for value in "12":
        (tmp_path / "slope").write_text(value)
        (tmp_path / "lecture/slope.py").write_text(f"value = {value}")
        executing.execute_all([lesson], tmp_path / "site", budget=2, jobs=1)
        assert readouts(tmp_path / "site") == {value}


def test_a_notebook_that_only_uses_libraries_is_not_run_again(tmp_path):
    code = "import cvxpy, pandas, sklearn.svm\nfrom course_practice import practice\npractice(2)"
    lesson = lesson_of(tmp_path / "lecture", code)
    executing.execute_all([lesson], tmp_path / "site", budget=1, jobs=1)
    assert reuse.load(lesson, tmp_path / "site", 1)


def test_frames_are_stale_once_the_notebook_the_package_or_the_budget_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(reuse, "ROOT", tmp_path)
    module = tmp_path / "course_utils/deep/module.py"
    module.parent.mkdir(parents=True)
    module.write_text("a = 1")
    before = reuse.fingerprint(lesson_of(tmp_path, "1"), 10)
    assert reuse.fingerprint(lesson_of(tmp_path, "1"), 10) == before
    assert reuse.fingerprint(lesson_of(tmp_path, "2"), 10) != before
    assert reuse.fingerprint(lesson_of(tmp_path, "1"), 11) != before
    module.write_text("a = 2")
    assert reuse.fingerprint(lesson_of(tmp_path, "1"), 10) != before


@pytest.mark.parametrize("pattern", reuse.CODE)
def test_the_code_that_a_fingerprint_covers_is_still_there(pattern):
    assert list(course.ROOT.glob(pattern))
