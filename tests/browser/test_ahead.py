"""Frames that are drawn ahead of the hand: they show at once, they are never wrong, and they cost little."""

import json
import secrets

import nbformat
import pytest
from playwright.sync_api import expect

from . import deck, jupyter, proxy

# Each call of the function adds a line to a file. At n = 17 it lasts until the file "gate" exists.
SOURCE = """
import pathlib, time
import course_utils, ipywidgets
from course_utils import Panel, Panel3D, PartialPreset, Points, demo, log_slider

course_utils.live._ahead.SLOW = 60  # however busy this machine is
word = "old"
BOX = Panel(xlim=(0, 20), ylim=(0, 20))
presets = dict(far=dict(n=12, points=[[1, 9], [9, 1]]), square=PartialPreset(shape="s"))
controls = dict(n=(0, 20), x=(-1.0, 1.0, 0.1), lam=log_slider(1e-6, 10), shape=["o", "s", "^"], bold=False)

@demo(BOX, Panel3D(), **controls, points=Points([[2, 2], [6, 6]]), presets=presets)
def plain(left, right, points, n=3, x=0.2, lam=1e-4, shape="o", bold=False):
    with open(NAME + ".calls", "a") as calls:
        print(n, file=calls)
    while n == 17 and not pathlib.Path(NAME + ".gate").exists():
        time.sleep(0.02)
    left.plot(*points.T, shape, markersize=n + 10 * bold)
    right.plot([0, x], [0, 1], [0, lam / 10])
    return f"{word} {n} {x} {lam} {shape} {bold}"

button = ipywidgets.Button(description="Rename")
button.on_click(lambda _: globals().update(word="clicked"))
button
"""
# Notes the page's wishes, and the positions of the frames that come for them.
SPY = """
window.wishes = [];
window.offers = [];
const contentOf = (data) => {
  const text = typeof data === "string" ? data : new TextDecoder().decode(data);
  return text.includes('"holder"') ? text : "";
};
window.WebSocket = class extends WebSocket {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => {
      const found = contentOf(data).match(/"positions": ?({.*?})/);
      if (found) setTimeout(() => offers.push(JSON.parse(found[1])), 50);
    });
  }
  send(data) {
    if (contentOf(data)) wishes.push(contentOf(data));
    super.send(data);
  }
};
"""
# One task of the page, so that no message from the kernel can come in between.
STEP = """(handle, key) => {
  handle.dispatchEvent(new KeyboardEvent("keydown", { key }));
  return handle.closest(".course-demo").querySelector(".course-demo-readout").textContent;
}"""
CLICK = """(node) => {
  node.click();
  return node.closest(".course-demo").querySelector(".course-demo-readout").textContent;
}"""


class Lesson:
    def __init__(self, page, folder):
        self.page, self.folder, self.name = page, folder, f"n{secrets.token_hex(4)}"
        self.gate = folder / f"{self.name}.gate"
        page.add_init_script(SPY)

    def write(self, *more, setup="import course_utils; course_utils.draw_ahead()"):
        jupyter.write(self.folder, self.name, f"NAME = {self.name!r}\n{setup}", SOURCE, *more)

    def run(self, address):
        jupyter.open_lesson(self.page, address, self.name)
        jupyter.run_all(self.page)
        self.find(jupyter.demo(self.page, "plain"))

    def find(self, demo):
        self.demo, self.readout, self.n = demo, jupyter.readout(demo), jupyter.slider(demo, "n")
        self.notice = demo.locator(".course-demo-notice")
        self.view = demo.locator(".course-demo-view")
        expect(self.readout).to_contain_text("old 3")
        jupyter.settle(demo)

    def calls(self):
        return [int(line) for line in (self.folder / f"{self.name}.calls").read_text().split()]

    def until_held(self, **positions):
        is_held = "(_, at) => offers.some(offer => Object.keys(at).every(name => offer[name] === at[name]))"
        jupyter.until(self.page, lambda: self.demo.evaluate(is_held, positions))

    def rest_on_n(self, at=3):
        """Give it the focus, and wait for the last of the frames around it."""
        self.demo.evaluate("() => { offers.length = 0 }")
        self.n.blur()
        self.n.focus()
        for n in (at + 2, at - 2):
            self.until_held(n=n)

    def step(self, key="ArrowRight"):
        """The readout at once after the key."""
        return self.n.evaluate(STEP, key)

    def until_told(self):
        """Wait until the kernel's latest frame is the one on screen. This drops no frame."""
        self.page.wait_for_timeout(300)
        jupyter.wait_for_kernel(self.page)


