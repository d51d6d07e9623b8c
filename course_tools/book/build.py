"""Build the book: run the lessons, write the pages in a temporary folder, and bring the site up to date."""

import os
import shutil
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from course_practice import topics

from .. import files
from ..classroom import students
from ..classroom.coverage import Coverage
from ..classroom.repository import release
from ..errors import CourseError
from ..notebooks import parts, reading
from . import executing, exercises, lectures, manifest, moves, pages, reuse, runtime
from .contents import LECTURES_PAGE, STEPS_PAGE, ZIP, Book, Lesson
from .folders import ROOT

OTHER_PAGES = ["index", "search", "genindex", LECTURES_PAGE, STEPS_PAGE]


def build(
    binder_links: dict[Path, str | None],
    solved: list[Path],
    site: Path,
    title: str,
    frames: int,
    jobs: int,
    coverage: Coverage,
    plans: list[Path],
) -> None:
    """`binder_links` has each notebook, in order, with its link. Only the `solved` show their solutions.

    `plans` are the lectures that it must have. It gets the course's too, if it has their lessons.
    """
    _check_page_names(list(binder_links))
    coverage.require_fit(site)
    lessons = [_read_lesson(path, path in solved, link, coverage) for path, link in binder_links.items()]
    planned = lectures.choose(plans, lessons, site, coverage)
    lessons = [lectures.with_moves(lesson, planned) for lesson in lessons]
    frames_folders = {lesson.frames_folder for lesson in lessons}
    manifest.claim(site, frames_folders)
    _let_subprocesses_import_the_course()
    executed = executing.execute_all(lessons, site, frames, jobs)
    given = lectures.that_work(planned, plans, lessons, executed, site)

    print("Writing the pages.", flush=True)
    with TemporaryDirectory() as temporary:
        draft = Path(temporary, "site")  # copytree would pass on the temporary folder's private mode
        needs = _write_python(lessons, draft, site)
        has_zip = _write_zip(lessons, draft, coverage)
        book = Book(title, lessons, draft, frames, has_zip, needs, coverage, site, given)
        pages.write(book, executed)
        if coverage.file:  # by this, the next build knows that the site is a class's
            book.save(f"notebooks/{topics.FILE}", coverage.public_topics(book.names).as_json().encode())
        written = set(_files_in(draft))
        manifest.claim(site, written)
        shutil.copytree(draft, site, dirs_exist_ok=True)
    manifest.keep_only(site, frames_folders | written)
    for lesson in lessons:  # only now, since the last build's slides showed them
        moves.remove_unused(lesson, executed[lesson.name], site)


def _check_page_names(paths: list[Path]) -> None:
    taken = set(OTHER_PAGES)
    for path in paths:
        name = path.stem.lower()  # some file systems ignore case
        if name in taken:
            raise CourseError(f"The site would have two pages called {path.stem}.html. Rename {path}.")
        taken.add(name)


def _read_lesson(path: Path, has_solutions: bool, binder: str | None, coverage: Coverage) -> Lesson:
    view = students.for_students(
        reading.read(path), path, solutions=has_solutions, check_tables=True, coverage=coverage
    )
    for note in view.notes:
        print(note)
    return Lesson(path, view.notebook, has_solutions, binder)


def _let_subprocesses_import_the_course() -> None:
    """The kernels and the trials of the exercises start in other folders."""
    folders = [str(ROOT)]
    if os.environ.get("PYTHONPATH"):
        folders.append(os.environ["PYTHONPATH"])
    os.environ["PYTHONPATH"] = os.pathsep.join(folders)


def _write_python(lessons: list[Lesson], draft: Path, site: Path) -> dict[str, dict[str, exercises.Needs]]:
    """Returns what each lesson's exercises need beyond it, or nothing if the book gets no Python."""
    if not any(parts.tagged(lesson.handed_out, "exercise") for lesson in lessons):
        return {}
    try:
        runtime.write(draft / "python")
    except (runtime.Unavailable, OSError) as reason:
        print(reason, file=sys.stderr)
        print("So the exercises link to the notebooks, and are not checked in the page.", file=sys.stderr)
        return {}
    return {lesson.name: reuse.needs_of(lesson, site) for lesson in lessons}


def _write_zip(lessons: list[Lesson], draft: Path, coverage: Coverage) -> bool:
    """The students' repository, with the site's lessons and solutions. Returns whether it could be made."""
    every = [str(lesson.path) for lesson in lessons]
    solved = [str(lesson.path) for lesson in lessons if lesson.has_solutions]
    with TemporaryDirectory() as temporary, redirect_stdout(StringIO()):
        try:
            release(Path(temporary, "lines-lifts-and-margins"), every, solved, coverage)
        except CourseError as reason:
            print(f"The site offers no zip of the course. {reason}", file=sys.stderr)
            return False
        files.write(draft / ZIP, files.zipped(_files_in(Path(temporary))))
    return True


def _files_in(folder: Path) -> dict[str, Path]:
    """By their paths within it."""
    return {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
