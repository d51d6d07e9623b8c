"""Call a student's model, and count how many have been scored on the held-back rows."""

import inspect
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ..._numerics.validation import Array
from .._running import Function, call
from .._values import describe_shape
from ._checkpoints import Fault, numbers

_SECONDS = 20.0
_ROUNDING = 1e-6
_scored: defaultdict[str, set[bytes]] = defaultdict(set)  # each lab's different held-back predictions


def as_function(name: str, model: Any, method: str = "predict") -> Function:
    """A function of one argument stands for itself, and a fitted object for its method."""
    function = getattr(model, method, model)
    if not callable(function):
        raise Fault(
            f"`{name}` should be a function, but it has the type {type(model).__name__}. Give the function "
            "itself, and not what it returns."
        )
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        raise Fault(f"`{name}` must take one argument. Whatever was fitted belongs inside it.") from None
    except ValueError:  # a function that is written in C may not tell its arguments
        pass
    return function


def result_of(name: str, function: Function, argument: Array) -> Any:
    done = call(function, {"argument": argument}, _SECONDS, forbidden=())
    if done.limit:
        raise Fault(f"`{name}` was stopped, because {done.limit}. It should only predict, and not search.")
    if done.error:
        given = f"`{name}` was given {describe_shape(argument.shape)}, in the data's own units."
        raise Fault(f"{given}\n{done.error}\n{done.meaning}".strip())
    return done.value


def predictions(name: str, model: Any, X: Array, method: str = "predict") -> Array:
    """One number for each row, which must not depend on the other rows."""
    function = as_function(name, model, method)

    def on(rows: Array) -> Array:
        return numbers(f"{name}(…)", result_of(name, function, rows), (len(rows),))

    together = on(X)
    half = np.argsort(together, kind="stable")[: len(X) // 2]  # whose mean is far from that of all the rows
    if not np.allclose(on(X[half]), together[half], rtol=1e-4, atol=1e-4):
        raise Fault(
            f"What `{name}` says about one row depends on the other rows that it is given. The usual cause "
            "is to rescale new rows by their own mean, spread or range. Keep those of the training rows."
        )
    return together


def refuse_fit_to(name: str, in_words: str, residual_sums: Array | float) -> None:
    """With a bias that is not penalized, least squares leaves residuals that add up to 0 where it fitted."""
    if np.any(np.abs(residual_sums) < _ROUNDING):
        raise Fault(
            f"The residuals of `{name}` add up to exactly 0 over {in_words}, which shows that it was fitted "
            "to them. Fit it only to what this step trains on."
        )


def about_second_looks(lab: str, predicted: Array) -> str:
    """Note these predictions of the held-back rows. If others came before, say what that costs."""
    _scored[lab].add(predicted.round(4).tobytes())
    count = len(_scored[lab])
    if count == 1:
        return ""
    return (
        f"\nYou have now scored {count} different models on these rows. If you keep the best, they have "
        "become a validation set, and its score is too hopeful. Say so in your conclusion."
    )


@contextmanager
def looks_not_counted() -> Iterator[None]:
    """The worked analysis neither sees the student's count, nor adds to it."""
    theirs = dict(_scored)
    _scored.clear()
    try:
        yield
    finally:
        _scored.clear()
        _scored.update(theirs)
