"""A call such as plt.title would land on some other figure, unseen. In a demo it is an error."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

PANDAS_HIST = "passed axis not bound to passed figure"  # in the text of pandas' AssertionError


def call_without_pyplot(draw: Callable[..., object], axes: Sequence[Any]) -> str:
    """Call draw(*axes), and return its result as text."""
    figures_before = _open_figures()
    current = _pyplot().gcf() if figures_before else None
    if current:
        was_stale = current.stale
        current.stale = False  # matplotlib sets this on a figure that is changed
    try:
        readout = draw(*axes)
    except AssertionError as error:
        if PANDAS_HIST not in str(error):
            raise
        raise RuntimeError(
            "pandas' hist draws only on figures of plt. Write ax.hist(column), or column.plot.hist(ax=ax)."
        ) from None
    finally:
        drew_on_current = current is not None and current.stale
        if current and was_stale:
            current.stale = True
        new_figures = _open_figures() - figures_before
        for number in new_figures:
            _pyplot().close(number)
    if new_figures or drew_on_current:
        raise RuntimeError(
            "plt draws on a separate figure. Draw on the axes that the function is given: "
            "ax.plot(...) for plt.plot(...), ax.set_title(...) for plt.title(...)."
        )
    return "" if readout is None else str(readout)


def _pyplot() -> Any:
    """The module if the notebook has imported it, or else None. Importing it here would choose a backend."""
    return sys.modules.get("matplotlib.pyplot")


def _open_figures() -> set[int]:
    return set(_pyplot().get_fignums()) if _pyplot() else set()
