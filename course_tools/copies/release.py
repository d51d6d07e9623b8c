"""`release`: write a repository for students, or add to one."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..classroom import class_file
from ..classroom.repository import release


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="a number, or your own notebook and then its data files"
    )
    parser.add_argument("--solutions", nargs="+", default=[], metavar="LESSON", help="give their answers too")
    class_file.add_option(parser)


def run(options: Namespace) -> None:
    coverage = class_file.chosen(options)
    named = coverage.with_paths(options.lessons)
    solved = coverage.with_paths(options.solutions)
    release(options.folder.expanduser().resolve(), named, solved, coverage)
