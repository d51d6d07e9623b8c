"""Record the lessons, have Sphinx make the pages, and put both in the site's folder."""

import json
import os
import shutil
import sys
from importlib.resources import files
from io import StringIO
from multiprocessing.pool import ThreadPool
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils
from tqdm import tqdm

from course_tools import parts

from . import formulas, pages, running
from .running import HERE, BuildError

MANIFEST = ".course-site.json"  # marks a folder as a site, and lists what the last build put there


def build(lessons: dict[Path, str | None], site: Path, title: str, frames: int, jobs: int) -> None:
    """`lessons` maps each notebook, in order, to its Binder link."""
    names = [path.stem.lower() for path in lessons] + ["index", "search", "genindex"]
    for path in lessons:
        if names.count(path.stem.lower()) > 1:
            raise BuildError(f"The site would have two pages called {path.stem}.html. Rename {path}.")
    demos = {path: running.count_demos(parts.read(path)) for path in lessons}
    before = _claim(site)
    recordings = {f"frames/{path.stem}" for path in lessons}
    _write_manifest(site, before | recordings)
    notebooks = _record(demos, site, frames, jobs)

    print("Writing the pages.", flush=True)
    with TemporaryDirectory() as temporary:
        source, made = Path(temporary, "source"), Path(temporary, "site")
        source.mkdir()
        pages.write(
            [pages.Lesson(path, notebooks[path], lessons[path]) for path in lessons], title, source, made
        )
        (made / "_static").mkdir()
        formulas.write_font(made / "_static" / "math.woff")  # first: Sphinx's code styles turn on every log
        _run_sphinx(source, made, title)
        for name in ("drawing.js", "saving.js", "demo.css"):
            (made / "_static" / name).write_bytes(files("course_utils.live").joinpath(name).read_bytes())
        (made / ".nojekyll").touch()  # or GitHub Pages may leave out the folders that start with _
        written = {path.relative_to(made).as_posix() for path in made.rglob("*") if path.is_file()}
        _write_manifest(site, before | recordings | written)
        shutil.copytree(made, site, dirs_exist_ok=True)
    for stale in (site / name for name in before - recordings - written):
        if stale.is_dir():
            shutil.rmtree(stale)
        stale.unlink(missing_ok=True)
    _write_manifest(site, recordings | written)


def _claim(site: Path) -> set[str]:
    """What earlier builds put in the folder. Nothing else in it is ever deleted."""
    if (site / MANIFEST).is_file():
        listed = json.loads((site / MANIFEST).read_bytes())
        return {name for name in listed if site in (site / name).resolve().parents}
    if site.exists() and (not site.is_dir() or any(site.iterdir())):
        raise BuildError(f"{site} is not empty, and is not a site that this command made. Give a new folder.")
    site.mkdir(parents=True, exist_ok=True)
    return set()


def _write_manifest(site: Path, names: set[str]) -> None:
    (site / MANIFEST).write_text(json.dumps(sorted(names), indent=0), encoding="utf-8")


def _record(demos: dict[Path, int], site: Path, frames: int, jobs: int) -> dict[Path, NotebookNode]:
    folders = {path: site / "frames" / path.stem for path in demos}
    done = {path: kept for path in demos if (kept := running.recorded(path, folders[path], frames))}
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
            return path, running.record(path, folders[path], frames, bar.update)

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
