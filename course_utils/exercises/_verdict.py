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
    with np.printoptions(precision=4, suppress=True, threshold=40, edgeitems=3, legacy="1.25"):
        text = _text(value)
    opening = f"  {label:<9} "
    return opening + shorten(text, 1500).replace("\n", "\n" + " " * len(opening))


def shorten(text: str, length: int) -> str:
    """The text, cut after a whole word or number if it is longer than this."""
    return text if len(text) <= length else re.sub(r"\s+\S{0,40}\Z", "", text[: length + 1]) + " ..."


def _text(value: Any, room: int = 40) -> str:
    """`room` is how many items a container may show. Those inside it get less, so any value is quick."""
    if (
        isinstance(value, Collection)
        and not hasattr(value, "shape")
        and not isinstance(value, str | bytes | range)
    ):
        shown = len(value) if len(value) <= room else min(room, 6)
        items = [_text(item, room // 3) for item in islice(value, shown)]
        if isinstance(value, dict):
            items = [f"{key}: {_text(item, room // 3)}" for key, item in zip(items, value.values())]
        ends = "()" if isinstance(value, tuple) else "{}" if isinstance(value, set | dict) else "[]"
        return ends[0] + ", ".join(items + ["..."] * (shown < len(value))) + ends[1]
    if isinstance(value, str) and room < 40:
        return repr(value[:1500])
    if isinstance(value, float) or (isinstance(value, int) and 10**15 < abs(value) < 10**300):
        return f"{value:z.6g}"
    if isinstance(value, int) and abs(value) > 10**15:
        return "an integer of over 300 digits"
    if callable(value) and hasattr(value, "__name__"):
        return value.__name__
    return str(value)
