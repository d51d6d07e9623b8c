"""The practice panel, in JupyterLab and in the web book."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from course_practice import storage
from course_tools.cli import main

from . import jupyter, static

QUESTIONS = '''
from course_practice import *

@kind("02_overfitting", "Irreducible error", "mark", minutes=2)
def fixed(rng):
    """Always the same"""
    points = labeled([(0, 0), (3, 3)])
    parts = [number("The margin?", 2**0.5 / 4, [(2**0.5 / 2, "That is the whole width.")])]
    parts += [pick("Pick B.", {"B": "Yes."}, {"A": "That is the origin."})]
    figure = Figure("Two points.", [plane(0, 3)], lambda ax: ax.plot([0, 3], [0, 3], "o"), points)
    return Variant("<i>Not italic</i>", parts, "Here is the working.", figure)

@kind("90_first", "Recap", "compute", minutes=2)
def count(rng):
    """A count"""
    parts = [number("How many?", 1771), choice(None, "Its sign?", "> 0", {"< 0": "No."})]
    return Variant(f"Ticket {rng.integers(10**9)}.", parts, "Count them.")

margin = kind("91_second", "Recap", "mark", minutes=2)(fixed.make)

@kind("92_third", "Recap", "derive", minutes=4)
def argue(rng):
    """An argument"""
    lines = [
        line("first right", "By definition.", {"first slip": "A sign is lost."}),
        line("second right", "Add up.", {"second slip": "A half is lost."}, marks=2),
        line("third right", "Solve.", {"third slip": "It is upside down."}),
    ]
    return Variant("A claim.", [derivation(rng, "Show it.", lines)], "So it holds.", section="Why so?")

@kind("93_fourth", "Recap", "explain", minutes=4)
def tell(rng):
    """In words"""
    part = written("Say why.", "Because of the noise.", ["Names the noise.", "Names the variance."])
    return Variant("A fit is poor.", [number("How poor?", 7), part], "")
'''
CELL = "from course_practice import practice\n\npractice(2, questions='mine.py')"
EXAM_CELL = "from course_practice import practice\n\npractice(90, 91, questions='mine.py')"
FREE_CELL = "from course_practice import practice\n\npractice(92, 93, questions='mine.py')"
# As the release 3dc760b wrote it, in a file and in a browser.
OLD_RESULT = '{"format":1,"time":"2026-10-01T09:00:00.000Z","kind":"02_overfitting/fixed","right":true}'


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    (folder / "mine.py").write_text(QUESTIONS)
    jupyter.write(folder, "mine", CELL)
    jupyter.write(folder, "mock", EXAM_CELL)
    jupyter.write(folder, "free", FREE_CELL)
    jupyter.write(folder, "course", "from course_practice import practice\n\npractice(4, 5)")
    notebooks = [str(path) for path in folder.glob("*.ipynb")]
    main(["site", str(folder / "site"), *notebooks, "--frames", "1"])
    with static.serve(folder / "site") as address:
        yield address


@pytest.fixture(params=["notebook", "book"])
def opened(request, page):
    """A function that opens a page's panel afresh, with the same record."""
    if request.param == "book":
        site = request.getfixturevalue("site")
        return lambda name="mine": page.goto(f"{site}{name}.html") and page.locator(".course-practice")
    address, lessons = map(request.getfixturevalue, ["address", "lessons"])
    request.addfinalizer(lambda: jupyter.shut_down_kernels(address))
    request.addfinalizer(lambda: (lessons / storage.EXAM_FILE).unlink(missing_ok=True))
    (lessons / storage.RECORD_FILE).write_text('{"format": 1, "ki')
    (lessons / "mine.py").write_text(QUESTIONS)
    jupyter.write(lessons, "mine", CELL)
    jupyter.write(lessons, "free", FREE_CELL)

    def in_notebook(name="mine"):
        jupyter.open_lesson(page, address, name)
        jupyter.run_all(page)
        return page.locator(".course-practice")

    return in_notebook


