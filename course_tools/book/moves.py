"""Keep the pictures of plans' moves beside each demo's frames. A changed plan records only what is new."""

import json
import shutil
from copy import deepcopy
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from .. import files
from ..classroom.deck import in_kernel, settings
from ..notebooks import running
from . import move_frames
from .contents import Lesson, Moves

_FOLDER = "moves"  # in a demo's
_DESCRIPTION = "description.json"  # which is written last


def demo_of(cell: NotebookNode) -> dict[str, Any] | None:
    """What frames.py said of the last demo that the cell showed."""
    summaries = [output.get("metadata", {}).get("demo") for output in cell.get("outputs", [])]
    return next(filter(None, reversed(summaries)), None)


def folder_within_demo(moves: Moves) -> str:
    """It is named for all that decides its pictures, apart from what decides the demo's own."""
    settings_and_presets = [move.settings or move.name for move in moves]
    digest = sha256(json.dumps([_code(), settings_and_presets]).encode())
    return f"{_FOLDER}/{digest.hexdigest()[:12]}"


def description(lesson: Lesson, cell: NotebookNode, moves: Moves, site: Path) -> dict[str, Any]:
    """What `move_frames.write` said of these moves."""
    demo = _demo_folder(lesson, cell, site)
    if demo is None:
        return {"refusal": "Its cell makes no @demo.", "buttons": []}
    return json.loads((demo / folder_within_demo(moves) / _DESCRIPTION).read_bytes())


def record(lesson: Lesson, cell: NotebookNode, site: Path, budget: int, call: running.Call) -> None:
    """Record the moves that the cell's demo lacks. The cell has just run, in the kernel of `call`."""
    missing = _missing(lesson, cell, site)
    if missing:
        found = call(move_frames.write, missing, budget, cell.metadata.get("book", {}))
        for folder, described in found.items():
            files.write(Path(folder, _DESCRIPTION), json.dumps(described))


def lacks_any(lesson: Lesson, executed: NotebookNode, site: Path) -> bool:
    return any(_missing(lesson, cell, site) for cell in executed.cells)


def add_missing(lesson: Lesson, executed: NotebookNode, site: Path, budget: int) -> bool:
    """Run a recorded lesson as far as its new moves need. Returns whether its demos were the same again."""
    lacking = {cell.id: cell for cell in executed.cells if _missing(lesson, cell, site)}
    notebook = deepcopy(lesson.handed_out)
    last = max(place for place, cell in enumerate(notebook.cells) if cell.id in lacking)
    del notebook.cells[last + 1 :]

    def after(cell: NotebookNode, call: running.Call) -> None:
        recorded = lacking.get(cell.id)
        if recorded and call(move_frames.opens_as_recorded, str(_demo_folder(lesson, recorded, site))):
            record(lesson, recorded, site, budget, call)

    try:
        running.run(notebook, lesson.path.parent, after)
    except running.RunError:  # which the whole run will report
        return False
    return not lacks_any(lesson, executed, site)


def remove_unused(lesson: Lesson, executed: NotebookNode, site: Path) -> None:
    used = [folder for cell in executed.cells for folder in _wanted(lesson, cell, site)]
    for folder in (site / lesson.frames_folder).glob(f"*/{_FOLDER}/*"):
        if folder not in used and folder.is_dir():
            shutil.rmtree(folder)


def _demo_folder(lesson: Lesson, cell: NotebookNode, site: Path) -> Path | None:
    demo = demo_of(cell)
    return site / lesson.frames_folder / demo["name"] if demo else None


def _wanted(lesson: Lesson, cell: NotebookNode, site: Path) -> dict[Path, Moves]:
    demo = _demo_folder(lesson, cell, site)
    if demo is None:
        return {}
    return {demo / folder_within_demo(moves): moves for moves in lesson.moves.get(cell.id, [])}


def _missing(lesson: Lesson, cell: NotebookNode, site: Path) -> dict[str, Moves]:
    wanted = _wanted(lesson, cell, site)
    return {str(folder): moves for folder, moves in wanted.items() if not (folder / _DESCRIPTION).exists()}


@cache
def _code() -> list[str]:
    modules = [in_kernel, settings, move_frames]
    return [sha256(Path(str(module.__file__)).read_bytes()).hexdigest() for module in modules]
