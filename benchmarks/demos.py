"""Time each lesson's Run All and each of its demos, and the usual recipes that they are compared with."""

import ast
import importlib.util
import time
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import course
import frames
from browser import jupyter
from lab import Address, kernel_megabytes, opened, watched
from playwright.sync_api import Locator, Page
from targets import Row, against_interact


class DemoCost(NamedTuple):
    median_ms: float
    median_kB: float
    largest_kB: float


class RunCost(NamedTuple):
    seconds: float
    import_seconds: float
    megabytes: float


def time_recipes(page: Page, address: Address) -> dict[str, float]:
    """The milliseconds of a frame of each recipe. "nothing" is a demo that draws nothing."""
    has_ipympl = importlib.util.find_spec("ipympl") is not None
    names = ["interact", "ipympl", "nothing"] if has_ipympl else ["interact", "nothing"]
    print("| Recipe | Frame | Size |\n|---|---|---|")
    times = {}
    for name in names:
        with opened(page, address, name):
            handle = page.locator(".noUi-handle")
            handle.scroll_into_view_if_needed()
            if name == "nothing":
                watched(page, name)
            samples = frames.slide(handle, steps=11, patience=150)
        times[name] = median(sample.ms for sample in samples)
        size = median(sample.kB for sample in samples)
        print(f"| `{name}` | {times[name]:.0f} ms | {size:.0f} kB |")
    return times


def time_lessons(page: Page, address: Address, lessons: list[str], recipe_ms: dict[str, float]) -> list[Row]:
    print("\n| Demo | Frame | Each control, ms | Size |\n|---|---|---|---|")
    demos = []
    runs = {}
    for lesson in lessons:
        with opened(page, address, lesson, run=False):
            runs[lesson] = time_run_all(page, lesson)
            for name, demo in each_demo(page, lesson):
                demos.append(time_demo(f"{course.short_name(lesson)} {name}", demo))
    print("\n| Lesson | Run All | Of which imports | Kernel |\n|---|---|---|---|")
    for lesson, run in runs.items():
        print(f"| {lesson} | {run.seconds:.1f} s | {run.import_seconds:.1f} s | {run.megabytes:.0f} MB |")
    return [*demo_rows(demos, recipe_ms), *run_rows(list(runs.values()))]


def demo_rows(demos: list[DemoCost], recipe_ms: dict[str, float]) -> Iterator[Row]:
    times = [demo.median_ms for demo in demos]
    interact_ms = recipe_ms["interact"]
    yield against_interact("Median demo", median(times), interact_ms, goal=7)
    yield against_interact("Slowest demo", max(times), interact_ms, goal=5)
    yield against_interact("The floor: a demo that draws nothing", recipe_ms["nothing"], interact_ms, goal=7)

    usual = median(demo.median_kB for demo in demos)
    largest = max(demo.largest_kB for demo in demos)
    target = "median demo 30 kB, largest frame 80 kB"
    yield Row("Size of a frame", target, f"{usual:.0f} kB, {largest:.0f} kB", usual <= 30 and largest <= 80)


def run_rows(runs: list[RunCost]) -> Iterator[Row]:
    ratio = max(run.seconds / run.import_seconds for run in runs)
    seconds = max(run.seconds for run in runs)
    memory = max(run.megabytes for run in runs)
    yield Row("Run All", "3× the lesson's imports", f"at most {ratio:.1f}× and {seconds:.1f} s", ratio <= 3)
    yield Row("Kernel after Run All", "under 400 MB", f"at most {memory:.0f} MB", memory < 400)


def time_run_all(page: Page, lesson: str) -> RunCost:
    imports = imports_of(lesson)
    start = time.perf_counter()
    jupyter.in_kernel(page, imports)
    import_seconds = time.perf_counter() - start
    jupyter.run_all(page)
    seconds = time.perf_counter() - start
    return RunCost(seconds, import_seconds, kernel_megabytes(page))


def imports_of(lesson: str) -> str:
    """The lesson's own import lines, and cvxpy if an SVM will load it."""
    code = "\n".join(cell.source for cell in course.cells(lesson) if cell.cell_type == "code")
    statements = ast.parse(code).body
    lines = [ast.unparse(node) for node in statements if isinstance(node, ast.Import | ast.ImportFrom)]
    if "_svm(" in code:
        lines.append("import cvxpy")
    return "\n".join(lines)


def each_demo(page: Page, lesson: str) -> Iterator[tuple[str, Locator]]:
    for name in course.demo_names(lesson):
        yield f"`{name}`", watched(page, name)
    if lesson == "10_your_own_data":
        yield from each_model_of_the_workbench(page)


def each_model_of_the_workbench(page: Page) -> Iterator[tuple[str, Locator]]:
    bench = jupyter.cell(page, "bench = Workbench(").locator(".course-workbench")

    def choose(label: str, choice: str | list[str]) -> None:
        bench.get_by_label(label, exact=True).select_option(choice)
        frames.quiet(page, 200)

    def current_demo() -> Locator:
        demo = bench.locator(".course-demo")
        demo.locator(".course-demo-picture svg").first.wait_for(state="attached")
        demo.evaluate("node => { node.scrollIntoView({block: 'center'}); probe.watch(node) }")
        return demo

    yield "workbench, ridge regression", current_demo()  # which is what it opens on
    choose("target", "species")
    choose("inputs", ["bill_length_mm", "bill_depth_mm"])
    menu = bench.get_by_label("model", exact=True)
    for model in menu.evaluate("menu => [...menu.options].map(option => option.value)"):
        choose("model", model)
        yield f"workbench, {model}", current_demo()


def time_demo(name: str, demo: Locator) -> DemoCost:
    samples = []
    each_control = []
    for found in frames.every_control(demo):
        samples += found
        times = [sample.ms for sample in found]
        each_control.append(f"{median(times):.0f}" if times else "no change")
    sizes = [sample.kB for sample in samples]
    cost = DemoCost(median(sample.ms for sample in samples), median(sizes), max(sizes))
    print(f"| {name} | {cost.median_ms:.0f} ms | {', '.join(each_control)} | {cost.median_kB:.0f} kB |")
    return cost