def press(panel, name):
    panel.get_by_role("button", name=name, exact=True).click()


def state(panel):
    press(panel, "Progress")
    return panel.locator("tr", has_text="Always the same")


def start(panel):
    expect(panel.locator("form")).to_be_attached()
    state(panel).get_by_role("button").click()
    expect(panel.locator(".practice-title")).to_be_focused()
    expect(panel).to_contain_text("<i>Not italic</i>")


def answer(panel, typed, key="Enter"):
    panel.get_by_role("textbox").fill(typed)
    panel.get_by_role("textbox").press(key)


def test_a_student_is_marked_tries_again_picks_by_touch_and_finds_the_record_later(page, opened):
    start(panel := opened())
    answer(panel, "alert(1)")
    expect(panel).to_contain_text("cannot be read as a number")
    expect(state(panel)).to_contain_text("not tried")
    press(panel, "Practice")
    answer(panel, "0.4")
    expect(panel).to_contain_text("Give more digits.")
    answer(panel, "0,707", "Shift+Enter")
    expect(panel).to_contain_text("That is the whole width.")
    picture, (x, y) = panel.locator("img"), bank_point("B")
    box = picture.bounding_box()
    picture.tap(position={"x": x * box["width"] - 8, "y": y * box["height"] + 8})
    answer(panel, "sqrt(2)/4")
    expect(panel.get_by_text("Here is the working.")).to_be_visible()
    expect(state(panel)).to_contain_text("missed 0 of 1 right")

    for _ in range(2):
        start(panel)
        panel.get_by_role("checkbox", name="B").press("Space")
        answer(panel, "0.354")
        expect(panel.get_by_text("Here is the working.")).to_be_visible()
    expect(state(panel)).to_contain_text("mastered 2 of 3 right")
    expect(state(opened())).to_contain_text("mastered 2 of 3 right")


def bank_point(label):
    exec(QUESTIONS, made := {})
    return made["fixed"].draw(0).figure.render().points[label]


def test_a_damaged_record_is_kept_and_an_unwritable_one_does_not_block_practice(page, address, lessons):
    (lessons / "mine.py").write_text(QUESTIONS)
    path = lessons / storage.RECORD_FILE
    damaged = OLD_RESULT.encode() + b'\n\xff{"format": 1, "ki'
    path.write_bytes(damaged)
    jupyter.write(lessons, "damaged", CELL)
    jupyter.open_lesson(page, address, "damaged")
    jupyter.run_all(page)
    start(panel := page.locator(".course-practice"))
    expect(panel).to_contain_text("1 of the 2 entries in your record are damaged")
    expect(state(panel)).to_contain_text("right once 1 of 1 right")
    press(panel, "Practice")
    answer(panel, "9")
    jupyter.until(page, lambda: len(storage.read_record(lessons)) == 3)
    assert (
        path.read_bytes().startswith(damaged)
        and json.loads(storage.read_record(lessons)[2])["right"] is False
    )

    path.unlink()
    path.mkdir()
    press(panel, "Another like this")
    expect(panel.get_by_role("textbox")).to_have_value("")
    answer(panel, "9")
    expect(panel).to_contain_text("not saved")
    expect(panel).to_contain_text("9 is not right")
    path.rmdir()
    jupyter.close_lesson(page)


def test_two_tabs_of_the_book_keep_each_other_s_results_and_those_of_the_last_release(page, site):
    page.goto(site + "mine.html")
    page.evaluate("line => localStorage.setItem('course-practice:1790845200000-0.5', line)", OLD_RESULT)
    panels = []
    for tab in (page, page.context.new_page()):
        tab.goto(site + "mine.html")
        start(panel := tab.locator(".course-practice"))
        panels.append(panel)
    for panel in panels:
        answer(panel, "9")
    expect(state(panels[0])).to_contain_text("missed 1 of 3 right")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_mock_exam_on_a_phone_is_marked_when_it_is_handed_in(page, site, scheme):
    page.set_viewport_size({"width": 390, "height": 844})
    page.emulate_media(color_scheme=scheme)
    page.goto(site + "course.html")
    press(panel := page.locator(".course-practice"), "Mock exam")
    press(panel, "Start")
    expect(panel.locator(".practice-score")).to_contain_text("minutes")
    assert panel.locator("form:visible img").count() > 0 == panel.locator(".practice-working:visible").count()
    press(panel, "Hand in")
    expect(panel.locator(".practice-score")).to_contain_text("0 of ")
    assert panel.locator(".practice-working:visible").count() == panel.locator("form:visible").count() > 4
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert faults_of_access(page) == []


