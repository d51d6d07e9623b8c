"""Write files so that nothing is lost, even by a kill or a full disk, and nothing private is committed."""

import glob
import os
import secrets
import shutil
import time
import zipfile
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from . import git

BACKUPS = "backups"
_IGNORE_ALL = b"# These files hold answers.\n*\n"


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


def as_utf8(data: bytes) -> bytes:
    """A text as Windows may save it, in UTF-16 or with a byte-order mark, as plain UTF-8."""
    if data.startswith(b"\xff\xfe"):
        return data.decode("utf-16").encode()
    return data.removeprefix(b"\xef\xbb\xbf")


def keep_out_of_git(folder: Path) -> None:
    """Make a folder of private things ignore itself, and say so. Call it before writing them.

    A folder that git already tracks, or that is a repository, is left alone: its owner chose that.
    """
    ignore = folder / ".gitignore"
    own_lines = ignore.read_bytes() if ignore.exists() else b""
    if b"*" in own_lines.splitlines():
        return
    if (folder / ".git").exists() or git.ask(folder, "ls-files"):
        print(f"{folder} is under git, and holds answers. Keep that repository private.")
        return
    write(ignore, _IGNORE_ALL + own_lines)
    print(f"{folder} holds answers, so it has a .gitignore that makes git ignore all of it.")


def zipped(members: dict[str, Path]) -> bytes:
    """The same bytes for the same contents, whenever they were written."""
    data = BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, path in sorted(members.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = path.stat().st_mode << 16  # where a zip keeps a file's permissions
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return data.getvalue()


def back_up(path: Path, folder: Path) -> Path:
    """Keep the file as it is now in folder/backups. The name has a hash of it, so none replaces another."""
    backup = backup_of(path, folder)
    if backup is None:
        saved = time.strftime("%Y-%m-%d-%H%M", time.localtime(path.stat().st_mtime))
        backup = folder / BACKUPS / f"{path.stem}.{saved}.{_hash_and_suffix(path)}"
    write(backup, path.read_bytes())
    return backup


def backup_of(path: Path, folder: Path) -> Path | None:
    """The backup of the file as it is now, if there is one."""
    return next((folder / BACKUPS).glob(f"*.{glob.escape(_hash_and_suffix(path))}"), None)


def _hash_and_suffix(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()[:16] + path.suffix
