"""Keep what is slow to work out in the site, under a fingerprint of all that it depends on."""

import json
import sys
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from importlib.metadata import distributions, version
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_practice import bank
from course_practice.topics import deleted_sections

from .. import files
from ..notebooks import reading
from .contents import Lesson
from .exercises import Needs, find_needs
from .folders import ROOT

# The code that runs a lesson, and the code that decides what is kept of it.
CODE = [
    "course_utils/**/*",
    "course_practice/**/*",
    "course_tools/notebooks/*",
    "course_tools/classroom/*",
    "course_tools/book/arrangements.py",
    "course_tools/book/executing.py",
    "course_tools/book/frames.py",
    "course_tools/book/grid.py",
    "course_tools/book/stops.py",
]
LIBRARIES = ["cvxpy", "matplotlib", "numpy", "scikit-learn", "scipy"]


def save(lesson: Lesson, site: Path, budget: int, executed: NotebookNode) -> None:
    files.write(_file(lesson, site, budget), json.dumps(executed))


def load(lesson: Lesson, site: Path, budget: int) -> NotebookNode | None:
    """What was saved, if nothing that it depends on has changed."""
    file = _file(lesson, site, budget)
    if not file.exists():
        return None
    return nbformat.from_dict(json.loads(file.read_bytes()))


def fingerprint(lesson: Lesson, budget: int) -> str:
    """It changes with the students' view, the course's code, the libraries that draw, and the options."""
    libraries = [version(name) for name in LIBRARIES]
    return _digest(lesson.handed_out, _code(CODE), libraries, budget, lesson.has_solutions, _deleted())


def needs_of(lesson: Lesson, site: Path) -> dict[str, Needs]:
    """`find_needs`, kept among the lesson's frames, so that it goes with them if the lesson reads data."""
    whole = reading.read(lesson.path)
    stamp = strict_fingerprint(whole, lesson.handed_out)
    file = site / lesson.frames_folder / "needs.json"
    kept = json.loads(file.read_bytes()) if file.exists() else {}
    if stamp in kept:
        return {cell_id: Needs(**fields) for cell_id, fields in kept[stamp].items()}
    needs = find_needs(whole, lesson.handed_out)
    files.write(file, json.dumps({stamp: {cell_id: asdict(one) for cell_id, one in needs.items()}}))
    return needs


def strict_fingerprint(*inputs: object) -> str:
    """For what is quicker to make than frames. It changes with any of the builder's code, or any library."""
    return _digest(_tools(), *inputs)


@cache
def _tools() -> str:
    libraries = sorted(f"{library.name} {library.version}" for library in distributions())
    return _digest(_code([*CODE, "course_tools/book/*.py"]), libraries, sys.version)


@cache
def _deleted() -> dict[str, list[str]]:
    """The sections that no practice panel asks about any more."""
    return deleted_sections(bank.public())


def _digest(*everything: object) -> str:
    return sha256(json.dumps(everything, sort_keys=True).encode()).hexdigest()[:16]


def _file(lesson: Lesson, site: Path, budget: int) -> Path:
    return site / lesson.frames_folder / f"{fingerprint(lesson, budget)}.json"


def _code(patterns: list[str]) -> list[str]:
    """A hash of each file."""
    found = []
    for pattern in patterns:
        found += sorted(ROOT.glob(pattern))
    code = [file for file in found if file.is_file() and file.suffix not in (".pyc", ".js", ".css")]
    return [sha256(file.read_bytes()).hexdigest() for file in code]
