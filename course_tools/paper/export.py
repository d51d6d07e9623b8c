"""Choose what goes on paper: an answer key, a handout, a worksheet, or a lecture's slides."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from .. import files
from ..classroom import lessons, printing, students
from ..classroom.deck import page as deck_page
from ..classroom.deck import plans, stills
from ..errors import CourseError
from ..notebooks import folds, parts, reading
from . import page

Cells = list[NotebookNode]
_SECTIONS = ("question", "definition", "problem")


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=lessons.destination, metavar="DIR")
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help="or a plan; every lesson by default")
    view = parser.add_mutually_exclusive_group()
    view.add_argument(
        "--handout",
        dest="view",
        action="store_const",
        const="handout",
        help="leave out solutions and worked answers",
    )
    view.add_argument(
        "--worksheet",
        dest="view",
        action="store_const",
        const="worksheet",
        help="only questions, definitions and problems",
    )
    parser.set_defaults(view="key")


def run(options: Namespace) -> None:
    if options.lessons:
        lectures, notebooks = plans.find_plans_and_lessons(options.lessons)
    else:
        lectures, notebooks = [], lessons.all_lessons()
    export(options.folder, lectures, notebooks, options.view)


def export(folder: Path, lectures: list[Path], notebooks: list[Path], view: str) -> None:
    """Write one page for each plan and each lesson. `view` is a key of VIEWS."""
    if lectures and view != "key":
        raise CourseError(f"A plan has no --{view}. Printed, its slides show no notes and no replies.")
    stems = [path.stem.lower() for path in lectures + notebooks]
    if twice := [path.stem for path in lectures + notebooks if stems.count(path.stem.lower()) > 1]:
        raise CourseError(f"Two of these would both be written to {twice[0]}.html. Rename one.")
    chosen, pages = {}, {}  # all are made first, so that a refusal leaves no half-written folder
    for lesson in notebooks:
        notebook = reading.read(lesson)
        if view == "worksheet":
            remedy = "`setup` (for text at the top) or `problem`"
            for line in students.left_out(notebook, _for_worksheet(notebook.cells), remedy):
                print(f"{lesson.name}: {line}")
        try:
            notebook.cells = VIEWS[view](notebook)
            _require_pictures(notebook.cells)
        except CourseError as reason:
            raise CourseError(f"Nothing was written. {lesson.name}: {reason}") from None
        if notebook.cells:
            _require_own(folder / f"{lesson.stem}.html", view)
            chosen[lesson] = notebook
        else:
            print(f"Left out {lesson.name}, which has no cell for a {view}.")
    for plan, lecture in {plan: plans.read(plan) for plan in lectures}.items():
        _require_own(folder / f"{plan.stem}.html", "lecture")
        pages[plan.stem] = deck_page.render(lecture, stills.draw(lecture))
    if not chosen and not pages:
        raise CourseError(
            "Nothing was written. A worksheet takes cells tagged question, definition or problem."
        )

    for lesson, notebook in chosen.items():
        pages[lesson.stem] = page.render(notebook, lesson, view, neighbors={path.stem for path in chosen})
    for name, text in pages.items():
        files.write(folder / f"{name}.html", text)
    print(f"Wrote {len(pages)} page{'s' * (len(pages) > 1)} to {folder}.")


def _require_own(file: Path, view: str) -> None:
    if file.exists() and (found := printing.view_of(file)) != view:
        what = f"is a {found}, not a {view}" if found else "was not written by export, or was edited since"
        raise CourseError(f"Nothing was written. {file} {what}. Give another folder, or delete that file.")


def _require_pictures(cells: Cells) -> None:
    for cell in cells:
        draws = any(line.startswith(("@demo(", "@figure(")) for line in cell.source.splitlines())
        if draws and cell.get("outputs") == [] and "exercise" not in parts.tags(cell):
            words = parts.first_words(cell)
            raise CourseError(f"The cell that starts {words!r} has no picture. Run the notebook and save it.")


def _key(notebook: NotebookNode) -> Cells:
    for cell in parts.tagged(notebook, "exercise"):
        if cell.cell_type == "code":
            cell.outputs = []  # the verdict on an empty starter
    return notebook.cells


def _handout(notebook: NotebookNode) -> Cells:
    notebook = students.for_students(notebook, solutions=False)
    for cell in parts.tagged(notebook, "question"):
        option = (
            '- <span class="option"></span>{}' if len(folds.find(cell)) > 1 else ""
        )  # or it is the answer
        folds.replace(cell, option.format)
    return notebook.cells


def _worksheet(notebook: NotebookNode) -> Cells:
    """The lesson's own headings are left out, and the questions come first: what follows one answers it."""
    title, sections = parts.title(notebook), []
    notebook.cells = _for_worksheet(notebook.cells)
    rest = _handout(notebook)
    for tag in _SECTIONS:
        if found := [cell for cell in rest if tag in parts.tags(cell)]:
            sections += [new_markdown_cell(f"## {tag.title()}s"), *found]
            rest = [cell for cell in rest if tag not in parts.tags(cell)]
    if title and not any(cell.source.lstrip().startswith(f"# {title}") for cell in rest + sections):
        rest.insert(0, new_markdown_cell(f"# {title}"))
    return rest + sections if sections else []


def _for_worksheet(cells: Cells) -> Cells:
    wanted = {"markdown": {"setup", *_SECTIONS}, "code": {"problem"}, "raw": set()}
    return [cell for cell in cells if wanted[cell.cell_type] & set(parts.tags(cell))]


VIEWS: dict[str, Callable[[NotebookNode], Cells]] = {
    "key": _key,
    "handout": _handout,
    "worksheet": _worksheet,
}
