"""Which lectures a book has, and what its readers may see of them."""

import sys
from dataclasses import replace
from pathlib import Path

from nbformat import NotebookNode

from ..classroom.coverage import Coverage
from ..classroom.deck import named_files, plans, rehearsal, slides
from ..classroom.deck.slides import ChosenCell, Lecture, Slide
from ..errors import CourseError
from ..notebooks import parts
from . import moves, wording
from .contents import Lesson, Moves


def choose(named: list[Path], lessons: list[Lesson], site: Path, coverage: Coverage) -> dict[Path, Lecture]:
    """By their plans: those that were `named`, and each of the course's whose lessons the book has."""
    _check_plans(named, site)
    own = [plan for plan in named if plan not in plans.shipped()]
    taken = [plan.stem.lower() for plan in own]  # an edited copy takes the place of the course's
    shipped = [plan for plan in plans.shipped() if plan.stem.lower() not in taken]
    by_path = {lesson.path: lesson for lesson in lessons}
    lectures = {}
    for plan in [*own, *shipped]:
        try:
            lecture = plans.read(plan)
            if plan in named:
                _require_lessons(lecture, by_path, plan)
            if set(lecture.notebooks) <= set(by_path):
                public = _for_students(lecture, by_path, plan)
                _check_files(public, plan, named, coverage)
                lectures[plan] = public
        except CourseError as fault:
            _refuse_or_warn(plan, named, str(fault))
    return lectures


def with_moves(lesson: Lesson, lectures: dict[Path, Lecture]) -> Lesson:
    """The lesson, with all that these lectures do to its demos."""
    by_cell: dict[str, list[Moves]] = {}
    for lecture in lectures.values():
        for slide in lecture.slides:
            if slide.lesson == lesson.path and slide.moves:
                by_cell.setdefault(slide.cells[-1].id, []).append(slide.moves)
    return replace(lesson, moves=by_cell)


def that_work(
    lectures: dict[Path, Lecture],
    named: list[Path],
    lessons: list[Lesson],
    executed: dict[str, NotebookNode],
    site: Path,
) -> dict[Path, Lecture]:
    """Those whose every move could be recorded."""
    found = {lesson.path: _rehearsal(lesson, executed[lesson.name], site) for lesson in lessons}
    working = {}
    for plan, lecture in lectures.items():
        faults = rehearsal.faults(lecture, found)
        if faults:
            _refuse_or_warn(plan, named, "\n".join(f"{plan.name}: {fault}" for fault in faults))
        else:
            working[plan] = lecture
    return working


def _check_plans(named: list[Path], site: Path) -> None:
    names = [plan.stem.lower() for plan in named]  # some file systems ignore case
    for plan in named:
        if plan.is_relative_to(site):
            raise CourseError(f"{plan} would be published with its notes. Move it out of {site}.")
        if names.count(plan.stem.lower()) > 1:
            raise CourseError(f"The site would have two lectures called {plan.stem}. Rename {plan}.")


def _require_lessons(lecture: Lecture, lessons: dict[Path, Lesson], plan: Path) -> None:
    missing = [path.name for path in lecture.notebooks if path not in lessons]
    if missing:
        raise CourseError(
            f"{plan.name} shows {', '.join(missing)}, which the site would not have. "
            "Name every notebook of the plan in the command too."
        )


def _check_files(lecture: Lecture, plan: Path, named: list[Path], coverage: Coverage) -> None:
    """Those that the plan's own slides name are published, and a page with the files that it names."""
    missing = plans.missing_files(lecture)
    if missing:
        raise CourseError("\n".join(f"{plan.name}: {line}" for line in missing))
    published = list(plans.own_files(lecture))
    for page in list(filter(named_files.is_page, published)):
        published += named_files.offered(named_files.read_page(page), page.parent)
    for file in published:
        coverage.refuse_private(file)
        if file.resolve() in [*named, *plans.shipped()]:
            raise CourseError(
                f"A slide of {plan.name} links to {file.name}, whose notes are private. Remove the link."
            )


def _refuse_or_warn(plan: Path, named: list[Path], fault: str) -> None:
    """An edit to a lesson can outdate a plan that nobody asked for, and that must not stop the book."""
    if plan in named:
        raise CourseError(fault)
    print(f"{fault}\nSo the site leaves out {plan.stem}.", file=sys.stderr)


def _rehearsal(lesson: Lesson, executed: NotebookNode, site: Path) -> rehearsal.Rehearsal:
    found = rehearsal.Rehearsal()
    for cell in executed.cells:
        for made in lesson.moves.get(cell.id, []):
            described = moves.description(lesson, cell, made, site)
            if described.get("refusal"):
                found.refusals[cell.id, made[-1]] = described["refusal"]
                found.buttons[cell.id] = described["buttons"]
    return found


def _for_students(lecture: Lecture, lessons: dict[Path, Lesson], plan: Path) -> Lecture:
    """Without the plan's notes, and with each cell as the students' view has it, in the book's words."""
    notebooks = {path: wording.reworded(lessons[path].handed_out, path) for path in lecture.notebooks}
    shown = {path: _shown_cells(notebook, path) for path, notebook in notebooks.items()}
    kept = []
    for slide in lecture.slides:
        public = _with_cells(slide, shown[slide.lesson]) if slide.lesson else slide
        if public:
            kept.append(replace(public, notes=()))
    if len(kept) < len(lecture.slides):
        count = len(lecture.slides) - len(kept)
        print(f"{plan.name}: Left out {count} slide(s), of cells that students do not get.")
    return replace(lecture, slides=kept, notebooks=notebooks)


def _shown_cells(notebook: NotebookNode, path: Path) -> dict[str, ChosenCell]:
    if not parts.tagged(notebook, *slides.SHOWN):
        return {}
    return {chosen.cell.id: chosen for chosen in slides.choose(notebook, path.name)}


def _with_cells(slide: Slide, shown: dict[str, ChosenCell]) -> Slide | None:
    """None if it has lost all its cells, or its picture."""
    chosen = [shown[cell.id] for cell in slide.cells if cell.id in shown]
    if not chosen or (slide.code and slide.code.id not in shown):
        return None
    return replace(slide, cells=[one.cell for one in chosen], section=chosen[0].section)
