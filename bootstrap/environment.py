"""Build .venv with uv, or bring it up to date. Standard library and Python 3.9 only."""

from __future__ import annotations

import hashlib
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import time
import venv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from .pip_settings import uv_settings

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
INSTALLER = ROOT / ".installer"
IN_VENV = "Scripts/python.exe" if os.name == "nt" else "bin/python"
PYTHON = VENV / IN_VENV
INSTALLED = VENV / "installed.json"  # for the course and each extra: its fingerprint, or UNFINISHED
UNFINISHED = "unfinished"
COURSE = "course"  # the part that every command needs

# Exits with 0 on a Python that every pin has a wheel for.
IS_SUPPORTED = """
import sys, sysconfig
sys.exit(not (
    sys.implementation.name == "cpython" and (3, 11) <= sys.version_info[:2] <= (3, 14)
    and not sysconfig.get_config_var("Py_GIL_DISABLED")
    and (sys.platform != "win32" or sysconfig.get_platform() == "win-amd64")
))"""
# What uv looks for otherwise. Windows on Arm needs an x86-64 Python too, since Clarabel has no wheel for Arm.
WANTED = "cpython->=3.11,<3.15-windows-x86_64" if os.name == "nt" else "cpython>=3.11,<3.15+gil"
# What it downloads if there is none. A request with +gil matches no download.
DOWNLOAD = WANTED.removesuffix("+gil")
NO_PYTHON = (
    "The course needs Python 3.11 to 3.14 (on Windows, the 64-bit x86 build), and none could be found or "
    "downloaded. Install Python 3.14 from python.org or with your package manager, and run this again."
)


def prepare(extras: list[str]) -> None:
    """Return when .venv holds the course and these extras, or exit with the reason why it cannot."""
    parts = [COURSE, *extras]
    if not outdated(parts):
        return
    try:
        with install_lock():
            if outdated(parts):  # another run may have done it while this one waited
                install(parts)
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. Run the same command again to finish it.")
    except (OSError, subprocess.CalledProcessError) as error:
        cause = error if isinstance(error, OSError) else "the message above says why"
        sys.exit(
            f"The install failed: {cause}.\nCheck the network and the free disk space (on Debian or Ubuntu, "
            "also that python3-pip is installed). Then run the same command again."
        )


def fingerprint() -> str:
    files = [
        ROOT / "constraints.txt",
        ROOT / "pyproject.toml",
        *sorted(ROOT.glob("course_tools/lectern/templates/*/*")),
    ]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def read_installed() -> dict[str, str]:
    return json.loads(INSTALLED.read_text()) if INSTALLED.exists() else {}


def write_installed(parts: list[str], state: str) -> None:
    draft = INSTALLED.with_suffix(".part")
    draft.write_text(json.dumps(read_installed() | dict.fromkeys(parts, state)))
    draft.replace(INSTALLED)


def outdated(parts: list[str]) -> list[str]:
    installed = read_installed() if is_supported(PYTHON) else {}
    return [part for part in parts if installed.get(part) != fingerprint()]


def is_supported(python: str | Path) -> bool:
    try:
        return subprocess.run([python, "-I", "-c", IS_SUPPORTED], capture_output=True).returncode == 0
    except OSError:
        return False


@contextmanager
def install_lock() -> Iterator[None]:
    """One install at a time. The system frees the lock however its holder ends."""
    INSTALLER.mkdir(exist_ok=True)
    with open(INSTALLER / "lock", "a") as file:
        if not try_lock(file.fileno()):
            print("Waiting for another install in this folder to finish.", file=sys.stderr)
            while not try_lock(file.fileno()):
                time.sleep(0.2)
        yield


def try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def install(parts: list[str]) -> None:
    print("Installing the course in .venv.", flush=True)
    pip = find_pip()
    uv = get_uv(pip)
    variables, options = uv_settings(pip)

    def run_uv(*arguments: str | Path, quiet: bool = False) -> None:
        subprocess.run([uv, *arguments], cwd=ROOT, env=variables, check=True, capture_output=quiet)

    if not is_supported(PYTHON):
        make_venv(run_uv)

    # pip is there for a lesson's %pip. With no wheel, a clear refusal is better than a compiler's errors.
    command = ["pip", "install", "--python", str(PYTHON), "--only-binary=:all:", *options, "pip"]
    command += ["-r", "pyproject.toml", "-c", "constraints.txt"]
    command += [f"--extra={part}" for part in parts if part != COURSE]
    changing = outdated(parts)
    installed = read_installed()
    if any(installed.get(part) == UNFINISHED for part in parts):  # a half-written package may look installed
        command.append("--reinstall")
        changing = parts
    print("Finding the packages.", flush=True)
    run_uv(*command, "--dry-run", "--quiet")  # with no network, this fails before anything is touched
    write_installed(changing, UNFINISHED)
    run_uv(*command)
    link_course()
    write_installed(parts, fingerprint())


def make_venv(run_uv: Callable[..., None]) -> None:
    """With this Python if the course supports it, and otherwise with one that uv finds or downloads."""
    if Path(sys.prefix).resolve() == VENV.resolve():
        sys.exit(".venv must be rebuilt, but it is in use. Run `deactivate`, then this command again.")
    create = ["venv", "--clear", "--force", "--relocatable", "--no-project", "--python"]
    if is_supported(sys.executable):
        run_uv(*create, sys.executable, VENV)
        return
    print(f"The course cannot run on Python {platform.python_version()}.", flush=True)
    try:
        get_supported_python(run_uv)
        run_uv(*create, WANTED, VENV)
    except subprocess.CalledProcessError:
        sys.exit(NO_PYTHON)


def get_supported_python(run_uv: Callable[..., None]) -> None:
    try:
        run_uv("python", "find", "--no-project", "--system", WANTED, quiet=True)
    except subprocess.CalledProcessError:
        run_uv("python", "install", "--no-bin", "--no-registry", DOWNLOAD)


def find_pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    venv.create(INSTALLER / "pip", clear=True, with_pip=True, symlinks=os.name != "nt")
    return [str(INSTALLER / "pip" / IN_VENV), "-m", "pip"]


def get_uv(pip: list[str]) -> Path:
    (pin,) = re.findall(r"^uv==\S+", (ROOT / "constraints.txt").read_text(encoding="utf-8"), re.M)
    folder = INSTALLER / pin.replace("==", "-")
    draft = INSTALLER / "uv.part"
    if not folder.exists():
        shutil.rmtree(draft, ignore_errors=True)
        anywhere = os.environ | {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_USER": "0"}
        options = ["--disable-pip-version-check", "--only-binary=:all:", "--target", str(draft)]
        subprocess.run([*pip, "install", *options, pin], env=anywhere, check=True)
        draft.rename(folder)
    return next(path for path in folder.glob("*/uv*") if path.name in ("uv", "uv.exe"))


def link_course() -> None:
    """Let an editor that uses .venv directly find the course, and Voilà its template.

    The path is relative, and so ASCII. Before 3.13, Python reads a .pth file in the system's code page,
    where an accent in a folder's name can keep it from starting at all.
    """
    (packages,) = VENV.glob("Lib/site-packages" if os.name == "nt" else "lib/*/site-packages")
    (packages / "course_utils.pth").write_text(os.path.relpath(ROOT, packages) + "\n")
    shutil.copytree(
        ROOT / "course_tools/lectern/templates", VENV / "share/jupyter/voila/templates", dirs_exist_ok=True
    )
