"""The practice panel, in JupyterLab and in the web book."""

import json

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from course_practice import bank, payload, record
from course_practice.exam_plan import assemble
from course_tools.cli import main

from . import jupyter, static

QUESTIONS = '''
from course_practice import Figure, Variant, kind, labeled, number, pick, plane

@kind("02_overfitting", "Irreducible error", "mark", minutes=2)
def fixed(rng):
    """Always the same"""
    points = labeled([(0, 0), (3, 3)])
    parts = [number("The margin?", 2**0.5 / 4, [(2**0.5 / 2, "That is the whole width.")])]
    parts += [pick("Pick B.", {"B": "Yes."}, {"A": "That is the origin."})]
    figure = Figure("Two points.", [plane(0, 3)], lambda ax: ax.plot([0, 3], [0, 3], "o"), points)
    return Variant("<i>Not italic</i>", parts, "Here is the working.", figure)
'''
CELL = "from course_practice import practice\n\npractice(2, questions='mine.py')"


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    (folder / "mine.py").write_text(QUESTIONS)
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)]), folder / "mine.ipynb")
    main(["site", str(folder / "site"), "practice", str(folder / "mine.ipynb"), "--frames", "1"])
    with static.serve(folder / "site") as address:
        yield address


@pytest.fixture(params=["notebook", "book"])
def opened(request, page):
    """A function that opens the panel afresh, with the same record."""
    if request.param == "book":
        site = request.getfixturevalue("site")
        return lambda: page.goto(site + "mine.html") and page.locator(".course-practice")
    address, lessons = map(request.getfixturevalue, ["address", "lessons"])
    request.addfinalizer(lambda: jupyter.shut_down_kernels(address))
    (lessons / record.NAME).write_text('{"format": 1, "ki')
    (lessons / "mine.py").write_text(QUESTIONS)
    jupyter.write(lessons, "mine", CELL)

    def in_notebook():
        jupyter.open_lesson(page, address, "mine")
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


def answer(panel, typed):
    panel.get_by_role("textbox").fill(typed)
    panel.get_by_role("textbox").press("Enter")


def test_a_student_is_marked_tries_again_picks_by_touch_and_finds_the_record_later(page, opened):
    start(panel := opened())
    answer(panel, "alert(1)")
    expect(panel).to_contain_text("cannot be read as a number")
    expect(state(panel)).to_contain_text("not tried")
    press(panel, "Practice")
    answer(panel, "0,707")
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
    (path := lessons / record.NAME).write_bytes(damaged := b'\xff{"format": 1, "ki')
    jupyter.write(lessons, "damaged", CELL)
    jupyter.open_lesson(page, address, "damaged")
    jupyter.run_all(page)
    start(panel := page.locator(".course-practice"))
    expect(panel).to_contain_text("damaged")
    answer(panel, "9")
    jupyter.until(page, lambda: len(record.read(path)) == 2)
    assert path.read_bytes().startswith(damaged) and json.loads(record.read(path)[1])["right"] is False

    path.unlink()
    path.mkdir()
    press(panel, "Another like this")
    expect(panel.get_by_role("textbox")).to_have_value("")
    answer(panel, "9")
    expect(panel).to_contain_text("not saved")
    expect(panel).to_contain_text("9 is not right")
    path.rmdir()
    jupyter.close_lesson(page)


def test_two_tabs_of_the_book_keep_each_other_s_results(page, site):
    panels = []
    for tab in (page, page.context.new_page()):
        tab.goto(site + "mine.html")
        start(panel := tab.locator(".course-practice"))
        panels.append(panel)
    for panel in panels:
        answer(panel, "9")
    expect(state(panels[0])).to_contain_text("0 of 2 right")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_mock_exam_on_a_phone_is_marked_when_it_is_handed_in(page, site, scheme):
    page.set_viewport_size({"width": 390, "height": 844})
    page.emulate_media(color_scheme=scheme)
    page.goto(site + "practice.html")
    press(panel := page.locator(".course-practice"), "Mock exam")
    press(panel, "Start")
    expect(panel.locator(".practice-score")).to_contain_text("minutes")
    assert panel.locator("form:visible img").count() > 0 == panel.locator(".practice-working:visible").count()
    press(panel, "Hand in")
    expect(panel.locator(".practice-score")).to_contain_text("0 of ")
    assert panel.locator(".practice-working:visible").count() == panel.locator("form:visible").count() > 5
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    faults = Axe().run(page, context=".course-practice").response["violations"]
    assert [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")] == []


def call(page, site, module, script, argument):
    page.goto(site + "mine.html")
    return page.evaluate(
        f"async x => {{ const m = await import('./_static/practice/{module}.js'); return {script} }}",
        argument,
    )


def test_missed_kinds_come_back_more_often(page, site):
    script = (
        "Array.from({length: 130}, (_, i) => m.chooseKind(x, {status: k => k}, null, () => (i + 0.5) / 130))"
    )
    asked = call(page, site, "progress", script, ["missed", "mastered"])
    assert asked.count("missed") > 5 * asked.count("mastered") > 0


def test_a_mock_exam_is_put_together_as_a_printed_one_is(page, site, monkeypatch):
    kinds = bank.kinds(range(1, 7))
    monkeypatch.setattr(
        "course_practice.exam_plan.default_rng", lambda _: type("InOrder", (), {"permutation": range})
    )
    mock = call(
        page, site, "progress", "m.assemble(x, 45).map(k => k.name)", payload.catalog(kinds, False)["kinds"]
    )
    assert set(mock) == {kind.name for kind in assemble(kinds, 45, 0)}
