"""Logistic regression: minimize the summed cross-entropy plus (λ/2) ‖w‖²."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._numerics.descent import Descent, choose_step_size
from ._numerics.row_space import Restore
from ._numerics.threads import one_thread
from ._numerics.validation import Array, as_floats, as_matrix, as_penalties, as_signs, threshold


def sigmoid(z: ArrayLike) -> Array:
    """The logistic function 1 / (1 + exp(-z)), in a form that cannot overflow.

    Parameters
    ----------
    z : scores, in any shape.

    Returns
    -------
    Probabilities from 0 to 1, in the same shape.

    Examples
    --------
    >>> sigmoid([-1000, 0, 2]).round(2)
    array([0.  , 0.5 , 0.88])
    """
    return np.exp(-np.logaddexp(0, -as_floats(z, "z")))


@one_thread()
def fit_logistic(
    Phi: ArrayLike,
    y: ArrayLike,
    lam: float = 0.0,
    penalize_bias: bool = True,
    method: str = "irls",
    *,
    max_steps: int | None = None,
    step_size: float | None = None,
) -> LogisticFit:
    """Fit logistic regression: minimize Σ log(1 + exp(-y wᵀφ)) + (λ/2) ‖w‖², with y as -1 and +1.

    On separable data with lam = 0 there is no best w: `converged` is False, and IRLS returns a w that
    separates the classes.

    Parameters
    ----------
    Phi : (N, D′) design matrix. No column of ones is added; the feature maps put one in column 0.
    y : (N,) labels of two classes; the one that sorts last is positive.
    lam : the regularization strength λ.
    penalize_bias : False leaves the weight of column 0 out of the penalty.
    method : "irls" for Newton's method, or "gd" for gradient descent.
    max_steps : the most steps to take. By default 200 for "irls", and 20,000 for "gd".
    step_size : what "gd" multiplies the gradient by. By default, 1 over the largest curvature that the
        loss can have. Either method halves a step that would raise the loss.

    Returns
    -------
    A `LogisticFit`, with `.w`, `.loss`, `.converged`, `.probability(Phi)` and `.predict(Phi)`.

    Raises
    ------
    ValueError : if the columns are so nearly alike that rounding hides the minimum.

    Examples
    --------
    >>> Phi = polynomial_features([0, 1, 2, 3], degree=1)
    >>> fit = fit_logistic(Phi, [0, 1, 0, 1])
    >>> print(fit.w.round(2), fit.converged)
    [-1.36  0.91] True
    """
    Phi = as_matrix(Phi, "Phi")
    y, classes = as_signs(y, len(Phi))  # the labels become -1 and +1
    penalties = as_penalties(lam, Phi.shape[1], penalize_bias)  # λ for each weight, or 0 for a free bias
    step_size = choose_step_size(step_size, Phi, lam, method)

    # The numerical care is all in here. With more features than points, it gives a smaller, equivalent Φ.
    descent = Descent(Phi, y, penalties, method, max_steps)
    Phi, penalties = descent.Phi, descent.penalties

    def loss(w: Array) -> float:
        z = Phi @ w
        cross_entropy = np.logaddexp(0, -y * z)  # log(1 + exp(-y z))
        return float(cross_entropy.sum() + penalties @ w**2 / 2)

    def curvature(z: Array) -> Array:
        """r = p (1 - p) for each point, where p = sigmoid(z)."""
        return sigmoid(z) * sigmoid(-z)

    def hessian(r: Array) -> Array:
        """ΦᵀRΦ + λI, where R has r on its diagonal."""
        weighted = np.sqrt(r)[:, None] * Phi
        return weighted.T @ weighted + np.diag(penalties)

    w = descent.start(loss)  # all zeros
    for _ in range(descent.max_steps):
        z = Phi @ w
        errors = -y * sigmoid(-y * z)  # p - y for labels of 0 and 1, in a form that keeps its digits
        gradient = Phi.T @ errors + penalties * w
        if method == "gd":
            step = step_size * gradient
        else:
            r = curvature(z)
            step = descent.solve(hessian, r, gradient)  # Newton's method: H⁻¹ gradient
        w = descent.move(w, step, gradient, errors)  # w - step, or less far if that would raise the loss
        if descent.is_finished:
            break

    descent.verify(curvature(Phi @ w))
    return _result(descent, classes)


def _result(descent: Descent, classes: NDArray) -> LogisticFit:
    path, restore = descent.path()
    w = restore(path[:, -1]).copy()
    return LogisticFit(
        w, descent.losses[-1], descent.converged, np.array(descent.losses), classes, path, restore
    )


@dataclass(frozen=True, eq=False)
class LogisticFit:
    """The model p = sigmoid(wᵀφ) that `fit_logistic` found, and the path that led to it.

    Attributes
    ----------
    w : (D′,) weights, one for each column of Φ.
    loss : the objective at w, penalty included.
    converged : False if the steps ran out, or if the loss has no minimum.
    history : (steps + 1, D′) the weights after each step, starting from zero.
    losses : (steps + 1,) the objective at each row of `history`.
    classes : (2,) your negative and positive labels.

    Examples
    --------
    >>> fit = fit_logistic([[1, 0], [1, 1]], [0, 1], method="gd", max_steps=2, step_size=1)
    >>> print(fit.history.shape, fit.losses.round(2), fit.converged)
    (3, 2) [1.39 1.17 1.02] False
    """

    w: Array
    loss: float
    converged: bool
    losses: Array = field(repr=False)
    classes: NDArray
    _path: Array = field(repr=False)
    _restore: Restore = field(repr=False)

    @cached_property
    def history(self) -> Array:
        """The (steps + 1, D′) weights, from zero to w. It can be far larger than Φ, so it is built on demand.

        Examples
        --------
        >>> fit_logistic([[1, 0], [1, 1]], [0, 1], method="gd", max_steps=1, step_size=1).history.tolist()
        [[0.0, 0.0], [0.0, 0.5]]
        """
        earlier = self._restore(self._path[:, :-1])
        return np.vstack([earlier.T, self.w])

    def decision_function(self, Phi: ArrayLike) -> Array:
        """The score z = wᵀφ of each row: the log-odds of the positive class.

        Parameters
        ----------
        Phi : (n, D′) design matrix, from the same feature map as in training.

        Returns
        -------
        (n,) scores.

        Examples
        --------
        >>> fit_logistic([[1], [1], [1]], [0, 1, 1]).decision_function([[1]]).round(3)  # log 2
        array([0.693])
        """
        return as_matrix(Phi, "Phi", columns=len(self.w)) @ self.w

    def probability(self, Phi: ArrayLike) -> Array:
        """The model's probability of the positive class, sigmoid(z), for each row.

        Parameters
        ----------
        Phi : (n, D′) design matrix, from the same feature map as in training.

        Returns
        -------
        (n,) probabilities.

        Examples
        --------
        >>> fit_logistic([[1], [1], [1]], [0, 1, 1]).probability([[1]]).round(3)
        array([0.667])
        """
        return sigmoid(self.decision_function(Phi))

    def predict(self, Phi: ArrayLike) -> NDArray:
        """The class of each row: positive where z ≥ 0, that is, where the probability is ½ or more.

        Parameters
        ----------
        Phi : (n, D′) design matrix, from the same feature map as in training.

        Returns
        -------
        (n,) labels, written as in the training set.

        Examples
        --------
        >>> fit_logistic([[1, -1], [1, 1]], ["no", "yes"], lam=1).predict([[1, 5]]).tolist()
        ['yes']
        """
        return threshold(self.decision_function(Phi), self.classes)
