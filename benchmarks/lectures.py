"""Give every shipped lecture with Page Down alone, and time each press and each sweep."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import frames
from browser import deck
from playwright.sync_api import Page
from targets import Row

from course_tools.classroom.deck import plans

REST = 500  # ms on a slide
REST_BEFORE_SWEEP = 5000
LONGEST_SWEEP = 3500
GOOD_RATE = 20  # pictures a second
# The next slide's demo is set up out of sight, which paints nothing. The book adds its demos as it goes.
# A sweep's pictures are counted by refreshes, since the probe takes two that follow at once for one.
WATCH_DEMOS = """() => {
    for (const demo of document.querySelectorAll(".course-demo")) {
        if (demo.isWatched) continue;
        demo.isWatched = true;
        const isSeen = () => demo.checkVisibility({ visibilityProperty: true });
        const observer = new MutationObserver(() => {
            if (!isSeen()) return;
            probe.notePaint();
            probe.refreshes?.add(document.timeline.currentTime);
        });
        const picture = demo.querySelector(".course-demo-picture").shadowRoot;
        observer.observe(picture, { childList: true, subtree: true });
        observer.observe(demo.querySelector(".course-demo-readout"), { childList: true });
    }
}"""
# Keeps the moves of the next sweep that the slides give this demo.
NOTE_MOVES = """view => {
    const { play } = view.remote;
    view.remote.play = (moves, options) => {
        if (moves.length > 1) view.sweptMoves = moves;
        return play(moves, options);
    };
}"""


class Sweep(NamedTuple):
    name: str
    rate: float  # pictures a second
    is_met: bool


def rest(page: Page, ms: int) -> None:
    page.wait_for_timeout(ms)
    for frame in page.frames:
        frame.evaluate(WATCH_DEMOS)


def press(page: Page, wait: int = 0) -> list[float]:
    """The milliseconds from Page Down until each paint that follows it."""
    page.evaluate("probe.paints = []")
    page.evaluate("addEventListener('keydown', probe.notePaint, {once: true, capture: true})")
    page.keyboard.press("PageDown")
    page.wait_for_timeout(wait)
    frames.quiet(page, 100)
    return page.evaluate("probe.paints.map(time => time - probe.input)")


def time_sweep(page: Page, name: str) -> tuple[float, Sweep]:
    """Play the sweep of the next slide. Also returns the milliseconds of the turn."""
    view = deck.demo(page).locator(".course-demo-view")
    view.evaluate(NOTE_MOVES)
    rest(page, REST_BEFORE_SWEEP)
    page.evaluate("probe.refreshes = new Set()")
    turn, *paints = press(page, LONGEST_SWEEP)
    pictures = page.evaluate("probe.refreshes.size")
    rate = 1000 * pictures / (paints[-1] - turn)
    if rate >= GOOD_RATE:
        return turn, Sweep(name, rate, is_met=True)

    # Two stops can have one picture, so the pictures are counted by going through the stops slowly.
    view.evaluate("view => view.remote.play(view.sweptMoves.slice(0, 1))")
    frames.quiet(page, 150)
    page.evaluate("probe.paints = []")
    for number in range(1, view.evaluate("view => view.sweptMoves.length")):
        view.evaluate("(view, i) => view.remote.play([view.sweptMoves[i]])", number)
        frames.quiet(page, 150)
    return turn, Sweep(name, rate, is_met=pictures >= page.evaluate("probe.paints.length"))


def give(page: Page) -> tuple[list[float], list[Sweep]]:
    """Go through the slides that the page has open. A turn lasts until its last picture is painted."""
    turns, sweeps = [], []
    address = None
    is_on_last = page.locator("section.current:last-child").count
    # A press that only ends a slow sweep leaves the address as it was.
    while page.evaluate("location.hash") != address or not is_on_last():
        address = page.evaluate("location.hash")
        move = page.evaluate("document.querySelector('section.current + section')?.dataset.move ?? ''")
        if ".." in move:
            turn, sweep = time_sweep(page, move)
            sweeps.append(sweep)
        else:
            rest(page, REST)
            turn = press(page)[-1]
        turns.append(turn)
    return turns, sweeps


def time_lectures(page: Page) -> Iterator[Row]:
    turns, sweeps = [], []
    for plan in plans.shipped():
        with deck.empty_home() as home, deck.presenting(page, home, plan):
            own_turns, own_sweeps = give(page)
        report(plan.stem, own_turns, own_sweeps)
        turns += own_turns
        sweeps += own_sweeps
    yield from rows("a live lecture", turns, sweeps)


def report(name: str, turns: list[float], sweeps: list[Sweep]) -> None:
    print(f"{name}: slowest of {len(turns)} presses {max(turns):.0f} ms", *sweeps, sep="\n  ", flush=True)


def rows(where: str, turns: list[float], sweeps: list[Sweep]) -> Iterator[Row]:
    measured = f"median {median(turns):.0f} ms, slowest of {len(turns)} {max(turns):.0f} ms"
    yield Row(f"Page Down in {where}", "within 100 ms", measured, max(turns) <= 100)
    if not sweeps:
        return
    met = sum(sweep.is_met for sweep in sweeps)
    measured = f"{met} of {len(sweeps)}; up to {max(sweep.rate for sweep in sweeps):.0f} pictures a second"
    yield Row(f"A sweep in {where}", "20 pictures a second, or every stop", measured, met == len(sweeps))
