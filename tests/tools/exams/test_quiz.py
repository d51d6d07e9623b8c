"""The quizzes, read back by the rules of Moodle's and Canvas's importers."""

import html
import io
import re
from base64 import b64decode
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from course_practice import bank
from course_practice.variants import Number
from course_tools.exams.canvas import canvas
from course_tools.exams.moodle import moodle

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


@pytest.fixture
def drawn(own):
    return {kind: kind.variants(2, seed=5) for kind in [*bank.public(), *bank.private(own)]}


def gaps(text):
    """Each Cloze gap's marks, type and options. An option ends at ~ or }; a bare # starts feedback."""
    for marks, form, body in re.findall(r"\{(\d+):([A-Z_]+):(.*?)(?<!\\)\}", text, re.S):
        options = [
            re.fullmatch(r"(=?)(.+?)(?:(?<!&)#(.*))?", option, re.S).groups("") for option in body.split("~")
        ]
        yield int(marks), form, [(bool(right), *map(html.unescape, rest)) for right, *rest in options]


def test_moodle_gets_every_part_with_its_marks_tolerance_feedback_and_figure(drawn):
    questions = iter(ElementTree.fromstring(moodle(drawn, "Week 1/2", 5)))
    for kind, variants in drawn.items():
        path = re.split(r"(?<!/)/(?!/)", next(questions).findtext("category/text"))
        assert path == ["$course$", "top", "Week 1//2", f"{kind.lesson}: {kind.title}".replace("/", "//")]
        for variant, question in zip(variants, questions):
            text, file = question.findtext("questiontext/text"), question.findtext("questiontext/file")
            assert "$" not in text and question.findtext("generalfeedback/text")
            assert (
                bool(variant.figure)
                == ("@@PLUGINFILE@@/figure.png" in text)
                == b64decode(file or "").startswith(b"\x89PNG")
            )
            for part, (marks, form, options) in zip(variant.parts, gaps(text), strict=True):
                assert marks == part.marks
                if isinstance(part, Number):
                    (right, answer, _), *slips = options
                    assert form == "NUMERICAL" and right and all(why and not right for right, _, why in slips)
                    assert list(map(float, answer.split(":"))) == pytest.approx([part.answer, part.tolerance])
                    assert len(slips) == len(part.slips)
                else:
                    assert form == ("MULTICHOICE_V" if part.mode == "one" else "MULTIRESPONSE")
                    assert [right for right, *_ in options] == [option.right for option in part.options]
    assert {answer for _, answer, _ in options} == {"~ a } b # c &amp; d", "=100%", r"\(\{x\}\)"}
    assert r"Not \(\frac{1}{2} &lt; x\)." in [why for *_, why in options]


def test_canvas_gets_a_group_for_every_part_with_its_marks_range_feedback_and_figure(drawn):
    archive = ZipFile(io.BytesIO(canvas(drawn, "Week <1>")))
    (name,) = (name for name in archive.namelist() if re.search(r"/text2qti\w+\.xml$", name))
    quiz = ElementTree.fromstring(archive.read(name))
    groups = iter(quiz.findall("{*}assessment/{*}section/{*}section"))
    assert quiz[0].get("title") == "Week <1>"
    for variants in drawn.values():
        for index, group in zip(range(len(variants[0].parts)), groups):
            assert group.findtext(".//{*}selection_number") == "1"
            for variant, item in zip(variants, group.findall("{*}item"), strict=True):
                part = variant.parts[index]
                assert group.findtext(".//{*}points_per_item") == str(part.marks)
                shown = [BeautifulSoup(text.text, "html.parser") for text in item.findall(".//{*}mattext")]
                assert not re.search(r"[$\\*]", "".join(page.text for page in shown)), shown
                figures = [unquote(img["src"]) for img in shown[0].select("img:not(.equation_image)")]
                assert len(figures) == bool(variant.figure)
                assert all(
                    archive.read(src.removeprefix("$IMS-CC-FILEBASE$/")).startswith(b"\x89PNG")
                    for src in figures
                )
                assert item.find("{*}itemfeedback[@ident='general_fb']") is not None
                (scored,) = (
                    c for c in item.findall(".//{*}respcondition") if c.findtext("{*}setvar") == "100"
                )
                if isinstance(part, Number):
                    ends = [float(scored.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte")]
                    assert ends == pytest.approx(
                        [part.answer - part.tolerance, part.answer + part.tolerance], abs=6e-5
                    )
                else:
                    taken = scored.findall("{*}conditionvar/{*}varequal") + scored.findall(
                        ".//{*}and/{*}varequal"
                    )
                    labels = [label.get("ident") for label in item.findall(".//{*}response_label")]
                    assert [label in [t.text for t in taken] for label in labels] == [
                        o.right for o in part.options
                    ]
    assert next(groups, None) is None
