"""The web book in Chromium, on a static host under a prefix, with every other request refused."""

import gzip
import json
import re
from urllib.parse import parse_qs, urlsplit

import course
import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from course_tools.cli import main

from . import deck, jupyter, small_lecture, static
from .pressing import press_everything
from .small_lecture import ANSWERED, LINES, NEWS, RECORD, RISE, TURN, WAITING

pytestmark = pytest.mark.network

LESSON = "07_soft_margin"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
EXTRA = """from course_utils import Panel, Panel3D, PartialPreset, demo, log_slider

@demo(Panel(xlim=(0, 1)), a=(0, 40), b=(0, 40), kind=["p", "<q>"], on=False)
def grid(ax, a=20, b=20, kind="p", on=False):
    "Four controls."
    return f"{a} {b} {kind} {on}"

@demo(Panel3D(elev=20, azim=0), h=(0, 2), presets={"above": PartialPreset(view=(90, 0))})
def solid(ax, h=0):
    "A box."
    return f"{h} {ax.elev:.0f} {ax.azim:.0f}"

@demo(Panel(xlim=(0, 1)), noise=(0.0, 0.5), lam=log_slider(1e-6, 1, 1))
def numbers(ax, noise=0.2, lam=0.01):
    "Two numbers."
    return f"{noise:g} {lam:g}"
"""
POINTS = """from course_utils import Points
row = [[1, 2], [2, 2], [2.2, 2], [3, 2]]
presets = {"two": {"X": [[1, 1], [3, 1]]}}

@demo(Panel(xlim=(0, 4), ylim=(0, 4)), X=Points(row, step=1, along="y"), presets=presets)
def points(ax, X):
    "Four points."
    return " ".join(f"{y:g}" for _, y in X)
"""
WORDS = r"""The zebra's cost is $\tfrac12 \|w\|^2$, or in HTML x<sup>3</sup>.

| Regularization | Standardization | Misclassification | Hyperparameters | Markdown's end |
|---|---|---|---|---|
| 1 | 2 | 3 | 4 | 5 |
"""
TABLE = """import pandas
pandas.DataFrame([range(21)], columns=[*"abcdefghijklmnopqrst", "output's end"])"""
SVG = "root => [...root.querySelector('[role=img]').shadowRoot.children].slice(1).map(d => d.innerHTML)"


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    settings = {EXTRA: {"budget": 2}, POINTS: {"point": [0, 1, 3]}}
    cells = [nbformat.v4.new_code_cell(source, metadata={"book": book}) for source, book in settings.items()]
    cells += [nbformat.v4.new_markdown_cell(WORDS), nbformat.v4.new_code_cell(TABLE)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "extra.ipynb")
    small_lecture.write(folder)
    own = [str(folder / name) for name in ("extra.ipynb", "mine.ipynb", "plan.md")]
    main(["site", str(folder / "site"), LESSON, *own, "glossary", "--frames", "120"])
    with static.serve(folder / "site") as address:
        yield address


def started(page, number=0):
    root = page.locator(".course-demo").nth(number)
    root.scroll_into_view_if_needed()
    root.get_by_role("button", name="Reset").wait_for()
    return root


def start_all(page):
    return [started(page, number) for number in range(page.locator(".course-demo").count())]


def readout(root):
    return root.locator(".course-demo-readout")


def live(name, preset=None, **values):
    return course.readout(getattr(course.run(LESSON), name), preset, **values)


def test_the_front_page_opens_on_a_demo_whose_presets_and_reset_draw_the_live_picture(visit):
    page = visit("index.html")
    root, demo = started(page), course.run(LESSON).outlier
    for preset in [*demo.presets, None]:
        root.get_by_role("button", name=preset or "Reset", exact=True).click()
        expect(readout(root)).to_have_text(live("outlier", preset))
        expect(root.locator(".course-demo-notice")).to_be_empty()
        layers = [re.sub("<style.*?</style>", "", svg) for svg in demo.frame()["layers"].values()]
        parse = (
            "all => all.map(svg => Object.assign(document.createElement('div'), {innerHTML: svg}).innerHTML)"
        )
        wanted = page.evaluate(parse, layers)
        jupyter.until(page, lambda wanted=wanted: root.evaluate(SVG) == wanted)  # presets may share a readout


