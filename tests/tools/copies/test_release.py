"""A lecturer hands the course out week by week."""

import os
import re
import subprocess
import sys

import course
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgitpuller import GitPuller
from releases import commit, git, snapshot

from course_tools.classroom import lessons
from course_tools.cli import main
from course_tools.copies.update import update
from course_tools.notebooks import sources, stamps

ONE, TWO, THREE = course.LESSONS[1:4]


def release(folder, *words):
    main(["release", str(folder), *map(str, words)])


def tags(path):
    return {tag for cell in nbformat.read(path, 4).cells for tag in course.tags(cell)}


def as_student(clone, *words):
    """Run the clone's own code, as run.py does."""
    variables = os.environ | {"PYTHONPATH": str(clone)}
    command = [sys.executable, *words]
    return subprocess.run(
        command, cwd=clone, env=variables, capture_output=True, text=True, check=True
    ).stdout


def test_a_release_holds_its_lessons_and_no_answer_source_test_or_dead_link(tmp_path, capsys):
    release(tmp_path, 1, 3, "--solutions", 1)
    assert f"{THREE}, no solutions. It needs {TWO}, not released yet." in capsys.readouterr().out
    held = snapshot(tmp_path)
    assert [name for name in held if name.startswith(("lessons/", "tests/", "docs/"))] == [lessons.LIST]
    names = sorted(path.stem for path in tmp_path.rglob("*.ipynb"))
    assert names == ["00_start_here", ONE, THREE, "glossary", "practice"]
    assert {"solution", "answer"} <= tags(tmp_path / f"notebooks/{ONE}.ipynb")
    third = tags(tmp_path / f"notebooks/{THREE}.ipynb")
    assert {"exercise", "hints", "problem"} <= third and not {"solution", "answer"} & third
    for name in ["README.md", *(f"notebooks/{name}.ipynb" for name in names)]:
        assert set(re.findall(r"\]\((?:notebooks/)?(\w+)\.ipynb", held[name].decode())) <= set(names)
    assert os.access(tmp_path / "binder/start", os.X_OK)
    release(tmp_path)
    assert snapshot(tmp_path) == held


@pytest.mark.parametrize("on_a_hub", [False, True])
def test_three_weeks_with_a_student_s_clone(tmp_path, on_a_hub):
    origin, clone = tmp_path / "origin", tmp_path / "clone"
    work = clone / ("notebooks" if on_a_hub else "my-work")
    for week, name in enumerate([ONE, TWO, THREE], 1):
        release(origin, week, *["--solutions", week - 1] * (week > 1))
        commit(origin)
        if on_a_hub:
            list(GitPuller(str(origin), str(clone), branch="main").pull())
            update(work)
        else:
            git(clone, "pull") if week > 1 else git(tmp_path, "clone", "origin", "clone")
            assert name in as_student(clone, "-m", "course_utils", "update", "my-work")
        assert "solution" not in tags(work / f"{name}.ipynb")
        notebook = nbformat.read(work / f"{name}.ipynb", 4)
        next(cell for cell in notebook.cells if "exercise" in course.tags(cell)).source = f"# week {week}"
        nbformat.write(notebook, work / f"{name}.ipynb")

    for week, name in enumerate([ONE, TWO], 1):
        cells = nbformat.read(work / f"{name}.ipynb", 4).cells
        assert [cell.id for cell in cells] == [cell.id for cell in course.cells(name)]
        assert next(cell for cell in cells if "exercise" in course.tags(cell)).source == f"# week {week}"
    if not on_a_hub:
        assert git(clone, "status", "--porcelain").stdout == ""
        assert as_student(clone, "-m", "course_utils", "check", "0").endswith("ready\n")
        wheel = as_student(clone, "-m", "hatchling", "build", "--target", "wheel")  # as Binder's install does
        assert list(clone.glob("dist/*.whl")), wheel


CHECK = """
from course_utils.exercises import Check

def secret_formula(x):
    return 3 * x + 1

triple = Check(right=secret_formula, inputs=lambda rng: [{"x": rng.normal()}, {"x": 2}, {"x": 5}])
"""


def own_notebook(folder):
    def tagged(make, source, tag):
        return make(source, metadata={"tags": [tag]})

    cells = [
        new_markdown_cell('# Week "2" | extra\nSee [lesson 9](09_model_selection.ipynb#Recap).'),
        tagged(new_code_cell, CHECK, "check"),
        tagged(new_code_cell, "def f(x):\n    return ...\n\ntriple(f)", "exercise"),
        tagged(new_markdown_cell, "secret solution", "solution"),
    ]
    nbformat.write(new_notebook(cells=cells), folder / "week 2.ipynb")
    return folder / "week 2.ipynb"


def test_a_lecturer_s_own_notebook_goes_out_with_its_data_and_a_table_for_its_check(tmp_path):
    (tmp_path / "data.csv").write_text("1,2")
    (tmp_path / "marks.csv").write_text("private")
    release(tmp_path / "out", own_notebook(tmp_path), tmp_path / "data.csv")
    release(tmp_path / "out", 1)
    update(work := tmp_path / "out/my-work")
    assert (work / "data.csv").read_text() == "1,2" and not list(work.parent.rglob("marks.csv"))
    assert b"secret" not in (work / "week 2.ipynb").read_bytes()
    text, table, _ = nbformat.read(work / "week 2.ipynb", 4).cells
    assert text.source.endswith("See lesson 9.")
    exec(table.source, namespace := {})
    assert namespace["triple"](lambda x: 1 + x + 2 * x).status == "correct" != namespace["triple"](abs).status
    assert r'| [Week "2" \| extra](notebooks/week%202.ipynb) |' in (work.parent / "README.md").read_text()


def test_what_the_lecturer_wrote_in_the_release_is_kept(tmp_path):
    release(tmp_path, 1)
    with open(tmp_path / "README.md", "a") as readme:
        readme.write("\nOffice hours: Monday.\n")
    notebook = nbformat.read(path := tmp_path / f"notebooks/{ONE}.ipynb", 4)
    notebook.cells[0].source = "my edit"
    nbformat.write(notebook, path)
    edited = path.read_bytes()
    release(tmp_path, 2)
    assert re.search(
        rf"{TWO}.*\n.*practice.*\n.*glossary.*\n\nOffice hours", (tmp_path / "README.md").read_text()
    )
    assert list(snapshot(tmp_path.with_name(f"{tmp_path.name}-private") / "backups").values()) == [edited]


def test_a_course_notebook_with_edits_is_not_released(tmp_path, monkeypatch):
    monkeypatch.setattr(stamps, "is_untouched", lambda notebook: False)
    with pytest.raises(SystemExit, match="has edits, which may be answers"):
        release(tmp_path, 1)
    assert not list(tmp_path.iterdir())


def test_a_correction_that_was_not_built_is_not_left_out(tmp_path, monkeypatch):
    def corrected(path, read=sources.read):
        notebook = read(path)
        notebook.cells[0].source += " A correction."
        return notebook

    monkeypatch.setattr(sources, "read", corrected)
    with pytest.raises(SystemExit, match="has changed. Build it first"):
        release(tmp_path, 1)
    assert not list(tmp_path.iterdir())


def test_another_project_s_folder_and_the_course_s_own_are_refused(tmp_path):
    (tmp_path / "run.py").write_text("mine")
    for folder, cause in [(tmp_path, "has a run.py of its own"), (course.ROOT, "the course's own sources")]:
        with pytest.raises(SystemExit, match=cause):
            release(folder, 1)
    assert snapshot(tmp_path) == {"run.py": b"mine"}
