"""Build the web book: the lessons and their demos as a static site."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

from course_tools import lessons, links

FRAMES = 1500


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="python -m course_utils site", description=__doc__, allow_abbrev=False)
    add = top.add_argument
    add("folder", type=lessons.destination, metavar="DIR", help="a new folder, or a site to bring up to date")
    add("lessons", nargs="*", metavar="LESSON", help="a number, a notebook's path, or 'all' (the default)")
    add("--solutions", nargs="*", metavar="LESSON", help="hold back the solutions of all but these")
    add("--frames", type=positive, default=FRAMES, help=f"how many to record of each demo ({FRAMES})")
    add("--jobs", type=positive, default=min(os.cpu_count() or 1, 4), help="lessons to record at once")
    add("--repository", help="the public repository, for links to Binder; the git remote by default")
    add("--branch", help="by default, the one in the address, or else the remote's, or main")
    add("--title", default="Lines, Lifts and Margins")
    return top


def _find(names: list[str]) -> list[Path]:
    return [path for name in names for path in lessons.find_each([] if name == "all" else [name])]


def main(argv: list[str]) -> None:
    args = parser().parse_intermixed_args(argv)
    paths = _find(args.lessons or ["all"])
    solved = paths if args.solutions is None else _find(args.solutions)
    binder: dict[Path, str | None] = dict.fromkeys(paths)
    # With no public remote there are no links to Binder. An address that was given must be right.
    with suppress(*([] if args.repository else [SystemExit])):
        spec, _, ref = links.locate(args.repository, args.branch)
        for path in paths:
            if path.parent == lessons.FOLDER:
                binder[path] = links.on_binder(spec, ref, "lab/tree", path.name)

    try:
        from .build import build  # here, so that --help is quick
    except ModuleNotFoundError as error:
        sys.exit(f"The web book needs {error.name}. Install the course with its extra, [book].")
    from .running import BuildError

    try:
        build(binder, solved, args.folder.resolve(), args.title, args.frames, args.jobs)
    except BuildError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The lessons that were finished are kept for the next run.")
    print(f'The site is in {args.folder}. To read it: python -m http.server -b 127.0.0.1 -d "{args.folder}"')
