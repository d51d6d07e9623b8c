"""Write an exam's or a quiz's files. They hold answers, and may be the only record of the questions."""

from pathlib import Path

from .. import files
from ..errors import CourseError


def write_all(folder: Path, output: dict[str, bytes], key_pattern: str) -> None:
    """Write to a folder that git ignores. It must be new, or be from an earlier run of the same command.

    `key_pattern` matches the files that hold the answers, by which such a folder is known.
    """
    held = {path.name for path in folder.glob("*")}
    keys = {path.name for path in folder.glob(key_pattern)}
    unrelated = held - output.keys() - {".gitignore"}
    if unrelated and not keys:
        raise CourseError(
            f"Nothing was written. {folder} holds other files, and the answers could be shared with them. "
            "Give a new folder."
        )
    would_be_replaced = held & output.keys()
    for name in sorted(keys | would_be_replaced):
        if (folder / name).read_bytes() != output.get(name):
            raise CourseError(
                f"Nothing was written. {folder / name} has other questions, another seed or another title, "
                "and may be their only record. Give a new folder."
            )
    files.keep_out_of_git(folder)
    for name, content in output.items():
        files.write(folder / name, content)
