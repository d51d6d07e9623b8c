"""The files beside an instructor's notebook that its students need."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode

from .checks import Unfit

_IN_CODE = re.compile(
    r"""
    \#.*      # a comment is matched so that its strings are passed over
    | (?P<quote>["']) (?P<name>.+?) (?P=quote)
    """,
    re.VERBOSE,
)
_IN_MARKDOWN = re.compile(
    r"""
    \]\( <? (?P<link>[^\s)>]+)
    | \bsrc=["'] (?P<source>[^"']+)
    """,
    re.VERBOSE,
)
_IMPORTED = re.compile(r"^\s*(?:from|import)\s+(?!course_utils\b)(\w+)", re.MULTILINE)


def named_in(cells: list[NotebookNode], folder: Path) -> list[Path]:
    """The files in the folder, other than notebooks, that these cells name in a string or a link."""
    found = []
    for cell in cells:
        for name in map(Path, _possible_names(cell)):
            is_inside = not name.anchor and ".." not in name.parts
            # Unlike Path.is_file, this takes a string that is too long for a file's name.
            if is_inside and name.suffix != ".ipynb" and os.path.isfile(folder / name):
                found.append(name)
    return found


def anywhere_named_in(cells: list[NotebookNode], folder: Path) -> list[Path]:
    """The files that code which runs in the folder names or imports, wherever they are."""
    names = []
    for cell in cells:
        if cell.cell_type == "code":
            names += _possible_names(cell)
            names += [f"{module}.py" for module in _IMPORTED.findall(cell.source)]
    paths = [folder / os.path.expanduser(name) for name in names]
    return [path for path in paths if os.path.isfile(path)]


def _possible_names(cell: NotebookNode) -> list[str]:
    if cell.cell_type == "code":
        return [match["name"] for match in _IN_CODE.finditer(cell.source) if match["name"]]
    return [unquote(match["link"] or match["source"]) for match in _IN_MARKDOWN.finditer(cell.source)]


def refuse_own_modules(code: str, folder: Path, handed_out: Path) -> None:
    """The code may import no module of the instructor's `folder` that is not in `handed_out` too."""
    for name in _IMPORTED.findall(code):
        is_own = (folder / f"{name}.py").exists() or (folder / name / "__init__.py").exists()
        is_handed_out = (handed_out / f"{name}.py").exists() or (handed_out / name).exists()
        if is_own and not is_handed_out:
            raise Unfit(
                f"It imports `{name}`, a file of your own, which neither the students nor marking would "
                "have. Put that code in a cell tagged `setup`, or `check` if it is secret."
            )
