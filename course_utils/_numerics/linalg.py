"""Linear algebra that keeps its digits. AᵀA magnifies rounding, so it is used only where that is safe.

Up to MANY_COLUMNS columns need NumPy alone, which is all that a browser has. SciPy makes more of them quick.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .validation import Array

EPS = float(np.finfo(float).eps)
MANY_COLUMNS = 64  # with fewer, the most careful method takes about a millisecond
HIDDEN_MINIMUM = (
    "The features are so nearly alike that float64 rounding hides the minimum. Rescale the inputs to about "
    "[-1, 1] before making features of them, use fewer features, or raise lam."
)


def orthonormalize(A: Array) -> tuple[Array, Array, Array]:
    """U and B with A @ B = U and UᵀU = I, and the singular values that stand out from rounding.

    Of all the w with A @ w = U @ u, the shortest is B @ u. Columns are brought to one size
    first, so that their units do not decide which of them count as redundant.
    """
    size = column_sizes(A)
    U, s, Vt = _svd(A / size)
    B = Vt.T / s / size[:, None]
    if 0 < len(s) < A.shape[1]:
        # Some directions of w change no prediction. The shortest w has no part in them.
        order = np.argsort(-size)
        V = np.where(np.abs(Vt.T) > 10 * EPS, Vt.T, 0)
        Q, R, pivots = pivoted_qr((V * size[:, None])[order], many=A.shape[1] > MANY_COLUMNS)
        B[order] = Q @ np.linalg.inv(R).T @ np.diag(1 / s)[pivots]
    return U, B, s


def hides_a_direction(A: Array) -> bool:
    """Whether a direction that `orthonormalize` leaves out may be real, and not a redundant column.

    A redundant column is a combination of columns that are clearly unlike each other. If x² seems to be a
    combination of 1 and x to fourteen digits, then 1 and x are themselves alike to seven.
    """
    A = A / column_sizes(A)
    _, s, Vt = _svd(A)
    if len(s) == min(np.count_nonzero(A.any(axis=0)), len(np.unique(A[A.any(axis=1)], axis=0))):
        return False
    involved = A[:, (Vt**2).sum(axis=0) < 1 - 1e-6]
    kept = _svd(involved)[1]
    spread = np.ptp(involved, axis=0)  # an x that varies only in its last digits seems to repeat the 1
    return bool(
        involved.shape[1] - len(kept) < A.shape[1] - len(s)
        or kept.min(initial=1) < 1e-6 * s[0]
        or np.any((spread > 2 * EPS) & (spread < 1e-9))
    )


def solve_full_rank(A: Array, b: Array) -> tuple[Array, float]:
    """The w that minimizes ‖Aw - b‖, with no rank cut-off, and how much rounding may be magnified in it."""
    size = column_sizes(A)
    A, many = A / size, A.shape[1] > MANY_COLUMNS
    if many and (solve := cholesky_solver(A.T @ A)):
        w = solve(b @ A)
        return (w + solve((b - A @ w) @ A)) / size, 1.0  # the second pass restores the digits that AᵀA lost
    order = np.argsort(-np.abs(A).max(axis=1))
    Q, R, pivots = pivoted_qr(A[order], many)
    R[np.diag_indices_from(R)] += np.where(np.diag(R) == 0, EPS**2, 0)
    v = np.linalg.solve(R, b[order] @ Q)[np.argsort(pivots)]
    return v / size, float(np.linalg.cond(R))


def pivoted_qr(A: Array, many: bool) -> tuple[Array, Array, NDArray[np.intp]]:
    """Q R = A[:, pivots], heavy columns first. It is accurate for light rows if the heavy ones come first."""
    if many:
        import scipy.linalg

        return scipy.linalg.qr(A, mode="economic", pivoting=True, check_finite=False)
    # NumPy's QR cannot pivot, so the order is that of Gaussian elimination with complete pivoting.
    rest, turn = A.T.copy(), np.full(A.shape[1], A.shape[1])
    for step in range(A.shape[1] - 1):
        j, i = divmod(np.abs(rest).argmax(), len(A))
        if not rest[j, i]:
            break
        rest -= (rest[:, i] / rest[j, i])[:, None] * rest[j]
        rest[:, i], turn[j] = 0, step
    pivots = np.argsort(turn)
    return *np.linalg.qr(A[:, pivots]), pivots


def cholesky_solver(H: Array) -> Callable[[Array], Array] | None:
    """A quick way to solve H x = b, for a positive definite H, or None if it would lose over eight digits."""
    size = np.sqrt(np.diag(H))
    if not (np.isfinite(H).all() and size.min() > 1e-150):
        return None
    H = H / size / size[:, None]
    if len(H) <= MANY_COLUMNS:
        values = np.linalg.eigvalsh(H)
        return (lambda b: np.linalg.solve(H, b / size) / size) if values[0] > 1e-8 * values[-1] else None
    from scipy.linalg import lapack

    L, failed = lapack.dpotrf(H.T, lower=True)
    if failed or lapack.dpocon(L, np.abs(H).sum(axis=0).max(), uplo="L")[0] < 1e-8:
        return None
    return lambda b: lapack.dpotrs(L, b / size, lower=True)[0] / size


def squared_distances(A: Array, B: Array) -> Array:
    """From each row of A to each row of B. Differences come first, so that a large offset loses no digits."""
    if A.size * len(B) <= 1000:  # SciPy is slow to import, and quicker only on more than this
        with np.errstate(over="ignore"):
            return ((A[:, None] - B) ** 2).sum(axis=2)
    from scipy.spatial.distance import cdist

    return cdist(A, B, "sqeuclidean")


def rounding_in_scores(Phi: Array, w: Array) -> Array:
    """The error in each entry of Φw that comes just from storing Φ and w as floats."""
    return EPS * (np.abs(Phi) @ np.abs(w))


def column_sizes(A: Array) -> Array:
    """Powers of two, so that dividing by them rounds nothing."""
    return np.ldexp(1.0, np.frexp(np.abs(A).max(axis=0))[1])


def _svd(A: Array) -> tuple[Array, Array, Array]:
    """U, s and Vᵀ, without the singular values that are at the level of rounding."""
    if len(A) < A.shape[1]:  # LAPACK is quicker on a tall matrix
        V, s, Ut = _svd(A.T)
        return Ut.T, s, V.T
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > s.max(initial=0) * EPS * 10 * np.sqrt(len(A))
    return U[:, keep], s[keep], Vt[keep]
