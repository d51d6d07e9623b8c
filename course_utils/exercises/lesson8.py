"""Checks for lesson 8, on kernels."""

from collections.abc import Callable, Iterator

import numpy as np

from .._numerics.validation import Array
from ..kernels import polynomial_kernel, rbf_kernel
from ._check import Check, Inputs
from ._draw import numbers, signs

_TOLERANCE = 1e-3  # enough for √3 typed as 1.732


def _feasible_multipliers(rng: np.random.Generator) -> Iterator[Inputs]:
    X = np.array([[0.0, 1], [2, 1], [3, 2]])
    y = np.array([-1, -1, 1])
    yield {"X": X, "y": y, "alpha": np.array([0.25, 0.5, 0.75]), "b": -3.0, "C": 2.0}
    for pairs, D, C in [(1, 2, 0.5), (2, 4, 3.0), (3, 1, 1.5), (5, 3, 0.75)]:
        half = np.abs(numbers(rng, pairs, step=0.25, reach=C))  # each class gets these, so Σ α·y = 0
        order = rng.permutation(2 * pairs)
        X = numbers(rng, 2 * pairs, D, reach=2)
        y = np.repeat([-1, 1], pairs)
        alpha = np.tile(half, 2)
        yield {"X": X, "y": y[order], "alpha": alpha[order], "b": float(numbers(rng)), "C": C}


def _bounds(X: Array, y: Array, alpha: Array, b: float, C: float) -> tuple[float, float]:
    w = (alpha * y) @ X
    slacks = np.maximum(0, 1 - y * (X @ w + b))
    dual = alpha.sum() - w @ w / 2
    primal = w @ w / 2 + C * slacks.sum()
    return dual, primal


def _of_terms(formula: Callable[..., tuple[float, float]]) -> Callable[..., tuple[float, float]]:
    """An answer from a formula in `total` = Σα, `square` = ‖w‖², `short` = each point's 1 - y·z, and C."""

    def answer(X: Array, y: Array, alpha: Array, b: float, C: float) -> tuple[float, float]:
        w = (alpha * y) @ X
        return formula(alpha.sum(), w @ w, 1 - y * (X @ w + b), C)

    return answer


duality_bounds = Check(
    inputs=_feasible_multipliers,
    right=_bounds,
    parts={
        "the lower bound": "The lower bound is the dual objective: compare yours with it, term by term.",
        "the upper bound": "The upper bound is the primal objective: check the slacks, and each factor.",
    },
    mistakes={
        "The two are swapped: the dual objective is the lower bound.": lambda *given: _bounds(*given)[::-1],
        "The total slack must be multiplied by C.": lambda X, y, alpha, b, C: _bounds(X, y, alpha, b, 1),
        "The score is missing its bias b.": lambda X, y, alpha, b, C: _bounds(X, y, alpha, 0, C),
        "Slack is never negative: a point beyond its margin needs 0.": (
            _of_terms(lambda total, square, short, C: (total - square / 2, square / 2 + C * short.sum()))
        ),
        "Both objectives have ½‖w‖², and your ½ is missing.": (
            _of_terms(lambda total, square, short, C: (total - square, square + C * short.clip(0).sum()))
        ),
        "The dual objective subtracts ½‖w‖² from the sum of the multipliers.": (
            _of_terms(
                lambda total, square, short, C: (total + square / 2, square / 2 + C * short.clip(0).sum())
            )
        ),
    },
    advice="Check w first: each row of X is multiplied by its α and by its label, and the rows are added.",
    remark="The optimal value lies between the two. At the solution they are equal.",
)


def _inputs(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"x": np.array([1.0, 2])}
    yield {"x": np.array([-2, 0, 0.5, 1.5, 3])}
    for n in (3, 9):
        yield {"x": numbers(rng, n, step=0.25)}


