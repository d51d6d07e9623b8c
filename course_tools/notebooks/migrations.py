"""What is needed to open the work that users stored with earlier editions."""

import json
import re
from pathlib import Path

from nbformat import NotebookNode

from .stamps import Hashes

# Where the advice of earlier editions, or of the changelog, has left worked copies within a student's folder.
_OLD_PLACES = ["notebooks*", "edition-2", "notebooks*/edition-2"]
_RENAMED_CHECKS = {"widest_line": "max_margin"}  # since the first edition
_OLD_MARKING_STEPS = "course_utils.commands._autograde"  # in the second edition


def earlier_editions(lesson: str) -> list[Hashes]:
    """The lesson's cells in each earlier edition, oldest first.

    The first two editions had no stamps, and the third kept no memory beside them.
    """
    stored = json.loads(Path(__file__).with_name("editions.json").read_bytes())
    editions = []
    for line in stored.get(lesson, []):
        editions.append(dict(entry.split(":") for entry in line.split()))
    return editions


def find_legacy_copies(copy: Path) -> list[Path]:
    """The files of the same name in the places where earlier editions had students work."""
    found = []
    for place in _OLD_PLACES:
        found += sorted(copy.parent.glob(f"{place}/{copy.name}"))
    return found


def rename_checks(cell: NotebookNode) -> None:
    """Make a student's code call each check by today's name."""
    for old, new in _RENAMED_CHECKS.items():
        cell.source = re.sub(rf"\bcheck\.{old}\b", f"check.{new}", cell.source)


def has_second_edition_settings(settings: str) -> bool:
    return _OLD_MARKING_STEPS in settings


def rename_marking_steps(settings: str) -> str:
    """The text of the second edition's nbgrader_config.py, with today's names for the steps of marking."""
    steps = "course_tools.homework.autograde"
    settings = settings.replace(_OLD_MARKING_STEPS, steps)
    return settings.replace("nbgrader.preprocessors.SaveAutoGrades", f"{steps}.SaveAndFlag")
