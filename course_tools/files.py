"""Write a file so that a kill or a full disk leaves the old one whole."""

import glob
import os
import secrets
import shutil
import time
import zipfile
from hashlib import sha256
from io import BytesIO
from pathlib import Path

BACKUPS = "backups"


def write(path: Path, content: str | bytes) -> bool:
    """Make the file and its folders, or replace it in one step. Returns whether anything changed."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and path.read_bytes() == data:
        return False
    path = path.resolve()  # through a link, not over it
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return True


def zipped(members: dict[str, Path]) -> bytes:
    """The same bytes for the same contents, whenever they were written."""
    with zipfile.ZipFile(data := BytesIO(), "w") as archive:
        for name, path in sorted(members.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = path.stat().st_mode << 16
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return data.getvalue()


def back_up(path: Path, folder: Path) -> Path:
    """Keep the file as it is now in folder/backups. The name has a hash of it, so none replaces another."""
    saved = time.strftime("%Y-%m-%d-%H%M", time.localtime(path.stat().st_mtime))
    backup = backup_of(path, folder) or folder / BACKUPS / f"{path.stem}.{saved}.{_ending(path)}"
    write(backup, path.read_bytes())
    return backup


def backup_of(path: Path, folder: Path) -> Path | None:
    return next((folder / BACKUPS).glob(f"*.{glob.escape(_ending(path))}"), None)


def _ending(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()[:16] + path.suffix
