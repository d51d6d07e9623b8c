"""A corrected lesson reaches a student's copy, and nothing that the student wrote is lost."""

import json
import os
import tempfile
from pathlib import Path

import course
import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_notebook
from releases import commit, snapshot
from tools.small import ANSWER, NAME, STARTER, cell, drop_stamp, edit, lesson, publish, sources

from course_tools import files
from course_tools.copies.clashes import NOTE
from course_tools.copies.update import update
from course_tools.errors import CourseError
from course_tools.notebooks import stamps
from course_tools.notebooks.ancestry import MEMORY


@pytest.fixture
def copy(tmp_path):
    publish(tmp_path, lesson())
    update(tmp_path / "my-work")
    return tmp_path / f"my-work/{NAME}.ipynb"


def correct(copy, **changes):
    publish(copy.parent.parent, lesson(**changes))
    return update(copy.parent)


def backups(copy):
    return sorted(path.read_bytes() for path in copy.parent.glob("backups/*"))


def test_a_correction_arrives_around_answers_edits_and_added_cells(copy, capsys):
    edit(copy, exercise=ANSWER, code="x = 7", after="task", mine="My note.")
    before = copy.read_bytes()
    capsys.readouterr()
    assert correct(copy, task="Double x.", extra="A new cell.")
    assert sources(copy) == ["# Small", "x = 7", "Double x.", "My note.", ANSWER, "The end.", "A new cell."]
    assert backups(copy) == [before]
    said = capsys.readouterr().out.splitlines()
    assert len(said) == 2 and said[0] == f"Updated, with your work in place: {NAME}."

    after = snapshot(copy.parent.parent)
    assert not update(copy.parent) and snapshot(copy.parent.parent) == after and not capsys.readouterr().out


def test_where_both_changed_a_cell_the_student_sees_both_and_only_the_correction_runs(copy):
    edit(copy, code="x = 7")
    correct(copy, code="x = 2")
    ours, note, theirs = nbformat.read(copy, 4).cells[1:4]
    assert (ours.cell_type, ours.source, theirs.cell_type, theirs.source) == ("code", "x = 2", "raw", "x = 7")
    assert note.source.startswith(NOTE)


def test_an_answer_stays_in_its_exercise_when_the_starter_changes(copy):
    edit(copy, exercise=ANSWER)
    for turn in range(2):
        starter = STARTER.replace("    return", f"    # Version {turn}\n    return")
        correct(copy, exercise=starter)
        assert sources(copy)[3] == ANSWER and starter in sources(copy)[4]


def test_a_changed_cell_that_the_course_drops_stays_in_view(copy):
    edit(copy, task="Double it. I think that means 2x.")
    correct(copy, task=None, code=None)
    assert sources(copy)[2:4] == ["Double it. I think that means 2x.", STARTER]


def test_a_student_s_deletions_and_moves_are_kept(copy):
    edit(copy, end=None)
    notebook = nbformat.read(copy, 4)
    notebook.cells.append(notebook.cells.pop(1))
    nbformat.write(notebook, copy)
    correct(copy, title="# Tiny")
    assert sources(copy) == ["# Tiny", "Double it.", STARTER, "x = 1"]


def test_outputs_of_cells_that_did_not_change_stay(copy):
    notebook = nbformat.read(copy, 4)
    notebook.cells[1].outputs = [nbformat.v4.new_output("stream", text="mine")]
    nbformat.write(notebook, copy)
    correct(copy, title="# Tiny")
    assert nbformat.read(copy, 4).cells[1].outputs[0].text == "mine"


@pytest.mark.parametrize("keeps_stamp", [True, False])
def test_a_copy_saved_with_no_ids_a_byte_order_mark_and_crlf_is_updated_alike(copy, keeps_stamp):
    edit(copy, exercise=ANSWER)
    saved = json.loads(copy.read_bytes()) | {"nbformat_minor": 0} | ({} if keeps_stamp else {"metadata": {}})
    for entry in saved["cells"]:
        del entry["id"]
    copy.write_text(json.dumps(saved, indent=2), encoding="utf-8-sig", newline="\r\n")
    correct(copy, title="# Tiny")
    assert sources(copy) == ["# Tiny", "x = 1", "Double it.", ANSWER, "The end."]


