"""Write a release, and keep whatever the lecturer changed in its folder."""

import json
import shutil
from dataclasses import asdict, replace
from pathlib import Path

from nbformat import NotebookNode

from course_practice import markup, topics

from ... import files
from ...errors import CourseError
from ...notebooks import reading, sections, stamps
from .. import lessons, needed_files
from ..coverage import WHOLE_COURSE, Coverage, published_in
from ..lessons import ALWAYS, Lesson
from . import program
from .notebook import released_view
from .selection import Selection, select

HEADER = "# The lessons released so far. `release` writes this file.\n"
README = f"""# {lessons.TITLE}

```sh
git pull         # each week: get the new lessons, solutions and corrections
python run.py    # bring your copies in my-work/ up to date, and open them
```

Any Python from 3.9 up will do. The first run installs what the course needs in `.venv`, which takes 0.8 GB.

| Lesson | Its question |
"""


def release(folder: Path, named: list[str], solved: list[str], coverage: Coverage = WHOLE_COURSE) -> None:
    """Everything is prepared before anything is written. What an earlier run released stays released."""
    earlier = _released_so_far(folder)
    coverage.require_fit(folder)
    selection = select(folder, earlier, named, solved, coverage)
    taught = coverage.public_topics(selection.released)
    _add_topics(selection, taught, folder)
    program_files = program.tracked_files()
    output = {name: program.content(name, folder) for name in program_files}
    notes = _stale_marks(selection, taught, folder)
    for name, path in selection.notebooks.items():
        view = released_view(path, selection.released, coverage)
        output[f"notebooks/{name}.ipynb"] = stamps.serialize(view.notebook).encode()
        notes += view.notes + _unreleased_files(view.notebook, path, selection.released[name])
    for name, content in selection.data.items():
        output[f"notebooks/{name}"] = content
    _refuse_another_project(folder, list(output))

    # The list comes first, so that a run that is cut off can be repeated.
    files.write(folder / lessons.LIST, _as_toml(selection.released))
    _write_readme(folder, selection.released, coverage.title)
    _move_old_backups(folder)
    leftovers = program.leftovers(folder, program_files)
    _back_up_edits(folder, [*_replaced(folder, output), *leftovers])
    program.remove(leftovers)
    for name, content in output.items():
        files.write(folder / name, content)
    for name in program_files:
        shutil.copymode(lessons.ROOT / name, folder / name)

    for line in [*notes, *_summary(selection)]:
        print(line)
    print(f"Commit and push {folder}. For a zip, commit, and run there: git archive -o ../course.zip HEAD")


def _add_topics(selection: Selection, taught: topics.Topics, folder: Path) -> None:
    """The file that tells the panels what to ask. As one of the practice page's, it follows each update."""
    if taught == topics.Topics() and not (folder / "notebooks" / topics.FILE).exists():
        return
    selection.data[topics.FILE] = taught.as_json().encode()
    page = selection.released["practice"]
    selection.released["practice"] = replace(page, files=[*page.files, topics.FILE])


def _stale_marks(selection: Selection, taught: topics.Topics, folder: Path) -> list[str]:
    """A note for each of the lecturer's notebooks whose skips have changed, and that is not written now."""
    notes = []
    for name in selection.released:
        path = folder / "notebooks" / f"{name}.ipynb"
        if name in selection.notebooks:
            continue
        try:
            notebook = reading.read(path)
        except (OSError, reading.Unreadable):  # it was deleted or damaged, which need not stop this release
            continue
        wanted = sections.within(notebook, taught.skipped_sections.get(name, []))
        if wanted != sections.marked(notebook):
            notes.append(f"What the class skips of {path.name} has changed. To mark that, name it again.")
    return notes


def _unreleased_files(shown: NotebookNode, path: Path, lesson: Lesson) -> list[str]:
    """A note for each file that the students' cells name, and that does not go out with them."""
    if path in lessons.all_lessons():
        return []
    named = {file.as_posix() for file in needed_files.named_in(shown.cells, path.parent)}
    return [
        f"{path.name} names {file}, which is not released with it. To send it, name it after the notebook."
        for file in sorted(named - set(lesson.files))
    ]


