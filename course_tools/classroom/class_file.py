"""Read class.toml, in which an instructor says once what a class covers. See docs/class.md."""

import re
import tomllib
from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from course_practice import bank, headings
from course_utils import lesson_names

from .. import files
from ..errors import CourseError, nearest
from ..notebooks import reading, sections
from . import lessons
from .coverage import WHOLE_COURSE, Coverage
from .repository import program

NAME = "class.toml"
EXAMPLES = {
    "title": '"The name of your class"',
    "lessons": '[1, 2, "folder/notebook.ipynb"]',
    "skip": '["3: Early stopping", "05_max_margin/support_vectors"]',
    "questions": '["folder/file.py"]',
}
_TOML_ADVICE = 'Put text between straight quotation marks ("), and write a path with / and not \\.'


def add_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--class",
        dest="class_file",
        type=Path,
        metavar="FILE",
        help=f"what your class covers; by default {NAME}, if this folder has one",
    )


def chosen(options: Namespace) -> Coverage:
    """The class that a command is for. It says so, if there is one."""
    if options.class_file is None and not Path(NAME).exists():
        return WHOLE_COURSE
    coverage = read((options.class_file or Path(NAME)).expanduser().resolve())
    print(f"Read the class from {coverage.file}.", flush=True)
    return coverage


def read(file: Path) -> Coverage:
    """Its paths start from its own folder. Every name in it is looked up, whichever the command needs."""
    if not file.is_file():
        raise CourseError(f"There is no such class file: {file}")
    try:
        entries = _entries(file)
        coverage = Coverage(
            file,
            title=" ".join(entries.get("title", "").split()),
            named_lessons=_lessons(entries["lessons"], file.parent) if "lessons" in entries else None,
            question_files=_question_files(entries.get("questions", []), file.parent),
        )
        return _with_skips(coverage, entries.get("skip", []), file.parent)
    except CourseError as fault:
        raise CourseError(f"{file}: {fault}") from None


def _entries(file: Path) -> dict[str, Any]:
    try:
        entries = tomllib.loads(files.as_utf8(file.read_bytes()).decode())
    except UnicodeDecodeError:
        raise CourseError("It is not UTF-8 text. Save it with that encoding.") from None
    except tomllib.TOMLDecodeError as fault:
        raise CourseError(f"{fault}. {_TOML_ADVICE}") from None
    for key, value in entries.items():
        if key not in EXAMPLES:
            raise CourseError(f"There is no key {nearest(key, EXAMPLES)}")
        if not _has_right_type(key, value):
            raise CourseError(f"Write `{key}` as in: {key} = {EXAMPLES[key]}")
    return entries


def _has_right_type(key: str, value: object) -> bool:
    if key == "title":
        return isinstance(value, str)
    if not isinstance(value, list):
        return False
    if key == "lessons":
        return bool(value) and all(type(item) in (int, str) for item in value)
    return all(isinstance(item, str) for item in value)


def _lessons(words: list[int | str], folder: Path) -> list[Path]:
    paths = list(dict.fromkeys(_lesson(str(word), folder) for word in words))
    for path in paths:
        lessons.refuse_namesake(path, paths)
    return paths


def _lesson(word: str, folder: Path, own: Collection[Path] = ()) -> Path:
    """As a command names a lesson. The instructor's `own` may go by their names too."""
    known = {path.stem: path for path in [*lessons.all_lessons(), *own]}
    name = word.removesuffix(".ipynb")
    if word.endswith(".ipynb") and (name not in known or (folder / word).is_file()):
        return _file(word, folder)
    matches = lesson_names.matching(re.sub(r"(?i)^lesson +", "", name), known)  # as a plan writes it
    if len(matches) != 1:
        raise CourseError(f"There is no lesson {nearest(word, known)}")
    return known[matches[0]]


def _file(word: str, folder: Path) -> Path:
    path = (folder / Path(word.replace("\\", "/")).expanduser()).resolve()
    if not path.is_file():
        neighbors = [other.name for other in path.parent.glob("*") if other.suffix == path.suffix]
        raise CourseError(f"{path.parent} has no file {nearest(path.name, neighbors)}")
    return path


def _question_files(words: list[str], folder: Path) -> list[Path]:
    paths = list(dict.fromkeys(_file(word, folder) for word in words))
    for path in paths:
        if path.suffix != ".py":
            raise CourseError(f"{path.name} is among the `questions`, and is not a .py file.")
        if any(path.is_relative_to(lessons.ROOT / package) for package in program.PACKAGES):
            raise CourseError(f"{path} is in the course's own code, which students get. Move it out.")
    return paths


def _with_skips(coverage: Coverage, entries: list[str], folder: Path) -> Coverage:
    skipped_sections: dict[Path, list[str]] = {}
    skipped_kinds = []
    for entry in entries:
        word, *section = lessons.COLON.split(entry.strip(), maxsplit=1)
        if section:
            path = _lesson(word, folder, coverage.notebooks)
            lessons.refuse_namesake(path, coverage.notebooks)
            _require_section(section[0], path)
            skipped_sections.setdefault(path, []).append(section[0])
        else:
            _require_kind(word, coverage)
            skipped_kinds.append(word)
    return replace(coverage, skipped_sections=skipped_sections, skipped_kinds=skipped_kinds)


def _require_section(name: str, path: Path) -> None:
    names = _section_names(path)
    if headings.plain(name) not in map(headings.plain, names):
        raise CourseError(f"{path.name} has no section {nearest(name, names)}")


def _section_names(path: Path) -> list[str]:
    return [section.name for section in sections.find(reading.read(path))]


def _require_kind(name: str, coverage: Coverage) -> None:
    names = [kind.name for kind in bank.public()]
    if name in names:
        return
    try:
        for file in coverage.question_files:
            names += [kind.name for kind in bank.private(file)]
    except ValueError as fault:
        raise CourseError(str(fault)) from None
    if name in names:
        return
    if "/" in name:
        raise CourseError(f"There is no kind of question {nearest(name, names)}")
    for path in coverage.notebooks:  # it may be a section that lacks its lesson
        names += [f"{path.stem}: {section}" for section in _section_names(path)]
    raise CourseError(
        f"There is nothing to skip {nearest(name, names)} Write it as in: skip = {EXAMPLES['skip']}"
    )
