"""Keep a lesson's outputs beside its frames, so that the next build need not run it again."""

import json
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .. import files
from .contents import Lesson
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
    code = [sha256(file.read_bytes()).hexdigest() for file in _code_files()]
    libraries = [version(name) for name in LIBRARIES]
    everything = [lesson.handed_out, code, libraries, budget, lesson.has_solutions]
    return sha256(json.dumps(everything, sort_keys=True).encode()).hexdigest()[:16]


def _file(lesson: Lesson, site: Path, budget: int) -> Path:
    return site / lesson.frames_folder / f"{fingerprint(lesson, budget)}.json"


def _code_files() -> list[Path]:
    found = []
    for pattern in CODE:
        found += sorted(ROOT.glob(pattern))
    return [file for file in found if file.is_file() and file.suffix not in (".pyc", ".js", ".css")]
