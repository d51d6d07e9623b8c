"""The options that `exam` and `quiz` share: the folder, the kinds that are named, and the secret seed."""

import secrets
from argparse import ArgumentParser

from course_practice import Kind, bank
from course_practice.kinds import FREE_FORMS

from ..arguments import whole_number
from ..classroom import lessons


def add_shared_options(parser: ArgumentParser, title: str) -> None:
    parser.add_argument("folder", type=lessons.destination, metavar="DIR", help="a new folder")
    parser.add_argument(
        "lessons",
        nargs="+",
        metavar="LESSON",
        help="a number, 'appendix', or a .py file of your own questions",
    )
    parser.add_argument(
        "--seed",
        type=whole_number(0),
        default=new_seed(),
        help="to make the same files again; secret and random by default",
    )
    parser.add_argument("--title", default=title)


def named_kinds(words: list[str]) -> tuple[list[Kind], list[Kind]]:
    """All the kinds for these lessons and .py files, and those of them that come from the files."""
    names = []
    own = []
    for word in dict.fromkeys(words):  # each once, in the order given
        if word.endswith(".py"):
            own += bank.private(word)
        else:
            names.append(word)

    # To the bank, no names would mean every lesson.
    of_the_lessons = bank.kinds(names, own) if names else []
    of_the_lessons = [kind for kind in of_the_lessons if kind.form not in FREE_FORMS]
    kinds = list(dict.fromkeys(of_the_lessons + own))
    order = {name: place for place, name in enumerate(lessons.listed())}
    kinds.sort(key=lambda kind: order.get(kind.lesson, len(order)))
    return kinds, own


def new_seed() -> int:
    """Too long to be found by trying seeds against a paper."""
    smallest = 10**23  # of 24 digits
    return smallest + secrets.randbelow(9 * smallest)
