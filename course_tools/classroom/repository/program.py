"""The files of a release that run the course: its packages and its settings."""

import shutil
from pathlib import Path

from ... import files, git
from ...errors import CourseError
from ..lessons import ROOT

PACKAGES = ["bootstrap", "course_practice", "course_tools", "course_utils"]
# A lecturer may add lines to these in the release.
SHARED_LISTS = [".gitattributes", ".gitignore", "requirements.txt", "binder/requirements.txt"]
OTHERS = ["binder", "LICENSE", "constraints.txt", "hatch_build.py", "pyproject.toml", "run.py"]


def tracked_files() -> list[str]:
    """Only the files that git tracks, so that nothing private goes out."""
    tracked = _list_files()
    if "run.py" not in tracked:
        raise CourseError(
            "A release is made from a git clone of the course. Run `python run.py release` in one."
        )
    for name in _list_files("--others", "--exclude-standard"):
        print(f"{name} is left out, since git does not track it.")
    return [name for name in tracked if (ROOT / name).exists()]


def _list_files(*options: str) -> list[str]:
    names = git.ask(ROOT, "ls-files", "-z", *options, "--", *PACKAGES, *SHARED_LISTS, *OTHERS)
    return [name for name in names.split("\0") if name]


def content(name: str, folder: Path) -> bytes:
    """The course's file. A shared list is followed by the lines that the lecturer added in `folder`."""
    ours = (ROOT / name).read_bytes()
    path = folder / name
    if name not in SHARED_LISTS or not path.exists() or known_to_git([path]):
        return ours
    lines = ours.splitlines()
    added = [line for line in files.as_utf8(path.read_bytes()).splitlines() if line not in lines]
    return b"\n".join([*lines, *added]) + b"\n"


def known_to_git(paths: list[Path]) -> set[Path]:
    """Those of the files whose very bytes are in the course's history, so that they hold nobody's work."""
    names = "".join(f"{path.absolute()}\n" for path in paths)
    hashes = git.ask(ROOT, "hash-object", "--no-filters", "--stdin-paths", given=names)
    replies = git.ask(ROOT, "cat-file", "--batch-check", given=hashes + "\n").splitlines()
    return {path for path, reply in zip(paths, replies) if not reply.endswith("missing")}


def leftovers(folder: Path, tracked: list[str]) -> list[Path]:
    """The files in the release's packages that the course does not have now. They could hide new ones."""
    paths = []
    for package in PACKAGES:
        for path in sorted((folder / package).rglob("*")):
            name = path.relative_to(folder)
            if path.is_file() and name.as_posix() not in tracked and "__pycache__" not in name.parts:
                paths.append(path)
    return paths


def remove(paths: list[Path]) -> None:
    """Delete the files, and the folders that then hold nothing but Python's cache."""
    for path in paths:
        path.unlink()
        folder = path.parent
        while all(child.name == "__pycache__" for child in folder.iterdir()):
            shutil.rmtree(folder)
            folder = folder.parent
