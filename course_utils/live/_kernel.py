"""What the demos need from the running kernel.

Since ipykernel 7, a widget's callback can run on a second thread while a cell is running. Neither
matplotlib nor cvxpy is safe to use from two threads, so cells and frames take turns.
"""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import RLock, current_thread, main_thread
from time import monotonic
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display as display

draw_lock = RLock()
cell_ended = float("-inf")  # when, by `monotonic`
before_cell: list[Callable[[], None]] = []
after_cell: list[Callable[[], None]] = []
around_any_code: list[Callable[[], None]] = []  # a cell, silent code, or a widget's callback
is_cell_running = False  # messages are also handled during a cell that awaits something
_shell: Any = get_ipython()


def is_running() -> bool:
    return hasattr(_shell, "kernel")


def cell_id() -> str | None:
    """The id of the cell that is running, if an editor has said which it is."""
    if not is_running():
        return None
    return _shell.get_parent().get("metadata", {}).get("cellId")


def widget_message() -> tuple[str | None, Any]:
    """The model id of the widget whose message is being handled, and what its page sent; or two Nones."""
    content = _shell.kernel.get_parent("shell").get("content", {})
    return content.get("comm_id"), content.get("data", {}).get("content")


@contextmanager
def interruptible() -> Iterator[None]:
    """The kernel ignores an interrupt unless it is handling a message. Only the main thread can get one."""
    if current_thread() is not main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _note_code() -> None:
    for call in around_any_code:
        call()


def _begin_cell(_: object) -> None:
    global is_cell_running
    draw_lock.acquire()
    is_cell_running = True
    for call in before_cell:
        call()


def _end_cell(_: object) -> None:
    global cell_ended, is_cell_running
    try:
        for call in after_cell:
            call()
    finally:
        cell_ended = monotonic()
        is_cell_running = False
        # An empty cell, and the one that imports this module, end without beginning.
        with suppress(RuntimeError):
            draw_lock.release()


if is_running():
    _shell.events.register("pre_execute", _note_code)
    _shell.events.register("post_execute", _note_code)
    _shell.events.register("pre_run_cell", _begin_cell)
    _shell.events.register("post_run_cell", _end_cell)
