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
from releases import THIRD, commit, git, snapshot, unpack

from course_tools.classroom import lessons
from course_tools.classroom.repository import program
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


@pytest.mark.parametrize("on_a_hub", course.how_many([False, True], [True]))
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


@pytest.mark.parametrize("name", ["bootstrap", "backups"])
def test_another_project_s_subfolder_is_not_cleared_out(tmp_path, name):
    (tmp_path / name).mkdir()
    (tmp_path / name / "mine.css").write_text("mine")
    with pytest.raises(SystemExit, match=f"has a {name} of its own"):
        release(tmp_path, 1)
    assert snapshot(tmp_path) == {f"{name}/mine.css": b"mine"}


def talk(path, title, *texts, **data):
    """A lecturer's notebook, and data files beside it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [new_markdown_cell(text) for text in [f"# {title}", *texts]]
    nbformat.write(new_notebook(cells=cells), path)
    for name, content in data.items():
        (path.parent / f"{name}.csv").write_text(content)
    return path


def test_a_file_in_a_subfolder_reaches_the_student_in_that_subfolder(tmp_path):
    mine = talk(tmp_path / "talk.ipynb", "Talk", "![](img/a.png) ![](old/a.png)")
    for folder in ("img", "old"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.png").write_text(folder)
    release(tmp_path / "class", mine, tmp_path / "img/a.png", tmp_path / "old/a.png")
    update(work := tmp_path / "class/my-work")
    assert [(work / folder / "a.png").read_text() for folder in ("img", "old")] == ["img", "old"]


def test_a_file_that_the_notebook_names_and_the_command_does_not_is_pointed_out(tmp_path, capsys):
    mine = talk(tmp_path / "week/talk.ipynb", "Talk", "[The data](data.csv)", data="1", marks="private")
    release(folder := tmp_path / "class", mine)
    said = capsys.readouterr().out
    assert "talk.ipynb names data.csv, which is not released" in said and "marks" not in said
    assert not (folder / "notebooks/data.csv").exists()
    release(folder, mine, tmp_path / "week/data.csv")
    release(folder, mine)
    assert "not released" not in capsys.readouterr().out


def test_a_file_that_the_notebook_seeks_above_its_folder_is_refused(tmp_path):
    mine = talk(tmp_path / "week/talk.ipynb", "Talk", "![](../a.png)")
    (tmp_path / "a.png").write_text("a")
    with pytest.raises(SystemExit, match="Move the file beside the notebook"):
        release(tmp_path / "class", mine, tmp_path / "a.png")


def test_one_week_s_data_never_replaces_another_s_unless_both_are_named(tmp_path):
    folder = tmp_path / "class"
    two = [talk(tmp_path / "2/two.ipynb", "Two", data="2"), tmp_path / "2/data.csv"]
    three = [talk(tmp_path / "3/three.ipynb", "Three", data="3", DATA="3"), tmp_path / "3/data.csv"]
    release(folder, *two)
    before = snapshot(folder)
    for words in (three, two + three, [three[0], tmp_path / "3/DATA.csv"]):
        with pytest.raises(SystemExit, match="would replace the data.csv of t"):
            release(folder, *words)
    assert snapshot(folder) == before

    two[1].write_text("3")
    release(folder, *two, *three)
    assert (folder / "notebooks/data.csv").read_text() == "3"


def test_another_notebook_of_the_same_name_neither_replaces_one_nor_inherits_its_solutions(tmp_path):
    folder = tmp_path / "class"
    release(folder, "--solutions", talk(tmp_path / "2/lab.ipynb", "Week 2", "Lines"))
    release(folder, talk(tmp_path / "2/lab.ipynb", "Week two", "Lines"))
    assert lessons.listed(folder)["lab"] == lessons.Lesson("Week two", solutions=True)
    other = talk(tmp_path / "3/lab.ipynb", "Week 3", "Margins")
    with pytest.raises(SystemExit, match="Rename it"):
        release(folder, other)
    (folder / "notebooks/lab.ipynb").unlink()
    release(folder, other)
    assert lessons.listed(folder)["lab"] == lessons.Lesson("Week 3", solutions=False)


def test_the_lecturer_s_lines_stay_and_another_edit_is_kept_outside_the_release(tmp_path):
    folder = tmp_path / "class"
    release(folder, 1)
    lines = {"requirements.txt": "seaborn", ".gitignore": "marks/", "pyproject.toml": "# mine"}
    for name, line in lines.items():
        with open(folder / name, "a") as file:
            file.write(line)
    edited = (folder / "pyproject.toml").read_bytes()
    for _ in range(2):
        release(folder)
        for name in ("requirements.txt", ".gitignore"):
            assert (folder / name).read_text() == (course.ROOT / name).read_text() + lines[name] + "\n"
    assert list(snapshot(tmp_path / "class-private/backups").values()) == [edited]
    assert not (folder / "backups").exists()
    git(tmp_path, "init")
    assert "private" not in git(tmp_path, "status", "--porcelain").stdout


@pytest.mark.history
def test_a_release_of_the_third_edition_takes_the_next_one_whole(tmp_path):
    old, folder = unpack(THIRD, tmp_path / "old"), tmp_path / "class"
    commit(old)
    mine = [own_notebook(tmp_path), tmp_path / "data.csv"]
    mine[1].write_text("1,2")
    as_student(old, "-m", "course_utils", "release", folder, "1", "2", *mine, "--solutions", "1")
    as_student(folder, "-m", "compileall", "-q", "course_tools")
    (folder / "backups").mkdir()
    (folder / "backups/worked.ipynb").write_text("my answers")
    (folder / "course_utils/mine.py").write_text("my code")
    (folder / "binder/apt.txt").write_text("graphviz")
    own = (folder / "notebooks/week 2.ipynb").read_bytes()

    release(folder, 3)
    release(fresh := tmp_path / "fresh", 1, 2, 3, *mine, "--solutions", 1)
    held = {name: data for name, data in snapshot(folder).items() if "__pycache__" not in name}
    assert held == snapshot(fresh) | {"binder/apt.txt": b"graphviz", "notebooks/week 2.ipynb": own}
    for package in program.PACKAGES:
        folders = [path for path in (folder / package).rglob("*/") if path.name != "__pycache__"]
        assert [path for path in folders if not (fresh / path.relative_to(folder)).is_dir()] == []
    assert sorted(snapshot(tmp_path / "class-private/backups").values()) == [b"my answers", b"my code"]
    as_student(folder, "-m", "course_utils", "update", "my-work")
    assert {"week 2.ipynb", "data.csv", f"{THREE}.ipynb"} <= set(snapshot(folder / "my-work"))
