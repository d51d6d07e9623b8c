"""Which kinds of question a class is asked. A release keeps this in a file beside its notebooks."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from . import bank, headings
from .kinds import Kind

FILE = "practice-class.json"
_ROOT = Path(__file__).resolve().parent.parent
NOTEBOOK_FOLDERS = [_ROOT / "notebooks", _ROOT / "course_tools/shipped/notebooks"]  # of a clone, of a wheel


@dataclass(frozen=True)
class Topics:
    """By default, the whole course."""

    title: str = ""
    lessons: list[str] | None = None  # None if there is no class
    skipped_sections: dict[str, list[str]] = field(default_factory=dict)  # by lesson
    skipped_kinds: list[str] = field(default_factory=list)

    def asked(self, kinds: Sequence[Kind]) -> list[Kind]:
        """What is left of these kinds. A public one also needs its section to be in its lesson still."""
        public = set(bank.public())
        deleted = deleted_sections(kind for kind in kinds if kind in public)
        left = []
        for kind in kinds:
            sections = self.skipped_sections.get(kind.lesson, [])
            if kind in public:
                sections = sections + deleted.get(kind.lesson, [])
            rest = kind.without(sections)
            if rest and kind.name not in self.skipped_kinds:
                left.append(rest)
        return left

    def for_practice(self, lessons: Sequence[int | str], own_kinds: list[Kind]) -> list[Kind]:
        """The kinds of a panel. With no lessons named, it has the class's."""
        kinds = bank.kinds(lessons, own_kinds)
        if not kinds:
            raise ValueError(
                "Every question of these lessons needs another lesson too. Name that one as well."
            )
        if not lessons and self.lessons is not None:
            kinds = [kind for kind in kinds if kind in own_kinds or kind.lessons.issubset(self.lessons)]
        return self.asked(kinds)

    def as_json(self) -> str:
        return json.dumps(asdict(self), indent=1, ensure_ascii=False) + "\n"


def read(folder: Path) -> Topics:
    path = folder / FILE
    if not path.exists():
        return Topics()
    try:
        return Topics(**json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        raise ValueError(f"{path} is damaged. Delete it, and update the course to get it back.") from None


def deleted_sections(kinds: Iterable[Kind]) -> dict[str, list[str]]:
    """By lesson, the sections that these kinds name and that its notebook no longer has."""
    named: dict[str, set[str]] = {}
    for kind in kinds:
        named.setdefault(kind.lesson, set()).update(kind.sections)
    deleted = {}
    for lesson, sections in named.items():
        present = _headings_of(lesson)
        missing = [section for section in sorted(sections) if headings.plain(section) not in present]
        if present and missing:
            deleted[lesson] = missing
    return deleted


def _headings_of(lesson: str) -> set[str]:
    """Empty if its notebook cannot be read, as before it is released."""
    found = set()
    for folder in NOTEBOOK_FOLDERS:
        try:
            cells = json.loads((folder / f"{lesson}.ipynb").read_bytes())["cells"]
        except (OSError, ValueError):
            continue
        for cell in cells:
            if cell["cell_type"] == "markdown":
                text = "".join(cell["source"])
                found |= {headings.plain(heading["words"]) for heading in headings.find(text)}
    return found