def test_the_keyboard_takes_a_slider_to_its_ends_and_moves_a_point(visit):
    root = started(visit(f"{LESSON}.html"))
    for key, C in [("End", 100), ("Home", 0.01)]:
        root.get_by_role("slider", name="C").press(key)
        expect(readout(root)).to_have_text(live("outlier", C=C))
        assert float(root.get_by_role("slider").get_attribute("aria-valuetext")) == C
    root.get_by_role("button", name="Reset").click()
    root.get_by_role("application").press("ArrowRight")
    link = root.page.get_by_role("link", name="Link to this demo").first
    expect(link).to_have_attribute("href", re.compile("place="))
    place = [float(n) for n in parse_qs(urlsplit(link.get_attribute("href")).query)["place"][0].split(",")]
    assert place[0] > course.run(LESSON).outlier._start["place"][0]
    expect(readout(root)).to_have_text(live("outlier", place=place))


def test_no_control_moves_another_and_the_picture_stands_for_what_they_show(visit):
    root = started(visit("demos/extra-grid.html"))
    a, b = root.get_by_role("slider").all()
    moves = [(a, "ArrowRight"), (b, "ArrowLeft"), (b, "ArrowLeft"), (root.get_by_role("checkbox"), " ")]
    moves += [(a, "ArrowLeft"), (root.get_by_role("combobox"), "ArrowDown"), (b, "End"), (a, "ArrowRight")]
    before = ["20", "20", "p", "False"]
    for (control, key), moved in zip(moves, [0, 1, 1, 3, 0, 2, 1, 0]):
        control.press(key)
        shown = [slider.get_attribute("aria-valuetext") for slider in (a, b)]
        shown += [root.get_by_role("combobox").input_value(), str(root.get_by_role("checkbox").is_checked())]
        expect(readout(root)).to_have_text(" ".join(shown))
        assert [i for i in range(4) if shown[i] != before[i]] == [moved]
        before = shown


def test_a_drag_moves_the_point_that_was_grabbed_or_nothing(visit):
    root = started(visit("demos/extra-points.html"))
    box, handles = root.get_by_role("application").bounding_box(), root.locator(".course-demo-handle")

    def drag(x, y, to):
        start, end = (
            (box["x"] + box["width"] * x / 4, box["y"] + box["height"] * (1 - v / 4)) for v in (y, to)
        )
        jupyter.drag(root.page, start, end)

    expect(handles).to_have_count(3)
    for x, y in [(2.12, 2), (0.5, 3)]:  # the point that is fixed, beside one that is not; and no point
        drag(x, y, 1)
    drag(3, 2, 3)
    expect(readout(root)).to_have_text("2 2 2 3")
    expect(handles).to_have_count(1)
    drag(1, 2, 1)
    drag(3, 3, 2)
    expect(readout(root)).to_have_text("2 2 2 2")
    root.get_by_role("application").press("n")
    root.get_by_role("application").press("ArrowDown")
    expect(readout(root)).to_have_text("1 2 2 2")
    root.get_by_role("button", name="two").click()
    expect(handles).to_have_count(2)
    drag(3, 1, 3)
    expect(readout(root)).to_have_text("1 3")


def test_a_view_turns_and_a_partial_preset_leaves_the_slider_alone(visit):
    root = started(visit("demos/extra-solid.html"))
    root.get_by_role("slider").press("End")
    box = root.get_by_role("application").bounding_box()
    x, y, mouse = box["x"] + box["width"] * 0.75, box["y"] + box["height"] / 2, root.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x - box["width"] / 2, y, steps=5)
    mouse.up()
    expect(readout(root)).to_have_text("2 20 90")  # as in the notebook: 180° for the panel's width
    root.get_by_role("button", name="above").click()
    expect(readout(root)).to_have_text("2 90 0")


