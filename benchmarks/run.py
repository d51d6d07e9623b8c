"""Time the course in real JupyterLab and Chromium, and print the table of docs/speed.md.

python run.py benchmark            everything
python run.py benchmark 02 05      the lessons whose names start so
python run.py benchmark network    the part of that name: also `slides`, `growth`, `practice` and `solvers`

The table has a row for each target that was measured. The figures behind it go to standard error.
"""

import ast
import importlib.util
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE), str(HERE.parent / "tests")]  # the other benchmarks, and the browser tests' harness

import course  # noqa: E402
import frames  # noqa: E402
import lectern  # noqa: E402
import recipes  # noqa: E402
import solvers  # noqa: E402
from browser import jupyter, proxy  # noqa: E402
from playwright.sync_api import Locator, Page, sync_playwright  # noqa: E402

from course_utils.workbench._script import MODELS  # noqa: E402

Address = Callable[[str], str]
Row = tuple[str, str, str, bool]  # what, its target, the figure measured, and whether that meets it
PARTS = ("slides", "network", "growth", "practice", "solvers")
ROUND_TRIP = 0.2  # seconds
# The milliseconds from asking for each kind of question, in the Progress view, until one is painted.
ASK_EVERY_KIND = """async panel => {
  const times = [];
  for (const button of panel.querySelectorAll("tr button")) {
    const before = panel.querySelector("form"), start = performance.now();
    button.click();
    while (panel.querySelector("form") === before) await new Promise(requestAnimationFrame);
    await panel.querySelector("form img")?.decode();
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
  }
  return times;
}"""
MEGABYTES = "import gc, psutil; gc.collect(); print(psutil.Process().memory_info().rss / 1e6)"


@contextmanager
def opened(page: Page, address: Address, name: str, run: bool = True) -> Iterator[None]:
    jupyter.open_lesson(page, address, name)
    if run:
        jupyter.run_all(page)
    frames.quiet(page, 500)
    yield
    jupyter.close_lesson(page)


def watched(page: Page, name: str) -> Locator:
    demo = jupyter.demo(page, name)
    demo.evaluate("node => probe.watch(node)")
    frames.quiet(page, 300)
    return demo


def time_recipes(page: Page, address: Address) -> tuple[float, float]:
    """The milliseconds of a frame of `interact`, and of a demo that draws nothing."""
    print("| Recipe | Frame | Size |\n|---|---|---|")
    times = {}
    for name in ["interact", *["ipympl"] * bool(importlib.util.find_spec("ipympl")), "nothing"]:
        with opened(page, address, name):
            handle = page.locator(".noUi-handle")
            handle.scroll_into_view_if_needed()
            if name == "nothing":
                watched(page, name)
            times[name], kB = map(median, zip(*frames.slide(handle, steps=11, patience=150)))
        print(f"| `{name}` | {times[name]:.0f} ms | {kB:.0f} kB |")
    return times["interact"], times["nothing"]


def imports_of(lesson: str) -> str:
    """The lesson's own import lines, and cvxpy if an SVM will load it."""
    code = "\n".join(cell.source for cell in course.cells(lesson) if cell.cell_type == "code")
    nodes = [node for node in ast.parse(code).body if isinstance(node, ast.Import | ast.ImportFrom)]
    return "\n".join([*map(ast.unparse, nodes), *["import cvxpy"] * ("_svm(" in code)])


def each_demo(page: Page, lesson: str) -> Iterator[tuple[str, Locator]]:
    for name in course.demo_names(lesson):
        yield f"`{name}`", watched(page, name)
    if lesson == "10_your_own_data":
        bench = jupyter.cell(page, "bench = Workbench(").locator(".course-workbench")
        for model in MODELS:
            if model != "ridge regression":  # which is what it opens on
                inputs = ["bill_length_mm", "bill_depth_mm"]
                for label, choice in [("target", "species"), ("inputs", inputs), ("model", model)]:
                    bench.get_by_label(label, exact=True).select_option(choice)
                    frames.quiet(page, 200)
            demo = bench.locator(".course-demo")
            demo.locator(".course-demo-picture svg").first.wait_for(state="attached")
            demo.evaluate("node => { node.scrollIntoView({block: 'center'}); probe.watch(node) }")
            yield f"workbench, {model}", demo


def time_demo(name: str, demo: Locator) -> tuple[float, float, float]:
    """Its median milliseconds, and its median and largest kilobytes."""
    controls = list(frames.every_control(demo))
    times, sizes = zip(*(sample for samples in controls for sample in samples))
    each = ", ".join(f"{median(ms for ms, _ in found):.0f}" if found else "no change" for found in controls)
    print(f"| {name} | {median(times):.0f} ms | {each} | {median(sizes):.0f} kB |")
    return median(times), median(sizes), max(sizes)


