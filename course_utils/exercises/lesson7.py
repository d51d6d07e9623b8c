"""Checks for lesson 7, on the soft margin."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .._numerics.validation import Array
from ..kernels import fit_kernel_svm
from ..svm import fit_svm
from ._check import Check, Inputs
from ._draw import numbers, signs
from ._svm import fit_with_penalized_bias


def _classifiers(rng: np.random.Generator) -> Iterator[Inputs]:
    X = np.array([[0.0, 0], [1, 1], [2, 1], [4, 2], [1, 0.5], [0, 2]])
    y = np.array([-1, -1, -1, 1, 1, -1])
    yield {"X": X, "y": y, "w": np.array([1.5, 0.5]), "b": -2.5}
    for n, D in [(4, 3), (5, 1), (3, 3), (12, 2)]:
        w = numbers(rng, D, step=0.25, reach=1)
        b = float(numbers(rng, step=0.25, reach=2))
        yield {"X": numbers(rng, n, D), "y": signs(rng, n), "w": w, "b": b}


def _slacks(X: Array, y: Array, w: Array, b: float) -> Array:
    return np.maximum(0, 1 - y * (X @ w + b))


slacks = Check(
    inputs=_classifiers,
    right=_slacks,
    mistakes={
        "Slack is never negative: a point beyond its margin needs 0.": lambda X, y, w, b: 1 - y * (X @ w + b),
        "A point beyond its margin needs no slack; use max(0, …), not |…|.": (
            lambda X, y, w, b: np.abs(1 - y * (X @ w + b))
        ),
        "You measured to the decision boundary; slack is measured to a functional margin y·z of 1.": (
            lambda X, y, w, b: np.maximum(0, -y * (X @ w + b))
        ),
        "Multiply each score by its label, to get the functional margin y·z.": (
            lambda X, y, w, b: _slacks(X, np.ones_like(y), w, b)
        ),
        "These are distances; slack is in units of the score, so do not divide by ‖w‖.": (
            lambda X, y, w, b: _slacks(X, y, w, b) / np.linalg.norm(w)
        ),
        "The score is missing its bias b.": lambda X, y, w, b: _slacks(X, y, w, 0),
        "This is the total; return one slack for each point.": lambda *given: _slacks(*given).sum(),
        "This is only the largest. np.max gives one entry; np.maximum works entry by entry.": (
            lambda X, y, w, b: np.max(1 - y * (X @ w + b))
        ),
    },
    remark="A slack above 1 marks a misclassified point, and one between 0 and 1 a point inside the margin.",
)


def _overlapping_classes(rng: np.random.Generator) -> Iterator[Inputs]:
    X = np.array([[4.0, 1], [5, 4], [7, 2], [8, 5], [3, 3], [7, 4], [9, 1]])
    yield {"X": X, "y": np.array([-1, -1, 1, 1, -1, -1, 1]), "lam": 4.0}
    for n, D, lam in [(9, 3, 0.5), (8, 1, 2.5), (14, 2, 8.0)]:
        y = rng.permutation(np.resize([1, -1], n))
        yield {"X": numbers(rng, n, D, step=0.1, reach=2) + y[:, None] + 2, "y": y, "lam": lam}


def _svm(X: Array, y: Array, C: float) -> tuple[Array, float]:
    fit = fit_svm(X, y, C)
    return fit.w, fit.b


def _with_plain_norm(X: Array, y: Array, lam: float) -> tuple[Any, Any]:
    import cvxpy as cp

    w = cp.Variable(X.shape[1])
    b = cp.Variable()
    hinge = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b)))
    cp.Problem(cp.Minimize(hinge + lam / 2 * cp.norm(w))).solve(solver=cp.CLARABEL)
    return w.value, b.value


def _weights_and_loss(result: Array, X: Array, y: Array, lam: float) -> Array:
    """w is unique, but a whole interval of b may give the same, least, hinge loss."""
    w, b = result[:-1], result[-1]
    return np.append(w, _slacks(X, y, w, b).sum())


hinge_and_ridge = Check(
    inputs=_overlapping_classes,
    right=lambda X, y, lam: _svm(X, y, 1 / lam),
    compare=_weights_and_loss,
    parts=("w", "b"),
    tolerance=3e-3,
    forbidden=[fit_svm, fit_kernel_svm, "sklearn"],
    mistakes={
        "You used λ where C belongs; C = 1/λ.": _svm,
        "λ is not used: this is the solution for λ = 1.": lambda X, y, lam: _svm(X, y, 1),
        "The penalty is missing its half: it is (λ/2)‖w‖².": lambda X, y, lam: _svm(X, y, 1 / (2 * lam)),
        "You averaged the hinge losses; the objective sums them.": (
            lambda X, y, lam: _svm(X, y, 1 / (len(X) * lam))
        ),
        "The penalty is inside the sum, so it counts once for each point.": (
            lambda X, y, lam: _svm(X, y, 1 / (len(X) * lam))
        ),
        "The norm is not squared: the penalty is (λ/2)‖w‖².": _with_plain_norm,
        "You penalized b as well; only w is penalized.": (
            lambda X, y, lam: fit_with_penalized_bias(X, y, 1 / lam)
        ),
        "Return b as well as w.": lambda X, y, lam: _svm(X, y, 1 / lam)[0],
    },
    advice="Compare your objective, term by term, with Σ max(0, 1 - y·z) + (λ/2)‖w‖². In cvxpy, y·z for each "
    "point needs cp.multiply.",
    remark="Hinge loss plus an L² penalty on w is the soft-margin SVM with C = 1/λ.",
)
