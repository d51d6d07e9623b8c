"""Write an nbgrader course directory, and leave alone the instructor's and the students' files in it."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

import nbformat

from .. import files
from ..classroom import lessons
from ..errors import CourseError
from ..notebooks import parts, reading
from .assignment import assignment
from .settings import configure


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
    if not notebooks:
        notebooks = [p for p in lessons.all_lessons() if parts.tagged(reading.read(p), "exercise", "problem")]
    named: dict[str, Path] = {}
    for path in notebooks:
        name = re.sub(r"[^\w-]+", "_", path.stem)  # nbgrader reads a name as a pattern, and refuses a +
        if named.setdefault(name, path) != path:
            raise CourseError(f"{named[name]} and {path} would both be the assignment {name}. Rename one.")

    # All are made before any is written, so that a refused notebook leaves nothing half done.
    kept = [name for name in named if any((folder / "source" / name).glob("*.ipynb"))]
    made = {
        name: assignment(path, folder / "source" / name) for name, path in named.items() if name not in kept
    }
    for name, one in made.items():
        for relative, content in one.files.items():
            files.write(folder / "source" / name / relative, content)
        # Not the lesson's own name, or a student who saves it among the lessons would lose their work.
        files.write(folder / "source" / name / f"homework_{name}.ipynb", nbformat.writes(one.notebook) + "\n")
        points = sum(cell.metadata.nbgrader.get("points", 0) for cell in one.notebook.cells)
        print(f"Wrote source/{name}, worth {points:g} points.")
        for line in [*(f"Copied {file}, for the students." for file in one.files), *one.left_out]:
            print(f"  {line}")
    for name in kept:
        print(f"Kept your source/{name}. For a new copy, move it out of source/ and run this again.")
    configure(folder)
    (folder / "submitted").mkdir(exist_ok=True)

    if any(path.parent == lessons.FOLDER for path in named.values()):
        print("\nThe lessons' solutions are public. For graded work, write a notebook of your own.")
    print(f"Next, in {folder}, run: nbgrader generate_assignment {next(iter(made or named))}")
