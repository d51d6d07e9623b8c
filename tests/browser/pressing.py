"""Press everything in a page as a user does: it must be under the pointer, and a click must do something.

    pressed = press_everything(page.locator("body"))
    assert ("Reset", "change") in pressed

For a frame, give a locator inside it. It works in Chromium.
"""

import re
import time
from contextlib import contextmanager
from pathlib import Path

SCRIPT = Path(__file__).with_name("pressing.js").read_text(encoding="utf-8")
ELSEWHERE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")
TWO_REFRESHES = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def press_everything(root, skip="", patience=30):
    """Press each link, button, fold, box, menu and slider in the locator `root`, and each that this reveals.

    Returns (label, effect) for each. An effect is "change" (of something in `root`, the address or full
    screen), "focus", "dialog", "file chooser", "print", "download NAME", "popup URL" or "navigation URL".
    It is the first that is seen: a menu that closes before its download starts gives "change".
    Popups are closed at the end, a navigation is stopped, a dialog is dismissed, and full screen is left.
    What lies in the selector `skip` is left alone. `patience` is how many seconds an effect may take.
    """
    page = root.page
    presser = root.evaluate_handle(SCRIPT, skip)
    pressed, idle = [], []
    with _listening(page) as events:
        while node := presser.evaluate_handle("presser => presser.next()").as_element():
            label = _ask(presser, "describe", node)["label"]
            if effect := _press(page, presser, node, events, min(patience, 2)):
                pressed.append((label, effect))
            else:
                idle.append((label, node))
        # Reset does nothing until something has moved, so it gets a second try after its neighbor.
        for label, node in idle:
            neighbor = presser.evaluate_handle("(presser, node) => presser.neighbor(node)", node).as_element()
            if neighbor:
                _press(page, presser, neighbor, events, min(patience, 2))
            effect = _press(page, presser, node, events, patience)
            assert effect, f"Pressing {label!r} does nothing."
            pressed.append((label, effect))
    presser.evaluate("presser => presser.stop()")
    assert pressed, "There is nothing to press."
    return pressed


def _ask(presser, method, node=None):
    return presser.evaluate("(presser, [method, node]) => presser[method](node)", [method, node])


def _press(page, presser, node, events, seconds):
    """The effect of one press, or "" if there is none in that time."""
    about = _ask(presser, "describe", node)
    presser.evaluate(TWO_REFRESHES)
    point = _ask(presser, "point", node)
    assert point, f"{about['label']!r} is not under the pointer: it is covered, or out of reach."
    # What the pointer and the focus change by themselves is no effect of the press.
    page.mouse.move(*point)
    if about["kind"] != "text box":
        node.evaluate("node => node.focus({preventScroll: true})")
    presser.evaluate(TWO_REFRESHES)
    events.clear()
    _ask(presser, "start")
    _act(page, node, about["kind"], point)

    deadline = time.monotonic() + seconds
    effect = ""
    while not effect and time.monotonic() < deadline:
        page.wait_for_timeout(50)
        effect = _ask(presser, "effect", node)
        if events:
            effect = events[0]
    if effect:
        _ask(presser, "noteWorked", node)
    page.evaluate("() => document.fullscreenElement && document.exitFullscreen()")
    return effect


def _act(page, node, kind, point):
    if kind == "menu":  # its list is the system's, which the pointer cannot reach
        node.select_option(index=node.evaluate("menu => (menu.selectedIndex + 1) % menu.length"))
        return
    page.mouse.click(*point)
    if kind == "slider":
        is_at_end = node.evaluate(
            "node => +(node.ariaValueNow ?? node.value) >= +(node.ariaValueMax ?? node.max)"
        )
        node.press("ArrowLeft" if is_at_end else "ArrowRight")


@contextmanager
def _listening(page):
    """A list that gains what happens outside the document. No request leaves this machine."""
    events, popups, refused = [], [], []

    def on_popup(popup):
        popups.append(popup)
        events.append(f"popup {refused.pop() if refused else popup.url}")

    def on_dialog(dialog):
        events.append("dialog")
        dialog.dismiss()

    def refuse(route):
        refused.append(route.request.url)
        route.fulfill(body="")

    listeners = {
        "popup": on_popup,
        "dialog": on_dialog,
        "download": lambda download: events.append(f"download {download.suggested_filename}"),
        "filechooser": lambda chooser: events.append("file chooser"),
    }
    page.context.route(ELSEWHERE, refuse)
    for name, listener in listeners.items():
        page.on(name, listener)
    try:
        yield events
    finally:
        for name, listener in listeners.items():
            page.remove_listener(name, listener)
        for popup in popups:
            popup.close()
        page.context.unroute(ELSEWHERE, refuse)
