"""Least squares and ridge regression on any design matrix, and the check that the answer is the minimum."""

import numpy as np

from .linalg import (
    EPS,
    HIDDEN_MINIMUM,
    hides_a_direction,
    orthonormalize,
    rounding_in_scores,
    solve_full_rank,
)
from .row_space import reduce_features
from .threads import one_thread
from .validation import Array, RoundingError


@one_thread()
def shortest_least_squares(Phi: Array, y: Array) -> Array:
    """The shortest of the w that minimize ‖y - Φw‖."""
    U, B, s = orthonormalize(Phi)
    w = B @ (y @ U)
    condition = s.max(initial=0) / s.min(initial=1)
    if len(s) < min(Phi.shape) and hides_a_direction(Phi):
        condition = 100 / EPS  # all of the residual may lie in that direction, so only a perfect fit will do
    return _verified(Phi, y, np.zeros(len(w)), w, condition)


@one_thread()
def ridge(Phi: Array, y: Array, penalties: Array) -> Array:
    """The w that solves (ΦᵀΦ + diag(penalties)) w = Φᵀy."""
    if not Phi[:, 0].any():  # the bias would be undetermined, and the shortest is zero
        penalties = np.full_like(penalties, penalties.max())
    return _verified(Phi, y, penalties, *unchecked_ridge(Phi, y, penalties))


def unchecked_ridge(Phi: Array, y: Array, penalties: Array) -> tuple[Array, float]:
    """w, and how much rounding may be magnified in it."""
    F, penalties, restore = reduce_features(Phi, penalties)
    # The penalty is one more squared residual for each weight: (0 - √λ w_j)².
    stacked = np.vstack([F, np.diag(np.sqrt(penalties))])
    v, condition = solve_full_rank(stacked, np.concatenate([y, np.zeros(len(penalties))]))
    return restore(v), condition


def _verified(Phi: Array, y: Array, penalties: Array, w: Array, condition: float) -> Array:
    """w, if rounding moves the predictions by under 1% of the residuals or 0.001% of the spread of y.

    Rounding tilts the span of the columns by EPS times the condition number, and it blurs the sum Φw.
    """
    residual = np.sqrt(np.sum((y - Phi @ w) ** 2) + penalties @ w**2)
    error = EPS * condition * residual + np.linalg.norm(rounding_in_scores(Phi, w))
    if not error <= 1e-2 * residual + 1e-5 * np.linalg.norm(y - y.mean()) + 1e-12 * np.linalg.norm(y):
        raise RoundingError(
            HIDDEN_MINIMUM + " For the powers of one input, fit_polynomial needs none of this."
        )
    return w