def faults_of_access(page):
    faults = Axe().run(page, context=".course-practice").response["violations"]
    return [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")]


def start_exam(panel):
    """Returns the text that tells this exam from any other."""
    press(panel, "Mock exam")
    press(panel, "Start")
    expect(panel.locator(".practice-score")).to_contain_text("2 questions")
    return panel.locator("form:visible").get_by_text("Ticket").inner_text()


def fill_in_exam(panel):
    panel.get_by_role("textbox", name="How many?").press_sequentially("1771")
    panel.get_by_role("radio", name="> 0").check()
    panel.get_by_role("checkbox", name="B", exact=True).check()
    panel.get_by_role("textbox", name="The margin?").press_sequentially("0.4")


def expect_exam_as_filled_in(panel, ticket):
    expect(panel.get_by_role("button", name="Hand in")).to_be_visible()
    expect(panel.locator("form:visible").first).to_contain_text(ticket)
    expect(panel.get_by_role("textbox", name="exact whole number")).to_have_value("1771")
    expect(panel.get_by_role("textbox", name="The margin?")).to_have_value("0.4")
    expect(panel.get_by_role("radio", name="> 0")).to_be_checked()
    expect(panel.locator(".practice-figure span:visible")).to_have_count(1)
    expect(panel.locator(".practice-feedback:visible")).to_have_count(0)


def sit_an_exam_with_slips_of_the_hand(panel):
    ticket = start_exam(panel)
    fill_in_exam(panel)
    box = panel.get_by_role("textbox", name="The margin?")
    for key in ("Enter", "Shift+Enter", "Control+Enter"):
        box.press(key)
        expect(box).to_be_focused()
    panel.get_by_role("button", name="New exam").tap()
    expect(panel).to_contain_text("A new exam replaces this one")
    expect_exam_as_filled_in(panel, ticket)
    press(panel, "Keep this exam")
    return ticket


def hand_in(panel):
    """0.4 is the margin with too few digits. The examinee hears of that only with the marks."""
    press(panel, "Hand in")
    expect(panel.locator(".practice-score")).to_contain_text("4 of 5 marks")
    expect(panel).to_contain_text("too few digits")


def test_a_mock_exam_in_jupyterlab_outlasts_a_reload_a_rerun_and_its_kernel(page, address, lessons):
    (lessons / "mine.py").write_text(QUESTIONS)
    jupyter.write(lessons, "mock", EXAM_CELL)
    jupyter.open_lesson(page, address, "mock")
    jupyter.run_all(page)
    panel = page.locator(".course-practice")
    ticket = sit_an_exam_with_slips_of_the_hand(panel)
    assert jupyter.in_kernel(page, "print(len(In))") == "3"  # its start, the cell, and this

    jupyter.command(page, "docmanager:save")
    page.reload()
    jupyter.wait_for_kernel(page)
    expect_exam_as_filled_in(panel, ticket)

    old_panel = panel.element_handle()
    page.evaluate(f"{jupyter.KERNEL}.restart()")
    jupyter.wait_for_kernel(page)
    jupyter.run_all(page)
    old_panel.wait_for_element_state("hidden")
    expect_exam_as_filled_in(panel, ticket)
    hand_in(panel)
    jupyter.close_lesson(page)


def test_a_mock_exam_in_the_book_outlasts_a_reload_and_back_until_another_is_started(page, site):
    page.goto(site + "mock.html")
    panel = page.locator(".course-practice")
    ticket = sit_an_exam_with_slips_of_the_hand(panel)
    page.reload()
    expect_exam_as_filled_in(panel, ticket)
    page.goto(site + "mine.html")
    page.go_back()
    expect_exam_as_filled_in(panel, ticket)

    hand_in(panel)
    page.reload()
    press(panel, "Mock exam")
    expect(panel.locator(".practice-score")).to_contain_text("4 of 5 marks")
    press(panel, "New exam")
    start_exam(panel)
    page.reload()
    expect(panel.get_by_role("button", name="Hand in")).to_be_visible()
    expect(panel.get_by_role("textbox", name="How many?")).to_have_value("")


def test_a_second_tab_takes_up_the_unfinished_exam_and_it_counts_once(page, site):
    tabs = [page, page.context.new_page()]
    for tab in tabs:
        tab.goto(site + "mock.html")
        expect(tab.locator(".practice-title")).to_be_visible()
    first, second = (tab.locator(".course-practice") for tab in tabs)
    ticket = start_exam(first)
    fill_in_exam(first)
    start_exam(second)
    expect_exam_as_filled_in(second, ticket)
    hand_in(first)
    hand_in(second)
    expect(state(second)).to_contain_text("missed 0 of 1 right")


def test_an_exam_that_the_browser_cannot_keep_says_so_and_is_still_marked(page, site):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('No room.') }")
    page.goto(site + "mock.html")
    start_exam(panel := page.locator(".course-practice"))
    expect(panel).to_contain_text("This exam is not saved")
    fill_in_exam(panel)
    expect(panel).to_contain_text("This answer is not saved")
    hand_in(panel)


