"""Ask git about a folder."""

import subprocess
from pathlib import Path


def ask(folder: Path, *arguments: str, given: str = "") -> str:
    """What git prints there, with `given` as its input. Nothing if it fails, as outside a repository."""
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, input=given.encode(), capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return ""
    return done.stdout.decode(errors="replace").strip()
