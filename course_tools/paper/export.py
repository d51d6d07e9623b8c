"""`export`: write pages to print, for lessons and for lecture plans."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nbformat import NotebookNode

from .. import files
from ..classroom import class_file, lessons, printing, starters
from ..classroom.coverage import Coverage
from ..classroom.deck import page as deck_page
from ..classroom.deck import plans, slides, stills
from ..errors import CourseError
from ..notebooks import parts, reading
from . import page
from .views import VIEWS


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
    class_file.add_option(parser)


def run(options: Namespace) -> None:
    coverage = class_file.chosen(options)
    if options.lessons:
        lectures, notebooks = plans.find_plans_and_lessons(options.lessons, coverage)
    else:
        lectures, notebooks = [], coverage.notebooks
    export(options.folder, lectures, notebooks, options.view, coverage)


def export(folder: Path, lectures: list[Path], notebooks: list[Path], view: str, coverage: Coverage) -> None:
    """Write one page for each plan and each lesson. `view` is a key of VIEWS.

    All are made before any is written, so that a refusal leaves no half-written folder.
    """
    if lectures and view != "key":
        raise CourseError(f"A plan has no --{view}. Printed, its slides show no notes and no replies.")
    _require_distinct_names(lectures + notebooks)
    chosen = _views(notebooks, view, folder, coverage)
    pages = _lecture_pages(lectures, folder, coverage)
    if not chosen and not pages:
        raise CourseError(
            "Nothing was written. A worksheet takes cells tagged question, definition or problem."
        )
    is_private = any(_has_private_answers(notebook) for notebook in chosen.values())
    neighbors = {path.stem for path in chosen}
    for path, notebook in chosen.items():
        pages[path.stem] = page.render(notebook, path, view, neighbors, coverage.title)

    if is_private and not folder.exists():
        files.keep_out_of_git(folder)
    for name, text in pages.items():
        files.write(folder / f"{name}.html", text)
    count = "1 page" if len(pages) == 1 else f"{len(pages)} pages"
    print(f"Wrote {count} to {folder}.")


def _require_distinct_names(paths: list[Path]) -> None:
    names = [path.stem.lower() for path in paths]
    for path in paths:
        if names.count(path.stem.lower()) > 1:
            raise CourseError(f"Two of these would both be written to {path.stem}.html. Rename one.")


def _views(notebooks: list[Path], view: str, folder: Path, coverage: Coverage) -> dict[Path, NotebookNode]:
    """What each notebook puts on paper. One that has nothing for this view is left out."""
    chosen = {}
    for path in notebooks:
        try:
            notebook = VIEWS[view](reading.read(path), path, coverage)
            _require_pictures(notebook, path)
        except CourseError as reason:
            raise CourseError(f"Nothing was written. {reason}") from None
        if notebook.cells:
            _require_replaceable(folder / f"{path.stem}.html", view)
            chosen[path] = notebook
        else:
            print(f"Left out {path.name}, which has no cell for a {view}.")
    return chosen


def _lecture_pages(paths: list[Path], folder: Path, coverage: Coverage) -> dict[str, str]:
    lectures = {path.stem: plans.read(path) for path in paths}  # all first, since drawing is slow
    pages = {}
    for name, lecture in lectures.items():
        _require_replaceable(folder / f"{name}.html", "lecture")
        pages[name] = deck_page.render(slides.for_class(lecture, coverage), stills.draw(lecture))
    return pages


def _has_private_answers(notebook: NotebookNode) -> bool:
    return any(parts.has_tag(cell, "check", "solution", "answer") for cell in starters.own_cells(notebook))


def _require_replaceable(file: Path, view: str) -> None:
    if not file.exists():
        return
    found = printing.view_of(file)
    if found != view:
        what = f"is a {found}, not a {view}" if found else "was not written by export, or was edited since"
        raise CourseError(f"Nothing was written. {file} {what}. Give another folder, or delete that file.")


def _require_pictures(notebook: NotebookNode, path: Path) -> None:
    for cell in notebook.cells:
        draws = any(line.startswith(("@demo(", "@figure(")) for line in cell.source.splitlines())
        if draws and cell.get("outputs") == [] and not parts.has_tag(cell, "exercise"):
            raise CourseError(
                f"{path.name}: The cell that starts {parts.first_words(cell)!r} has no picture. "
                "Run the notebook and save it."
            )
