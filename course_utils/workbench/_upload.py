"""A button that brings a file from the browser to a folder where code can read it again."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..live import bundle
from ..tables import MAX_BYTES, TOO_LARGE

FOLDER = Path("uploads")
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]')


class Upload(anywidget.AnyWidget):
    _esm = bundle(Path(__file__).with_name("upload.js"))
    _css = Path(__file__).with_name("workbench.css").read_text(encoding="utf-8")
    limit = traitlets.Int(MAX_BYTES).tag(sync=True)

    def __init__(self, saved: Callable[[Path], None], failed: Callable[[str], None]):
        super().__init__()
        self._saved = saved
        self._failed = failed
        self._received = bytearray()
        self.on_msg(self.receive)

    def receive(self, _widget: object, piece: dict[str, Any], buffers: list[bytes]) -> None:
        """Take one piece of a file from upload.js, and save the file once it is whole."""
        if piece["size"] > MAX_BYTES:
            self._failed(TOO_LARGE)
            return
        self._received[piece["start"] :] = b"".join(buffers)
        if len(self._received) != piece["size"]:
            return
        data = bytes(self._received)
        self._received.clear()
        try:
            path = save(piece["name"], data)
        except OSError as error:
            self._failed(f"The file could not be saved here ({error}). Type its path instead.")
        else:
            self._saved(path)


def save(name: str, data: bytes) -> Path:
    """Write to uploads/name, or to "name (2)" and so on if that holds something else. Nothing is replaced."""
    FOLDER.mkdir(exist_ok=True)
    safe_name = _NOT_IN_FILE_NAMES.sub("_", name).strip(". ")
    wanted = FOLDER / (safe_name or "table.csv")
    path = wanted
    number = 1
    while path.exists():
        if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
            return path
        number += 1
        path = wanted.with_stem(f"{wanted.stem} ({number})")
    with path.open("xb") as file:
        file.write(data)
    return path
