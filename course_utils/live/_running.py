"""The list of the demos that are running, and what they do before and after each cell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _kernel

if TYPE_CHECKING:
    from ._demos import Demo

_running: dict[tuple[str | None, str], Demo] = {}  # by owner and name


def running_demos() -> list[Demo]:
    """The demos made in this Python, oldest first, but for those replaced by running their cell again."""
    return list(_running.values())


def keep_running(demo: Demo, owner: str | None) -> None:
    """List a demo in `running_demos` until it is closed. It replaces its owner's demo of the same name.

    The owner is the id of the cell or the widget that made it.
    """
    old = _running.pop((owner, demo.name), None)
    _running[owner, demo.name] = demo
    if old:
        old.close()


def forget(demo: Demo) -> None:
    for key, listed in list(_running.items()):
        if listed is demo:
            del _running[key]


def before_cell() -> None:
    for demo in running_demos():
        if demo._variables:
            demo._variables.accept()


def after_cell() -> None:
    """Only cells change a notebook's variables, so frames spend no time on this."""
    for demo in running_demos():
        demo.picture.changed = demo.changed


_kernel.before_cell.append(before_cell)
_kernel.after_cell.append(after_cell)
