"""A lesson's source builds its notebook, and an edit made in the notebook is never lost."""

import difflib
import subprocess

import course
import nbformat
import pytest
from releases import snapshot
from tools.small import ANSWER, NAME, STARTER, drop_stamp, edit, lesson
from tools.small import sources as cells_of

from course_tools import files
from course_tools.classroom import lessons, refresh
from course_tools.errors import CourseError
from course_tools.notebooks import ancestry, sources, stamps


@pytest.mark.parametrize("name", course.LESSONS)
def test_no_notebook_is_behind_its_source(name):
    source, built = course.ROOT / f"lessons/{name}.md", nbformat.read(course.NOTEBOOKS / f"{name}.ipynb", 4)
    written = list(stamps.hashes(sources.read(source)).items())
    assert written == list(stamps.hashes(built).items()), f"Run: python run.py refresh {name}"
    assert stamps.is_untouched(built)


@pytest.mark.parametrize("page, folder", [("README.md", "notebooks/"), ("lessons/00_start_here.md", "")])
def test_the_tables_of_lessons_follow_the_list(page, folder):
    text, listed = (course.ROOT / page).read_text(encoding="utf-8"), lessons.listed()
    assert lessons.with_table(text, listed, folder) == text != lessons.with_table(text, {}, folder)
    assert all(need in listed for entry in listed.values() for need in entry.needs)


def test_a_word_is_a_line_of_the_diff_and_edits_to_neighboring_cells_merge(tmp_path):
    versions = {"a": lesson(code="x = 2"), "base": lesson(), "b": lesson(task="Double x.")}
    texts = {name: sources.text(notebook) for name, notebook in versions.items()}
    assert [
        line for line in difflib.ndiff(*(texts[v].splitlines() for v in ("base", "b"))) if line[0] == "+"
    ] == ["+ Double x."]
    for name, text in texts.items():
        files.write(tmp_path / name, text)
    subprocess.run(["git", "merge-file", *versions], cwd=tmp_path, check=True)
    assert (tmp_path / "a").read_text() == sources.text(lesson(code="x = 2", task="Double x."))


class Fork:
    def __init__(self, root):
        self.root, self.source, self.built = (
            root,
            root / f"lessons/{NAME}.md",
            root / f"notebooks/{NAME}.ipynb",
        )
        files.write(root / "README.md", "")
        files.write(root / lessons.LIST, f'[{NAME}]\ntitle = "1. Small"\n')
        self.built.parent.mkdir()
        self.write()
        self.refresh()

    def write(self, **changes):
        files.write(self.source, sources.text(lesson(**changes)))

    def refresh(self, adopt=False):
        refresh.refresh([self.built], adopt, self.root)

    def says(self, *texts):
        return (
            [cell.source for cell in sources.read(self.source).cells] == cells_of(self.built) == list(texts)
        )


@pytest.fixture
def fork(tmp_path, monkeypatch):
    monkeypatch.setattr(refresh.running, "run", lambda notebook, folder: None)
    return Fork(tmp_path)


def test_refresh_stores_outputs_in_any_spelling_and_a_second_run_changes_no_byte(tmp_path):
    fork = Fork(tmp_path)
    fork.write(code='print("colour", 6 * 7)')
    fork.refresh()
    assert nbformat.read(fork.built, 4).cells[1].outputs[0].text == "colour 42\n"
    before = snapshot(tmp_path)
    fork.refresh()
    assert snapshot(tmp_path) == before


def test_an_edit_in_the_notebook_stops_refresh_and_adopt_takes_it_beside_the_source_s_own(fork):
    edit(fork.built, code="x = 2", end=None, after="title", new="Welcome.")
    fork.write(task="Double x.")
    before = snapshot(fork.root)
    with pytest.raises(CourseError) as stop:
        fork.refresh()
    for phrase in ["'x = 2' was changed", "'Welcome.' was added", "'The end.' was deleted", "--adopt"]:
        assert phrase in str(stop.value)
    assert snapshot(fork.root) == before
    fork.refresh(adopt=True)
    assert fork.says("# Small", "Welcome.", "x = 2", "Double x.", STARTER)


@pytest.mark.parametrize("has_memory", [True, False])
def test_new_prose_in_the_source_outlives_a_notebook_that_lost_its_stamp(fork, has_memory):
    edit(fork.built, after="title", new="Welcome.")
    drop_stamp(fork.built)
    if not has_memory:
        fork.built.with_name(ancestry.MEMORY).unlink()
    fork.write(more="New prose.")
    written = fork.source.read_bytes()
    fork.refresh(adopt=True)
    assert fork.says("# Small", "Welcome.", "x = 1", "Double it.", STARTER, "The end.", "New prose.")
    assert written in snapshot(fork.root / "notebooks/backups").values()


def test_a_move_is_an_edit(fork):
    notebook = nbformat.read(fork.built, 4)
    notebook.cells.reverse()
    nbformat.write(notebook, fork.built)
    with pytest.raises(CourseError, match="was moved"):
        fork.refresh()
    fork.refresh(adopt=True)
    assert fork.says("The end.", STARTER, "Double it.", "x = 1", "# Small")


@pytest.mark.parametrize(
    "answer",
    [
        ANSWER,
        STARTER.replace("    return", "    return x + x\n    return"),
        ANSWER + "  # ...",
        "def double(x:",
    ],
)
def test_an_answer_is_never_adopted_and_is_kept(fork, answer, capsys):
    edit(fork.built, exercise=answer, end="Bye.")
    worked = fork.built.read_bytes()
    fork.refresh(adopt=True)
    assert fork.says("# Small", "x = 1", "Double it.", STARTER, "Bye.")
    assert "not adopted" in capsys.readouterr().out and worked in snapshot(fork.root).values()


def test_a_reworded_starter_with_another_gap_is_adopted(fork):
    starter = STARTER.replace("    return", '    """Twice x."""\n    twice = ...\n    return')
    edit(fork.built, exercise=starter)
    fork.refresh(adopt=True)
    assert fork.says("# Small", "x = 1", "Double it.", starter, "The end.")


def test_a_cell_changed_in_both_files_is_left_to_the_author(fork):
    edit(fork.built, code="x = 2")
    fork.write(code="x = 3")
    before = snapshot(fork.root)
    with pytest.raises(CourseError, match="'x = 2' was changed in the source too"):
        fork.refresh(adopt=True)
    assert snapshot(fork.root) == before
    fork.write(code="x = 2")
    fork.refresh()


def test_a_listed_notebook_with_no_source_gets_one(fork):
    fork.source.unlink()
    fork.refresh(adopt=True)
    assert fork.says("# Small", "x = 1", "Double it.", STARTER, "The end.")
