"""The slides of `present`, turned as a lecturer turns them."""

import re

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from course_tools.cli import main

from . import deck, jupyter
from .deck import is_at

pytestmark = pytest.mark.usefixtures("no_network")

LINE = """
import os
from course_utils import Panel, PartialPreset, demo

unit = {unit!r}
presets = {{"steep": {{"slope": 8}}, "raised": PartialPreset(height=1)}}

@demo(Panel(xlim=(0, 1), ylim=(0, 9)), slope=(0, 9), height=(0, 1), presets=presets)
def line(ax, slope=2, height=0):
    ax.plot([0, 1], [height, slope])
    return f"{{slope}} {{unit}} from {{height}}, in {{os.path.basename(os.getcwd())}} by {{os.getpid()}}"
"""
PLAN = """# Slopes & <b>units</b>

Welcome them.

## a/a.ipynb: A line
> How steep is $y = 2x$?

Go slowly.
- Reset
- **steep** It is <i>steep</i>.
- raised

## b/b.ipynb: A line
"""


def lesson(folder, name, unit, *first):
    (folder / name).mkdir(exist_ok=True)
    cells = [
        new_markdown_cell(f"# Lesson {name}"),
        *map(new_code_cell, first),
        new_markdown_cell("## A line"),
    ]
    cells += [new_code_cell(LINE.format(unit=unit), metadata={"tags": ["demo"]})]
    nbformat.write(new_notebook(cells=cells), folder / name / f"{name}.ipynb")


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecturer")
    for name in "ab":
        lesson(folder, name, "")
    (folder / "plan.md").write_text(PLAN)
    with deck.serving(folder, "course_utils", "present", str(folder / "plan.md")) as address:
        yield folder, address


@pytest.fixture
def mine(server, page):
    """A lecturer's plan of two notebooks that use the same names. Gives its folder and its address."""
    folder, _ = server
    lesson(folder, "a", "meters")
    lesson(folder, "b", "miles")
    (folder / "plan.md").write_text(PLAN)
    yield server
    page.goto("about:blank")


def says(page, words):
    expect(jupyter.readout(deck.demo(page))).to_contain_text(words)


def test_a_clicker_steps_through_presets_and_lessons_that_keep_their_own_variables(page, mine):
    page.goto(mine[1])
    expect(page.locator("section.current")).to_have_text("Slopes & <b>units</b>")
    deck.wait_for_lessons(page)
    page.keyboard.press("PageDown")
    expect(page.locator("section.current")).to_contain_text("How steep")
    expect(page.locator("section.current")).not_to_contain_text("A line")
    page.keyboard.press("Space")
    says(page, "2 meters from 0, in a")
    deck.demo(page).locator(".noUi-handle").first.press("ArrowRight")
    says(page, "3 meters")
    is_at(page, 3)
    page.keyboard.press("PageDown")  # the slider has the focus
    says(page, "8 meters from 0")
    page.keyboard.press("ArrowLeft")
    says(page, "7 meters from 0")
    page.keyboard.press("PageDown")
    says(page, "7 meters from 1")
    page.keyboard.press("PageDown")
    says(page, "2 miles from 0, in b")
    page.keyboard.press("ArrowLeft")  # the slider is out of sight, and has lost the keys
    is_at(page, 5)
    says(page, "7 meters from 1")
    page.keyboard.press("PageUp")
    says(page, "7 meters from 0")
    page.keyboard.press("PageUp")
    says(page, "3 meters from 0")


def test_a_number_typed_before_page_down_stays_on_its_own_slide(page, mine):
    page.goto(f"{mine[1]}#3")
    says(page, "2 meters")
    deck.demo(page).locator(".widget-readout").first.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("5")
    page.keyboard.press("PageDown")
    says(page, "8 meters from 0")
    deck.demo(page).locator(".noUi-handle").last.press("ArrowRight")  # whatever was typed is taken by now
    says(page, "8 meters from 1")
    page.keyboard.press("PageUp")
    says(page, "5 meters from 0")


