"""Choose what goes on paper: an answer key, a handout or a worksheet."""

import re
from collections.abc import Callable
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from . import parts
from .paper import render

Cells = list[NotebookNode]


def export(folder: Path, lessons: list[Path], view: str) -> None:
    """Write one page for each lesson. `view` is a key of VIEWS."""
    if folder.suffix == ".ipynb":
        raise SystemExit(f"Give the folder to write to first, as in: export pages {folder}")
    chosen = {}
    for lesson in lessons:  # all are read first, so that a refusal leaves no half-written folder
        if [other.stem for other in lessons].count(lesson.stem) > 1:
            raise SystemExit(
                f"Two of these notebooks would both be written to {lesson.stem}.html. Rename one."
            )
        notebook = parts.read(lesson)
        notebook.cells = VIEWS[view](notebook)
        if notebook.cells:
            chosen[lesson] = notebook
        else:
            print(f"Left out {lesson.name}, which has no cell for a {view}.")
    if not chosen:
        raise SystemExit(
            "Nothing was written. A worksheet takes cells tagged question, definition or problem."
        )

    folder.mkdir(parents=True, exist_ok=True)
    for lesson, notebook in chosen.items():
        page = render(notebook, lesson, view, neighbors={path.stem for path in chosen})
        (folder / f"{lesson.stem}.html").write_text(page, encoding="utf-8")
    print(f"Wrote {len(chosen)} page{'s' * (len(chosen) > 1)} to {folder}.")


def _key(notebook: NotebookNode) -> Cells:
    for cell in parts.tagged(notebook, "exercise"):
        if cell.cell_type == "code":
            cell.outputs = []  # the verdict on an empty starter
    return notebook.cells


def _handout(notebook: NotebookNode) -> Cells:
    for cell in parts.tagged(notebook, "question", "problem"):
        if cell.cell_type != "markdown":
            continue
        options = [summary for summary, _ in parts.folds(cell)] if "question" in parts.tags(cell) else []
        before, *after = re.split(r"<details.*</details>|<details.*", cell.source, flags=re.DOTALL)
        cell.source = "\n\n".join([before, "\n".join(f"- {option}" for option in options), *after])
    return [cell for cell in _key(notebook) if not {"solution", "answer"} & set(parts.tags(cell))]


def _worksheet(notebook: NotebookNode) -> Cells:
    """The lesson's own headings are left out, and the questions come first: what follows one answers it."""
    text = [c for c in _handout(notebook) if c.cell_type == "markdown" or "problem" in parts.tags(c)]
    cells = []
    for tag in ("question", "definition", "problem"):
        if found := [cell for cell in text if tag in parts.tags(cell)]:
            cells += [new_markdown_cell(f"## {tag.title()}s"), *found]
    title = re.match(r"# .*", text[0].source) if cells else None
    return [new_markdown_cell(title[0]), *cells] if title else cells


VIEWS: dict[str, Callable[[NotebookNode], Cells]] = {
    "key": _key,
    "handout": _handout,
    "worksheet": _worksheet,
}
