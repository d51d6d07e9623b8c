"""What `exam` and `quiz` share: the kinds that are named, the secret seed, and files that are kept."""

import secrets
from pathlib import Path

from course_practice import Kind, bank

from .. import files, lessons


def named_kinds(words: list[str]) -> tuple[list[Kind], list[Kind]]:
    """All the kinds for these lessons and .py files, and those of them that come from the files."""
    names = [word for word in words if not word.endswith(".py")]
    own = [kind for word in dict.fromkeys(words) if word not in names for kind in bank.private(word)]
    chosen = bank.kinds(names, own) if names else []
    order = {name: place for place, name in enumerate(lessons.listed())}
    kinds = sorted(dict.fromkeys(chosen + own), key=lambda kind: order.get(kind.lesson, len(order)))
    return kinds, own


def new_seed() -> int:
    """Too long to be found by trying seeds against a paper."""
    return secrets.randbelow(9 * 10**23) + 10**23


def write_all(folder: Path, output: dict[str, bytes], pattern: str) -> None:
    """Write to a folder that git ignores. It must be new, or hold this output's files of that pattern."""
    output = {".gitignore": b"# These files hold answers.\n*\n"} | output
    held, keys = ({path.name for path in folder.glob(names)} for names in ("*", pattern))
    if held - output.keys() and not keys:
        raise SystemExit(
            f"Nothing was written. {folder} holds other files, and the answers could be shared with them. "
            "Give a new folder."
        )
    for name in sorted(keys | (held & output.keys())):
        if (folder / name).read_bytes() != output.get(name):
            raise SystemExit(
                f"Nothing was written. {folder / name} has other questions, another seed or another title, "
                "and may be their only record. Give a new folder."
            )
    for name, content in output.items():
        files.write(folder / name, content)
