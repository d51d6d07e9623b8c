"""Checks for lesson 5, on the maximum margin."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.linalg import norm

from .. import svm
from .._numerics.validation import Array
from ..kernels import fit_kernel_svm
from ._check import Check, Inputs
from ._draw import numbers, signs, zeros_and_ones
from ._svm import fit_with_penalized_bias


def _separated(rng: np.random.Generator) -> Iterator[Inputs]:
    """Points with labels of ±1, and a hyperplane that separates them, but not in canonical form."""
    X = np.array([[0.0, 0], [1, 1], [4, 2], [3, 5]])
    y = np.array([-1, -1, 1, 1])
    yield {"X": X, "y": y, "w": np.array([3.0, 4]), "b": -10.0}
    X = np.array([[3.0, 1], [-2, 0], [5, 3], [0, -4]])
    y = np.array([1, -1, 1, -1])
    yield {"X": X, "y": y, "w": np.array([0.5, 0.25]), "b": -1.5}
    for n, D in [(3, 3), (5, 1), (9, 4), (12, 2)]:
        y = signs(rng, n)
        w = numbers(rng, D, reach=3)
        center = numbers(rng, D)
        X = numbers(rng, n, D)
        X *= np.where(y * (X @ w) < 0, -1, 1)[:, None]  # each point goes to its own side, then a step further
        yield {"X": center + X + np.outer(y, np.sign(w)) / 2, "y": y, "w": w, "b": float(-center @ w)}


def _any_hyperplanes(rng: np.random.Generator) -> Iterator[Inputs]:
    for number, trial in enumerate(_separated(rng)):
        X, y, w, b = trial.values()
        yield {"X": X, "labels": zeros_and_ones(y), "w": w, "b": b}
        if number % 2 == 1:  # again, with every point misclassified
            yield {"X": X, "labels": zeros_and_ones(y), "w": -w, "b": -b}
        if number > 0:  # again, with a misclassified point, of each class in turn
            side = 1 if number % 2 == 0 else -1
            stray = X[y == side][0] + side * np.sign(w) / 2
            X = np.vstack([X, stray])
            y = np.append(y, -side)
            yield {"X": X, "labels": zeros_and_ones(y), "w": w, "b": b}


def _of_scores(formula: Callable[..., object]) -> Callable[..., object]:
    """An answer to the margin exercise, from a formula in y = ±1, the scores z, and ‖w‖."""
    return lambda X, labels, w, b: formula(2 * labels - 1, X @ w + b, norm(w))


def _margin(X: Array, labels: Array, w: Array, b: float) -> float:
    y = 2 * labels - 1
    return np.min(y * (X @ w + b)) / norm(w)


margin = Check(
    inputs=_any_hyperplanes,
    right=_margin,
    forbidden=[svm.margin, "geometric_margin"],
    mistakes={
        "This is twice the margin: the whole gap.": lambda *given: 2 * _margin(*given),
        "Your labels are still 0 and 1. Make them -1 and +1 with 2 * labels - 1.": (
            _of_scores(lambda y, z, length: np.min(np.where(y > 0, z, 0)) / length)
        ),
        "This is the functional margin; divide by ‖w‖ to get the geometric margin.": (
            _of_scores(lambda y, z, length: np.min(y * z))
        ),
        "You divided by ‖w‖²; a distance needs ‖w‖.": _of_scores(lambda y, z, length: min(y * z) / length**2),
        "b is no part of ‖w‖.": lambda X, labels, w, b: _margin(X, labels, w, b) * norm(w) / norm([*w, b]),
        "1/‖w‖ is the margin only in canonical form. Measure to the points.": (
            _of_scores(lambda y, z, length: 1 / length)
        ),
        "2/‖w‖ is the whole gap, and only in canonical form. Measure to the points.": (
            _of_scores(lambda y, z, length: 2 / length)
        ),
        "This is the geometric margin of every point; return the smallest.": (
            _of_scores(lambda y, z, length: y * z / length)
        ),
        "This is the farthest point; the margin belongs to the closest.": (
            _of_scores(lambda y, z, length: np.max(y * z) / length)
        ),
        "This is the mean distance; only the closest point counts.": (
            _of_scores(lambda y, z, length: np.mean(y * z) / length)
        ),
        "|z| hides a misclassified point; the functional margin y·z keeps its sign.": (
            _of_scores(lambda y, z, length: np.min(np.abs(z)) / length)
        ),
        "Multiply each score by its label, or one class comes out negative.": (
            _of_scores(lambda y, z, length: np.min(z) / length)
        ),
        "The score is missing its bias b.": lambda X, labels, w, b: _margin(X, labels, w, 0),
        "This is the gap from class to class; the margin runs from the hyperplane to a point.": (
            _of_scores(lambda y, z, length: (z[y > 0].min() - z[y < 0].max()) / length)
        ),
    },
    remark="One number says both whether the hyperplane separates the classes, and by how much.",
)


def _divided_by(formula: Callable[..., float]) -> Callable[..., tuple[Array, float]]:
    """An answer that divides w and b by a formula in y, the scores z, and ‖w‖."""

    def answer(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
        divisor = formula(y, X @ w + b, norm(w))
        return w / divisor, b / divisor

    return answer


def _canonical(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
    least = np.min(y * (X @ w + b))
    return w / least, b / least


canonical_form = Check(
    inputs=_separated,
    right=_canonical,
    parts=("w", "b"),
    mistakes={
        "You scaled w and not b, which moves the decision boundary.": (
            lambda X, y, w, b: (_canonical(X, y, w, b)[0], b)
        ),
        "This makes ‖w‖ = 1; canonical form makes the smallest functional margin y·z equal to 1.": (
            _divided_by(lambda y, z, length: length)
        ),
        "You multiplied by the smallest functional margin; divide by it.": (
            _divided_by(lambda y, z, length: 1 / np.min(y * z))
        ),
        "You divided by the geometric margin, a distance; divide by the functional margin.": (
            _divided_by(lambda y, z, length: np.min(y * z) / length)
        ),
        "This puts the farthest point at y·z = 1; it should be the closest.": (
            _divided_by(lambda y, z, length: np.max(y * z))
        ),
        "The smallest z is negative, and swaps the classes; use the smallest y·z.": (
            _divided_by(lambda y, z, length: np.min(z))
        ),
        "Return b as well as w.": lambda *given: _canonical(*given)[0],
        "Return w first, and then b.": lambda *given: _canonical(*given)[::-1],
    },
    remark="The decision boundary has not moved, and its geometric margin is now 1/‖w‖.",
)


def _separable(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"X": np.array([[4.0, 1], [5, 4], [7, 2], [8, 5], [3, 3]]), "labels": np.array([0, 0, 1, 1, 0])}
    for trial in list(_separated(rng))[2:]:
        yield {"X": trial["X"], "labels": zeros_and_ones(trial["y"])}
    # A narrow gap needs large weights, so a soft margin gives another answer.
    yield {"X": np.array([[0, 0], [0, 0.25], [0.25, 0], [0.25, 0.25]]), "labels": np.array([1, 1, 1, 0])}


def _solution(X: Array, labels: Array) -> tuple[Array, float]:
    fit = svm.fit_svm(X, labels)
    return fit.w, fit.b


def _direction(result: Array, *_: Array) -> Array:
    """(w, b) scaled to ‖w‖ = 1. A w as short as a solver's error is zero, and has no direction."""
    length = norm(result[:-1])
    return result / length if length > 1e-3 else np.zeros_like(result)