def against(usual: float, what: str, ms: float, goal: int) -> Row:
    measured = f"{usual / ms:.1f}×: {ms:.0f} ms against {usual:.0f} ms"
    return what, f"{goal}× as fast as `interact`", measured, usual / ms >= goal


def time_lectern(page: Page, usual: float) -> Iterator[Row]:
    print("\n| Demo on a slide | Frame | Each control, ms | Size |\n|---|---|---|---|")
    names = [name for name in course.LESSONS if course.demo_names(name)]
    demos, turns = lectern.time_slides(page, names, lambda name, demo: time_demo(name, demo)[0])
    yield against(usual, "Median demo on a slide", median(demos), 10)
    measured = f"median {median(turns):.0f} ms, slowest of {len(turns)} {max(turns):.0f} ms"
    yield "Turning a slide", "within 100 ms", measured, max(turns) <= 100
    first, playing, whole = lectern.time_start(page)
    measured = (
        f"{first:.1f} s; its first demo plays at {playing:.0f} s, and all three have run at {whole:.0f} s"
    )
    yield (
        f"First slide of `{lectern.PLAN}`",
        "before its later lessons have run",
        measured,
        first < playing < whole,
    )


def time_lessons(
    page: Page, address: Address, lessons: list[str], usual: float, floor: float
) -> Iterator[Row]:
    print("\n| Demo | Frame | Each control, ms | Size |\n|---|---|---|---|")
    demos, runs = {}, {}
    for lesson in lessons:
        with opened(page, address, lesson, run=False):
            code, start = imports_of(lesson), time.perf_counter()
            jupyter.in_kernel(page, code)
            imports = time.perf_counter() - start
            jupyter.run_all(page)
            runs[lesson] = time.perf_counter() - start, imports, float(jupyter.in_kernel(page, MEGABYTES))
            for name, demo in each_demo(page, lesson):
                name = f"{lesson.partition('_')[0]} {name}"
                demos[name] = time_demo(name, demo)
    print("\n| Lesson | Run All | Of which imports | Kernel |\n|---|---|---|---|")
    for lesson, figures in runs.items():
        print("| {} | {:.1f} s | {:.1f} s | {:.0f} MB |".format(lesson, *figures))

    times, sizes, largest = zip(*demos.values())
    yield against(usual, "Median demo", median(times), 7)
    yield against(usual, "Slowest demo", max(times), 5)
    yield against(usual, "The floor: a demo that draws nothing", floor, 7)
    size, most = median(sizes), max(largest)
    target = "median demo 30 kB, largest frame 80 kB"
    yield "Size of a frame", target, f"{size:.0f} kB, {most:.0f} kB", size <= 30 and most <= 80
    ratio = max(total / imports for total, imports, _ in runs.values())
    seconds, _, memory = map(max, zip(*runs.values()))
    yield "Run All", "3× the lesson's imports", f"at most {ratio:.1f}× and {seconds:.1f} s", ratio <= 3
    yield "Kernel after Run All", "under 400 MB", f"at most {memory:.0f} MB", memory < 400


def drag_slider(demo: Locator, label: str) -> tuple[float, float]:
    """To the top, to the bottom, and to the top again, which must be the value that stands."""
    handle = jupyter.slider(demo, label)
    handle.press("Home")
    frames.quiet(demo.page, 300)
    x, y = jupyter.centre(handle)
    end = x + handle.evaluate("node => node.closest('.noUi-base').offsetWidth"), y
    figures = frames.drag(demo.page, [(x, y), end, (x, y), end])
    assert handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
    return figures


def drag_point(demo: Locator) -> tuple[float, float]:
    demo.get_by_role("button", name="Reset").click()
    frames.quiet(demo.page, 300)
    handle = demo.locator(".course-demo-handle").first
    x, y = jupyter.centre(handle)
    end = x - 60, y + 40
    figures = frames.drag(demo.page, [(x, y), end, (x, y), end])
    assert max(abs(a - b) for a, b in zip(jupyter.centre(handle), end)) < 1, "the last position was lost"
    return figures


