"""Read a lesson, or an instructor's notebook, into its tagged parts. Every view of it starts here."""

import html
import re
from base64 import b64decode
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from . import lessons, stamps

_FOLD = re.compile(r"<details[^>]*>\s*(?:<summary[^>]*>(.*?)</summary>)?(.*?)(?:</details>)?", re.DOTALL)
_NOT_CODE = re.compile(r"""#[^\n]*|("{3}|'{3}|"|').*?\1|(?<=[\w)\]])\[[^][]*\]""", re.DOTALL)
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


class Unreadable(SystemExit):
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


def for_students(notebook: NotebookNode, solutions: bool) -> NotebookNode:
    """A copy that may be handed out: with no private cell, and with each exercise at its starter."""
    copy = deepcopy(notebook)
    copy.cells = [cell for cell in copy.cells if not is_withheld(cell, solutions)]
    copy.metadata.pop("widgets", None)  # their saved state may come from any cell
    for cell in [] if solutions else copy.cells:
        _drop_folded_answers(cell)
    handed_out = stamps.handed_out(notebook) or {}
    for cell in tagged(copy, "exercise"):
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            is_starter = handed_out.get(cell.get("id", "")) == stamps.digest(cell) or "starter" in tags(cell)
            if not is_starter and not has_blank(cell.source):
                cell.source = _starter(cell)
    return stamps.stamp(copy) if handed_out and all("id" in cell for cell in copy.cells) else copy


def is_withheld(cell: NotebookNode, solutions: bool) -> bool:
    return bool(set(tags(cell)) & ({"check"} if solutions else {"check", "solution", "answer"}))


def has_blank(code: str) -> bool:
    """Whether a `...` is left to fill in. One in a comment, a string or an index is no blank."""
    return "..." in _NOT_CODE.sub("", code)


def left_out(notebook: NotebookNode, kept: list[NotebookNode], remedy: str) -> list[str]:
    """A line for each cell that is not among `kept`, and whose tags do not say that it is private.

    `remedy` names the tag that would keep it. The course's own lessons are written to lose their prose.
    """
    ours, places = stamps.handed_out(notebook) or {}, {id(cell) for cell in kept}
    lines = []
    for cell in notebook.cells:
        is_private = is_withheld(cell, solutions=False) or "hints" in tags(cell)
        if id(cell) in places or is_private or ours.get(cell.get("id")) == stamps.digest(cell):
            continue
        # Every view keeps the title, but not what follows it in its cell.
        has_title = cell is notebook.cells[0] and title(notebook)
        text = cell.source.strip().partition("\n")[2] if has_title else cell.source
        if words := first_words(NotebookNode(source=text)):
            what = "the text under the title, which" if has_title else "the cell that"
            lines.append(f"Left out {what} starts {words!r}. To keep it, tag it {remedy}.")
    return lines


def _drop_folded_answers(cell: NotebookNode) -> None:
    """Those that have no cell of their own: any fold of a problem but a hint, and any named as an answer."""
    if cell.cell_type == "code":
        cell.outputs = [out for out in cell.outputs if not is_folded_picture(out.get("data", {}))]
    elif "question" not in tags(cell):
        answer = r"(?!.*hint)" if "problem" in tags(cell) else r"(<\w+>|\W)*(worked )?(answer|solution)"
        replace_folds(cell, lambda summary: "" if re.match(answer, summary, re.IGNORECASE) else None)


def _starter(answered: NotebookNode) -> str:
    """The starter of the course's exercise that has this cell's id and calls the same check."""
    for path in lessons.all_lessons():
        source = lessons.ROOT / "lessons" / f"{path.stem}.md"
        if source.is_file():  # read as text, since only authors have Jupytext
            fence = rf'^```python [^\n]*\bid="{re.escape(answered.get("id", ""))}"[^\n]*\n(.+?)\n```$'
            starters = re.findall(fence, source.read_text(encoding="utf-8-sig"), re.DOTALL | re.MULTILINE)
        else:
            built = read(path)
            digest = (stamps.handed_out(built) or {}).get(answered.get("id", ""))
            starters = [cell.source for cell in built.cells if stamps.digest(cell) == digest]
        for starter in starters:
            if starter.splitlines()[-1].partition("(")[0] in answered.source:
                return starter
    raise SystemExit(
        f"The exercise that starts {first_words(answered)!r} has no `...` left, so it may hold an answer. "
        "Put its starter back and save. If students should get it as it is, tag it `starter` too."
    )


def _at(notebook: NotebookNode, i: int, tag: str, kind: str | None = None) -> NotebookNode | None:
    """Cell i, if it has this tag and is of this kind."""
    cells = notebook.cells[i : i + 1]
    return next((cell for cell in cells if tag in tags(cell) and kind in (None, cell.cell_type)), None)
