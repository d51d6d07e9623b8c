"""A built notebook carries a hash of each of its cells, so that an edit can be told from a correction."""

import json
from hashlib import sha256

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


def is_untouched(notebook: NotebookNode) -> bool:
    return list((handed_out(notebook) or {}).values()) == [digest(cell) for cell in notebook.cells] != []


def serialize(notebook: NotebookNode) -> str:
    """Indented with tabs where Jupyter has spaces.

    nbgitpuller merges by lines, which can leave a notebook part old and part new. .gitattributes forbids
    that, but a clone of the first edition lacks it. With tabs, git finds no line in common to merge on.
    """
    return json.dumps(json.loads(nbformat.writes(notebook)), indent="\t", ensure_ascii=False) + "\n"