def time_network(page: Page, address: Address) -> Iterator[Row]:
    drags: list[tuple[str, str, str, Callable[[Locator], tuple[float, float]]]] = [
        ("A slider", "02_overfitting", "overfit", lambda demo: drag_slider(demo, "noise")),
        ("A point", "05_max_margin", "drag_points", drag_point),
    ]
    with proxy.between(address) as (network, far):
        for what, lesson, name, drag in drags:
            with opened(page, far, lesson):
                demo, found = watched(page, name), []
                for network.round_trip in (ROUND_TRIP, 0) * 3:
                    frames.quiet(page, 700)  # just after a cell, requests do not overlap
                    found.append(drag(demo))
                    said = jupyter.in_kernel(page, f"print({name}.readout)")
                    assert said == jupyter.readout(demo).inner_text().strip(), "the last frame was lost"
            (rate, lag), (local_rate, local_lag) = (map(median, zip(*found[i::2])) for i in (0, 1))
            yield (
                f"{what}, at a {1000 * ROUND_TRIP:.0f} ms round trip",
                "60% of the local frame rate; last picture 300 ms later",
                f"{rate / local_rate:.0%} of {local_rate:.0f} a second; {lag - local_lag:.0f} ms later",
                rate >= 0.6 * local_rate and lag - local_lag <= 300,
            )
        with opened(page, far, "slow"):
            demo = watched(page, "slow")
            network.round_trip = ROUND_TRIP
            frames.quiet(page, 700)
            lag = drag_slider(demo, "noise")[1]
            network.round_trip = 0
    limit = 1000 * (2.5 * recipes.SLOW + ROUND_TRIP)
    what = f"The same, if a frame takes {1000 * recipes.SLOW:.0f} ms"
    yield what, f"no backlog: last picture within {limit:.0f} ms", f"{lag:.0f} ms", lag <= limit


def measure_growth(page: Page, address: Address) -> Iterator[Row]:
    def move(count: int) -> float:
        jupyter.in_kernel(page, f"for i in range({count}): overfit.set(degree=i % 12, noise=i / {2 * count})")
        return float(jupyter.in_kernel(page, MEGABYTES))

    def rerun(count: int) -> float:
        jupyter.cell(page, "def overfit(")
        for _ in range(count):
            jupyter.command(page, "notebook:run-cell")
        return float(jupyter.in_kernel(page, MEGABYTES))

    with opened(page, address, "02_overfitting"):
        sizes = move(200), move(1000), rerun(10), rerun(30)
    moved, reran = sizes[1] - sizes[0], sizes[3] - sizes[2]
    what = "Growth over 1,000 frames; 30 reruns of a cell"
    yield what, "under 10 MB", f"{moved:+.0f} MB; {reran:+.0f} MB", max(moved, reran) < 10


def time_practice(page: Page, address: Address) -> Iterator[Row]:
    with opened(page, address, "practice"):
        panel = page.locator(".course-practice")
        panel.locator("form").wait_for()
        panel.get_by_role("button", name="Progress", exact=True).click()
        panel.locator("tr button").first.wait_for(state="attached")
        times = panel.evaluate(ASK_EVERY_KIND)
    measured = f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"
    yield "A new practice question", "within 500 ms", measured, max(times) <= 500


def in_browser(lessons: list[str], parts: list[str]) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home:
        folder = shutil.copytree(course.NOTEBOOKS, Path(home, "lessons"))
        recipes.write(folder)
        with jupyter.serve(folder, home) as address, sync_playwright() as playwright:
            page = jupyter.launch(playwright).new_page(viewport={"width": 1280, "height": 900})
            page.set_default_timeout(120_000)
            page.on("dialog", lambda dialog: dialog.accept())
            page.add_init_script(path=Path(__file__).with_name("probe.js"))
            if lessons or "slides" in parts:
                usual, floor = time_recipes(page, address)
            if lessons:
                yield from time_lessons(page, address, lessons, usual, floor)
            if "slides" in parts:
                page.set_viewport_size({"width": 1280, "height": 720})
                yield from time_lectern(page, usual)
                page.set_viewport_size({"width": 1280, "height": 900})
            if "network" in parts:
                yield from time_network(page, address)
            if "growth" in parts:
                yield from measure_growth(page, address)
            if "practice" in parts:
                yield from time_practice(page, address)


def main(words: list[str]) -> None:
    names = [name for name in course.LESSONS if course.demo_names(name)]
    for word in words:
        if word not in PARTS and not any(name.startswith(word) for name in names):
            sys.exit(f"{word!r} is not the start of a lesson's name, nor one of {', '.join(PARTS)}.")
    lessons = [name for name in names if name.startswith(tuple(words or [""]))]
    parts = [part for part in PARTS if part in words or not words]
    with redirect_stdout(sys.stderr):
        rows = list(in_browser(lessons, parts)) if lessons or parts != ["solvers"] else []
        if "solvers" in parts:
            solvers.report()
    if rows:
        print("\n| | Target | Measured | Met |\n|---|---|---|---|")
    for what, target, measured, is_met in rows:
        print(f"| {what} | {target} | {measured} | {'yes' if is_met else '**no**'} |")


if __name__ == "__main__":
    main(sys.argv[1:])
