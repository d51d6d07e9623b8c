"""A reader's answers and practice record in the web book: checking them, keeping them, and moving them."""

import json
import os
import shutil
import subprocess
import sys

import nbformat
import pytest
import releases
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from course_tools.cli import main

from . import static

pytestmark = pytest.mark.network

SOLVED = "def f(x):\n    return 8 * x\n\n\ncheck_f(f)"
WRONG = SOLVED.replace("8", "7")
CELLS = {
    "setup": "from course_utils.exercises import Check",
    "check": "check_f = Check(right=lambda x: 8 * x, inputs=lambda r: [{'x': r.normal(size=3)}])",
    "exercise": "def f(x):\n    return ...  # </textarea>\n\n\ncheck_f(f)",
    "practice": "from course_practice import practice\n\npractice(2)",
}


@pytest.fixture(scope="module")
def host(chromium, tmp_path_factory):
    """A host's folder with one small book in it twice: at its top, and in `other`."""
    folder = tmp_path_factory.mktemp("book")
    cells = [new_code_cell(source, metadata={"tags": [tag]}) for tag, source in CELLS.items()]
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Mine"), *cells]), folder / "mine.ipynb")
    main(["site", str(folder / "built"), str(folder / "mine.ipynb"), "--frames", "1"])
    shutil.copytree(folder / "built", folder / "host")
    shutil.copytree(folder / "built", folder / "host/other")
    return folder / "host"


@pytest.fixture(scope="module")
def site(host):
    with static.serve(host) as address:
        yield address


def editor(page):
    return page.locator(".course-exercise textarea")


def verdict(page):
    return page.locator(".course-exercise output")


def check_button(page):
    return page.locator(".book-check")


def answer(page, code):
    editor(page).fill(code)
    check_button(page).click()
    expect(check_button(page)).to_be_enabled()
    return verdict(page).get_attribute("data-status"), verdict(page).text_content()


def expect_done(page, text):
    """On the front page of this page's book, in another tab."""
    with page.context.new_page() as front:
        front.goto(page.url.replace("mine.html", "index.html"))
        expect(front.locator("[data-exercises]")).to_have_text(text)


def miss_a_question(page):
    page.get_by_role("button", name="Practice", exact=True).click()
    page.get_by_role("button", name="Show the working").click()


def expect_tries(page, count):
    """The sum of the Progress tab's tries, checked or self-marked, none of which earned anything."""
    page.get_by_role("button", name="Progress", exact=True).click()
    page.wait_for_function(
        """count => [...document.querySelector("[data-practice]").textContent
            .matchAll(/0 of (\\d+) right|0 of \\d+ marks(?: in the last of (\\d+))?/g)]
            .reduce((sum, found) => sum + Number(found[1] ?? found[2] ?? 1), 0) === count""",
        arg=count,
    )


