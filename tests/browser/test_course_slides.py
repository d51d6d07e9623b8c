"""Every slide of the course. Each lesson runs once, for its own slides and for those of all plans."""

from pathlib import Path

import course
import pytest
from playwright.sync_api import expect

from course_tools.classroom import lessons
from course_tools.classroom.deck import plans, slides

from . import deck, jupyter
from .course_slides import MISFITS, TOO_SMALL, readout_of_twin

pytestmark = pytest.mark.usefixtures("no_network")
PROJECTED = [name for name in course.LESSONS if any(course.cells(name, tag) for tag in slides.SHOWN)]
UNPLANNED = [name for name in PROJECTED if name not in course.CORE]
GROUPS = [UNPLANNED[i : i + 5] for i in range(0, len(UNPLANNED), 5)]


@pytest.mark.parametrize("group", GROUPS, ids=" ".join)
def test_every_slide_of_the_other_lessons_fits_a_projector(page, tmp_path, group):
    with deck.presenting(page, tmp_path, *group):
        require_lessons_fit(page, group)


def test_the_core_lessons_fit_a_projector_and_every_plan_plays_through(page, tmp_path, monkeypatch):
    monkeypatch.chdir(Path(__file__).parent.parent)
    with deck.serving(tmp_path, "browser.lessons_and_plans", *course.CORE) as address:
        page.goto(address, wait_until="commit")
        deck.wait_for_lessons(page)
        number = require_lessons_fit(page, course.CORE)
        page.set_viewport_size(deck.PROJECTORS[0])
        page.emulate_media(reduced_motion="reduce")  # a sweep then takes no time
        for plan in plans.shipped():
            for place, slide in enumerate(plans.read(plan).slides, 1):
                number += 1
                where = f"{plan.name}, slide {place}"
                deck.is_at(page, number)
                if slide.is_demo:
                    readout = jupyter.readout(deck.demo(page))
                    expect(readout, where).to_have_text(readout_of_twin(slide, where))
                assert page.locator("section.current").evaluate(MISFITS) == [], where
                deck.turn(page)
        assert number == deck.count(page)
        page.goto("about:blank")


def require_lessons_fit(page, names):
    """Turn through these lessons, with which the slides start. Returns how many slides they have."""
    count = len(slides.of_lessons(lessons.find_each(names)).slides)
    expect(page.locator("#alert")).to_be_empty()
    found, demos = [], 0
    for size in deck.PROJECTORS:
        page.set_viewport_size(size)
        page.keyboard.press("Home")
        for number in range(1, count + 1):
            slide, faults = page.locator("section.current"), []
            if slide.get_attribute("data-live"):
                cell = deck.cell(page)
                if "celltag_demo" in cell.get_attribute("class") or "Workbench" in slide.inner_text():
                    demos += deck.demo(page).is_visible()
                else:
                    expect(cell.locator("img, .course-demo").first).to_be_visible()
                cell.evaluate(deck.SETTLED)
                faults = cell.evaluate(f"() => ({deck.MISFITS})(85)")
                faults += cell.evaluate(TOO_SMALL)
            faults += slide.evaluate(MISFITS)
            found += [f"{size['width']} px, slide {number}: {fault}" for fault in faults]
            deck.turn(page)
    assert found == []
    assert demos == len(deck.PROJECTORS) * sum(len(course.cells(name, "demo")) for name in names)
    return count
