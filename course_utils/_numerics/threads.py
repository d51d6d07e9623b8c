"""Linear algebra on one thread, which is the quickest way at the sizes of this course.

NumPy and SciPy each bring a pool of threads that spin while they wait for work. Code that uses the two in
turn sets one pool against the other, and both against the browser that is drawing a demo.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from threading import Lock
from typing import Any

_limiting = Lock()


@contextmanager
def one_thread() -> Iterator[None]:
    """A `with` block or a decorator. Afterward, the number of threads is what it was."""
    # A browser's Python has no pools. Elsewhere the setting is global, and whoever made it will undo it.
    if sys.platform == "emscripten" or not _limiting.acquire(blocking=False):
        yield
        return
    try:
        with _pools(len(sys.modules)).limit(limits=1, user_api="blas"):
            yield
    finally:
        _limiting.release()


@lru_cache(maxsize=1)
def _pools(_n_modules: int) -> Any:
    """The search takes milliseconds, so it is repeated only after an import, which may bring a new pool."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
