"""What an exercise or a problem is worth, in homework and in an exam."""

import re

from nbformat import NotebookNode

from ..notebooks import parts
from .checks import Unfit

_DEFAULT_POINTS = 5.0
_WELL_FORMED_POINTS = re.compile(r"points:(\d+(\.\d+)?)")


def points_of(cell: NotebookNode) -> float:
    for tag in parts.tags(cell):
        if parts.POINTS_TAG.match(tag):
            well_formed = _WELL_FORMED_POINTS.fullmatch(tag)
            if not well_formed:
                raise Unfit(f"The tag {tag!r} must have the form `points:3`.")
            return float(well_formed[1])
    return _DEFAULT_POINTS


def in_words(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"
