"""What a student may see of a notebook."""

import re
from copy import deepcopy

from nbformat import NotebookNode

from ..errors import CourseError
from ..notebooks import folds, pictures, stamps
from ..notebooks.parts import first_words, tagged, tags, title
from ..notebooks.reading import read
from . import lessons

_NOT_CODE = re.compile(r"""#[^\n]*|("{3}|'{3}|"|').*?\1|(?<=[\w)\]])\[[^][]*\]""", re.DOTALL)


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
        cell.outputs = [out for out in cell.outputs if not pictures.is_folded(out.get("data", {}))]
    elif "question" not in tags(cell):
        answer = r"(?!.*hint)" if "problem" in tags(cell) else r"(<\w+>|\W)*(worked )?(answer|solution)"
        folds.replace(cell, lambda summary: "" if re.match(answer, summary, re.IGNORECASE) else None)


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
    raise CourseError(
        f"The exercise that starts {first_words(answered)!r} has no `...` left, so it may hold an answer. "
        "Put its starter back and save. If students should get it as it is, tag it `starter` too."
    )
