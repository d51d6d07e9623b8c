"""Time each lesson's Run All and each of its demos, and the usual recipes that they are compared with."""

import ast
import importlib.util
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

import course
import frames
from browser import jupyter, proxy
from lab import Address, kernel_megabytes, opened, set_drawing_ahead, watched
from playwright.sync_api import Locator, Page
from targets import ROUND_TRIP, Row, against_interact

PASSES = 6  # of a drag back and forth


@dataclass
class DemoCost:
    """What is listed by True and False is measured with and without drawing ahead."""

    name: str
    rested: list[float] = field(default_factory=list)  # ms of each step of each slider
    far: list[float] = field(default_factory=list)  # the same across a slow network, for some demos
    first_step: dict[bool, list[frames.Sample]] = field(default_factory=dict)
    on_picture: dict[bool, list[frames.Sample]] = field(default_factory=dict)


class DragCost(NamedTuple):
    name: str
    rate: float  # pictures a second
    share: float  # pictures for each stop that the hand passed

    @property
    def is_good(self) -> bool:
        return self.rate >= 50 or self.share >= 1


class RunCost(NamedTuple):
    seconds: float
    import_seconds: float
    megabytes: float


def median_ms(samples: list[frames.Sample]) -> float:
    return median(sample.ms for sample in samples)


def time_recipes(page: Page, address: Address) -> dict[str, float]:
    """The milliseconds of a frame of each recipe. "nothing" is a demo that draws nothing."""
    has_ipympl = importlib.util.find_spec("ipympl") is not None
    times = {}
    for name in ["interact", "ipympl"] if has_ipympl else ["interact"]:
        with opened(page, address, name):
            handle = page.locator(".noUi-handle")
            handle.scroll_into_view_if_needed()
            times[name] = median_ms(frames.step_at_once(handle, steps=11, patience=150))
    with opened(page, address, "nothing"):
        (handle,) = frames.sliders(watched(page, "nothing"))
        times["nothing"] = median(frames.rest_and_step(handle, steps=11))
        set_drawing_ahead(page, False)
        times["nothing, from the kernel"] = median(frames.rest_and_step(handle, steps=11))
        times["nothing, dragged"] = 1000 / time_drag("nothing", handle).rate
    print("| Recipe | Frame |\n|---|---|")
    for name, ms in times.items():
        print(f"| {name} | {ms:.0f} ms |")
    return times


def time_lessons(page: Page, address: Address, lessons: list[str], recipe_ms: dict[str, float]) -> list[Row]:
    print("\n| Demo | Each slider, ms |\n|---|---|")
    demos: list[DemoCost] = []
    drags = []
    runs = {}
    with proxy.between(address) as (network, far):
        for lesson in lessons:
            with opened(page, far, lesson, run=False):
                runs[lesson] = time_run_all(page, lesson)
                own = {}
                for name, demo in each_demo(page, lesson):
                    own[name] = time_demo(f"{course.short_name(lesson)} `{name}`", demo, len(demos))
                    demos.append(own[name])
                drags.append(time_again(page, network, own, lesson))
    print("\n| Lesson | Run All | Of which imports | Kernel |\n|---|---|---|---|")
    for lesson, run in runs.items():
        print(f"| {lesson} | {run.seconds:.1f} s | {run.import_seconds:.1f} s | {run.megabytes:.0f} MB |")
    return [
        *slider_rows([demo for demo in demos if demo.rested], recipe_ms),
        *drag_rows(drags, floor=1000 / recipe_ms["nothing, dragged"]),
        *round_trip_rows(demos),
        *run_rows(list(runs.values())),
    ]


def slider_rows(demos: list[DemoCost], recipe_ms: dict[str, float]) -> Iterator[Row]:
    interact_ms = recipe_ms["interact"]
    usual_ms = median(median(demo.rested) for demo in demos)
    slowest = max(demos, key=lambda demo: median(demo.rested))
    yield against_interact("The median demo's sliders", usual_ms, interact_ms, goal=12)
    yield against_interact(f"The slowest's: {slowest.name}", median(slowest.rested), interact_ms, goal=8)
    yield against_interact("The floor: a demo that draws nothing", recipe_ms["nothing"], interact_ms, goal=12)
    what = "The floor with no drawing ahead"
    yield against_interact(what, recipe_ms["nothing, from the kernel"], interact_ms, goal=12)

    far = [demo for demo in demos if demo.far]
    for which, choose in [("median", median), ("slowest", max)]:
        far_ms = choose([median(demo.far) for demo in far])
        near_ms = choose([median(demo.rested) for demo in far])
        what = f"The {which} of {len(far)} across a {1000 * ROUND_TRIP:.0f} ms round trip"
        measured = f"{far_ms / near_ms:.2f}×: {far_ms:.0f} ms against {near_ms:.0f} ms"
        yield Row(what, "within 1.5× of the local time", measured, far_ms <= 1.5 * near_ms)


