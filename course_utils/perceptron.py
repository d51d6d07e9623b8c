"""The perceptron: visit the points in turn, and add y·φ to the weights whenever y·z ≤ 0."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._numerics.validation import Array, as_count, as_matrix, as_signs, threshold

__all__ = ["PerceptronFit", "fit_perceptron"]


@dataclass(frozen=True, eq=False)
class PerceptronFit:
    """What `fit_perceptron` found, and how it got there.

    Attributes
    ----------
    w : (D′,) weights after the last update.
    converged : whether every training point has y·z > 0. If not, the passes ran out.
    passes : how many passes were made, counting a last one with no mistake.
    mistakes : (K,) the row of Φ that caused each update, in order.
    history : (K + 1, D′) weights at the start, which are 0, and after each update.
    classes : the caller's negative and positive labels.

    Examples
    --------
    >>> fit = fit_perceptron([[1, 0], [0, 1]], [1, 0])
    >>> fit.w, fit.mistakes, fit.passes
    (array([ 1., -1.]), array([0, 1]), 2)
    """

    w: Array
    converged: bool
    passes: int
    mistakes: NDArray[np.intp] = field(repr=False)
    classes: NDArray
    _updates: Array = field(repr=False)  # y·φ for each point

    @property
    def history(self) -> Array:
        """The weights after 0, 1, 2, … updates. It can be far larger than Φ, so it is built on demand.

        Examples
        --------
        >>> fit_perceptron([[1, 0], [0, 1]], [1, 0]).history.tolist()
        [[0.0, 0.0], [1.0, 0.0], [1.0, -1.0]]
        """
        steps = np.vstack([np.zeros_like(self.w), self._updates[self.mistakes]])
        return steps.cumsum(axis=0)

    def decision_function(self, Phi: ArrayLike) -> Array:
        """The score z = wᵀφ of each point.

        Parameters
        ----------
        Phi : (N, D′) design matrix, with the columns that were fitted.

        Returns
        -------
        (N,) scores.

        Examples
        --------
        >>> fit_perceptron([[1, 0], [0, 1]], ["yes", "no"]).decision_function([[3, 1], [1, 1], [0, 2]])
        array([ 2.,  0., -2.])
        """
        Phi = as_matrix(Phi, "Phi", columns=len(self.w))
        # Row by row, as in training: Phi @ w may round a score near 0 to the other side.
        return np.vecdot(np.ascontiguousarray(Phi), self.w)

    def predict(self, Phi: ArrayLike) -> NDArray:
        """The class of each point. A score of 0 is positive.

        Parameters
        ----------
        Phi : (N, D′) design matrix, with the columns that were fitted.

        Returns
        -------
        (N,) labels, from `classes`.

        Examples
        --------
        >>> fit_perceptron([[1, 0], [0, 1]], ["yes", "no"]).predict([[3, 1], [1, 1], [0, 2]])
        array(['yes', 'yes', 'no'], dtype='<U3')
        """
        return threshold(self.decision_function(Phi), self.classes)


def fit_perceptron(Phi: ArrayLike, y: ArrayLike, max_passes: int = 1000) -> PerceptronFit:
    """Run the perceptron algorithm from w = 0, visiting the rows in the order given.

    A point is a mistake when y·z ≤ 0, with y = ±1. So a tie causes an update in either class, although
    `predict` calls it positive. That leaves no training point on the final decision boundary, and it is
    the rule of scikit-learn's `Perceptron`. There is no learning rate, since it would only rescale w.

    Parameters
    ----------
    Phi : (N, D′) design matrix. For a bias, include a column of ones.
    y : (N,) labels of two classes; the one that sorts last is positive.
    max_passes : the most passes to make. It stops sooner after a pass with no mistake.

    Returns
    -------
    A `PerceptronFit`. If `converged` is False, either no weights separate the classes or more passes are
    needed, and `w` is only the latest weights, not the best.

    Examples
    --------
    >>> Phi = [[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]]
    >>> fit = fit_perceptron(Phi, [0, 0, 0, 1])  # AND
    >>> fit.w, len(fit.mistakes), fit.converged
    (array([-4.,  3.,  2.]), 18, True)
    >>> fit_perceptron(Phi, [0, 1, 1, 0], max_passes=50).converged  # XOR
    False
    """
    Phi = as_matrix(Phi, "Phi")
    y, classes = as_signs(y, len(Phi))  # the labels become -1 and +1
    max_passes = as_count(max_passes, "max_passes", least=1)
    _check_scale(Phi)
    updates = np.ascontiguousarray(y[:, None] * Phi)  # y·φ for each point

    w = np.zeros(Phi.shape[1])
    mistakes: list[int] = []
    passes = 0
    while passes < max_passes:
        passes += 1
        mistakes_before = len(mistakes)
        for n, y_phi in enumerate(updates):
            if y_phi @ w <= 0:
                w += y_phi
                mistakes.append(n)
        if len(mistakes) == mistakes_before:
            break
    converged = bool(np.all(np.vecdot(updates, w) > 0))
    return PerceptronFit(w, converged, passes, np.array(mistakes, dtype=np.intp), classes, updates)


def _check_scale(Phi: Array) -> None:
    """A score is about the square of an entry of Φ, and must neither overflow nor vanish."""
    largest = np.abs(Phi).max()
    if largest > 1e100 or 0 < largest < 1e-100:
        raise ValueError(f"Phi's largest entry has size {largest:.3g}, outside 1e-100 to 1e100; rescale Phi.")