def progress_row(panel, title):
    press(panel, "Progress")
    row = panel.locator("tr", has_text=title)
    expect(row).to_be_attached()
    return row


def ask(panel, title):
    expect(panel.locator("form").first).to_be_attached()
    row = progress_row(panel, title)
    row.locator("button").dispatch_event("click")
    expect(panel.locator(".practice-title:visible")).to_have_text(title)
    expect(panel.locator(".practice-title:visible")).to_be_focused()


def take_line(panel, text, button="Check this line"):
    panel.get_by_role("radio", name=text).tap()
    panel.get_by_role("button", name=button).tap()


def test_a_derivation_is_built_and_a_written_answer_is_marked_by_its_writer(page, opened):
    ask(panel := opened("free"), "An argument")
    press(panel, "Check this line")
    expect(panel).to_contain_text("Choose a line first.")
    take_line(panel, "first slip")
    expect(panel).to_contain_text("A sign is lost.")
    expect(panel).not_to_contain_text("second")
    take_line(panel, "first right")
    expect(panel.get_by_role("listitem")).to_have_text(["first rightBy definition."])
    for text in ("second right", "third right"):  # by keys alone
        page.keyboard.press("Tab")
        page.keyboard.press("Space")
        if not panel.get_by_role("radio", name=text).is_checked():
            page.keyboard.press("ArrowDown")
        page.keyboard.press("Shift+Enter")
    expect(panel.get_by_text("So it holds.")).to_be_visible()
    expect(panel).to_contain_text("1 line took more than one try, so it counts as missed.")
    expect(panel.locator(".practice-working p:visible").last).to_have_text("Taught in 92_third: Why so?")
    expect(panel.get_by_role("button", name="Next question")).to_be_focused()

    ask(panel, "An argument")
    for text in ("first right", "second right", "third right"):
        take_line(panel, text)
    expect(panel.locator(".practice-feedback:visible")).to_have_text("✓ That completes it.")
    ask(panel, "An argument")
    press(panel, "Show the working")
    expect(panel.get_by_role("listitem")).to_have_count(3)
    expect(progress_row(panel, "An argument")).to_contain_text("missed 1 of 3 right")

    ask(panel, "In words")
    press(panel, "Commit my answer")
    expect(panel).to_contain_text("Write your answer first.")
    for key in ("a", "Shift+Enter", "b", "Enter", "d", "d"):  # none is a command for the notebook
        page.keyboard.press(key)
    expect(box := panel.get_by_role("textbox", name="Say why.")).to_have_value("a\nb\ndd")
    expect(panel.get_by_text("Because of the noise.")).to_be_hidden()
    press(panel, "Commit my answer")
    expect(box).not_to_be_editable()
    expect(panel.get_by_text("Because of the noise.")).to_be_visible()
    panel.get_by_role("checkbox", name="Names the noise.").tap()
    assert faults_of_access(page) == []
    press(panel, "Count my marks")
    panel.get_by_role("textbox", name="How poor?").fill("7")
    press(panel, "Check")
    expect(panel.get_by_role("button", name="Next question")).to_be_focused()

    expect(progress_row(panel := opened("free"), "In words")).to_contain_text("In words1 of 2 marksRecap")
    summary = panel.locator("summary", has_text="93_fourth")
    expect(summary).to_have_text("93_fourth: 1 of 1 self-marked question tried")

    ask(panel, "In words")  # with the words last, nothing is left to give up on
    panel.get_by_role("textbox", name="How poor?").fill("7")
    box.fill("Noise.")
    press(panel, "Commit my answer")
    expect(panel.get_by_role("button", name="Show the working")).to_be_hidden()
    press(panel, "Count my marks")
    expect(progress_row(panel, "In words")).to_contain_text("0 of 2 marks in the last of 2 tries")


