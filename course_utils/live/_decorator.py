"""The `demo` decorator: it turns a drawing function into a running demo, and shows it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import _kernel
from ._demos import Demo, Presets
from ._panels import Panel
from ._running import keep_running


def demo(
    *panels: Panel,
    presets: Presets | None = None,
    figsize: tuple[float, float] | None = None,
    **controls: Any,
) -> Callable[[Callable[..., object]], Demo]:
    """Show a function as a live picture, which is redrawn whenever a control moves.

    The function gets one Axes for each panel, then each control's value by name; its defaults are where
    the controls start. Its docstring is the alt text, and what it returns is the readout.

    Parameters
    ----------
    *panels : one to four of `Panel` and `Panel3D`, side by side.
    presets : for each button, its name and the values that it sets: {"underfit": {"degree": 1}}.
    figsize : the width and height in inches. By default it depends on the number of panels.
    **controls : a control for each argument: (low, high) or (low, high, step) for a slider, a list for a
        menu, True or False for a checkbox, `Points`, or any ipywidget.

    Returns
    -------
    A decorator. The decorated name is the running demo, with `.controls`, `.readout`, `.error`,
    `.set(...)`, `.preset(name)`, `.reset()`, `.save(path, ...)` and `.animate(path, ...)`.

    Examples
    --------
    >>> @demo(Panel(xlim=(0, 1), ylim=(0, 5)), slope=(0, 5))
    ... def line(ax, slope=2):
    ...     "A line through the origin."
    ...     ax.plot([0, 1], [0, slope])
    ...     return f"The slope is {slope}"
    >>> line.set(slope=4)
    >>> line.readout
    'The slope is 4'
    """

    def decorate(draw: Callable[..., object]) -> Demo:
        new = Demo(draw, panels, controls, presets, figsize)
        new.watch_variables()
        keep_running(new, _kernel.cell_id())
        if _kernel.is_running():
            new._ipython_display_()
        return new

    return decorate
