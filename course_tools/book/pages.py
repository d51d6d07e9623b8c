"""Write the book's pages, with Sphinx, and the scripts and styles that they load."""

import html
import os
import shutil
import sys
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from course_practice import markup
from course_utils.live import ASSETS, bundle

from ..classroom import deck
from ..notebooks import stamps
from . import font, front_page, lecture_page, lesson_page, myst, pieces, practice
from .contents import LECTURES_PAGE, STEPS_PAGE, ZIP, Book
from .folders import BOOK


def write(book: Book, executed: dict[str, NotebookNode]) -> None:
    """`executed` has each lesson's notebook with fresh outputs, by its name."""
    _write_assets(book.folder / "_static")  # before Sphinx, whose code styles turn on the font cutter's log
    with TemporaryDirectory() as temporary:
        source = Path(temporary, "source")
        source.mkdir()
        _write_sources(book, executed, source)
        _run_sphinx(book, source, cache=Path(temporary, "doctrees"))
    (book.folder / ".nojekyll").touch()  # or GitHub Pages may leave out the folders that start with _


def _write_assets(static: Path) -> None:
    """Those that are not in the folder `static`, which Sphinx copies."""
    static.mkdir(parents=True)
    practice.write_player(static)
    font.write(static / "math.woff")
    (static / "drawing.js").write_text(bundle(ASSETS / "drawing.js"), encoding="utf-8")
    for name in ("demo.css", "timing.js"):
        shutil.copyfile(ASSETS / name, static / name)
    only_live = shutil.ignore_patterns("*.py", "__pycache__", "lessons.js", "notes.css")
    shutil.copytree(Path(deck.__file__).parent, static / "deck", ignore=only_live)
    (static / "formulas.css").write_text(markup.STYLE, encoding="utf-8")


def _write_sources(book: Book, executed: dict[str, NotebookNode], source: Path) -> None:
    """What needs no Sphinx goes straight to the book's folder."""
    demos = {}
    for lesson in book.lessons:
        page, demos[lesson.name] = lesson_page.make(book, lesson, executed[lesson.name])
        nbformat.write(page, source / f"{lesson.name}.ipynb")
        book.save(f"notebooks/{lesson.path.name}", stamps.serialize(lesson.handed_out).encode())
        for demo in demos[lesson.name]:
            own_page = pieces.render("demo_page", book, lesson, demo)
            book.save(f"demos/{lesson.name}-{demo['name']}.html", own_page.encode())
    (source / "index.md").write_text(front_page.make(book, demos), encoding="utf-8")
    for plan in book.lectures:
        lecture_page.write(book, plan, executed)
    if book.lectures:
        table = myst.raw(pieces.render("lectures", book))
        (source / f"{LECTURES_PAGE}.md").write_text(f"# Lectures\n\n{table}", encoding="utf-8")
    if book.has_zip:
        steps = myst.raw(pieces.render("steps", ZIP, book.lessons[0]))
        (source / f"{STEPS_PAGE}.md").write_text(f"# Run the notebooks\n\n{steps}", encoding="utf-8")


def _run_sphinx(book: Book, source: Path, cache: Path) -> None:
    title = html.escape(book.title)  # the theme takes it for HTML
    settings = {"project": title, "html_title": title}
    warnings = StringIO()
    with patch_docutils(BOOK), docutils_namespace():
        Sphinx(source, BOOK, book.folder, cache, "html", settings, status=None, warning=warnings).build()
    print(warnings.getvalue().replace(f"{source}{os.sep}", ""), end="", file=sys.stderr)
