"""Run a lecture's lessons, and press its presets, to learn what each slide shows."""

import sys
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_notebook, new_output
from tqdm import tqdm

from ...errors import CourseError
from ...notebooks import pictures, running
from . import in_kernel, presets
from .page import Stills
from .slides import Lecture


def draw(lecture: Lecture) -> Stills:
    stills: Stills = {}
    found = {}
    for lesson, cells in tqdm(lecture.live().items(), lecture.title, unit="lesson", delay=2):
        found[lesson] = _draw_lesson(lecture, lesson, cells, stills)
    _warn_of_missing_pictures(lecture, stills)
    faults = presets.missing(lecture, found)
    if faults:
        raise CourseError("\n".join(faults))
    return stills


def _draw_lesson(
    lecture: Lecture, lesson: Path, cells: list[NotebookNode], stills: Stills
) -> presets.Presets:
    """Run these cells of the lesson, and add what they show to `stills`."""
    with_presets = [slide for slide in lecture.slides if slide.lesson == lesson and slide.presets]

    def draw_presets(cell: NotebookNode, buttons: list[str], call: running.Call) -> None:
        for slide in with_presets:
            if slide.cells[-1].id == cell.id and set(slide.presets) <= set(buttons):
                picture = call(in_kernel.still, slide.presets)
                stills[lesson, cell.id, slide.presets] = [new_output("display_data", picture)]

    notebook = new_notebook(cells=cells)
    try:
        found = presets.run_and_gather(notebook, lesson.parent, draw_presets)
    except running.RunError as error:
        raise CourseError(f"{lesson.name}: {error}") from None
    for cell in notebook.cells:
        if cell.cell_type == "code":
            stills[lesson, cell.id, ()] = cell.outputs
    return found


def _warn_of_missing_pictures(lecture: Lecture, stills: Stills) -> None:
    for slide in lecture.slides:
        if not slide.is_demo:
            continue
        outputs = stills[slide.lesson, slide.cells[-1].id, ()]
        if not any(pictures.of_output(output) for output in outputs):
            print(f"The demo in {slide.section!r} has no still. Only @demo leaves one.", file=sys.stderr)
