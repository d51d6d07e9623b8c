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


def as_floats(value: Any, max_items: float = np.inf) -> Array:
    """Numbers, arrays and lists of them. Parts of unlike shapes, such as (w, b), are joined end to end."""
    if value is None:
        raise NotNumbers(
            "Your function returned None. It must reach a `return` with a value; print only shows one."
        )
    if max_items < np.inf and _has_more_items(value, int(max_items)):
        raise NotNumbers(f"Your answer holds over {max_items:,} items, far more than it should.")
    try:
        return _read(value, "Your answer")
    except (OverflowError, RecursionError):
        raise NotNumbers("Your answer is too large to read as an array of floats.") from None


def _has_more_items(value: Any, max_items: int) -> bool:
    """Count the items of nested lists, and stop as soon as there are too many."""
    waiting = [value]
    count = 0
    while waiting:
        item = waiting.pop()
        if isinstance(item, np.ndarray) and item.dtype == object:
            item = item.ravel()
        elif isinstance(item, range):
            item = item[: max_items + 1]  # len() overflows on a huge range
        elif isinstance(item, str) or not isinstance(item, Sequence):
            continue
        count += len(item)
        if count > max_items:
            return True
        waiting.extend(item)
    return False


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
        return _read_list(value)
    array = np.asarray(value)
    if np.iscomplexobj(array):
        raise NotNumbers(f"{subject} is complex. Look for a root of a negative number.")
    if array.dtype == object and array.ndim > 0:
        return _read(array.tolist(), subject)
    if array.dtype.kind in "biufO":  # Booleans, integers, floats, or one object such as a Fraction
        try:
            return array.astype(float)
        except (TypeError, ValueError):
            pass
    raise NotNumbers(f"{subject} has the type {type(value).__name__}, not numbers. {_remedy(value)}".strip())


def _read_list(items: Sequence[Any]) -> Array:
    if all(isinstance(item, int | float) for item in items):
        return np.array(items, dtype=float)
    parts = [_read(item, "Part of your answer") for item in items]
    if len({part.shape for part in parts}) > 1:
        return np.concatenate([part.ravel() for part in parts])
    return np.array(parts, dtype=float)


def _remedy(value: Any) -> str:
    for kind, remedy in _ABOUT_TYPES.items():
        if isinstance(value, kind):
            return remedy
    if hasattr(value, "toarray"):
        return "Convert a sparse matrix with .toarray()."
    held = [name for name in ("w", "b", "coef_", "intercept_") if hasattr(value, name)]
    if held:
        return f"That is the whole fit. Its weights are in its .{' and .'.join(held)}."
    return "It is a function that was not called: add its parentheses." if callable(value) else ""


def in_shape(array: Array, shape: Shape) -> Array | None:
    """The array in this shape, where -1 is any length, or None. A column or a row will do for a vector."""
    if array.ndim == len(shape) and all(want in (-1, have) for have, want in zip(array.shape, shape)):
        return array
    without_any = [1 if length == -1 else length for length in shape]
    if array.squeeze().shape == tuple(length for length in without_any if length != 1):
        return array.reshape(without_any)
    return None


def describe_shape(shape: Shape) -> str:
    if not shape:
        return "a single number"
    return f"an array of shape {shape}".replace("-1", "any")


def describe(value: Any) -> str:
    """The shape of a value that `as_floats` can read, part by part if it is a short tuple."""
    if isinstance(value, tuple) and 2 <= len(value) <= 4:
        return ", then ".join(describe_shape(as_floats(part).shape) for part in value)
    return describe_shape(as_floats(value).shape)
