"""Write an nbgrader course directory, and leave alone whatever is already in it."""

import re
from pathlib import Path

import nbformat

from .. import files, lessons, parts
from .assignment import assignment

_SETTINGS = """\
c.ClearSolutions.code_stub = {"python": ""}  # the starter is already in the cell
c.Execute.timeout = 60  # seconds for one cell
c.Execute.iopub_timeout = 30  # a busy machine must fail nobody
c.Autograde.sanitize_preprocessors = [
    "nbgrader.preprocessors.ClearOutput",
    "course_tools.homework.autograde.RestoreMetadata",
    "nbgrader.preprocessors.OverwriteKernelspec",
    "nbgrader.preprocessors.OverwriteCells",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.Autograde.autograde_preprocessors = [
    "course_tools.homework.autograde.ExecuteAndRecover",
    "nbgrader.preprocessors.IgnorePattern",
    "nbconvert.preprocessors.ClearMetadataPreprocessor",
    "nbgrader.preprocessors.LimitOutput",
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]
"""


def homework(folder: Path, notebooks: list[Path]) -> None:
    """An assignment from each notebook; by default, from each lesson that has something to set."""
    folder = folder.expanduser().resolve()
    if not notebooks:
        notebooks = [p for p in lessons.all_lessons() if parts.tagged(parts.read(p), "exercise", "problem")]
    named: dict[str, Path] = {}
    for path in notebooks:
        name = re.sub(r"[^\w-]+", "_", path.stem)  # nbgrader reads a name as a pattern, and refuses a +
        if named.setdefault(name, path) != path:
            raise SystemExit(f"{named[name]} and {path} would both be the assignment {name}. Rename one.")

    # All are made before any is written, so that a refused notebook leaves nothing half done.
    kept = [name for name in named if any((folder / "source" / name).glob("*.ipynb"))]
    made = {name: assignment(path) for name, path in named.items() if name not in kept}
    for name, notebook in made.items():
        # Not the lesson's own name, or a student who saves it among the lessons would lose their work.
        files.write(folder / "source" / name / f"homework_{name}.ipynb", nbformat.writes(notebook) + "\n")
        points = sum(cell.metadata.nbgrader.get("points", 0) for cell in notebook.cells)
        print(f"Wrote source/{name}, worth {points:g} points.")
    for name in kept:
        print(f"Kept your source/{name}. For a new copy, move it out of source/ and run this again.")
    _configure(folder / "nbgrader_config.py")
    (folder / "submitted").mkdir(exist_ok=True)

    if any(path.parent == lessons.FOLDER for path in named.values()):
        print("\nThe lessons' solutions are public. For graded work, write a notebook of your own.")
    print(f"Next, in {folder}, run: nbgrader generate_assignment {next(iter(made or named))}")


def _configure(path: Path) -> None:
    if not path.exists():
        files.write(path, f"c = get_config()  # noqa: F821\n\n{_SETTINGS}")
        print(f"Wrote {path.name}.")
    elif b"course_tools.homework.autograde" in path.read_bytes():
        print(f"Kept your {path.name}.")
    else:
        print(
            f"Kept your {path.name}. The assignments need these settings, so add them to it:\n\n{_SETTINGS}"
        )
