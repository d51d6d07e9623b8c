"""What each kind of printed page holds. tests/browser/test_paper.py prints them."""

import html
import re
import shutil
import subprocess
import sys

import course
import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from releases import git

from course_practice import markup
from course_tools.cli import main
from course_utils.live import Still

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
        code("STARTER = ...", "VERDICT", tags=["exercise"]),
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
    names = course.how_many(course.TAUGHT, ["05_max_margin"])
    main(["export", "pages", *names, flag])
    for name in names:
        page = read(tmp_path / "pages" / f"{name}.html")
        for tag in ("question", "definition", "problem"):
            assert len(page.select(f".text.{tag}")) == len(course.cells(name, tag))
        options = sum(cell.source.count("<summary>") for cell in course.cells(name, "question"))
        assert len(page.select(".question > ul:last-of-type > li")) == options
        assert not [
            p
            for p in page.select("p")
            if re.match(r"(Yes|No)\.", p.get_text()) and p.find_parent(class_="question")
        ]
        assert all(summary.get_text().startswith("Hint") for summary in page.select("summary"))
        if flag == "--worksheet":
            assert not page.select(".code:not(.problem), .input, details")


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
        (["4", "5", "--worksheet"], "Give the folder to write to before 4"),
        (["appendix"], "Give the folder"),
        (["pages", "unrun.ipynb"], "'@figure\\(panel\\)' has no picture"),
        (["pages", "2", "answered.ipynb", "--handout"], "answered.ipynb: The exercise that starts 'x = 1'"),
        (["pages", "a/mine.ipynb", "b/mine.ipynb"], "both be written to mine.html"),
        (["pages", "a/mine.ipynb", "--worksheet"], "cells tagged question"),
        (["pages", "2", "torn.ipynb"], "cannot be read as a notebook"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, words, cause):
    for folder in "ab":
        save(tmp_path / folder / "mine.ipynb", text("# Mine"))
    (tmp_path / "torn.ipynb").write_text("{")
    save(tmp_path / "unrun.ipynb", new_code_cell("@figure(panel)"))
    save(tmp_path / "answered.ipynb", code("x = 1", "", tags=["exercise"]))
    before = set(tmp_path.iterdir())
    with pytest.raises(SystemExit, match=cause):
        main(["export", *words])
    assert set(tmp_path.iterdir()) == before


def words_on(path):
    body = path.read_text(encoding="utf-8").partition("<body")[2]
    return " ".join(re.findall(r"[A-Z]{4,}", re.sub(r' id="[^"]*"', "", body)))


def drawn(alt, *tags, folded=False):
    data, metadata = Still(b"a", alt, "", folded)._repr_mimebundle_()
    output = new_output("display_data", data, metadata=metadata)
    return new_code_cell(
        "DRAW", outputs=[output], metadata={"tags": list(tags), "jupyter": {"source_hidden": True}}
    )


@pytest.mark.parametrize(
    ("flags", "words"),
    [([], "ASKED GIVEN WORKING SKETCH"), (["--handout"], "ASKED GIVEN"), (["--worksheet"], "ASKED GIVEN")],
)
def test_a_problem_s_figure_is_always_printed_and_an_answer_s_only_in_the_key(tmp_path, flags, words):
    answer = [text(fold("WORKING"), "answer"), drawn("SKETCH", "answer", folded=True)]
    mine = save(tmp_path / "mine.ipynb", text("ASKED", "problem"), drawn("GIVEN", "problem"), *answer)
    main(["export", "pages", mine, *flags])
    assert words_on(tmp_path / "pages/mine.html") == words
    assert not read(tmp_path / "pages/mine.html").select("details:not([open])")


