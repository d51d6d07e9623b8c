"""The best polynomial in one variable, in any units.

Raw powers such as 1990³⁰ and 1990²⁹ look so much alike that float64 cannot tell them apart. Floats are
tried first, in the best basis that the problem allows, and long decimals take over where they fall short.
"""

from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial, chebyshev
from numpy.typing import NDArray

from .least_squares import unchecked_ridge
from .linalg import solve_full_rank
from .validation import Array, RoundingError

MAX_CONDITION = 1e11  # past this, fewer than five of a float's sixteen digits can be trusted
MAX_WORK = 2e9  # decimal operations times their digits: some seconds


@dataclass(frozen=True)
class DecimalPolynomial:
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
    degree, distinct = len(penalties) - 1, np.unique(x)
    center = (distinct[0] + distinct[-1]) / 2
    half = (distinct[-1] - distinct[0]) / 2 or max(abs(center), 1.0)
    domain = [center - half, center + half]

    if penalties.any():
        with np.errstate(over="ignore"):
            Phi = np.vander(x, degree + 1, increasing=True)
        if np.abs(Phi).max() < 1e150:
            w, condition = unchecked_ridge(Phi, y, penalties)
            cancellation = (np.abs(Phi) @ np.abs(w)).max() / (np.abs(y).max() or 1)
            if condition <= MAX_CONDITION and cancellation <= MAX_CONDITION:
                return w, Polynomial(w), None
    elif degree < len(distinct):
        # With no penalty, every basis of the polynomials gives the same curve, and Chebyshev's is the safest.
        c, condition = solve_full_rank(chebyshev.chebvander((x - center) / half, degree), y)
        if condition <= MAX_CONDITION:
            return _raw_weights(c, center, half), Chebyshev(c, domain), None

    exact = _in_decimals(x, y, penalties)
    nodes = chebyshev.chebpts1(degree + 1)
    values = exact(center + half * nodes)
    if not np.isfinite([values, exact.w.astype(float)]).all():
        raise RoundingError(f"The weights overflow at degree {degree}. Rescale x to about [-1, 1].")
    curve = Chebyshev(solve_full_rank(chebyshev.chebvander(nodes, degree).astype(float), values)[0], domain)
    # A curve that swings far between the points cannot be evaluated accurately at them in floats.
    return exact.w.astype(float), curve, exact if np.abs(values).max() > 1e6 * np.abs(y).max() else None


def _in_decimals(x: Array, y: Array, penalties: Array) -> DecimalPolynomial:
    degree, (distinct, group) = len(penalties) - 1, np.unique(x, return_inverse=True)
    reach = np.log10(max(np.abs(x).max(), 1))
    if penalties.any():
        digits = 50 + int(3 * degree * reach + max(0, -np.log10(penalties[-1])))
    else:
        spread_out = distinct[:: max(1, len(distinct) // (degree + 1))]
        digits = 40 + 2 * int(degree * (1 + 2 * reach - np.log10(np.diff(spread_out).min(initial=1))))
    if (4 * len(x) * degree + degree**3 * max(1, digits / 1000)) * digits > MAX_WORK:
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
    size = len(penalties)
    sums, w, power = [], _decimals(np.zeros(size)), _decimals(np.ones(len(x)))
    for k in range(2 * size - 1):
        sums.append(power.sum())
        if k < size:
            w[k] = power @ y
        power = power * x
    A = np.array([sums[k : k + size] for k in range(size)]) + np.diag(penalties)
    for k in range(size):  # Gaussian elimination; A is positive definite, so it needs no pivoting
        factors = A[k + 1 :, k] / A[k, k]
        A[k + 1 :, k:] -= np.outer(factors, A[k, k:])
        w[k + 1 :] -= factors * w[k]
    for k in reversed(range(size)):
        w[k] /= A[k, k]
        w[:k] -= A[:k, k] * w[k]
    return w


def _shortest_interpolant(x: NDArray, y: NDArray, degree: int) -> NDArray:
    """The shortest weights through the distinct points (x, y), by Gram-Schmidt on the rows of Φ."""
    rows, w = np.vander(x, degree + 1, increasing=True), _decimals(np.zeros(degree + 1))
    for n, row in enumerate(rows):
        squared_length = np.sum(row * row)
        w += row * (y[n] / squared_length)
        overlap = rows[n + 1 :] @ row / squared_length
        rows[n + 1 :] -= np.outer(overlap, row)
        y[n + 1 :] -= overlap * y[n]
    return w


def _raw_weights(c: Array, center: float, half: float) -> Array:
    """The weights of 1, x, x², … in Σ c_k T_k(t), where t = (x - center)/half and T_k+1 = 2t T_k - T_k-1."""
    times_t = (np.eye(len(c), k=-1) - center * np.eye(len(c))) / half
    T = [np.eye(len(c))[0], times_t[:, 0]]
    for _ in c[2:]:
        T.append(2 * times_t @ T[-1] - T[-2])
    return c @ np.array(T[: len(c)])


def _decimals(values: Array) -> NDArray:
    return np.array([Decimal.from_float(value) for value in values])
