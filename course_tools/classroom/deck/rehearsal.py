"""Run a lesson, and try on its demos what the slides will do to them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from ...errors import nearest
from ...notebooks import running
from . import in_kernel
from .slides import Lecture, Move, Slide, is_demo

AfterSlide = Callable[[Slide, running.Call], None]


@dataclass(frozen=True)
class Rehearsal:
    """What one lesson's demos said. Both are by the id of the demo's cell."""

    buttons: dict[str, list[str]] = field(default_factory=dict)
    refusals: dict[tuple[str, Move], str] = field(default_factory=dict)  # why a move cannot be made


def run(
    notebook: NotebookNode,
    lesson: Path,
    slides: list[Slide],
    after_slide: AfterSlide | None = None,
    timeout: int | None = None,
) -> Rehearsal:
    """`after_slide(slide, call)` is called for each demo's slide whose moves work."""
    found = Rehearsal()
    of_demos = [slide for slide in slides if slide.lesson == lesson and slide.is_demo]

    def after(cell: NotebookNode, call: running.Call) -> None:
        if not is_demo(cell):
            return
        found.buttons[cell.id] = call(in_kernel.buttons)
        for slide in of_demos:
            if slide.cells[-1].id != cell.id:
                continue
            refusal = call(in_kernel.refusal, slide.moves[-1:]) if slide.moves else ""
            if refusal:
                found.refusals[cell.id, slide.moves[-1]] = refusal
            has_worked = not any((cell.id, move) in found.refusals for move in slide.moves)
            if after_slide and has_worked and found.buttons[cell.id]:
                after_slide(slide, call)

    running.run(notebook, lesson.parent, after, timeout)
    return found


def faults(lecture: Lecture, by_lesson: dict[Path, Rehearsal]) -> list[str]:
    """A line for each move of the lecture that its demo refused, in the lessons that have run."""
    lines = []
    for slide in lecture.slides:
        if not slide.moves or slide.lesson not in by_lesson:
            continue
        found = by_lesson[slide.lesson]
        move = slide.moves[-1]
        refusal = found.refusals.get((slide.cells[-1].id, move))
        if refusal and move.settings:
            lines.append(f"{slide.section!r} cannot show {move.name}. {refusal}")
        elif refusal:
            names = _buttons_of_section(slide, lecture, found)
            lines.append(f"{slide.section!r} has no preset {nearest(move.name, names)}")
    return list(dict.fromkeys(lines))


def _buttons_of_section(slide: Slide, lecture: Lecture, found: Rehearsal) -> list[str]:
    names = []
    for other in lecture.slides:
        if other.code and other.lesson == slide.lesson and other.section == slide.section:
            names += found.buttons.get(other.code.id, [])
    return names