def test_a_handout_loses_every_answer_and_none_of_the_text_around_them(tmp_path):
    nested = fold(f"SECRET {fold('SECRET')} SECRET")
    mine = save(
        tmp_path / "mine.ipynb",
        code("right=SECRET", "SECRET", tags=["check"]),
        text(f"FIRST\n\n{nested}\n\nSECOND\n\n{fold('SECRET')}\n\nTHIRD\n\n<details open>SECRET", "problem"),
        text(QUESTION.replace("</details>\n", "</details>\n\nBETWEEN\n\n") + "\n\nAFTER", "question"),
        text(f"{fold('ASIDE')}\n<details><summary><b>Solution</b></summary>SECRET</details> <!-- SECRET -->"),
        drawn("SECRET", folded=True),
    )
    main(["export", "pages", mine, "--handout"])
    assert (
        words_on(tmp_path / "pages/mine.html") == "FIRST SECOND THIRD ASKED RIGHT BETWEEN WRONG AFTER ASIDE"
    )


def test_a_worksheet_names_what_it_leaves_out_of_an_instructor_s_notebook_and_the_tag_keeps_it(
    tmp_path, capsys
):
    rest = [text("ASKED", "problem"), text(fold("WORKING"), "answer")]
    mine = save(tmp_path / "mine.ipynb", text("# TITLE\n\nROOM 4"), text("FRIDAY at noon"), *rest)
    main(["export", "pages", mine, "5", "--worksheet"])
    lines = capsys.readouterr().out.splitlines()[:-1]
    assert [re.search("'(.*)'.*`setup`", line)[1] for line in lines] == ["ROOM 4", "FRIDAY at noon"]
    assert words_on(tmp_path / "pages/mine.html") == "TITLE ASKED"
    save(tmp_path / "mine.ipynb", text("# TITLE\n\nROOM 4", "setup"), text("FRIDAY at noon", "setup"), *rest)
    main(["export", "pages", mine, "--worksheet"])
    assert words_on(tmp_path / "pages/mine.html") == "TITLE ROOM FRIDAY ASKED"
    assert "Left out" not in capsys.readouterr().out


def test_only_an_unedited_page_of_the_same_kind_is_replaced_and_only_whole(tmp_path, monkeypatch):
    mine, page = save(tmp_path / "mine.ipynb", text("FIRST")), tmp_path / "pages/mine.html"
    main(["export", "pages", mine, "--handout"])
    save(tmp_path / "mine.ipynb", text("SECOND"))
    main(["export", "pages", mine, "--handout"])
    with pytest.raises(SystemExit, match="is a handout, not a key"):
        main(["export", "pages", "2", mine])

    def full(_):
        raise OSError("No space left on device")

    save(tmp_path / "mine.ipynb", text("THIRD"))
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(SystemExit):
        main(["export", "pages", mine, "--handout"])
    assert list(page.parent.iterdir()) == [page] and words_on(page) == "SECOND"

    for other in (page.read_text(encoding="utf-8").replace("SECOND", "EDITED"), "<html>Mine</html>\n"):
        page.write_text(other, encoding="utf-8")
        with pytest.raises(SystemExit, match="not written by export, or was edited"):
            main(["export", "pages", mine, "--handout"])
        assert page.read_text(encoding="utf-8") == other


def test_images_are_embedded_however_they_are_written_and_a_missing_one_is_named(tmp_path, capsys):
    (tmp_path / "a dot.png").write_bytes(b"dot")
    cell = text(
        '<img src="attachment:a.png" width=9>\n\nIn: <IMG SRC=attachment:a.png> ![](attachment:a.png)\n\n'
        '<center><img src="../a dot.png"></center>\n\n![](../a%20dot.png) ![](attachment:gone.png)'
    )
    cell.attachments = {"a.png": {"image/png": "ZG90"}}
    shown = [
        new_output("display_data", {kind: '<img src="../a dot.png">'})
        for kind in ("text/html", "text/markdown")
    ]
    main(["export", "pages", save(tmp_path / "a/mine.ipynb", new_code_cell("x", outputs=shown), cell)])
    sources = [image["src"] for image in read(tmp_path / "pages/mine.html").select("img")]
    assert sources == ["data:image/png;base64,ZG90"] * 7 + ["attachment:gone.png"]
    assert capsys.readouterr().err == "mine.ipynb: There is no image attachment:gone.png.\n"


