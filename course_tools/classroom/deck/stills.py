"""Run a lecture's lessons, and make its moves, to learn what each slide shows."""

import html
import sys
from base64 import b64encode
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_notebook, new_output
from tqdm import tqdm

from ...errors import CourseError
from ...notebooks import pictures, running
from . import in_kernel, rehearsal
from .page import Stills
from .slides import Lecture, Slide, has_demo_decorator


def draw(lecture: Lecture) -> Stills:
    stills: Stills = {}
    found = {}
    for lesson, cells in tqdm(lecture.live().items(), lecture.title, unit="lesson", delay=2):
        found[lesson] = _draw_lesson(lecture, lesson, cells, stills)
    _warn_of_missing_pictures(lecture, stills)
    faults = rehearsal.faults(lecture, found)
    if faults:
        raise CourseError("\n".join(faults))
    return stills


def _draw_lesson(
    lecture: Lecture, lesson: Path, cells: list[NotebookNode], stills: Stills
) -> rehearsal.Rehearsal:
    """Run these cells of the lesson, and add what they show to `stills`."""

    def draw_slide(slide: Slide, call: running.Call) -> None:
        cell = slide.cells[-1]
        if slide.moves or has_demo_decorator(cell):
            drawn = [(_embedded(still["svg"]), still) for still in call(in_kernel.stills, slide.moves)]
            stills[lesson, cell.id, slide.moves] = outputs(cell, drawn)

    notebook = new_notebook(cells=cells)
    try:
        found = rehearsal.run(notebook, lesson, lecture.slides, draw_slide)
    except running.RunError as error:
        raise CourseError(f"{lesson.name}: {error}") from None
    for cell in notebook.cells:
        if cell.cell_type == "code":
            stills.setdefault((lesson, cell.id, ()), cell.outputs)
    return found


def outputs(cell: NotebookNode, drawn: list[tuple[str, dict[str, str]]]) -> list[NotebookNode]:
    """The cell's outputs, with these stills for its picture. Each has its address, and its texts."""
    figures = "".join(_figure(address, still) for address, still in drawn)
    printed = [other for other in cell.outputs if not pictures.of_output(other)]
    return [*printed, new_output("display_data", {"text/html": f'<div class="stills">{figures}</div>'})]


def _embedded(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def _figure(address: str, still: dict[str, str]) -> str:
    """The readout is text, and not a part of the picture, so that it is as large as on a live slide."""
    alt, readout, caption = (html.escape(still[name]) for name in ("alt", "readout", "caption"))
    return (
        f'<figure><img src="{address}" alt="{alt} {readout}">'
        f"<figcaption>{readout} <span>{caption}</span></figcaption></figure>"
    )


def _warn_of_missing_pictures(lecture: Lecture, stills: Stills) -> None:
    for slide in lecture.slides:
        if not slide.is_demo or has_demo_decorator(slide.cells[-1]):
            continue
        shown = stills[slide.lesson, slide.cells[-1].id, ()]
        if not any(pictures.of_output(output) for output in shown):
            print(f"The demo in {slide.section!r} has no still. Only @demo leaves one.", file=sys.stderr)
