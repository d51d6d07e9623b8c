"""Least squares and ridge regression on any design matrix, and the check that the answer is the minimum."""

from collections.abc import Callable

import numpy as np

from .linalg import (
    EPS,
    HIDDEN_MINIMUM,
    MANY_COLUMNS,
    hides_a_direction,
    orthonormalize,
    rounding_in_scores,
    solve_by_qr,
    solve_directly,
)
from .row_space import reduce_features
from .threads import one_thread
from .validation import Array, RoundingError

Equations = Callable[[Array, Array, Array], tuple[Array, Array]]  # from Φ, y and the penalties to A and b


@one_thread()
def solve_equations(equations: Equations, Phi: Array, y: Array, penalties: Array) -> Array:
    """The w with A w = b, for the normal equations of this problem. Of several, the shortest."""
    if penalties.any():
        if not Phi[:, 0].any():  # the bias would be undetermined, and the shortest is zero
            penalties = np.full_like(penalties, penalties.max())
        w, condition = _ridge(equations, Phi, y, penalties)
    else:
        w, condition = _ordinary(equations, Phi, y, penalties)
    _verify(Phi, y, penalties, w, condition)
    return w


def with_penalty_rows(Phi: Array, y: Array, penalties: Array) -> tuple[Array, Array]:
    """Ridge regression as plain least squares. Each weight adds one squared residual, (0 - √λ w_j)²."""
    rows = np.vstack([Phi, np.diag(np.sqrt(penalties))])
    targets = np.concatenate([y, np.zeros(len(penalties))])
    return rows, targets


def _ordinary(equations: Equations, Phi: Array, y: Array, penalties: Array) -> tuple[Array, float]:
    """The shortest of the w that minimize ‖y - Φw‖, and how much rounding may be magnified in it."""
    n_points, n_features = Phi.shape
    if n_features <= min(n_points, MANY_COLUMNS):
        w = _solve_as_written(equations, Phi, y, penalties)
        if w is not None:
            return w, 1.0

    # For the features U, which have UᵀU = I, the normal equations just say that the weights are Uᵀy.
    U, B, s = orthonormalize(Phi)
    w = B @ (y @ U)
    if len(s) < min(Phi.shape) and hides_a_direction(Phi):
        return w, 100 / EPS  # all of the residual may lie in that direction, so only a perfect fit will do
    return w, s.max(initial=0) / s.min(initial=1)


def _ridge(equations: Equations, Phi: Array, y: Array, penalties: Array) -> tuple[Array, float]:
    """The weights of ridge regression, and how much rounding may be magnified in them."""
    Phi, penalties, restore = reduce_features(Phi, penalties)
    w = _solve_as_written(equations, Phi, y, penalties)
    if w is not None:
        return restore(w), 1.0
    w, condition = solve_by_qr(*with_penalty_rows(Phi, y, penalties))
    return restore(w), condition


def _solve_as_written(equations: Equations, Phi: Array, y: Array, penalties: Array) -> Array | None:
    """The solution of the normal equations themselves, or None if ΦᵀΦ has lost too many digits."""
    _, exponent = np.frexp(np.abs(y).max())
    y_size = np.ldexp(0.5, exponent)  # the largest |y|, rounded down to a power of two, which divides exactly
    y = y / y_size  # so that Φᵀy can neither overflow nor vanish
    with np.errstate(over="ignore", invalid="ignore"):
        A, b = equations(Phi, y, penalties)
    w = solve_directly(A, b, Phi, y, penalties)
    return None if w is None else w * y_size


def _verify(Phi: Array, y: Array, penalties: Array, w: Array, condition: float) -> None:
    """Refuse w unless rounding moves the predictions by under 1% of the residuals or 0.001% of y's spread.

    Rounding tilts the span of the columns by EPS times the condition number, and it blurs the sum Φw.
    """
    residual = np.sqrt(np.sum((y - Phi @ w) ** 2) + penalties @ w**2)
    error = EPS * condition * residual + np.linalg.norm(rounding_in_scores(Phi, w))
    allowed = 1e-2 * residual + 1e-5 * np.linalg.norm(y - y.mean()) + 1e-12 * np.linalg.norm(y)
    if not error <= allowed:  # a NaN is refused too
        raise RoundingError(
            HIDDEN_MINIMUM + " For the powers of one input, fit_polynomial needs none of this."
        )
