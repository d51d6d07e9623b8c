"""The scrolling page, as Binder and `present --scroll` give it."""

import json
import time

import course
import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from . import jupyter
from .deck import MISFITS, PROJECTORS, SETTLED, serving

pytestmark = pytest.mark.usefixtures("no_network")
SHOWN = {"definition", "formula", "derivation", "question", "demo", "lectern"}
CROWDED = """
from course_utils import Panel, demo

sliders = {f"weight_{i}": (0, 9) for i in range(9)}

@demo(Panel(xlim=(0, 1), ylim=(0, 1)), figsize=(10, 9), **sliders)
def crowded(ax, **weights):
    return str(sum(weights.values()))
"""
WRITES_A_PAGE = """
import pathlib, IPython.display, PIL.Image
for name in ["dot.png", "private.png"]:
    PIL.Image.new("RGB", (40, 30)).save(name)
pathlib.Path("plot.html").write_text("<h1>A plot</h1>")
IPython.display.IFrame("plot.html", 500, 300)
"""


@pytest.fixture(scope="module")
def every_lesson(chromium, lessons):
    """One server for them all, as on Binder."""
    with serving(lessons.parent, "voila", str(lessons), "--template=lectern") as address:
        yield address


@pytest.fixture(scope="module")
def presented(chromium, tmp_path_factory):
    """`present` on an instructor's notebook. Gives a function that saves new cells, and the address."""
    path = tmp_path_factory.mktemp("instructor") / "mine.ipynb"

    def save(*cells):
        nbformat.write(new_notebook(cells=[new_markdown_cell("# Mine"), *cells]), path)

    save()
    with serving(path.parent, "course_utils", "present", str(path), "--scroll") as address:
        yield save, address


def tag(*names):
    return {"metadata": {"tags": list(names)}}


def misfits(page, smallest):
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    found = []
    for size in PROJECTORS:
        page.set_viewport_size(size)
        page.evaluate(SETTLED)
        found += [f"{size['width']} px, {fault}" for fault in page.evaluate(MISFITS, smallest)]
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.parametrize("lesson", ["04_and_gate", "10_your_own_data"])
def test_a_lesson_shows_its_tagged_cells_with_no_code_and_all_fit_a_projector(page, every_lesson, lesson):
    page.goto(f"{every_lesson}voila/render/{lesson}.ipynb", timeout=180_000)
    try:
        assert not page.locator(".lectern-notice").all_text_contents()
        expect(page.locator("#rendered_cells")).to_be_visible()
        demos = page.locator(".course-demo:has(.course-demo-picture svg)")
        count = len(course.cells(lesson, "demo"))
        expect(demos).to_have_count(count + (lesson == "10_your_own_data"))  # the workbench is a demo too
        expect(page.locator("#rendered_cells")).not_to_contain_text("$", use_inner_text=True)
        places = page.locator("[cell-index]").evaluate_all(
            "all => all.map(e => +e.getAttribute('cell-index'))"
        )
        assert places == [
            i for i, c in enumerate(course.cells(lesson), 1) if i == 1 or SHOWN & set(course.tags(c))
        ]
        expect(page.locator(".celltag_demo img:visible, .jp-InputArea-editor, mjx-merror")).to_have_count(0)
        assert misfits(page, smallest=85) == []
    finally:
        page.goto("about:blank")  # which ends the kernel


