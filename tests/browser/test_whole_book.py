"""A book of every lesson, with few frames: its exercises, its demos on a small screen, and its lectures."""

import re

import course
import pytest
from lessons.answers import EXERCISES, checker, function, known_answers
from playwright.sync_api import expect

from course_tools.classroom.deck import plans
from course_tools.cli import main
from course_tools.notebooks import parts, reading

from . import deck, jupyter, saving, static
from .course_slides import MISFITS, TOO_SMALL, readout_of_twin

pytestmark = pytest.mark.network

LESSON = "02_overfitting"
ONLY_IN_THE_NOTEBOOK = {"max_margin": "cvxpy", "hinge_and_ridge": "cvxpy", "project": "sklearn"}
SOLVED = "def my_rmse(y, y_hat):\n    return np.sqrt(np.mean((y - y_hat) ** 2))\n\n\ncheck.rmse(my_rmse)"
NAMES = ["fit_least_squares", "fit_polynomial", "polynomial_features", "rmse", "sigmoid"]
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
# matplotlib draws a label's letters at 100 points, in a group that scales them.
SMALLEST_LABEL = """root => Math.min(...[...root.querySelectorAll("[role=img], .course-demo-legend")]
    .flatMap(host => [...host.shadowRoot.querySelectorAll("[id^=text_] g[transform*=scale]")])
    .filter(label => label.checkVisibility() && label.getBoundingClientRect().width)
    .map(label => 100 * Math.hypot(label.getScreenCTM().a, label.getScreenCTM().b)))"""
CUT_LABELS = """root => [...root.querySelectorAll(".course-demo-panels > *")].flatMap(room => {
    const cut = room.getBoundingClientRect();
    const labels = room.querySelector("[role=img]").shadowRoot.querySelectorAll("[class^=panel] [id^=text_]");
    return [...labels].filter(label => {
        const { left, right } = label.getBoundingClientRect();
        return [cut.left, cut.right].some(edge => left < edge - 1 && right > edge + 1);
    }).map(label => label.innerHTML.match(/<!-- (.*) -->/)[1]);
})"""
# Each panel in turn is brought just under the controls.
HIDDEN_ON_A_PHONE = """root => [...root.querySelectorAll(".course-demo-room")].flatMap((room, i) => {
    const box = selector => root.querySelector(selector).getBoundingClientRect();
    const bar = document.querySelector(".mobile-header").offsetHeight;
    scrollBy(0, room.getBoundingClientRect().top - bar - box(".course-demo-controls").height);
    const { top, bottom } = room.getBoundingClientRect();
    const [controls, readout] = [box(".course-demo-controls"), box(".course-demo-readout")];
    const isSeen = controls.top >= bar - 1 && controls.bottom <= top + 6 && bottom <= readout.top + 1;
    return isSeen && readout.bottom <= innerHeight + 1 ? [] : [`panel ${i}`];
})"""
# A table is out of reach if its end is beyond the screen, after whatever a finger can scroll is scrolled.
TABLES_OUT_OF_REACH = """() => [...document.querySelectorAll("article table")].flatMap(table => {
    for (let box = table; box.localName !== "article"; box = box.parentElement) {
        if (["auto", "scroll"].includes(getComputedStyle(box).overflowX)) box.scrollLeft = box.scrollWidth;
    }
    const end = table.rows[0].getBoundingClientRect().right;
    return end > innerWidth ? [table.rows[0].textContent] : [];
})"""


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    main(["site", str(folder / "site"), "all", "--frames", "40"])
    with static.serve(folder / "site") as address:
        yield address


def answer(exercise, code):
    exercise.locator("textarea").fill(code)
    exercise.get_by_role("button", name="Check").click()
    expect(exercise.get_by_role("button", name="Check")).to_be_enabled()
    return exercise.locator("output").get_attribute("data-status"), exercise.locator("output").text_content()


@pytest.mark.parametrize("lesson", dict(EXERCISES))
def test_each_solution_passes_and_each_known_mistake_gets_the_notebooks_diagnosis(visit, lesson):
    page = visit(f"{lesson}.html")
    for exercise, (name, known) in zip(
        page.locator(".course-exercise").all(), course.exercises(lesson).items(), strict=True
    ):
        if name in ONLY_IN_THE_NOTEBOOK:
            expect(exercise).to_contain_text(f"needs {ONLY_IN_THE_NOTEBOOK[name]}, and cannot be checked")
            expect(exercise.get_by_role("link", name="download the notebook")).to_be_visible()
            continue
        call = f"\ncheck.{name}({known.function})"
        assert answer(exercise, exercise.locator("textarea").input_value())[0] == "not attempted"
        status, text = answer(exercise, known.solution + call)
        assert status == "correct", text
        for source in known_answers(lesson, "WRONG").get(name, {}).values():
            if not re.search(r"\bcp\.|fit_svm|sklearn", source):
                verdict = checker(lesson, name)(function(lesson, name, source))
                names = "from math import comb\nfrom course_utils import " + ", ".join(NAMES)
                status, text = answer(exercise, f"{names}\n{source}{call}")
                assert status == verdict.status and text.count("Likely cause") == bool(verdict.cause), source
                assert all(cause in text for cause in verdict.cause.splitlines()), source


