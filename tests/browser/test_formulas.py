"""Formulas as the browser lays them out, in the book's font."""

import pytest

from course_practice.formulas import Formulas
from course_tools.book import font

STYLE = '@font-face { font-family: book; src: url("math.woff"); } math { font: 40px book; }'


@pytest.mark.parametrize("script", ["^2", "_n", "_n^2", "'"])
def test_a_sized_bracket_with_a_script_matches_its_partner(page, tmp_path, script):
    font.write(tmp_path / "math.woff")
    formula = Formulas().mathml(rf"\Big( a \Big){script}", is_display=True)
    file = tmp_path / "formula.html"
    file.write_text(f'<meta charset="utf-8"><style>{STYLE}</style>{formula}', encoding="utf-8")
    page.goto(file.as_uri())
    page.evaluate("document.fonts.ready")
    opening, closing = (bracket.bounding_box() for bracket in page.locator("mo[minsize]").all())
    assert opening["height"] > 60
    assert closing["height"] == pytest.approx(opening["height"], abs=1)
    assert closing["y"] == pytest.approx(opening["y"], abs=1)