def save(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my work").click()
    download.value.save_as(path)
    return path


def load(page, path, message):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load my work").click()
    chooser.value.set_files(path)
    expect(page.locator(".book-work").get_by_role("status")).to_contain_text(message)


def stored(page):
    return page.evaluate("({...localStorage})")


def test_an_instructors_check_runs_from_its_table_and_trying_things_out_keeps_the_mark(visit):
    page = visit("mine.html")
    assert "# </textarea>" in editor(page).input_value()
    status, text = answer(page, f"{SOLVED}\nprint('and', f(2))")
    assert status == "correct" and text.startswith("Correct.") and text.endswith("and 16")
    assert answer(page, SOLVED.replace("check_f(f)", "f(3)"))[1] == "24"
    expect_done(page, "1 of 1 ✓")
    assert answer(page, WRONG)[0] == "wrong"
    expect_done(page, "0 of 1")


def test_correct_never_stands_under_code_that_was_not_checked(visit):
    page, held = visit("mine.html"), []
    with page.context.expect_event("request", lambda request: "sizes.json" in request.url):
        page.context.route("**/sizes.json", lambda route: held.append(route))
        editor(page).fill(SOLVED)
        check_button(page).click()
    editor(page).fill(WRONG)
    held[0].continue_()
    expect(verdict(page)).to_contain_text("changed while it was being checked")
    expect(verdict(page)).to_have_attribute("data-status", "")
    expect_done(page, "0 of 1")

    assert answer(page, SOLVED)[0] == "correct"
    editor(page).fill(WRONG)
    expect(verdict(page)).to_be_empty()
    page.reload()
    expect(editor(page)).to_have_value(WRONG)
    expect(verdict(page)).to_be_empty()


def test_python_comes_only_at_the_first_check_even_from_a_host_that_knows_no_new_types(visit, monkeypatch):
    unknown = dict.fromkeys([".wasm", ".mjs"], "application/octet-stream")
    monkeypatch.setattr(static.Handler, "extensions_map", unknown)
    page, types = visit("index.html"), {}
    page.context.on("response", lambda got: types.update({got.url: got.headers["content-type"]}))
    page.get_by_role("link", name="Mine").first.click()
    editor(page).fill(SOLVED)
    assert not [url for url in types if "/python/" in url]
    editor(page).press("Shift+Enter")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(verdict(page)).to_contain_text("Correct.")
    assert [kind for url, kind in types.items() if url.endswith(".wasm")] == ["application/octet-stream"]


def test_every_failed_start_is_reported_and_can_be_tried_again(visit):
    page = visit("mine.html", blocked="**/numpy.zip")
    assert "could not be loaded" in answer(page, SOLVED)[1]
    page.context.unroute("**/numpy.zip")

    page.context.route("**/*.wasm", lambda route: route.fulfill(body="<h1>Please log in</h1>"))
    assert "could not be loaded" in answer(page, SOLVED)[1]
    page.context.unroute("**/*.wasm")

    page.clock.install()
    held = []
    page.context.route("**/sizes.json", lambda route: held.append(route), times=1)
    with page.context.expect_event("request", lambda request: "sizes.json" in request.url):
        check_button(page).click()
    page.clock.fast_forward("05:00")
    expect(verdict(page)).to_contain_text("Nothing happened")
    assert answer(page, SOLVED)[0] == "correct"


def test_an_endless_loop_is_stopped_and_the_page_stays_usable(visit):
    page = visit("mine.html")
    assert answer(page, SOLVED)[0] == "correct"
    editor(page).fill(f"while True: pass\n{SOLVED}")
    check_button(page).click()
    miss_a_question(page)
    expect(verdict(page)).to_have_text("Checking…")
    expect(verdict(page)).to_contain_text("Look for a loop that never ends")
    assert answer(page, SOLVED)[0] == "correct"
    assert "To use scipy, work in the notebook" in answer(page, f"import scipy\n{SOLVED}")[1]


def test_firefox_checks_an_answer(firefox, site):
    firefox.get(f"{site}mine.html")
    firefox.execute_script(f"document.querySelector('textarea').value = {json.dumps(SOLVED)}")
    firefox.execute_script("document.querySelector('.book-check').click()")
    output = firefox.find_element(By.CSS_SELECTOR, ".course-exercise output")
    WebDriverWait(firefox, 120).until(lambda _: output.get_attribute("data-status"))
    assert output.text.startswith("Correct.")


def test_the_editor_indents_and_escape_lets_tab_leave_it(visit):
    page = visit("mine.html")
    editor(page).fill("if x:")
    for key in ["Enter", "a", "Enter", "Tab", "b", "Shift+Tab"]:
        page.keyboard.press(key)
    expect(editor(page)).to_have_value("if x:\n    a\n    b")
    for key in ["ControlOrMeta+a", "Tab", "Escape", "Tab"]:
        page.keyboard.press(key)
    expect(editor(page)).to_have_value("    if x:\n        a\n        b")
    expect(check_button(page)).to_be_focused()


def test_saved_work_loads_on_another_device_and_loses_nothing_that_is_there(visit, tmp_path):
    laptop = visit("mine.html")
    answer(laptop, SOLVED)
    miss_a_question(laptop)
    file = save(laptop, tmp_path / "work.json")

    fresh = visit("index.html")
    load(fresh, file, "Loaded 1 answer and 1 practice result.")
    expect(fresh.locator("[data-exercises]")).to_have_text("1 of 1 ✓")
    fresh.get_by_role("link", name="Mine").first.click()
    expect(editor(fresh)).to_have_value(SOLVED)
    expect(verdict(fresh)).to_contain_text("Correct.")

    phone = visit("mine.html")
    editor(phone).fill("# <b>my own</b>")
    miss_a_question(phone)
    load(phone, file, "You already had a different answer to 1 exercise")
    once = stored(phone)
    load(phone, file, "Loaded")
    expect(phone.locator(".book-work")).not_to_contain_text("different")
    assert stored(phone) == once
    expect_tries(phone, 2)
    expect(editor(phone)).to_have_value("# <b>my own</b>")
    expect(verdict(phone)).to_be_empty()
    phone.get_by_text("Another answer of yours").click()
    phone.get_by_role("button", name="Swap").click()
    phone.reload()
    expect(editor(phone)).to_have_value(SOLVED)
    expect(phone.locator(".book-others pre")).to_have_text("# <b>my own</b>")

    load(laptop, save(phone, tmp_path / "back.json"), "Loaded 1 answer and 2 practice results.")
    expect_tries(laptop, 2)
    laptop.get_by_text("Another answer of yours").click()
    laptop.once("dialog", lambda dialog: dialog.accept())
    laptop.get_by_role("button", name="Delete it").click()
    expect(laptop.locator(".book-others")).to_be_empty()
    expect(verdict(laptop)).to_contain_text("Correct.")


def test_a_wrong_file_is_named_and_changes_nothing(visit, host, tmp_path):
    page = visit("mine.html")
    editor(page).fill("mine")
    whole = save(page, tmp_path / "work.json").read_text()
    work, before = json.loads(whole), stored(page)
    wrong_files = {
        "notebook.ipynb": ((host / "notebooks/mine.ipynb").read_text(), "is not a whole file"),
        "cut.json": (whole[:-20], "is not a whole file"),
        "empty.json": ("", "is not a whole file"),
        "newer.json": (json.dumps(work | {"format": 2}), "was saved by a newer edition"),
        "damaged.json": (json.dumps(work | {"answers": {"a": {"code": "x"}, "b": None}}), "is damaged"),
    }
    for name, (text, complaint) in wrong_files.items():
        (tmp_path / name).write_text(text)
        load(page, tmp_path / name, f"Nothing was loaded. {name} {complaint}")
    assert stored(page) == before


def test_two_books_on_one_host_keep_their_work_apart(visit, site, tmp_path):
    page = visit("other/mine.html")
    editor(page).fill("in the other book")
    miss_a_question(page)
    expect_tries(page, 1)
    others_file = save(page, tmp_path / "other.json")

    page.goto(f"{site}mine.html")
    expect(editor(page)).to_have_value(CELLS["exercise"])
    save(page, tmp_path / "this.json")
    expect(page.locator(".book-work")).to_contain_text("0 answers and 0 practice results")
    page.once("dialog", lambda dialog: dialog.dismiss())
    load(page, others_file, "Nothing was loaded.")
    page.once("dialog", lambda dialog: dialog.accept())  # as when a book has moved
    load(page, others_file, "Loaded 1 answer and 1 practice result.")
    expect(editor(page)).to_have_value("in the other book")


@pytest.mark.history
def test_the_work_that_the_third_release_kept_opens_whole(visit, site, host, tmp_path):
    old = releases.unpack(releases.THIRD, tmp_path / "old")
    arguments = ["site", host / "third", host.parent / "mine.ipynb", "--frames", "1"]
    command = [sys.executable, "-m", "course_utils", *arguments]
    subprocess.run(command, cwd=old, env=os.environ | {"PYTHONPATH": str(old)}, check=True)
    page = visit("third/mine.html")
    assert answer(page, SOLVED)[0] == "correct"
    miss_a_question(page)

    shutil.rmtree(host / "third")
    shutil.copytree(host.parent / "built", host / "third")
    page.reload()
    expect(editor(page)).to_have_value(SOLVED)
    expect(verdict(page)).to_contain_text("Correct.")
    expect_done(page, "1 of 1 ✓")
    miss_a_question(page)
    expect_tries(page, 2)
    file = save(page, tmp_path / "work.json")
    load(page, file, "Loaded 1 answer and 2 practice results.")
    expect_tries(page, 2)

    page.goto(f"{site}other/mine.html")  # the old result may have been this book's, but the new one is not
    expect_tries(page, 1)
