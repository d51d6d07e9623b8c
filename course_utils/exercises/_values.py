"""Read whatever a function returned as an array of floats, or say why it is not one."""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any

import numpy as np

from .._numerics.validation import Array

Shape = tuple[int, ...]

MAX_ITEMS = 1_000_000  # in a result's lists, beyond those of the right answer. Arrays are quick at any size
_ABOUT_TYPES: dict[Any, str] = {
    str: "That is text. Return the numbers themselves, with no quotes or formatting.",
    Mapping: "Return the values themselves, in order, with no names.",
    Set: "A set has no order and no repeats. Use [ ], not { }.",
    Iterator: "Its values have not been computed yet. Put list(...) around it.",
}


class NotNumbers(Exception):
    """Its text is a sentence for the student."""


def as_floats(value: Any, most: float = np.inf) -> Array:
    """Numbers, arrays and lists of them. Parts of unlike shapes, such as (w, b), are joined end to end."""
    if value is None:
        raise NotNumbers(
            "Your function returned None. It must reach a `return` with a value; print only shows one."
        )
    if most < np.inf and _has_more_items(value, most):
        raise NotNumbers(f"Your answer holds over {most:,} items, far more than it should.")
    try:
        return _read(value, "Your answer")
    except (OverflowError, RecursionError):
        raise NotNumbers("Your answer is too large to read as an array of floats.") from None


def _has_more_items(value: Any, most: float) -> bool:
    waiting = [value]
    while waiting and most >= 0:
        item = waiting.pop()
        if isinstance(item, np.ndarray) and item.dtype.kind == "O":
            item = item.ravel()
        elif not isinstance(item, Sequence) or isinstance(item, str):
            continue
        most -= len(item[: int(most) + 1] if isinstance(item, range) else item)
        if most >= 0:
            waiting.extend(item)
    return most < 0


def _read(value: Any, subject: str) -> Array:
    if value is ...:
        raise NotNumbers(f"{subject} is still the ... of the starter.")
    if value is None:
        raise NotNumbers(
            f"{subject} is None. If that is the .value of a cvxpy variable, it was read before .solve(), or "
            "the problem is infeasible: print problem.status, and check the constraints and their labels."
        )
    if hasattr(value, "is_dcp"):
        raise NotNumbers(f"{subject} is a cvxpy expression. After solving, its numbers are in its .value.")
    if isinstance(value, list | tuple):
        if all(isinstance(part, int | float) for part in value):
            return np.array(value, dtype=float)
        parts = [_read(part, "Part of your answer") for part in value]
        if len({part.shape for part in parts}) > 1:
            return np.concatenate([part.ravel() for part in parts])
        return np.array(parts, dtype=float)
    array = np.asarray(value)
    if array.dtype.kind == "c":
        raise NotNumbers(f"{subject} is complex. Look for a root of a negative number.")
    if array.dtype.kind == "O" and array.ndim:
        return _read(array.tolist(), subject)
    if array.dtype.kind in "biufO":
        try:
            return array.astype(float)
        except (TypeError, ValueError):
            pass
    raise NotNumbers(f"{subject} has the type {type(value).__name__}, not numbers. {_remedy(value)}".strip())


def _remedy(value: Any) -> str:
    for kind, remedy in _ABOUT_TYPES.items():
        if isinstance(value, kind):
            return remedy
    if hasattr(value, "toarray"):
        return "Convert a sparse matrix with .toarray()."
    if held := [name for name in ("w", "b", "coef_", "intercept_") if hasattr(value, name)]:
        return f"That is the whole fit. Its weights are in its .{' and .'.join(held)}."
    return "It is a function that was not called: add its parentheses." if callable(value) else ""


def in_shape(array: Array, shape: Shape) -> Array | None:
    """The array in this shape, where -1 is any length, or None. A column or a row will do for a vector."""
    if array.ndim == len(shape) and all(want in (-1, have) for have, want in zip(array.shape, shape)):
        return array
    if array.squeeze().shape == tuple(length for length in shape if abs(length) != 1):
        return array.reshape([abs(length) for length in shape])
    return None


def describe_shape(shape: Shape) -> str:
    return f"an array of shape {shape}".replace("-1", "any") if shape else "a single number"


def describe(value: Any) -> str:
    """The shape of a value that `as_floats` can read, part by part if it is a short tuple."""
    if isinstance(value, tuple) and 2 <= len(value) <= 4:
        return ", then ".join(describe_shape(as_floats(part).shape) for part in value)
    return describe_shape(as_floats(value).shape)
