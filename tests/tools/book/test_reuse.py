"""What a rebuild may keep of the last build, and when it must work that out again."""

import gzip
import json
import shutil
from pathlib import Path

import course
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_practice import Kind, bank
from course_tools.book import executing, practice, reuse
from course_tools.book.contents import Book, Lesson
from course_tools.book.exercises import Needs
from course_tools.classroom.coverage import WHOLE_COURSE, Coverage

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
    with monkeypatch.context() as patch:
        patch.setattr(reuse, "_deleted", lambda: {"04_and_gate": ["Recap"]})
        assert reuse.fingerprint(lesson_of(tmp_path, "1"), 10) != before
    module.write_text("a = 2")
    assert reuse.fingerprint(lesson_of(tmp_path, "1"), 10) != before


def test_the_strict_fingerprint_follows_the_builder_and_every_library(tmp_path, monkeypatch):
    monkeypatch.setattr(reuse, "ROOT", tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    seen = {reuse._tools.__wrapped__()}
    for name in "course_tools/book/trials.py", "course_practice/bank/new.py", "new-1.dist-info/METADATA":
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text("Name: new\nVersion: 1\n")
        seen.add(reuse._tools.__wrapped__())
    assert len(seen) == 4


def test_a_notebook_that_reads_a_lesson_for_itself_is_run_again(tmp_path):
    path = course.NOTEBOOKS / "glossary"
    lesson = lesson_of(tmp_path / "lecture", f"open({str(path)!r} + '.ipy' + 'nb').close()")
    executing.execute_all([lesson], tmp_path / "site", budget=1, jobs=1)
    assert not reuse.load(lesson, tmp_path / "site", 1)


def test_exercises_are_tried_again_only_if_the_notebook_changes_if_only_in_a_hidden_cell(
    tmp_path, monkeypatch
):
    tried = []

    def find_needs(whole, handed_out):
        tried.append(whole.cells[-1].source)
        return {"cell0": Needs("", {"x": {"items": [len(tried)], "dtype": "int64"}})}

    monkeypatch.setattr(reuse, "find_needs", find_needs)
    lesson = lesson_of(tmp_path, "1")
    found = []
    for solution in "one", "one", "other":
        cells = [*lesson.handed_out.cells, new_markdown_cell(solution, id="hidden")]
        nbformat.write(new_notebook(cells=cells), lesson.path)
        found.append(reuse.needs_of(lesson, tmp_path / "site"))
    assert tried == ["one", "other"] and found[0] == found[1] != found[2]


OWN_KIND = """from pathlib import Path
from course_practice import Variant, kind, number

@kind("04_and_gate", "Recap", "compute", minutes=1)
def mine(rng):
    "Mine"
    word = Path(__file__).with_name("word").read_text()
    return Variant(f"{word} {rng.integers(99)}", [number("It", 1)], "So.")
"""


def test_variants_are_drawn_again_only_if_they_could_differ(tmp_path, monkeypatch):
    drawn = []
    draw = Kind.variants
    monkeypatch.setattr(Kind, "variants", lambda kind, *rest: drawn.append(kind.name) or draw(kind, *rest))
    [statements] = [kind for kind in bank.kinds([4]) if kind.statements]
    site = tmp_path / "site"

    def build(frames=1, coverage=WHOLE_COURSE, own=None, kind=statements.name):
        """The kinds that were drawn, and the files."""
        drawn.clear()
        draft = tmp_path / "draft"
        book = Book("A book", [], draft, frames, False, {}, coverage, site)
        practice.panel({"lessons": [kind], "questions": own}, tmp_path / "mine.ipynb", book)
        shutil.rmtree(site, ignore_errors=True)
        draft.rename(site)
        return list(drawn), {file.name: file.read_text() for file in site.rglob("*.json")}

    names, first = build()
    assert names == [statements.name] and build() == ([], first)
    (site / "practice" / statements.name / "1.json").write_text("{}")
    assert build() == (names, first)

    section = json.loads(first["0.json"])["working"].partition("See “")[2].partition("”")[0]
    skipping = Coverage(
        Path("class.toml"), skipped_sections={course.NOTEBOOKS / "04_and_gate.ipynb": [section]}
    )
    assert build(coverage=skipping)[1] != first
    assert build() == (names, first)
    assert len(build(frames=60)[1]) == 3
    monkeypatch.setattr(reuse, "_tools", lambda: "another release")
    assert build(frames=60)[0] == names

    (tmp_path / "mine.py").write_text(OWN_KIND)
    for word in "Apples", "Pears":
        (tmp_path / "word").write_text(word)
        assert word in build(own="mine.py", kind="04_and_gate/mine")[1]["0.json"]


@pytest.mark.parametrize("pattern", reuse.CODE)
def test_the_code_that_a_fingerprint_covers_is_still_there(pattern):
    assert list(course.ROOT.glob(pattern))
