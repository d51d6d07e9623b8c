"""Turn a solver's approximate SVM into one that meets the optimality (KKT) conditions, up to rounding.

Write β = alpha·y, so that w = Σ β x and Σ β = 0. At the optimum each point is of one of two kinds:

    held   alpha = 0 and y·z ≥ 1, or alpha = C and y·z ≤ 1
    free   y·z = 1, with alpha anywhere between

Once the kinds are known, w and b solve linear equations. So guess the kinds, solve, and correct the
guess one point at a time until no condition is broken.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .linalg import EPS
from .validation import Array, RoundingError

Solution = tuple[Array, float, Array, NDArray[np.intp]]  # w, b, alpha, and the support vectors
Estimate = Callable[[Array, Array, float], tuple[Array, Array]]  # from X, y and C to rough alpha and y·z
UNVERIFIED = (
    "float64 rounding is too coarse to verify an SVM for these data. "
    "Rescale the features to about [-1, 1], or use a more moderate C."
)


class NotSeparableError(ValueError):
    """No hyperplane separates the classes, and here is the proof.

    Attributes
    ----------
    point : (D,) a point that lies in the convex hulls of both classes.
    weights : (N,) one for each training point, adding up to 1 within each class. Either class, averaged
        with its weights, gives `point`.
    conflict : the indices of the points whose weight is not zero.

    Examples
    --------
    >>> try:
    ...     fit_svm([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1])  # XOR
    ... except NotSeparableError as error:
    ...     print(error.point.round(6), error.weights.round(6))
    [0.5 0.5] [0.5 0.5 0.5 0.5]
    """

    def __init__(self, point: Array, weights: Array) -> None:
        super().__init__(point, weights)
        self.point = point
        self.weights = weights

    @property
    def conflict(self) -> NDArray[np.intp]:
        """The indices of a few points that cannot be separated even with all the others gone.

        Examples
        --------
        >>> try:
        ...     fit_svm([0, 1, 1, 2], [0, 0, 1, 1])
        ... except NotSeparableError as error:
        ...     print(error.conflict)
        [1 2]
        """
        return np.flatnonzero(self.weights)

    def __str__(self) -> str:
        return (
            "The classes are not separable: their convex hulls share a point, so every hyperplane gets "
            "something wrong. Add features, or give C for a soft margin."
        )


def solve_svm(X: Array, y: Array, C: float | None, estimate: Estimate) -> Solution:
    """The exact SVM, from a solver that gives only an estimate. C = None is the hard margin."""
    C = np.inf if C is None else C
    # Solvers like numbers near 1. A shift and one common scale keep the geometry; a scale per axis would not.
    center = np.median(X, axis=0)
    scale = np.abs(X - center).max() or 1.0
    Z = (X - center) / scale
    scaled_C = C * scale**2
    rough_alpha, rough_yz = estimate(Z, y, scaled_C)
    try:
        w, b, alpha = polish(Z, y, scaled_C, rough_alpha, rough_yz)
    except NotSeparableError as error:
        raise NotSeparableError(error.weights @ X / 2, error.weights) from None

    # A point is on the margin if it is as close to it as the rounding in its own coordinates allows.
    rounding = 1e-9 + 16 * EPS * (np.abs(X).max(axis=0) @ np.abs(w)) / scale
    if rounding > 0.1:  # so far from the origin, wᵀx + b would not give the scores that were verified
        raise RoundingError(UNVERIFIED)
    support = np.flatnonzero((y * (Z @ w + b) <= 1 + rounding) | (alpha > 0))
    alpha = np.where(alpha == scaled_C, C, alpha / scale**2)
    return w / scale, float(b - center @ w / scale), alpha, support


def polish(X: Array, y: Array, C: float, alpha: Array, yz: Array) -> tuple[Array, float, Array]:
    """The optimal w, b and alpha, from a guess of alpha and y·z. For the hard margin, C is infinite."""
    low, high = np.where(y > 0, 0, -C), np.where(y > 0, C, 0)  # the bounds on β
    at_zero = yz - 1 > alpha / (alpha.max() or 1)
    at_C = (1 - yz > 1 - alpha / C) & np.isfinite(C)
    beta = y * np.select([at_zero, at_C], [0, C], alpha)
    free = ~(at_zero | at_C)
    guesses: set[bytes] = set()

    for _ in range(1000 + 10 * len(X)):
        if free.any():
            w, change, length = _solve_free(X, y, beta, free)
            # Go as far as the bounds on β allow. A point that reaches its bound is held there.
            bound = np.where(change > 0, high, low)
            room = np.divide(bound - beta, change, out=np.full(len(X), np.inf), where=change != 0)
            first = room.argmin()
            if room[first] < length:
                beta = np.clip(beta + room[first] * change, low, high)
                beta[first] = bound[first]
                free[first] = False
                continue
            if length == np.inf:
                raise _proof_of_overlap(X, y, change)
            beta = np.clip(beta + change, low, high)
        else:
            w = beta @ X

        # Each point puts a lower or an upper bound on b, and a free point does both.
        b_on_margin = y - X @ w
        lower = np.where(beta < high, b_on_margin, -np.inf)
        upper = np.where(beta > low, b_on_margin, np.inf)
        i, j = lower.argmax(), upper.argmin()  # the tightest of each
        allowed = 4 * _rounding(X, w)
        guess = np.where(free, 2, beta != 0).astype(np.int8).tobytes()  # the kind of each point
        if guess in guesses:  # only rounding can lead back to an earlier guess
            allowed += _rounding_from_multipliers(X, beta)
        guesses.add(guess)

        if not free.any() and abs(beta.sum()) > 1e-9 * np.abs(beta).max():
            # The held points alone break Σ β = 0, so free one that can mend it.
            free[i if beta.sum() < 0 else j] = True
        elif lower[i] - upper[j] <= allowed:  # some b suits every point
            w = _verified(X, w, beta, free)
            alpha = _snapped_to_bounds(np.abs(beta), C)
            return w, _best_bias(X, y, C, w, alpha), alpha
        elif free[i] and free[j]:  # both should be on the margin already
            break
        elif free[i] or free[j] or not free.any():
            free[[i, j]] = True
        else:  # free the one that is further from the b of the free points
            b = b_on_margin[free].mean()
            free[i if lower[i] - b > b - upper[j] else j] = True
    raise RoundingError(UNVERIFIED)


def _solve_free(X: Array, y: Array, beta: Array, free: NDArray[np.bool_]) -> tuple[Array, Array, float]:
    """Put every free point on its margin. Returns w, the change of β that does it, and the step length 1.

    If no w can, the change is a direction in which the dual objective rises forever: length infinity.
    """
    Z = X - X[free].mean(axis=0)  # measured from here, b drops out, and the free points need D w = target
    D = Z[free]
    target = y[free] - y[free].mean()
    U, s, Vt = np.linalg.svd(D, full_matrices=False)
    noise = 50 * EPS * np.sqrt(D.size) * np.abs(X[free]).max()
    rank = min(np.sum(s > noise), len(D) - 1)
    U, s, Vt = U[:, :rank], s[:rank], Vt[:rank]

    # The held points set the part of w that the free ones leave open.
    w = beta[~free] @ Z[~free] if rank < X.shape[1] else np.zeros(X.shape[1])
    for _ in range(3):  # the repeats remove the rounding of the first pass
        w = w + (U.T @ (target - D @ w) / s) @ Vt
    change = np.zeros(len(X))
    unmet = target - D @ w
    if np.ptp(unmet) > _rounding(X, w) and rank < len(D) - 1:
        unmet = unmet - U @ (U.T @ unmet) - unmet.mean()
        change[free] = np.where(np.abs(unmet) > 1e-13 * np.abs(unmet).max(), unmet, 0)
        return w, change, np.inf
    change[free] = U @ (Vt @ (w - beta @ Z) / s)
    change[free] -= (beta.sum() + change.sum()) / len(D)  # keeps Σ β = 0
    return w, change, 1.0


def _rounding(X: Array, w: Array) -> float:
    """How far rounding may move a score."""
    return float(200 * EPS * (1 + (np.abs(X) @ np.abs(w)).max()))


def _rounding_from_multipliers(X: Array, beta: Array) -> float:
    """How far a score may be moved when large β cancel in w = Σ β x. Past six digits, that is no excuse."""
    rounding_in_w = 8 * EPS * (np.abs(beta) @ np.abs(X))
    return min(float((np.abs(X) @ rounding_in_w).max()), 1e-6)


def _verified(X: Array, w: Array, beta: Array, free: NDArray[np.bool_]) -> Array:
    """w, if it is Σ β x up to rounding. If it is nothing but rounding, then exactly zero."""
    largest_term = (np.abs(beta) @ np.abs(X)).max()
    # Every term may be zero, as when the point at the origin has both labels. But rounding in each β is
    # in proportion to all of them, and it reaches w through every point that took part.
    took_part = free | (beta != 0)
    noise = 100 * EPS * np.abs(beta).sum() * np.abs(X[took_part]).max(initial=0)
    if _rounding(X, w) > 1e-2 or np.abs(w - beta @ X).max() > 1e-8 * largest_term + noise:
        raise RoundingError(UNVERIFIED)
    moves_no_score = np.abs(X @ w).max() <= 1e-10
    if moves_no_score and np.abs(w).max() <= noise:
        return np.zeros_like(w)
    return w


def _snapped_to_bounds(alpha: Array, C: float) -> Array:
    alpha = np.where(alpha > C * (1 - 1e-12), C, alpha)
    return np.where(alpha < 10 * EPS * alpha.max(), 0, alpha)


def _best_bias(X: Array, y: Array, C: float, w: Array, alpha: Array) -> float:
    """If no alpha is strictly between 0 and C, a whole interval of b is optimal. This is its middle."""
    b_on_margin = y - X @ w
    lower = b_on_margin[np.where(y > 0, alpha < C, alpha > 0)].max()
    upper = b_on_margin[np.where(y > 0, alpha > 0, alpha < C)].min()
    return float(lower + upper) / 2


def _proof_of_overlap(X: Array, y: Array, direction: Array) -> ValueError:
    """A direction that changes neither w nor Σ β names two weighted averages that are the same point."""
    class_total = np.where(y > 0, direction[y > 0].sum(), -direction[y < 0].sum())
    weights = np.abs(direction) / class_total
    between_averages = (weights * y) @ X
    if np.any(np.abs(between_averages) > 1e-11 * np.abs(X[weights != 0]).max(axis=0)):
        return RoundingError(UNVERIFIED)
    return NotSeparableError(weights @ X / 2, weights)
