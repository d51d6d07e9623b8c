"""Write a repository for students that holds some of the lessons, and add to it week by week."""

import json
import re
import shutil
import subprocess
from dataclasses import asdict, replace
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode

from .. import files
from ..errors import CourseError
from ..notebooks import reading, stamps
from . import lessons, students
from .checks import record_checks
from .lessons import Lesson

PACKAGES = ["binder", "bootstrap", "course_practice", "course_tools", "course_utils"]
SINGLE_FILES = [".gitattributes", ".gitignore", "LICENSE", "constraints.txt", "hatch_build.py"]
SINGLE_FILES += ["pyproject.toml", "requirements.txt", "run.py"]
ALWAYS = ["00_start_here", "practice", "glossary"]
HEADER = "# The lessons released so far. `release` writes this file.\n"
README = """# Lines, Lifts and Margins

```sh
git pull         # each week: get the new lessons, solutions and corrections
python run.py    # bring your copies in my-work/ up to date, and open them
```

Any Python from 3.9 up will do. The first run installs what the course needs in `.venv`, which takes 0.8 GB.

| Lesson | Its question |
"""


def release(folder: Path, named: list[str], solved: list[str]) -> None:
    """Everything is prepared before anything is written. What an earlier run released stays released."""
    course, released = lessons.listed(), _released(folder)
    output: dict[str, str | bytes] = {file: (lessons.ROOT / file).read_bytes() for file in _program()}
    program = list(output)
    own, data = _choose(named, solved, course, released)
    released = {name: released[name] for name in [*course, *released] if name in released}
    output |= {f"notebooks/{path.name}": path.read_bytes() for path in data}
    for name in [name for name in released if name in course or name in own]:
        path = own.get(name) or lessons.FOLDER / f"{name}.ipynb"
        output[f"notebooks/{path.name}"] = stamps.serialize(_notebook(path, released, name in course))
    if not (folder / lessons.LIST).exists() and (taken := [f for f in output if (folder / f).exists()]):
        raise CourseError(
            f"{folder} is not a release, and has a {taken[0]} of its own. Choose another folder."
        )
    readme = (
        (folder / "README.md").read_text(encoding="utf-8-sig") if (folder / "README.md").exists() else README
    )

    files.write(
        folder / lessons.LIST, _list(released)
    )  # first, so that a run that is cut off can be repeated
    files.write(folder / "README.md", lessons.with_table(readme, released, "notebooks/"))
    for file, content in output.items():
        if (
            file.endswith(".ipynb")
            and (folder / file).exists()
            and not stamps.is_untouched(reading.read(folder / file))
        ):
            print(f"{file} had been edited here. That version is now {files.back_up(folder / file, folder)}")
        files.write(folder / file, content)
    for file in program:
        shutil.copymode(lessons.ROOT / file, folder / file)
    for path in [path for package in PACKAGES for path in (folder / package).rglob("*.py")]:
        if path.relative_to(folder).as_posix() not in program:  # a module that the course no longer has
            files.back_up(path, folder)
            path.unlink()

    for name, lesson in released.items():
        missing = [need for need in lesson.needs if need not in released]
        needs = f" It needs {', '.join(missing)}, not released yet." * bool(missing)
        if name not in ALWAYS:
            print(f"{name}, {'with' if lesson.solutions else 'no'} solutions.{needs}")
    print(f"Commit and push {folder}, or zip it.")


def _released(folder: Path) -> dict[str, Lesson]:
    if not (folder / lessons.LIST).exists():
        return {}
    if not (folder / lessons.LIST).read_text(encoding="utf-8-sig").startswith(HEADER):
        raise CourseError(f"{folder} holds the course's own sources. A release needs another folder.")
    return lessons.listed(folder)


