"""Record the lessons, have Sphinx make the pages, and put both in the site's folder."""

import json
import os
import shutil
import sys
from contextlib import redirect_stdout
from io import StringIO
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils
from tqdm import tqdm

from course_practice import markup
from course_utils.live import ASSETS, bundle

from .. import files
from ..classroom import students
from ..classroom.repository import release
from ..errors import CourseError
from ..notebooks import parts, reading
from . import exercises, font, pages, practice, running
from .running import HERE

MANIFEST = ".course-site.json"  # marks a folder as a site, and lists what the last build put there


def build(
    lessons: dict[Path, str | None], solved: list[Path], site: Path, title: str, frames: int, jobs: int
) -> None:
    """`lessons` maps each notebook, in order, to its Binder link. Only the `solved` show their solutions."""
    names = [path.stem.lower() for path in lessons] + ["index", "search", "genindex", pages.STEPS]
    for path in lessons:
        if names.count(path.stem.lower()) > 1:
            raise CourseError(f"The site would have two pages called {path.stem}.html. Rename {path}.")
    views = {}  # the page, the download and the recordings are all made from these
    for path in lessons:
        view = students.for_students(reading.read(path), path, solutions=path in solved, check_tables=True)
        views[path] = view.notebook
        for note in view.notes:
            print(note)
    before = _claim(site)
    recordings = {f"frames/{path.stem}" for path in lessons}
    _write_manifest(site, before | recordings)
    notebooks = _record(views, solved, site, frames, jobs)

    print("Writing the pages.", flush=True)
    with TemporaryDirectory() as temporary:
        source, made = Path(temporary, "source"), Path(temporary, "site")
        source.mkdir()
        has_python = any(parts.tagged(n, "exercise") for n in notebooks.values()) and _write_python(made)
        has_zip = _write_zip(list(lessons), solved, made)
        pages.write(
            [
                pages.Lesson(p, notebooks[p], views[p], lessons[p], p in solved, has_python, has_zip)
                for p in lessons
            ],
            title,
            source,
            made,
            frames,
        )
        practice.write_player(made / "_static")
        font.write(made / "_static" / "math.woff")  # first: Sphinx's code styles turn on every log
        _run_sphinx(source, made, title)
        (made / "_static" / "drawing.js").write_text(bundle(ASSETS / "drawing.js"), encoding="utf-8")
        shutil.copyfile(ASSETS / "demo.css", made / "_static" / "demo.css")
        (made / "_static" / "formulas.css").write_text(markup.STYLE, encoding="utf-8")
        (made / ".nojekyll").touch()  # or GitHub Pages may leave out the folders that start with _
        written = {path.relative_to(made).as_posix() for path in made.rglob("*") if path.is_file()}
        _write_manifest(site, before | recordings | written)
        shutil.copytree(made, site, dirs_exist_ok=True)
    for stale in (site / name for name in before - recordings - written):
        if stale.is_dir():
            shutil.rmtree(stale)
        stale.unlink(missing_ok=True)
    _write_manifest(site, recordings | written)


def _write_python(made: Path) -> bool:
    try:
        exercises.write_runtime(made / "python")
    except (exercises.Unavailable, OSError) as reason:
        print(
            f"{reason}\nSo the exercises link to the notebooks, and are not checked in the page.",
            file=sys.stderr,
        )
        return False
    return True


def _write_zip(lessons: list[Path], solved: list[Path], made: Path) -> bool:
    """The students' repository, with the site's lessons and solutions."""
    with TemporaryDirectory() as temporary, redirect_stdout(StringIO()):
        folder = Path(temporary, "lines-lifts-and-margins")
        try:
            release(folder, list(map(str, lessons)), [str(path) for path in solved if path in lessons])
        except CourseError as reason:
            print(f"The site offers no zip of the course. {reason}", file=sys.stderr)
            return False
        members = {
            path.relative_to(temporary).as_posix(): path for path in folder.rglob("*") if path.is_file()
        }
        files.write(made / pages.ZIP, files.zipped(members))
    return True


def _claim(site: Path) -> set[str]:
    """What earlier builds put in the folder. Nothing else in it is ever deleted."""
    if (site / MANIFEST).is_file():
        listed = json.loads((site / MANIFEST).read_bytes())
        return {name for name in listed if site in (site / name).resolve().parents}
    if site.exists() and (not site.is_dir() or any(site.iterdir())):
        raise CourseError(
            f"{site} is not empty, and is not a site that this command made. Give a new folder."
        )
    site.mkdir(parents=True, exist_ok=True)
    return set()


def _write_manifest(site: Path, names: set[str]) -> None:
    files.write(site / MANIFEST, json.dumps(sorted(names), indent=0))


def _record(
    views: dict[Path, NotebookNode], solved: list[Path], site: Path, frames: int, jobs: int
) -> dict[Path, NotebookNode]:
    demos = {path: running.count_demos(view) for path, view in views.items()}
    folders = {path: site / "frames" / path.stem for path in demos}
    earlier = {path: running.recorded(path, folders[path], frames, path in solved) for path in demos}
    done = {path: notebook for path, notebook in earlier.items() if notebook}
    # The longest first, so that no core is left with a long lesson at the end.
    waiting = sorted((path for path in demos if path not in done), key=lambda path: -demos[path])
    print(f"Recording {len(waiting)} of {len(demos)} notebook(s); {len(done)} unchanged.", flush=True)
    # For the kernels: the recorder, and one core each.
    os.environ["PYTHONPATH"] = os.pathsep.join(
        filter(None, [str(HERE.parents[1]), os.environ.get("PYTHONPATH")])
    )
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    total = sum(demos[path] for path in waiting)
    with tqdm(total=total, unit="demo", smoothing=0, disable=not total) as bar, ThreadPool(jobs) as pool:

        def run(path: Path) -> tuple[Path, NotebookNode]:
            return path, running.record(path, views[path], folders[path], frames, path in solved, bar.update)

        done.update(pool.imap_unordered(run, waiting))
    for path, notebook in done.items():
        for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
            if (demo := output.get("metadata", {}).get("demo")) and demo["errors"]:
                warning = f"{path.name}: some frames of {demo['name']} show an error: {demo['errors'][0]}"
                print(warning, file=sys.stderr)
    return done


def _run_sphinx(source: Path, made: Path, title: str) -> None:
    settings, warnings = {"project": title, "html_title": title}, StringIO()
    with patch_docutils(HERE), docutils_namespace():
        cache = source.parent / "doctrees"
        Sphinx(source, HERE, made, cache, "html", settings, status=None, warning=warnings).build()
    print(warnings.getvalue().replace(f"{source}{os.sep}", ""), end="", file=sys.stderr)
