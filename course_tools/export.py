"""Choose what goes on paper: an answer key, a handout, a worksheet, or a lecture's slides."""

from collections.abc import Callable
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from . import files, paper, parts
from .lectern import page, plans, stills

Cells = list[NotebookNode]
_SECTIONS = ("question", "definition", "problem")


def export(folder: Path, lectures: list[Path], lessons: list[Path], view: str) -> None:
    """Write one page for each plan and each lesson. `view` is a key of VIEWS."""
    if lectures and view != "key":
        raise SystemExit(f"A plan has no --{view}. Printed, its slides show no notes and no replies.")
    stems = [path.stem.lower() for path in lectures + lessons]
    if twice := [path.stem for path in lectures + lessons if stems.count(path.stem.lower()) > 1]:
        raise SystemExit(f"Two of these would both be written to {twice[0]}.html. Rename one.")
    chosen, pages = {}, {}  # all are made first, so that a refusal leaves no half-written folder
    for lesson in lessons:
        notebook = parts.read(lesson)
        if view == "worksheet":
            remedy = "`setup` (for text at the top) or `problem`"
            for line in parts.left_out(notebook, _for_worksheet(notebook.cells), remedy):
                print(f"{lesson.name}: {line}")
        try:
            notebook.cells = VIEWS[view](notebook)
            _require_pictures(notebook.cells)
        except SystemExit as reason:
            raise SystemExit(f"Nothing was written. {lesson.name}: {reason}") from None
        if notebook.cells:
            _require_own(folder / f"{lesson.stem}.html", view)
            chosen[lesson] = notebook
        else:
            print(f"Left out {lesson.name}, which has no cell for a {view}.")
    for plan, lecture in {plan: plans.read(plan) for plan in lectures}.items():
        _require_own(folder / f"{plan.stem}.html", "lecture")
        pages[plan.stem] = page.render(lecture, stills.draw(lecture))
    if not chosen and not pages:
        raise SystemExit(
            "Nothing was written. A worksheet takes cells tagged question, definition or problem."
        )

    for lesson, notebook in chosen.items():
        pages[lesson.stem] = paper.render(notebook, lesson, view, neighbors={path.stem for path in chosen})
    for name, text in pages.items():
        files.write(folder / f"{name}.html", text)
    print(f"Wrote {len(pages)} page{'s' * (len(pages) > 1)} to {folder}.")


def _require_own(file: Path, view: str) -> None:
    if file.exists() and (found := paper.view_of(file)) != view:
        what = f"is a {found}, not a {view}" if found else "was not written by export, or was edited since"
        raise SystemExit(f"Nothing was written. {file} {what}. Give another folder, or delete that file.")


def _require_pictures(cells: Cells) -> None:
    for cell in cells:
        draws = any(line.startswith(("@demo(", "@figure(")) for line in cell.source.splitlines())
        if draws and cell.get("outputs") == [] and "exercise" not in parts.tags(cell):
            words = parts.first_words(cell)
            raise SystemExit(f"The cell that starts {words!r} has no picture. Run the notebook and save it.")


def _key(notebook: NotebookNode) -> Cells:
    for cell in parts.tagged(notebook, "exercise"):
        if cell.cell_type == "code":
            cell.outputs = []  # the verdict on an empty starter
    return notebook.cells


def _handout(notebook: NotebookNode) -> Cells:
    notebook = parts.for_students(notebook, solutions=False)
    for cell in parts.tagged(notebook, "question"):
        option = (
            '- <span class="option"></span>{}' if len(parts.folds(cell)) > 1 else ""
        )  # or it is the answer
        parts.replace_folds(cell, option.format)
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
