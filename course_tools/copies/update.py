"""Bring a student's folder up to date with the course, keeping whatever they wrote."""

import re
import subprocess
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_raw_cell

from .. import files
from ..classroom import lessons
from ..notebooks import parts, reading, stamps
from ..notebooks.merge import Merged, merge

# Where the advice of earlier editions, or of the changelog, has left worked copies within a folder.
OLD_PLACES = ["notebooks*", "edition-2", "notebooks*/edition-2"]
RENAMED_CHECKS = {"widest_line": "max_margin"}  # since the first edition
NOTE = "> **From the update.** "


@dataclass(frozen=True)
class Copy:
    path: Path
    data: bytes
    notebook: NotebookNode
    base: stamps.Hashes

    @property
    def is_worked(self) -> bool:
        return list(self.base.values()) != [stamps.digest(cell) for cell in self.notebook.cells]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")


def run(options: Namespace) -> None:
    if not update(options.folder.expanduser().resolve()):
        print("Nothing has changed.")


def update(folder: Path) -> bool:
    """Says what changed, and returns whether anything did.

    The course is the clone that the folder is in, or else the installed one.
    """
    folder.mkdir(parents=True, exist_ok=True)
    root = folder.parent if (folder.parent / lessons.LIST).exists() else lessons.ROOT
    news: dict[str, list[str]] = defaultdict(list)
    for name, lesson in lessons.listed(root).items():
        published, path = root / "notebooks" / f"{name}.ipynb", folder / f"{name}.ipynb"
        try:
            if kind := _update_lesson(path, published):
                news[kind].append(name)
        except reading.Unreadable as error:
            print(f"{error} It is left as it is.")
        for file in lesson.files:
            data = published.with_name(file).read_bytes()
            if (folder / file).exists() and (folder / file).read_bytes() != data:
                files.back_up(folder / file, folder)
            if files.write(folder / file, data):
                news["New files"].append(file)
    for kind, names in news.items():
        print(f"{kind}: {', '.join(names) if len(names) < 7 else f'{len(names)} lessons'}.")
    if any(kind.startswith("Updated") for kind in news):
        print(f"The files as they were are in {folder / files.BACKUPS}. Reload any that you have open.")
    return bool(news)


def _update_lesson(path: Path, published: Path) -> str:
    """What happened, as a heading to list the lesson under; empty if nothing did."""
    latest = _latest(published, in_place=path == published)
    own = _read(path, latest) if path.exists() else None
    others = (
        [] if own and own.is_worked and stamps.handed_out(own.notebook) else _left(path, published, latest)
    )
    worked = [copy for copy in [own, *others] if copy and copy.is_worked]
    start = max(worked, key=lambda copy: copy.path.stat().st_mtime, default=own)
    if start is None:
        files.write(path, stamps.serialize(latest))
        return "New"

    is_current = start is own and start.notebook.metadata.get("course") == latest.metadata.course
    merged = merge(start.base, start.notebook, latest)
    if not is_current:
        if own:
            files.back_up(path, path.parent)
        cells = [cell for entry in merged for cell in _shown(entry)]
        for i, cell in enumerate(cells):  # a note's id may be taken by the same note of an earlier update
            while cell.id in [other.id for other in cells[:i]]:
                cell.id = stamps.digest(NotebookNode(cell, source=cell.id))
        metadata = latest.metadata | start.notebook.metadata | {"course": latest.metadata.course}
        files.write(
            path, stamps.serialize(NotebookNode(latest, cells=cells, metadata=NotebookNode(metadata)))
        )
    for copy in others:  # only now, since a copy that has a backup is not looked at again
        files.back_up(copy.path, path.parent)
    if others:
        kept = ", ".join(str(copy.path) for copy in worked if copy is not start and copy is not own)
        print(
            f"{path.stem} goes on from {start.path}, which was saved last.",
            *[f"Also kept: {kept}"] * bool(kept),
        )
    if is_current:
        return ""
    if any(entry.clash for entry in merged):
        return 'Updated, with both versions of a cell that you changed (look for "From the update")'
    return "Updated, with your work in place" if start.is_worked else "Updated"


def _latest(published: Path, in_place: bool) -> NotebookNode:
    """The lesson as the course has it. If the file has been worked in, as on a hub, git has that."""
    versions = []
    for revision in ["@{upstream}", ""] if in_place else ["", "HEAD", "@{upstream}"]:
        with suppress(OSError, reading.Unreadable):
            command = ["git", "-C", str(published.parent), "show", f"{revision}:./{published.name}"]
            data = subprocess.run(command, capture_output=True).stdout if revision else published.read_bytes()
            versions.append(reading.parse(data, published))
            if stamps.is_untouched(versions[-1]):
                return versions[-1]
    for version in filter(stamps.handed_out, versions):
        return version
    raise reading.Unreadable(
        f"{published} is not the course's version of the lesson, and git does not have that."
    )


def _read(path: Path, latest: NotebookNode) -> Copy:
    data = path.read_bytes()
    notebook = reading.parse(data, path)
    base = stamps.ancestor(notebook, path.stem, latest)
    for cell in notebook.cells:
        if cell.cell_type == "code" and stamps.digest(cell) not in base.values():
            for old, new in RENAMED_CHECKS.items():
                cell.source = re.sub(rf"\bcheck\.{old}\b", f"check.{new}", cell.source)
    return Copy(path, data, notebook, base)


def _left(path: Path, published: Path, latest: NotebookNode) -> list[Copy]:
    """Worked copies of this lesson in other places, which no update has seen yet."""
    places = [found for place in OLD_PLACES for found in sorted(path.parent.glob(f"{place}/{path.name}"))]
    copies = []
    for place in places + [published] * (published != path and published.exists()):
        try:
            copies.append(_read(place, latest))
        except reading.Unreadable as error:
            print(f"{error} It is left as it is.")
    return [copy for copy in copies if copy.is_worked and not files.backup_of(copy.path, path.parent)]


def _shown(entry: Merged) -> list[NotebookNode]:
    """Where both sides changed a cell, the reader sees both. Of the two, only one can run."""
    course, own = entry.cell, entry.clash
    if own is None:
        return [course] if course else []
    key = stamps.digest(own)
    if course and "exercise" in parts.tags(course) and own.cell_type == "code":
        text = f"Your answer is above. The exercise now starts like this:\n\n```python\n{course.source}\n```"
        return [NotebookNode(own, metadata=course.metadata), new_markdown_cell(NOTE + text, id=f"note-{key}")]
    text = "The course has corrected the cell above" if course else "The course no longer has the cell below"
    text += ", which you had changed. Your version follows" + ", as text that does not run" * (
        own.cell_type == "code"
    )
    aside = (
        new_raw_cell(own.source) if own.cell_type == "code" else NotebookNode(own, metadata=NotebookNode())
    )
    aside.id = f"yours-{key}"
    return [*filter(None, [course]), new_markdown_cell(f"{NOTE}{text}.", id=f"note-{key}"), aside]
