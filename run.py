"""Set up the course in .venv, then run it.

python run.py             open the lessons in JupyterLab
python run.py site DIR    build the web book
python run.py test        run the tests
python run.py --help      the other commands
"""

# This file and bootstrap/environment.py run before anything is installed: Python 3.9 and its library only.
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# The commands that need more than the course: what Python is given, and their extras in pyproject.toml.
COMMANDS = {
    "test": (["-m", "pytest"], ["dev", "author", "homework", "book", "quiz"]),
    "benchmark": ([str(ROOT / "benchmarks/run.py")], ["dev", "book"]),
    "nbgrader": (["-m", "course_tools.homework"], ["homework"]),
    "site": (["-m", "course_utils", "site"], ["book"]),
    "quiz": (["-m", "course_utils", "quiz"], ["quiz"]),
    "refresh": (["-m", "course_utils", "refresh"], ["author"]),
    "release": (["-m", "course_utils", "release"], ["author"]),
    "pins": (["-m", "bootstrap.pins"], ["dev"]),
}


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 9):  # noqa: UP036
        sys.exit("This Python is too old for the course. Install Python 3.14 from python.org, and use that.")
    from bootstrap import environment

    name = (arguments or [""])[0]
    start, extras = COMMANDS.get(name, (["-m", "course_utils"], []))
    if name in COMMANDS:
        arguments = arguments[1:]
    elif not (name in ("-h", "--help") or name[:1].isalpha()):
        arguments = ["lab", *arguments]
    environment.prepare(extras)
    if name in ("-h", "--help"):
        print(f"run.py's own commands are {', '.join(COMMANDS)}. It passes on the rest:\n", flush=True)

    # The server and its kernels find the course by PYTHONPATH, since Python may skip a .pth file.
    variables = dict(os.environ)
    for key, folder in [("PYTHONPATH", ROOT), ("PATH", environment.PYTHON.parent)]:
        variables[key] = os.pathsep.join(filter(None, [str(folder), variables.get(key)]))
    command = [str(environment.PYTHON), *start, *arguments]
    child = subprocess.Popen(command, cwd=ROOT if name == "test" else None, env=variables)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the child too, which decides what it means
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