def _program() -> list[str]:
    """The files that run the course. Only those that git tracks, so that nothing private goes out."""

    def git_files(*options: str) -> list[str]:
        command = ["git", "ls-files", "-z", *options, "--", *PACKAGES, *SINGLE_FILES]
        return subprocess.run(command, cwd=lessons.ROOT, capture_output=True).stdout.decode().split("\0")[:-1]

    if "run.py" not in (tracked := git_files()):
        raise CourseError(
            "A release is made from a git clone of the course. Run `python run.py release` in one."
        )
    for file in git_files("--others", "--exclude-standard"):
        print(f"{file} is left out, since git does not track it.")
    return [file for file in tracked if (lessons.ROOT / file).exists()]


def _choose(
    named: list[str], solved: list[str], course: dict[str, Lesson], released: dict[str, Lesson]
) -> tuple[dict[str, Path], list[Path]]:
    """Add the lessons to `released`. Returns the lecturer's own notebooks among them, and the data files."""
    if not (named or solved or released):
        raise CourseError("Name the lessons to release, as in: release DIR 1 2 3 --solutions 1")
    own: dict[str, Path] = {}
    data, name = [], ""
    for i, word in enumerate([*ALWAYS, *named, *solved]):
        path = Path(word).expanduser()
        if path.suffix not in ("", ".ipynb"):
            if name not in own:
                raise CourseError(
                    f"{word} is not a lesson. A data file must follow the notebook that reads it."
                )
            data.append(path)
            released[name] = replace(released[name], files=sorted({*released[name].files, path.name}))
            continue
        name = (path := lessons.find(word)).stem
        if path not in lessons.all_lessons():
            if name in course or own.setdefault(name, path) != path:
                raise CourseError(f"{path} has the name of another lesson. Rename it.")
            heading = re.search(
                r"^# (.+)", "\n".join(cell.source for cell in reading.read(path).cells[:1]), re.M
            )
            released.setdefault(name, Lesson(heading[1] if heading else name, solutions=False))
        lesson = released.setdefault(name, replace(course.get(name, Lesson(name)), solutions=False))
        released[name] = replace(lesson, solutions=lesson.solutions or i >= len(ALWAYS) + len(named))
    for name in course.keys() & released.keys():
        released[name] = replace(course[name], solutions=released[name].solutions)
        data += [lessons.FOLDER / file for file in course[name].files]
    return own, data


def _notebook(path: Path, released: dict[str, Lesson], is_the_courses: bool) -> NotebookNode:
    notebook = reading.read(path)
    if is_the_courses and not stamps.is_untouched(notebook):
        raise CourseError(
            f"{path} has edits, which may be answers. `python run.py refresh {path.stem}` names them."
        )
    source = lessons.ROOT / "lessons" / f"{path.stem}.md"
    if is_the_courses and source.exists():
        from ..notebooks import sources  # needs the author's extra, as only a clone does

        written, built = ([cell.source for cell in n.cells] for n in (sources.read(source), notebook))
        if written != built:
            raise CourseError(f"{source} has changed. Build it first: python run.py refresh {path.stem}")
    notebook = students.for_students(record_checks(notebook, path.parent), released[path.stem].solutions)

    def relink(link: re.Match[str]) -> str:
        return link[0] if unquote(link["page"]).removesuffix(".ipynb") in released else link["text"]

    page = r"(?:\./)?(?P<page>[^:()\s\"#]+\.(?:ipynb|md))"
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(rf"\[(?P<text>[^][]*)\]\({page}(#\S*?)?\)", relink, cell.source)
            cell.source = re.sub(rf'<a href="{page}[^>]*>(?P<text>.*?)</a>', relink, cell.source)
    return stamps.stamp(notebook)


def _list(released: dict[str, Lesson]) -> str:
    """In TOML, whose strings, lists and booleans are written as JSON's are."""
    lines = []
    for name, lesson in released.items():
        lines += ["", f"[{json.dumps(name, ensure_ascii=False)}]"]
        lines += [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in asdict(lesson).items()]
    return HEADER + "\n".join(lines) + "\n"
