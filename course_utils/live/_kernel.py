"""What the demos need from the running kernel.

Since ipykernel 7, a widget's callback can run on a second thread while a cell is running. Neither
matplotlib nor cvxpy is safe to use from two threads, so cells and frames take turns.
"""

from collections.abc import Callable
from contextlib import suppress
from threading import RLock
from time import monotonic
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display as display

draw_lock = RLock()
cell_ended = float("-inf")  # when, by `monotonic`
before_cell: list[Callable[[], None]] = []
after_cell: list[Callable[[], None]] = []
_shell: Any = get_ipython()


def is_running() -> bool:
    return hasattr(_shell, "kernel")


def cell_id() -> str | None:
    """The id of the cell that is running, if an editor has said which it is."""
    if not is_running():
        return None
    return _shell.get_parent().get("metadata", {}).get("cellId")


def _begin_cell(_: object) -> None:
    draw_lock.acquire()
    for call in before_cell:
        call()


def _end_cell(_: object) -> None:
    global cell_ended
    try:
        for call in after_cell:
            call()
    finally:
        cell_ended = monotonic()
        # An empty cell, and the one that imports this module, end without beginning.
        with suppress(RuntimeError):
            draw_lock.release()


if is_running():
    _shell.events.register("pre_run_cell", _begin_cell)
    _shell.events.register("post_run_cell", _end_cell)
