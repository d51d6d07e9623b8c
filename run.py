"""Set up the course in .venv, then run it.

python run.py             open the lessons in JupyterLab
python run.py site DIR    build the web book
python run.py test        run the tests
python run.py --help      the other commands
"""

# This file, and what it imports, runs before anything is installed: Python 3.9 and its library only.
import sys

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("This Python is too old for the course. Install Python 3.14 from python.org, and use that.")

import os
import signal
import subprocess
from pathlib import Path

from bootstrap import environment
from course_tools.cli import AUTHORS, COMMANDS, HELP_FLAGS, INSTRUCTORS, Command, overview

ROOT = Path(__file__).resolve().parent
# Programs with command lines of their own. Each module is started by `python -m`.
PROGRAMS = {
    "nbgrader": Command(
        INSTRUCTORS, "course_tools.homework", "Run nbgrader in a homework folder.", extras=("homework",)
    ),
    "test": Command(
        AUTHORS, "pytest", "Run the tests.", extras=("dev", "author", "homework", "book", "quiz")
    ),
    "benchmark": Command(
        AUTHORS, "benchmarks.run", "Time the demos, the slides and the solvers.", extras=("dev", "book")
    ),
    "pins": Command(AUTHORS, "bootstrap.pins", "Check the pinned packages, or renew them.", extras=("dev",)),
}


def main(arguments: "list[str]") -> int:
    if arguments and arguments[0] in HELP_FLAGS:
        print(overview(COMMANDS | PROGRAMS, "python run.py"))
        print("With no command, it opens the lessons, as `lab` does.")
        return 0
    if not arguments or not arguments[0][:1].isalpha():  # lab's own folder or options, as in --port 9000
        arguments = ["lab", *arguments]
    name, *rest = arguments
    if name in PROGRAMS:
        environment.prepare(list(PROGRAMS[name].extras))
        return run_in_venv(PROGRAMS[name].module, rest, folder=ROOT if name == "test" else None)
    if name in COMMANDS:
        environment.prepare(list(COMMANDS[name].extras))
        return run_in_venv("course_tools", arguments)
    sys.exit(f"There is no command called {name!r}. `python run.py --help` lists them.")


def run_in_venv(module: str, arguments: "list[str]", folder: "Path | None" = None) -> int:
    # The server and its kernels find the course by PYTHONPATH, since Python may skip a .pth file.
    variables = dict(os.environ)
    variables["PYTHONPATH"] = put_first(ROOT, variables.get("PYTHONPATH"))
    variables["PATH"] = put_first(environment.PYTHON.parent, variables.get("PATH"))
    command = [str(environment.PYTHON), "-m", module, *arguments]
    child = subprocess.Popen(command, cwd=folder, env=variables)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the child too, which decides what it means
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def put_first(folder: Path, search_path: "str | None") -> str:
    return f"{folder}{os.pathsep}{search_path}" if search_path else str(folder)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
