"""The appendix's derivations against SciPy's distributions, and the claims of its model answers."""

import numpy as np
import pytest
from practice.argued import by_case, explains
from practice.solvers import derivative, gradient
from scipy.optimize import brentq
from scipy.special import expit, gammaln, logit
from scipy.stats import bernoulli, norm, poisson
from sklearn.linear_model import LogisticRegression

from course_practice.bank import appendix_arguments as lesson


def curvature(f, at):
    return derivative(lambda z: derivative(f, z), at)


def slopes(loss, z):
    return {
        r"\ell": loss(z),
        r"\partial \ell / \partial z": derivative(loss, z),
        r"\partial^2 \ell / \partial z^2": curvature(loss, z),
    }


def counts(rng):
    w, phi = rng.uniform(-1, 1, (2, 3))
    y, z = rng.integers(5), w @ phi

    def loss(z):
        return -poisson.logpmf(y, np.exp(z)) - gammaln(y + 1)

    symbols = {"w": w, r"\phi": phi, "y": y, "z": z, r"\mu": np.exp(z)}
    return symbols | slopes(loss, z) | {r"\nabla_w \ell": gradient(lambda w: loss(w @ phi), w)}


def squared_error(rng):
    def loss(z):
        return expit(z) ** 2 / 2

    z, turn = rng.normal(), brentq(lambda z: curvature(loss, z), -3, 3)
    return slopes(loss, z) | {"p": expit(z), r"p^\ast": expit(turn)}


def weighted_classes(rng):
    q, c, z = rng.uniform(0.1, 0.9), rng.uniform(2, 5), rng.normal()

    def loss(z):
        return -bernoulli.logpmf([1, 0], expit(z)) @ [c * q, 1 - q]

    best = brentq(lambda z: derivative(loss, z), -6, 6)
    return slopes(loss, z) | {"q": q, "c": c, "p": expit(z), r"z^\ast": best, r"p^\ast": expit(best)}


def two_bell_curves(rng):
    (a, b), q, x = rng.normal(size=2), rng.uniform(0.1, 0.9), rng.normal(size=5)
    f, g = norm.pdf(x, a), norm.pdf(x, b)
    logits = logit(q * f / (q * f + (1 - q) * g))
    w = np.polyfit(x, logits, 1)[::-1]
    assert w[0] + w[1] * x == pytest.approx(logits)
    return {"a": a, "b": b, "q": q, "x": x[0], "r": np.log(f / g)[0], "w": dict(enumerate(w))}


test_a_changed_likelihood = by_case(
    lesson.change_the_likelihood, counts, squared_error, weighted_classes, two_bell_curves
)


def cost(z, y):
    return np.sum(np.logaddexp(0, z) - y * z)


def overlapping(rng):
    x = rng.uniform(0, 10, 60)
    return x, rng.uniform(size=60) < expit(x - 5)


@explains(lesson.explain_logistic_regression, "growing weights")
def test_longer_separating_weights_always_lower_the_cost_but_not_the_objective(rng):
    x, sizes = rng.normal(size=20), 2.0 ** np.arange(7)
    costs = np.array([cost(w * x, x > 0) for w in sizes])
    assert np.all(np.diff(costs) < 0)
    assert 0 < np.argmin(costs + 0.1 / 2 * sizes**2) < 6


@explains(lesson.explain_logistic_regression, "odds and probability")
def test_doubled_odds_double_only_a_small_probability(rng):
    assert expit(logit(1 / 2) + np.log(2)) == pytest.approx(2 / 3)
    assert expit(logit(0.01) + np.log(2)) == pytest.approx(0.02, rel=0.02)


@explains(lesson.explain_logistic_regression, "slow descent")
def test_standardizing_evens_out_the_curvatures(rng):
    x, y = overlapping(rng)
    p = LogisticRegression().fit(x[:, None], y).predict_proba(x[:, None])[:, 1]

    def ratio_of_curvatures(x):
        Phi = np.column_stack([np.ones(60), x])
        return np.linalg.cond(Phi.T @ np.diag(p * (1 - p)) @ Phi)

    assert ratio_of_curvatures(1000 + x) > 1e9
    assert ratio_of_curvatures((x - x.mean()) / x.std()) < 10


@explains(lesson.explain_logistic_regression, "different weights")
def test_weight_can_move_between_two_units_of_one_length(rng):
    inches, y = overlapping(rng)
    Phi, w = np.column_stack([np.ones(60), inches, 2.54 * inches]), rng.normal(size=3)
    assert cost(Phi @ (w + [0, 2.54, -1]), y) == pytest.approx(cost(Phi @ w, y))
