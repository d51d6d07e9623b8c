"""The care around logistic regression's steps: Newton's direction, its length, and when to stop.

A is Φ with each row multiplied by its label, so that A w is positive where a point is on its own side.
"""

from collections.abc import Callable

import numpy as np

from .linalg import EPS, cholesky_solver, hides_a_direction, orthonormalize, rounding_in_scores
from .validation import Array

MAX_HALVINGS = 2100  # enough to take any float to zero


def newton_step(A: Array, curvature: Array, penalties: Array, gradient: Array) -> Array:
    """H⁻¹ gradient, for H = Aᵀ diag(curvature) A + diag(penalties). If H is singular, the shortest step."""
    if A.shape[0] == A.shape[1] == np.count_nonzero(A.diagonal()) == np.count_nonzero(A) and curvature.all():
        return gradient / (curvature * A.diagonal() ** 2 + penalties)  # H is diagonal
    weighted = np.sqrt(curvature)[:, None] * A
    with np.errstate(over="ignore", invalid="ignore"):
        hessian = weighted.T @ weighted + np.diag(penalties)
    if solve := cholesky_solver(hessian):
        return solve(gradient)
    B = orthonormalize(_hessian_root(A, curvature, penalties))[1]
    with np.errstate(over="ignore", invalid="ignore"):  # step_downhill refuses a step that is not finite
        return B @ (gradient @ B)


def step_is_negligible(A: Array, w: Array, step: Array) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        return bool(
            np.all(
                np.abs(A @ step)
                <= 1e-8 + np.minimum(1e3 * rounding_in_scores(A, w), 0.01 * (1 + np.abs(A @ w)))
            )
        )


def gradient_is_negligible(A: Array, p_wrong: Array, gradient: Array) -> bool:
    return bool(np.all(np.abs(gradient) <= 1e-9 * (p_wrong @ np.abs(A))))


def step_downhill(
    loss: Callable[[Array], float], w: Array, step: Array, current: float, A: Array, p_wrong: Array
) -> tuple[Array, float] | None:
    """w - step and its loss, with the step halved until the loss does not rise. None if rounding forbids."""
    rounding = 4 * (EPS * current + p_wrong @ rounding_in_scores(A, w))
    if rounding > 0.01 * (1 + current) or not np.isfinite(step).all():
        return None
    for _ in range(MAX_HALVINGS):
        with np.errstate(over="ignore", invalid="ignore"):  # a step that overflows is halved like any other
            if (new_loss := loss(w - step)) <= current + rounding:
                return w - step, new_loss
        step = step / 2
    return None


def has_flattened(A: Array, curvature: Array) -> bool:
    """Whether the steps died out because the loss levels off toward infinity, and not at a minimum."""
    first, last = (orthonormalize(np.sqrt(c)[:, None] * A)[2] for c in (np.full(len(A), 1 / 4), curvature))
    return len(last) < len(first) or last.min(initial=1) < 1e-6 * first.min(initial=1)


def scores_are_coarse(Phi: Array, w: Array) -> bool:
    """Whether the terms of Φw cancel so far that fewer than two digits are left."""
    return not np.all(rounding_in_scores(Phi, w) <= 1e-2 * (1 + np.abs(Phi @ w)))


def is_stuck(A: Array, curvature: Array, penalties: Array) -> bool:
    """Whether rounding may have hidden a way downhill."""
    # With no penalty the curvature may vanish for a good reason, so the features themselves are judged.
    root = _hessian_root(A, curvature, penalties) if penalties.any() else A
    with np.errstate(over="ignore", invalid="ignore"):
        hessian = root.T @ root
    return not cholesky_solver(hessian) and hides_a_direction(root)


def _hessian_root(A: Array, curvature: Array, penalties: Array) -> Array:
    weighted = np.sqrt(curvature)[:, None] * A
    return np.vstack([weighted, np.diag(np.sqrt(penalties))]) if penalties.any() else weighted
