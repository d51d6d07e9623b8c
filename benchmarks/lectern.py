"""Time the slides of `present`: their demos, a turn, and how soon a plan is up."""

import re
import time
from collections.abc import Callable
from statistics import median

from browser import deck
from playwright.sync_api import Locator, Page

import lectures
from course_tools.classroom import lessons
from course_tools.classroom.deck import slides

PLAN = "tour-1"
STAGES = ["document.querySelector('.current h1')", "lessons[0].isReady", "lessons.at(-1).isReady"]
DEMO_NAME = re.compile(r"^@demo.*?^def (\w+)", re.MULTILINE | re.DOTALL)


def time_slides(
    page: Page, names: list[str], time_demo: Callable[[str, Locator], list[float]]
) -> tuple[list[list[float]], list[float]]:
    """The milliseconds of the steps of each demo, and of each turn."""
    demos, turns = [], []
    for name in names:
        with deck.empty_home() as home, deck.presenting(page, home, name):
            for number, slide in enumerate(slides.of_lessons([lessons.find(name)]).slides):
                while page.locator("#counter").inner_text().startswith(f"{number} / "):
                    turns.append(lectures.press(page)[0])
                if slide.code and slide.is_demo:
                    demo = deck.demo(page)
                    demo.evaluate("node => probe.watch(node)")
                    label = DEMO_NAME.findall(slide.code.source)[0]
                    demos.append(time_demo(f"{name.partition('_')[0]} `{label}`", demo))
                    page.locator("section.current header").click()
    return demos, turns


def time_start(page: Page) -> tuple[float, ...]:
    """The seconds until a plan's first slide is up, its first demo plays, and all its lessons have run."""
    found = []
    for _ in range(3):
        with (
            deck.empty_home() as home,
            deck.serving(home, "course_utils", "present", PLAN) as address,
        ):
            start = time.perf_counter()
            page.goto(address, wait_until="commit")
            marks = []
            for condition in STAGES:
                page.wait_for_function(condition)
                marks.append(time.perf_counter() - start)
            found.append(marks)
            page.goto("about:blank")
    return tuple(median(seconds) for seconds in zip(*found))
