"""The options that `exam` and `quiz` share: the folder, the kinds that are named, and the secret seed."""

import secrets
from argparse import ArgumentParser
from pathlib import Path

from course_practice import Kind, bank, topics

from ..arguments import whole_number
from ..classroom import class_file, lessons
from ..classroom.coverage import Coverage


def add_shared_options(parser: ArgumentParser, title: str) -> None:
    parser.add_argument("folder", type=lessons.destination, metavar="DIR", help="a new folder")
    parser.add_argument(
        "lessons",
        nargs="*",
        metavar="LESSON",
        help="a number, 'appendix', or a .py file of your own questions; by default, the class's",
    )
    parser.add_argument(
        "--seed",
        type=whole_number(0),
        default=new_seed(),
        help="to make the same files again; secret and random by default",
    )
    parser.add_argument("--title", default=title)
    class_file.add_option(parser)


def named_kinds(words: list[str], coverage: Coverage) -> tuple[list[Kind], list[Kind]]:
    """The kinds to ask for these lessons and .py files, and those of them that the instructor wrote."""
    if not words and not coverage.file:
        raise ValueError("Name the lessons, as in 2 3 5, or give a class file with --class.")
    names = [word for word in words if not word.endswith(".py")]
    named_files = [Path(word).expanduser().resolve() for word in words if word.endswith(".py")]
    if not words:
        names = [path.stem for path in coverage.notebooks if path.stem in bank.titles()]
        named_files = coverage.question_files

    own = []
    kinds = []
    for file in dict.fromkeys([*named_files, *coverage.question_files]):  # each once, in the order given
        in_file = bank.private(file)
        own += in_file
        if file in named_files:  # or else its kinds come only with their lessons
            kinds += in_file
    if names:  # to the bank, no names would mean every lesson
        kinds = list(dict.fromkeys(bank.kinds(names, own) + kinds))
    if not words:
        kinds = _without_untaught(kinds, coverage)
    order = {name: place for place, name in enumerate(lessons.listed())}
    kinds.sort(key=lambda kind: order.get(kind.lesson, len(order)))

    _mention_deleted([kind for kind in kinds if kind not in own])
    kinds = coverage.topics().asked(kinds)
    if not kinds:
        raise ValueError("These lessons have no question that is part of this class.")
    own_names = {kind.name for kind in own}
    return kinds, [kind for kind in kinds if kind.name in own_names]


def _without_untaught(kinds: list[Kind], coverage: Coverage) -> list[Kind]:
    """A file of questions may serve several classes."""
    untaught = [kind for kind in kinds if coverage.lacks_lesson_for(kind)]
    for kind in untaught:
        print(f"{kind.name} is left out, since it needs a lesson that the class does not have.")
    return [kind for kind in kinds if kind not in untaught]


def _mention_deleted(public_kinds: list[Kind]) -> None:
    """A heading that was only reworded counts as deleted too, which should not go unnoticed."""
    for lesson, sections in topics.deleted_sections(public_kinds).items():
        for section in sections:
            print(f"{lesson} no longer has the section {section!r}, so nothing is asked about it.")


def new_seed() -> int:
    """Too long to be found by trying seeds against a paper."""
    smallest = 10**23  # of 24 digits
    return smallest + secrets.randbelow(9 * smallest)