def test_a_mock_exam_says_nothing_of_lines_or_words_and_keeps_own_marks_apart(page, opened):
    press(panel := opened("free"), "Mock exam")
    press(panel, "Start")
    exam = panel.locator("div:has(> .practice-score)")
    take_line(exam, "first slip", "Add this line")
    expect(exam).to_contain_text("Still to answer: questions 1, 2.")
    take_line(exam, "second right", "Add this line")
    exam.get_by_role("radio", name="third right").check()
    page.keyboard.press("Enter")
    expect(exam).to_contain_text("Still to answer: question 2.")
    exam.get_by_role("textbox", name="Say why.").fill("<b>Noise.</b>")
    exam.get_by_role("textbox", name="How poor?").fill("7")
    panel.get_by_role("checkbox", name="92_third").uncheck()

    panel = opened("free")
    expect(panel.get_by_role("checkbox", name="92_third")).not_to_be_checked()
    expect(panel.get_by_role("checkbox", name="93_fourth")).to_be_checked()
    press(panel, "All")
    expect(exam).to_contain_text("Every part is answered.")
    expect(exam.get_by_role("listitem")).to_have_text(["first slip", "second right"])
    expect(exam.get_by_role("radio")).to_have_count(2)
    expect(exam.get_by_role("radio", name="third right")).to_be_checked()
    expect(exam.get_by_role("textbox", name="Say why.")).to_have_value("<b>Noise.</b>")
    assert not re.search("first right|is lost|Add up|✓|✗|the noise", exam.inner_text())

    press(panel, "Hand in")
    expect(score := panel.locator(".practice-score")).to_contain_text("4 of 5 checked marks")
    expect(exam.get_by_role("listitem").first).to_contain_text("You chose: first slipA sign is lost.")
    press(panel, "Mark it now")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert faults_of_access(page) == []
    expect(progress_row(panel, "In words")).to_contain_text("not tried")

    press(panel := opened("free"), "Mock exam")
    expect(score).to_contain_text("1 written answer still to mark")
    press(panel, "Count my marks")
    expect(score).to_contain_text(re.compile("4 of 5 checked marks.*Self-marked: 1 of 2 marks"))
    expect(progress_row(panel, "In words")).to_contain_text("In words1 of 2 marksRecap")
    expect(progress_row(panel, "An argument")).to_contain_text("missed 0 of 1 right")
    press(panel, "Mock exam")
    expect(exam.get_by_role("checkbox", name="Names the noise.")).to_be_disabled()
