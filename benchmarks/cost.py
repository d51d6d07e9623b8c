"""What drawing ahead costs the server, for a student who takes each slider through half its range."""

import course
import frames
import psutil
from browser import jupyter
from lab import Address, opened, set_drawing_ahead, watched
from playwright.sync_api import Page
from targets import Row

USUAL_LESSON = "02_overfitting"


def processor_seconds(processes: list[psutil.Process]) -> float:
    return sum(process.cpu_times().user + process.cpu_times().system for process in processes)


def seconds_of_lesson(page: Page, address: Address, lesson: str, draws_ahead: bool) -> float:
    """In a new kernel, so that the lesson's own caches are empty."""
    with opened(page, address, lesson):
        kernel = psutil.Process(int(jupyter.in_kernel(page, "import os; print(os.getpid())")))
        server = kernel.parent()
        assert server
        set_drawing_ahead(page, draws_ahead)
        start = processor_seconds([kernel, server])
        for name in course.demo_names(lesson):
            for handle in frames.sliders(watched(page, name)):
                frames.rest_and_step(handle, steps=(frames.count_steps(handle) + 1) // 2)
        frames.quiet(page, 300)
        return processor_seconds([kernel, server]) - start


def measure_cost(page: Page, address: Address, lesson: str) -> Row:
    ahead = seconds_of_lesson(page, address, lesson, draws_ahead=True)
    plain = seconds_of_lesson(page, address, lesson, draws_ahead=False)
    what = f"Processor time for half of each slider in {course.short_name(lesson)}"
    measured = f"{ahead / plain:.2f}×: {ahead:.1f} s against {plain:.1f} s"
    return Row(what, "at most twice that with no drawing ahead", measured, ahead <= 2 * plain)
