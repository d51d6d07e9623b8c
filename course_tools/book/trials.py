"""Try a notebook's exercises as a page would. exercises.py runs this as a script, with JSON in and out.

It has a process of its own, because a library that is imported already cannot be refused.
"""

import json
import sys
from typing import Any

import numpy as np

from . import in_page
from .dependencies import Cell

MOST_NUMBERS = 5000  # in one variable that a page carries


def try_exercises(exercises: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each exercise has the `earlier` cells, some `answers`, and the `names` that its text mentions.

    Each result has the `library` that the answers need and a page lacks, or "", and the `values` of those
    names that only such a library can work out.
    """
    libraries = []
    beyond_numpy = []
    for exercise in exercises:
        libraries.append(_missing_library(exercise["earlier"], exercise["answers"]))
        names = [name for name in exercise["names"] if _missing_library(exercise["earlier"], [name])]
        beyond_numpy.append(names)
    # Only now, since this imports those libraries.
    results = []
    for exercise, library, names in zip(exercises, libraries, beyond_numpy):
        values = {} if library else _values(exercise["earlier"], names)
        results.append({"library": library, "values": values})
    return results


def _missing_library(earlier: list[Cell], sources: list[str]) -> str:
    for source in sources:
        missing: str = in_page.check([*earlier, ["trial", source]], {})["missing"]
        if missing:
            return missing
    return ""


def _values(earlier: list[Cell], names: list[str]) -> dict[str, Any]:
    """Only numbers and small arrays of them can be carried."""
    namespace, _ = in_page.variables_after(earlier, set(names))
    values = {}
    for name in names:
        if not isinstance(namespace.get(name), np.ndarray | np.number | int | float):
            continue
        array = np.asarray(namespace[name])
        if array.dtype.kind in "biuf" and array.size <= MOST_NUMBERS:
            values[name] = {"items": array.tolist(), "dtype": array.dtype.name}
    return values


if __name__ == "__main__":
    print(json.dumps(try_exercises(json.load(sys.stdin))))
