"""Update a student's copy of a data file or a picture that goes with a lesson."""

from hashlib import sha256
from pathlib import Path

from .. import files, git
from ..notebooks import ancestry
from .aside import set_aside


def update_data_file(folder: Path, name: str, published_folder: Path) -> bool:
    """Returns whether the course's version was written. A student's changes to it are never lost."""
    path = folder / name
    published = published_folder / name
    latest = published.read_bytes()
    own = path.read_bytes() if path.exists() else None
    if own is not None and own != latest:
        handed_out = _handed_out(folder, name, published)
        if _version(own) in handed_out:
            files.back_up(path, folder)
        elif handed_out[-1:] == [_version(latest)]:
            return False
        else:
            print(f"The course has another {name} than yours. Yours is now {set_aside(path)}.")
    written = files.write(path, latest)
    ancestry.remember(folder, name, _version(latest))
    return written


def _handed_out(folder: Path, name: str, published: Path) -> list[ancestry.Version]:
    """The versions that the student may have been given. The last is the one that they surely have seen."""
    remembered = ancestry.remembered(folder, name)
    if remembered:
        return remembered
    # A folder of the third edition has no memory, and may date from as early as the file's first version.
    return [_version(content) for content in git.all_versions(published)]


def _version(content: bytes) -> ancestry.Version:
    return [sha256(content).hexdigest()]