@pytest.fixture
def lesson(page, lessons, address):
    lesson = Lesson(page, lessons)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield lesson
    lesson.gate.touch()
    jupyter.shut_down_kernels(address)
    assert not [error for error in errors if "blob:" in error.stack]  # Notebook has errors of its own


def test_each_kind_of_control_shows_at_once_the_picture_that_the_kernel_draws(page, lesson, address):
    lesson.write()
    lesson.run(address)
    demo = lesson.demo

    def is_as_the_kernel_draws(readout):
        held = jupyter.picture(demo), demo.locator(".course-demo-surface").first.inner_html()
        assert lesson.readout.inner_text() == readout
        lesson.until_told()
        assert jupyter.in_kernel(page, "plain.set(); print(plain.readout)") == readout
        assert (jupyter.picture(demo), demo.locator(".course-demo-surface").first.inner_html()) == held
        page.evaluate("offers.length = 0")

    lesson.rest_on_n()
    assert lesson.step().startswith("old 4")
    is_as_the_kernel_draws("old 4 0.2 0.0001 o False")

    jupyter.slider(demo, "x").hover()
    lesson.until_held(x=0.3)
    assert " 0.3 " in jupyter.slider(demo, "x").evaluate(STEP, "ArrowRight")
    is_as_the_kernel_draws("old 4 0.3 0.0001 o False")

    jupyter.slider(demo, "lam").tap()
    lesson.until_held(lam=0.000177827941003892)
    assert " 0.000177" in jupyter.slider(demo, "lam").evaluate(STEP, "ArrowRight")
    is_as_the_kernel_draws("old 4 0.3 0.000177827941003892 o False")

    demo.get_by_role("button", name="far").hover()
    lesson.until_held(n=12)
    assert demo.get_by_role("button", name="far").evaluate(CLICK).startswith("old 12")
    expect(demo.locator(".widget-readout").first).to_have_text("12")
    is_as_the_kernel_draws("old 12 0.2 0.0001 o False")

    demo.get_by_role("checkbox").hover()
    lesson.until_held(bold=True)
    assert demo.get_by_role("checkbox").evaluate(CLICK).endswith("True")
    is_as_the_kernel_draws("old 12 0.2 0.0001 o True")

    demo.get_by_role("button", name="square").focus()
    lesson.until_held(shape=1)
    assert " s " in demo.get_by_role("button", name="square").evaluate(CLICK)
    is_as_the_kernel_draws("old 12 0.2 0.0001 s True")

    demo.locator("select").focus()
    lesson.until_held(shape=2)
    choose = "menu => { menu.selectedIndex = 2; menu.dispatchEvent(new Event('change', {bubbles: true})) }"
    assert " ^ " in demo.locator("select").evaluate(f"menu => {{ ({choose})(menu); return ({CLICK})(menu) }}")
    is_as_the_kernel_draws("old 12 0.2 0.0001 ^ True")


def test_a_cell_sees_what_is_on_screen_and_its_changes_reach_the_next_move(page, lesson, address):
    lesson.write("print('seen', plain.values['n']); word = 'new' if plain.values['n'] == 4 else word")
    lesson.run(address)
    last_cell = jupyter.cell(page, "'seen'")
    lesson.rest_on_n()
    step_run_step = f"""async (handle) => {{
        const step = () => ({STEP})(handle, "ArrowRight");
        jupyterapp.shell.currentWidget.content.activeCellIndex = 2;
        const before = step();
        const sent = new Promise((resolve) => {jupyter.KERNEL}.anyMessage.connect((_, {{ msg }}) => {{
            if (msg.header.msg_type === "execute_request") resolve();
        }}));
        jupyterapp.commands.execute("notebook:run-cell");
        await sent;
        return [before, step()];
    }}"""
    before, after = lesson.n.evaluate(step_run_step)
    assert before.startswith("old 4") and after == before
    expect(last_cell).to_contain_text("seen 4")
    expect(lesson.readout).to_contain_text("new 5")


