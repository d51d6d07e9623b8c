"""Checks for the appendix, on logistic regression."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .._numerics.validation import Array
from ..logistic import sigmoid
from ._check import Check, Inputs
from ._draw import numbers, signs, zeros_and_ones
from ._singular import solve_or_abstain


def _scores(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"z": np.array([2.0, -1, 0.5]), "y": np.array([1, 1, 0])}
    for n in (2, 4, 9):
        yield {"z": np.append(0, numbers(rng, n)), "y": zeros_and_ones(signs(rng, n + 1))}
    yield {"z": np.array([1000.0, -800, 900, -1000]), "y": np.array([0, 1, 1, 0])}
    yield {"z": numbers(rng, 8, step=10, reach=1000), "y": zeros_and_ones(signs(rng, 8))}


def _losses(z: Array, y: Array) -> Array:
    signed_y = 2 * y - 1
    return np.logaddexp(0, -signed_y * z)


_WRONG_LOSSES: dict[str, Callable[..., Any]] = {
    "This is the log-likelihood; the cross-entropy is minus that.": lambda z, y: -_losses(z, y).sum(),
    "You averaged over the points. Our cost function is a sum.": lambda z, y: _losses(z, y).mean(),
    "The labels are swapped: p is the probability of y = 1.": lambda z, y: _losses(z, 1 - y).sum(),
    "Points with y = 0 have a loss too: -ln(1 - p).": lambda z, y: y @ _losses(z, y),
    "ln(1 + exp(-yz)) needs labels of ±1, and these are 0 and 1.": lambda z, y: np.logaddexp(0, -y * z).sum(),
    "Use the natural logarithm, not base 2.": lambda z, y: _losses(z, y).sum() / np.log(2),
    "This is each point's loss; add them up.": _losses,
}


def _for_small_scores(mistake: Callable[..., Any]) -> Callable[..., Any]:
    """On large scores the same mistake may overflow or not, depending on how it is written."""
    return lambda z, y: mistake(z, y) if np.abs(z).max() < 10 else ...


cross_entropy = Check(
    inputs=_scores,
    right=lambda z, y: _losses(z, y).sum(),
    forbidden=["E"],
    mistakes={diagnosis: _for_small_scores(mistake) for diagnosis, mistake in _WRONG_LOSSES.items()},
    advice="Check each point's loss against the formula. For a very large score, exp overflows and p rounds "
    "to 0 or 1, and clipping p only hides that: work from z, with np.logaddexp.",
    remark="It stays exact even for a misclassified point with a score of 1000.",
)


def _states(rng: np.random.Generator) -> Iterator[Inputs]:
    Phi = np.array([[1.0, -1], [1, 0], [1, 2]])
    yield {"w": np.array([0.5, -1.0]), "Phi": Phi, "y": np.array([0, 1, 1]), "lam": 2.0}
    for n, D, lam in [(5, 3, 0.5), (3, 3, 3.0), (4, 1, 0.25), (2, 3, 0.1)]:
        w = numbers(rng, D, step=0.1, reach=0.8)
        Phi = numbers(rng, n, D, reach=2)
        yield {"w": w, "Phi": Phi, "y": zeros_and_ones(signs(rng, n)), "lam": lam}


def _gradient_and_hessian(w: Array, Phi: Array, y: Array) -> tuple[Array, Array]:
    """Those of the cost function E alone, without the penalty."""
    p = sigmoid(Phi @ w)
    S = np.diag(p * (1 - p))
    return Phi.T @ (p - y), Phi.T @ S @ Phi


def _step(w: Array, Phi: Array, y: Array, lam: float) -> Array:
    g, H = _gradient_and_hessian(w, Phi, y)
    return w - np.linalg.solve(H + lam * np.eye(len(w)), g + lam * w)


def _solving(system: Callable[..., tuple[Array, Array]]) -> Callable[..., Any]:
    """An answer whose step solves another system. `system` takes by name what it needs, and gives A and b."""

    def answer(w: Array, Phi: Array, y: Array, lam: float) -> Any:
        g, H = _gradient_and_hessian(w, Phi, y)
        A, b = system(H=H, g=g, w=w, lam=lam, eye=np.eye(len(w)), Phi=Phi)
        step = solve_or_abstain(A, b)
        return ... if step is ... else w - step

    return answer


newton_step = Check(
    inputs=_states,
    right=_step,
    mistakes={
        "λ is not used. It belongs in both the gradient and the Hessian.": _solving(lambda H, g, **_: (H, g)),
        "The gradient lacks the penalty's part, λw.": (
            _solving(lambda H, g, lam, eye, **_: (H + lam * eye, g))
        ),
        "The Hessian lacks the penalty's part, λI.": _solving(lambda H, g, w, lam, **_: (H, g + lam * w)),
        "You added λ to every entry; multiply it by the identity, np.eye.": (
            _solving(lambda H, g, w, lam, **_: (H + lam, g + lam * w))
        ),
        "S is missing: each point counts p(1 - p) in the Hessian.": (
            _solving(lambda g, w, lam, eye, Phi, **_: (Phi.T @ Phi + lam * eye, g + lam * w))
        ),
        "The gradient of E has the wrong sign: it has p - y.": (
            _solving(lambda H, g, w, lam, eye, **_: (H + lam * eye, lam * w - g))
        ),
        "You multiplied by the Hessian; solve with it instead.": (
            _solving(lambda H, g, w, lam, eye, **_: (eye, (H + lam * eye) @ (g + lam * w)))
        ),
        "You stepped uphill; subtract the step.": lambda w, *rest: 2 * w - _step(w, *rest),
        "This is the change; return the new weights.": lambda w, *rest: _step(w, *rest) - w,
    },
    remark="With λ > 0 the step exists even with more weights than points, as in the last input tried.",
)
