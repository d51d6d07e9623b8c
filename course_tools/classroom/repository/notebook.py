"""One notebook, as a release holds it."""

import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode

from ...errors import CourseError
from ...notebooks import reading, stamps
from .. import lessons, students
from ..coverage import Coverage
from ..lessons import Lesson

_PAGE = r"""(?:\./)?(?P<page>[^:()\s"#]+\.(?:ipynb|md))"""
_MARKDOWN_LINK = re.compile(rf"\[(?P<text>[^][]*)\]\({_PAGE}(#\S*?)?\)")
_HTML_LINK = re.compile(rf'<a href="{_PAGE}[^>]*>(?P<text>.*?)</a>')


def released_view(path: Path, released: dict[str, Lesson], coverage: Coverage) -> students.View:
    """The students' view, stamped, and with no link to a page that is not released."""
    notebook = reading.read(path)
    if path in lessons.all_lessons():
        _require_as_built(notebook, path)
    solutions = released[path.stem].solutions
    view = students.for_students(notebook, path, solutions=solutions, check_tables=True, coverage=coverage)
    for cell in view.notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _without_dead_links(cell.source, released)
    stamps.stamp(view.notebook)
    return view


def _require_as_built(notebook: NotebookNode, path: Path) -> None:
    if not stamps.is_untouched(notebook):
        raise CourseError(
            f"{path} has edits, which may be answers. `python run.py refresh {path.stem}` names them."
        )
    source = lessons.source_of(path)
    if not source.exists():
        return
    from ...notebooks import sources  # here, since a student's installation has no Jupytext

    written = [cell.source for cell in sources.read(source).cells]
    if written != [cell.source for cell in notebook.cells]:
        raise CourseError(f"{source} has changed. Build it first: python run.py refresh {path.stem}")


def _without_dead_links(text: str, released: Collection[str]) -> str:
    def link_or_text(link: re.Match[str]) -> str:
        name = unquote(link["page"]).removesuffix(".ipynb")
        return link[0] if name in released else link["text"]

    return _HTML_LINK.sub(link_or_text, _MARKDOWN_LINK.sub(link_or_text, text))
