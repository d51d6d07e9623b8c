"""The course's list of lessons, and where their notebooks are."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from ..errors import CourseError

_PACKAGE = Path(__file__).resolve().parent.parent
_SHIPPED = _PACKAGE / "shipped"  # where a wheel has the list, the notebooks and the lecture plans
IN_CHECKOUT = not _SHIPPED.is_dir()
ROOT = _PACKAGE.parent if IN_CHECKOUT else _SHIPPED
FOLDER = ROOT / "notebooks"
LIST = "lessons/list.toml"


@dataclass(frozen=True)
class Lesson:
    title: str
    question: str = ""
    needs: list[str] = field(default_factory=list)
    solutions: bool = True  # false in a students' repository, until they are released
    files: list[str] = field(default_factory=list)  # data and pictures that lie beside the notebook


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


def with_table(page: str, lessons: dict[str, Lesson], folder: str = "") -> str:
    """The Markdown page with its table of lessons, if it has one, rewritten. Links lead into the folder."""
    rows = ["| Lesson | Its question | Read it after |", "|---|---|---|"]
    for name, lesson in lessons.items():
        after = ", ".join(lessons[need].title.partition(". ")[0] for need in lesson.needs if need in lessons)
        title = re.sub(r"[][\\|<*_`]", r"\\\g<0>", lesson.title)
        rows.append(f"| [{title}]({folder}{quote(name)}.ipynb) | {lesson.question} | {after} |")
    return re.sub(r"^\| Lesson \| Its question \|.*(\n\|.*)*", lambda _: "\n".join(rows), page, flags=re.M)


def find(lesson: str) -> Path:
    """A lesson by its number or the start of its name, or any notebook by its path."""
    path = Path(lesson).expanduser()
    if path.suffix == ".ipynb" and path.is_file():
        return path.resolve()
    start = f"{int(lesson):02}_" if lesson.isdecimal() else lesson
    matches = [path for path in all_lessons() if path.name.startswith(start)]
    if not matches and path.suffix == ".ipynb":
        raise CourseError(f"There is no such file: {path.resolve()}")
    if len(matches) != 1:
        names = "\n  ".join(listed())
        raise CourseError(
            f"{lesson!r} does not name one lesson. Give a number, a notebook's path, or one of\n  {names}"
        )
    return matches[0]


def find_each(lessons: list[str]) -> list[Path]:
    """The lessons named, each once; all of them if none is."""
    return list(dict.fromkeys(map(find, lessons))) or all_lessons()


def destination(folder: str) -> Path:
    """A command's DIR. If it was left out, the first LESSON stands in its place and is refused."""
    names = {"all", *listed(), *(name.partition("_")[0] for name in listed())}
    if folder.endswith(".ipynb") or folder.zfill(2) in names:
        raise CourseError(
            f"Give the folder to write to before {folder}. For a folder of that name, write ./{folder}"
        )
    return Path(folder).expanduser()