def test_a_demos_own_page_keeps_its_state_in_the_url(visit):
    page = visit(f"demos/{LESSON}-outlier.html")
    started(page).get_by_role("button", name="narrow gap, large C").click()
    expect(page).to_have_url(re.compile(r"\?place=2.4%2C-1.6&C=100$"))
    page.reload()
    expect(readout(started(page))).to_have_text(live("outlier", "narrow gap, large C"))

    root = started(visit("demos/extra-grid.html?a=999&b=nonsense&kind=%3Cq%3E&other=1"))
    expect(readout(root)).to_have_text("40 20 <q> False")
    expect(root.locator(".course-demo-remark")).to_contain_text("gives for a, b.")


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("numbers.html?noise=0.40&lam=1e-6", "0.4 1e-06"),
        ("grid.html?on=true", "20 20 p True"),
        ("grid.html?on=0", "20 20 p False"),
    ],
)
def test_an_address_means_what_it_says(visit, address, shown):
    root = started(visit(f"demos/extra-{address}"))
    expect(readout(root)).to_have_text(shown)
    expect(root.locator(".course-demo-remark")).to_be_empty()


def test_back_finds_a_demo_as_it_was_left_and_a_new_visit_does_not(visit, site):
    page = visit(f"{LESSON}.html")
    started(page).get_by_role("button", name="narrow gap, large C").click()
    page.get_by_role("link", name="Link to this demo").first.click()
    expect(readout(started(page))).to_have_text(live("outlier", "narrow gap, large C"))
    page.go_back()
    expect(readout(started(page))).to_have_text(live("outlier", "narrow gap, large C"))
    page.goto(f"{site}index.html")
    expect(readout(started(page))).to_have_text(live("outlier"))


def test_full_screen_shows_the_whole_demo(visit):
    root = started(visit(f"{LESSON}.html"))
    root.get_by_role("button", name="Full screen").click()
    expect(root.page.locator(".course-demo:fullscreen")).to_be_visible()
    for part in (root.get_by_role("slider"), root.get_by_role("img").first, readout(root)):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert root.get_by_role("img").first.bounding_box()["width"] > 900


@pytest.mark.parametrize(
    "path", ["index.html", f"{LESSON}.html", "glossary.html", f"demos/{LESSON}-outlier.html"]
)
def test_on_a_phone_nothing_overflows_and_each_panel_can_be_read(visit, path):
    page = visit(path, **PHONE)
    start_all(page)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    inline = "[...document.querySelectorAll('math:not([display])')].filter(m => !m.closest('table'))"
    assert page.evaluate(f"{inline}.every(m => m.getBoundingClientRect().right <= 390)")
    if "outlier" in path:
        assert page.locator(".course-demo-room").count() == 2
        assert page.locator(".course-demo-legend svg:has([id^=text])").count() == 4


@pytest.mark.parametrize("size", [{"width": 390, "height": 664}, {"width": 844, "height": 390}])
def test_full_screen_enlarges_the_picture_on_a_phone(visit, size):
    root = started(visit(f"{LESSON}.html", **PHONE | {"viewport": size}))
    before = root.locator(".course-demo-stage").first.bounding_box()["width"]
    root.get_by_role("button", name="Full screen").click()
    root.page.wait_for_function("document.fullscreenElement")
    jupyter.settle(root)
    assert root.locator(".course-demo-stage").first.bounding_box()["width"] > 1.02 * before


