"""What Page Down does within a slide: a derivation's lines, a question's reply, and a sweep."""

import re

import pytest
from playwright.sync_api import expect

from course_tools.cli import main

from . import deck, jupyter, small_lecture
from .deck import is_at
from .small_lecture import ANSWERED, ASKED, LINES, NEWS, RECORD, RISE, TURN, WAITING, WITHHELD

pytestmark = pytest.mark.usefixtures("no_network")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clicker")
    small_lecture.write(folder)
    return folder


@pytest.fixture(scope="module")
def exported(folder):
    main(["export", str(folder / "pages"), str(folder / "plan.md")])
    return (folder / "pages/plan.html").as_uri()


def press(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)


def shows(page, pattern):
    expect(page.locator("section.current .content")).to_have_text(re.compile(pattern), use_inner_text=True)


def test_page_down_adds_a_line_that_moves_no_other_and_page_up_takes_it_away(page, exported):
    page.goto(f"{exported}#{LINES}")
    lines = page.locator("section.current .line:visible")
    expect(lines).to_have_count(0)
    press(page, "PageDown")
    expect(lines).to_have_text([re.compile("First reason:.*a=b")])
    first = lines.locator("math").bounding_box()
    press(page, "PageDown")
    page.reload()
    expect(lines).to_have_count(2)
    assert lines.locator("math").first.bounding_box() == first
    press(page, "PageDown")
    is_at(page, ASKED)
    press(page, "PageUp")
    expect(lines).to_have_count(2)
    press(page, "PageUp", 2)
    expect(lines).to_have_count(0)
    is_at(page, LINES)


def test_the_clicker_reveals_the_right_reply_unless_the_plan_keeps_it_for_after_the_demo(page, exported):
    page.goto(f"{exported}#{ASKED}")
    shows(page, r"This\s+That$")
    page.locator("section.current").get_by_text("This", exact=True).click()
    shows(page, r"No, not this.\s+That$")
    press(page, "PageDown")
    shows(page, r"This\s+That\s+Yes, that.$")
    press(page, "PageDown")
    is_at(page, WITHHELD)
    shows(page, r"This\s+That$")
    press(page, "PageDown")
    is_at(page, WAITING)
    press(page, "PageDown", 3)
    is_at(page, ANSWERED)
    shows(page, "Yes, that.")
    press(page, "PageUp")
    is_at(page, TURN)


def test_print_has_whole_derivations_and_both_ends_of_a_sweep_and_marks_no_option(page, exported):
    page.goto(f"{exported}#{ASKED}.1")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == NEWS - 2
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    slides = page.locator("main > section")
    expect(page.locator(".line:visible")).to_have_count(2)
    expect(slides.nth(RISE - 1).locator("figcaption")).to_contain_text(["blue 0 at 0", "blue 3 at 0"])
    opened, never_opened = [slides.nth(number - 1).locator(".words") for number in (ASKED, WITHHELD)]
    expect(opened.locator("details[open]")).to_have_count(1)
    assert opened.screenshot() == never_opened.screenshot()
    assert "upper-alpha" in opened.locator("summary").first.evaluate(
        "s => getComputedStyle(s, '::before').content"
    )


def test_a_sweep_plays_every_stop_and_page_up_returns(page, folder):
    with deck.presenting(page, folder, folder / "plan.md"):
        page.evaluate("number => location.hash = number", WAITING)
        readout = jupyter.readout(deck.demo(page))
        expect(readout).to_have_text("blue 0 at 0")
        with page.expect_popup() as opened:
            page.get_by_role("button", name="Notes").click()
        expect(opened.value.locator("body")).to_contain_text(
            re.compile(r"Drag the post.\s+Next: height=0..3")
        )
        opened.value.close()
        expect(page.get_by_text("Drag the post.")).to_have_count(0)

        wait_until_held(page)
        readout.evaluate(RECORD)
        press(page, "PageDown")
        expect(readout).to_have_text("blue 3 at 0")
        expect(deck.demo(page).locator(".widget-readout")).to_have_text("3")
        wait_until_held(page)
        press(page, "PageDown")
        expect(readout).to_have_text("blue 3 at 8")
        rise = [f"blue {height} at 0" for height in (1, 2, 3)]
        assert page.evaluate("seen") == rise + [f"blue 3 at {angle}" for angle in range(1, 9)]

        press(page, "PageUp")
        expect(readout).to_have_text("blue 3 at 0")
        page.evaluate("seen.length = 0")
        press(page, "PageDown", 2)  # the second press ends the sweep, and turns no slide
        expect(readout).to_have_text("blue 3 at 8")
        is_at(page, TURN)
        assert "blue 3 at 7" not in page.evaluate("seen")

        press(page, "PageUp", 2)
        expect(readout).to_have_text("blue 0 at 0")
        page.emulate_media(reduced_motion="reduce")
        page.evaluate("seen.length = 0")
        press(page, "PageDown")
        expect(readout).to_have_text("blue 3 at 0")
        assert page.evaluate("seen") == ["blue 3 at 0"]


def wait_until_held(page):
    """Until the slides have asked for the frames of the next step, and have them."""
    page.wait_for_timeout(500)
    view = deck.demo(page).locator(".course-demo-view")
    jupyter.until(page, lambda: view.evaluate("view => view.remote.isHeld()"))
