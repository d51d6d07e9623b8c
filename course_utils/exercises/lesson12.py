"""Checks for lesson 12, on the perceptron."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from .._numerics.validation import Array
from ..perceptron import fit_perceptron
from ._check import Check, Inputs
from ._draw import numbers, signs


def _passes(rng: np.random.Generator) -> Iterator[Inputs]:
    """Halves and quarters only, so that a tie on paper is a tie in floating point."""
    X = np.array([[1.0, 2], [2, -1], [0, 3]])
    y = np.array([1, -1, -1])
    yield {"X": X, "y": y, "w": np.array([-1.0, -1]), "b": 1.0, "eta": 0.5}
    for label in (1, -1):  # the first example is a tie
        yield {"X": X, "y": label * y, "w": np.array([3.0, -2]), "b": 1.0, "eta": 2.0}
    for label in (1, -1):  # the first example is only just correct
        yield {"X": X, "y": label * y, "w": np.array([3.0, -2]), "b": 1 + label / 64, "eta": 0.25}
    for N, D, eta in [(4, 1, 2.0), (6, 3, 0.25), (5, 5, 1.5), (12, 2, 0.5), (20, 4, 1.0)]:
        w = numbers(rng, D)
        b = float(numbers(rng))
        yield {"X": numbers(rng, N, D), "y": signs(rng, N), "w": w, "b": b, "eta": eta}


def _pass(
    X: Array,
    y: Array,
    w: Array,
    b: float,
    eta: float,
    is_mistake: Callable[[float, float], Any] = lambda y, z: y * z <= 0,
    bias_step: Callable[[float, float], float] = lambda y, eta: eta * y,
    bias_in_score: bool = True,
) -> tuple[Array, float]:
    """One pass of the perceptron. The options are ways to get it wrong."""
    for x, label in zip(X, y):
        z = w @ x + b if bias_in_score else w @ x
        if is_mistake(label, z):
            w = w + eta * label * x
            b = b + bias_step(label, eta)
    return w, b


def _batch_step(X: Array, y: Array, w: Array, b: float, eta: float) -> tuple[Array, float]:
    wrong = y * (X @ w + b) <= 0
    return w + eta * y[wrong] @ X[wrong], b + eta * y[wrong].sum()


def _bias_tested_again(X: Array, y: Array, w: Array, b: float, eta: float) -> tuple[Array, float]:
    for x, label in zip(X, y):
        if label * (w @ x + b) <= 0:
            w = w + eta * label * x
        if label * (w @ x + b) <= 0:
            b = b + eta * label
    return w, b


one_pass = Check(
    inputs=_passes,
    right=lambda X, y, w, b, eta: _pass(X, y, w, b, eta),
    parts=("w", "b"),
    mistakes={
        "You used < where a tie, y·z = 0, is also a mistake.": (
            partial(_pass, is_mistake=lambda y, z: y * z < 0)
        ),
        "You update only when the prediction is wrong. Here a tie is a mistake in both classes.": (
            partial(_pass, is_mistake=lambda y, z: (z >= 0) != (y > 0))
        ),
        "Your test leaves out the label. A mistake has y·z ≤ 0, not z ≤ 0.": (
            partial(_pass, is_mistake=lambda y, z: z <= 0)
        ),
        "You update at every example. Update only at a mistake.": (
            partial(_pass, is_mistake=lambda y, z: True)
        ),
        "The bias is missing from your score.": partial(_pass, bias_in_score=False),
        "The bias never changes. Add η·y to it at each mistake.": partial(_pass, bias_step=lambda y, eta: 0),
        "The learning rate must also multiply the bias's update.": partial(_pass, bias_step=lambda y, eta: y),
        "You did not use the learning rate η.": lambda X, y, w, b, eta: _pass(X, y, w, b, 1),
        "You subtract the update. It is added: w + η·y·x.": lambda X, y, w, b, eta: _pass(X, y, w, b, -eta),
        "You start from zero. Start from the given w and b.": (
            lambda X, y, w, b, eta: _pass(X, y, 0 * w, 0, eta)
        ),
        "You return after the first example. Put `return` after the loop.": (
            lambda X, y, w, b, eta: _pass(X[:1], y[:1], w, b, eta)
        ),
        "You return b before w. The order is w, b.": lambda *given: _pass(*given)[::-1],
        "You compute every score with the starting weights. Each must use the latest ones.": _batch_step,
        "You test the example again after changing w. Change w and b together.": _bias_tested_again,
    },
    forbidden=[fit_perceptron],
    remark="Repeat it until a pass changes nothing, and you have the perceptron algorithm.",
)


def _separated(rng: np.random.Generator) -> Iterator[Inputs]:
    X = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    y = np.array([-1, -1, -1, 1])
    yield {"X": X, "y": y, "w": np.array([1.0, 1]), "b": -1.5}
    for N, D in [(3, 1), (4, 2), (5, 3), (4, 4), (8, 2), (12, 3)]:
        while True:  # until both classes occur, and no point is on the boundary
            X = numbers(rng, N, D)
            w = numbers(rng, D)
            b = float(numbers(rng))
            y = np.sign(X @ w + b).astype(int)
            if set(y) == {-1, 1}:
                break
        yield {"X": X, "y": y, "w": w, "b": b}


def _bound(
    X: Array,
    y: Array,
    w: Array,
    b: float,
    dummy: bool = True,
    length: Callable[[Array, float], Any] = lambda w, b: np.sqrt(w @ w + b**2),
    closest: Callable[[Array], Any] = np.min,
) -> float:
    """(R/γ)². The options are ways to get it wrong."""
    gamma = closest(y * (X @ w + b)) / length(w, b)
    R_squared = np.sum(X**2, axis=1).max()
    if dummy:
        R_squared += 1
    return R_squared / gamma**2


def _without_bias(w: Array, b: float) -> Any:
    return np.linalg.norm(w)


mistake_bound = Check(
    inputs=_separated,
    right=lambda X, y, w, b: _bound(X, y, w, b),
    mistakes={
        "Your R leaves out the dummy feature. It is the length of (1, x).": partial(_bound, dummy=False),
        "You divide by ‖w‖, as lesson 5 does. Here the norm includes the bias.": (
            partial(_bound, length=_without_bias)
        ),
        "You measure R and γ in data space. Include the dummy feature in R, and the bias in ‖u‖.": (
            partial(_bound, dummy=False, length=_without_bias)
        ),
        "Your γ is a functional margin. Divide it by ‖u‖.": partial(_bound, length=lambda w, b: 1),
        "You divide by ‖u‖² where γ needs ‖u‖.": partial(_bound, length=lambda w, b: w @ w + b**2),
        "You use the largest y·z. The margin γ comes from the smallest.": partial(_bound, closest=np.max),
        "This is R/γ. The bound is its square.": lambda *given: np.sqrt(_bound(*given)),
        "This is (γ/R)². The bound is (R/γ)².": lambda *given: 1 / _bound(*given),
    },
    advice="Print your R and your γ for this input, and compare them with values worked by hand.",
    remark="Any separating weights give a true bound. Those with the largest γ give the smallest.",
)
