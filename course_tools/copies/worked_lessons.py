"""Update a student's copy of one lesson."""

from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from .. import files, git
from ..notebooks import ancestry, migrations, reading, stamps
from ..notebooks.merge import merge
from ..notebooks.pairing import lasting_id
from .aside import set_aside
from .clashes import cells_to_show

NEW = "New"
UPDATED = "Updated"
WORK_KEPT = "Updated, with your work in place"
CLASHED = 'Updated, with both versions of a cell that you changed (look for "From the update")'


@dataclass(frozen=True)
class Copy:
    path: Path
    notebook: NotebookNode
    base: ancestry.Ancestor

    @property
    def is_worked(self) -> bool:
        return not stamps.has_cells(self.notebook, self.base.hashes)


def update_lesson(path: Path, published: Path) -> str | None:
    """What happened, as a heading to list the lesson under; None if nothing did."""
    latest = _latest(published, in_place=path == published)
    own = _own_copy(path, latest)
    others = _unseen_copies(path, published, own, latest)
    start = _saved_last(own, others)

    # The memory is written first, so that it is never behind the copy.
    if start and start.base.is_certain and not ancestry.remembered_versions(path):
        ancestry.remember_notebook(path, start.base.hashes)
    ancestry.remember_notebook(path, stamps.handed_out(latest) or {})

    if start is None:
        files.write(path, stamps.serialize(latest))
        outcome = NEW
    elif start is own and _is_current(start, latest):
        outcome = None
    else:
        outcome = _write_merged(start, latest, path)
    if start and others:
        for copy in others:
            files.back_up(copy.path, path.parent)  # only now, since one with a backup is not looked at again
        _say_which_was_chosen(start, others, path)
    return outcome


def _latest(published: Path, in_place: bool) -> NotebookNode:
    """The lesson as the course has it. If the file has been worked in, as on a hub, git has that."""
    on_disk = None
    revisions = ["@{upstream}", on_disk] if in_place else [on_disk, "HEAD", "@{upstream}"]
    stamped = []
    for revision in revisions:
        try:
            content = git.content_at(revision, published) if revision else published.read_bytes()
            version = reading.parse(content, published)
        except (OSError, reading.Unreadable):
            continue
        if stamps.is_untouched(version):
            return version
        if stamps.handed_out(version):
            stamped.append(version)
    if not stamped:
        raise reading.Unreadable(
            f"{published} is not the course's version of the lesson, and git does not have that."
        )
    return stamped[0]


def _own_copy(path: Path, latest: NotebookNode) -> Copy | None:
    """The student's copy, if there is one. A notebook of theirs that only has its name is moved aside."""
    if not path.exists():
        return None
    copy = _read(path, latest)
    if _is_of_this_lesson(copy, latest):
        return copy
    print(f"Your own {path.name} has the name of one of the course's. Yours is now {set_aside(path)}.")
    return None


def _read(path: Path, latest: NotebookNode) -> Copy:
    notebook = reading.read(path)
    if stamps.has_cells(notebook, stamps.hashes(latest)) and not stamps.handed_out(notebook):
        return Copy(path, notebook, ancestry.Ancestor(stamps.hashes(latest)))
    base = ancestry.ancestor(notebook, path)
    for cell in notebook.cells:
        is_edited = stamps.digest(cell) not in base.hashes.values()
        if cell.cell_type == "code" and is_edited:
            migrations.rename_checks(cell)
    return Copy(path, notebook, base)


def _is_of_this_lesson(copy: Copy, latest: NotebookNode) -> bool:
    """False for a student's own notebook, and for another lesson that was saved under this one's name."""
    versions = [
        stamps.hashes(latest),
        *ancestry.remembered_versions(copy.path),
        *migrations.earlier_editions(copy.path.stem),
    ]
    from_this_lesson = 0
    from_another = 0
    for cell in copy.notebook.cells:
        if any(_came_from(cell, version) for version in versions):
            from_this_lesson += 1
        elif _came_from(cell, copy.base.hashes):
            from_another += 1
    return from_this_lesson > 0 and from_this_lesson >= from_another


def _came_from(cell: NotebookNode, version: stamps.Hashes) -> bool:
    if lasting_id(cell) in version:
        return True
    is_blank = not cell.source.strip()
    return not is_blank and stamps.digest(cell) in version.values()


def _unseen_copies(path: Path, published: Path, own: Copy | None, latest: NotebookNode) -> list[Copy]:
    """Worked copies of this lesson in other places, which no update has seen yet."""
    if own and own.is_worked and own.base.is_certain:
        return []  # the student has gone on in their own folder
    places = migrations.find_legacy_copies(path)
    if published != path and published.exists():
        places.append(published)
    unseen = []
    for place in places:
        try:
            copy = _read(place, latest)
        except reading.Unreadable as error:
            print(f"{error} It is left as it is.")
            continue
        if copy.is_worked and _is_of_this_lesson(copy, latest) and not files.backup_of(place, path.parent):
            unseen.append(copy)
    return unseen


def _saved_last(own: Copy | None, others: list[Copy]) -> Copy | None:
    """The copy to go on from."""
    worked = [own, *others] if own and own.is_worked else others
    return max(worked, key=lambda copy: copy.path.stat().st_mtime, default=own)


def _is_current(copy: Copy, latest: NotebookNode) -> bool:
    latest_cells = list((stamps.handed_out(latest) or {}).values())
    return copy.base.is_certain and list(copy.base.hashes.values()) == latest_cells


def _write_merged(start: Copy, latest: NotebookNode, path: Path) -> str:
    merged = merge(start.base, start.notebook, latest)
    metadata = latest.metadata | start.notebook.metadata | {"course": latest.metadata.course}
    notebook = NotebookNode(latest, cells=cells_to_show(merged), metadata=NotebookNode(metadata))
    if path.exists():
        files.back_up(path, path.parent)
    files.write(path, stamps.serialize(notebook))
    if any(entry.clash for entry in merged):
        return CLASHED
    return WORK_KEPT if start.is_worked else UPDATED


def _say_which_was_chosen(start: Copy, others: list[Copy], path: Path) -> None:
    """`others` are the copies that were found in other places than `path`, and `start` may be one of them."""
    print(f"{path.stem} goes on from {start.path}, which was saved last.")
    not_chosen = [str(copy.path) for copy in others if copy is not start]
    if not_chosen:
        print(f"Also kept: {', '.join(not_chosen)}")
