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
    n_columns = np.count_nonzero(A.any(axis=0))
    n_distinct_rows = len(np.unique(A[A.any(axis=1)], axis=0))
    if len(s) == min(n_columns, n_distinct_rows):  # the rank could be no higher
        return False
    involved = A[:, (Vt**2).sum(axis=0) < 1 - 1e-6]  # the columns that take part in a left-out direction
    _, kept, _ = _svd(involved)
    if involved.shape[1] - len(kept) < A.shape[1] - len(s):  # they explain too few of those directions
        return True
    if kept.min(initial=1) < 1e-6 * s[0]:  # they are nearly alike themselves
        return True
    spread = np.ptp(involved, axis=0)  # an x that varies only in its last digits seems to repeat the 1
    return bool(np.any((spread > 2 * EPS) & (spread < 1e-9)))


def solve_full_rank(A: Array, b: Array) -> tuple[Array, float]:
    """What `solve_by_qr` gives, by a quicker way if there are many columns and it is safe."""
    if A.shape[1] > MANY_COLUMNS:
        size = column_sizes(A)
        scaled = A / size
        w = solve_directly(scaled.T @ scaled, b @ scaled, scaled, b, np.zeros(A.shape[1]))
        if w is not None:
            return w / size, 1.0
    return solve_by_qr(A, b)


def solve_directly(A: Array, b: Array, Phi: Array, y: Array, penalties: Array) -> Array | None:
    """The w with A w = b, the normal equations of Φ, y and the penalties. None if A has too few digits."""
    solve = cholesky_solver(A)
    if solve is None:
        return None
    w = solve(b)
    # What is left of b - A w, computed without A. Solving for it restores the digits that ΦᵀΦ lost.
    remainder = (y - Phi @ w) @ Phi - penalties * w
    return w + solve(remainder)


def solve_by_qr(A: Array, b: Array) -> tuple[Array, float]:
    """The w that minimizes ‖Aw - b‖, with no rank cut-off, and how much rounding may be magnified in it."""
    size = column_sizes(A)
    A = A / size
    heavy_rows_first = np.argsort(-np.abs(A).max(axis=1))
    Q, R, pivots = pivoted_qr(A[heavy_rows_first], many=A.shape[1] > MANY_COLUMNS)
    R[np.diag_indices_from(R)] += np.where(np.diag(R) == 0, EPS**2, 0)  # singular becomes ill conditioned
    w = np.linalg.solve(R, b[heavy_rows_first] @ Q)[np.argsort(pivots)]
    return w / size, float(np.linalg.cond(R))


def pivoted_qr(A: Array, many: bool) -> tuple[Array, Array, NDArray[np.intp]]:
    """Q R = A[:, pivots], heavy columns first. It is accurate for light rows if the heavy ones come first."""
    if many:
        import scipy.linalg

        return scipy.linalg.qr(A, mode="economic", pivoting=True, check_finite=False)
    pivots = _pivot_order(A)
    Q, R = np.linalg.qr(A[:, pivots])
    return Q, R, pivots


def _pivot_order(A: Array) -> NDArray[np.intp]:
    """NumPy's QR cannot pivot, so this is the order of Gaussian elimination with complete pivoting."""
    n_rows, n_columns = A.shape
    columns = A.T.copy()
    turn = np.full(n_columns, n_columns)  # the step at which each column is the pivot
    for step in range(n_columns - 1):
        j, i = divmod(np.abs(columns).argmax(), n_rows)
        if columns[j, i] == 0:
            break
        columns -= (columns[:, i] / columns[j, i])[:, None] * columns[j]
        columns[:, i] = 0
        turn[j] = step
    return np.argsort(turn)


def cholesky_solver(H: Array) -> Callable[[Array], Array] | None:
    """A quick way to solve H x = b, for a positive definite H, or None if it would lose over eight digits."""
    size = np.sqrt(np.diag(H))
    if not (np.isfinite(H).all() and size.min() > 1e-150):
        return None
    H = H / size / size[:, None]
    if len(H) <= MANY_COLUMNS:
        values = np.linalg.eigvalsh(H)
        if values[0] <= 1e-8 * values[-1]:
            return None
        return lambda b: np.linalg.solve(H, b / size) / size

    from scipy.linalg import lapack

    L, failed = lapack.dpotrf(H.T, lower=True)
    if failed:
        return None
    inverse_condition, _ = lapack.dpocon(L, np.abs(H).sum(axis=0).max(), uplo="L")
    if inverse_condition < 1e-8:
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
    """The size of each column's largest entry as a power of two, so that dividing by it rounds nothing."""
    _, exponents = np.frexp(np.abs(A).max(axis=0))
    return np.ldexp(1.0, exponents)


def _svd(A: Array) -> tuple[Array, Array, Array]:
    """U, s and Vᵀ, without the singular values that are at the level of rounding."""
    if len(A) < A.shape[1]:  # LAPACK is quicker on a tall matrix
        V, s, Ut = _svd(A.T)
        return Ut.T, s, V.T
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > s.max(initial=0) * EPS * 10 * np.sqrt(len(A))
    return U[:, keep], s[keep], Vt[keep]
