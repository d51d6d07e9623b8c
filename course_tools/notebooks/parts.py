"""The tagged parts of a lesson, or of an instructor's notebook. Every view of it starts here."""

import re
from dataclasses import dataclass

from nbformat import NotebookNode

TAGS = [
    "setup", "check", "exercise", "starter", "hints", "solution", "problem", "answer",
    "question", "definition", "formula", "derivation", "demo", "lectern", "practice", "work", "checkpoint",
]  # fmt: skip
POINTS_TAG = re.compile(r"points?(?![a-z])", re.IGNORECASE)  # such as points:3, even if it is misspelled
_CHECK_CALL = re.compile(r"(?P<check>[\w.]+)\((?P<function>\w+)\)\s*(#.*)?")
_PYTHON_BLOCK = re.compile(r"```python\n(.*?)```", re.DOTALL)


@dataclass(frozen=True)
class Exercise:
    task: NotebookNode | None  # the Markdown cell just above the starter
    starter: NotebookNode
    hints: NotebookNode | None
    solution: NotebookNode | None

    @property
    def code(self) -> str:
        """The first fenced Python block of the solution; empty if there is none."""
        if self.solution is None:
            return ""
        block = _PYTHON_BLOCK.search(self.solution.source)
        return block[1] if block else ""


@dataclass(frozen=True)
class Problem:
    question: NotebookNode
    answer: NotebookNode | None
    figure: NotebookNode | None  # a code cell, as is the next
    answer_figure: NotebookNode | None


@dataclass(frozen=True)
class Step:
    """A step of a lab: a cell of code or text that the student writes, and that is marked by hand."""

    task: NotebookNode | None  # the Markdown cell just above
    work: NotebookNode


@dataclass(frozen=True)
class CheckCall:
    """The last line of an exercise's cell, as in `check_mae(mae)`."""

    check: str
    function: str
    line: str
    code_above: str


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def has_tag(cell: NotebookNode, *names: str) -> bool:
    """Whether the cell has any of these tags."""
    return any(name in tags(cell) for name in names)


def tagged(notebook: NotebookNode, *names: str) -> list[NotebookNode]:
    """The cells that have any of these tags, in order."""
    return [cell for cell in notebook.cells if has_tag(cell, *names)]


def is_collapsed(cell: NotebookNode) -> bool:
    return bool(cell.metadata.get("jupyter", {}).get("source_hidden"))


def practice_outputs(cell: NotebookNode) -> list[NotebookNode]:
    """Each has a panel's sample question, and in its metadata the arguments of `practice`."""
    return [output for output in cell.get("outputs", []) if "practice" in output.get("metadata", {})]


def first_words(cell: NotebookNode) -> str:
    """Enough to find the cell by."""
    line = cell.source.strip().partition("\n")[0]
    return line if len(line) <= 60 else f"{line[:59]}…"


def title(notebook: NotebookNode) -> str:
    """The heading that the notebook opens with, if any."""
    if not notebook.cells or notebook.cells[0].cell_type != "markdown":
        return ""
    first_line = notebook.cells[0].source.strip().partition("\n")[0]
    if not first_line.startswith("# "):
        return ""
    return first_line.removeprefix("# ").strip()


def check_call(starter: NotebookNode) -> CheckCall | None:
    code_above, _, line = starter.source.rstrip().rpartition("\n")
    call = _CHECK_CALL.fullmatch(line)
    if call is None:
        return None
    return CheckCall(call["check"], call["function"], line, code_above)


def exercises(notebook: NotebookNode) -> list[Exercise]:
    found = []
    for i, cell in enumerate(notebook.cells):
        if "exercise" not in tags(cell):
            continue
        following = notebook.cells[i + 1 :]
        hints = _take_first(following, "hints")
        solution = _take_first(following, "solution")
        found.append(Exercise(_text_above(notebook, i), cell, hints, solution))
    return found


def problems(notebook: NotebookNode) -> list[Problem]:
    found = []
    for i, cell in enumerate(notebook.cells):
        if "problem" not in tags(cell) or cell.cell_type != "markdown":
            continue
        following = notebook.cells[i + 1 :]
        figure = _take_first(following, "problem", "code")
        answer = _take_first(following, "answer", "markdown")
        answer_figure = _take_first(following, "answer", "code")
        found.append(Problem(cell, answer, figure, answer_figure))
    return found


def steps(notebook: NotebookNode) -> list[Step]:
    found = []
    for i, cell in enumerate(notebook.cells):
        if "work" in tags(cell):
            found.append(Step(_text_above(notebook, i), cell))
    return found


def _text_above(notebook: NotebookNode, i: int) -> NotebookNode | None:
    if i > 0 and notebook.cells[i - 1].cell_type == "markdown":
        return notebook.cells[i - 1]
    return None


def _take_first(cells: list[NotebookNode], tag: str, cell_type: str | None = None) -> NotebookNode | None:
    """Remove the first cell from the list and return it, if it has this tag and is of this type."""
    if not cells or tag not in tags(cells[0]):
        return None
    if cell_type and cells[0].cell_type != cell_type:
        return None
    return cells.pop(0)
