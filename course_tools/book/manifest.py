"""The list of what builds have put in a site's folder. Nothing else in that folder is ever deleted."""

import json
import shutil
from pathlib import Path

from .. import files
from ..errors import CourseError

FILE = ".course-site.json"  # it also marks a folder as a site


def claim(site: Path, names: set[str]) -> None:
    """List these files or folders before they are written, so that a build that is killed leaves no stray."""
    is_site = (site / FILE).is_file()
    if not is_site and not _is_new_or_empty(site):
        raise CourseError(
            f"{site} is not empty, and is not a site that this command made. Give a new folder."
        )
    _write(site, _read(site) | names)


def keep_only(site: Path, names: set[str]) -> None:
    """Delete whatever else is listed."""
    for name in _read(site) - names:
        stale = site / name
        if stale.is_dir():
            shutil.rmtree(stale)
        else:
            stale.unlink(missing_ok=True)
    _write(site, names)


def _is_new_or_empty(site: Path) -> bool:
    if not site.exists():
        return True
    return site.is_dir() and not any(site.iterdir())


def _read(site: Path) -> set[str]:
    """A name that leads out of the folder is ignored."""
    if not (site / FILE).is_file():
        return set()
    listed = json.loads((site / FILE).read_bytes())
    return {name for name in listed if site in (site / name).resolve().parents}


def _write(site: Path, names: set[str]) -> None:
    files.write(site / FILE, json.dumps(sorted(names), indent=0))
