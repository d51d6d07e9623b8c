"""Checks for lesson 11, on the lasso and priors."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .._numerics.validation import Array
from ..regression import fit_least_squares
from ._check import Check, Inputs


def _one_feature(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"x": np.array([1.0, 2]), "y": np.array([3.0, 5]), "lam": 3.0}
    yield {"x": np.array([0.5, -0.5]), "y": np.array([-2.0, 1]), "lam": 0.5}
    # λ is a share of |xᵀy|, so that each sign is tried on both sides of the threshold.
    for n, sign, share in [(3, -1, 0.4), (4, 1, 1.3), (6, -1, 1.5), (1, 1, 0.7), (8, 1, 0.9), (5, -1, 0)]:
        x = (rng.uniform(1.2, 3, n) * rng.choice([-1, 1], n)).round(1)
        y = (sign * rng.uniform(0.5, 2, n) * x).round(1)
        yield {"x": x, "y": y, "lam": round(share * float(abs(x @ y)), 1)}


def _soft_threshold(a: Any, level: Any) -> float:
    return float(np.sign(a) * max(abs(a) - level, 0))


def _lasso_weight(x: Array, y: Array, lam: float) -> float:
    return _soft_threshold(x @ y, lam) / float(x @ x)


lasso_weight = Check(
    inputs=_one_feature,
    right=_lasso_weight,
    mistakes={
        "This is the least-squares weight: λ has not been used.": lambda x, y, lam: x @ y / (x @ x),
        "This is the ridge weight. The L¹ penalty changes the numerator, not the denominator.": (
            lambda x, y, lam: x @ y / (x @ x + lam)
        ),
        "This is right only if Σx² = 1. Divide by Σx².": (lambda x, y, lam: _soft_threshold(x @ y, lam)),
        "You thresholded after dividing by Σx². Threshold Σxy, and then divide.": (
            lambda x, y, lam: _soft_threshold(x @ y / (x @ x), lam)
        ),
        "The weight must stop at zero when |Σxy| ≤ λ. Yours passes through it.": (
            lambda x, y, lam: (x @ y - lam * np.sign(x @ y)) / (x @ x)
        ),
        "This formula holds only for w > 0. There are two more cases.": (
            lambda x, y, lam: (x @ y - lam) / (x @ x)
        ),
        "The sign is lost: the weight has the sign of Σxy.": lambda x, y, lam: abs(_lasso_weight(x, y, lam)),
        "This is hard thresholding. A weight that is kept must also move toward zero.": (
            lambda x, y, lam: x @ y / (x @ x) if abs(x @ y) > lam else 0.0
        ),
        "The threshold is halved. The ½ in the cost cancels when you differentiate.": (
            lambda x, y, lam: _lasso_weight(x, y, lam / 2)
        ),
        "The threshold is multiplied by N. Our cost is a sum, not a mean.": (
            lambda x, y, lam: _lasso_weight(x, y, len(y) * lam)
        ),
    },
    forbidden=[
        "cvxpy.Problem.solve",
        "sklearn.ElasticNet.fit",
        "sklearn.Lars.fit",
        "sklearn.lars_path",
        "sklearn.lasso_path",
    ],
    advice="Check all three cases: w > 0 when Σxy > λ, w < 0 when Σxy < -λ, and otherwise w = 0.",
    remark="The weight is exactly zero whenever |Σxy| ≤ λ.",
)


def _noise_and_prior(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"Phi": np.array([[1.0, 0], [1, 1], [1, 3]]), "y": np.array([1.0, 2, 6]), "sigma": 3.0, "tau": 2.0}
    for n, d in [(5, 3), (2, 4), (4, 4), (6, 1)]:
        narrow = round(float(rng.uniform(0.3, 0.8)), 1)
        wide = round(float(rng.uniform(1.3, 3)), 1)
        sigma, tau = (narrow, wide) if n % 2 == 1 else (wide, narrow)
        Phi = rng.normal(size=(n, d)).round(1)
        y = rng.normal(0, 3, size=n).round(1)
        yield {"Phi": Phi, "y": y, "sigma": sigma, "tau": tau}


def _ridge(strength: Callable[[float, float], float], penalize_bias: bool = True) -> Callable[..., Array]:
    """An answer that fits ridge regression with λ = strength(σ, τ)."""
    return lambda Phi, y, sigma, tau: fit_least_squares(Phi, y, strength(sigma, tau), penalize_bias).w


map_weights = Check(
    inputs=_noise_and_prior,
    right=_ridge(lambda sigma, tau: sigma**2 / tau**2),
    mistakes={
        "This is the maximum-likelihood estimate: the prior has not been used.": _ridge(lambda *_: 0),
        "λ is a ratio of variances, so square σ and τ.": _ridge(lambda sigma, tau: sigma / tau),
        "The ratio is inverted: more noise must give a larger λ.": (
            _ridge(lambda sigma, tau: tau**2 / sigma**2)
        ),
        "σ has not been used. Multiply the whole objective by σ².": _ridge(lambda sigma, tau: 1 / tau**2),
        "τ is not squared. The prior's variance is τ².": _ridge(lambda sigma, tau: sigma**2 / tau),
        "σ is not squared. The noise's variance is σ².": _ridge(lambda sigma, tau: sigma / tau**2),
        "λ is halved. The ½ in the prior is the ½ in the penalty.": (
            _ridge(lambda sigma, tau: sigma**2 / (2 * tau**2))
        ),
        "You did not penalize the first weight. Here every weight has the prior.": (
            _ridge(lambda sigma, tau: sigma**2 / tau**2, penalize_bias=False)
        ),
    },
    advice="Multiply the objective by σ², and compare it with the ridge objective to find λ.",
    remark="With a Gaussian prior, the MAP estimate is ridge regression with λ = σ²/τ².",
)
