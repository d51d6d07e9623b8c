"""Feature maps φ. Each takes N points and returns the design matrix Φ, whose column 0 is all ones."""

from __future__ import annotations

from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.limits import check_design_size, format_count
from ._numerics.validation import Array, as_count, as_matrix, as_positive

MAX_FACTORS = 10_000_000  # columns times degree: the length of the list of monomials


def count_monomials(n_inputs: int, degree: int) -> int:
    """How many products of the inputs have at most this degree, the constant 1 included.

    Parameters
    ----------
    n_inputs : the number of inputs D.
    degree : the highest degree M.

    Returns
    -------
    The binomial coefficient C(D + M, M), which is the number of columns of `polynomial_features`.

    Examples
    --------
    >>> count_monomials(2, 2)  # 1, x₁, x₂, x₁², x₁x₂, x₂²
    6
    """
    degree = as_count(degree, "degree")
    return comb(as_count(n_inputs, "n_inputs") + degree, degree)


def monomials(n_inputs: int, degree: int) -> list[tuple[int, ...]]:
    """Which inputs each column of `polynomial_features` multiplies.

    Parameters
    ----------
    n_inputs : the number of inputs D.
    degree : the highest degree M.

    Returns
    -------
    A list with a tuple of input numbers for each column. () is the constant 1, and (0, 0) is x₁².

    Examples
    --------
    >>> monomials(2, 2)
    [(), (0,), (1,), (0, 0), (0, 1), (1, 1)]
    """
    n_inputs = as_count(n_inputs, "n_inputs")
    degree = as_count(degree, "degree")
    count = count_monomials(n_inputs, degree)
    if count * degree > MAX_FACTORS:
        raise ValueError(
            f"{n_inputs} input(s) at degree {degree} make {format_count(count)} features, too large a "
            "list to hold in memory. Lower the degree, or use fewer inputs."
        )
    terms: list[tuple[int, ...]] = []
    for m in range(degree + 1):
        terms += combinations_with_replacement(range(n_inputs), m)
    return terms


def polynomial_features(X: ArrayLike, degree: int) -> Array:
    """Every monomial of the inputs up to this degree, in scikit-learn's order.

    Parameters
    ----------
    X : (N, D) points, or (N,) for one input.
    degree : the highest degree M.

    Returns
    -------
    The (N, C(D + M, M)) design matrix Φ. Column 0 is all ones; `monomials` names the others.

    Examples
    --------
    >>> polynomial_features([[2, 3]], degree=2)  # 1, x₁, x₂, x₁², x₁x₂, x₂²
    array([[1., 2., 3., 4., 6., 9.]])
    """
    X = as_matrix(X)
    check_design_size(len(X), count_monomials(X.shape[1], degree))
    column = {term: j for j, term in enumerate(monomials(X.shape[1], degree))}
    Phi = np.ones((len(X), len(column)), order="F")
    with np.errstate(over="ignore", invalid="ignore"):
        for term, j in column.items():
            if term:  # each monomial is an earlier one times one more input
                earlier = column[term[:-1]]
                Phi[:, j] = Phi[:, earlier] * X[:, term[-1]]
    if not np.isfinite(Phi).all():
        raise ValueError(f"The powers of X overflow at degree {degree}. Rescale X, or lower the degree.")
    return Phi


def sinusoid_features(x: ArrayLike, size: int, period: float = 1.0) -> Array:
    """1, then sin and cos of 2πx/period, then sin and cos of twice that, and so on.

    Parameters
    ----------
    x : (N,) inputs, usually from 0 to 1.
    size : the number of sines and cosines together.
    period : the length of the slowest wave.

    Returns
    -------
    The (N, size + 1) design matrix Φ. Column 0 is all ones.

    Examples
    --------
    >>> sinusoid_features([0.125], size=3).round(3)
    array([[1.   , 0.707, 0.707, 1.   ]])
    """
    x, j = _inputs_and_numbers(x, size)
    frequency = (j + 1) // 2  # 1, 1, 2, 2, 3, …
    angle = 2 * np.pi * frequency * x / as_positive(period, "period")
    return _with_ones(np.where(j % 2 == 1, np.sin(angle), np.cos(angle)))


def gaussian_features(x: ArrayLike, size: int, width: float | None = None) -> Array:
    """1, then bumps exp(-(x - c)² / (2 width²)), with their centers c spread evenly over [0, 1].

    Parameters
    ----------
    x : (N,) inputs, usually from 0 to 1.
    size : the number of bumps.
    width : each bump's standard deviation. By default 1 / size, the distance between centers.

    Returns
    -------
    The (N, size + 1) design matrix Φ. Column 0 is all ones.

    Examples
    --------
    >>> gaussian_features([0.25], size=2).round(3)  # the centers are 0.25 and 0.75
    array([[1.   , 1.   , 0.607]])
    """
    x, j = _inputs_and_numbers(x, size)
    centers = (j - 0.5) / len(j)
    width = 1 / max(len(j), 1) if width is None else as_positive(width, "width")
    return _with_ones(np.exp(-(((x - centers) / width) ** 2) / 2))


def step_features(x: ArrayLike, size: int) -> Array:
    """1, then steps from 0 to 1 that cut [0, 1] into size + 1 equal pieces.

    Parameters
    ----------
    x : (N,) inputs, usually from 0 to 1.
    size : the number of steps.

    Returns
    -------
    The (N, size + 1) design matrix Φ. Column 0 is all ones.

    Examples
    --------
    >>> step_features([0.6], size=3)  # the steps are at 0.25, 0.5 and 0.75
    array([[1., 1., 1., 0.]])
    """
    x, j = _inputs_and_numbers(x, size)
    return _with_ones(x >= j / (len(j) + 1))


def exponential_features(x: ArrayLike, size: int) -> Array:
    """1, exp(-x), exp(-2x), …, exp(-size · x).

    Parameters
    ----------
    x : (N,) inputs, usually from 0 to 1.
    size : the number of exponentials.

    Returns
    -------
    The (N, size + 1) design matrix Φ. Column 0 is all ones.

    Examples
    --------
    >>> exponential_features([1], size=2).round(3)
    array([[1.   , 0.368, 0.135]])
    """
    x, j = _inputs_and_numbers(x, size)
    return _with_ones(np.exp(-j * x))


def _inputs_and_numbers(x: ArrayLike, size: int) -> tuple[Array, Array]:
    """x as a column, and the features' numbers 1 … size as a row."""
    x = as_matrix(x, "x", columns=1)
    size = as_count(size, "size")
    check_design_size(len(x), size + 1)
    return x, np.arange(1.0, size + 1)


def _with_ones(columns: np.ndarray) -> Array:
    return np.column_stack([np.ones(len(columns)), columns])