def test_a_finger_moves_a_slider_drags_a_point_and_scrolls_from_anywhere_else(visit):
    page = visit(f"{LESSON}.html", **PHONE)
    root, screen = started(page), page.context.new_cdp_session(page)

    def drag(start, end):
        for kind, points in [("Start", [start]), ("Move", [end]), ("Move", [end]), ("End", [])]:
            touches = [{"x": x, "y": y} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    def place(part, across=0.5, down=0.5):
        box = part.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    surface = root.get_by_role("application")
    surface.evaluate("node => node.scrollIntoView({block: 'center'})")
    top = page.evaluate("scrollY")
    drag(place(surface, 0.9, 0.5), place(surface, 0.9, 0.2))
    page.wait_for_function(f"scrollY > {top + 20}")
    jupyter.settle(surface)
    expect(readout(root)).to_have_text(live("outlier"))
    surface.evaluate("node => node.scrollIntoView({block: 'center'})")
    # The panel runs from -5 to 5 and from -3.4 to 3.4.
    drag(place(root.locator(".course-demo-handle")), place(root.get_by_role("application"), 0.74, 5 / 6.8))
    expect(readout(root)).to_have_text(live("outlier", "narrow gap"))
    root.get_by_role("button", name="Reset").tap()
    surface.evaluate("node => node.scrollIntoView({block: 'center'})")
    drag(place(root.get_by_role("slider")), place(root.get_by_role("slider"), 1))
    expect(readout(root)).to_have_text(live("outlier", C=100))


def test_with_scripts_off_the_stills_formulas_and_folds_work(visit):
    page = visit(f"{LESSON}.html", java_script_enabled=False)
    expect(page.locator(".course-demo img")).to_have_count(len(course.demo_names(LESSON)))
    expect(page.locator(".course-demo img").first).to_be_visible()
    expect(page.locator("math[display] mfrac").first).to_be_visible()
    answer = page.locator(".book-question details").first
    expect(answer.locator("> p").first).to_be_hidden()
    answer.locator("summary").click()
    expect(answer.locator("> p").first).to_be_visible()


@pytest.mark.parametrize("blocked", ["**/index.bin", re.compile(r"/\w{12}\.bin$")])
def test_when_frames_fail_the_still_shows_and_the_reader_can_try_again(visit, blocked):
    page = visit("index.html", blocked=blocked)
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    page.wait_for_function("document.querySelector('.course-demo img').naturalWidth > 0")
    page.context.unroute(blocked)
    page.get_by_role("button", name="Try again").click()
    expect(readout(started(page))).to_have_text(live("outlier"))


def test_frames_come_only_as_a_demo_nears_the_screen_and_the_font_is_the_sites(visit):
    page = visit(f"{LESSON}.html")
    page.wait_for_load_state("networkidle")
    fetched = "performance.getEntriesByType('resource').map(entry => entry.name).join(' ')"
    assert ".bin" not in page.evaluate(fetched) and "math.woff" in page.evaluate(fetched)
    started(page)
    assert set(re.findall(r"(\w+)/index.bin", page.evaluate(fetched))) == {"outlier"}


def test_a_move_fetches_only_the_frames_near_it(visit, site):
    page = visit(f"demos/{LESSON}-slack_penalty.html", **PHONE)
    fetched = "performance.getEntriesByType('resource').filter(e => /\\w{12}\\.bin/.test(e.name)).length"
    root = started(page)
    assert page.evaluate(fetched) == 1
    root.get_by_role("slider").last.press("Home")
    page.wait_for_load_state("networkidle")
    index = page.request.get(f"{site}frames/{LESSON}/slack_penalty/index.bin").body()
    assert page.evaluate(fetched) <= len(json.loads(gzip.decompress(index))["tiles"]) / 2


@pytest.mark.parametrize(
    ("words", "term"),
    [("hinge loss", "hinge loss"), ("Overfitting", "overfitting"), ("null model", "baseline")],
)
def test_a_search_for_a_term_offers_its_entry_first_and_lands_on_it(visit, words, term):
    page = visit(f"search.html?q={words}", **PHONE)
    page.locator("#search-results a").first.click()
    expect(page.locator(".book-term:target strong").first).to_have_text(term)
    expect(page.locator(".book-term:target")).to_be_in_viewport(ratio=0.9)


def test_search_finds_a_lesson_and_the_glossary_leads_to_its_section(visit):
    page = visit("search.html?q=hinge")
    expect(page.locator(f"#search-results a[href^='{LESSON}.html']").first).to_be_visible()
    page = visit("glossary.html")
    page.locator("p", has=page.locator("strong:text-is('slack variable')")).get_by_role("link").first.click()
    page.wait_for_url(f"**/{LESSON}.html#Slack-variables")
    expect(page.get_by_role("heading", name="Slack variables").first).to_be_in_viewport()


def test_a_search_shows_the_formulas_of_its_snippets_as_formulas(visit):
    snippet = visit("search.html?q=zebra").locator("#search-results .context")
    expect(snippet).to_contain_text("zebra's cost")
    top, bottom = (digit.bounding_box() for digit in snippet.locator("mfrac > *").all())
    assert top["y"] < bottom["y"] and top["x"] == pytest.approx(bottom["x"], abs=1)
    expect(snippet.locator("msup > :last-child, sup")).to_have_text(["2", "3"])


@pytest.mark.parametrize("heading", ["Markdown's end", "output's end"])
def test_a_wide_table_scrolls_on_a_phone(visit, heading):
    page = visit("extra.html", **PHONE)
    start_all(page)
    end = page.locator("th", has_text=heading)
    page.locator("table", has=end).locator("th").first.hover()
    expect(end).not_to_be_in_viewport(ratio=0.9)
    page.mouse.wheel(5000, 0)
    expect(end).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(
    ("path", "some_labels"),
    [
        ("index.html", {"Save my work", "Load my work", "Reset", "PNG", "Link to this demo"}),
        (f"{LESSON}.html", {"Download the notebook", "Check", "Start again", "Solution", "Full screen"}),
        ("run-the-notebooks.html", {"Download the course"}),
        ("demos/extra-grid.html", {"Reset", "SVG"}),
        ("lecture-slides.html", {"Mine"}),
    ],
)
def test_everything_pressable_is_under_the_pointer_and_does_something(visit, path, some_labels):
    page = visit(path, viewport={"width": 1400, "height": 900})
    start_all(page)
    # A press takes a slider to its middle and one stop on, so it must not be there already.
    for slider in page.locator("input[type=range]").all():
        slider.press("Home")
    # The theme's link past the sidebar is for the keyboard, and the practice panel never runs out of buttons.
    # A slider with two stops has no middle, so there the click and the step may undo each other.
    skip = ".skip-to-content, [data-practice], input[type=range][max='1']"
    pressed = press_everything(page.locator("body"), skip=skip)
    assert some_labels <= {label for label, _ in pressed}


@pytest.mark.parametrize(
    ("path", "options"),
    [
        (f"{LESSON}.html", {}),
        (f"{LESSON}.html", {"color_scheme": "dark", **PHONE}),
        ("index.html", {"color_scheme": "dark"}),
        ("demos/extra-grid.html", {}),
        (f"lectures/plan.html#{RISE}", {}),
    ],
)
def test_axe_finds_no_serious_fault(visit, path, options):
    page = visit(path, **options)
    start_all(page)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    page.evaluate("document.getAnimations().forEach(fade => fade.finish())")
    faults = Axe().run(page).response["violations"]
    serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
    assert not [(fault["id"], [node["html"][:200] for node in fault["nodes"][:3]]) for fault in serious]


# Lectures


def lecture(visit, number, **options):
    page = visit(f"lectures/plan.html#{number}", **options)
    deck.is_at(page, number)
    return page


def test_a_lecture_is_given_from_the_front_page_with_page_down_alone(visit):
    page = visit("index.html")
    page.locator("article").get_by_role("link", name="Mine", exact=True).click()
    deck.is_at(page, 1)
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    page.reload()
    deck.is_at(page, LINES)
    expect(page.locator(".line:visible")).to_have_count(1)
    for _ in range(LINES, WAITING):
        deck.turn(page)
    text = readout(deck.demo(page))
    expect(text).to_have_text("blue 0 at 0")
    text.evaluate(RECORD)
    for end in "blue 3 at 0", "blue 3 at 8":
        page.keyboard.press("PageDown")
        expect(text).to_have_text(end)
    rise = [f"blue {height} at 0" for height in (1, 2, 3)]
    assert page.evaluate("seen") == rise + [f"blue 3 at {angle}" for angle in range(1, 9)]
    page.keyboard.press("PageDown")
    deck.is_at(page, ANSWERED)
    expect(page.locator(".course-demo")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.locator("section.current msup")).to_be_visible()
    deck.is_at(page, NEWS)


def test_a_sweep_can_be_reloaded_at_its_end_taken_back_and_cut_short(visit):
    page = lecture(visit, TURN)
    text = readout(deck.demo(page))
    expect(text).to_have_text("blue 3 at 8")
    page.keyboard.press("PageUp")
    expect(text).to_have_text("blue 3 at 0")
    text.evaluate(RECORD)
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    expect(text).to_have_text("blue 3 at 8")
    deck.is_at(page, TURN)
    assert "blue 3 at 7" not in page.evaluate("seen")


def test_with_reduced_motion_a_sweep_goes_straight_to_its_end(visit):
    page = lecture(visit, WAITING, reduced_motion="reduce")
    text = readout(deck.demo(page))
    expect(text).to_have_text("blue 0 at 0")
    text.evaluate(RECORD)
    page.keyboard.press("PageDown")
    expect(text).to_have_text("blue 3 at 0")
    assert page.evaluate("seen") == ["blue 3 at 0"]


def test_after_a_sweep_the_controls_work_and_the_slide_is_found_as_it_was_left(visit):
    page = lecture(visit, TURN)
    root = deck.demo(page)
    remark = root.locator(".course-demo-remark")
    expect(readout(root)).to_have_text("blue 3 at 8")
    expect(root.locator(".book-value")).to_have_text("3")
    root.get_by_role("slider").press("End")
    expect(readout(root)).to_have_text("blue 9 at 0")
    expect(remark).to_have_text("This page went to the nearest view that it has.")
    root.get_by_role("combobox").select_option("red")
    expect(readout(root)).to_have_text("red 9 at 0")
    expect(remark).to_be_empty()
    root.get_by_role("slider").press("PageDown")  # a clicker's key, although the slider has the focus
    deck.is_at(page, ANSWERED)
    page.keyboard.press("PageUp")
    expect(readout(root)).to_have_text("red 9 at 0")
    page.keyboard.press("PageUp")
    expect(readout(root)).to_have_text("blue 3 at 0")


def test_a_readers_instructions_are_one_press_away_and_all_else_on_a_slide_can_be_pressed(visit):
    page = lecture(visit, RISE)
    menu = deck.demo(page).get_by_role("combobox")
    menu.select_option("red")  # a press then leaves the default, so Reset has something to undo
    words = page.get_by_text("Drag the post.")
    button = page.get_by_role("button", name="Instructions")
    expect(words).to_be_hidden()
    button.click()
    expect(words).to_be_visible()
    assert ("Reset", "change") in press_everything(deck.cell(page))  # so they cover nothing
    page.keyboard.press("Escape")
    expect(words).to_be_hidden()
    page.keyboard.press("i")
    expect(words).to_be_visible()
    page.evaluate("number => location.hash = number", NEWS)
    deck.is_at(page, NEWS)
    expect(words).to_be_hidden()
    expect(button).to_be_hidden()
    page.get_by_role("link", name="Book").click()
    expect(page.get_by_role("heading", name="Lectures")).to_be_visible()


def test_a_lecture_whose_frames_cannot_be_loaded_goes_on_with_stills_and_prints_them(visit):
    page = lecture(visit, WAITING, blocked="**/*.bin")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    page.keyboard.press("PageDown")
    expect(page.locator("figcaption:visible")).to_contain_text(["blue 3 at 0"])
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == NEWS - 2
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
