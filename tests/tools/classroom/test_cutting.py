"""How lessons are cut into slides."""

import course
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course_tools.classroom.deck import slides
from course_tools.errors import CourseError

DEMO = "@demo(Panel())\ndef line(ax): ..."


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def code(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})


def cut(*cells):
    return slides.cut(new_notebook(cells=list(cells)), course.ROOT / "mine.ipynb")


def test_a_slide_is_one_step():
    cells = [text("# Title\n\nWhy?\n\nProse."), text("## One\n```\n## not a heading\n```")]
    cells += [text("a", "definition"), text("b", "definition"), text("c", "formula"), text("d", "formula")]
    cells += [text("Prose.\n\n## Two"), text("e", "definition"), text("f", "question"), text("g", "lectern")]
    cells += [new_code_cell("hidden"), *(new_code_cell(c, metadata={"tags": ["demo"]}) for c in "hi")]
    found = slides.cut(new_notebook(cells=cells), course.ROOT / "mine.ipynb")
    assert [("".join(cell.source for cell in slide.cells), slide.section) for slide in found] == [
        ("# Title\n\nWhy?", ""),
        *[(sources, "One") for sources in ("a", "bc", "d")],
        *[(sources, "Two") for sources in ("e", "f", "gh", "i")],
    ]
    with pytest.raises(
        CourseError, match="tagged definition, formula, derivation, question, demo, lectern. mine.ipynb"
    ):
        slides.cut(new_notebook(cells=cells[:2]), course.ROOT / "mine.ipynb")


def test_a_demo_with_no_tag_is_shown_with_its_instructions():
    (slide,) = cut(text("Move it.", "lectern"), code("helper = 1"), code(DEMO))
    assert [cell.source for cell in slide.cells] == ["Move it.", DEMO] and slide.is_demo


@pytest.mark.parametrize(
    "rest",
    [[code(DEMO, "answer")], [text("## Next"), code(DEMO)], [text("Why?", "question"), code(DEMO)]],
    ids=["an answer", "another section", "no instructions"],
)
def test_a_demo_that_nothing_projected_introduces_stays_hidden(rest):
    assert not any(slide.code for slide in cut(text("Look.", "lectern"), *rest))


@pytest.mark.parametrize("heading", ["## One", " ## One", "##\tOne ##", "Prose.\r\n## One \r\nProse."])
def test_a_heading_is_read_as_jupyter_shows_it(heading):
    assert cut(code("1"), text(heading), text("a", "formula"))[0].section == "One"
