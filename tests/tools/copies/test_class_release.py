"""A release and a book for a class: what students are asked there, and what never reaches them."""

import gzip
import json
import shutil
import zipfile
from io import BytesIO

import nbformat
import pytest
from bs4 import BeautifulSoup
from class_example import BIAS, BIAS_KIND, SECRET, SKIPPED_KIND, TITLE, write_class, write_notes
from releases import git, snapshot, solve
from tools.book.test_site import no_runtime
from tools.copies.test_release import as_student, tags

from course_practice import bank, markup, panel, topics
from course_tools.book import site
from course_tools.classroom.deck import slides
from course_tools.cli import main
from course_tools.copies.update import update
from course_tools.lectern.choosing import ChooseCells
from course_tools.notebooks import parts, reading
from course_tools.notebooks.sections import MARK

THREE = "03_regularization"
PRINT_KINDS = """
from pathlib import Path
from course_practice import topics
print(*[kind.name for kind in topics.read(Path("notebooks")).for_practice([], [])])
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    write_class(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def heading(release):
    first_line = (release / "README.md").read_text(encoding="utf-8").partition("\n")[0]
    return markup.Page().markdown(first_line).h1.text


def practiced(folder, *lessons):
    return {kind.name for kind in topics.read(folder).for_practice(lessons, [])}


def with_secret(files):
    """The names of the files that have the secret in their name or their content, however it is packed."""
    found = []
    for name, data in files.items():
        if name.endswith(".zip"):
            with zipfile.ZipFile(BytesIO(data)) as archive:
                found += with_secret({member: archive.read(member) for member in archive.namelist()})
        text = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        if SECRET in name.lower() or SECRET.encode() in text.lower():
            found.append(name)
    return found


def test_a_release_has_the_class_s_lessons_marks_and_title_and_nothing_private(folder):
    sampled = bank.kinds([3])[0]
    write_class(folder, skip=[f"3: {BIAS}", sampled.name, "zebra_notes: Stripes", "zebra_notes/zebra_spare"])
    main(["release", "out"])
    out = folder / "out"
    names = sorted(path.stem for path in out.rglob("*.ipynb"))
    assert names == ["00_start_here", "02_overfitting", THREE, "glossary", "practice"]
    assert heading(out) == TITLE
    assert with_secret(snapshot(out)) == []

    path = out / f"notebooks/{THREE}.ipynb"
    assert not {"solution", "answer"} & tags(path)
    cells = reading.read(path).cells
    (marked,) = [cell.source for cell in cells if MARK in cell.source]
    assert marked.startswith(f"## {BIAS}\n\n{MARK}")
    (output,) = [output for cell in cells for output in parts.practice_outputs(cell)]
    assert "Sample question" in output.data["text/markdown"]
    assert output.data["text/markdown"] != panel.sample([sampled])
    assert BIAS not in [slide.section for slide in slides.of_lessons([path]).slides]  # with no class file
    without_ids = reading.read(path)
    for cell in without_ids.cells:
        del cell["id"]
    _, on_binder = ChooseCells().preprocess(without_ids, {})
    assert on_binder["shown"] and f"## {BIAS}" not in on_binder["shown"].values()

    expected = {kind.name for kind in bank.kinds([2, 3]) if kind.section != BIAS} - {sampled.name}
    assert set(as_student(out, "-c", PRINT_KINDS).split()) == expected


def test_later_releases_change_the_skips_and_the_title_and_a_student_loses_nothing(folder):
    out, work = folder / "out", folder / "out/my-work"
    (folder / "class.toml").unlink()
    main(["release", "out", "3", "--solutions", "3"])
    assert not list(out.rglob(topics.FILE))
    update(work)
    copy = nbformat.read(work / f"{THREE}.ipynb", 4)
    solve(copy)
    (opening,) = [cell for cell in copy.cells if cell.source.startswith(f"## {BIAS}")]
    opening.source += "\n\nMy own note."
    nbformat.write(copy, work / f"{THREE}.ipynb")
    answers = [cell.source for cell in parts.tagged(copy, "exercise")]

    for title, skip, marks in [("One", [f"3: {BIAS}", "3: Choosing the hyperparameters"], 4), ("Two", [], 0)]:
        write_class(folder, skip=skip, title=title)
        main(["release", "out"])
        update(work)
        assert heading(out) == title
        updated = reading.read(work / f"{THREE}.ipynb")
        text = "".join(cell.source for cell in updated.cells)
        assert text.count(MARK) == marks and "My own note." in text
        assert [cell.source for cell in parts.tagged(updated, "exercise")] == answers
        assert (BIAS_KIND in practiced(work, 3)) == (not skip)
    assert not (folder / "out-private").exists()

    (out / "README.md").write_text("# In my words\n")
    main(["release", "out", "5"])
    assert heading(out) == "In my words"
    assert "05_max_margin/support_vectors" in practiced(out / "notebooks")  # released, though not listed


def test_her_released_notebook_is_marked_and_a_change_of_its_skips_is_pointed_out(folder, capsys):
    main(["release", "out", "3", "notes/zebra_notes.ipynb"])
    assert "answer" not in tags(folder / "out/notebooks/zebra_notes.ipynb")
    assert "A detail" in topics.read(folder / "out/notebooks").skipped_sections["zebra_notes"]
    main(["release", "out"])
    assert "name it again" not in capsys.readouterr().out
    write_class(folder, skip=[])
    main(["release", "out"])
    assert "skips of zebra_notes.ipynb has changed" in capsys.readouterr().out


def test_a_class_s_release_is_not_written_again_without_a_class(folder, monkeypatch):
    main(["release", "out", "3"])
    monkeypatch.chdir(folder / "notes")
    with pytest.raises(SystemExit, match="was made for a class"):
        main(["release", "../out"])


def test_a_release_knows_what_was_deleted_from_a_lesson_that_it_lacks(tmp_path, monkeypatch):
    (tmp_path / f"{THREE}.ipynb").write_text('{"cells": [{"cell_type": "markdown", "source": "# Empty"}]}')
    with monkeypatch.context() as patch:
        patch.setattr(topics, "NOTEBOOK_FOLDERS", [tmp_path])
        main(["release", str(tmp_path / "out"), "1"])
    kept = {kind.name for kind in bank.public() if kind.lesson != THREE}
    assert practiced(tmp_path / "out/notebooks") == kept


@pytest.mark.parametrize("file", ["zebra.py", "class.toml", "copy.py"])
def test_a_private_file_is_not_released_even_if_it_is_named(folder, file):
    shutil.copy("zebra.py", "copy.py")
    with pytest.raises(SystemExit, match="is private"):
        main(["release", "out", "notes/zebra_notes.ipynb", file])
    assert not (folder / "out").exists()


@pytest.mark.parametrize("command", ["release", "site"])
def test_a_notebook_that_uses_her_questions_and_a_folder_that_holds_them_are_refused(folder, command):
    for code in ["practice(3, questions='zebra.py')", "from zebra import zebra_ridge"]:
        write_notes(folder / "open.ipynb", code)
        with pytest.raises(SystemExit, match=r"open\.ipynb: zebra\.py is private"):
            main([command, "out", "open.ipynb"])
    assert not (folder / "out").exists()
    with pytest.raises(SystemExit, match="would be published"):
        main([command, ".", "3"])


@pytest.mark.parametrize(
    "words, pages, solved",
    [
        ([], "00 02 03 pr gl", ""),
        (["--solutions", "2"], "00 02 03 pr gl", "02"),
        (["2", "notes/zebra_notes.ipynb", "--solutions", "notes/zebra_notes.ipynb"], "02 ze", "ze"),
        (["all", "notes/zebra_notes.ipynb", "--solutions", "all"], "00 02 03 pr gl ze", "00 02 03 pr gl"),
    ],
)
def test_a_class_s_book_has_her_notebooks_and_any_solutions_only_if_named(
    folder, monkeypatch, words, pages, solved
):
    built = []
    monkeypatch.setattr(site, "build", lambda *arguments: built.extend(arguments))
    git(folder, "init")
    git(folder, "remote", "add", "origin", "https://github.com/a/b")
    main(["site", "out", *words])
    assert not any(built[0].values())  # links to Binder, which would open every solution
    assert [path.name[:2] for path in built[0]] == pages.split()
    assert [path.name[:2] for path in built[0] if path in built[1]] == solved.split()


def test_a_book_and_its_zip_ask_what_the_class_covers_and_hold_nothing_private(folder, monkeypatch):
    statements = f"{THREE}/statements"
    kept = [statements, f"{THREE}/weight_decay"]
    skip = [kind.name for kind in bank.kinds([2, 3]) if kind.name not in [*kept, BIAS_KIND]]
    write_class(folder, skip=[*skip, f"3: {BIAS}", "zebra_notes: Stripes", "zebra_notes/zebra_spare"])
    second = nbformat.v4.new_code_cell("from course_practice import practice\npractice(2)")
    nbformat.write(nbformat.v4.new_notebook(cells=[second]), folder / "second.ipynb")
    with no_runtime(folder):
        main(["site", "out", "practice", "second.ipynb", "--frames", "400"])
    out = folder / "out"
    held = snapshot(out)
    assert with_secret(held) == []

    def page(name):
        return BeautifulSoup(held[name], "html.parser")

    catalog = json.loads(page("practice.html").select_one("[data-practice]")["data-practice"])["catalog"]
    assert {kind["name"] for kind in catalog["kinds"]} == set(kept)
    assert not any(b"adding 10 to every" in held[name] for name in held if name.startswith("practice"))
    assert not page("second.html").select("[data-practice]")
    assert "None of these questions is part of this class" in page("second.html").text

    front = page("index.html")
    assert front.title.text == front.select_one(".sidebar-brand-text").text == TITLE
    assert front.h1.text.removesuffix("¶") == TITLE
    assert page("practice.html").title.text == f"Practice - {TITLE}"

    shutil.unpack_archive(out / "course.zip", folder / "unzipped")
    (release,) = (folder / "unzipped").iterdir()
    assert heading(release) == TITLE
    assert SKIPPED_KIND not in practiced(release / "notebooks", 3)

    monkeypatch.chdir(folder / "notes")
    with pytest.raises(SystemExit, match="was made for a class"):
        main(["site", "../out", "glossary"])


def test_a_notebook_of_the_class_goes_by_its_name_unless_a_lesson_does(folder):
    write_notes(folder / "notes/2.ipynb")
    (folder / "class.toml").write_text('lessons = ["notes/zebra_notes.ipynb", "notes/2.ipynb"]')
    notes = folder / "out/notebooks/zebra_notes.ipynb"
    main(["release", "out", "2", "zebra_notes"])
    assert "Forty-two" not in notes.read_text(encoding="utf-8")
    assert [path.name for path in notes.parent.glob("*2*")] == ["02_overfitting.ipynb"]
    main(["release", "out", "--solutions", "zebra_notes"])
    assert "Forty-two" in notes.read_text(encoding="utf-8")
    main(["export", "pages", "zebra_notes"])
    assert (folder / "pages/zebra_notes.html").exists()
