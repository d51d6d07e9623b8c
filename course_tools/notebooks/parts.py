"""Read a lesson, or an instructor's notebook, into its tagged parts. Every view of it starts here."""

import html
import re
from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..errors import CourseError

_FOLD = re.compile(r"<details[^>]*>\s*(?:<summary[^>]*>(.*?)</summary>)?(.*?)(?:</details>)?", re.DOTALL)
_FOLDED_PICTURE = re.compile(r'</summary><img src="data:image/png;base64,([^"]+)" alt="([^"]*)"></details>')


@dataclass(frozen=True)
class Exercise:
    task: NotebookNode | None  # the Markdown cell just above the starter
    starter: NotebookNode
    hints: NotebookNode | None
    solution: NotebookNode | None

    @property
    def code(self) -> str:
        """The first fenced Python block of the solution; empty if there is none."""
        found = self.solution and re.search(r"```python\n(.*?)```", self.solution.source, re.DOTALL)
        return found[1] if found else ""


@dataclass(frozen=True)
class Problem:
    question: NotebookNode
    answer: NotebookNode | None
    figure: NotebookNode | None  # a code cell, as is the next
    answer_figure: NotebookNode | None


class Unreadable(CourseError):
    """A file that is not a notebook. Unless it is caught, the command ends with its message."""


def read(path: Path) -> NotebookNode:
    return parse(path.read_bytes(), path)


def parse(data: bytes, path: Path) -> NotebookNode:
    """Every cell has an id, even if the editor that saved the file knows of none."""
    try:
        notebook = nbformat.convert(nbformat.reader.reads(data.decode("utf-8-sig")), 4)
        notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
        taken = set()
        for number, cell in enumerate(notebook.cells):
            cell.id = cell.get("id") or cell.metadata.get("id") or f"cell-{number}"
            cell.id += f"-{number}" * (cell.id in taken)
            taken.add(cell.id)
        nbformat.validator.validate(notebook, relax_add_props=True)
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise Unreadable(f"{path} cannot be read as a notebook: {cause}.") from None
    return notebook


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def tagged(notebook: NotebookNode, *names: str) -> list[NotebookNode]:
    """The cells that have any of these tags, in order."""
    return [cell for cell in notebook.cells if set(names) & set(tags(cell))]


def first_words(cell: NotebookNode) -> str:
    """Enough to find the cell by."""
    line = cell.source.strip().partition("\n")[0]
    return line if len(line) <= 60 else f"{line[:59]}…"


def title(notebook: NotebookNode) -> str:
    """The heading that the notebook opens with, if any."""
    first = [cell.source.strip() for cell in notebook.cells[:1] if cell.cell_type == "markdown"]
    return first[0].partition("\n")[0][2:].strip() if first and first[0].startswith("# ") else ""


def is_collapsed(cell: NotebookNode) -> bool:
    return bool(cell.metadata.get("jupyter", {}).get("source_hidden"))


def folds(cell: NotebookNode) -> list[tuple[str, str]]:
    """The summary and the body of each <details>: a question's options, the hints, or an answer."""
    return [((fold[1] or "").strip(), fold[2].strip()) for fold in _outermost_folds(cell.source)]


def replace_folds(cell: NotebookNode, by_summary: Callable[[str], str | None]) -> None:
    """Put other text in the place of each <details>, or keep it where `by_summary` gives None."""
    for fold in reversed(_outermost_folds(cell.source)):
        if (text := by_summary((fold[1] or "").strip())) is not None:
            cell.source = f"{cell.source[: fold.start()]}\n\n{text}\n\n{cell.source[fold.end() :]}"


def _outermost_folds(source: str) -> list[re.Match[str]]:
    """One that is never closed runs to the end."""
    spans: list[list[int]] = []
    depth = 0
    for tag in re.finditer(r"(?s:```.*?```)|`[^`\n]*`|<(/?)details\b[^>]*>", source):
        if tag[1] == "":
            spans += [] if depth else [[tag.start(), len(source)]]
            depth += 1
        elif tag[1] and depth:
            depth -= 1
            spans[-1][1] = len(source) if depth else tag.end()
    return [fold for start, end in spans if (fold := _FOLD.fullmatch(source, start, end))]


def exercises(notebook: NotebookNode) -> list[Exercise]:
    found = []
    for i, cell in enumerate(notebook.cells):
        if "exercise" in tags(cell):
            above = notebook.cells[i - 1] if i and notebook.cells[i - 1].cell_type == "markdown" else None
            hints = _at(notebook, i + 1, "hints")
            found.append(Exercise(above, cell, hints, _at(notebook, i + (2 if hints else 1), "solution")))
    return found


def problems(notebook: NotebookNode) -> list[Problem]:
    found = []
    for i, cell in enumerate(notebook.cells):
        if "problem" in tags(cell) and cell.cell_type == "markdown":
            figure = _at(notebook, i + 1, "problem", "code")
            answer = _at(notebook, i + 1 + bool(figure), "answer", "markdown")
            drawn = _at(notebook, i + 1 + bool(figure) + bool(answer), "answer", "code")
            found.append(Problem(cell, answer, figure, drawn))
    return found


def picture(output: NotebookNode) -> tuple[bytes, str] | None:
    """The PNG that an output shows, folded or not, and its alt text."""
    data = output.get("data", {})
    if found := _FOLDED_PICTURE.search(data.get("text/html", "")):
        return b64decode(found[1]), html.unescape(found[2])
    if "image/png" not in data:
        return None
    alt = output.metadata.get("image/png", {}).get("alt") or data.get("text/plain", "Figure")
    return b64decode(data["image/png"]), alt


def is_folded_picture(data: dict[str, str]) -> bool:
    return bool(_FOLDED_PICTURE.search(data.get("text/html", "")))


def pictures(cell: NotebookNode) -> list[tuple[bytes, str]]:
    return [found for output in cell.get("outputs", []) if (found := picture(output))]


def _at(notebook: NotebookNode, i: int, tag: str, kind: str | None = None) -> NotebookNode | None:
    """Cell i, if it has this tag and is of this kind."""
    cells = notebook.cells[i : i + 1]
    return next((cell for cell in cells if tag in tags(cell) and kind in (None, cell.cell_type)), None)
