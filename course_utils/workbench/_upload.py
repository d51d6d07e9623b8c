"""A button that brings a file from the browser to a folder where code can read it again."""

import re
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..live import bundle
from ..tables import MAX_BYTES, TOO_LARGE

FOLDER = Path("uploads")


class Upload(anywidget.AnyWidget):
    _esm = bundle(Path(__file__).with_name("upload.js"))
    _css = Path(__file__).with_name("workbench.css").read_text(encoding="utf-8")
    limit = traitlets.Int(MAX_BYTES).tag(sync=True)

    def __init__(self, saved: Callable[[Path], None], failed: Callable[[str], None]):
        super().__init__()
        self._saved, self._failed, self._data = saved, failed, bytearray()
        self.on_msg(self.receive)

    def receive(self, _widget: object, piece: dict[str, Any], buffers: list[bytes]) -> None:
        if piece["size"] > MAX_BYTES:
            return self._failed(TOO_LARGE)
        self._data[piece["start"] :] = b"".join(buffers)
        if len(self._data) == piece["size"]:
            data, self._data = bytes(self._data), bytearray()
            try:
                path = save(piece["name"], data)
            except OSError as error:
                return self._failed(f"The file could not be saved here ({error}). Type its path instead.")
            self._saved(path)


def save(name: str, data: bytes) -> Path:
    """Write to uploads/name, or to "name (2)" and so on if that holds something else. Nothing is replaced."""
    FOLDER.mkdir(exist_ok=True)
    path = first = FOLDER / (re.sub(r'[\\/:*?"<>|]', "_", name).strip(". ") or "table.csv")
    numbers = count(2)
    while path.exists():
        if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
            return path
        path = first.with_stem(f"{first.stem} ({next(numbers)})")
    with path.open("xb") as file:
        file.write(data)
    return path
