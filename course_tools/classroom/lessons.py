"""The course's list of lessons, and where their notebooks are."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from course_utils import lesson_names

from ..errors import CourseError

_PACKAGE = Path(__file__).resolve().parent.parent
_SHIPPED = _PACKAGE / "shipped"  # where a wheel has the list, the notebooks and the lecture plans
IN_CHECKOUT = not _SHIPPED.is_dir()
ROOT = _PACKAGE.parent if IN_CHECKOUT else _SHIPPED
FOLDER = ROOT / "notebooks"
LIST = "lessons/list.toml"
TITLE = "Lines, Lifts and Margins"
ALWAYS = ["00_start_here", "practice", "glossary"]  # the pages that every class gets
COLON = re.compile(r"\s*:(?![\\/])\s*")  # after a lesson, but not the one of C:\

_TABLE_OF_LESSONS = re.compile(r"^\| Lesson \| Its question \|.*(\n\|.*)*", re.MULTILINE)
_MARKDOWN_SIGN = re.compile(r"[][\\|<*_`]")


@dataclass(frozen=True)
class Lesson:
    title: str
    question: str = ""
    needs: list[str] = field(default_factory=list)
    solutions: bool = True  # false in a students' repository, until they are released
    files: list[str] = field(default_factory=list)  # by their paths from the notebook, such as img/a.png


def listed(root: Path = ROOT) -> dict[str, Lesson]:
    """The lessons in order, by the name of their file without its suffix."""
    try:
        entries = tomllib.loads((root / LIST).read_text(encoding="utf-8-sig"))
        return {name: Lesson(**entry) for name, entry in entries.items()}
    except (ValueError, TypeError) as error:
        raise CourseError(f"{root / LIST} cannot be read as a list of lessons: {error}") from None


def all_lessons(root: Path = ROOT) -> list[Path]:
    return [root / "notebooks" / f"{name}.ipynb" for name in listed(root)]


def first(root: Path = ROOT) -> str:
    """The file that a student should see first."""
    return all_lessons(root)[0].name


def source_of(lesson: Path) -> Path:
    """The Markdown that a lesson is built from. Only a clone of the course has it."""
    return ROOT / "lessons" / f"{lesson.stem}.md"


def with_table(page: str, lessons: dict[str, Lesson], folder: str = "") -> str:
    """The Markdown page with its table of lessons, if it has one, rewritten. Links lead into the folder."""
    rows = ["| Lesson | Its question | Read it after |", "|---|---|---|"]
    for name, lesson in lessons.items():
        needed = [lessons[need] for need in lesson.needs if need in lessons]
        numbers = ", ".join(need.title.partition(". ")[0] for need in needed)
        title = _MARKDOWN_SIGN.sub(r"\\\g<0>", lesson.title)
        rows.append(f"| [{title}]({folder}{quote(name)}.ipynb) | {lesson.question} | {numbers} |")
    return _TABLE_OF_LESSONS.sub(lambda _: "\n".join(rows), page)  # as a function, so that \ stays \


def find(lesson: str) -> Path:
    """A lesson by its number or the start of its name, or any notebook by its path."""
    path = Path(lesson).expanduser()
    if path.suffix == ".ipynb":
        if path.is_file():
            return path.resolve()
        if lesson.removesuffix(".ipynb") in listed():
            return FOLDER / lesson
        raise CourseError(f"There is no such file: {path.resolve()}")
    matches = lesson_names.matching(lesson, listed())
    if len(matches) != 1:
        names = "\n  ".join(listed())
        raise CourseError(
            f"{lesson!r} does not name one lesson. Give a number, a notebook's path, or one of\n  {names}"
        )
    return FOLDER / f"{matches[0]}.ipynb"


def find_each(lessons: list[str]) -> list[Path]:
    """The lessons named, each once; all of them if none is."""
    if not lessons:
        return all_lessons()
    return list(dict.fromkeys(find(lesson) for lesson in lessons))


def refuse_namesake(path: Path, others: Iterable[Path]) -> None:
    """Lessons are known by their files' names, and some file systems ignore case."""
    for other in [*all_lessons(), *others]:
        if other != path and other.stem.lower() == path.stem.lower():
            raise CourseError(f"{path} has the name of another lesson. Rename it.")


def destination(folder: str) -> Path:
    """A command's DIR. If it was left out, the first LESSON stands in its place and is refused."""
    names = list(listed())
    numbers = [name.partition("_")[0] for name in names if not name.startswith("lab_")]
    if folder.endswith(".ipynb") or folder.zfill(2) in ["all", *names, *numbers]:
        raise CourseError(
            f"Give the folder to write to before {folder}. For a folder of that name, write ./{folder}"
        )
    return Path(folder).expanduser()
