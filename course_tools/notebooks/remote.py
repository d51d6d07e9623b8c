"""Call a function in a notebook's kernel, so that the code for a kernel can be ordinary Python in a module.

Both sides are here. The kernel imports this file too, so it imports little.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nbformat import NotebookNode

RESULT = "application/vnd.course.result+json"


def cell_that_calls(function: Callable[..., Any], *arguments: object) -> NotebookNode:
    """A cell that calls a module's function, with arguments that JSON can hold. It defines no variable."""
    from nbformat.v4 import new_code_cell

    request = json.dumps([function.__module__, function.__name__, arguments])
    return new_code_cell(f"__import__('importlib').import_module({__name__!r}).answer({request!r})")


def answer(request: str) -> None:
    """The kernel's side. A result is shown in an output of its own, apart from whatever is printed."""
    from IPython.display import display

    module, name, arguments = json.loads(request)
    result = getattr(import_module(module), name)(*arguments)
    if result is not None:
        display({RESULT: {"value": result}}, raw=True)


def result_of(cell: NotebookNode) -> Any:
    """What the function returned, when a cell from `cell_that_calls` has run."""
    for output in cell.outputs:
        if RESULT in output.get("data", {}):
            return json.loads(json.dumps(output.data[RESULT]["value"]))  # plain dicts, not nbformat's
    return None
