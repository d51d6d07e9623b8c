"""The two files that the practice panel keeps beside a notebook. Each has a line of JSON for each entry.

The record has the student's results, and is only ever added to. player/record.js gives its lines meaning.
The other file has the latest mock exam: its paper, and then each entry as it is made. See player/exam.js.
"""

import json
from pathlib import Path
from typing import Any

RECORD_FILE = "practice-record.jsonl"
EXAM_FILE = "practice-exam.jsonl"


def read_record(folder: Path) -> list[str]:
    return _read_lines(folder / RECORD_FILE)


def append_to_record(folder: Path, line: str) -> None:
    _append_line(folder / RECORD_FILE, line)


def read_exam(folder: Path) -> dict[str, Any]:
    """The paper, which is None if there is no exam, and the latest value of each entry."""
    paper = None
    entries = {}
    for line in _read_lines(folder / EXAM_FILE):
        try:
            saved = json.loads(line)
        except json.JSONDecodeError:  # torn, by a crash or a full disk
            continue
        if "paper" in saved:
            paper = saved["paper"]
        else:
            entries.update(saved)
    return {"paper": paper, "entries": entries}


def start_exam(folder: Path, paper: dict[str, Any]) -> None:
    (folder / EXAM_FILE).write_text(json.dumps({"paper": paper}), encoding="utf-8")


def set_exam_entry(folder: Path, name: str, value: object) -> None:
    _append_line(folder / EXAM_FILE, json.dumps({name: value}))


def _read_lines(path: Path) -> list[str]:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except FileNotFoundError:
        return []
    return [line for line in text.split("\n") if line.strip()]


def _append_line(path: Path, line: str) -> None:
    # One write, so two notebooks cannot interleave. The newline is first, so a torn line spoils only itself.
    with path.open("ab", buffering=0) as file:
        file.write(f"\n{line}".encode())