def _released_so_far(folder: Path) -> dict[str, Lesson]:
    if not (folder / lessons.LIST).exists():
        return {}
    if not (folder / lessons.LIST).read_text(encoding="utf-8-sig").startswith(HEADER):
        raise CourseError(f"{folder} holds the course's own sources. A release needs another folder.")
    return lessons.listed(folder)


def _refuse_another_project(folder: Path, names: list[str]) -> None:
    if (folder / lessons.LIST).exists():
        return
    for name in [*names, *program.PACKAGES, files.BACKUPS]:  # a release clears out these folders
        if (folder / name).exists() and name not in program.SHARED_LISTS:
            raise CourseError(
                f"{folder} is not a release, and has a {name} of its own. Choose another folder."
            )


def _as_toml(released: dict[str, Lesson]) -> str:
    """TOML's strings, lists and booleans are written as JSON's are."""
    lines = []
    for name, lesson in released.items():
        lines += ["", f"[{json.dumps(name, ensure_ascii=False)}]"]
        for key, value in asdict(lesson).items():
            lines.append(f"{key} = {json.dumps(value, ensure_ascii=False)}")
    return HEADER + "\n".join(lines) + "\n"


def _write_readme(folder: Path, released: dict[str, Lesson], title: str) -> None:
    """A heading that the lecturer wrote there is kept."""
    path = folder / "README.md"
    text = path.read_text(encoding="utf-8-sig") if path.exists() else README
    heading, _, rest = text.partition("\n")
    if heading in (_heading(""), _heading(published_in(folder).title)):
        text = f"{_heading(title)}\n{rest}"
    files.write(path, lessons.with_table(text, released, "notebooks/"))


def _heading(title: str) -> str:
    return f"# {markup.verbatim(title or lessons.TITLE)}"


def _replaced(folder: Path, output: dict[str, bytes]) -> list[Path]:
    """The files that would lose what they hold now."""
    paths = []
    for name, content in output.items():
        path = folder / name
        if path.exists() and path.read_bytes() != content and name not in program.SHARED_LISTS:
            paths.append(path)
    return paths


def _private_folder(folder: Path) -> Path:
    """For backups, which may hold answers. It lies beside the release, so that no zip of that has them."""
    private = folder.with_name(f"{folder.name}-private")
    files.keep_out_of_git(private)
    return private


def _back_up_edits(folder: Path, paths: list[Path]) -> None:
    from_the_course = program.known_to_git(paths)
    for path in paths:
        if path.name == topics.FILE:  # it follows from the class file
            continue
        if path not in from_the_course and not _is_notebook_as_released(path):
            backup = files.back_up(path, _private_folder(folder))
            print(f"The earlier {path.relative_to(folder).as_posix()} is kept as {backup}")


def _is_notebook_as_released(path: Path) -> bool:
    try:
        return path.suffix == ".ipynb" and stamps.is_untouched(reading.read(path))
    except reading.Unreadable:
        return False


def _move_old_backups(folder: Path) -> None:
    """The third edition kept them inside the release."""
    old = folder / files.BACKUPS
    if old.is_dir():
        new = _private_folder(folder) / files.BACKUPS
        shutil.copytree(old, new, dirs_exist_ok=True)  # a backup's name has a hash of it, so none is lost
        shutil.rmtree(old)
        print(f"Moved {old} to {new}, where students do not get it.")


def _summary(selection: Selection) -> list[str]:
    lines = []
    for name, lesson in selection.released.items():
        if name in ALWAYS:
            continue
        line = f"{name}, with solutions." if lesson.solutions else f"{name}, no solutions."
        missing = [need for need in lesson.needs if need not in selection.released]
        if missing:
            line += f" It needs {', '.join(missing)}, not released yet."
        lines.append(line)
    return lines
