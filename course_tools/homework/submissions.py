"""Find the notebook to mark among a student's files, whatever a browser or an LMS has named it."""

import hashlib
import json
import os
import re
from pathlib import Path
from typing import Any

from .. import files

_SOLUTION = re.compile(r"### BEGIN SOLUTION.*?### END SOLUTION", re.DOTALL)


def put_in_place(notebooks: list[str], **_: Any) -> None:
    """Called by `nbgrader autograde`, in the course's folder, with the list of one student's notebooks.

    nbgrader marks only a file that has the assignment's name, so the one to mark is copied to that name.
    """
    folder = Path(notebooks[0]).parent
    for source in _sources(folder.name):
        found, target = versions(folder, source.name), folder / source.name
        if not set(found) & set(map(Path, notebooks)):
            continue
        if store(target, found[-1].read_bytes()):
            os.utime(target, ns=(found[-1].stat().st_atime_ns, found[-1].stat().st_mtime_ns))
        notebooks[:] = [*(name for name in notebooks if Path(name) not in [*found, target]), str(target)]


def versions(folder: Path, name: str) -> list[Path]:
    """The student's files that could be the notebook of this name, with the one to mark last.

    Where some are this assignment and have work in them, the others are passed over.
    """
    sources = {source.name: source for source in _sources(folder.name)}
    if name not in sources:
        return []
    original = _cells(sources[name].read_bytes())
    given = {line for cell in original for line in _SOLUTION.sub("", cell).splitlines()}
    given |= {"", "YOUR ANSWER HERE"}

    def meant_for(path: Path) -> str:
        named = [other for other in sources if len(sources) == 1 or Path(other).stem in path.name]
        return max(named, key=len, default="")

    def fitness(path: Path) -> tuple[bool, bool, bool]:
        cells = _cells(path.read_bytes())
        worked = any(line not in given for cell in cells for line in cell.splitlines())
        return bool(original) and original[0] in cells, worked, bool(cells)

    found = {path: fitness(path) for path in folder.glob("[!.]*.ipynb") if meant_for(path) == name}
    best = [path for path in found if found[path] == max(found.values())]
    return sorted(best, key=lambda path: (path.stat().st_mtime_ns, numbers(path.name)))


def store(path: Path, content: bytes) -> bool:
    """Write the file. One that is in its way stays, under another name. Returns whether anything changed."""
    if path.exists() and (old := path.read_bytes()) != content:
        path.replace(path.with_stem(f"{path.stem}.{hashlib.sha256(old).hexdigest()[:8]}"))
    return files.write(path, content)


def numbers(name: str) -> list[int]:
    """A key that puts `a.ipynb` before `a (2).ipynb`, and that before `a (10).ipynb`."""
    return [int(number) for number in re.findall(r"\d+", name)]


def _sources(assignment: str) -> list[Path]:
    return sorted(Path("source", assignment).glob("[!.]*.ipynb"))


def _cells(content: bytes) -> list[str]:
    """The text of each cell; none, if this is not a notebook."""
    try:
        return ["".join(cell["source"]) for cell in json.loads(content)["cells"]]
    except (ValueError, LookupError, TypeError):
        return []
