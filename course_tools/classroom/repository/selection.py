"""Which lessons, solutions and data files a release holds, given the words of the command."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from ...errors import CourseError
from ...notebooks import parts, reading
from .. import lessons
from ..coverage import Coverage
from ..lessons import ALWAYS, Lesson


@dataclass(frozen=True)
class Selection:
    released: dict[str, Lesson]  # all that the release will hold, in order
    notebooks: dict[str, Path]  # those to write now, by name
    data: dict[str, bytes]  # the files to write now, by their paths from the notebooks


@dataclass(frozen=True)
class DataFile:
    lesson: str
    name: str  # its path from the notebook
    content: bytes


def select(
    folder: Path, earlier: dict[str, Lesson], named: list[str], solved: list[str], coverage: Coverage
) -> Selection:
    """`earlier` is what the folder holds. The course's lessons among it are always written again."""
    if not (named or solved or earlier):
        if not coverage.named_lessons:
            raise CourseError("Name the lessons to release, as in: release DIR 1 2 3 --solutions 1")
        named = [path.stem for path in coverage.public_notebooks]
    for word in filter(_is_data_file, [*named, *solved]):
        coverage.refuse_private(Path(word).expanduser())
    course = lessons.listed()
    paths, data = _read_words([*ALWAYS, *named, *solved])
    with_solutions = {lessons.find(word).stem for word in solved if not _is_data_file(word)}
    for name, lesson in earlier.items():
        is_replaced = name in paths and not (folder / "notebooks" / f"{name}.ipynb").exists()
        if lesson.solutions and not is_replaced:
            with_solutions.add(name)

    released, notebooks = {}, {}
    for name in dict.fromkeys([*course, *earlier, *paths]):
        if name in course and (name in earlier or name in paths):
            released[name] = replace(course[name], solutions=name in with_solutions)
            notebooks[name] = lessons.FOLDER / f"{name}.ipynb"
            for file in course[name].files:
                data.append(DataFile(name, file, (lessons.FOLDER / file).read_bytes()))
        elif name in paths:
            _refuse_namesake(paths[name], folder)
            files = {file.name for file in data if file.lesson == name}
            if name in earlier:
                files.update(earlier[name].files)
            title = parts.title(reading.read(paths[name])) or name
            released[name] = Lesson(title, solutions=name in with_solutions, files=sorted(files))
            notebooks[name] = paths[name]
        elif name in earlier:
            released[name] = earlier[name]
    for data_file in data:
        _refuse_clash(data_file, data, released, folder)
    return Selection(released, notebooks, {file.name: file.content for file in data})


def _read_words(words: list[str]) -> tuple[dict[str, Path], list[DataFile]]:
    """The notebooks by name, and the files that follow the lecturer's own."""
    course = lessons.all_lessons()
    paths: dict[str, Path] = {}
    data = []
    notebook = None
    for word in words:
        if _is_data_file(word):
            if notebook is None or notebook in course:
                raise CourseError(
                    f"{word} is not a lesson. A data file must follow the notebook that reads it."
                )
            data.append(_data_file(Path(word).expanduser(), notebook))
            continue
        notebook = lessons.find(word)
        lessons.refuse_namesake(notebook, paths.values())
        paths[notebook.stem] = notebook
    return paths, data


def _is_data_file(word: str) -> bool:
    return Path(word).suffix not in ("", ".ipynb")


def _data_file(path: Path, notebook: Path) -> DataFile:
    """A file in a subfolder of the notebook's keeps that subfolder. Any other goes beside the notebook."""
    if not path.is_file():
        raise CourseError(f"There is no such file: {path.absolute()}")
    for place in (Path(os.path.abspath(path)), path.parent.resolve() / path.name):  # either may be a link
        if place.is_relative_to(notebook.parent):
            return DataFile(notebook.stem, place.relative_to(notebook.parent).as_posix(), path.read_bytes())
    for cell in reading.read(notebook).cells:
        if any("../" in line and path.name in line for line in cell.source.splitlines()):
            raise CourseError(
                f"{notebook.name} looks for {path.name} above its own folder, where students have nothing. "
                "Move the file beside the notebook or into a subfolder, and change the path in the notebook."
            )
    return DataFile(notebook.stem, path.name, path.read_bytes())


def _refuse_clash(file: DataFile, data: list[DataFile], released: dict[str, Lesson], folder: Path) -> None:
    """The notebooks share one folder, in which Windows and macOS do not tell data.csv from Data.csv."""
    being_written = {(other.lesson, other.name): other.content for other in data}
    for lesson_name, lesson in released.items():
        for name in lesson.files:
            if name.lower() != file.name.lower():
                continue
            held = folder / "notebooks" / name
            content = being_written.get((lesson_name, name))
            if content is None and held.exists():
                content = held.read_bytes()
            if content not in (None, file.content):
                raise CourseError(
                    f"The {file.name} of {file.lesson} would replace the {name} of {lesson_name}. Rename it, "
                    "or move it into a subfolder. To give both the new one, name it after each notebook."
                )


def _refuse_namesake(path: Path, folder: Path) -> None:
    """Week 3's lab.ipynb is no correction of week 2's, and must not inherit its `--solutions`."""
    held = folder / "notebooks" / path.name
    if not held.exists():
        return
    old, new = reading.read(held), reading.read(path)
    title = parts.title(old)
    if title and title == parts.title(new):
        return
    new_sources = {cell.source for cell in new.cells}
    unchanged = [cell for cell in old.cells if cell.source in new_sources]
    if len(unchanged) < len(old.cells) // 2:
        raise CourseError(
            f"{path} has little in common with the {path.name} that is released already. Rename it. "
            f"If it is meant to replace that one, delete {held} first."
        )
