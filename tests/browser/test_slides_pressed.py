"""Everything on a slide can be pressed, live and exported, and the files that it names are there."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from course_tools.cli import main

from . import deck, jupyter
from .pressing import press_everything

pytestmark = pytest.mark.usefixtures("no_network")
QUESTION = """**Question.** Which?
See [the data](data/my%20rows.csv), [the key](key.ipynb) or [more](#The-norm-12).

<details><summary>This</summary>

Yes.
</details>
<details><summary>That</summary>

No: read [the sheet](../sheet.html).
</details>
"""
DEMO = """
from course_utils import Panel, demo

@demo(Panel(xlim=(0, 1), ylim=(0, 9)), slope=(0, 9), color=["red", "blue"], presets={"steep": {"slope": 8}})
def line(ax, slope=2, color="red"):
    ax.plot([0, 1], [0, slope], color=color)
    return f"slope {slope}"
"""
PAGE = 'from IPython.display import IFrame\nIFrame("../plot.html", 500, 300)'
HIDDEN = "from IPython.display import HTML\nHTML('<img src=\"private.png\">')"
PLAN = r"""# Mine
## lesson/mine.ipynb: Asking
> ![A dot](dot.png)

## lesson/mine.ipynb: The norm $\frac12$
> Minimize $\frac12 \|w\|^2$.
"""
PICTURE, OPTIONS, FORMULA, LINE, PLOT = range(2, 7)  # the slides' numbers
# The command line, on a computer where the registry of Windows has the wrong types.
WRONG_TYPES = """import mimetypes
mimetypes.add_type("text/plain", ".js")
mimetypes.add_type("text/plain", ".css")
from course_tools.cli import main
import sys
main(sys.argv[1:])
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my lecture é")
    (folder / "lesson/data").mkdir(parents=True)
    cells = [
        new_markdown_cell("## Asking\n\n[Not projected](private.txt)"),
        new_markdown_cell(QUESTION, metadata={"tags": ["question"]}),
        new_markdown_cell(r"## The norm $\frac12$"),
        new_code_cell(HIDDEN),
        new_code_cell(DEMO, metadata={"tags": ["demo"]}),
        new_code_cell(PAGE, metadata={"tags": ["lectern"]}),
    ]
    for name in ["mine", "key"]:
        nbformat.write(new_notebook(cells=cells), folder / f"lesson/{name}.ipynb")
    for name in ["dot.png", "lesson/private.png"]:
        Image.new("RGB", (40, 30)).save(folder / name)
    texts = {
        "plan.md": PLAN,
        "plot.html": '<h1></h1><script src="plot.js"></script>',
        "plot.js": 'document.querySelector("h1").append("A plot")',
        "sheet.html": "<h1>A sheet</h1>",
        "lesson/data/my rows.csv": "1,2",
        "lesson/private.txt": "Answers",
        "wrong_types.py": WRONG_TYPES,
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def live(chromium, folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        with deck.serving(folder, "wrong_types", "present", "plan.md") as address:
            yield address


@pytest.fixture(scope="module")
def exported(folder):
    main(["export", str(folder / "pages"), str(folder / "plan.md")])
    return (folder / "pages/plan.html").as_uri()


def turn_to(page, number):
    page.evaluate("number => location.hash = number", number)
    deck.is_at(page, number)
    return page.locator("section.current")


def press_the_slides(page):
    """What all views share. Returns the effects of the question's links."""
    page.set_viewport_size(deck.PROJECTORS[0])
    assert turn_to(page, PICTURE).locator("img").evaluate("image => image.naturalWidth") == 40
    turn_to(page, OPTIONS)
    question = page.locator("main > section").nth(OPTIONS - 1)
    pressed = dict(press_everything(question, skip="[href^='#']"))
    assert list(pressed) == ["the data", "This", "That", "the sheet"]
    expect(question.get_by_text("No: read")).to_be_visible()
    expect(question.get_by_text("Yes.")).to_be_hidden()
    question.get_by_role("link", name="more").click()
    deck.is_at(page, LINE)

    bar = dict(press_everything(page.locator("body"), skip="main"))
    assert len(bar) == 5 and bar["Notes"].startswith("popup")
    page.keyboard.press("Escape")
    return pressed


def test_everything_on_live_slides_can_be_pressed(page, live):
    page.goto(live)
    deck.wait_for_lessons(page)
    pressed = press_the_slides(page)
    assert page.request.get(pressed["the sheet"].removeprefix("popup ")).text() == "<h1>A sheet</h1>"
    assert page.request.get(page.locator("a", has_text="the data").evaluate("a => a.href")).text() == "1,2"

    saved = []
    page.on("download", lambda download: saved.append(download.suggested_filename))
    for size in deck.PROJECTORS:
        page.set_viewport_size(size)
        turn_to(page, LINE)
        on_demo = dict(press_everything(deck.demo(page)))
        assert {"Reset", "steep", "Save", "PNG", "SVG"} <= set(on_demo)
    jupyter.until(page, lambda: sorted(saved) == ["line.png", "line.png", "line.svg", "line.svg"])
    page.goto("about:blank")


def test_everything_on_exported_slides_can_be_pressed(page, exported):
    page.goto(exported)
    pressed = press_the_slides(page)
    assert (pressed["the data"], pressed["the sheet"]) == ("download my rows.csv", "download sheet.html")
    expect(turn_to(page, PLOT).frame_locator("iframe").locator("h1")).to_have_text("A plot")
    expect(turn_to(page, PLOT).locator("iframe")).to_be_visible()


def test_everything_on_an_exported_lesson_can_be_pressed(page, tmp_path):
    main(["export", str(tmp_path), "appendix", "3"])
    page.goto((tmp_path / "appendix_logistic_regression.html").as_uri())
    effects = {effect for _, effect in press_everything(page.locator("body"))}
    assert f"navigation {(tmp_path / '03_regularization.html').as_uri()}" in effects


def test_the_files_that_the_slides_name_are_served_and_no_others(page, live, folder):
    page.goto(f"{live}#{PLOT}")
    expect(deck.cell(page).frame_locator("iframe").locator("h1")).to_have_text("A plot")
    deck.cell(page).frame_locator("iframe").locator("h1").click()
    page.keyboard.press("PageUp")
    deck.is_at(page, PLOT - 1)
    beside = f"{live}files{folder.as_posix()}"
    assert page.request.get(f"{beside}/sheet.html").ok
    for name in ["plan.md", "lesson/key.ipynb", "lesson/private.txt", "lesson/private.png", "lesson/"]:
        assert page.request.get(f"{beside}/{name}").status == 404, name
    page.goto("about:blank")


def test_the_notes_show_a_formula_as_a_formula(page, exported):
    page.goto(f"{exported}#{OPTIONS}.1")
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Notes").click()
    notes = opened.value
    expect(notes.locator("body")).to_contain_text("Next: Minimize")
    above, below = [part.bounding_box() for part in notes.locator("mfrac > *").all()]
    assert above["y"] + above["height"] <= below["y"]
    expect(notes.locator("msup")).to_be_visible()
    turn_to(page, LINE)
    expect(notes.locator("h3 mfrac")).to_be_visible()
