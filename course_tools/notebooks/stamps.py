"""A built notebook carries a hash of each of its cells, so that an edit can be told from a correction."""

import json
from hashlib import sha256

import nbformat
from nbformat import NotebookNode

from course_utils import EDITION

Hashes = dict[str, str]  # by the cell's id, in order


def digest(cell: NotebookNode) -> str:
    """A hash of what a person writes. Running a cell, or opening a collapsed one, does not change it."""
    written = [
        cell.cell_type,
        cell.source.strip(),
        cell.get("attachments") or None,
        cell.metadata.get("tags") or None,
        cell.metadata.get("book") or None,
    ]
    return sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:12]


def hashes(notebook: NotebookNode) -> Hashes:
    return {cell.id: digest(cell) for cell in notebook.cells}


def stamp(notebook: NotebookNode) -> NotebookNode:
    """Note in the notebook that its cells are as they were handed out."""
    cells = as_lines(hashes(notebook))
    notebook.metadata["course"] = nbformat.from_dict({"edition": EDITION, "cells": cells})
    return notebook


def handed_out(notebook: NotebookNode) -> Hashes | None:
    """The hashes in the notebook's stamp; None if it has no stamp."""
    try:
        return from_lines(notebook.metadata["course"]["cells"])
    except (LookupError, TypeError, ValueError, AttributeError):
        return None


def as_lines(version: Hashes) -> list[str]:
    """Hashes are stored as a list, since Jupyter would sort the keys of a mapping."""
    return [f"{cell_id} {cell_hash}" for cell_id, cell_hash in version.items()]


def from_lines(lines: list[str]) -> Hashes:
    return dict(line.split() for line in lines)


def has_cells(notebook: NotebookNode, version: Hashes) -> bool:
    """Whether the notebook's cells are those of this version, in its order, whatever their ids."""
    return [digest(cell) for cell in notebook.cells] == list(version.values())


def is_untouched(notebook: NotebookNode) -> bool:
    stamped = handed_out(notebook)
    if not stamped:
        return False
    return has_cells(notebook, stamped)


def serialize(notebook: NotebookNode) -> str:
    """The notebook's file, indented with tabs where Jupyter has spaces.

    nbgitpuller merges by lines, which can leave a notebook part old and part new. .gitattributes forbids
    that, but a clone of the first edition lacks it. With tabs, git finds no line in common to merge on.
    """
    return json.dumps(json.loads(nbformat.writes(notebook)), indent="\t", ensure_ascii=False) + "\n"
