"""A built notebook carries a hash of each of its cells, so that an edit can be told from a correction."""

import json
from hashlib import sha256
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from course_utils import EDITION

Hashes = dict[str, str]  # by the cell's id, in order


def digest(cell: NotebookNode) -> str:
    """Of what a person writes. Running a cell, or opening a collapsed one, does not change it."""
    settings = [cell.metadata.get(key) or None for key in ("tags", "book")]
    written = [cell.cell_type, cell.source.strip(), cell.get("attachments") or None, *settings]
    return sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:12]


def hashes(notebook: NotebookNode) -> Hashes:
    return {cell.id: digest(cell) for cell in notebook.cells}


def stamp(notebook: NotebookNode) -> NotebookNode:
    """Record that the cells are as they were handed out. A list, since Jupyter sorts a mapping's keys."""
    cells = [f"{key} {value}" for key, value in hashes(notebook).items()]
    notebook.metadata["course"] = nbformat.from_dict({"edition": EDITION, "cells": cells})
    return notebook


def handed_out(notebook: NotebookNode) -> Hashes | None:
    """What `stamp` recorded; None if there is no stamp."""
    try:
        return dict(entry.split() for entry in notebook.metadata["course"]["cells"])
    except (LookupError, TypeError, ValueError, AttributeError):
        return None


def ancestor(notebook: NotebookNode, name: str, today: NotebookNode) -> Hashes:
    """The cells that this copy of a lesson started from.

    The first two editions had no stamps, and an editor may drop one. The version with the most cells in
    common stands in: one of those editions, whose hashes are in unstamped.json, or today's.
    """
    editions = json.loads(Path(__file__).with_name("unstamped.json").read_bytes()).get(name, [])
    versions = [dict(entry.split(":") for entry in edition.split()) for edition in editions]
    present = set(map(digest, notebook.cells))
    return handed_out(notebook) or max(
        [*versions, hashes(today)], key=lambda version: len(present & set(version.values()))
    )


def is_untouched(notebook: NotebookNode) -> bool:
    return list((handed_out(notebook) or {}).values()) == [digest(cell) for cell in notebook.cells] != []


def serialize(notebook: NotebookNode) -> str:
    """Indented with tabs where Jupyter has spaces.

    nbgitpuller merges by lines, which can leave a notebook part old and part new. .gitattributes forbids
    that, but a clone of the first edition lacks it. With tabs, git finds no line in common to merge on.
    """
    return json.dumps(json.loads(nbformat.writes(notebook)), indent="\t", ensure_ascii=False) + "\n"
