"""The quizzes, read back by the rules of Moodle's and Canvas's importers."""

import html
import io
import re
from base64 import b64decode
from decimal import Decimal
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import course
import pytest
from bs4 import BeautifulSoup

from course_practice import Variant, bank, choice, derivation, integers, kind, line, number, written
from course_practice.kinds import FREE_FORMS
from course_practice.variants import FreePart, Number
from course_tools.cli import main
from course_tools.exams.canvas import canvas
from course_tools.exams.linear_formulas import linear_html
from course_tools.exams.moodle import moodle


@kind("02_overfitting", "Recap", "compute", minutes=2)
def awkward(rng):
    """A/B <b>test</b>"""
    n = integers(rng, 1, 99)
    wrong = {"~ a } b # c & d": r"Not $\frac{1}{2} < x$.", "=100%": "No."}
    parts = [number(f"Double <i>{n}</i>.", 2 * n, [(n, "Twice ~ that }")])]
    parts += [choice(rng, "Which?", r"$\{x\}$", wrong)]
    return Variant("It costs 5 dollars.", parts, f"It is {2 * n}.")


@pytest.fixture(scope="module")
def drawn():
    every_nth = course.how_many(1, quick=6)
    checked = [kind for kind in bank.public() if kind.form not in FREE_FORMS]
    return {kind: kind.variants(2, seed=5) for kind in [*checked[::every_nth], awkward]}


def only(part):
    return {awkward: [Variant("Text.", [part], "Working.")]}


def words(page):
    return BeautifulSoup(page, "html.parser").text


def gaps(text):
    """Each Cloze gap's marks, type and options. An option ends at ~ or }; a bare # starts feedback."""
    for marks, form, body in re.findall(r"\{(\d+):([A-Z_]+):(.*?)(?<!\\)\}", text, re.S):
        options = [
            re.fullmatch(r"(=?)(.+?)(?:(?<!&)#(.*))?", option, re.S).groups("") for option in body.split("~")
        ]
        yield int(marks), form, [(bool(right), *map(html.unescape, rest)) for right, *rest in options]


def moodle_text(part):
    return ElementTree.fromstring(moodle(only(part), "Quiz", 1)).findtext("question/questiontext/text")


def test_moodle_gets_every_part_with_its_marks_tolerance_feedback_and_figure(drawn):
    questions = iter(ElementTree.fromstring(moodle(drawn, "Week 1/2", 5)))
    for each, variants in drawn.items():
        # With no $context$ before it, the path is in the bank that the teacher chose.
        path = re.split(r"(?<!/)/(?!/)", next(questions).findtext("category/text"))
        assert path == ["top", "Week 1//2", f"{each.lesson}: {each.title}".replace("/", "//")]
        for variant, question in zip(variants, questions):
            text = question.findtext("questiontext/text")
            file = b64decode(question.findtext("questiontext/file") or "")
            assert "$" not in text and question.findtext("generalfeedback/text")
            assert bool(variant.figure) == ("@@PLUGINFILE@@/figure.png" in text)
            assert bool(variant.figure) == file.startswith(b"\x89PNG")
            for part, (marks, form, options) in zip(variant.parts, gaps(text), strict=True):
                assert marks == part.marks
                assert not any("\\" in why or "<math" in why for *_, why in options)
                if isinstance(part, Number):
                    (right, answer, _), *slips = options
                    assert form == "NUMERICAL" and right and all(why and not right for right, _, why in slips)
                    assert list(map(float, answer.split(":"))) == [part.answer, part.tolerance]
                    assert len(slips) == len(part.slips)
                else:
                    assert form == ("MULTICHOICE_V" if part.mode == "one" else "MULTIRESPONSE")
                    assert [right for right, *_ in options] == [option.right for option in part.options]
    assert {answer for _, answer, _ in options} == {"~ a } b # c &amp; d", "=100%", r"\(\{x\}\)"}
    assert "Not 1/2 &lt; x." in [why for *_, why in options]


@pytest.mark.parametrize(
    "latex, line",
    [
        (r"\tfrac12 \Vert w \Vert^2", "(1/2)‖w‖<sup>2</sup>"),
        (r"\frac{a + b}{2n}", "(a+b)/(2n)"),
        (r"\frac{2}{\Vert w \Vert}", "2/‖w‖"),
        (r"\Phi^\top \Phi + \lambda I", "Φ<sup>⊤</sup>Φ + λI"),
        (r"\sqrt{2} \cdot \sqrt{x_1 - 1}", "√2 ⋅ √(x<sub>1</sub> − 1)"),
        (r"\max(0, -z) \ne \ln 2", "max(0, −z) ≠ ln 2"),
        (r"\sum_i \hat y_i^2", "∑<sub>i</sub>y\u0302<sub>i</sub><sup>2</sup>"),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "(1, 2; 3, 4)"),
        (r"\binom{5}{2}", "(5 choose 2)"),
    ],
)
def test_a_formula_in_feedback_reads_the_same_on_one_line(latex, line):
    assert linear_html(latex) == line


