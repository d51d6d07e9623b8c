"""The book's formulas, and the font that draws them."""

import re

import course
import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont

from course_practice import markup
from course_tools.book import font as math_font


@pytest.mark.parametrize("lesson", course.LESSONS)
def test_every_formula_converts_and_the_font_has_its_symbols(lesson, font):
    for cell in course.cells(lesson):
        text = re.sub(r"```.*?```|`.*?`|^> ", "", cell.source, flags=re.S | re.M)
        for dollars, latex in (
            re.findall(r"(\$\$?)(.+?)\1", text, re.S) if cell.cell_type == "markdown" else []
        ):
            symbols = BeautifulSoup(markup.mathml(latex, dollars == "$$"), "html.parser").text
            assert not {c for c in symbols if c.isprintable() and ord(c) not in font} - set("\ufe00"), latex


@pytest.fixture(scope="module")
def font(tmp_path_factory):
    math_font.write(path := tmp_path_factory.mktemp("font") / "math.woff")
    assert "MATH" in TTFont(path)
    return TTFont(path).getBestCmap()


def test_a_long_inline_formula_can_break_after_an_operator_but_not_after_a_sign():
    pieces = markup.mathml(r"\alpha + \beta = -\gamma \, (\delta + 1)", False).split("<wbr>")
    assert [BeautifulSoup(piece, "html.parser").text[-1] for piece in pieces] == ["+", "=", ")"]


@pytest.mark.parametrize(("latex", "scripts"), [("J'(w)", []), ("x'_n", ["msub"]), ("x'^2", ["msup"])])
def test_a_prime_is_not_raised_twice(latex, scripts):
    tree = BeautifulSoup(markup.mathml(latex, False), "html.parser")
    assert [node.name for node in tree.select("msub, msup, msubsup")] == scripts
    assert tree.find("mo", string="′").find_previous_sibling().name == "mi"
