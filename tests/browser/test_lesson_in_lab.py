"""One whole lesson, used in JupyterLab: its 3-D panels, what it saves, and all that can be pressed."""

import re

import course
import pytest
from playwright.sync_api import expect

from . import jupyter
from .pressing import press_everything
from .saving import assert_saved_as_shown

LESSON = "06_lifted_rings"
JUPYTERLAB_S_OWN = ".jp-cell-toolbar *, .jp-collapseHeadingButton, .jp-InternalAnchorLink"
NOTEBOOK_LINK = "a[href*='.ipynb']"  # it opens a tab over this one, so `follow` presses it
PRACTICE = ".course-practice *"  # each new question brings new buttons, so test_practice.py presses these
SKIPPED = f"{JUPYTERLAB_S_OWN}, {NOTEBOOK_LINK}, {PRACTICE}"
PRESSABLE = f":is(a[href], summary, button, .cm-content):not({SKIPPED}):visible"


@pytest.fixture(scope="module")
def lab(chromium, address):
    context = chromium.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(60_000)
    page = context.new_page()
    jupyter.open_lesson(page, address, LESSON)
    jupyter.run_all(page)
    yield page
    context.close()


def test_a_3d_panel_turns_by_dragging_and_is_saved_as_it_then_stands(lab):
    demo = jupyter.demo(lab, "plane_and_circle")
    jupyter.settle(demo)
    before = jupyter.picture(demo)
    x, y = jupyter.centre(demo.locator(".course-demo-surface").first)
    jupyter.drag(lab, (x, y), (x + 60, y + 20), steps=1)
    jupyter.until(lab, lambda: jupyter.picture(demo) != before)
    expect(demo.locator(".course-demo-error")).to_have_count(0)
    for kind in ("SVG", "PNG"):
        assert_saved_as_shown(demo, kind)


def follow(link):
    """Click a link to another notebook, and come back. Returns the path of the notebook that it opened."""
    page = link.page
    lesson = page.evaluate_handle("jupyterapp.shell.currentWidget")
    link.click()
    page.wait_for_function("lesson => jupyterapp.shell.currentWidget !== lesson", arg=lesson)
    path = page.evaluate("jupyterapp.shell.currentWidget.context.path")
    lesson.evaluate("lesson => jupyterapp.shell.activateById(lesson.id)")
    page.wait_for_function("lesson => jupyterapp.shell.currentWidget === lesson", arg=lesson)
    return path


def test_everything_that_can_be_pressed_is_under_the_pointer_and_does_something(lab):
    downloaded = set()
    lab.on("download", lambda download: downloaded.add(download.suggested_filename))
    unfolded = 0
    cells_with_links = []
    for index in range(len(jupyter.sources(lab))):
        cell = jupyter.cell_at(lab, index)
        jupyter.settle(cell)
        if cell.locator(PRESSABLE).count():
            press_everything(cell, skip=SKIPPED)
        assert cell.locator(".course-demo-error").count() == 0
        unfolded += cell.locator(".jp-MarkdownOutput details[open]").count()
        if cell.locator(".jp-MarkdownOutput").locator(NOTEBOOK_LINK).count():
            cells_with_links.append(index)
    opened = []
    for index in cells_with_links:
        opened += [follow(link) for link in jupyter.cell_at(lab, index).locator(NOTEBOOK_LINK).all()]

    text = "".join(cell.source for cell in course.cells(LESSON) if cell.cell_type == "markdown")
    assert unfolded == text.count("<details")
    assert opened == re.findall(r"\]\((\w+\.ipynb)", text)
    for name in course.demo_names(LESSON):
        assert {f"{name}.svg", f"{name}.png"} <= downloaded
