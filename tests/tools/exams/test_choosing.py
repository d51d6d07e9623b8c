"""Choosing the questions of an exam or a quiz: by name, by form, and from a notebook."""

import re
import shlex
from base64 import b64encode

import course
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from tools.exams.test_exams import contents, read

from course_practice import bank
from course_tools.cli import main

MARGIN = "05_max_margin/canonical_form"
OWN = """
from course_practice import *

@kind("07_soft_margin", "Recap", "compute", minutes=2)
def double(rng):
    n = integers(rng, 1, 99)
    return Variant("Text.", [number(f"Double {n}.", 2 * n)], "")

@kind("07_soft_margin", "Recap", "compute", minutes=2)
def third(rng):
    return Variant("Text.", [number("A third?", 1 / 3)], "")

@kind("07_soft_margin", "Recap", "derive", minutes=5)
def argue(rng):
    case = integers(rng, 1, 9)
    count = 2 if case > 2 else 3
    lines = [line(f"Step {i} is right.", "Secret reason.", {"A slip.": "No."}) for i in range(count)]
    return Variant("Text.", [derivation(rng, f"Show case {case}.", lines)], "")

@kind("07_soft_margin", "Recap", "explain", minutes=4)
def tell(rng):
    return Variant("Text.", [written("Say why.", "Secret model.", ["Secret point.", "Another."])], "")
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my own.py").write_text(OWN)


def names_on(key):
    return [name.text for name in read(key).select("h2 code")]


def exam(folder, *words):
    main(["exam", folder.name, *words])
    return names_on(folder / "key-1.html")


@pytest.mark.parametrize("command", ["exam", "quiz"])
def test_the_list_has_every_kind_with_its_lesson_section_form_and_minutes(tmp_path, capsys, command):
    main([command, "--list"])
    rows = {
        name: rest for name, *rest in (re.split("  +", row) for row in capsys.readouterr().out.splitlines())
    }
    assert set(rows) == {"Name", *(kind.name for kind in bank.public())}
    assert rows[MARGIN][:4] == ["5", "compute", "4", "Canonical form"]

    main([command, "--list", "5", "my own.py", "--without", MARGIN])
    listed = [row.split()[0] for row in capsys.readouterr().out.splitlines()[1:]]
    assert {name.partition("_")[0] for name in listed} == {"05", "07"} and MARGIN not in listed
    assert [path.name for path in tmp_path.iterdir()] == ["my own.py"]


def test_the_printed_names_make_the_same_exam_and_one_can_be_swapped(tmp_path, capsys):
    options = ["--seed", "3", "--minutes", "20"]
    chosen = exam(tmp_path / "a", "1", "my own.py", "--without", "07_soft_margin/third", *options)
    words = shlex.split(capsys.readouterr().out.splitlines()[-1])
    assert words == ["my own.py", *chosen]
    exam(tmp_path / "b", *reversed(words), "--seed", "3")
    assert contents(tmp_path / "b") == contents(tmp_path / "a")

    swapped = exam(tmp_path / "c", *words[:-1], MARGIN, *options)
    assert swapped == [*chosen[:-1], MARGIN]
    before, after = (read(tmp_path / name / "paper-1.html").select("section") for name in "ac")
    assert before[:-1] == after[:-1]

    codes = [set(re.findall(r"Version 1 \((\w+)\)", str(contents(tmp_path / name)))) for name in "ac"]
    assert len(codes[0]) == len(codes[1]) == 1  # a paper and its keys
    assert codes[0] != codes[1]  # so the old key does not pass for the new paper's


def test_a_named_kind_goes_in_and_the_paper_states_the_time_that_it_really_takes(tmp_path, capsys):
    assert exam(tmp_path / "a", MARGIN) == [MARGIN]
    assert "About 4 minutes" in read(tmp_path / "a/paper-1.html").text
    assert exam(tmp_path / "b", MARGIN, "1", "--minutes", "2") == [MARGIN]
    assert "take more than 2 minute" in capsys.readouterr().out
    chosen = exam(tmp_path / "c", MARGIN, "1", "--minutes", "12")
    assert chosen[-1] == MARGIN and chosen[0].startswith("01_")


def test_a_kind_s_name_serves_check_and_practice_and_is_no_folder(capsys):
    main(["check", MARGIN])
    assert f"{MARGIN}: 30 different" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="Nearest"):
        main(["check", MARGIN + "s"])
    assert [kind.name for kind in bank.kinds([MARGIN])] == [MARGIN]
    assert bank.kinds([1, MARGIN]) == bank.kinds([1]) + bank.kinds([MARGIN])
    with pytest.raises(SystemExit, match="Give the folder"):
        main(["exam", MARGIN, "1"])


@pytest.mark.parametrize(
    "words, asked",
    [
        ([], {"double", "third"}),
        (["--derive"], {"double", "third", "argue"}),
        (["--derive", "--explain"], {"double", "third", "argue", "tell"}),
        (["07_soft_margin/tell"], {"tell"}),
    ],
)
def test_what_a_person_must_mark_comes_only_when_it_is_asked_for(tmp_path, words, asked):
    assert {name.partition("/")[2] for name in exam(tmp_path / "a", "my own.py", *words)} == asked
    main(["quiz", "b", "my own.py", "--variants", "1", *words])
    assert set(re.findall(r"07_soft_margin: (\w+)", (tmp_path / "b/moodle.xml").read_text("utf-8"))) == asked


def test_a_free_answer_has_room_on_the_paper_and_a_scheme_on_the_key(tmp_path):
    chosen = exam(tmp_path / "a", "my own.py", "--derive", "--explain", "--versions", "3", "--seed", "1")
    assert [name.partition("/")[2] for name in chosen] == ["double", "third", "argue", "tell"]
    for version in (1, 2, 3):
        paper, key, sheet = (
            read(tmp_path / f"a/{name}-{version}.html") for name in ("paper", "key", "sheet-key")
        )
        assert not re.search("Secret|Step|slip", paper.body.text)
        assert [len(room.select("div")) for room in paper.select(".room")] == [6, 5]
        lines, rubric = key.select(".scheme")
        assert [item.text.split("\n")[0] for item in lines.select("li")] == [
            f"Step {i} is right. [1 point]" for i in (0, 1)
        ]
        assert "Secret model." in rubric.text and len(rubric.select("li")) == 2
        assert (
            "/ 6" in sheet.select_one(".total").text
        )  # in every version, though some cases have three lines
        assert "(0.3333 ± 0.0051)" in sheet.text


def test_each_form_that_is_asked_for_gets_a_place_in_a_short_exam(tmp_path):
    chosen = exam(tmp_path / "a", "my own.py", "--derive", "--explain", "--minutes", "9")
    assert chosen == ["07_soft_margin/argue", "07_soft_margin/tell"]


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def figure(name, tag):
    output = new_output("display_data", {"image/png": b64encode(name.encode()).decode()})
    return new_code_cell("draw(secret)", metadata={"tags": [tag]}, outputs=[output])


def write_notes(path, *first_tags):
    cells = [
        text("# Notes\n\nProse $\\newcommand{\\w}{\\omega}$"),
        text("**Problem 3.1.** Find $\\w$. <!-- Secret remark -->", "problem", *first_tags),
        figure("shown", "problem"),
        text("<details><summary>Worked answer</summary>\n\nSecret answer.\n</details>", "answer"),
        figure("secret", "answer"),
        text("## Extra"),
        text("Prove it.\n\n<details><summary>Hint</summary>Secret hint.</details>", "problem"),
    ]
    nbformat.write(new_notebook(cells=cells), path)


def test_a_notebook_s_problems_go_in_with_their_figures_and_their_answers_only_on_the_key(tmp_path):
    write_notes(tmp_path / "notes.ipynb", "points:2.5", "minutes:7")
    assert exam(tmp_path / "a", "notes.ipynb", MARGIN) == [MARGIN, "notes.ipynb:1", "notes.ipynb:2"]
    paper, key = read(tmp_path / "a/paper-1.html"), read(tmp_path / "a/key-1.html")
    assert "About 21 minutes" in paper.text and "[2.5 points]" in paper.text and "Find ω." in paper.text
    assert not re.search("[Ss]ecret|Problem 3|Prose", str(paper.body))
    assert len(paper.select("img")) == 1 and len(paper.select(".room")) == 2
    assert "Secret answer." in key.text and len(key.select("img")) == 2

    assert exam(tmp_path / "b", "notes.ipynb:2") == ["notes.ipynb:2"]
    assert exam(tmp_path / "c", "notes.ipynb", "--without", "notes.ipynb:2") == ["notes.ipynb:1"]
    with pytest.raises(SystemExit, match="only `exam` and `homework`"):
        main(["quiz", "d", "notes.ipynb"])


@pytest.mark.parametrize("tag", ["minutes:soon", "points: 3"])
def test_a_problem_s_faulty_tag_is_named(tmp_path, tag):
    write_notes(tmp_path / "notes.ipynb", tag)
    with pytest.raises(SystemExit, match=f"notes.ipynb:1: The tag '{tag}' must have the form"):
        main(["exam", "a", "notes.ipynb"])


def test_a_class_s_own_problems_are_listed_and_what_it_skips_is_never_asked(tmp_path, capsys):
    write_notes(tmp_path / "notes.ipynb")
    (tmp_path / "class.toml").write_text(f'lessons = [5, "notes.ipynb"]\nskip = ["notes: Extra", "{MARGIN}"]')
    main(["exam", "--list"])
    listed = capsys.readouterr().out
    assert "notes.ipynb:1" in listed and "notes.ipynb:2" not in listed and MARGIN not in listed
    assert exam(tmp_path / "a", "notes.ipynb") == ["notes.ipynb:1"]
    for name in (MARGIN, "notes.ipynb:2"):
        with pytest.raises(SystemExit, match="is not part of this class"):
            main(["exam", "b", name])


def test_the_examples_in_the_docs_make_an_exam(tmp_path):
    page = (course.ROOT / "docs/questions.md").read_text(encoding="utf-8")
    (tmp_path / "docs.py").write_text(
        "\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), encoding="utf-8"
    )
    main(["check", "docs.py"])
    assert len(exam(tmp_path / "a", "docs.py", "--derive", "--explain")) == 3
