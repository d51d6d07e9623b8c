"""The file of a student's results. It is only ever added to; player/progress.js gives the lines meaning."""

from pathlib import Path

NAME = "practice-record.jsonl"


def read(path: Path) -> list[str]:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except FileNotFoundError:
        return []
    return [line for line in text.split("\n") if line.strip()]


def append(path: Path, line: str) -> None:
    # One write, so two notebooks cannot interleave. The newline is first, so a torn line spoils only itself.
    with path.open("ab", buffering=0) as file:
        file.write(f"\n{line}".encode())
