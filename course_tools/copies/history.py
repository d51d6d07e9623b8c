"""The versions of a published file that git has. Where there is no git, or no repository, there are none."""

import subprocess
from pathlib import Path


def content_at(revision: str, file: Path) -> bytes:
    return _git(file.parent, "show", f"{revision}:./{file.name}")


def all_versions(file: Path) -> list[bytes]:
    """Oldest first."""
    commits = _git(file.parent, "log", "--reverse", "--format=%H", "--", file.name).decode().split()
    return [content_at(commit, file) for commit in commits]


def _git(folder: Path, *arguments: str) -> bytes:
    try:
        return subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True).stdout
    except OSError:
        return b""
