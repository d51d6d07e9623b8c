"""What a check tells the student, and how it is shown."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from html import escape
from itertools import islice
from typing import Any, Literal

import numpy as np

_COLORS = {"correct": "#009E73", "wrong": "#D55E00", "not attempted": "#888888"}
_WRAP = "white-space: pre-wrap; word-break: normal"  # Jupyter's own style breaks a line at any letter
_LAST_WORD = re.compile(r"\s+\S{0,40}\Z")
_MAX_CHARACTERS = 1500  # of one value
_MAX_ITEMS = 40  # a longer array or list is shown in part
_ITEMS_OF_A_LONG_LIST = 6


@dataclass(frozen=True)
class Verdict:
    """The result of a check. `cause` holds the known mistakes that the message names, one to a line."""

    status: Literal["correct", "wrong", "not attempted"]
    message: str
    cause: str = ""

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        style = f"border-left: 5px solid {_COLORS[self.status]}; padding: 0.4em 0.8em; {_WRAP}"
        return f'<pre style="{style}">{escape(self.message)}</pre>'


def row(label: str, value: Any) -> str:
    """A labeled value, shortened, with its later lines under its first."""
    with np.printoptions(precision=4, suppress=True, threshold=_MAX_ITEMS, edgeitems=3, legacy="1.25"):
        text = _text(value)
    opening = f"  {label:<9} "
    return opening + shorten(text, _MAX_CHARACTERS).replace("\n", "\n" + " " * len(opening))


def shorten(text: str, length: int) -> str:
    """The text, cut after a whole word or number if it is longer than this."""
    if len(text) <= length:
        return text
    return _LAST_WORD.sub("", text[: length + 1]) + " ..."


def _text(value: Any, room: int = _MAX_ITEMS) -> str:
    """`room` is how many items a container may show. Those inside it get less, so any value is quick."""
    if isinstance(value, str):
        is_inside_a_container = room < _MAX_ITEMS
        return repr(value[:_MAX_CHARACTERS]) if is_inside_a_container else value
    if isinstance(value, Collection) and not hasattr(value, "shape") and not isinstance(value, bytes | range):
        return _container_text(value, room)
    if isinstance(value, int) and abs(value) >= 10**300:  # near the largest float
        return "an integer of over 300 digits"
    if isinstance(value, float) or (isinstance(value, int) and abs(value) > 10**15):
        return f"{value:z.6g}"
    if callable(value) and hasattr(value, "__name__"):
        return value.__name__
    return str(value)


def _container_text(container: Collection[Any], room: int) -> str:
    shown = len(container) if len(container) <= room else min(room, _ITEMS_OF_A_LONG_LIST)
    inner_room = room // 3
    items = [_text(item, inner_room) for item in islice(container, shown)]
    if isinstance(container, dict):
        items = [f"{key}: {_text(value, inner_room)}" for key, value in zip(items, container.values())]
    if shown < len(container):
        items.append("...")
    inside = ", ".join(items)
    if isinstance(container, tuple):
        return f"({inside})"
    if isinstance(container, set | dict):
        return "{" + inside + "}"
    return f"[{inside}]"
