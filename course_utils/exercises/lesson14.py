"""Checks for lesson 14, on handwritten digits."""

from collections.abc import Iterator
from functools import cache
from itertools import cycle

import numpy as np

from .._numerics.validation import Array
from ._check import Check, Inputs
from ._draw import numbers

MOST_ERRORS = 0.04  # of the project's held-out digits


def _classes(rng: np.random.Generator) -> Iterator[Inputs]:
    for n, D, K in [(4, 2, 3), (5, 3, 3), (3, 4, 3), (12, 3, 5)]:
        y = rng.permutation(np.resize(np.arange(K), n))
        yield {"Phi": numbers(rng, n, D), "y": y, "lam": float(rng.integers(1, 5))}


def _weights(Phi: Array, y: Array, lam: float, *, rest: float = -1) -> Array:
    targets = np.where(y[:, None] == np.arange(y.max() + 1), 1.0, rest)
    return np.asarray(np.linalg.solve(Phi.T @ Phi + lam * np.eye(Phi.shape[1]), Phi.T @ targets), float)


one_vs_rest = Check(
    inputs=_classes,
    right=_weights,
    mistakes={
        "The other classes have the target 0; give them -1.": (
            lambda Phi, y, lam: _weights(Phi, y, lam, rest=0)
        ),
        "The targets are reversed: a classifier's own class gets +1.": (
            lambda Phi, y, lam: -_weights(Phi, y, lam)
        ),
        "This is one regression on the class numbers, as if a 4 were twice a 2. Fit once for each class.": (
            lambda Phi, y, lam: np.linalg.solve(Phi.T @ Phi + lam * np.eye(Phi.shape[1]), Phi.T @ y)
        ),
        "Each class should have a column, and not a row.": lambda Phi, y, lam: _weights(Phi, y, lam).T,
    },
    remark="All the classifiers share one matrix, so ten take hardly longer than one.",
)


def _confusions(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"counts": np.array([[8, 2], [4, 6]]), "k": 1}
    for K in (2, 3, 4, 10):
        counts = rng.integers(0, 9, (K, K)) + 20 * np.eye(K, dtype=int)
        yield {"counts": counts, "k": int(rng.integers(K))}


def _rates(counts: Array, k: int) -> tuple[float, float]:
    return counts[k, k] / counts[:, k].sum(), counts[k, k] / counts[k].sum()


precision_and_recall = Check(
    inputs=_confusions,
    right=_rates,
    parts=("the precision", "the recall"),
    mistakes={
        "The two are exchanged. A column holds the points that were predicted to be k.": (
            lambda counts, k: _rates(counts.T, k)
        ),
        "You divide by all the points; use only one column, or one row.": (
            lambda counts, k: (counts[k, k] / counts.sum(), counts[k, k] / counts.sum())
        ),
        "These are the fractions that are wrong; subtract them from 1.": (
            lambda counts, k: 1 - np.array(_rates(counts, k))
        ),
    },
    remark="Either is easy to get alone: predict k almost never, or always.",
)


def _weighted_points(rng: np.random.Generator) -> Iterator[Inputs]:
    for n, D, K in [(2, 2, 3), (4, 2, 3), (3, 3, 2), (8, 3, 5)]:
        yield {
            "Phi": numbers(rng, n, D, reach=2),
            "y": rng.permutation((K - 1 - np.arange(n)) % K),  # the last class is there, for y.max()
            "c": rng.permutation(np.resize([2.0, 3.0, 1.0], n)),
            "W": numbers(rng, D, K, reach=1),
            "lam": float(rng.integers(2, 5)),
        }


def _softmax(Z: Array, axis: int = 1) -> Array:
    return np.asarray(np.exp(Z) / np.exp(Z).sum(axis=axis, keepdims=True), float)


