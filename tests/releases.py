"""The files of earlier releases, from git's history."""

import os
import subprocess
import tarfile
from io import BytesIO

import pytest
from course import ROOT

FIRST, SECOND, THIRD = "62e7434", "6bceeb3", "3dc760b"


def unpack(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        stop = pytest.fail if os.environ.get("REQUIRE_HISTORY") else pytest.skip
        stop(f"This repository lacks the release {commit}: it is a fork, or a shallow clone.")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def solve(notebook):
    """Fill in every exercise with its solution, as a student would."""
    starters, solutions = (
        [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]
        for tag in ("exercise", "solution")
    )
    for starter, solution in zip(starters, solutions, strict=True):
        code = solution.source.split("```python\n")[1].split("```")[0]
        starter.source = f"{code}\n\n{starter.source.splitlines()[-1]}"
    return notebook


def git(folder, *arguments, check=True):
    who = ["-c", "user.name=test", "-c", "user.email=", "-c", "core.autocrlf=false"]
    return subprocess.run(["git", *who, *arguments], cwd=folder, capture_output=True, text=True, check=check)


def commit(folder):
    git(folder, "init", "-b", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "test")


def snapshot(folder):
    """Every file's bytes, by its path within the folder. Git's own are left out."""
    paths = [path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
