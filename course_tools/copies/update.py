"""`update`: bring a student's folder up to date with the course, keeping whatever they wrote."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from pathlib import Path

from .. import files
from ..classroom import lessons
from ..notebooks import reading
from .data_files import update_data_file
from .worked_lessons import update_lesson

_MOST_NAMES = 6  # in one line of news


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")


def run(options: Namespace) -> None:
    if not update(options.folder.expanduser().resolve()):
        print("Nothing has changed.")


def update(folder: Path) -> bool:
    """Says what changed, and returns whether anything did.

    The course is the clone that the folder is in, or else the installed one.
    """
    folder.mkdir(parents=True, exist_ok=True)
    is_in_clone = (folder.parent / lessons.LIST).exists()
    root = folder.parent if is_in_clone else lessons.ROOT
    published = root / "notebooks"
    news: dict[str, list[str]] = defaultdict(list)  # the names, by what happened to them
    for name, lesson in lessons.listed(root).items():
        try:
            outcome = update_lesson(folder / f"{name}.ipynb", published / f"{name}.ipynb")
        except reading.Unreadable as error:
            print(f"{error} It is left as it is.")
            outcome = None
        if outcome:
            news[outcome].append(name)
        for file in lesson.files:
            if update_data_file(folder, file, published):
                news["New files"].append(file)
    _report(news, folder)
    return bool(news)


def _report(news: dict[str, list[str]], folder: Path) -> None:
    for outcome, names in news.items():
        if len(names) <= _MOST_NAMES:
            print(f"{outcome}: {', '.join(names)}.")
        else:
            print(f"{outcome}: {len(names)} of the course's files.")
    if any(outcome.startswith("Updated") for outcome in news):
        print(f"The files as they were are in {folder / files.BACKUPS}. Reload any that you have open.")
