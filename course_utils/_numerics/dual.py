"""Solve the SVM's dual from a Gram matrix, and check that rounding has not decided the answer."""

import numpy as np
from numpy.typing import NDArray

from .active_set import NotSeparableError, solve_svm
from .linalg import EPS
from .threads import one_thread
from .validation import Array, RoundingError

TOO_COARSE = (
    "The rounding in this Gram matrix is too coarse to verify an SVM, or the classes overlap too much for "
    "this margin. Rescale the features to about [-1, 1], compute the kernel in float64, or give a smaller C."
)
NO_HARD_MARGIN = (
    "No hard margin was found: the classes overlap in this kernel's feature space, or rounding hides the gap "
    "between them. Rescale the features to about [-1, 1], or give C for a soft margin."
)


@one_thread()
def solve_dual(K: Array, X: Array, y: Array, C: float | None) -> tuple[Array, float, NDArray[np.intp]]:
    """alpha, b and the support vectors, where K is the Gram matrix of the points X, in float64 or float32."""
    F, precision = _factor(K)  # these features have the inner products K, so their linear SVM is the answer
    K = K.astype(float)
    tolerance = 1e-5 if precision == EPS else 1e-2  # in a score z
    if C is None:
        _refuse_twins(X, y, F)
    refusal = RoundingError(TOO_COARSE if C else NO_HARD_MARGIN)

    def estimate(Z: Array, y: Array, scaled_C: float) -> tuple[Array, Array]:
        alpha, yz = _interior_point(Z, y, scaled_C)
        if precision * (np.abs(Z @ Z.T) @ alpha).max() > 10 * tolerance:
            raise refusal  # multipliers this large cannot be verified, and refining them could take minutes
        return alpha, yz

    try:
        w, b, alpha, support = solve_svm(F, y, C, estimate)
    except NotSeparableError:  # overlap in F proves nothing: K may have lost the direction that separates
        raise refusal from None

    disagreement = (np.abs(K @ (alpha * y) - F @ w) + precision * (np.abs(K) @ alpha)).max()
    if disagreement > tolerance:
        raise refusal
    on_margin = y * (F @ w + b) <= 1 + min(10 * disagreement, 1e-4)
    return alpha, b, np.union1d(support, np.flatnonzero(on_margin))


def _factor(K: Array) -> tuple[Array, float]:
    """An F with F Fᵀ = K, and the precision that K was computed with."""
    precision = float(np.finfo(K.dtype).eps)
    K = K.astype(float)
    values, vectors = np.linalg.eigh(K)
    smallest, largest = values[0], values[-1]
    # Only rounding makes a kernel's matrix asymmetric or an eigenvalue negative, so these measure it.
    flaw = max(np.abs(K - K.T).max(), -smallest)
    if flaw > 1e-5 * largest:
        raise ValueError("This is not a kernel: its Gram matrix is not symmetric and positive semidefinite.")
    if flaw > 1e-9 * largest:  # some part of the kernel was computed in float32
        precision = float(np.finfo(np.float32).eps)
    keep = values >= 10 * EPS * largest
    F = vectors[:, keep] * np.sqrt(values[keep])

    # Copies of a point must get the very same features, or a large C would magnify the difference.
    first_copy: dict[bytes, int] = {}
    rows = [first_copy.setdefault(row.tobytes(), n) for n, row in enumerate(K)]
    return F[rows], precision


def _refuse_twins(X: Array, y: Array, F: Array) -> None:
    """A point that has both labels proves overlap, whatever the kernel."""
    _, place = np.unique(X, axis=0, return_inverse=True)
    place = place.ravel()
    twins = np.argwhere((place[:, None] == place) & (y[:, None] > y))
    if len(twins) > 0:
        weights = np.zeros(len(y))
        weights[twins[0]] = 1
        raise NotSeparableError(F[twins[0, 0]], weights)


def _interior_point(F: Array, y: Array, C: float) -> tuple[Array, Array]:
    """Estimates of alpha and y·z, by Mehrotra's predictor-corrector method.

    Clarabel works in the same way, but on sparse matrices, and on this dense one it is many times slower.
    Row 0 of `room` is alpha, and row 1 is C - alpha. `dual` holds their multipliers: how far each point is
    beyond its margin, and its slack. Newton steps drive room · dual to zero while both stay positive.
    """
    from scipy.linalg import lapack

    N = len(y)
    C = min(C, 1e16)  # for the hard margin, a bound that is never reached
    Q = (y[:, None] * F) @ (y[:, None] * F).T
    start = min(C / 2, 1.0)
    room = np.array([np.full(N, start), np.full(N, C - start)])
    dual = start / room
    b = 0.0
    rounding = 4 * EPS * np.trace(Q) / np.sqrt(N)
    for _ in range(100):
        residual = Q @ room[0] + b * y - 1 - dual[0] + dual[1]
        gap = (room * dual).mean()
        system = Q.copy()
        system[np.diag_indices(N)] += (dual / room).sum(axis=0) + rounding
        L, failed = lapack.dpotrf(system.T, lower=True, overwrite_a=True, clean=False)
        if failed or gap < 1e-16 * room[0].max():
            break
        along_y = lapack.dpotrs(L, y, lower=True)[0]
        target = np.zeros_like(room)
        # The predictor aims at zero. How far it gets tells the corrector what to aim at.
        for is_corrector in (False, True):
            pull = target / room - dual
            change = lapack.dpotrs(L, pull[0] - pull[1] - residual, lower=True)[0]
            b_change = y @ (change + room[0]) / (y @ along_y)
            room_change = np.outer([1, -1], change - b_change * along_y)
            dual_change = pull - dual * room_change / room
            fastest_fall = max((-room_change / room).max(), (-dual_change / dual).max())
            length = 0.995 / max(0.995, fastest_fall)  # a whole step, or just short of the first zero
            if not is_corrector:
                predicted = ((room + length * room_change) * (dual + length * dual_change)).mean()
                target = gap * (predicted / gap) ** 3 - room_change * dual_change
        room = room + length * room_change
        dual = dual + length * dual_change
        b = b + length * b_change
    return np.minimum(room[0], C), 1 + dual[0] - dual[1]