def test_a_reload_returns_to_the_slide_with_what_was_saved_and_ends_the_old_kernels(page, mine):
    folder, address = mine
    page.goto(f"{address}#5")
    says(page, "8 meters from 1")
    kernel = int(jupyter.readout(deck.demo(page)).inner_text().split()[-1])
    lesson(folder, "a", "feet")
    page.reload()
    is_at(page, 5)
    says(page, "8 feet from 1")
    jupyter.until(page, lambda: not psutil.pid_exists(kernel))
    (folder / "plan.md").write_text(PLAN.replace("b.ipynb: A line", "b.ipynb: A lime"))
    page.reload()
    expect(page.locator("body")).to_contain_text("'A lime'. Nearest: 'A line'")


def test_the_first_lesson_plays_while_a_later_one_is_still_running(page, mine):
    folder, address = mine
    lesson(folder, "b", "miles", "import os, time\nwhile not os.path.exists('go'): time.sleep(0.05)")
    page.goto(f"{address}#4")
    says(page, "8 meters")
    expect(page.locator("#status")).to_have_text("Starting 1 lesson…")
    page.keyboard.press("End")
    expect(page.locator("section.current.waiting")).to_be_visible()
    (folder / "b" / "go").touch()
    says(page, "2 miles")


def test_a_failed_cell_and_a_missing_preset_are_named_on_the_first_slide_and_the_rest_plays(page, mine):
    folder, address = mine
    lesson(folder, "b", "miles", "x = '<b>' + missing")
    (folder / "plan.md").write_text(PLAN.replace("- raised", "- risen"))
    page.goto(address)
    deck.wait_for_lessons(page)
    failure = "Lesson b: The cell that starts x = '<b>' + missing failed with NameError"
    expect(page.locator("#alert")).to_contain_text(failure)
    expect(page.locator("#alert")).to_contain_text("Lesson a: The demo has no preset called “risen”")
    page.goto(f"{address}#4")
    says(page, "8 meters")
    expect(page.locator("#alert")).to_be_empty()
    page.keyboard.press("End")
    expect(page.locator("#alert")).to_contain_text(failure)


def test_the_overview_leads_to_any_slide_and_the_notes_follow_in_their_own_window(page, mine):
    page.goto(mine[1])
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Notes").click()
    notes = opened.value.locator("body")
    expect(notes).to_contain_text("Welcome them.")
    page.keyboard.press("o")
    expect(page.locator("main > section:visible")).to_have_count(6)
    page.locator("main > section").nth(3).click()
    says(page, "8 meters")
    expect(notes).to_contain_text("It is <i>steep</i>. Go slowly. Next: raised", use_inner_text=True)
    expect(page.locator("body")).not_to_contain_text("Go slowly", use_inner_text=True)
    page.reload()
    is_at(page, 4)
    notes.evaluate("body => body.replaceChildren()")
    expect(notes).to_contain_text("4 / 6")  # the reloaded slides have found the window
    opened.value.keyboard.press("PageDown")
    is_at(page, 5)
    expect(notes).to_contain_text("5 / 6")


def test_an_exported_plan_turns_with_no_python_and_prints_a_slide_to_a_page(page, mine, tmp_path):
    main(["export", str(tmp_path), str(mine[0] / "plan.md")])
    page.goto((tmp_path / "plan.html").as_uri())
    for words in [None, None, None, "8 meters from 0", "8 meters from 1", None]:
        if words:
            assert words in page.locator("section.current img").get_attribute("alt")
        page.keyboard.press("PageDown")
    expect(page.locator("section.current img")).to_be_visible()
    expect(page.locator("section.current figcaption")).to_contain_text("2 miles from 0")
    expect(page.locator("iframe")).to_have_count(0)
    assert len({image.get_attribute("src") for image in page.locator("img").all()}) == 3
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == 6
