"""With more features than points, an equivalent problem that has one feature for each point.

The part of w that is orthogonal to every row of Φ changes no score and only adds to ‖w‖. So the best w
is Q v, where the columns of Q are an orthonormal basis of the rows, and v is fitted to the features Φ Q.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from .linalg import EPS, MANY_COLUMNS, orthonormalize, pivoted_qr
from .validation import Array

Restore = Callable[[Array], Array]


def reduce_features(Phi: Array, penalties: Array) -> tuple[Array, Array, Restore]:
    """The new features, their penalties, and the map from their weights (a vector, or columns) back to w."""
    if not _is_wide(Phi):
        return Phi, penalties, np.asarray
    lam = penalties[-1]
    if penalties[0] != lam:  # a bias that is not penalized cannot be mixed with the other weights
        return _reduce_all_but_the_bias(Phi, penalties)
    reduced = _by_cholesky(Phi, lam)
    if reduced is None:
        reduced = _by_qr(Phi) if lam > 0 else _by_svd(Phi)
    F, restore = reduced
    return F, penalties[: F.shape[1]], restore


def rotate_features(Phi: Array, penalties: Array) -> tuple[Array, Array, Restore]:
    """The same, but always by a rotation, which leaves every step of gradient descent as it was."""
    if not _is_wide(Phi):
        return Phi, penalties, np.asarray
    bias_axis = np.eye(1, Phi.shape[1])  # it comes first, so that the bias stays a weight of its own
    Q, _ = np.linalg.qr(np.vstack([bias_axis, Phi]).T)
    return Phi @ Q, penalties[: Q.shape[1]], partial(np.matmul, Q)


def _is_wide(Phi: Array) -> bool:
    n_points, n_features = Phi.shape
    return n_features > max(n_points + 1, MANY_COLUMNS)


def _reduce_all_but_the_bias(Phi: Array, penalties: Array) -> tuple[Array, Array, Restore]:
    others, _, restore_others = reduce_features(Phi[:, 1:], penalties[1:])
    F = np.column_stack([Phi[:, 0], others])

    def restore(v: Array) -> Array:
        return np.concatenate([v[:1], restore_others(v[1:])])

    return F, penalties[: F.shape[1]], restore


def _by_cholesky(Phi: Array, lam: float) -> tuple[Array, Restore] | None:
    """From ΦΦᵀ = LLᵀ. This is the quickest by far, and is used if it keeps eight digits."""
    from scipy.linalg import cho_solve, lapack, solve_triangular

    with np.errstate(over="ignore", invalid="ignore"):
        gram = Phi @ Phi.T
        norm = np.abs(gram).sum(axis=0).max()
    if not 1e-150 < norm < np.inf:
        return None
    rounding = 4 * EPS * norm  # added to the diagonal, so that a singular matrix can be factored too
    L, failed = lapack.dpotrf(gram + rounding * np.eye(len(gram)), lower=True)
    if failed:
        return None
    inverse_condition, _ = lapack.dpocon(L, norm, uplo="L")
    smallest_eigenvalue = norm * inverse_condition  # roughly
    if rounding > 1e-8 * (lam + smallest_eigenvalue):
        return None
    if lam == 0:  # any scores can be had at no cost, so the scores themselves serve as the weights
        return np.eye(len(L)), lambda z: Phi.T @ cho_solve((L, True), z, check_finite=False)
    return L, lambda v: Phi.T @ solve_triangular(L, v, lower=True, trans="T", check_finite=False)


def _by_qr(Phi: Array) -> tuple[Array, Restore]:
    order = np.argsort(-np.abs(Phi).max(axis=0))  # small features stay accurate if the large ones come first
    Q, R, pivots = pivoted_qr(Phi[:, order].T, many=True)
    return R.T[np.argsort(pivots)], lambda v: (Q @ v)[np.argsort(order)]


def _by_svd(Phi: Array) -> tuple[Array, Restore]:
    """With no penalty to hold them down, directions that are only rounding error must be left out."""
    U, B, _ = orthonormalize(Phi)
    if U.size == 0:  # Φ is all zeros, and so is w
        return Phi[:, :1], lambda v: np.repeat(v, Phi.shape[1], axis=0)
    return U, partial(np.matmul, B)