def _gradient_of_losses(Phi: Array, y: Array, c: Array, P: Array, *, rest: float = 0) -> Array:
    T = np.where(y[:, None] == np.arange(P.shape[1]), 1.0, rest)
    return np.asarray(Phi.T @ (c[:, None] * (P - T)), float)


def _gradient(Phi: Array, y: Array, c: Array, W: Array, lam: float) -> Array:
    return _gradient_of_losses(Phi, y, c, _softmax(Phi @ W)) + lam * W


softmax_gradient = Check(
    inputs=_weighted_points,
    right=_gradient,
    mistakes={
        "Every point counts once. Multiply row n of P - T by c[n].": (
            lambda Phi, y, c, W, lam: _gradient(Phi, y, np.ones(len(y)), W, lam)
        ),
        "The penalty's gradient, lam * W, is left out.": (
            lambda Phi, y, c, W, lam: _gradient(Phi, y, c, W, 0)
        ),
        "The penalty's gradient is doubled. The 2 from the square cancels the half.": (
            lambda Phi, y, c, W, lam: _gradient(Phi, y, c, W, 2 * lam)
        ),
        "This has T - P. The gradient points uphill, so it has P - T.": (
            lambda Phi, y, c, W, lam: _gradient(Phi, y, -c, W, lam)
        ),
        "Each column of your P adds up to 1. It is each point's row that should: sum with axis=1.": (
            lambda Phi, y, c, W, lam: _gradient_of_losses(Phi, y, c, _softmax(Phi @ W, axis=0)) + lam * W
        ),
        "These are the scores minus the targets. Pass the scores through the softmax first.": (
            lambda Phi, y, c, W, lam: _gradient_of_losses(Phi, y, c, Phi @ W) + lam * W
        ),
        "The other classes have the target -1, as in one-vs-rest. Here they have 0.": (
            lambda Phi, y, c, W, lam: _gradient_of_losses(Phi, y, c, _softmax(Phi @ W), rest=-1) + lam * W
        ),
    },
    remark="A large c for one class's points is a way to make the model attend to a rare class.",
)


@cache
def _scans() -> tuple[Array, Array, Array, Array]:
    """600 of the lesson's training digits, and its test digits, each moved up to one pixel sideways."""
    from sklearn.datasets import load_digits

    X, y = load_digits(return_X_y=True)
    order = np.random.default_rng(0).permutation(len(y))
    train, test = order[:600], order[1200:]
    moved = []
    for image, shift in zip(X[test], cycle([-1, 0, 1])):
        moved.append(np.roll(image.reshape(8, 8), shift, axis=1).ravel())
    return X[train] / 16, y[train], np.array(moved) / 16, y[test]


def _shuffled_scans(rng: np.random.Generator) -> Iterator[Inputs]:
    """Only the order is random, so that a classifier that passes once is not failed by another draw."""
    X, y, new_X, _ = _scans()
    yield {"X": X, "y": y, "new_X": rng.permutation(new_X)}


def _errors(y_hat: Array, new_X: Array) -> int:
    """The images come shuffled, so each one's label is looked up by its pixels."""
    _, _, images, digits = _scans()
    digit_of = {image.tobytes(): digit for image, digit in zip(images, digits)}
    truth = [digit_of[image.tobytes()] for image in new_X]
    return int(np.sum(y_hat.ravel() != truth))


def _few_errors(y_hat: Array, X: Array, y: Array, new_X: Array) -> str:
    wrong = _errors(y_hat, new_X) / len(new_X)
    if wrong <= MOST_ERRORS:
        return ""
    return f"It misclassifies {wrong:.1%} of the new digits, and the goal is {MOST_ERRORS:.0%} or less."


project = Check(
    inputs=_shuffled_scans,
    valid=_few_errors,
    shape=lambda X, y, new_X: (len(new_X),),
    seconds=60,
    show_values=False,
    remark=lambda y_hat, X, y, new_X: (
        f"It misclassifies {_errors(y_hat, new_X)} of the {len(new_X)} new digits. Now write the report."
    ),
)