def drag_rows(drags: list[DragCost], floor: float) -> Iterator[Row]:
    good = sum(drag.is_good for drag in drags)
    worst = min(drags, key=lambda drag: (drag.is_good, drag.rate))
    measured = (
        f"{good} of {len(drags)}; median {median(drag.rate for drag in drags):.0f} a second, "
        f"and {worst.name} {worst.rate:.0f}, or {worst.share:.0%} of its stops"
    )
    yield Row(
        "A slider dragged back and forth", "50 pictures a second, or every stop", measured, good == len(drags)
    )
    yield Row("The floor of that drag", "50 pictures a second", f"{floor:.0f} a second", floor >= 50)


def round_trip_rows(demos: list[DemoCost]) -> Iterator[Row]:
    """What waits for the kernel, whether or not frames are drawn ahead."""
    first_steps = {demo.name: demo.first_step for demo in demos}
    on_picture = {demo.name: demo.on_picture for demo in demos}
    sizes = []
    for what, by_name in [
        ("The first step, with no rest", first_steps),
        ("A point or a 3-D view", on_picture),
    ]:
        timed = {name: samples for name, samples in by_name.items() if samples[True] and samples[False]}
        if not timed:
            continue
        now, plain = (median(median_ms(each[is_on]) for each in timed.values()) for is_on in (True, False))
        slowest = max(timed, key=lambda name: median_ms(timed[name][True]))
        measured = f"{now:.0f} ms against {plain:.0f} ms; {slowest} {median_ms(timed[slowest][True]):.0f} ms"
        yield Row(what, "no slower than with no drawing ahead, within 10%", measured, now <= 1.1 * plain)
        sizes += [median(sample.kB for sample in each[False]) for each in timed.values()]

    target = "median 30 kB, largest 80 kB"
    measured = f"{median(sizes):.0f} kB, {max(sizes):.0f} kB"
    yield Row("Size of a frame", target, measured, median(sizes) <= 30 and max(sizes) <= 80)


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
        yield name, watched(page, name)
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


def time_sliders(name: str, demo: Locator) -> list[float]:
    """The milliseconds of each step of each slider, after a rest."""
    each_slider = [frames.rest_and_step(handle) for handle in frames.sliders(demo)]
    medians = ", ".join(f"{median(times):.0f}" if times else "no change" for times in each_slider)
    print(f"| {name} | {medians} |", flush=True)
    return [ms for times in each_slider for ms in times]


def time_demo(name: str, demo: Locator, number: int) -> DemoCost:
    """Every other demo starts with drawing ahead on, since whichever comes first meets a colder kernel."""
    cost = DemoCost(name)
    for is_on in (True, False) if number % 2 else (False, True):
        set_drawing_ahead(demo.page, is_on)
        handles = frames.sliders(demo)
        cost.first_step[is_on] = frames.step_at_once(handles[0]) if handles else []
        cost.on_picture[is_on] = frames.move_on_picture(demo)
        if cost.on_picture[is_on]:
            demo.get_by_role("button", name="Reset").dispatch_event("click")
    set_drawing_ahead(demo.page, True)
    cost.rested = time_sliders(name, demo)
    for what, samples in [("first step", cost.first_step), ("points and views", cost.on_picture)]:
        if samples[True] and samples[False]:
            print(
                f"| {name}, {what} | {median_ms(samples[True]):.0f} against {median_ms(samples[False]):.0f} |"
            )
    return cost


def time_again(page: Page, network: proxy.Network, demos: dict[str, DemoCost], lesson: str) -> DragCost:
    """Step a lesson's median and slowest demo across a slow network, and drag the slowest."""
    names = [name for name in course.demo_names(lesson) if demos[name].rested]
    names.sort(key=lambda name: median(demos[name].rested))
    for name in dict.fromkeys([names[(len(names) - 1) // 2], names[-1]]):
        handle = max(frames.sliders(watched(page, name)), key=frames.count_steps)
        set_drawing_ahead(page, True)
        network.round_trip = ROUND_TRIP
        demos[name].far = frames.rest_and_step(handle)
        frames.quiet(page, 50)
        network.round_trip = 0
        print(f"| {demos[name].name}, far | {median(demos[name].far or [0]):.0f} |")
    return time_drag(demos[name].name, handle)


def time_drag(name: str, handle: Locator) -> DragCost:
    """It starts with no frame held."""
    page = handle.page
    handle.press("Home")
    handle.blur()
    frames.quiet(page, 150)
    set_drawing_ahead(page, True)
    low, high = frames.ends_of(handle)
    drag = frames.drag(page, [low, *[high, low] * (PASSES // 2)], rest=frames.REST)
    cost = DragCost(name, drag.rate, drag.pictures / (PASSES * frames.count_steps(handle)))
    print(f"| {name}, dragged | {cost.rate:.0f} a second, {cost.share:.0%} of its stops |")
    return cost
