"""The practice panel with no server: its variants are drawn when the site is built."""

import json
from pathlib import Path
from typing import Any

from course_practice import bank, payload
from course_utils.live import bundle

from .. import files

VARIANTS, SEED = 40, 0


def panel(asked: dict[str, Any], folder: Path, site: Path, frames: int) -> dict[str, Any]:
    """Write the variants for one call of `practice`, and return the panel's catalog.

    `asked` has that call's arguments, and `folder` is its notebook's. With few `frames` come few variants.
    """
    own = bank.private(folder / Path(asked["questions"]).expanduser()) if asked["questions"] else ()
    kinds = bank.kinds(asked["lessons"], own)
    catalog = payload.catalog(kinds, whole_course=not asked["lessons"])
    for kind, entry in zip(kinds, catalog["kinds"]):
        place = site / "practice" / kind.name
        if not place.exists():  # another page may have the same kind
            for number, variant in enumerate(kind.variants(min(VARIANTS, max(frames // 20, 2)), SEED)):
                files.write(place / f"{number}.json", json.dumps(payload.question(variant)))
        entry["variants"] = len(list(place.glob("*.json")))
    return catalog


def write_player(static: Path) -> None:
    for file in payload.PLAYER.iterdir():
        if file.name != "notebook.js":
            text = bundle(file) if file.suffix == ".js" else file.read_text(encoding="utf-8")
            files.write(static / "practice" / file.name, text)
