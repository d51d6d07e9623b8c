"""The SVM that sees its data only through inner products k(x, x′) = φ(x)ᵀφ(x′)."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._kernel_features import KernelFeatures, find_features
from ._numerics.active_set import UNVERIFIED
from ._numerics.dual import solve_dual
from ._numerics.limits import check_gram_size
from ._numerics.linalg import column_sizes, squared_distances
from ._numerics.validation import (
    Array,
    RoundingError,
    as_count,
    as_matrix,
    as_numbers,
    as_positive,
    as_signs,
    threshold,
)
from .svm import NotSeparableError, SVMFit, fit_svm

Kernel = Callable[[Array, Array], ArrayLike]
MAX_POINTS = 1000  # the Gram matrix has N² entries, and solving with it takes about N³ steps
ROWS_AT_A_TIME = 10_000  # in a prediction, so that any number of points can be scored


def linear_kernel(A: ArrayLike, B: ArrayLike) -> Array:
    """The ordinary inner product aᵀb, for each row a of A and each row b of B.

    Parameters
    ----------
    A, B : (N, D) points and (n, D) points. N times n is 50 million at most.

    Returns
    -------
    The (N, n) matrix of the kernel's values.

    Examples
    --------
    >>> linear_kernel([[1, 2]], [[3, 4], [0, 1]])
    array([[11.,  2.]])
    """
    A, B = _pair(A, B)
    return A @ B.T


def polynomial_kernel(A: ArrayLike, B: ArrayLike, degree: int = 2) -> Array:
    """(1 + aᵀb)^degree, for each row a of A and each row b of B.

    Parameters
    ----------
    A, B : (N, D) points and (n, D) points. N times n is 50 million at most.
    degree : the highest degree M of the monomials that the kernel stands for.

    Returns
    -------
    The (N, n) matrix of the kernel's values.

    Examples
    --------
    >>> polynomial_kernel([[1, 2]], [[3, 4], [0, 1]], degree=2)
    array([[144.,   9.]])
    """
    base = 1 + linear_kernel(A, B)
    # Square and multiply: NumPy's ** is many times slower, and a picture needs 10,000 rows a frame.
    K = np.ones_like(base)
    for bit in f"{as_count(degree, 'degree'):b}":
        K *= K
        if bit == "1":
            K *= base
    return K


def rbf_kernel(A: ArrayLike, B: ArrayLike, gamma: float = 1.0) -> Array:
    """The radial basis function exp(-γ ‖a - b‖²), for each row a of A and each row b of B.

    Parameters
    ----------
    A, B : (N, D) points and (n, D) points. N times n is 50 million at most.
    gamma : γ, a positive number. The larger it is, the faster the kernel falls with distance.

    Returns
    -------
    The (N, n) matrix of the kernel's values, from 0 to 1.

    Examples
    --------
    >>> rbf_kernel([[0, 0]], [[0, 0], [1, 1]], gamma=0.5).round(3)
    array([[1.   , 0.368]])
    """
    A, B = _pair(A, B)
    gamma = as_positive(gamma, "gamma")
    exponent = -gamma * squared_distances(A, B)
    return np.exp(exponent, out=exponent)  # in place, since the matrix may be large


def fit_kernel_svm(X: ArrayLike, y: ArrayLike, kernel: Kernel, C: float | None = None) -> KernelFit:
    """Fit an SVM in a kernel's feature space, by solving the dual problem.

    Parameters
    ----------
    X : (N, D) points, 1,000 at most.
    y : (N,) labels of two classes; the one that sorts last is positive.
    kernel : a function `kernel(A, B)` that returns k(a, b) for each row of A and each row of B. To set
        its own arguments, write `lambda A, B: rbf_kernel(A, B, gamma=5)`.
    C : the slack penalty, a positive number. None is the hard margin, which allows no slack.

    Returns
    -------
    A `KernelFit`, with `.alpha`, `.b`, `.support` and `.predict(X)`.

    Raises
    ------
    NotSeparableError : if C is None and the classes are proved to overlap: one point has both labels, or
        the kernel is (c + γ aᵀb)^M and the hulls meet. Its `point` is in the feature space.
    ValueError : if rounding in the Gram matrix is too coarse to verify an answer. With other kernels,
        overlap cannot be told from that.

    Examples
    --------
    >>> X, y = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [0, 0, 1, 1]  # XOR
    >>> fit = fit_kernel_svm(X, y, polynomial_kernel)
    >>> print(fit.alpha.round(6), fit.predict([[2, -3]]))
    [0.125 0.125 0.125 0.125] [1]
    """
    X = as_matrix(X)
    y, classes = as_signs(y, len(X))  # the labels become -1 and +1
    C = None if C is None else as_positive(C, "C")
    if len(X) > MAX_POINTS:
        raise ValueError(
            f"X has {len(X):,} points, and the limit for a kernel SVM is {MAX_POINTS:,}. "
            "Fit a random subset, or use fit_svm on explicit features."
        )
    K = _gram(kernel, X, X)
    try:
        # Maximize Σ α_n - ½ Σ Σ α_n α_m y_n y_m K_nm, subject to 0 ≤ α_n ≤ C and Σ α_n y_n = 0.
        alpha, b, support = solve_dual(K, X, y, C)
    except RoundingError:
        # In grams and millimeters, the large terms of K drown the small ones. Features keep them apart.
        phi = find_features(partial(_gram, kernel), X, K)
        if phi is None:
            raise
    else:
        return KernelFit(b, support, alpha, kernel, X, y, classes)
    primal = _fit_features(phi, X, y, C)
    return KernelFit(primal.b, primal.support, primal.alpha, kernel, X, y, classes, (phi, primal))


@dataclass(frozen=True, eq=False)
class KernelFit:
    """The classifier z = Σ α_n y_n k(x_n, x) + b that `fit_kernel_svm` found.

    Attributes
    ----------
    b : the bias.
    support : the indices of the support vectors: the points with y·z ≤ 1, on the margin or past it.
    alpha : (N,) Lagrange multipliers, one for each training point.
    kernel : the kernel function.
    X, y : the (N, D) training points, and their (N,) labels as -1 and +1.
    classes : (2,) your negative and positive labels.

    Examples
    --------
    >>> fit = fit_kernel_svm([0, 4, 9], ["no", "yes", "yes"], linear_kernel)
    >>> print(fit.support, fit.alpha.round(6), fit.y)
    [0 1] [0.125 0.125 0.   ] [-1.  1.  1.]
    """

    b: float
    support: NDArray[np.intp]
    alpha: Array = field(repr=False)
    kernel: Kernel
    X: Array = field(repr=False)
    y: Array = field(repr=False)
    classes: NDArray
    _explicit: tuple[Callable[[Array], Array], SVMFit] | None = field(default=None, repr=False)

    def decision_function(self, X: ArrayLike) -> Array:
        """The score z = Σ α_n y_n k(x_n, x) + b of each point. Terms with α_n = 0 take no part.

        Parameters
        ----------
        X : (n, D) points.

        Returns
        -------
        (n,) scores. They are ±1 on the margin.

        Examples
        --------
        >>> fit_kernel_svm([0, 4], [0, 1], rbf_kernel).decision_function([0, 4]).round(6)
        array([-1.,  1.])
        """
        X = as_matrix(X, columns=self.X.shape[1])
        starts = range(0, len(X), ROWS_AT_A_TIME)
        return np.concatenate([self._scores(X[start : start + ROWS_AT_A_TIME]) for start in starts])

    def _scores(self, X: Array) -> Array:
        if self._explicit:  # the sum below would lose its digits
            phi, primal = self._explicit
            return primal.decision_function(phi(X))
        used = self.alpha > 0
        K = _gram(self.kernel, X, self.X[used])
        return K @ (self.alpha[used] * self.y[used]) + self.b

    def predict(self, X: ArrayLike) -> NDArray:
        """The class of each point: positive where z ≥ 0.

        Parameters
        ----------
        X : (n, D) points.

        Returns
        -------
        (n,) labels, written as in the training set.

        Examples
        --------
        >>> fit_kernel_svm([0, 4], ["no", "yes"], rbf_kernel).predict([1, 3]).tolist()
        ['no', 'yes']
        """
        return threshold(self.decision_function(X), self.classes)


def _fit_features(phi: KernelFeatures, X: Array, y: Array, C: float | None) -> SVMFit:
    """The linear SVM on the features that a polynomial kernel stands for."""
    if C is None:
        _refuse_overlap(phi, X, y)
    try:
        return fit_svm(phi(X), y, C)
    except NotSeparableError:  # the features were rounded into it
        raise RoundingError(UNVERIFIED) from None


def _refuse_overlap(phi: KernelFeatures, X: Array, y: Array) -> None:
    """What a polynomial can separate does not depend on the units, so look for overlap in good ones."""
    ignores_a_shift = phi.c != 0 or phi.degree == 1
    Z = X - np.median(X, axis=0) if ignores_a_shift else X
    unit_phi = replace(phi, c=np.sign(phi.c), gamma=1)
    try:
        with suppress(RoundingError):
            fit_svm(unit_phi(Z / column_sizes(Z)), y)
    except NotSeparableError as overlap:
        raise NotSeparableError(overlap.weights @ phi(X) / 2, overlap.weights) from None


def _gram(kernel: Kernel, A: Array, B: Array) -> Array:
    if not callable(kernel):
        raise ValueError(
            f"kernel must be a function of two sets of rows, such as rbf_kernel; got {kernel!r}."
        )
    values = kernel(A, B)
    K = as_numbers(values, "The kernel's Gram matrix")
    if K.shape != (len(A), len(B)):
        raise ValueError(f"kernel(A, B) must return shape {(len(A), len(B))}, but returned {K.shape}.")
    if np.asarray(values).dtype == np.float32:
        return K.astype(np.float32)  # its type tells the solver its precision
    return K


def _pair(A: ArrayLike, B: ArrayLike) -> tuple[Array, Array]:
    """Two sets of points of one dimension, few enough for their Gram matrix to fit in memory."""
    A = as_matrix(A, "A")
    B = as_matrix(B, "B", columns=A.shape[1])
    check_gram_size(len(A), len(B))
    return A, B
