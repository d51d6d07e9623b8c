"""The options that `exam` and `quiz` share: the folder, the questions that are named, and the secret seed."""

import secrets
from argparse import ArgumentParser, Namespace
from pathlib import Path

from course_practice import bank

from ..arguments import whole_number
from ..classroom import class_file, lessons
from ..classroom.coverage import Coverage
from ..errors import CourseError
from . import problems
from .questions import Source
from .selection import Selection, problems_of_the_class, select


def add_shared_options(parser: ArgumentParser, title: str) -> None:
    parser.add_argument("folder", nargs="?", metavar="DIR", help="a new folder; leave it out with --list")
    parser.add_argument(
        "lessons",
        nargs="*",
        metavar="LESSON",
        help="a number, 'appendix', a name from --list, a .py file of your own questions, or for an exam, "
        "a notebook with problems; by default, the class's",
    )
    parser.add_argument("--list", action="store_true", help="show the questions' names, and write nothing")
    parser.add_argument(
        "--without", action="append", default=[], metavar="NAME", help="leave this out; may be repeated"
    )
    for form, what in {"derive": "derivations", "explain": "explanations in words"}.items():
        parser.add_argument(
            f"--{form}",
            dest="free_forms",
            action="append_const",
            const=form,
            default=[],
            help=f"also ask for {what}, which a person must mark",
        )
    parser.add_argument(
        "--seed",
        type=whole_number(0),
        default=new_seed(),
        help="to make the same files again; secret and random by default",
    )
    parser.add_argument("--title", default=title)
    class_file.add_option(parser)


def folder_and_selection(options: Namespace, coverage: Coverage) -> tuple[Path, Selection]:
    if options.folder is None:
        raise CourseError("Give a new folder to write to, or --list to see the questions.")
    if _names_questions(options.folder):
        raise CourseError(f"Give the folder to write to before {options.folder}.")
    folder = lessons.destination(options.folder)
    if not options.lessons and not coverage.file:
        raise CourseError("Name the lessons, as in 2 3 5, or give a class file with --class.")
    return folder, select(options.lessons, options.without, coverage)


def _names_questions(word: str) -> bool:
    is_kind = bank.is_kind_name(word) and word.partition("/")[0] in lessons.listed()
    return is_kind or word.endswith(".py") or problems.is_name_of_one(word)


def print_list(options: Namespace, coverage: Coverage) -> None:
    """There is no DIR, so the first word is a LESSON too."""
    words = [options.folder, *options.lessons] if options.folder else []
    try:
        sources = select(words, options.without, coverage).sources
    except ValueError as error:
        raise CourseError(str(error)) from None
    if not words:
        sources += problems_of_the_class(coverage)
    print_table(sources)


def print_table(sources: list[Source]) -> None:
    """A kind's name starts with its lesson, so that column has only the numbers of all that it needs."""
    rows = [("Name", "Lesson", "Form", "Minutes", "Section", "Title")]
    for source in sources:
        needed = "+".join(map(_short_name, [source.lesson, *source.also]))
        rows.append((source.name, needed, source.form, str(source.minutes), source.section, source.title))
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip())


def _short_name(lesson: str) -> str:
    return lesson.partition("_")[0].lstrip("0") if lesson in lessons.listed() else lesson


def new_seed() -> int:
    """Too long to be found by trying seeds against a paper."""
    smallest = 10**23  # of 24 digits
    return smallest + secrets.randbelow(9 * smallest)
