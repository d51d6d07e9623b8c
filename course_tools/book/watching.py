"""Notice whether a notebook reads data that could change between builds. This runs in its kernel.

The notebook's source cannot tell, since a path may be computed, or hidden in a module beside it.
So this listens to Python's audit events.
"""

import os
import site
import sys
import traceback
import zoneinfo
from pathlib import Path

_FILE_EVENTS = ("open", "os.scandir", "os.listdir")
# The network, a database, or another program.
_OUTSIDE_EVENTS = ("socket.getaddrinfo", "sqlite3.connect", "subprocess.Popen", "os.system", "os.forkpty")

_paths: set[str] = set()
_outside_events: set[str] = set()


def start() -> None:
    sys.addaudithook(_listen)


def has_read_data(code_folders: list[str]) -> bool:
    """Whether anything was read since `start`, apart from the libraries' own files and those folders."""
    if _outside_events:
        return True
    known = [*code_folders, *_library_folders()]
    for path in map(Path, sorted(_paths)):
        is_known = any(path.is_relative_to(folder) for folder in known)
        if not is_known and os.path.exists(path):
            return True
    return False


def _listen(event: str, arguments: tuple[object, ...]) -> None:
    if event in _OUTSIDE_EVENTS:
        _outside_events.add(event)
    elif event in _FILE_EVENTS and isinstance(arguments[0], str | os.PathLike):
        # Python lists a folder to see what it could import from it. What it does import is opened.
        is_import_search = event != "open" and "importlib" in sys._getframe(1).f_code.co_filename
        path = os.path.abspath(arguments[0])
        if not is_import_search and not _is_search_for_sections(path):
            _paths.add(path)


def _is_search_for_sections(path: str) -> bool:
    """A practice panel looks in the lessons for deleted sections. The fingerprint has what it finds."""
    if not path.endswith(".ipynb"):
        return False
    callers = [frame.f_globals.get("__name__") for frame, _ in traceback.walk_stack(None)]
    return "course_practice.topics" in callers


def _library_folders() -> list[str]:
    import matplotlib
    from IPython.paths import get_ipython_dir

    python = [sys.prefix, sys.base_prefix, site.getusersitepackages(), *zoneinfo.TZPATH]
    settings = [matplotlib.get_cachedir(), matplotlib.get_configdir(), get_ipython_dir()]
    return [*python, *settings, "/dev", "/proc", "/sys"]
