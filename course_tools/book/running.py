"""Run a notebook in a kernel and record its demos, unless an earlier recording still holds."""

import json
import shutil
from collections.abc import Callable
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import nbformat
from nbformat import NotebookNode

import course_utils
from course_tools import files, parts, running

HERE = Path(__file__).resolve().parent


class BuildError(Exception):
    """Something that the builder's user can mend."""


def count_demos(notebook: NotebookNode) -> int:
    return sum(cell.source.count("@demo(") for cell in notebook.cells if cell.cell_type == "code")


def fingerprint(path: Path, frames: int) -> str:
    """It changes with the notebook, the package, the recorder, the libraries that draw, and the budget."""
    package = Path(course_utils.__file__).parent
    code = [file for file in sorted(package.rglob("*")) if file.suffix in (".py", ".csv", ".mplstyle")]
    code += [HERE / f"{name}.py" for name in ("recording", "running", "states", "stops")]
    libraries = [version(name) for name in ("cvxpy", "matplotlib", "numpy", "scikit-learn", "scipy")]
    digests = [sha256(file.read_bytes()).hexdigest() for file in [path, *code]]
    return sha256(repr([digests, libraries, frames]).encode()).hexdigest()


def recorded(path: Path, folder: Path, frames: int) -> NotebookNode | None:
    """What `record` returned last time, if nothing has changed since."""
    saved = folder / f"{fingerprint(path, frames)[:16]}.json"
    return nbformat.from_dict(json.loads(saved.read_bytes())) if saved.exists() else None


def record(path: Path, folder: Path, frames: int, advance: Callable[[], object]) -> NotebookNode:
    """The notebook with fresh outputs. An output that shows a demo has `demo`, a summary, in its metadata."""
    notebook, name = parts.read(path), f"{fingerprint(path, frames)[:16]}.json"
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)

    def record_demos(cell: NotebookNode, ask: running.Ask) -> None:
        for output in cell.get("outputs", []):
            if widget := output.get("data", {}).get(running.WIDGET):
                settings = json.loads(json.dumps(cell.metadata.get("book", {})))
                arguments = (widget["model_id"], str(folder), frames, settings)
                code = f"__import__('course_tools.book.recording').book.recording.record_shown{arguments!r}"
                output.metadata["demo"] = json.loads(ask(code).splitlines()[-1])
                if output.metadata["demo"]:
                    advance()

    try:
        running.run(notebook, path.parent, record_demos)
    except running.RunError as error:
        raise BuildError(f"{path.name}: {error}") from None
    # Last, so that an interrupted recording is never taken for a whole one.
    files.write(folder / name, json.dumps(notebook))
    return notebook
