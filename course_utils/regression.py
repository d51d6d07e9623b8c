"""Least squares and ridge regression: minimize ½ Σ (y - wᵀφ)² + (λ/2) ‖w‖²."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial
from numpy.typing import ArrayLike

from ._numerics.least_squares import solve_equations
from ._numerics.limits import check_design_size
from ._numerics.polynomials import best_polynomial
from ._numerics.validation import Array, as_count, as_matrix, as_penalties, as_vector

MAX_DEGREE = 100


def fit_least_squares(
    Phi: ArrayLike, y: ArrayLike, lam: float = 0.0, penalize_bias: bool = True
) -> LinearFit:
    """Fit a linear model to a design matrix: minimize ½ Σ (y - wᵀφ)² + (λ/2) ‖w‖².

    Parameters
    ----------
    Phi : (N, D′) design matrix. No column of ones is added; the feature maps put one in column 0.
    y : (N,) targets.
    lam : the regularization strength λ. Zero is ordinary least squares, and more is ridge regression.
    penalize_bias : False leaves the weight of column 0 out of the penalty.

    Returns
    -------
    A `LinearFit`, with `.w` and `.predict(Phi)`. If several w are equally good, it is the shortest.

    Raises
    ------
    ValueError : if the columns are so nearly alike that rounding hides the minimum, as with high powers
        of years. `fit_polynomial` can fit those.

    Examples
    --------
    >>> Phi = polynomial_features([0, 1, 2], degree=1)
    >>> fit_least_squares(Phi, [1, 3, 5]).w.round(6)
    array([1., 2.])
    >>> fit_least_squares(Phi, [1, 3, 5], lam=2, penalize_bias=False).w.round(6)
    array([2., 1.])
    """

    def normal_equations(Phi: Array, y: Array, penalties: Array) -> tuple[Array, Array]:
        """The gradient of the cost is zero where (ΦᵀΦ + λI) w = Φᵀy. That is a linear system, A w = b."""
        A = Phi.T @ Phi + np.diag(penalties)  # lesson 1 has λ = 0, and lesson 3 adds the penalty
        b = Phi.T @ y
        return A, b

    Phi = as_matrix(Phi, "Phi")
    y = as_vector(y, len(Phi))
    penalties = as_penalties(lam, Phi.shape[1], penalize_bias)  # λ for each weight, or 0 for a free bias

    # This is np.linalg.solve(A, b), with care: if rounding has spoiled A, it finds the same w from Φ itself.
    w = solve_equations(normal_equations, Phi, y, penalties)
    return LinearFit(w)


def fit_polynomial(
    x: ArrayLike, y: ArrayLike, degree: int, lam: float = 0.0, penalize_bias: bool = True
) -> PolynomialFit:
    """Fit ŷ = w₀ + w₁x + … + w_M x^M: minimize ½ Σ (y - ŷ)² + (λ/2) ‖w‖².

    This is `fit_least_squares` on `polynomial_features(x, degree)`, but it stays accurate at high degrees
    and in units such as years, where that design matrix loses its digits.

    Parameters
    ----------
    x, y : (N,) inputs and (N,) targets.
    degree : the highest power M, from 0 to 100.
    lam : the regularization strength λ. Zero is ordinary least squares, and more is ridge regression.
    penalize_bias : False leaves w₀ out of the penalty.

    Returns
    -------
    A `PolynomialFit`, with `.w` and `.predict(x)`. If several w are equally good, it is the shortest.

    Examples
    --------
    >>> fit_polynomial([0, 1, 2], [1, 6, 17], degree=2).w.round(6)
    array([1., 2., 3.])
    """
    x = as_vector(x, name="x")
    y = as_vector(y, len(x))
    degree = as_count(degree, "degree")
    if degree > MAX_DEGREE:
        raise ValueError(f"degree {degree} is too large; the limit is {MAX_DEGREE}.")
    check_design_size(len(x), degree + 1)
    penalties = as_penalties(lam, degree + 1, penalize_bias)  # λ for each weight, or 0 for a free bias

    # This solves (ΦᵀΦ + λI) w = Φᵀy, where Φ_nj = x_n^j, in a better basis or with longer numbers.
    w, curve, evaluate = best_polynomial(x, y, penalties)
    return PolynomialFit(w, curve, evaluate)


def rmse(y: ArrayLike, y_hat: ArrayLike) -> float:
    """The root mean squared error: the size of a typical residual, in the units of y.

    Parameters
    ----------
    y, y_hat : (N,) targets and (N,) predictions.

    Returns
    -------
    √(Σ (y - ŷ)² / N).

    Examples
    --------
    >>> rmse([0, 0], [1, -7])
    5.0
    """
    y = as_vector(y)
    residuals = y - as_vector(y_hat, len(y), "y_hat")
    return float(np.sqrt(np.mean(residuals**2)))


@dataclass(frozen=True, eq=False)
class LinearFit:
    """The model ŷ = wᵀφ that `fit_least_squares` found.

    Attributes
    ----------
    w : (D′,) weights, one for each column of Φ.

    Examples
    --------
    >>> fit_least_squares([[1, 0], [1, 1]], [3, 5]).w.round(6)
    array([3., 2.])
    """

    w: Array

    def predict(self, Phi: ArrayLike) -> Array:
        """The prediction ŷ = wᵀφ for each row.

        Parameters
        ----------
        Phi : (n, D′) design matrix, from the same feature map as in training.

        Returns
        -------
        (n,) predictions.

        Examples
        --------
        >>> fit_least_squares([[1, 0], [1, 1]], [3, 5]).predict([[1, 10]]).round(6)
        array([23.])
        """
        return as_matrix(Phi, "Phi", columns=len(self.w)) @ self.w


@dataclass(frozen=True, eq=False)
class PolynomialFit:
    """The polynomial that `fit_polynomial` found.

    Attributes
    ----------
    w : (degree + 1,) weights of 1, x, x², … To draw the curve use `predict`: at a high degree the terms
        w_j x^j are huge and cancel, so their sum has no correct digits.
    curve : the same polynomial as a NumPy object, which has `.deriv()` and `.roots()`.

    Examples
    --------
    >>> fit = fit_polynomial([0, 1, 2], [1, 6, 17], degree=2)
    >>> print(fit.curve.deriv()(1).round(6))  # the slope of 1 + 2x + 3x² at x = 1
    8.0
    """

    w: Array
    curve: Chebyshev | Polynomial = field(repr=False)
    _evaluate: Callable[[Array], Array] | None = field(default=None, repr=False)  # if `curve` loses digits

    def predict(self, x: ArrayLike) -> Array:
        """The polynomial's value at each input.

        Parameters
        ----------
        x : (n,) inputs, or one number.

        Returns
        -------
        (n,) predictions.

        Examples
        --------
        >>> fit_polynomial([0, 1, 2], [0, 1, 4], degree=2).predict([3, 4]).round(6)
        array([ 9., 16.])
        """
        evaluate = self._evaluate or self.curve
        return evaluate(as_vector(x, name="x"))
