"""Mark an answer with a check that the student's notebook has not touched.

The assignments that instructors have written call `_marking.grade`, so both names must stay.
"""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from dataclasses import replace
from typing import Any

from ._check import Check
from ._running import Function

_PACKAGE = "course_utils.exercises"


def grade(answer: Function, check: str, seed: int, definitions: str) -> None:
    """Raise AssertionError unless the answer passes the check of this name, which `definitions` defines."""
    namespace: dict[str, Any] = {"__name__": "marking"}
    with redirect_stderr(io.StringIO()):  # nbgrader gives no points to a cell that writes there
        with _imported_afresh():
            exec(definitions, namespace)
        find_check(check, namespace).grade(answer, seed)


def find_check(name: str, namespace: dict[str, Any]) -> Check:
    """The check of this name. What it forbids of the notebook's own functions, it now forbids by name,
    since the student's kernel has other copies of them."""
    check = eval(name, namespace)
    forbidden = []
    for item in check.forbidden:
        is_the_notebooks = getattr(item, "__globals__", None) is namespace
        forbidden.append(item.__qualname__ if is_the_notebooks else item)
    return replace(check, forbidden=forbidden)


@contextmanager
def _imported_afresh() -> Iterator[None]:
    """An earlier cell may have assigned to `check.name` or to `Check.grade`."""
    loaded = _unload_package()
    try:
        yield
    finally:
        _unload_package()
        sys.modules.update(loaded)
        vars(sys.modules["course_utils"])["exercises"] = loaded[_PACKAGE]


def _unload_package() -> dict[str, Any]:
    """Make Python forget this package's modules, and return them by name."""
    names = [name for name in sys.modules if name.startswith(_PACKAGE)]
    return {name: sys.modules.pop(name) for name in names}