def _has_the_maximum_margin(result: Array, X: Array, labels: Array) -> str:
    best_w, best_b = _solution(X, labels)
    best = _direction(np.append(best_w, best_b))
    found = _direction(result)
    if np.allclose(found, best, rtol=3e-3, atol=3e-3):
        return ""
    if not found.any():
        return "Your w is zero, which defines no hyperplane."
    theirs = _margin(X, labels, w=found[:-1], b=found[-1])
    largest = _margin(X, labels, best_w, best_b)
    if theirs <= 0:
        return "Your hyperplane does not put every point on the side of its label."
    return (
        f"Your hyperplane separates the classes with a margin of {theirs:.5g}. The maximum is {largest:.5g}."
    )


max_margin = Check(
    inputs=_separable,
    right=_solution,
    parts=("w", "b"),
    valid=_has_the_maximum_margin,
    compare=_direction,
    tolerance=3e-3,
    forbidden=[svm.fit_svm, fit_kernel_svm, "sklearn"],
    mistakes={
        "The classes are swapped; label 1 must become +1.": lambda X, labels: _solution(X, 1 - labels),
        "You minimized b² as well; leave b out of the objective.": (
            lambda X, labels: fit_with_penalized_bias(X, 2 * labels - 1)
        ),
        "Return b as well as w.": lambda X, labels: _solution(X, labels)[0],
        "Return w first, and then b.": lambda X, labels: _solution(X, labels)[::-1],
    },
    advice="Check that y is -1 or +1, that you minimize ½‖w‖², and that each point has its own constraint "
    "y·(wᵀx + b) ≥ 1, written with cp.multiply.",
    remark="That is a support vector machine, in any number of dimensions.",
)
