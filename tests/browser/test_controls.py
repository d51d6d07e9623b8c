"""Typed values, tools, keys, Save and a narrow screen, in real JupyterLab."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from . import jupyter

SOURCE = """
import numpy as np
from ipywidgets import SelectionSlider
from course_utils import Panel, Points, demo, log_slider

make_cloud = lambda: np.random.default_rng(0).uniform(0, 9, (2, 40))
cloud, box = make_cloud(), Panel(xlim=(0, 9), ylim=(0, 9), xlabel="$x_1$")

@demo(box, box.but(backdrop=lambda ax: ax.axhspan(0, 2)),
      lam=log_slider(1e-8, 1000, 0.5), noise=(0.0, 0.5), n=(0, 2000),
      steps=SelectionSlider(options=[1, 10, 100]),
      points=Points([[2, 2], [6, 6]], [0, 1]), presets={"odd": {"lam": 0.007}})
def typed(ax, right, lam=0.02, noise=0.25, n=3, steps=1, points=None):
    right.plot(*cloud * noise * 2, "o", color="black", markersize=12, label="cloud")
    return f"{lam:.9g} {noise:.9g} {n} {len(points[1])}"
"""
START = "0.02 0.25 3 2"


@pytest.fixture(scope="module")
def running(chromium, address, lessons):
    page = chromium.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(60_000)
    jupyter.write(lessons, "typed", SOURCE)
    jupyter.open_lesson(page, address, "typed")
    jupyter.run_all(page)
    demo = jupyter.demo(page, "typed")
    expect(jupyter.readout(demo)).to_have_text(START)
    yield demo
    page.close()


@pytest.fixture
def demo(running):
    running.get_by_role("button", name="Reset").click()
    expect(jupyter.readout(running)).to_have_text(START)
    expect(running.locator(".widget-readout")).to_have_text([*START.split()[:3], "1"])
    return running


@pytest.mark.parametrize(
    "place, text, key, shown",
    [
        (0, "0.002", "Enter", "0.002"),
        (0, "0,01", "Enter", "0.01"),
        (0, "1", "Enter", "1"),
        (0, "1e-8", "Enter", "1e-8"),
        (0, "0.0012345", "Tab", "0.0012345"),
        (1, "0.123", "Enter", "0.123"),
        (2, "1e3", "Enter", "1000"),
        (0, "10^-4", "Enter", "0.0001"),
        (1, "1/8", "Enter", "0.125"),
        (2, "0.1*70", "Enter", "7"),
    ],
)
def test_a_typed_value_is_used_and_shown_as_typed(demo, place, text, key, shown):
    box, expected = demo.locator(".widget-readout").nth(place), START.split()
    box.fill(text)
    box.press(key)
    expected[place] = f"{float(shown):.9g}"
    expect(jupyter.readout(demo)).to_have_text(" ".join(expected))
    expect(box).to_have_text(shown)


@pytest.mark.parametrize(
    "place, text, reason",
    [
        (0, "0.1x", "“0.1x” is not a number."),
        (0, "1.5 E-3", "“1.5 E-3” is not a number."),
        (0, "0", "Type a number from 1e-8 to 1000."),
        (2, "2.5", "Type a whole number."),
        (2, "1,000", "Type 1000 or 1.000: “1,000” could mean either."),
    ],
)
def test_what_cannot_be_used_as_typed_is_refused_in_words(demo, place, text, reason):
    box = demo.locator(".widget-readout").nth(place)
    box.fill(text)
    box.press("Enter")
    said = box.evaluate("node => getComputedStyle(node.parentElement, '::after').content")
    assert reason in said and box.inner_text() == START.split()[place]
    assert jupyter.in_kernel(demo.page, "print(typed.readout)") == START


def test_a_preset_between_two_stops_is_not_rounded(demo):
    demo.get_by_role("button", name="odd").click()
    expect(demo.locator(".widget-readout").first).to_have_text("0.007")
    jupyter.slider(demo, "n").press("Home")
    expect(jupyter.readout(demo)).to_have_text("0.007 0.25 0 2")


def test_a_log_slider_shows_its_stops_in_the_shortest_usual_way(demo):
    for key, shown in [("End", "1000"), ("ArrowLeft", "316"), ("Home", "1e-8"), ("ArrowRight", "3.16e-8")]:
        jupyter.slider(demo, "lam").press(key)
        expect(demo.locator(".widget-readout").first).to_have_text(shown)


def test_add_works_on_top_of_a_point_and_reset_takes_up_the_move_tool(demo):
    handle = demo.locator(".course-demo-handle").first
    for tool, count in [("Add ▲", 3), ("Delete", 2), ("Delete", 1)]:
        demo.get_by_role("button", name=tool).click()
        demo.page.mouse.click(*jupyter.centre(handle))
        expect(jupyter.readout(demo)).to_have_text(f"0.02 0.25 3 {count}")
    demo.get_by_role("button", name="Reset").click()
    expect(demo.locator(".mod-active")).to_have_text("Move")


def test_tab_reaches_the_picture_before_the_buttons_and_stops_only_where_a_key_does_something(demo):
    demo.get_by_role("button", name="Delete").focus()
    stops = []
    for _ in range(5):
        demo.page.keyboard.press("Tab")
        stops.append(demo.page.evaluate("document.activeElement.innerText || document.activeElement.role"))
    assert stops == ["application", "Reset", "odd", "Save", "Full screen"]


def test_only_the_chosen_tool_is_announced_as_pressed(demo):
    for press, tool in [("Delete", "Delete"), ("Reset", "Move")]:
        demo.get_by_role("button", name=press).click()
        expect(demo.get_by_role("button", pressed=True)).to_have_text([tool])
        expect(demo.locator("[aria-pressed=false]")).to_have_count(3)


@pytest.mark.parametrize("place", [0, 3])
def test_escape_takes_back_a_typed_number_and_gives_the_keys_to_the_notebook(demo, place):
    box = demo.locator(".widget-readout").nth(place)
    before = box.inner_text()
    box.fill("10")
    box.press("Escape")
    expect(box).to_have_text(before)
    assert jupyter.in_kernel(demo.page, "print(typed.readout, typed.values['steps'])") == f"{START} 1"
    assert demo.page.evaluate("document.activeElement.matches('.jp-Cell')")
    count = len(jupyter.sources(demo.page))
    demo.page.keyboard.press("b")  # which adds a cell
    jupyter.until(demo.page, lambda: len(jupyter.sources(demo.page)) == count + 1)


def test_a_slider_over_options_takes_a_typed_option_and_refuses_any_other_number(demo):
    box = demo.locator(".widget-readout").nth(3)
    for text in ["1e2", "7"]:
        box.fill(text)
        box.press("Enter")
        expect(box).to_have_text("100")
    said = box.evaluate("node => getComputedStyle(node.parentElement, '::after').content")
    assert "Type one of 1, 10, 100." in said
    jupyter.until(demo.page, lambda: jupyter.in_kernel(demo.page, "print(typed.values['steps'])") == "100")


def test_a_rebound_variable_is_named_until_it_is_back(demo):
    remark = demo.locator(".course-demo-remark")
    jupyter.in_kernel(demo.page, "cloud = cloud * 1000")
    expect(remark).to_contain_text("Changed since this demo was made: cloud.")
    jupyter.in_kernel(demo.page, "cloud = make_cloud()")
    expect(remark).to_be_hidden()


def test_save_downloads_the_picture_as_it_stands(demo, tmp_path):
    jupyter.slider(demo, "noise").press("End")
    expect(jupyter.readout(demo)).to_have_text("0.02 0.5 3 2")
    for kind in ["SVG", "PNG"]:
        demo.get_by_role("button", name="Save").click()
        with demo.page.expect_download() as download:
            demo.get_by_role("button", name=kind).click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
    ids = [node.get("id") for node in ElementTree.parse(tmp_path / "typed.svg").iter() if node.get("id")]
    assert len(ids) == len(set(ids))

    # The PNG is drawn from that SVG, so this compares both with what matplotlib draws by itself.
    jupyter.in_kernel(demo.page, f"typed.save({str(tmp_path / 'own.png')!r})")
    saved, own = (Image.open(tmp_path / name).convert("L") for name in ["typed.png", "own.png"])
    assert saved.size == own.size == (3000, 1260)
    assert np.abs(np.subtract(saved.reduce(30), own.reduce(30), dtype=int)).max() < 40


def test_on_a_portrait_tablet_the_panels_are_stacked_and_a_point_can_still_be_dragged(demo):
    rooms, page = demo.locator(".course-demo-room"), demo.page
    page.set_viewport_size({"width": 600, "height": 960})
    try:
        expect(rooms).to_have_count(2)
        jupyter.settle(demo)
        first, second = (room.bounding_box() for room in rooms.all())
        assert second["y"] >= first["y"] + first["height"] - 1
        assert demo.locator(".course-demo-stage").first.bounding_box()["width"] >= 10 * 60
        expect(demo.locator(".course-demo-legend svg:has([id^=text])")).to_have_count(1)
        handle = demo.locator(".course-demo-handle").first
        handle.scroll_into_view_if_needed()
        x, y = jupyter.centre(handle)
        jupyter.drag(page, (x, y), (x + 40, y))
        jupyter.until(page, lambda: jupyter.centre(handle) == pytest.approx((x + 40, y), abs=2))
    finally:
        page.set_viewport_size({"width": 1280, "height": 900})
    expect(rooms).to_have_count(1)
