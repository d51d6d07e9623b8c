"""Ask git about a folder or a file."""

import subprocess
from pathlib import Path


def ask(folder: Path, *arguments: str, given: str = "") -> str:
    """What git prints there, with `given` as its input. Nothing if it fails, as outside a repository."""
    return _output(folder, *arguments, given=given).decode(errors="replace").strip()


def content_at(revision: str, file: Path) -> bytes:
    """The file as it was then. Nothing if git does not have it."""
    return _output(file.parent, "show", f"{revision}:./{file.name}")


def all_versions(file: Path) -> list[bytes]:
    """The file as each commit left it, newest first."""
    commits = ask(file.parent, "log", "--format=%H", "--", file.name).split()
    return [content_at(commit, file) for commit in commits]


def _output(folder: Path, *arguments: str, given: str = "") -> bytes:
    command = ["git", *arguments]
    try:
        done = subprocess.run(command, cwd=folder, input=given.encode(), capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return b""
    return done.stdout
