"""Python for the browser, which checks the exercises, and the list of those that it cannot run."""

import json
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

from nbformat import NotebookNode
from platformdirs import user_cache_path

import course_utils

from .. import files
from ..notebooks import parts

HERE = Path(__file__).resolve().parent
DENO, PYODIDE, NUMPY = "deno==2.9.9", "314.0.8", "numpy==2.6.0"
WHEEL = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]  # what that Pyodide loads
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"]
# Of those files and the wheel, which every reader's browser runs.
DIGEST = "1e88a407a4d58c82ceb67f4da38688ac0c4b14687adfad993aff4bf1ebf04154"


class Unavailable(Exception):
    """Why the runtime could not be had."""


def write_runtime(folder: Path) -> None:
    copytree(_fetched(user_cache_path("lines-lifts-and-margins") / DIGEST[:16]), folder)
    package = Path(course_utils.__file__).parent
    members = {
        f.relative_to(package.parent).as_posix(): f for f in package.rglob("*") if f.suffix in (".py", ".csv")
    }
    files.write(folder / "course.zip", files.zipped(members | {"in_page.py": HERE / "in_page.py"}))
    sizes = {file.name: file.stat().st_size for file in sorted(folder.iterdir())}
    files.write(folder / "sizes.json", json.dumps(sizes))


def _fetched(cache: Path) -> Path:
    """Pyodide is an npm package. Deno, which pip can install, fetches it where there is no Node."""
    if _digest(cache) == DIGEST:
        return cache
    print("Fetching Python for the exercises.", flush=True)
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        files.write(work / "package.json", json.dumps({"dependencies": {"pyodide": PYODIDE}}))
        pip, alone = [sys.executable, "-m", "pip"], ["--no-deps", "--only-binary=:all:"]
        _run("NumPy", [*pip, "download", *alone, *WHEEL, NUMPY], work)
        _run("Deno", [*pip, "install", *alone, "--target", ".", DENO], work)
        _run("Pyodide", [sys.executable, "-m", "deno", "install", "--no-lock"], work)
        for name in RUNTIME:
            files.write(cache / name, (work / "node_modules/pyodide" / name).read_bytes())
        files.write(cache / "numpy.zip", next(work.glob("numpy-*.whl")).read_bytes())
    if _digest(cache) != DIGEST:
        raise Unavailable("The files that arrived are not the ones that the course was tested with.")
    return cache


def _digest(folder: Path) -> str:
    return sha256(
        b"".join(sha256(file.read_bytes()).digest() for file in sorted(folder.glob("*")))
    ).hexdigest()


def _run(what: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Unavailable(f"{what} could not be fetched: {done.stderr.strip()[-600:]}")


def lacking(whole: NotebookNode, students: NotebookNode) -> dict[str, str]:
    """For each exercise's id, a library that it needs and a page lacks, or "".

    It is found by trying a wrong answer, and the solution, which only `whole` may have.
    """
    solutions = {exercise.starter.id: exercise.code for exercise in parts.exercises(whole)}
    code = [[cell.id, cell.source] for cell in students.cells if cell.cell_type == "code"]
    trials = []
    for cell in parts.tagged(students, "exercise"):
        if cell.cell_type == "code":
            call = cell.source.rstrip().rpartition("\n")[2]
            answers = [cell.source.replace("...", "0.0"), f"{cell.source}\n{solutions[cell.id]}\n{call}"]
            trials += [[*code[: code.index([cell.id, cell.source])], [cell.id, answer]] for answer in answers]
    if not trials:
        return {}
    with TemporaryDirectory() as empty:  # a page has none of the notebook's files either
        command = [sys.executable, "-P", str(HERE / "in_page.py")]
        done = subprocess.run(
            command, input=json.dumps(trials), stdout=subprocess.PIPE, text=True, cwd=empty, check=True
        )
    found: dict[str, str] = {}
    for trial, library in zip(trials, json.loads(done.stdout.splitlines()[-1])):
        found[trial[-1][0]] = found.get(trial[-1][0]) or library
    return found
