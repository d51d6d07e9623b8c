"""The care around logistic regression's steps: Newton's direction, its length, and when to stop."""

from collections.abc import Callable

import numpy as np

from .linalg import (
    EPS,
    HIDDEN_MINIMUM,
    cholesky_solver,
    hides_a_direction,
    orthonormalize,
    rounding_in_scores,
)
from .row_space import Restore, reduce_features, rotate_features
from .validation import Array, RoundingError, as_count, as_positive

MAX_STEPS = {"irls": 200, "gd": 20_000}
MAX_HALVINGS = 2100  # enough to take any float to zero

Loss = Callable[[Array], float]


class Descent:
    """One run of logistic regression downhill from w = 0. It keeps each step safe, and remembers it.

    `Phi` and `penalties` are the problem to take the steps in. With more features than points, that is an
    equivalent problem with one feature for each point, and `restore` turns its weights into the caller's.
    """

    def __init__(self, Phi: Array, y: Array, penalties: Array, method: str, max_steps: int | None) -> None:
        if method not in MAX_STEPS:
            raise ValueError(f'method must be "irls" or "gd"; got {method!r}.')
        self.max_steps = MAX_STEPS[method] if max_steps is None else as_count(max_steps, "max_steps")
        self._is_newton = method == "irls"
        # Gradient descent, and a caller who counts the steps, may stop short of the minimum.
        self._must_arrive = self._is_newton and max_steps is None
        self._given_Phi = Phi

        shrink = reduce_features if self._is_newton else rotate_features
        self.Phi, self.penalties, self.restore = shrink(Phi, penalties)
        self._signed = y[:, None] * self.Phi  # times w, this is y·z: positive on a point's own side
        self._is_diagonal = _is_diagonal(self.Phi)

        self.history: list[Array] = []
        self.losses: list[float] = []
        self.converged = False
        self._expected_fall = 0.0  # of the loss, in the latest step

    def start(self, loss: Loss) -> Array:
        w = np.zeros(self.Phi.shape[1])
        self._loss = loss
        self.history.append(w)
        self.losses.append(loss(w))
        return w

    def solve(self, hessian: Callable[[Array], Array], r: Array, gradient: Array) -> Array:
        """Newton's step H⁻¹ gradient, where H = hessian(r). If H is singular, the shortest such step."""
        if self._is_diagonal and r.all():
            return gradient / (r * self.Phi.diagonal() ** 2 + self.penalties)
        with np.errstate(over="ignore", invalid="ignore"):
            H = hessian(r)
        solve = cholesky_solver(H)
        if solve:
            return solve(gradient)
        _, B, _ = orthonormalize(self._hessian_root(r))
        with np.errstate(over="ignore", invalid="ignore"):  # `move` refuses a step that is not finite
            return B @ (gradient @ B)

    def move(self, w: Array, step: Array, gradient: Array, errors: Array) -> Array:
        """w - step, with the step halved until the loss does not rise. `errors` is p - y for each point."""
        p_wrong = np.abs(errors)
        if self._is_newton:
            self.converged = self._step_is_negligible(w, step)
        else:
            self.converged = bool(np.all(np.abs(gradient) <= 1e-9 * (p_wrong @ np.abs(self._signed))))

        current = self.losses[-1]
        rounding = 4 * (EPS * current + p_wrong @ rounding_in_scores(self._signed, w))
        if rounding > 0.01 * (1 + current) or not np.isfinite(step).all():
            raise RoundingError(HIDDEN_MINIMUM)
        with np.errstate(over="ignore", invalid="ignore"):  # a step that overflows is halved like any other
            self._expected_fall = float(gradient @ step)
            for _ in range(MAX_HALVINGS):
                moved = w - step
                new_loss = self._loss(moved)
                if new_loss <= current + rounding:
                    self.history.append(moved)
                    self.losses.append(new_loss)
                    return moved
                step = step / 2
        raise RoundingError(HIDDEN_MINIMUM)

    @property
    def is_finished(self) -> bool:
        """At the minimum, or so near zero loss with no penalty that the classes are separated."""
        return self.converged or (self.losses[-1] < 1e-10 and not self.penalties.any())

    def verify(self, r: Array) -> None:
        """Refuse an end point that rounding decided, and withdraw `converged` if there is no minimum."""
        w = self.restore(self.history[-1])
        scores = self._given_Phi @ w
        keeps_two_digits = rounding_in_scores(self._given_Phi, w) <= 1e-2 * (1 + np.abs(scores))
        if not keeps_two_digits.all():
            raise RoundingError(HIDDEN_MINIMUM)

        loss = self.losses[-1]
        claims_the_minimum = loss > 1e-6 and (self.converged or self._must_arrive)
        if claims_the_minimum and (self._expected_fall > 1e-4 * loss or self._is_stuck(r)):
            raise RoundingError(HIDDEN_MINIMUM)

        if self.converged and not self.penalties.any():
            self.converged = not self._has_flattened(r)

    def path(self) -> tuple[Array, Restore]:
        """The weights of each step as columns, and what turns those into the caller's weights."""
        path = np.array(self.history).T
        if self._is_newton:  # its few steps take less room than the means to restore them
            return self.restore(path), np.asarray
        return path, self.restore

    def _step_is_negligible(self, w: Array, step: Array) -> bool:
        """Whether it moves no score by more than rounding does."""
        with np.errstate(over="ignore", invalid="ignore"):
            rounding = 1e3 * rounding_in_scores(self._signed, w)
            at_most = 0.01 * (1 + np.abs(self._signed @ w))
            return bool(np.all(np.abs(self._signed @ step) <= 1e-8 + np.minimum(rounding, at_most)))

    def _has_flattened(self, r: Array) -> bool:
        """Whether the steps died out because the loss levels off toward infinity, and not at a minimum."""
        _, _, at_start = orthonormalize(self._signed / 2)  # at w = 0, every r is ¼
        _, _, at_end = orthonormalize(self._hessian_root(r))
        return len(at_end) < len(at_start) or at_end.min(initial=1) < 1e-6 * at_start.min(initial=1)

    def _is_stuck(self, r: Array) -> bool:
        """Whether rounding may have hidden a way downhill."""
        # With no penalty the curvature may vanish for a good reason, so the features themselves are judged.
        root = self._hessian_root(r) if self.penalties.any() else self._signed
        with np.errstate(over="ignore", invalid="ignore"):
            H = root.T @ root
        return not cholesky_solver(H) and hides_a_direction(root)

    def _hessian_root(self, r: Array) -> Array:
        """The matrix M with MᵀM = H, which holds twice as many of the digits as H does."""
        weighted = np.sqrt(r)[:, None] * self._signed
        if not self.penalties.any():
            return weighted
        return np.vstack([weighted, np.diag(np.sqrt(self.penalties))])


def choose_step_size(step_size: float | None, Phi: Array, lam: float, method: str) -> float:
    """The caller's or, for gradient descent, 1 over the largest curvature that the loss can have."""
    if step_size is None and method == "gd":
        largest_curvature = float(np.linalg.norm(Phi, 2) ** 2 / 4 + float(lam))
        step_size = 1 / largest_curvature if largest_curvature > 0 else 1.0
    return 1.0 if step_size is None else as_positive(step_size, "step_size")


def _is_diagonal(A: Array) -> bool:
    is_square = A.shape[0] == A.shape[1]
    return bool(is_square and A.diagonal().all() and np.count_nonzero(A) == len(A))
