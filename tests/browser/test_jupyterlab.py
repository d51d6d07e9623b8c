"""Sliders, stills and errors, in real JupyterLab and Notebook 7."""

import shutil

import course
import nbformat
import pytest
from playwright.sync_api import expect

from . import jupyter
from .jupyter import write

LINE = """
from course_utils import Panel, demo

@demo(Panel(xlim=(0, 1), ylim=(0.1, 9), yscale="log", xlabel="$x_1^2$"), degree=(0, 7))
def line(ax, degree=3):
    ax.plot([0, 1], [1, 1 + degree], label="$x^M$")
    return f"Degree {degree}."
"""


@pytest.fixture(scope="module")
def attempted(chromium, address, lessons):
    """The page of lesson 2 after Run All, with a wrong answer to each exercise."""
    notebook = nbformat.read(course.NOTEBOOKS / "02_overfitting.ipynb", 4)
    answers = ["return (", "return 1 / 0", "return 9", "return ..."]
    for cell in notebook.cells:
        if "exercise" in course.tags(cell):
            cell.source = cell.source.replace("return ...", answers.pop(0))
    nbformat.write(notebook, lessons / "attempted.ipynb")
    page = chromium.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(60_000)
    jupyter.open_lesson(page, address, "attempted")
    jupyter.run_all(page)
    yield page
    page.close()


def test_run_all_passes_wrong_answers_even_a_syntax_error(attempted):
    expect(jupyter.cell(attempted, "return 1 / 0")).to_contain_text("in line 2:  return 1 / 0")
    expect(jupyter.cell(attempted, "return 9")).to_contain_text("You always choose degree 9")
    assert jupyter.in_kernel(attempted, "print(type(pipeline).__name__)") == "Pipeline"


def test_a_slider_changes_the_picture_and_reset_brings_it_back(attempted):
    page = attempted
    demo = jupyter.demo(page, "overfit")
    expect(jupyter.cell(page, "def overfit(").locator("img")).to_be_hidden()
    expect(demo.get_by_role("img", name="A polynomial fitted")).to_be_visible()
    before = jupyter.picture(demo)
    start = jupyter.readout(demo).inner_text()
    height = demo.bounding_box()["height"]

    jupyter.slider(demo, "degree").press("End")
    expect(jupyter.readout(demo)).to_contain_text("Training RMSE 0.000")
    assert jupyter.picture(demo) != before and demo.bounding_box()["height"] == height
    demo.get_by_role("button", name="Reset").click()
    expect(jupyter.readout(demo)).to_have_text(start)
    assert jupyter.picture(demo) == before


def test_a_saved_lesson_opens_with_its_stills_where_it_has_no_kernel(attempted, page, address, lessons):
    jupyter.command(attempted, "docmanager:save")
    shutil.copy(lessons / "attempted.ipynb", lessons / "reopened.ipynb")
    jupyter.open_lesson(page, address, "reopened")
    for name in course.demo_names("02_overfitting"):
        expect(jupyter.cell(page, f"def {name}(").locator("img")).to_be_visible()
    jupyter.close_lesson(page)


def test_a_slider_moved_during_run_all_leaves_every_figure_whole(page, address, lessons):
    figure = "plt.plot([1, 100]); plt.yscale('log'); plt.xlabel('$x_1^2$'); plt.show()"
    write(lessons, "busy", LINE, "import matplotlib.pyplot as plt", *[figure] * 25)
    jupyter.open_lesson(page, address, "busy")
    page.evaluate(
        "window.finished = false;"
        "jupyterapp.commands.execute('notebook:run-all-cells').then(() => finished = true); 0"
    )
    demo = jupyter.demo(page, "line")
    moves = 0
    while not page.evaluate("finished"):
        jupyter.slider(demo, "degree").press(["Home", "End"][moves % 2])
        moves += 1
    jupyter.slider(demo, "degree").press("Home")
    jupyter.slider(demo, "degree").press("ArrowRight")
    expect(jupyter.readout(demo)).to_contain_text("Degree 1.")
    saved = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON()")
    outputs = [cell["outputs"] for cell in saved["cells"][-25:]]
    assert moves > 4 and "image/png" in outputs[0][0]["data"]
    assert all(output == outputs[0] for output in outputs)
    jupyter.close_lesson(page)


def test_an_error_shows_in_the_demo_and_clears_and_text_stays_text(page, address, lessons):
    write(
        lessons,
        "errors",
        "from course_utils import Panel, demo\n@demo(Panel(xlim=(0, 1), ylim=(0, 1)), n=(0, 9))\n"
        "def planted(ax, n=3):\n    ax.text(0, 0, '--><b>x</b>')\n    return f'<b>{1 / (9 - n):.1f}</b>'",
    )
    jupyter.open_lesson(page, address, "errors")
    jupyter.run_all(page)
    demo = jupyter.demo(page, "planted")
    jupyter.slider(demo, "n").press("End")
    expect(demo.locator(".course-demo-error")).to_contain_text("ZeroDivisionError")
    jupyter.slider(demo, "n").press("ArrowLeft")
    expect(jupyter.readout(demo)).to_have_text("<b>1.0</b>")
    expect(demo.locator(".course-demo-error, b")).to_have_count(0)
    jupyter.close_lesson(page)


def test_keys_in_a_menu_choose_from_it_and_leave_the_cells_alone(page, address, lessons):
    source = "from course_utils import Panel, demo\n@demo(Panel(), word=['one', 'two'])\n"
    write(lessons, "keys", source + "def menu(ax, word):\n    return word", "1", "2")
    jupyter.open_lesson(page, address, "keys")
    jupyter.run_all(page)
    demo = jupyter.demo(page, "menu")
    before = jupyter.sources(page)
    demo.get_by_label("word").focus()
    for key in ["ArrowDown", "a", "d", "d", "d", "d"]:  # outside a demo: next cell, add one, delete two
        page.keyboard.press(key)
    expect(jupyter.readout(demo)).to_have_text("two")
    assert jupyter.sources(page) == before
    jupyter.close_lesson(page)


def test_notebook_7_runs_a_demo(page, address, lessons):
    write(lessons, "line", LINE)
    page.goto(address("notebooks/line.ipynb"))
    jupyter.wait_for_kernel(page)
    assert page.evaluate("jupyterapp.name") == "Jupyter Notebook"
    jupyter.run_all(page)
    demo = jupyter.demo(page, "line")
    jupyter.slider(demo, "degree").press("End")
    expect(jupyter.readout(demo)).to_contain_text("Degree 7.")
