"""How `collect` and `hand-back` are told which assignment is meant."""

from argparse import ArgumentParser
from pathlib import Path

from ..errors import CourseError


def add_assignment_options(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the course directory")
    parser.add_argument("assignment", metavar="ASSIGNMENT", help="its name under source/")


def check_assignment(course: Path, assignment: str) -> None:
    names = sorted(path.name for path in course.glob("source/*/"))
    if assignment not in names:
        raise CourseError(f"{course} has no assignment {assignment!r}. It has: {', '.join(names) or 'none'}.")