def test_answers_survive_a_reload_count_on_the_contents_page_and_are_in_the_download(visit, site):
    page = visit(f"{LESSON}.html")
    first, second = page.locator(".course-exercise").all()[:2]
    answer(first, SOLVED)
    second.locator("textarea").fill("def f(x):")
    page.keyboard.press("Enter")
    page.keyboard.type("return 'λ'")
    page.reload()
    expect(first.locator("output")).to_contain_text("Correct.")
    expect(second.locator("textarea")).to_have_value("def f(x):\n    return 'λ'")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook", exact=True).click()
    assert download.value.suggested_filename == f"{LESSON}.ipynb"
    saved = [cell.source for cell in parts.tagged(reading.read(download.value.path()), "exercise")]
    assert saved == [
        SOLVED,
        "def f(x):\n    return 'λ'",
        *(c.source for c in course.cells(LESSON, "exercise")[2:]),
    ]
    page.goto(f"{site}index.html")
    expect(page.locator("#contents").get_by_role("row", name="2. Overfitting")).to_contain_text("1 of 4")


def test_lesson_14s_answer_can_be_tried_on_the_confusion_matrix_and_stays_done(visit, site):
    known = course.exercises("14_digits")["precision_and_recall"]
    page = visit("14_digits.html")
    exercise = page.locator(".course-exercise", has_text=f"def {known.function}")
    checked = f"{known.solution}\ncheck.precision_and_recall({known.function})"
    status, text = answer(exercise, f"{checked}\nprint(confusion.tolist())")
    assert status == "correct" and text.endswith(str(course.run("14_digits").confusion.tolist()))
    page.goto(f"{site}index.html")
    expect(page.locator("#contents").get_by_role("row", name="14. Digits")).to_contain_text("1 of")


@pytest.mark.parametrize("lesson", course.LESSONS)
def test_every_table_can_be_scrolled_to_its_end_on_a_phone(visit, lesson):
    page = visit(f"{lesson}.html", **PHONE)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate(TABLES_OUT_OF_REACH) == []


@pytest.mark.parametrize("lesson", [name for name in course.LESSONS if course.demo_names(name)])
def test_each_demo_can_be_read_on_a_phone_fits_a_small_frame_and_saves_what_it_shows(visit, site, lesson):
    page, frame, faults = (
        visit(f"{lesson}.html", **PHONE),
        visit("search.html", viewport={"width": 560, "height": 400}),
        [],
    )
    for name, root in zip(course.demo_names(lesson), page.locator(".course-demo").all(), strict=True):
        root.scroll_into_view_if_needed()
        frame.set_viewport_size({"width": 560, "height": 400})
        frame.goto(f"{site}demos/{lesson}-{name}.html")
        for each in (root, frame.locator(".course-demo")):
            each.get_by_role("button", name="Reset", exact=True).wait_for()
            jupyter.settle(each)
            if not 10 <= (size := each.evaluate(SMALLEST_LABEL)) < 20:
                faults.append(f"{name}: a label of {size} px")
        faults += [f"{name}: {panel} is hidden" for panel in root.evaluate(HIDDEN_ON_A_PHONE)]
        faults += [f"{name}: {label} is cut off" for label in root.evaluate(CUT_LABELS)]
        if frame.evaluate(
            "(({scrollWidth: w, scrollHeight: h}) => w > 560 || h > 400)(document.documentElement)"
        ):
            faults.append(f"{name}: its frame scrolls")
        if frame.locator(".course-demo-stage").bounding_box()["height"] < 170:
            faults.append(f"{name}: its picture is too low")
        frame.set_viewport_size({"width": 1100, "height": 800})
        jupyter.settle(frame.locator(".course-demo"))
        saving.assert_saved_as_shown(frame.locator(".course-demo"))
    assert not faults, faults
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("plan", plans.shipped(), ids=lambda plan: plan.stem)
def test_each_lecture_loads_lightly_fits_a_projector_and_shows_what_the_live_one_does(visit, site, plan):
    page = visit("_static/icon.svg", reduced_motion="reduce")
    assert static.first_load(page, f"{site}lectures/{plan.stem}.html") < 1e6
    slides = plans.read(plan).slides
    assert deck.count(page) == len(slides)
    faults = []
    for number, slide in enumerate(slides, 1):
        deck.is_at(page, number)
        if slide.is_demo:
            where = f"slide {number}"
            expect(jupyter.readout(deck.demo(page)), where).to_have_text(readout_of_twin(slide, where))
        for size in deck.PROJECTORS:
            page.set_viewport_size(size)
            found = page.locator("section.current").evaluate(MISFITS)
            if slide.is_demo:
                page.evaluate(deck.SETTLED)
                found += page.evaluate(deck.MISFITS, 85) + deck.cell(page).evaluate(TOO_SMALL)
            faults += [f"{size['width']} px, slide {number}: {fault}" for fault in found]
        deck.turn(page)
    assert faults == []
