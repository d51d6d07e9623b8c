"""`site`: build the web book, which is the lessons and their demos as a static site."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..arguments import whole_number
from ..classroom import addresses, lessons
from ..errors import CourseError
from .build import build

FRAMES = 1500


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=lessons.destination, metavar="DIR", help="a new folder, or a site to bring up to date")
    add("lessons", nargs="*", metavar="LESSON", help="a number, a notebook's path, or 'all' (the default)")
    add(
        "--solutions",
        nargs="*",
        metavar="LESSON",
        help="give the solutions of only these. Your own notebook's go out only if it is named here",
    )
    add("--frames", type=whole_number(1), default=FRAMES, help=f"how many to record of each demo ({FRAMES})")
    add("--jobs", type=whole_number(1), default=min(os.cpu_count() or 1, 4), help="lessons to record at once")
    add("--repository", help="the public repository, for links to Binder; the git remote by default")
    add("--branch", help="by default, the one in the address, or else the remote's, or main")
    add("--title", default="Lines, Lifts and Margins")


def run(options: Namespace) -> None:
    paths = _find(options.lessons or ["all"])
    solved = _with_solutions(options.solutions)
    binder = _binder_links(paths, options.repository, options.branch)
    try:
        build(binder, solved, options.folder.resolve(), options.title, options.frames, options.jobs)
    except KeyboardInterrupt:
        raise CourseError("Stopped. The lessons that were finished are kept for the next run.") from None
    print(f"The site is in {options.folder}.")
    print(f'To read it: python -m http.server -b 127.0.0.1 -d "{options.folder}"')


def _find(names: list[str]) -> list[Path]:
    paths = []
    for name in names:
        if name == "all":
            paths += lessons.all_lessons()
        else:
            paths.append(lessons.find(name))
    return paths


def _with_solutions(names: list[str] | None) -> list[Path]:
    """The lessons' solutions go out unless some are singled out. An instructor's own go only when named."""
    course = lessons.all_lessons()
    if names is None:
        return course
    named = _find(names)
    names_only_own = named and not any(path in course for path in named)
    return course + named if names_only_own else named


def _binder_links(paths: list[Path], repository: str | None, branch: str | None) -> dict[Path, str | None]:
    """With no public remote there are no links to Binder. An address that was given must be right."""
    links: dict[Path, str | None] = dict.fromkeys(paths)
    try:
        public = addresses.locate(repository, branch)
    except CourseError:
        if repository:
            raise
        return links
    for path in paths:
        if path in lessons.all_lessons():
            links[path] = addresses.on_binder(public, "lab/tree", path.name)
    return links
