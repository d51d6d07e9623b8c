"""What a book is made of."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode

from ..classroom.coverage import Coverage
from ..classroom.deck.slides import Lecture, Move
from ..notebooks import parts
from .exercises import Needs

STEPS_PAGE = "run-the-notebooks"
LECTURES_PAGE = "lecture-slides"
ZIP = "course.zip"
_BOLD_QUESTION = re.compile(r"^\*\*(.+\?)\*\*$", re.MULTILINE)

Moves = tuple[Move, ...]  # what a lecture has done to a demo, up to one of its slides


@dataclass(frozen=True)
class Lesson:
    path: Path
    handed_out: NotebookNode  # the students' view. The page, the download and the frames all come from it
    has_solutions: bool
    binder: str | None
    moves: dict[str, list[Moves]] = field(default_factory=dict)  # by the id of the demo's cell

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def download(self) -> str:
        return f"notebooks/{quote(self.path.name)}"

    @property
    def frames_folder(self) -> str:
        return f"frames/{self.name}"

    @property
    def title(self) -> str:
        return parts.title(self.handed_out) or self.name

    @property
    def question(self) -> str:
        """The one in bold under its title, if there is one."""
        if not parts.title(self.handed_out):
            return ""
        found = _BOLD_QUESTION.search(self.handed_out.cells[0].source)
        return found[1] if found else ""


@dataclass(frozen=True)
class Book:
    title: str
    lessons: list[Lesson]
    folder: Path  # where its files are being written
    frames: int  # of each demo
    has_zip: bool
    needs: dict[str, dict[str, Needs]]  # by lesson and exercise; empty if the pages have no Python
    coverage: Coverage
    site: Path  # where they will go, and where the last build's still are
    lectures: dict[Path, Lecture] = field(default_factory=dict)  # by their plans

    @property
    def names(self) -> set[str]:
        return {lesson.name for lesson in self.lessons}

    def save(self, name: str, data: bytes) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
