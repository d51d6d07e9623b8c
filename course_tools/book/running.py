"""Run a notebook in a kernel and record its demos, unless an earlier recording still holds."""

import json
import os
import re
import shutil
from collections.abc import Callable
from copy import deepcopy
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

import course_practice
import course_utils

from .. import files
from ..classroom import checks, students
from ..errors import CourseError
from ..notebooks import parts, running
from .recording import record_shown

HERE = Path(__file__).resolve().parent


def count_demos(notebook: NotebookNode) -> int:
    return sum(cell.source.count("@demo(") for cell in notebook.cells if cell.cell_type == "code")


def fingerprint(path: Path, frames: int, solutions: bool) -> str:
    """It changes with the notebook, the packages, the recorder, the libraries that draw, and the options."""
    code = [file for package in _packages() for file in sorted(package.rglob("*")) if file.is_file()]
    code = [file for file in code if file.suffix not in (".pyc", ".js", ".css")]
    code += [HERE / f"{name}.py" for name in ("arrangements", "grid", "recording", "running", "stops")]
    code += [Path(parts.__file__), Path(students.__file__), Path(checks.__file__)]
    libraries = [version(name) for name in ("cvxpy", "matplotlib", "numpy", "scikit-learn", "scipy")]
    digests = [sha256(file.read_bytes()).hexdigest() for file in [path, *code]]
    return sha256(repr([digests, libraries, frames, solutions]).encode()).hexdigest()[:16]


def recorded(path: Path, folder: Path, frames: int, solutions: bool) -> NotebookNode | None:
    """What `record` returned last time, if nothing can have changed since."""
    saved = folder / f"{fingerprint(path, frames, solutions)}.json"
    return nbformat.from_dict(json.loads(saved.read_bytes())) if saved.exists() else None


def record(
    path: Path, view: NotebookNode, folder: Path, frames: int, solutions: bool, advance: Callable[[], object]
) -> NotebookNode:
    """The students' view, with fresh outputs. An output that shows a demo has `demo` in its metadata.

    `folder` is published, so only `view` is run: no output can come from a cell that students do not get.
    """
    notebook, name = deepcopy(view), f"{fingerprint(path, frames, solutions)}.json"
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)

    def record_demos(cell: NotebookNode, call: running.Call) -> None:
        for output in cell.get("outputs", []):
            if widget := output.get("data", {}).get(running.WIDGET):
                settings = json.loads(json.dumps(cell.metadata.get("book", {})))
                arguments = (widget["model_id"], str(folder), frames, settings)
                output.metadata["demo"] = call(record_shown, *arguments)
                if output.metadata["demo"]:
                    advance()

    watching = "__import__('course_tools.book.watching').book.watching"
    known = tuple(map(str, [*_packages(), HERE.parent, folder]))
    start, report = new_code_cell(f"{watching}.start()"), new_code_cell(f"{watching}.report{known!r}")
    notebook.cells = [start, *notebook.cells, report]
    try:
        running.run(notebook, path.parent, record_demos)
    except running.RunError as error:
        raise CourseError(f"{path.name}: {error}") from None
    notebook.cells = notebook.cells[1:-1]
    reads_data = report.outputs or _names_a_file(notebook, path.parent)
    notebook.cells = [cell for cell in notebook.cells if not checks.is_table(cell)]
    notebook = students.for_students(notebook, path, solutions=solutions).notebook  # for its new outputs
    if not reads_data:  # last, so that an interrupted recording is never taken for a whole one
        files.write(folder / name, json.dumps(notebook))
    return notebook


def _names_a_file(notebook: NotebookNode, folder: Path) -> bool:
    """A library that is written in C may read a file without Python's knowing."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return any(os.path.isfile(folder / name) for name in re.findall(r"""["']([^"'\n]+\.\w+)["']""", code))


def _packages() -> list[Path]:
    return [Path(str(package.__file__)).parent for package in (course_utils, course_practice)]
