"""A checkpoint reads some of the notebook's variables, and judges these results, however they were made."""

import inspect
import sys
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..._numerics.validation import Array
from .._values import MAX_ITEMS, NotNumbers, Shape, as_floats, describe_shape, in_shape
from .._verdict import Verdict


class Fault(Exception):
    """Its text tells the student what is wrong with a result."""


def checkpoint(judge: Callable[..., str]) -> Callable[[], Verdict]:
    """`judge` names the variables that it needs as its parameters. It returns a remark, or raises Fault."""
    names = list(inspect.signature(judge).parameters)

    def check() -> Verdict:
        variables = sys._getframe(1).f_locals
        missing = [f"`{name}`" for name in names if variables.get(name, ...) is ...]
        if missing:
            return Verdict("not attempted", f"Not attempted yet. Still to be defined: {', '.join(missing)}.")
        try:
            with warnings.catch_warnings(action="ignore"):  # an overflow shows in the value, which is judged
                remark = judge(*(variables[name] for name in names))
        except Fault as fault:
            return Verdict("wrong", f"Not yet. {fault}")
        return Verdict("correct", f"Correct. {remark}")

    check.__doc__ = judge.__doc__
    return check


def numbers(name: str, value: Any, shape: Shape) -> Array:
    """The value as finite floats in this shape, where -1 is any length. `name` is what a message calls it."""
    try:
        array = as_floats(value, MAX_ITEMS)
    except NotNumbers as reason:
        raise Fault(f"`{name}` should be {describe_shape(shape)}. {reason}") from None
    if array.size == 0:
        raise Fault(f"`{name}` is empty.")
    is_column = len(shape) == 1 and array.shape[1:] == (1,)
    shaped = in_shape(array[:, 0] if is_column else array, shape)
    if shaped is None:
        raise Fault(f"`{name}` should be {describe_shape(shape)}, but it is {describe_shape(array.shape)}.")
    if not np.isfinite(shaped).all():
        raise Fault(f"`{name}` has a nan or an infinity. Look for a division by 0, or a mean of no rows.")
    return shaped


def number(name: str, value: Any) -> float:
    return float(numbers(name, value, ()))


def require_value(
    name: str, value: Any, right: float, mistakes: Mapping[str, float], advice: str, tolerance: float = 1e-3
) -> None:
    """The value must be `right`, which may have been rounded. `mistakes` has what each usual error gives."""
    reported = number(name, value)
    if any(reported == round(right, digits) for digits in (1, 2, 3)):
        return
    candidates = {"": right, **mistakes}
    nearest = min(candidates, key=lambda diagnosis: abs(candidates[diagnosis] - reported))
    is_close = abs(candidates[nearest] - reported) <= tolerance * abs(candidates[nearest])
    if is_close and not nearest:
        return
    raise Fault(f"`{name}` is {reported:.4g}. {nearest if is_close else advice}")


def rmse_mistakes(y: Array, y_hat: Array) -> dict[str, float]:
    """What the usual slips in working out an RMSE give."""
    residuals = y - y_hat
    every_pair = y[:, None] - y_hat
    return {
        "That is the mean squared error. Take its square root.": float(np.mean(residuals**2)),
        "That is the mean absolute error. Square the residuals, average them, and take the root.": float(
            np.mean(np.abs(residuals))
        ),
        "You summed the squared residuals. Average them.": float(np.sqrt(np.sum(residuals**2))),
        "You subtracted a column from a row, which compares every target with every prediction. "
        "Flatten both with .ravel().": float(np.sqrt(np.mean(every_pair**2))),
    }
