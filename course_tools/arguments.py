"""Kinds of value that the options of several commands take."""

import math
from argparse import ArgumentTypeError
from collections.abc import Callable


def whole_number(lowest: int, highest: float = math.inf) -> Callable[[str], int]:
    """A `type` for argparse."""
    allowed = f"from {lowest} up" if highest == math.inf else f"from {lowest} to {highest}"

    def read(text: str) -> int:
        if text.isdecimal() and lowest <= int(text) <= highest:
            return int(text)
        raise ArgumentTypeError(f"{text!r} is not a whole number {allowed}")

    return read
