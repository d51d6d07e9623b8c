"""Set up the course in .venv, then run it.

python run.py             open the lessons in JupyterLab
python run.py test        run the tests
python run.py --help      the other commands
"""

# An old Python must get as far as the message in main(), so this file uses no recent syntax.
import hashlib
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
STAMP = VENV / "installed.txt"  # written last, so an interrupted install leaves none
SCRIPTS = {"refresh": "tools/refresh.py", "benchmark": "benchmarks/run.py"}


def fingerprint() -> str:
    """Changes when the pins or the installed templates do, when Python does, and when the folder is moved."""
    files = [ROOT / "requirements.txt", ROOT / "pyproject.toml", *sorted(ROOT.glob("templates/*/*"))]
    text = repr([sys.version_info[:2], str(ROOT), [path.read_bytes() for path in files]])
    return hashlib.sha256(text.encode()).hexdigest()


def install(python: str) -> None:
    print("Installing the course in .venv. This takes a few minutes, once.", flush=True)
    try:
        if STAMP.exists():
            STAMP.unlink()
        venv.create(VENV, clear=True, with_pip=True, symlinks=Path(sys.executable).is_symlink())
        subprocess.run([python, "-m", "pip", "install", "-r", "requirements.txt"], cwd=ROOT, check=True)
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. Run the same command again, and it will start afresh.")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(
            "The install failed: " + str(error) + "\nCheck the network and the free disk space (on Debian or "
            "Ubuntu, also that python3-venv is installed). Then run the same command again."
        )
    STAMP.write_text(fingerprint())


def main(arguments: "list[str]") -> int:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(
            "This course needs Python 3.11, 3.12 or 3.13, and this is Python " + sys.version.split()[0] + ". "
            "Install one of them from python.org, and run this command with it."
        )
    scripts = sysconfig.get_path("scripts", "venv", {"base": str(VENV)})
    python = str(Path(scripts, "python"))
    if not (STAMP.exists() and STAMP.read_text() == fingerprint() and shutil.which("python", path=scripts)):
        if Path(sys.prefix).resolve() == VENV.resolve():
            sys.exit(".venv must be rebuilt, but it is in use. Run `deactivate`, then this command again.")
        install(python)

    name, folder = (arguments or [""])[0], None
    if name == "test":
        command, folder = ["-m", "pytest", *arguments[1:]], ROOT
    elif name in SCRIPTS:
        command = [str(ROOT / SCRIPTS[name]), *arguments[1:]]
    elif name in ("-h", "--help") or name[:1].isalpha():
        command = ["-m", "course_utils", *arguments]
    else:
        command = ["-m", "course_utils", "lab", *arguments]
    child = subprocess.Popen([python, *command], cwd=folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the child too, which decides what it means
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
