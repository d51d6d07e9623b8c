"""Notice whether a notebook reads data that could change between builds. This runs in its kernel."""

import os
import site
import sys
import zoneinfo
from pathlib import Path

_read: set[str] = set()
_FROM_OUTSIDE = ("socket.getaddrinfo", "sqlite3.connect", "subprocess.Popen", "os.system", "os.forkpty")


def start() -> None:
    def listen(event: str, arguments: tuple[object, ...]) -> None:
        if event in ("open", "os.scandir", "os.listdir") and isinstance(arguments[0], str | os.PathLike):
            # Python lists a folder to see what it could import from it. What it does import is opened.
            if event == "open" or "importlib" not in sys._getframe(1).f_code.co_filename:
                _read.add(os.path.abspath(arguments[0]))
        elif event in _FROM_OUTSIDE:
            _read.add(event)

    sys.addaudithook(listen)


def report(*known: str) -> None:
    """Print what was read, apart from the libraries' own files and those in the `known` folders."""
    import matplotlib
    from IPython.paths import get_ipython_dir

    folders = [sys.prefix, sys.base_prefix, site.getusersitepackages(), "/dev", "/proc", "/sys", *known]
    folders += [matplotlib.get_cachedir(), matplotlib.get_configdir(), get_ipython_dir(), *zoneinfo.TZPATH]
    for name in sorted(_read):
        if name in _FROM_OUTSIDE or os.path.exists(name) and not any(map(Path(name).is_relative_to, folders)):
            print(name)