def test_code_from_a_console_or_another_widget_drops_the_frames(page, lesson, address):
    lesson.write()
    lesson.run(address)
    from_elsewhere = f"""async (request) => {{
        const other = {jupyter.KERNEL}.clone({{ handleComms: false }});
        await other.requestExecute(request).done;
        other.dispose();
    }}"""
    for n, word, silent in [(4, "loud", False), (5, "silent", True)]:
        lesson.rest_on_n(n - 1)
        page.evaluate(from_elsewhere, {"code": f"word = {word!r}", "silent": silent})
        lesson.until_told()
        assert f" {n - 1} " in lesson.step()
        expect(lesson.readout).to_contain_text(f"{word} {n}")
        jupyter.in_kernel(page, "pass")

    lesson.rest_on_n(5)
    page.get_by_role("button", name="Rename").dispatch_event("click")
    assert lesson.step().startswith("silent 5")
    expect(lesson.readout).to_contain_text("clicked 6")

    # A move there and back is one event, and it too must bring the change.
    jupyter.in_kernel(page, "word = 'last'")
    lesson.rest_on_n(6)
    lesson.n.evaluate(f"handle => ['ArrowRight', 'ArrowLeft'].map(key => ({STEP})(handle, key))")
    lesson.until_told()
    expect(lesson.readout).to_contain_text("last 6")


def test_nothing_is_drawn_unless_a_hand_is_near_and_then_only_a_little(page, lesson, address):
    lesson.write()
    lesson.gate.touch()
    lesson.run(address)
    lesson.demo.locator(".course-demo-readout").hover()
    page.wait_for_timeout(400)
    assert page.evaluate("wishes") == [] and set(lesson.calls()) == {3}

    before = len(lesson.calls())
    lesson.rest_on_n()
    assert lesson.calls()[before:] == [3, 4, 2, 5, 1]  # nearest first
    for n in range(4, 14):
        assert lesson.step().startswith(f"old {n} ")
        lesson.until_held(n=n + 1)
    lesson.until_told()
    drawn = lesson.calls()[before:]
    assert len(drawn) == len(set(drawn)) <= 2 * 10

    # A hand that overshoots and comes back a little is not given all that it skipped.
    before = len(lesson.calls())
    lam = jupyter.slider(lesson.demo, "lam")
    lam.press("End")
    lesson.until_held(lam=10)
    lam.press("ArrowLeft")
    lesson.until_held(lam=0.0562341325190349)
    lesson.until_told()
    assert len(lesson.calls()) - before <= 16  # of 21 stops from where it started


def test_a_notebook_that_does_not_ask_draws_nothing_ahead(page, lesson, address):
    lesson.write(setup="")
    lesson.run(address)
    lesson.n.focus()
    page.wait_for_timeout(400)
    assert lesson.step().startswith("old 3")
    expect(lesson.readout).to_contain_text("old 4")
    assert page.evaluate("wishes") == [] and set(lesson.calls()) == {3, 4}


def test_a_frame_that_hangs_can_be_interrupted_and_a_cell_waits_for_no_other(page, lesson, address):
    lesson.write("plain.set(n=16)")
    jupyter.open_lesson(page, address, lesson.name)
    jupyter.run_all(page)
    demo = jupyter.demo(page, "plain")
    jupyter.slider(demo, "n").focus()
    jupyter.until(page, lambda: lesson.calls()[-1] == 17)
    page.evaluate(f"window.cell = {jupyter.KERNEL}.requestExecute({{code: 'pass'}}).done; 0")
    page.wait_for_timeout(300)
    lesson.gate.touch()
    page.evaluate("cell.then(() => null)")
    assert lesson.calls()[-1] == 17

    lesson.gate.unlink()
    before = len(lesson.calls())
    jupyter.slider(demo, "n").hover()
    jupyter.until(page, lambda: 17 in lesson.calls()[before:])
    jupyter.slider(demo, "n").press("ArrowLeft")
    expect(demo.locator(".course-demo-notice")).to_contain_text("Interrupt Kernel")
    page.evaluate(f"{jupyter.KERNEL}.interrupt()")
    expect(jupyter.readout(demo)).to_contain_text("old 15")


def test_a_cut_connection_and_a_dead_kernel_are_announced_as_ever(page, lesson, address):
    lesson.write()
    with proxy.between(address) as (network, far):
        lesson.run(far)
        lesson.rest_on_n()
        network.cut()
        lesson.step()
        expect(lesson.notice).to_contain_text("connection is lost")
        network.restore()
        expect(lesson.notice).to_be_hidden()
        assert jupyter.in_kernel(page, "print(plain.readout)") == lesson.readout.inner_text()
        expect(lesson.readout).to_contain_text("old 4")

        lesson.rest_on_n(4)
        page.evaluate(f"{jupyter.KERNEL}.restart()")
        assert lesson.step().startswith("old 4")
        expect(lesson.notice).to_contain_text("Run All Cells")


