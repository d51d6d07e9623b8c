"""The options of `exam` and `quiz`."""

import argparse
from collections.abc import Callable

from .. import lessons


def _whole(low: int, high: float) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            limit = f" to {high}" if high < float("inf") else " up"
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low}{limit}")
        return int(text)

    return number


def add_options(command: argparse.ArgumentParser, name: str) -> None:
    add = command.add_argument
    add("folder", type=lessons.destination, metavar="DIR", help="a new folder")
    add(
        "lessons",
        nargs="+",
        metavar="LESSON",
        help="a number, 'appendix', or a .py file of your own questions",
    )
    if name == "exam":
        add("--versions", type=_whole(1, 30), default=1, help="papers with different numbers (1)")
        add("--minutes", type=_whole(1, 600), default=50, help="how long it should take (50)")
    else:
        add("--variants", type=_whole(1, 200), default=20, help="of each kind of question (20)")
    add(
        "--seed",
        type=_whole(0, float("inf")),
        help="to make the same files again; secret and random by default",
    )
    add("--title", default=name.title())


def run(args: argparse.Namespace) -> None:
    from .drawing import named_kinds, new_seed

    folder, seed = args.folder, new_seed() if args.seed is None else args.seed
    try:
        kinds, own = named_kinds(args.lessons)
        if args.command == "exam":
            from .exam import exam

            exam(folder, kinds, own, args.versions, args.minutes, seed, args.title)
        else:
            from .quiz import quiz

            quiz(folder, kinds, args.variants, seed, args.title)
    except ModuleNotFoundError as error:
        raise SystemExit(f"This needs {error.name}. Install the course with its extra, [quiz].") from None
    except ValueError as error:
        raise SystemExit(f"Nothing was written. {error}") from None