def test_an_oversized_demo_and_formula_are_made_to_fit_and_the_demo_works(page, presented):
    save, address = presented
    save(
        new_markdown_cell("## Section\n\nNot projected."),
        new_markdown_cell(
            "$$" + " + ".join(f"w_{{{i}}} x^{{{i}}}" for i in range(16)) + "$$", **tag("formula")
        ),
        new_code_cell("import warnings; warnings.warn('Not projected.')", **tag("lectern")),
        new_code_cell("1 / 0", **tag("exercise", "raises-exception")),
        new_code_cell(CROWDED, **tag("demo")),
    )
    page.goto(address)
    demo = page.locator(".course-demo:has(.course-demo-picture svg)")
    expect(demo).to_be_visible()
    expect(page.locator("mjx-math")).to_be_visible()
    assert misfits(page, smallest=0) == []
    assert "shrank" in misfits(page, smallest=85)[0]
    expect(page.locator("h2")).to_contain_text("Section")
    expect(page.locator("#rendered_cells")).not_to_contain_text("Not projected", use_inner_text=True)
    expect(page.locator(".lectern-notice")).to_have_count(0)
    assert page.locator("p:has(mjx-math)").evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 22

    before = int(jupyter.readout(demo).inner_text())
    demo.locator(".noUi-handle").first.press("ArrowRight")
    expect(jupyter.readout(demo)).to_have_text(str(before + 1))
    demo.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement")
    page.evaluate("document.exitFullscreen()")
    page.goto("about:blank")


@pytest.mark.parametrize(
    ("source", "tags", "cause"),
    [
        ("x = '<b>' + missing\ny = 2", [], "NameError: name 'missing' is not defined"),
        ("raise ValueError('<b>no</b>')", ["demo"], "ValueError: <b>no</b>"),
        ("import os; os._exit(1)", [], "DeadKernelError"),
    ],
    ids=["hidden", "shown", "dead kernel"],
)
def test_a_cell_that_fails_is_named_at_the_top(page, presented, source, tags, cause):
    save, address = presented
    save(
        new_markdown_cell("Before.", **tag("lectern")),
        new_code_cell(source, **tag(*tags)),
        new_code_cell("1"),
    )
    page.goto(address)
    notice = page.locator(".lectern-notice:visible")
    expect(notice).to_contain_text(f"The cell that starts {source.splitlines()[0]} failed with {cause}")
    assert notice.bounding_box()["y"] < page.locator("h1").bounding_box()["y"]
    page.goto("about:blank")


def test_the_page_shows_the_files_that_it_names_and_a_demo_that_has_only_instructions(page, presented):
    save, address = presented
    save(
        new_markdown_cell("```\n## Not a heading\n```"),
        new_markdown_cell("Move it.", **tag("lectern")),
        new_code_cell(CROWDED),
        new_code_cell(WRITES_A_PAGE, **tag("lectern")),
        new_code_cell(
            """import ipywidgets; ipywidgets.HTML('<img id="dot" src="dot.png">')""", **tag("lectern")
        ),
    )
    page.goto(address)
    expect(page.locator(".course-demo-picture svg").first).to_be_attached()
    expect(page.frame_locator("#rendered_cells iframe").locator("h1")).to_have_text("A plot")
    expect(page.locator("#dot")).to_have_js_property("naturalWidth", 40)
    assert page.request.get(f"{address}private.png").status == 403
    expect(page.locator("h2")).to_have_count(0)
    page.goto("about:blank")


def test_a_notebook_with_no_tags_says_which_to_set(page, presented):
    save, address = presented
    save(new_code_cell("1"))
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text(
        "definition, formula, derivation, question, demo, lectern"
    )
    page.goto("about:blank")


@pytest.mark.parametrize("rest", ["pass", "import time; time.sleep(600)"], ids=["loaded", "still loading"])
def test_a_reload_leaves_no_kernel_behind(page, presented, rest):
    save, address = presented
    save(new_code_cell("import os; print('kernel', os.getpid())", **tag("lectern")), new_code_cell(rest))

    def kernel():
        return int(page.locator(".jp-OutputArea pre").text_content().split()[1])

    page.goto(address, wait_until="commit")
    first = kernel()
    if rest == "pass":
        expect(page.locator("h1")).to_be_visible()
    page.reload(wait_until="commit")
    second = kernel()
    wait_until(lambda: not psutil.pid_exists(first))
    assert psutil.pid_exists(second)

    # A request that does not repeat the cookie is still refused.
    config = json.loads(page.locator("#jupyter-config-data").text_content())
    assert page.request.post(f"{address}voila/api/shutdown/{config['kernelId']}").status == 403
    page.close(run_before_unload=True)
    wait_until(lambda: not psutil.pid_exists(second))
