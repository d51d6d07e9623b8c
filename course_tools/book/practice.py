"""The practice panel with no server: its variants are drawn when the site is built."""

import json
from pathlib import Path
from typing import Any

from course_practice import Kind, payload
from course_utils.live import bundle

from .. import files
from .contents import Book

MOST_VARIANTS = 40  # of each kind
FRAMES_PER_VARIANT = 20
SEED = 0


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
            _write_variants(kind, count, kind_folder)
        entry["variants"] = len(list(kind_folder.glob("*.json")))
    return catalog


def _write_variants(kind: Kind, count: int, folder: Path) -> None:
    for number, variant in enumerate(kind.variants(count, SEED)):
        files.write(folder / f"{number}.json", json.dumps(payload.question(variant)))


def write_player(static: Path) -> None:
    files.write(static / "practice" / "player.js", bundle(payload.PLAYER / "player.js"))
    files.write(static / "practice" / "practice.css", (payload.PLAYER / "practice.css").read_bytes())