@pytest.mark.parametrize(
    ("latex", "symbols"),
    [
        (r"x = 1 \tag{2a}", "x=1(2a)"),
        (r"\begin{aligned}x &= 1\end{aligned} \tag{3}", "x=1(3)"),
        (r"\begin{align*}x &= 1 \tag{3}\end{align*}", "x=1(3)"),
        (r"\boxed{x} \mbox{if $y$ holds}", "xifyholds"),
        (r"\DeclareMathOperator*{\best}{arg\,min} \best_w", "argminw"),
        (r"\begin{split}a &= b\end{split}", "a=b"),
    ],
)
def test_formulas_are_read_as_a_notebook_reads_them(latex, symbols):
    page = markup.Page()
    assert "".join(page.markdown(f"$${latex}$$").math.text.split()) == symbols and not page.faults


def test_a_private_notebook_beside_the_lessons_is_not_published(tmp_path, monkeypatch):
    for folder in ("course_tools", "course_practice", "course_utils"):
        shutil.copytree(course.ROOT / folder, tmp_path / folder)
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/list.toml").write_text('[01_listed]\ntitle = "Listed"')
    save(tmp_path / "notebooks/01_listed.ipynb", text("# Listed\n\n[Later](02_exam.ipynb)"))
    save(tmp_path / "notebooks/02_exam.ipynb", text("# Exam"))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1251")  # which has no à

    def run(*words):
        return subprocess.run(
            [sys.executable, "-m", "course_utils", *words], check=True, capture_output=True
        ).stdout

    assert b"Other options go to" in b" ".join(run("--help").split())
    printed = run("links", "https://github.com/a/b")
    assert b"01_listed" in printed and b"exam" not in printed and "[Voilà]" in html.unescape(printed.decode())
    for command in course.how_many(["export", "site"], ["export"]):
        run(command, command)
        names = {path.stem for path in (tmp_path / command).rglob("*")}
        assert "01_listed" in names and "02_exam" not in names


OPTIONS = [
    "> 0",
    "< 0",
    "- 1",
    "+ 1",
    "1. first",
    "# of errors",
    "2) b",
    "* all",
    "a & b",
    "[0, 1]: x",
    "---",
]


@pytest.mark.parametrize("flags", [[], ["--handout"], ["--worksheet"]])
def test_an_option_that_looks_like_markdown_is_printed_as_it_was_typed(tmp_path, flags):
    options = [f"<details><summary>{option}</summary>\n\nNo.\n</details>" for option in OPTIONS]
    options.append("<details><summary>either\n> 1</summary>\n\nNo.\n</details>")
    main(["export", "pages", save(tmp_path / "mine.ipynb", text("\n".join(options), "question")), *flags])
    printed = read(tmp_path / "pages/mine.html").select("summary, li")
    assert [" ".join(option.get_text().split()) for option in printed] == [*OPTIONS, "either > 1"]


def test_a_handout_keeps_a_question_that_is_a_fold_s_summary_and_the_text_of_a_raw_cell(tmp_path):
    mine = save(
        tmp_path / "mine.ipynb",
        text("<details><summary>> 0, or not?</summary>SECRET</details>", "question"),
        text("Why?\n\n<details><summary>Show the answer</summary>SECRET</details>", "question"),
        nbformat.v4.new_raw_cell("if a<b and c>d"),
    )
    main(["export", "pages", mine, "--handout"])
    printed = read(tmp_path / "pages/mine.html").get_text()
    assert " ".join(printed.split()) == "> 0, or not? Why? if a<b and c>d"


def test_a_new_folder_with_the_key_of_a_private_notebook_ignores_itself(tmp_path, capsys):
    git(tmp_path, "init")
    mine = save(tmp_path / "mine.ipynb", text("ASKED", "problem"), text("WORKING", "answer"))
    main(["export", "key", mine])
    assert "git ignore" in capsys.readouterr().out
    main(["export", "handouts", mine, "--handout"])
    assert git(tmp_path, "ls-files", "--others", "--exclude-standard").stdout.split() == [
        "handouts/mine.html",
        "mine.ipynb",
    ]