def test_an_editor_that_drops_the_stamp_every_week_stops_no_correction_and_no_solution(copy):
    edit(copy, exercise=ANSWER, code=None)
    drop_stamp(copy)
    assert not update(copy.parent)
    correct(copy, task="Double x.")
    drop_stamp(copy)
    correct(copy, task="Double x!", solution="It is 2x.")
    assert sources(copy) == ["# Small", "Double x!", ANSWER, "The end.", "It is 2x."]


def test_with_neither_stamp_nor_memory_everything_new_arrives_and_nothing_is_lost(copy):
    edit(copy, exercise=ANSWER, after="task", mine="My note.")
    drop_stamp(copy)
    copy.with_name(MEMORY).unlink()
    correct(copy, title="# Tiny", solution="It is 2x.")
    assert {"# Tiny", "My note.", ANSWER, "It is 2x."} <= set(sources(copy))


def test_a_stamped_copy_with_no_memory_gains_one_before_its_stamp_can_be_lost(copy):
    copy.with_name(MEMORY).unlink()
    still_open = copy.read_bytes()
    correct(copy, solution="It is 2x.")
    copy.write_bytes(still_open)
    drop_stamp(copy)
    update(copy.parent)
    assert sources(copy)[-1] == "It is 2x."


def test_a_damaged_memory_is_named_and_nothing_is_written(copy):
    copy.with_name(MEMORY).write_text("{")
    before = snapshot(copy.parent)
    with pytest.raises(CourseError, match="is damaged. Delete it"):
        correct(copy, title="# Tiny")
    assert snapshot(copy.parent) == before


@pytest.mark.parametrize("is_another_lesson", [False, True])
def test_a_student_s_own_notebook_with_a_lesson_s_name_is_renamed_whole(copy, is_another_lesson, capsys):
    own = new_notebook(cells=[cell("notes", "My notes."), cell("code-mine", "y = 2")])
    if is_another_lesson:
        own.cells.append(cell("code", "x = 1"))  # as every lesson has the same first code cell
        stamps.stamp(own)
    for name in [f"{NAME}-mine.ipynb", f"{NAME}-mine-2.ipynb"]:
        nbformat.write(own, copy)
        saved = copy.read_bytes()
        assert update(copy.parent)
        assert copy.with_name(name).read_bytes() == saved and name in capsys.readouterr().out
        assert sources(copy) == [entry.source for entry in lesson().cells]


def test_an_open_notebook_saved_over_its_update_is_updated_again_and_has_its_own_backup(copy):
    first = copy.read_bytes()
    correct(copy, task="Double x.")
    copy.write_bytes(first)
    edit(copy, exercise=ANSWER)
    second = copy.read_bytes()
    update(copy.parent)
    assert sources(copy)[2:4] == ["Double x.", ANSWER] and backups(copy) == sorted([first, second])


@pytest.mark.parametrize("failing", [1, 2, 3])
def test_a_full_disk_leaves_the_old_file_whole_and_the_next_run_finishes(copy, monkeypatch, failing):
    edit(copy, exercise=ANSWER)
    before, calls = copy.read_bytes(), []
    publish(copy.parent.parent, lesson(title="# Tiny"))

    def fsync(descriptor):
        calls.append(descriptor)
        if len(calls) == failing:
            raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        update(copy.parent)
    assert copy.read_bytes() == before and not list(copy.parent.rglob("*.part"))
    update(copy.parent)
    assert sources(copy)[0] == "# Tiny" and backups(copy) == [before]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"{",
        b"[]",
        b"{}",
        b"\xff\xfe",
        b'{"nbformat": 4, "nbformat_minor": 5, "cells": [1], "metadata": {}}',
    ],
)
def test_a_file_that_is_no_notebook_is_left_alone_and_named(copy, content, capsys):
    copy.write_bytes(content)
    correct(copy, title="# Tiny")
    assert copy.read_bytes() == content and f"{copy} cannot be read" in capsys.readouterr().out


