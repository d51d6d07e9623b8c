"""Which version did a copy start from? Its stamp says, and in case an editor drops that, its folder."""

import json
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from .. import files
from ..errors import CourseError
from . import migrations, stamps
from .stamps import Hashes

MEMORY = ".handed-out.json"  # for each file of its folder, the versions that were put there, oldest first
Version = list[str]  # the lines of a notebook's stamp; for a data file, one line with its hash


@dataclass(frozen=True)
class Ancestor:
    hashes: Hashes
    is_certain: bool = True  # if not, a cell that the copy lacks may never have been handed out


def remembered(folder: Path, name: str) -> list[Version]:
    return _read_memory(folder).get(name, [])


def remember(folder: Path, name: str, version: Version) -> None:
    memory = _read_memory(folder)
    earlier = [other for other in memory.get(name, []) if other != version]
    memory[name] = [*earlier, version]
    files.write(folder / MEMORY, json.dumps(memory, indent=1))


def remembered_versions(notebook: Path) -> list[Hashes]:
    return [stamps.from_lines(lines) for lines in remembered(notebook.parent, notebook.name)]


def remember_notebook(path: Path, version: Hashes) -> None:
    remember(path.parent, path.name, stamps.as_lines(version))


def ancestor(copy: NotebookNode, path: Path) -> Ancestor:
    stamped = stamps.handed_out(copy)
    if stamped:
        return Ancestor(stamped)
    # Not simply the last version: a notebook that was open during an update may have been saved over it.
    versions = remembered_versions(path)
    if versions:
        return Ancestor(_most_alike(copy, versions))
    return Ancestor(_most_alike(copy, migrations.earlier_editions(path.stem)), is_certain=False)


def _most_alike(copy: NotebookNode, versions: list[Hashes]) -> Hashes:
    """The version with most of the copy's cells, and then with fewest others. Of equals, the newest."""
    present = {stamps.digest(cell) for cell in copy.cells}

    def likeness(version: Hashes) -> tuple[int, int]:
        cells = set(version.values())
        return len(cells & present), -len(cells - present)

    return max(reversed(versions), key=likeness, default={})


def _read_memory(folder: Path) -> dict[str, list[Version]]:
    path = folder / MEMORY
    if not path.exists():
        return {}
    try:
        return json.loads(path.read_bytes())
    except ValueError:
        raise CourseError(f"{path} is damaged. Delete it, which loses no work, and try again.") from None
