"""Write an nbgrader course directory, and leave alone the instructor's and the students' files in it."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

import nbformat

from .. import files
from ..classroom import lessons
from ..errors import CourseError
from ..notebooks import parts, reading
from .assignment import Assignment, assignment
from .settings import configure, next_step


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=lessons.destination, metavar="DIR", help="the course directory")
    parser.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="a number, or your own notebook's path; all by default"
    )


def run(options: Namespace) -> None:
    homework(options.folder, [lessons.find(name) for name in options.lessons])


def homework(folder: Path, notebooks: list[Path]) -> None:
    """An assignment from each notebook; by default, from each lesson that has something to set."""
    folder = folder.expanduser().resolve()
    named = _by_assignment_name(notebooks or _lessons_with_tasks())
    kept = [name for name in named if any((folder / "source" / name).glob("*.ipynb"))]
    # All are made before any is written, so that a refused notebook leaves nothing half done.
    made = {}
    for name, path in named.items():
        if name not in kept:
            made[name] = assignment(path, folder / "source" / name)

    files.keep_out_of_git(folder)
    for name, new in made.items():
        _write(new, folder / "source" / name)
    for name in kept:
        print(f"Kept your source/{name}. For a new copy, move it out of source/ and run this again.")
    configure(folder)
    (folder / "submitted").mkdir(exist_ok=True)

    if any(path in lessons.all_lessons() for path in named.values()):
        print("\nThe lessons' solutions are public. For graded work, write a notebook of your own.")
    first = list(made or named)[0]
    print(next_step(folder, f"generate_assignment {first}"))


def _lessons_with_tasks() -> list[Path]:
    tags = ["exercise", "problem", "work"]
    return [path for path in lessons.all_lessons() if parts.tagged(reading.read(path), *tags)]


def _by_assignment_name(notebooks: list[Path]) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for path in notebooks:
        name = re.sub(r"[^\w-]+", "_", path.stem)  # nbgrader reads a name as a pattern, and refuses a +
        if name in named and named[name] != path:
            raise CourseError(f"{named[name]} and {path} would both be the assignment {name}. Rename one.")
        named[name] = path
    return named


def _write(new: Assignment, folder: Path) -> None:
    for name, content in new.files.items():
        files.write(folder / name, content)
    # Not the lesson's own name, or a student who saves it among the lessons would lose their work.
    files.write(folder / f"homework_{folder.name}.ipynb", nbformat.writes(new.notebook) + "\n")
    points = sum(cell.metadata.nbgrader.get("points", 0) for cell in new.notebook.cells)
    print(f"Wrote source/{folder.name}, worth {points:g} points.")
    for name in new.files:
        print(f"  Copied {name}, for the students.")
    for line in new.left_out:
        print(f"  {line}")
