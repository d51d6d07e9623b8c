"""Python for the browser, which checks the exercises: fetch it once, and put it in a site."""

import json
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from .. import files
from .folders import ROOT

DENO = "deno==2.9.9"
PYODIDE_VERSION = "314.0.8"
NUMPY = "numpy==2.6.0"
WHEEL_FOR_PYODIDE = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
# Of those files and the wheel, which every reader's browser runs.
DIGEST = "1e88a407a4d58c82ceb67f4da38688ac0c4b14687adfad993aff4bf1ebf04154"
# The modules that run in the page, besides course_utils.
PAGE_MODULES = [
    "course_tools/book/in_page.py",
    "course_tools/book/dependencies.py",
    "course_tools/notebooks/magics.py",
]


class Unavailable(Exception):
    """Why the runtime could not be had."""


def write(folder: Path) -> None:
    """Everything that static/worker.js loads."""
    cache = user_cache_path("lines-lifts-and-margins") / DIGEST[:16]
    if _digest(cache) != DIGEST:
        _fetch(cache)
    shutil.copytree(cache, folder)
    # Some hosts do not know .mjs, and a browser refuses a script that is sent with the wrong type.
    for script in list(folder.glob("*.mjs")):
        script.rename(script.with_suffix(".js"))
    files.write(folder / "course.zip", files.zipped(_course_files()))
    sizes = {file.name: file.stat().st_size for file in sorted(folder.iterdir())}
    files.write(folder / "sizes.json", json.dumps(sizes))


def _course_files() -> dict[str, Path]:
    members = {name: ROOT / name for name in PAGE_MODULES}
    for file in (ROOT / "course_utils").rglob("*"):
        if file.suffix in (".py", ".csv"):
            members[file.relative_to(ROOT).as_posix()] = file
    return members


def _fetch(cache: Path) -> None:
    """Pyodide is an npm package. Deno, which pip can install, fetches it where there is no Node."""
    print("Fetching Python for the exercises.", flush=True)
    pip = [sys.executable, "-m", "pip"]
    wheel_alone = ["--no-deps", "--only-binary=:all:"]
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        files.write(work / "package.json", json.dumps({"dependencies": {"pyodide": PYODIDE_VERSION}}))
        _run("NumPy", [*pip, "download", *wheel_alone, *WHEEL_FOR_PYODIDE, NUMPY], work)
        _run("Deno", [*pip, "install", *wheel_alone, "--target", ".", DENO], work)
        _run("Pyodide", [sys.executable, "-m", "deno", "install", "--no-lock"], work)
        for name in PYODIDE_FILES:
            files.write(cache / name, (work / "node_modules/pyodide" / name).read_bytes())
        files.write(cache / "numpy.zip", next(work.glob("numpy-*.whl")).read_bytes())
    if _digest(cache) != DIGEST:
        raise Unavailable("The files that arrived are not the ones that the course was tested with.")


def _digest(folder: Path) -> str:
    digests = [sha256(file.read_bytes()).digest() for file in sorted(folder.glob("*"))]
    return sha256(b"".join(digests)).hexdigest()


def _run(what: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise Unavailable(f"{what} could not be fetched: {done.stderr.strip()[-600:]}")
