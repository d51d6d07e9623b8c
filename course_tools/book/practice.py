"""The practice panel with no server: its variants are drawn when the site is built."""

import json
import shutil
from hashlib import sha256
from pathlib import Path
from typing import Any

from course_practice import Kind, bank, payload
from course_utils.live import bundle

from .. import files
from . import reuse
from .contents import Book

MOST_VARIANTS = 40  # of each kind
FRAMES_PER_VARIANT = 20
SEED = 0
_STAMP = "fingerprint.txt"


def panel(arguments: dict[str, Any], notebook: Path, book: Book) -> dict[str, Any]:
    """Write the variants for one call of `practice`, and return the panel's catalog.

    `arguments` are that call's. With few frames come few variants.
    """
    kinds = book.coverage.panel_kinds(arguments, notebook, book.names)
    catalog = payload.catalog(kinds, whole_course=not arguments["lessons"])
    count = min(MOST_VARIANTS, max(book.frames // FRAMES_PER_VARIANT, 2))
    for kind, entry in zip(kinds, catalog["kinds"]):
        kind_folder = book.folder / "practice" / kind.name
        if not kind_folder.exists():  # another page may have the same kind
            _write_variants(kind, count, kind_folder, earlier=book.site / "practice" / kind.name)
        entry["variants"] = len(list(kind_folder.glob("*.json")))
    return catalog


def _write_variants(kind: Kind, count: int, folder: Path, earlier: Path) -> None:
    """Those of the last build are copied, if they would come out the same."""
    folder.mkdir(parents=True)
    if _is_current(kind, count, earlier):
        for file in earlier.glob("*.json"):
            shutil.copyfile(file, folder / file.name)
    else:
        for number, variant in enumerate(kind.variants(count, SEED)):
            (folder / f"{number}.json").write_bytes(json.dumps(payload.question(variant)).encode())
    (folder / _STAMP).write_bytes(_fingerprint(kind, count, folder))


def _is_current(kind: Kind, count: int, folder: Path) -> bool:
    """An instructor's own kind never is, since its file may read anything."""
    is_public = any(public.name == kind.name for public in bank.public())
    stamp = folder / _STAMP
    return is_public and stamp.exists() and stamp.read_bytes() == _fingerprint(kind, count, folder)


def _fingerprint(kind: Kind, count: int, folder: Path) -> bytes:
    """It covers the variants too, since a build that was cut off may have replaced only some of them."""
    variants = {file.name: sha256(file.read_bytes()).hexdigest() for file in folder.glob("*.json")}
    return reuse.strict_fingerprint(kind.name, sorted(kind.sections), count, variants).encode()


def write_player(static: Path) -> None:
    files.write(static / "practice" / "player.js", bundle(payload.PLAYER / "player.js"))
    files.write(static / "practice" / "practice.css", (payload.PLAYER / "practice.css").read_bytes())