def _gives_the_kernel(Phi: Array, x: Array) -> str:
    products = Phi @ Phi.T
    K = (1 + np.outer(x, x)) ** 3
    wrong_pairs = np.argwhere(~np.isclose(products, K, rtol=_TOLERANCE, atol=_TOLERANCE))
    if len(wrong_pairs) == 0:
        return ""
    i, j = wrong_pairs[0]
    where = f"For x = {x[i]:g} and x′ = {x[j]:g}"
    return f"{where}, the inner product of your rows is {products[i, j]:g}, and the kernel is {K[i, j]:g}."


def _monomials_times(*factors: float) -> Callable[[Array], Array]:
    return lambda x: np.vander(x, 4, increasing=True) * factors


cubic_features = Check(
    inputs=_inputs,
    valid=_gives_the_kernel,
    shape=lambda x: (len(x), -1),
    compare=lambda Phi, x: Phi @ Phi.T,
    tolerance=_TOLERANCE,
    mistakes={
        "These are the plain monomials; x and x² each need a factor.": _monomials_times(1, 1, 1, 1),
        "A factor appears in both φ(x) and φ(x′), so it must be the square root of 3.": (
            _monomials_times(1, 3, 3, 1)
        ),
        "The two factors are multiplied, not added: √3 × √3 is 3.": _monomials_times(1, 1.5, 1.5, 1),
        "√2 belongs to the square; the cube expands with 1, 3, 3, 1.": _monomials_times(1, 2**0.5, 2**0.5, 1),
        "The constant feature is missing.": _monomials_times(0, 3**0.5, 3**0.5, 1),
        "This is the kernel of degree 2.": _monomials_times(1, 2**0.5, 1, 0),
    },
    advice="Expand (1 + xx′)³, and write each term as a feature of x times the same feature of x′.",
    remark="Any reordering or rotation of these features has the same kernel, and so the same SVM.",
)


def _models(rng: np.random.Generator) -> Iterator[Inputs]:
    for kernel, n, new, D in [
        (polynomial_kernel, 3, 2, 2),
        (rbf_kernel, 4, 4, 1),
        (rbf_kernel, 8, 1, 3),
        (polynomial_kernel, 5, 7, 3),
    ]:
        X = numbers(rng, n, D, reach=2)
        new_X = numbers(rng, new, D, reach=2)
        alpha = np.abs(numbers(rng, n))
        if n > 3:
            alpha[3] = 0  # not every point is a support vector
        b = float(numbers(rng, step=0.25))
        yield {"kernel": kernel, "X": X, "y": signs(rng, n), "alpha": alpha, "b": b, "new_X": new_X}


def _scores(kernel: Callable[..., Array], X: Array, y: Array, alpha: Array, b: float, new_X: Array) -> Array:
    return kernel(new_X, X) @ (alpha * y) + b


kernel_scores = Check(
    inputs=_models,
    right=_scores,
    mistakes={
        "Each α must be multiplied by its label y.": lambda k, X, y, alpha, b, new: k(new, X) @ alpha + b,
        "Each point must be weighted by its α.": lambda k, X, y, alpha, b, new: k(new, X) @ y + b,
        "The score is missing its bias b.": lambda k, X, y, alpha, b, new: _scores(k, X, y, alpha, 0, new),
        "b is added once, after the sum.": (
            lambda k, X, y, alpha, b, new: _scores(k, X, y, alpha, len(X) * b, new)
        ),
        "You used plain inner products; call the kernel.": (
            lambda k, X, y, alpha, b, new: new @ X.T @ (alpha * y) + b
        ),
        "These are the training points' scores; compare new_X with X.": (
            lambda k, X, y, alpha, b, new: _scores(k, X, y, alpha, b, X)
        ),
        "The kernel matrix is transposed; it needs one row for each row of new_X.": (
            lambda k, X, y, alpha, b, new: k(X, new) @ (alpha * y) + b
        ),
        "These are the classes; return the scores.": lambda *given: np.sign(_scores(*given)),
    },
    remark="Neither w nor φ appears: the training points and their Lagrange multipliers are the model.",
)
