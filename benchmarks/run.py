"""Time the course in real JupyterLab and Chromium, and print the table of docs/speed.md.

python run.py benchmark            everything
python run.py benchmark 02 05      the demos of the lessons whose names start so
python run.py benchmark cost 03    what drawing ahead costs in that lesson
python run.py benchmark network    the part of that name. PARTS lists them

The table has a row for each target that was measured. The figures behind it go to standard error.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE), str(HERE.parent / "tests")]  # the other benchmarks, and the browser tests' harness

import course  # noqa: E402
import demos  # noqa: E402
import lectern  # noqa: E402
import recipes  # noqa: E402
import solvers  # noqa: E402
from browser import jupyter  # noqa: E402
from cost import USUAL_LESSON, measure_cost  # noqa: E402
from growth import measure_growth  # noqa: E402
from hand_back import time_hand_back  # noqa: E402
from lab import Address  # noqa: E402
from network import time_network  # noqa: E402
from playwright.sync_api import Page, ViewportSize, sync_playwright  # noqa: E402
from questions import time_practice  # noqa: E402
from targets import Row, against_interact, print_table  # noqa: E402

from lectures import time_lectures  # noqa: E402

PARTS = ("demos", "cost", "slides", "lectures", "network", "growth", "practice", "hand-back", "solvers")
WITHOUT_BROWSER = {"hand-back", "solvers"}
LESSONS = [name for name in course.LESSONS if course.demo_names(name)]
LAPTOP = ViewportSize(width=1280, height=900)
PROJECTOR = ViewportSize(width=1280, height=720)


def time_slides(page: Page, interact_ms: float) -> Iterator[Row]:
    print("\n| Demo on a slide | Each slider, ms |\n|---|---|")
    steps, turns = lectern.time_slides(page, LESSONS, demos.time_sliders)
    usual_ms = median(median(times) for times in steps if times)
    yield against_interact("The median demo's sliders on a slide", usual_ms, interact_ms, goal=12)
    measured = f"median {median(turns):.0f} ms, slowest of {len(turns)} {max(turns):.0f} ms"
    yield Row("Turning a slide", "within 100 ms", measured, max(turns) <= 100)

    first, playing, whole = lectern.time_start(page)
    yield Row(
        f"First slide of `{lectern.PLAN}`",
        "before its later lessons have run",
        f"{first:.1f} s; its first demo plays at {playing:.0f} s, and all three have run at {whole:.0f} s",
        first < playing < whole,
    )


@contextmanager
def browser_and_server() -> Iterator[tuple[Page, Address]]:
    """A page with probe.js in it, and JupyterLab on a copy of the lessons and the recipes."""
    with tempfile.TemporaryDirectory() as home:
        folder = shutil.copytree(course.NOTEBOOKS, Path(home, "lessons"))
        recipes.write(folder)
        with jupyter.serve(folder, home) as address, sync_playwright() as playwright:
            page = jupyter.launch(playwright).new_page(viewport=LAPTOP)
            page.set_default_timeout(120_000)
            page.on("dialog", lambda dialog: dialog.accept())
            page.add_init_script(path=HERE / "probe.js")
            yield page, address


def measure_in_browser(lessons: list[str], parts: list[str]) -> list[Row]:
    rows: list[Row] = []
    with browser_and_server() as (page, address):
        if {"demos", "slides"} & set(parts):
            recipe_ms = demos.time_recipes(page, address)
        if "demos" in parts:
            rows += demos.time_lessons(page, address, lessons or LESSONS, recipe_ms)
        page.set_viewport_size(PROJECTOR)
        if "slides" in parts:
            rows += time_slides(page, recipe_ms["interact"])
        if "lectures" in parts:
            rows += time_lectures(page)
        page.set_viewport_size(LAPTOP)
        if "network" in parts:
            rows += time_network(page, address)
        if "cost" in parts:
            chosen = lessons or [USUAL_LESSON]
            rows += [measure_cost(page, address, lesson) for lesson in chosen]
        if "growth" in parts:
            rows.append(measure_growth(page, address))
        if "practice" in parts:
            rows.append(time_practice(page, address))
    return rows


def choose(words: list[str]) -> tuple[list[str], list[str]]:
    """The lessons and the parts that the command line names. With no words, every part."""
    if not words:
        return [], list(PARTS)
    for word in words:
        if word not in PARTS and not any(name.startswith(word) for name in LESSONS):
            sys.exit(f"{word!r} is not the start of a lesson's name, nor one of {', '.join(PARTS)}.")
    lessons = [name for name in LESSONS if name.startswith(tuple(words))]
    return lessons, [part for part in PARTS if part in words] or ["demos"]


def main(words: list[str]) -> None:
    lessons, parts = choose(words)
    rows = []
    with redirect_stdout(sys.stderr):
        if set(parts) - WITHOUT_BROWSER:
            rows = measure_in_browser(lessons, parts)
        if "hand-back" in parts:
            rows.append(time_hand_back())
        if "solvers" in parts:
            solvers.report()
    if rows:
        print_table(rows)


if __name__ == "__main__":
    main(sys.argv[1:])
