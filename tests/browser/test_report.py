"""hand-back's report, as a projector shows it."""

from collections import Counter

import pytest

from course_tools.homework.handing_back.counts import Counts, Tally
from course_tools.homework.handing_back.report import report
from course_utils.exercises import lesson3

SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll("h1, h2, p, th, .count")]
    .map(node => parseFloat(getComputedStyle(node).fontSize)))"""


@pytest.mark.parametrize("width, height", [(1024, 768), (1920, 1080)])
def test_each_exercise_fills_a_screen_in_large_type_and_a_clicker_turns_it(page, tmp_path, width, height):
    diagnoses = list(lesson3.ridge_weights.mistakes)[:4]
    mistakes = Counter({(diagnosis,): 10 + n for n, diagnosis in enumerate(diagnoses)})
    tally = Tally("Exercise: ridge regression in closed form", "ridge", diagnoses, 90, mistakes, 9, 5)
    path = tmp_path / "report.html"
    path.write_text(report(Counts("Homework: Regularization", [tally, tally], 150, 2)), encoding="utf-8")
    page.set_viewport_size({"width": width, "height": height})
    page.goto(path.as_uri())
    assert page.evaluate(SMALLEST_TEXT) >= height / 27
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for screen in 1, 2:
        page.keyboard.press("PageDown")
        page.wait_for_function(f"Math.abs(scrollY - {screen * height}) < 1")
        last_row = page.locator("section").nth(screen).locator("tr").last.bounding_box()
        assert last_row["y"] + last_row["height"] <= height
