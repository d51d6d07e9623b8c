"""The exported pages as a printer gets them, with no network and no scripts."""

import re

import course
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from course_tools.cli import main

A4_INSIDE_MARGINS = {"width": 657, "height": 986}
PAST_THE_MARGIN = """[...document.querySelectorAll("pre span, math *, img, table, pre")]
    .filter(node => node.getBoundingClientRect().right > innerWidth + 1
        || (node.matches("pre") && node.scrollWidth > node.clientWidth))
    .map(node => (node.closest("math, pre") ?? node).textContent.slice(0, 60))"""


@pytest.fixture
def printed(page):
    """Opens a file in print layout. It may ask for nothing but itself."""
    refused = []
    page.route(
        lambda url: not url.startswith("file:"),
        lambda route: (refused.append(route.request.url), route.abort()),
    )
    page.set_viewport_size(A4_INSIDE_MARGINS)
    page.emulate_media(media="print")
    yield lambda path: page.goto(path.as_uri())
    assert not refused


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    folder = tmp_path_factory.mktemp("key")
    main(["export", str(folder)])
    return folder


@pytest.mark.parametrize("lesson", course.LESSONS)
def test_an_answer_key_prints_whole_with_its_formulas_stills_and_answers(page, printed, key, lesson):
    printed(key / f"{lesson}.html")
    assert set(page.evaluate(PAST_THE_MARGIN)) == set()
    assert page.locator("script, .latex").count() == 0
    words = page.locator("body").inner_text()
    assert "$" not in "".join(page.locator(".text").all_inner_texts())
    assert "# Drawing code" not in words and "import course_utils\n" not in words
    assert page.locator("img[alt]:visible").count() >= len(course.cells(lesson, "demo"))
    assert "No description has been provided" not in page.content()

    text = [cell.source for cell in course.cells(lesson) if cell.cell_type == "markdown"]
    assert (
        page.locator(".text .display-formula:visible").count()
        == sum(source.count("$$") for source in text) / 2
    )
    assert page.locator(".solution pre:visible").count() >= len(course.cells(lesson, "solution"))
    assert page.locator(".text.answer summary + *:visible").count() == len(course.cells(lesson, "problem"))
    assert page.locator(".worked-analysis summary + *:visible").count() == len(course.cells(lesson, "work"))
    assert page.locator(".question summary + p:visible").count() == page.locator(".question summary").count()


def test_a_long_line_of_code_or_output_wraps(page, printed, tmp_path):
    cell = new_code_cell("x = " + "1+" * 200 + "1", outputs=[new_output("stream", text="9" * 400)])
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "mine.ipynb")
    main(["export", str(tmp_path), str(tmp_path / "mine.ipynb")])
    printed(tmp_path / "mine.html")
    assert page.locator("pre:visible").count() == 2
    assert page.evaluate(PAST_THE_MARGIN) == []


BOXES = """[...document.querySelectorAll(".row, .entry, .option, .total")]
    .map(node => node.getBoundingClientRect())
    .map(box => [box.x, box.y, box.width, box.height].map(Math.round))"""


def page_count(page, size):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=size)))


@pytest.mark.parametrize("minutes, most_pages", [(50, 6), (90, 10)])
def test_an_exam_is_short_and_its_answer_sheet_has_a_one_page_key_of_the_same_layout(
    page, printed, tmp_path, minutes, most_pages
):
    main(["exam", str(tmp_path), *"123456", "--seed", "1", "--minutes", str(minutes)])
    printed(tmp_path / "paper-1.html")
    assert page.evaluate(PAST_THE_MARGIN) == []
    assert page_count(page, "A4") <= most_pages and page_count(page, "Letter") <= most_pages
    on_the_paper = page.evaluate(BOXES)

    printed(tmp_path / "sheet-key-1.html")
    assert page.evaluate(BOXES) == on_the_paper
    assert page_count(page, "A4") == page_count(page, "Letter") == 1
    assert page.evaluate(
        "[...document.querySelectorAll('.entry')].every(e => e.scrollWidth <= e.clientWidth)"
    )