def canvas_quiz(drawn, title="Quiz"):
    archive = ZipFile(io.BytesIO(canvas(drawn, title)))
    (name,) = (name for name in archive.namelist() if re.search(r"/text2qti\w+\.xml$", name))
    return archive, ElementTree.fromstring(archive.read(name))


def canvas_item(part):
    _, quiz = canvas_quiz(only(part))
    return quiz.find(".//{*}item")


def pages(item):
    return [BeautifulSoup(text.text, "html.parser") for text in item.findall(".//{*}mattext")]


def formulas(page):
    return [image["data-equation-content"] for image in page.select("img.equation_image")]


def scoring(item):
    (condition,) = (c for c in item.findall(".//{*}respcondition") if c.findtext("{*}setvar") == "100")
    return condition


def canvas_accepts(item, value):
    """The student multiplies if told to, and Canvas rounds what is typed to four decimals."""
    condition = scoring(item)
    assert condition.find(".//{*}or") is None  # Canvas guesses what one of those means
    low, high = (Decimal(condition.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
    question = pages(item)[0]
    if "Multiply your answer" in question.text:
        value *= 10 ** int(re.fullmatch(r"10\^\{(\d+)\}", formulas(question)[-1])[1])
    return low <= round(value, 4) <= high


def assert_canvas_keeps_the_tolerance(item, part):
    answer = Decimal(repr(part.answer))
    tolerance = Decimal(repr(part.tolerance))
    assert all(canvas_accepts(item, answer + steps * tolerance) for steps in (-1, 0, 1))
    too_far = 2 * tolerance or answer / 100
    assert not canvas_accepts(item, answer - too_far) and not canvas_accepts(item, answer + too_far)


def test_canvas_gets_a_group_for_every_part_with_its_marks_range_feedback_and_figure(drawn):
    archive, quiz = canvas_quiz(drawn, "Week <1>")
    groups = iter(quiz.findall("{*}assessment/{*}section/{*}section"))
    assert quiz[0].get("title") == "Week <1>"
    for variants in drawn.values():
        for index, group in zip(range(len(variants[0].parts)), groups):
            assert group.findtext(".//{*}selection_number") == "1"
            for variant, item in zip(variants, group.findall("{*}item"), strict=True):
                part = variant.parts[index]
                assert group.findtext(".//{*}points_per_item") == str(part.marks)
                shown = pages(item)
                assert not re.search(r"[$\\*]", "".join(page.text for page in shown)), shown
                figures = [unquote(img["src"]) for img in shown[0].select("img:not(.equation_image)")]
                assert len(figures) == bool(variant.figure)
                for source in figures:
                    assert archive.read(source.removeprefix("$IMS-CC-FILEBASE$/")).startswith(b"\x89PNG")
                assert item.find("{*}itemfeedback[@ident='general_fb']") is not None
                if isinstance(part, Number):
                    assert_canvas_keeps_the_tolerance(item, part)
                else:
                    taken = scoring(item).findall("{*}conditionvar/{*}varequal")
                    taken += scoring(item).findall(".//{*}and/{*}varequal")
                    labels = [label.get("ident") for label in item.findall(".//{*}response_label")]
                    is_taken = [label in [each.text for each in taken] for label in labels]
                    assert is_taken == [option.right for option in part.options]
    assert next(groups, None) is None


@pytest.mark.parametrize(
    "answer, tolerance",
    [(0.1, 0.005), (0, None), (1771, None), (1e-4 / 3, None), (-2e-9, None), (0.005, 0.005), (1 / 3, 1e-7)]
    + [(0.125, 0), (0.00001, 0), (20000.1, 0.1), (1.2345e15, None)],
)
def test_canvas_accepts_the_whole_tolerance_and_little_more_at_any_size(answer, tolerance):
    part = number("How much?", answer, tolerance=tolerance)
    assert_canvas_keeps_the_tolerance(canvas_item(part), part)


def test_every_view_says_when_three_figures_are_not_enough(tmp_path):
    (tmp_path / "own.py").write_text(
        "from course_practice import *\n"
        '@kind("02_overfitting", "Recap", "compute", minutes=1)\n'
        'def count(rng): return Variant("Count.", [number("How many?", 1771)], "")'
    )
    main(["exam", str(tmp_path / "exam"), str(tmp_path / "own.py")])
    paper = words((tmp_path / "exam/paper-1.html").read_text(encoding="utf-8"))
    assert "Give the exact whole number." in paper and "Three significant figures" in paper
    for answer, is_said in [(1771, True), (177.1, False)]:
        part = number("How many?", answer)
        for view in (moodle_text(part), pages(canvas_item(part))[0].text):
            assert ("Give the exact whole number." in view) == is_said
            assert is_said or "Three significant figures" in view


def test_options_that_look_like_markdown_stay_text():
    texts = sorted(["> 0", "- 1", "1.", "#", "*", r"a\b", "`"])
    part = choice(None, "> 1?", texts[0], dict.fromkeys(texts[1:], "> no"))
    ((_, _, options),) = gaps(moodle_text(part))
    assert [words(text) for _, text, _ in options] == texts
    question, *others = (page.text.strip() for page in pages(canvas_item(part)))
    assert "> 1?" in question and others[: len(texts)] == texts and others[-1] == "> no"


def test_a_dollar_sign_is_kept_in_a_formula_and_outside():
    part = number(r"Each costs $\$5$, or \$6 with tax. And $2$?", 10)
    question = pages(canvas_item(part))[0]
    assert formulas(question) == [r"\$5", "2"] and "or $6 with tax" in question.text
    assert r"\(\$5\), or $6 with tax" in moodle_text(part)


@kind("02_overfitting", "Recap", "derive", minutes=4)
def longer_or_shorter(rng):
    count = integers(rng, 2, 3)
    lines = [line(f"$x < {i}$", f"Reason {i}.", {"A slip": "No."}, marks=2) for i in range(count)]
    return Variant("Text.", [derivation(rng, f"Show <{count}>.", lines)], "Working.")


@kind("02_overfitting", "Recap", "explain", minutes=4)
def after_a_choice(rng):
    parts = [choice(None, "Which?", "This", {"That": "No."}), written("Why?", "Model.", ["- One", "Two"])]
    return Variant("Text.", parts, "")


@pytest.fixture(scope="module")
def essays():
    public = [kind for kind in bank.public() if kind.form in FREE_FORMS][:: course.how_many(1, quick=8)]
    return {kind: kind.variants(2, seed=5) for kind in [*public, longer_or_shorter, after_a_choice]}


def test_moodle_gets_an_essay_whose_scheme_only_the_marker_sees(essays):
    questions = ElementTree.fromstring(moodle(essays, "Quiz", 5)).findall("question[@type='essay']")
    variants = [variant for of_a_kind in essays.values() for variant in of_a_kind]
    for variant, question in zip(variants, questions, strict=True):
        assert question.findtext("defaultgrade") == str(variant.marks)
        assert question.find("graderinfo").get("format") == "html"
        assert "$" not in question.findtext("graderinfo/text") + question.findtext("questiontext/text")
    asked = [words(question.findtext("questiontext/text")) for question in questions[-3:]]
    schemes = [words(question.findtext("graderinfo/text")) for question in questions[-3:]]
    assert "Show <" in asked[0] and "This" in asked[2] and "Why?" in asked[2]
    assert not re.search("x <|Reason|slip|Model|One", "".join(asked))
    assert r"\(x < 1\) [2 points]" in schemes[0] and "Reason 1." in schemes[0]
    assert all(text in schemes[2] for text in ("Answer: This", "Model.", "- One", "Two"))


def test_canvas_gets_an_essay_with_its_scheme_as_feedback_and_one_worth_for_a_group(essays):
    _, quiz = canvas_quiz(essays)
    items = [
        item for item in quiz.findall(".//{*}item") if item.findtext(".//{*}fieldentry") == "essay_question"
    ]
    parts = [part for variants in essays.values() for variant in variants for part in variant.parts]
    assert len(items) == sum(isinstance(part, FreePart) for part in parts)
    assert not any(re.search(r"[$\\*]", page.text) for item in items for page in pages(item))

    *derivations, (asked, feedback) = (pages(item) for item in items[-3:])
    assert "Why?" in asked.text and "Model." not in asked.text and "Model." in feedback.text
    assert items[-1].find("{*}itemfeedback").get("ident") == "general_fb"
    assert quiz.findall(".//{*}points_per_item")[-1].text == "6"
    is_scaled = {
        len(formulas(scheme)): "multiply the points by 6/4" in scheme.text for _, scheme in derivations
    }
    assert is_scaled == {2: True, 3: False}
