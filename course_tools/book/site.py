"""`site`: build the web book, which is the lessons, their demos and the lectures as a static site."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..arguments import whole_number
from ..classroom import addresses, class_file, lessons
from ..classroom.coverage import Coverage
from ..classroom.deck import plans
from ..errors import CourseError
from .build import build

FRAMES = 1500


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=lessons.destination, metavar="DIR", help="a new folder, or a site to bring up to date")
    add(
        "lessons",
        nargs="*",
        metavar="LESSON",
        help="a number, a notebook's path, or 'all' (the default); or a lecture plan, to add as slides",
    )
    add(
        "--solutions",
        nargs="*",
        metavar="LESSON",
        help="give the solutions of only these. With a class, or of your own notebook, no others go out",
    )
    add("--frames", type=whole_number(1), default=FRAMES, help=f"how many to record of each demo ({FRAMES})")
    add("--jobs", type=whole_number(1), default=min(os.cpu_count() or 1, 4), help="lessons to record at once")
    add("--repository", help="the public repository, for links to Binder; the git remote by default")
    add("--branch", help="by default, the one in the address, or else the remote's, or main")
    add("--title", help="by default, the class's or the course's")
    class_file.add_option(parser)


def run(options: Namespace) -> None:
    coverage = class_file.chosen(options)
    title = options.title or coverage.title or lessons.TITLE
    named_plans, lesson_names = plans.pick_out(options.lessons)
    paths = _find(coverage.with_paths(lesson_names) or ["all"], coverage.public_notebooks)
    solved = _with_solutions(options.solutions, coverage)
    binder: dict[Path, str | None] = dict.fromkeys(paths)
    if options.repository or not coverage.file:  # the git remote has every solution, and skips nothing
        binder = _binder_links(paths, options.repository, options.branch)
    site = options.folder.resolve()
    try:
        build(binder, solved, site, title, options.frames, options.jobs, coverage, named_plans)
    except KeyboardInterrupt:
        raise CourseError("Stopped. The lessons that were finished are kept for the next run.") from None
    print(f"The site is in {options.folder}.")
    print(f'To read it: python -m http.server -b 127.0.0.1 -d "{options.folder}"')


def _find(names: list[str], every: list[Path]) -> list[Path]:
    paths = []
    for name in names:
        if name == "all":
            paths += every
        else:
            paths.append(lessons.find(name))
    return paths


def _with_solutions(names: list[str] | None, coverage: Coverage) -> list[Path]:
    """With no class, the lessons' solutions go out unless some are singled out. Others go only when named."""
    course = lessons.all_lessons()
    named = _find(coverage.with_paths(names or []), course)
    if coverage.file:
        return named
    if names is None:
        return course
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
