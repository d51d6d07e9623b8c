"""Run a lesson to learn its demos' presets, and find those that a lecture names in vain."""

from collections.abc import Callable
from pathlib import Path

from nbformat import NotebookNode

from ...errors import nearest
from ...notebooks import running
from . import in_kernel, slides
from .slides import Lecture

Presets = dict[str, list[str]]  # the buttons of a lesson's demos, by the id of their cell
AfterDemo = Callable[[NotebookNode, list[str], running.Call], None]


def run_and_gather(
    notebook: NotebookNode, folder: Path, after_demo: AfterDemo | None = None, timeout: int | None = None
) -> Presets:
    """Run the notebook. `after_demo(cell, buttons, call)` is called when the cell of a demo has run."""
    presets = {}

    def after(cell: NotebookNode, call: running.Call) -> None:
        if slides.is_demo(cell):
            presets[cell.id] = call(in_kernel.buttons)
            if after_demo:
                after_demo(cell, presets[cell.id], call)

    running.run(notebook, folder, after, timeout)
    return presets


def missing(lecture: Lecture, by_lesson: dict[Path, Presets]) -> list[str]:
    """A line for each preset that the lecture presses and its demo lacks, in the lessons that have run."""
    faults = []
    for slide in lecture.slides:
        if not slide.presets or not slide.code or slide.lesson not in by_lesson:
            continue
        presets = by_lesson[slide.lesson]
        name = slide.presets[-1]
        if name in presets.get(slide.code.id, []):
            continue
        names = []
        for other in lecture.slides:
            if other.code and other.lesson == slide.lesson and other.section == slide.section:
                names += presets.get(other.code.id, [])
        faults.append(f"{slide.section!r} has no preset {nearest(name, names)}")
    return faults
