"""`exam`, and what it shares with `quiz`."""

import re
import subprocess

import pytest
from bs4 import BeautifulSoup

from course_practice import bank
from course_tools.cli import main

OWN = r'''
from course_practice import Variant, choice, integers, kind, number

@kind("02_overfitting", "Recap", "compute", minutes=2)
def awkward(rng):
    """A/B <b>test</b>"""
    n = integers(rng, 1, 99)
    wrong = {"~ a } b # c & d": "Not $\\frac{1}{2} < x$.", "=100%": "No."}
    parts = [number(f"Double <i>{n}</i>.", 2 * n, [(n, "Twice ~ that }")])]
    parts += [choice(rng, "Which?", "$\\{x\\}$", wrong)]
    return Variant("It costs 5 dollars.", parts, f"It is {2 * n}.")
'''


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.py").write_text(OWN, encoding="utf-8")
    return str(tmp_path / "own.py")


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_versions_have_the_same_kinds_with_other_numbers_and_only_keys_have_the_seed(tmp_path, own):
    first = tmp_path / "a"
    words = ["2", "3", "5", own, "--versions", "2", "--minutes", "30"]
    main(["exam", str(first), *words])
    files = {f"{name}-{n}.html" for name in ("paper", "key", "sheet-key") for n in (1, 2)}
    assert set(contents(first)) == {".gitignore", *files}
    keys = [read(first / f"key-{n}.html") for n in (1, 2)]
    papers = [read(first / f"paper-{n}.html") for n in (1, 2)]

    (seed,) = {re.search(r"--seed (\d+)", key.text)[1] for key in keys}
    assert len(seed) > 20
    titles = [[heading.text for heading in key.select("h2")] for key in keys]
    assert titles[0] == titles[1] and all(title.startswith("Key to") for title in titles[0])
    assert "KEY" in keys[0].style.text and "KEY" not in papers[0].style.text  # at the top of every page
    assert "A/B <b>test</b>" in "".join(titles[0])
    for one, other in zip(papers[0].select("section"), papers[1].select("section"), strict=True):
        assert str(one) != str(other)

    for paper in papers:
        assert seed not in str(paper)
        assert paper.select("img[alt]")
        assert "Name:" in paper.text and "is the prediction" in paper.select_one(".sheet").text
        assert not paper.select("a, blockquote, .slips, .right, .entry b, section b, section i")
        assert not re.search("●|☒|[Ll]esson", paper.body.text)
        assert not any(kind.title in paper.text for kind in bank.public())
        headings = " ".join(heading.text for heading in paper.select("h1 + p, h2"))
        total, *each = map(int, re.findall(r"(\d+) point", headings))
        assert total == sum(each)

    main(["exam", str(tmp_path / "b"), *words, "--seed", seed])
    assert contents(tmp_path / "b") == contents(first)


def test_a_key_answers_its_own_paper(tmp_path, own):
    main(["exam", str(tmp_path / "a"), own, "--versions", "3"])
    for n in (1, 2, 3):
        asked = int(re.search(r"Double <i>(\d+)", read(tmp_path / f"a/paper-{n}.html").text)[1])
        assert read(tmp_path / f"a/key-{n}.html").select_one(".part b").text == str(2 * asked)
        assert read(tmp_path / f"a/sheet-key-{n}.html").select_one(".entry b").text == str(2 * asked)

        options = read(tmp_path / f"a/paper-{n}.html").select(".options li")
        (filled,) = read(tmp_path / f"a/sheet-key-{n}.html").select(".right")
        assert f"({filled.text}) {{x}}" in [option.text.strip() for option in options]


@pytest.mark.parametrize("command", ["exam", "quiz"])
def test_the_files_of_another_seed_are_never_replaced(tmp_path, own, command):
    main([command, str(folder := tmp_path / "out"), own, "--seed", "1"])
    before = contents(folder)
    main([command, str(folder), own, "--seed", "1"])
    with pytest.raises(SystemExit, match="Nothing was written"):
        main([command, str(folder), own])
    assert contents(folder) == before


@pytest.mark.parametrize("command", ["exam", "quiz"])
def test_answers_are_kept_out_of_git_and_out_of_a_folder_with_other_files(tmp_path, own, command):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    main([command, str(tmp_path / "out"), own])
    assert subprocess.check_output(["git", "status", "-s", "out"], cwd=tmp_path) == b""
    with pytest.raises(SystemExit, match="holds other files"):
        main([command, str(tmp_path), own])
    assert sorted(path.name for path in tmp_path.iterdir()) == [".git", "out", "own.py"]


@pytest.mark.parametrize(
    "right, wrong, said",
    [
        (r"\\frac", r"\frac", "raw string"),
        ("It is {", r"\theta is {", "raw string"),
        ('"02_overfitting"', "2", "not by a number"),
        ("integers(rng, 1, 99)", "__import__('random').random()", "from rng"),
    ],
)
def test_a_common_mistake_in_a_file_of_questions_is_named(tmp_path, own, right, wrong, said):
    (tmp_path / "own.py").write_text(OWN.replace(right, wrong), encoding="utf-8")
    for words in (["check"], ["exam", str(tmp_path / "out")], ["quiz", str(tmp_path / "out")]):
        with pytest.raises(SystemExit, match=said):
            main([*words, own])


@pytest.mark.parametrize(
    "words, said",
    [
        (["99"], "does not name one lesson"),
        (["none.py"], "no such file"),
        (["2", "--minutes", "1"], "No question fits"),
        (["05_max_margin/support_vector"], "Nearest: 05_max_margin/support_vectors"),
        (["5", "--without", "05_max_margin/support"], "Nearest: 05_max_margin/support_vectors"),
        (["5", "--without", "5"], "No question is left"),
        (["none.ipynb"], "no such file"),
        (["glossary.ipynb"], "no Markdown cell tagged `problem`"),
        (["05_max_margin.ipynb:99"], "numbered 1 to"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, words, said):
    with pytest.raises(SystemExit, match=said):
        main(["exam", str(tmp_path / "out"), *words])
    assert not (tmp_path / "out").exists()


def test_check_tries_a_file_of_questions_and_names_the_line_that_fails(tmp_path, own, capsys):
    main(["check", own])
    assert "awkward: 30 different" in capsys.readouterr().out
    (tmp_path / "own.py").write_text(OWN.replace("2 * n, [", "2 * m, ["), encoding="utf-8")
    with pytest.raises(SystemExit, match="own.py, line 9: NameError"):
        main(["check", own])