def test_work_done_in_notebooks_is_not_taken_for_a_correction(copy):
    root = copy.parent.parent
    commit(root)
    edit(copy, code="x = 7")
    edit(root / f"notebooks/{NAME}.ipynb", exercise=ANSWER)
    before = snapshot(root)
    assert not update(copy.parent) and snapshot(root) == before


def publish_data(copy, content):
    """Returns the place of the student's copy of the data file."""
    root = copy.parent.parent
    files.write(root / "lessons/list.toml", f'[{NAME}]\ntitle = "1. Small"\nfiles = ["data/a.csv"]')
    files.write(root / "notebooks/data/a.csv", content)
    commit(root / "notebooks")
    return copy.parent / "data/a.csv"


@pytest.mark.parametrize("has_memory", [True, False])
def test_a_corrected_data_file_arrives_and_the_old_one_is_kept(copy, has_memory):
    for content in [b"1,2", b"1,3"]:
        data = publish_data(copy, content)
        if not has_memory:
            copy.with_name(MEMORY).unlink()
        update(copy.parent)
        assert data.read_bytes() == content
    assert backups(copy) == [b"1,2"] and list(data.parent.iterdir()) == [data]


@pytest.mark.parametrize("has_memory", [True, False])
def test_a_student_s_rows_stay_until_the_course_changes_the_file_and_then_lie_beside_it(copy, has_memory):
    data = publish_data(copy, b"1,2")
    update(copy.parent)
    data.write_bytes(b"1,2\n5,6")
    if not has_memory:
        copy.with_name(MEMORY).unlink()
    assert not update(copy.parent) and data.read_bytes() == b"1,2\n5,6"
    publish_data(copy, b"1,3")
    assert update(copy.parent)
    assert snapshot(data.parent) == {"a.csv": b"1,3", "a-mine.csv": b"1,2\n5,6"}


EDITS = st.lists(
    st.tuples(st.sampled_from(["change", "add", "delete", "move"]), *[st.integers(0, 20)] * 2), max_size=5
)


def edited(cells, edits, who):
    cells = [nbformat.from_dict(entry) for entry in cells]
    for number, (what, i, j) in enumerate(edits):
        text = f"{who} {number}"
        if what == "add" or not cells:
            cells.insert(i % (len(cells) + 1), cell(f"{'code' * (j % 2)}{who}-{number}", text))
        elif what == "change":
            cells[i % len(cells)].source = text
        else:
            taken = cells.pop(i % len(cells))
            cells[j % (len(cells) + 1) : 0] = [taken] * (what == "move")
    return cells


@settings(max_examples=course.how_many(100, quick=15))
@given(st.lists(st.tuples(EDITS, EDITS), min_size=1, max_size=3))
def test_whatever_both_sides_do_week_after_week_each_side_s_new_text_is_in_the_copy(weeks):
    with tempfile.TemporaryDirectory() as folder:
        root, published = Path(folder), lesson().cells
        copy = root / f"my-work/{NAME}.ipynb"
        publish(root, lesson())
        update(copy.parent)
        for week, (by_student, by_author) in enumerate(weeks):
            notebook = nbformat.read(copy, 4)
            notebook.cells = edited(notebook.cells, by_student, f"student{week}")
            nbformat.write(notebook, copy)
            before, written = (
                copy.read_bytes(),
                [text for text in sources(copy) if text.startswith("student")],
            )
            old, published = published, edited(published, by_author, f"author{week}")
            publish(root, new_notebook(cells=published) if published else lesson())
            published = published or lesson().cells
            update(copy.parent)

            now = sources(copy)
            assert all(now.count(text) == 1 for text in written)
            corrections = {entry.source for entry in published} - {entry.source for entry in old}
            assert all(any(text in shown for shown in now) for text in corrections)
            mistakes = {entry.source for entry in old} - {entry.source for entry in published}
            assert not mistakes & set(now)
            assert before in [copy.read_bytes(), *backups(copy)]
            after = snapshot(root)
            assert not update(copy.parent) and snapshot(root) == after