def test_a_lost_frame_or_a_dragged_point_leaves_no_wrong_frame(page, lesson, address):
    lesson.write()
    lesson.run(address)
    lose_the_second = """
send = plain.picture.send
def lose(content):
    if content.get("number") == 1:
        del plain.picture.send
    else:
        send(content)
plain.picture.send = lose
"""
    jupyter.in_kernel(page, lose_the_second)
    lesson.n.focus()
    lesson.until_held(n=1)
    assert lesson.step("ArrowLeft").startswith("old 3")
    expect(lesson.readout).to_contain_text("old 2")

    lesson.until_held(n=0)
    handle = lesson.demo.locator(".course-demo-handle").first
    place = handle.get_attribute("style")
    lesson.demo.locator(".course-demo-surface").first.press("Shift+ArrowUp")
    expect(handle).not_to_have_attribute("style", place)
    place = handle.get_attribute("style")
    lesson.rest_on_n(2)
    assert lesson.step().startswith("old 3")
    assert handle.get_attribute("style") == place


def test_two_views_of_a_demo_show_the_same_held_frame(page, lesson, address):
    lesson.write("plain")
    lesson.run(address)
    lesson.rest_on_n()
    both = "[...document.querySelectorAll('.course-demo-readout')].map(node => node.textContent.slice(0, 5))"
    assert (
        lesson.n.evaluate(f"handle => {{ ({STEP})(handle, 'ArrowRight'); return {both} }}") == ["old 4"] * 2
    )


def test_other_code_has_a_sweep_held_and_plays_it(page, lesson, address):
    lesson.write()
    lesson.run(address)
    sweep = [{"n": n, "view": [20, 10 * n]} for n in range(6)]
    hold = f"view => view.remote.hold(['far', ...{json.dumps(sweep)}])"
    lesson.view.evaluate(hold)
    jupyter.until(page, lambda: lesson.view.evaluate("view => view.remote.isHeld()"))
    jupyter.in_kernel(page, "word = 'new'")
    assert not lesson.view.evaluate("view => view.remote.isHeld()")
    jupyter.until(page, lambda: lesson.view.evaluate("view => view.remote.isHeld()"))

    calls = lesson.calls()
    play = """async (view, moves) => {
        const readout = view.querySelector(".course-demo-readout");
        const seen = [];
        new MutationObserver(() => seen.push(readout.textContent)).observe(readout, { childList: true });
        await view.remote.play(moves, { seconds: 0.2 });
        return seen.map((text) => text.split(" ").slice(0, 2).join(" "));
    }"""
    assert lesson.view.evaluate(play, ["far", *sweep]) == [f"new {n}" for n in (12, *range(6))]
    expect(lesson.demo.locator(".widget-readout").first).to_have_text("5")
    lesson.until_told()
    assert lesson.calls() == calls
    assert jupyter.in_kernel(page, "print(plain.values['view'])") == "(20.0, 50.0)"


def steps_at_once(lesson, demo):
    lesson.find(demo)
    lesson.rest_on_n()
    assert lesson.step().startswith("old 4")
    lesson.until_held(n=6)
    assert [lesson.step()[:5] for _ in range(2)] == ["old 5", "old 6"]


def test_notebook_7_shows_held_frames_and_reports_before_a_cell(page, lesson, address):
    lesson.write("print('seen', plain.values['n'])")
    page.goto(address(f"notebooks/{lesson.name}.ipynb"))
    jupyter.wait_for_kernel(page)
    jupyter.run_all(page)
    steps_at_once(lesson, page.locator(".course-demo"))
    lesson.until_held(n=7)
    step_and_run = f"""(handle) => {{
        jupyterapp.shell.currentWidget.content.activeCellIndex = 2;
        ({STEP})(handle, "ArrowRight");
        jupyterapp.commands.execute("notebook:run-cell");
    }}"""
    lesson.n.evaluate(step_and_run)
    expect(page.locator(".jp-OutputArea").get_by_text("seen 7")).to_be_attached()


def test_voila_and_the_slides_show_held_frames(page, lesson, tmp_path):
    lesson.write()
    path = lesson.folder / f"{lesson.name}.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells[1].metadata["tags"] = ["demo"]
    nbformat.write(notebook, path)
    with deck.serving(tmp_path, "voila", str(path)) as address:
        page.goto(address)
        steps_at_once(lesson, page.locator(".course-demo"))
        page.goto("about:blank")
    with deck.presenting(page, tmp_path, path):
        page.keyboard.press("End")
        steps_at_once(lesson, deck.demo(page))
