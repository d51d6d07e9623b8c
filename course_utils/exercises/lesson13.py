"""Checks for lesson 13, on splines and kernel ridge regression."""

from collections.abc import Callable, Iterator

import numpy as np

from .._numerics.validation import Array
from ..kernels import polynomial_kernel, rbf_kernel
from ._check import Check, Inputs
from ._draw import numbers


def _inputs_and_knots(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"x": np.array([0.0, 1, 3]), "knots": np.array([1.0])}
    for n, count in [(4, 2), (2, 3), (7, 4)]:
        yield {"x": numbers(rng, n), "knots": np.sort(numbers(rng, count))}


def _truncated_cube(d: Array) -> Array:
    return d.clip(0) ** 3


def _spline(x: Array, knots: Array, bend: Callable[[Array], Array] = _truncated_cube) -> Array:
    """`bend` makes the knots' features from d, which holds x - knot for each x and each knot."""
    d = x[:, None] - knots
    return np.column_stack([np.vander(x, 4, increasing=True), bend(d)])


truncated_powers = Check(
    inputs=_inputs_and_knots,
    right=_spline,
    mistakes={
        "Your cubes are not truncated: each must be 0 to the left of its knot.": (
            lambda x, knots: _spline(x, knots, lambda d: d**3)
        ),
        "The truncated differences are not cubed.": lambda x, knots: _spline(x, knots, lambda d: d.clip(0)),
        "Yours are 0 to the right of the knot. Subtract the knot from x.": (
            lambda x, knots: _spline(x, knots, lambda d: (-d).clip(0) ** 3)
        ),
        "You cube x, and not its distance from the knot, so the curve would jump there.": (
            lambda x, knots: _spline(x, knots, lambda d: np.where(d >= 0, x[:, None] ** 3, 0))
        ),
        "The four columns of the cubic are missing.": lambda x, knots: _spline(x, knots)[:, 4:],
        "The column of ones is missing.": lambda x, knots: _spline(x, knots)[:, 1:],
    },
    remark="Each knot adds one feature, and the model is still linear in its weights.",
)


def _knots_and_bends(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"knots": np.array([0.0, 1, 3]), "bends": np.array([3.0])}
    for count in [4, 5, 7]:
        widths = np.abs(numbers(rng, count))
        yield {"knots": np.cumsum(widths), "bends": numbers(rng, count - 2)}


def _piece_roughness(knots: Array, second: Array) -> Array:
    """One value for each piece, from the second derivative at every knot."""
    a, b = second[:-1], second[1:]
    return np.diff(knots) * (a**2 + a * b + b**2) / 3


roughness = Check(
    inputs=_knots_and_bends,
    right=lambda knots, bends: _piece_roughness(knots, np.pad(bends, 1)).sum(),
    mistakes={
        "The first and last pieces are missing. On them, f″ falls to 0 at the outer knot.": (
            lambda knots, bends: _piece_roughness(knots[1:-1], bends).sum()
        ),
        "You gave the outer knots their neighbors' f″, but a natural spline has f″ = 0 there.": (
            lambda knots, bends: _piece_roughness(knots, np.pad(bends, 1, mode="edge")).sum()
        ),
        "Each piece must be multiplied by its width h.": (
            lambda knots, bends: _piece_roughness(np.arange(len(knots), dtype=float), np.pad(bends, 1)).sum()
        ),
        "This is the roughness of each piece. Add them up.": (
            lambda knots, bends: _piece_roughness(knots, np.pad(bends, 1))
        ),
    },
    remark="The straight ends add nothing, so this is the roughness of the whole curve.",
)


def _design_matrices(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"Phi": np.array([[1.0, -1], [1, 0], [1, 1]]), "lam": 2.0}
    for n, features, lam in [(5, 3, 0.5), (2, 4, 3.0), (4, 4, 10.0)]:
        yield {"Phi": numbers(rng, n, features), "lam": lam}


def _ridge_hat(Phi: Array, lam: float) -> Array:
    return Phi @ np.linalg.solve(Phi.T @ Phi + lam * np.eye(Phi.shape[1]), Phi.T)


degrees_of_freedom = Check(
    inputs=_design_matrices,
    right=lambda Phi, lam: np.trace(_ridge_hat(Phi, lam)),
    mistakes={
        "This is the number of features, which is the trace when there is no penalty. Bring in λ.": (
            lambda Phi, lam: Phi.shape[1] if np.linalg.matrix_rank(Phi) == Phi.shape[1] else ...
        ),
        "This is the hat matrix itself. Add up its diagonal.": _ridge_hat,
        "These are the leverages. Add them up.": lambda Phi, lam: np.diag(_ridge_hat(Phi, lam)),
        "You added every entry of the hat matrix; add its diagonal only.": (
            lambda Phi, lam: _ridge_hat(Phi, lam).sum()
        ),
        "This is the mean of the leverages, and not their sum.": (
            lambda Phi, lam: np.diag(_ridge_hat(Phi, lam)).mean()
        ),
    },
    advice="Build H = Φ(ΦᵀΦ + λI)⁻¹Φᵀ, with λ on the diagonal only, and take its trace.",
    remark="However many features there are, the result is less than the number of points.",
)


def _kernels_and_points(rng: np.random.Generator) -> Iterator[Inputs]:
    for kernel, n, D, new, lam in [
        (rbf_kernel, 3, 1, 2, 0.5),
        (polynomial_kernel, 4, 2, 4, 2.0),
        (rbf_kernel, 7, 2, 3, 0.1),
    ]:
        X = numbers(rng, n, D, step=0.25, reach=1)
        new_X = numbers(rng, new, D, step=0.25, reach=1)
        yield {"kernel": kernel, "X": X, "y": numbers(rng, n), "lam": lam, "new_X": new_X}


def _predictions(kernel: Callable[..., Array], X: Array, y: Array, lam: float, new_X: Array) -> Array:
    return kernel(new_X, X) @ np.linalg.solve(kernel(X, X) + lam * np.eye(len(X)), y)


kernel_ridge = Check(
    inputs=_kernels_and_points,
    right=_predictions,
    forbidden=["sklearn"],
    mistakes={
        "λ was added to every entry of K; add it to the diagonal only.": (
            lambda k, X, y, lam, new_X: k(new_X, X) @ np.linalg.solve(k(X, X) + lam, y)
        ),
        "These are the predictions at the training points; `new_X` is not used.": (
            lambda k, X, y, lam, new_X: _predictions(k, X, y, lam, X)
        ),
        "These are the coefficients α. Each must multiply its kernel function.": (
            lambda k, X, y, lam, new_X: np.linalg.solve(k(X, X) + lam * np.eye(len(X)), y)
        ),
        "You multiplied y by K + λI; solve that system instead.": (
            lambda k, X, y, lam, new_X: k(new_X, X) @ (k(X, X) + lam * np.eye(len(X))) @ y
        ),
    },
    remark="The system has one equation for each point, however many features the kernel stands for.",
)
