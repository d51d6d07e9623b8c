"""Make room for a file of the course, where a student's file has its name."""

from pathlib import Path


def set_aside(path: Path) -> Path:
    """Rename data.csv to data-mine.csv, or to data-mine-2.csv if that is taken. Returns the new path."""
    new_path = path.with_stem(f"{path.stem}-mine")
    number = 1
    while new_path.exists():
        number += 1
        new_path = path.with_stem(f"{path.stem}-mine-{number}")
    return path.rename(new_path)
