"""What each kind of printed page holds. tests/browser/test_paper.py prints them."""

import re

import course
import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from course_tools.cli import main

# Each piece of this notebook has a word in capitals, by which it is found on a page.
QUESTION = """ASKED $a<b$?

<details><summary>RIGHT $x^2$</summary>

Yes. REPLY
</details>
<details><summary>WRONG</summary>

No. REPLY
</details>"""


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def code(source, printed, **metadata):
    return new_code_cell(source, metadata=metadata, outputs=[new_output("stream", text=printed)])


def fold(body):
    return f"<details><summary>Open</summary>\n\n{body}\n</details>"


def save(path, *cells):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)
    return str(path)


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser").body


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (
            [],
            "TITLE PROSE HEADING TERM ASKED RIGHT REPLY WRONG REPLY "
            "CODE OUTPUT PICTURE STARTER HINT SOLUTION PROBLEM WORKING",
        ),
        (
            ["--handout"],
            "TITLE PROSE HEADING TERM ASKED RIGHT WRONG CODE OUTPUT PICTURE STARTER HINT PROBLEM",
        ),
        (["--worksheet"], "TITLE ASKED RIGHT WRONG TERM PROBLEM"),
    ],
    ids=["key", "handout", "worksheet"],
)
def test_each_kind_of_page_has_its_parts_of_an_instructors_notebook(tmp_path, flags, words):
    mine = save(
        tmp_path / "my notes.ipynb",
        text("# TITLE\n\nPROSE"),
        text("## HEADING"),
        text("> TERM", "definition"),
        text(QUESTION, "question"),
        code("CODE", "OUTPUT"),
        code("DRAWING", "PICTURE", jupyter={"source_hidden": True}),
        code("STARTER", "VERDICT", tags=["exercise"]),
        text(fold("HINT"), "hints"),
        text(fold("```python\nSOLUTION\n```"), "solution"),
        text("PROBLEM", "problem"),
        text(fold("WORKING"), "answer"),
    )
    main(["export", "pages", *flags, mine])
    page = read(tmp_path / "pages" / "my notes.html")
    assert re.findall(r"[A-Z]{4,}", page.get_text(" ")) == words.split()
    assert not page.select("details:not([open])")
    assert [formula.get_text() for formula in page.select("math")] == ["a<b", "x2"]


@pytest.mark.parametrize("flag", ["--handout", "--worksheet"])
def test_no_lesson_leaks_an_answer_or_loses_a_question(tmp_path, flag):
    main(["export", "pages", flag])
    for name in course.TAUGHT:
        page = read(tmp_path / "pages" / f"{name}.html")
        for tag in ("question", "definition", "problem"):
            assert len(page.select(f".{tag}")) == len(course.cells(name, tag))
        options = sum(cell.source.count("<summary>") for cell in course.cells(name, "question"))
        assert len(page.select(".question > ul:last-of-type > li")) == options
        assert not [
            p
            for p in page.select("p")
            if re.match(r"(Yes|No)\.", p.get_text()) and p.find_parent(class_="question")
        ]
        assert all(summary.get_text().startswith("Hint") for summary in page.select("summary"))
        if flag == "--worksheet":
            assert not page.select("img, .code_cell, details")


def test_links_lead_only_to_pages_that_were_written(tmp_path):
    links = "[a](02_overfitting.ipynb#Recap) [b](03_regularization.ipynb) [c](https://host.example/c.ipynb)"
    main(["export", "pages", "2", "02_over", save(tmp_path / "mine.ipynb", text(links))])
    assert sorted(path.name for path in (tmp_path / "pages").iterdir()) == [
        "02_overfitting.html",
        "mine.html",
    ]
    page = read(tmp_path / "pages" / "mine.html")
    assert page.get_text().split() == ["a", "b", "c"]
    assert [a["href"] for a in page.select("a")] == [
        "02_overfitting.html#Recap",
        "https://host.example/c.ipynb",
    ]
    assert read(tmp_path / "pages" / "02_overfitting.html").find(id="Recap")


def test_an_instructors_macros_images_and_outputs_are_kept_and_a_bad_formula_is_reported(tmp_path, capsys):
    (tmp_path / "dot.png").write_bytes(b"dot")
    shown = [new_output("display_data", {kind: r"$\R$"}) for kind in ("text/latex", "text/markdown")]
    mine = save(
        tmp_path / "mine.ipynb",
        text(
            r"$\newcommand{\R}{\mathbb{R}}$ ![a dot](dot.png) <kbd>Esc</kbd> <img src='dot.png' alt='a dot'>"
        ),
        text(r"$\R$, `$code$`, $\nosuchcommand <b>$"),
        new_code_cell("show()", outputs=shown),
    )
    main(["export", "pages", mine])
    page = read(tmp_path / "pages" / "mine.html")
    assert [formula.get_text() for formula in page.select("math")] == ["", "ℝ", "ℝ", "ℝ"]
    assert [code.get_text() for code in page.select("code")] == ["$code$", r"\nosuchcommand <b>"]
    assert [image["src"] for image in page.select("img")] == ["data:image/png;base64,ZG90"] * 2
    assert page.kbd.get_text() == "Esc"
    assert r"mine.ipynb: $\nosuchcommand" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["a/mine.ipynb"], "Give the folder"),
        (["pages", "a/mine.ipynb", "b/mine.ipynb"], "both be written to mine.html"),
        (["pages", "a/mine.ipynb", "--worksheet"], "cells tagged question"),
        (["pages", "2", "torn.ipynb"], "cannot be read as a notebook"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, words, cause):
    for folder in "ab":
        save(tmp_path / folder / "mine.ipynb", text("# Mine"))
    (tmp_path / "torn.ipynb").write_text("{")
    with pytest.raises(SystemExit, match=cause):
        main(["export", *words])
    assert not (tmp_path / "pages").exists()
