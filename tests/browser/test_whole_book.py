"""A book of every lesson, with few frames: its exercises, and each of its demos on a small screen."""

import json
import re

import course
import nbformat
import pytest
from lessons.answers import EXERCISES, checker, function, known_answers
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from course_tools.cli import main
from course_tools.notebooks import parts, reading

from . import jupyter, static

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


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    sources = {
        "setup": "from course_utils.exercises import Check",
        "check": "check_f = Check(right=lambda x: 8 * x, inputs=lambda r: [{'x': r.normal(size=3)}])",
        "exercise": "def f(x):\n    return ...  # </textarea>\n\n\ncheck_f(f)",
    }
    cells = [new_code_cell(source, metadata={"tags": [tag]}) for tag, source in sources.items()]
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Mine"), *cells]), folder / "mine.ipynb")
    main(["site", str(folder / "site"), "all", str(folder / "mine.ipynb"), "--frames", "40"])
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


def test_python_comes_only_at_the_first_check_with_its_progress_shown(visit):
    page = visit("glossary.html")
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.get_by_role("link", name="2. Overfitting").first.click()
    exercise = page.locator(".course-exercise").first
    exercise.locator("textarea").fill(SOLVED)
    assert not [url for url in fetched if "/python/" in url]
    exercise.locator("textarea").press("Shift+Enter")
    expect(exercise.get_by_role("progressbar")).to_be_visible()
    expect(exercise.locator("output")).to_contain_text("Correct.")
    assert [url for url in fetched if "/python/" in url]


def test_an_endless_loop_is_stopped_and_the_page_stays_usable(visit):
    page = visit(f"{LESSON}.html")
    exercise = page.locator(".course-exercise").first
    assert answer(exercise, SOLVED)[0] == "correct"
    exercise.locator("textarea").fill(SOLVED.replace("    return", "    while True: pass\n    return"))
    exercise.get_by_role("button", name="Check").click()
    page.locator(".course-exercise textarea").nth(1).fill("meanwhile")
    expect(exercise.locator("output")).to_have_text("Checking…")
    expect(exercise.locator("output")).to_contain_text("Look for a loop that never ends")
    assert answer(exercise, SOLVED)[0] == "correct"
    assert "To use scipy, work in the notebook" in answer(exercise, f"import scipy\n{SOLVED}")[1]


def test_a_runtime_that_does_not_load_is_reported_and_tried_again(visit):
    page = visit(f"{LESSON}.html", blocked="**/numpy.zip")
    exercise = page.locator(".course-exercise").first
    assert "could not be loaded" in answer(exercise, SOLVED)[1]
    page.context.unroute("**/numpy.zip")
    assert answer(exercise, SOLVED)[0] == "correct"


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
    expect(page.get_by_role("row", name="2. Overfitting")).to_contain_text("1 of 4")


def test_an_instructors_check_runs_from_its_table(visit):
    exercise = visit("mine.html").locator(".course-exercise")
    starter = exercise.locator("textarea").input_value()
    assert "# </textarea>" in starter
    assert [answer(exercise, starter.replace("...", f"{n} * x"))[0] for n in (7, 8)] == ["wrong", "correct"]


def test_firefox_checks_an_answer(firefox, site):
    firefox.get(f"{site}{LESSON}.html")
    firefox.execute_script(f"document.querySelector('textarea').value = {json.dumps(SOLVED)}")
    firefox.execute_script("document.querySelector('.book-check').click()")
    verdict = firefox.find_element(By.CSS_SELECTOR, ".course-exercise output")
    WebDriverWait(firefox, 120).until(lambda _: verdict.get_attribute("data-status"))
    assert verdict.text.startswith("Correct.")


@pytest.mark.parametrize("lesson", [name for name in course.LESSONS if course.demo_names(name)])
def test_each_demo_can_be_read_on_a_phone_and_fits_a_small_frame(visit, site, lesson):
    page, frame, faults = (
        visit(f"{lesson}.html", **PHONE),
        visit("search.html", viewport={"width": 560, "height": 400}),
        [],
    )
    for name, root in zip(course.demo_names(lesson), page.locator(".course-demo").all(), strict=True):
        root.scroll_into_view_if_needed()
        frame.goto(f"{site}demos/{lesson}-{name}.html")
        for each in (root, frame.locator(".course-demo")):
            each.get_by_role("button", name="Reset", exact=True).wait_for()
            jupyter.settle(each)
            if not 10 <= (size := each.evaluate(SMALLEST_LABEL)) < 20:
                faults.append(f"{name}: a label of {size} px")
        faults += [f"{name}: {panel} is hidden" for panel in root.evaluate(HIDDEN_ON_A_PHONE)]
        if frame.evaluate(
            "(({scrollWidth: w, scrollHeight: h}) => w > 560 || h > 400)(document.documentElement)"
        ):
            faults.append(f"{name}: its frame scrolls")
        if frame.locator(".course-demo-stage").bounding_box()["height"] < 170:
            faults.append(f"{name}: its picture is too low")
    assert not faults, faults
    assert page.evaluate("document.documentElement.scrollWidth") == 390
