"""The best polynomial in one variable, in any units.

Raw powers such as 1990³⁰ and 1990²⁹ look so much alike that float64 cannot tell them apart. Floats are
tried first, in the best basis that the problem allows, and long decimals take over where they fall short.
"""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial, chebyshev
from numpy.typing import NDArray

from .least_squares import with_penalty_rows
from .linalg import solve_full_rank
from .row_space import reduce_features
from .validation import Array, RoundingError

MAX_CONDITION = 1e11  # past this, fewer than five of a float's sixteen digits can be trusted
MAX_WORK = 2e9  # decimal operations times their digits: some seconds


@dataclass(frozen=True)
class DecimalPolynomial:
    """A polynomial whose weights, and whose arithmetic, have this many digits."""

    w: NDArray  # of Decimal
    digits: int

    def __call__(self, x: Array) -> Array:
        with localcontext(Context(prec=self.digits)):
            return np.polyval(self.w[::-1], _decimals(x)).astype(float)


def best_polynomial(
    x: Array, y: Array, penalties: Array
) -> tuple[Array, Chebyshev | Polynomial, DecimalPolynomial | None]:
    """Minimize Σ (y - Σ w_j x^j)² + Σ penalties_j w_j². Of equally good w, the shortest.

    Returns w, the polynomial as a NumPy object, and its long form if that is needed to evaluate it.
    """
    degree = len(penalties) - 1
    distinct = np.unique(x)
    center = (distinct[0] + distinct[-1]) / 2
    half = (distinct[-1] - distinct[0]) / 2 or max(abs(center), 1.0)
    domain = [center - half, center + half]

    if penalties.any():
        w = _ridge_in_floats(x, y, penalties)
        if w is not None:
            return w, Polynomial(w), None
    elif degree < len(distinct):
        # With no penalty, every basis of the polynomials gives the same curve, and Chebyshev's is the safest.
        c, condition = solve_full_rank(chebyshev.chebvander((x - center) / half, degree), y)
        if condition <= MAX_CONDITION:
            return _raw_weights(c, center, half), Chebyshev(c, domain), None

    exact = _in_decimals(x, y, penalties)
    w = exact.w.astype(float)
    nodes = chebyshev.chebpts1(degree + 1)
    values = exact(center + half * nodes)
    if not np.isfinite([values, w]).all():
        raise RoundingError(f"The weights overflow at degree {degree}. Rescale x to about [-1, 1].")
    c, _ = solve_full_rank(chebyshev.chebvander(nodes, degree).astype(float), values)
    # A curve that swings far between the points cannot be evaluated accurately at them in floats.
    swings_far = np.abs(values).max() > 1e6 * np.abs(y).max()
    return w, Chebyshev(c, domain), exact if swings_far else None


def _ridge_in_floats(x: Array, y: Array, penalties: Array) -> Array | None:
    """Ridge regression on the raw powers, or None if that would leave too few digits."""
    with np.errstate(over="ignore"):
        Phi = np.vander(x, len(penalties), increasing=True)
    if np.abs(Phi).max() >= 1e150:
        return None
    reduced, penalties, restore = reduce_features(Phi, penalties)
    v, condition = solve_full_rank(*with_penalty_rows(reduced, y, penalties))
    w = restore(v)
    cancellation = (np.abs(Phi) @ np.abs(w)).max() / (np.abs(y).max() or 1)
    if condition <= MAX_CONDITION and cancellation <= MAX_CONDITION:
        return w
    return None


def _digits_needed(distinct: Array, penalties: Array) -> int:
    """A generous estimate. Large x, close x and a small penalty each use digits up."""
    degree = len(penalties) - 1
    digits_of_x = np.log10(max(np.abs(distinct).max(), 1))
    if penalties.any():
        digits_of_penalty = max(0, -np.log10(penalties[-1]))
        return 50 + int(3 * degree * digits_of_x + digits_of_penalty)
    spread_out = distinct[:: max(1, len(distinct) // (degree + 1))]
    digits_of_gap = -np.log10(np.diff(spread_out).min(initial=1))
    return 40 + 2 * int(degree * (1 + 2 * digits_of_x + digits_of_gap))


def _in_decimals(x: Array, y: Array, penalties: Array) -> DecimalPolynomial:
    degree = len(penalties) - 1
    distinct, group = np.unique(x, return_inverse=True)
    digits = _digits_needed(distinct, penalties)
    operations = 4 * len(x) * degree + degree**3 * max(1, digits / 1000)
    if operations * digits > MAX_WORK:
        raise RoundingError(
            f"float64 cannot fit degree {degree} to these x, and longer numbers would take too long. "
            "Rescale x to about [-1, 1], or lower the degree."
        )
    with localcontext(Context(prec=digits)):
        if penalties.any() or degree < len(distinct):
            w = _solve_normal_equations(_decimals(x), _decimals(y), _decimals(penalties))
        else:
            means = np.bincount(group, y) / np.bincount(group)
            w = _shortest_interpolant(_decimals(distinct), _decimals(means), degree)
    return DecimalPolynomial(w, digits)


def _solve_normal_equations(x: NDArray, y: NDArray, penalties: NDArray) -> NDArray:
    """Entry (j, k) of ΦᵀΦ is Σ x^(j + k), so a few sums of powers fill the whole matrix."""
    size = len(penalties)
    sums_of_powers = []
    b = _decimals(np.zeros(size))
    power = _decimals(np.ones(len(x)))
    for k in range(2 * size - 1):
        sums_of_powers.append(power.sum())
        if k < size:
            b[k] = power @ y
        power = power * x
    A = np.array([sums_of_powers[k : k + size] for k in range(size)]) + np.diag(penalties)
    return _gaussian_elimination(A, b)


def _gaussian_elimination(A: NDArray, b: NDArray) -> NDArray:
    """The w with A w = b. A is positive definite, so it needs no pivoting. It is overwritten."""
    size = len(b)
    w = b.copy()
    for k in range(size):
        factors = A[k + 1 :, k] / A[k, k]
        A[k + 1 :, k:] -= np.outer(factors, A[k, k:])
        w[k + 1 :] -= factors * w[k]
    for k in reversed(range(size)):
        w[k] /= A[k, k]
        w[:k] -= A[:k, k] * w[k]
    return w


def _shortest_interpolant(x: NDArray, y: NDArray, degree: int) -> NDArray:
    """The shortest weights through the distinct points (x, y), by Gram-Schmidt on the rows of Φ."""
    rows = np.vander(x, degree + 1, increasing=True)
    w = _decimals(np.zeros(degree + 1))
    for n, row in enumerate(rows):
        squared_length = np.sum(row * row)
        w += row * (y[n] / squared_length)
        overlap = rows[n + 1 :] @ row / squared_length
        rows[n + 1 :] -= np.outer(overlap, row)
        y[n + 1 :] -= overlap * y[n]
    return w


def _raw_weights(c: Array, center: float, half: float) -> Array:
    """The weights of 1, x, x², … in Σ c_k T_k(t), where t = (x - center)/half and T_k+1 = 2t T_k - T_k-1."""
    identity = np.eye(len(c))
    times_x = np.eye(len(c), k=-1)  # multiplying by x moves each weight up one power
    times_t = (times_x - center * identity) / half
    T = [identity[0], times_t[:, 0]]  # the weights of T_0 = 1 and of T_1 = t
    for _ in c[2:]:
        T.append(2 * times_t @ T[-1] - T[-2])
    return c @ np.array(T[: len(c)])


def _decimals(values: Array) -> NDArray:
    return np.array([Decimal.from_float(value) for value in values])
