"""Lesson 11's derivations against SciPy's densities and scikit-learn, and the claims of its model answers."""

import numpy as np
import pytest
from practice.argued import by_case, explains
from practice.solvers import derivative, gradient, quadratic_argmin
from scipy.stats import laplace, norm
from sklearn.linear_model import ElasticNet, Lasso, Ridge

from course_practice.bank import lesson11_arguments as lesson

N = 5


def negative_log(density, x, mean, scale):
    """Without its constant, so that it is 0 at the mean."""
    return np.sum(density.logpdf(mean, mean, scale) - density.logpdf(x, mean, scale))


def elastic_net(rng):
    a, lam, mu, w = rng.uniform(0.2, 2, 4)

    def J(w):
        return (w - a) ** 2 / 2 + lam * abs(w) + mu / 2 * w**2

    fit = ElasticNet(lam + mu, l1_ratio=lam / (lam + mu), fit_intercept=False, tol=1e-12).fit([[1]], [a])
    symbols = {"a": a, r"\lambda": lam, r"\mu": mu, r"w^\ast": fit.coef_}
    return [symbols | {"w": at, "J'": derivative(J, at)} for at in [-w, w]] + [symbols]


def prior_with_a_mean(rng):
    Phi, y = rng.normal(size=(N, 3)), rng.normal(size=N)
    (w, u), (sigma, tau) = rng.normal(size=(2, 3)), rng.uniform(0.5, 3, 2)

    def J(w):
        return sigma**2 * (negative_log(norm, y, Phi @ w, sigma) + negative_log(norm, w, u, tau))

    lam = (2 * J(w) - np.sum((y - Phi @ w) ** 2)) / np.sum((w - u) ** 2)
    symbols = {r"\Phi": Phi, "y": y, "w": w, "u": u, r"\sigma": sigma, r"\tau": tau, "I": np.eye(3)}
    symbols |= {"R": negative_log(norm, w, u, tau), r"\lambda": lam}
    return symbols | {r"\nabla J": gradient(J, w), r"w^\ast": quadratic_argmin(J, 3)}


def unequal_noise(rng):
    y, sigma = rng.uniform(0.5, 3, (2, N))
    w, tau = rng.uniform(0.5, 3, 2)

    def J(w):
        return negative_log(norm, y, w, sigma) + negative_log(norm, w, 0, tau)

    symbols = {"n": range(1, N + 1), "N": N, "y": y, r"\sigma": sigma, r"\tau": tau, "w": w}
    return symbols | {"J": J(w), "J'(w)": derivative(J, w), r"w^\ast": quadratic_argmin(J, 1)}


def laplace_noise(rng):
    r, w = rng.normal(size=N), rng.normal(size=3)
    s, tau = rng.uniform(0.6, 3, 2)
    loss, penalty = negative_log(laplace, r, 0, s), negative_log(norm, w, 0, tau)
    lam = (penalty / (w @ w / 2)) / (loss / np.abs(r).sum())  # the ratio of the two terms' factors
    symbols = {"n": range(1, N + 1), "j": range(1, 4), "N": N, "r": r, "w": w, "s": s, r"\tau": tau}
    return symbols | {"A": -laplace.logpdf(r, 0, s).sum(), "J": loss + penalty, r"\lambda": lam}


test_a_penalized_estimate = by_case(
    lesson.derive_a_penalized_estimate, elastic_net, prior_with_a_mean, unequal_noise, laplace_noise
)


@explains(lesson.explain_penalties_and_priors, "exact zeros")
def test_a_weight_is_zero_when_the_cost_s_slope_is_below_lambda(rng):
    X, y = rng.normal(size=(30, 10)), rng.normal(size=30)
    lam = 0.8 * abs(X.T @ y).max()  # just below the steepest slope at w = 0, so that not every weight is 0
    w = Lasso(lam / 30, fit_intercept=False, tol=1e-12).fit(X, y).coef_
    slopes = gradient(lambda w: np.sum((y - X @ w) ** 2) / 2, w)
    assert 0 < np.sum(w == 0) < 10
    assert np.array_equal(w == 0, abs(slopes) < lam - 1e-6)
    assert np.all(Ridge(lam).fit(X, y).coef_ != 0)


@explains(lesson.explain_penalties_and_priors, "dropped feature")
def test_the_sample_decides_which_of_two_correlated_features_is_dropped(rng):
    dropped = set()
    for _ in range(20):
        cause = rng.normal(size=50)
        X = cause[:, None] + rng.normal(0, 0.05, (50, 2))
        w = Lasso(0.3, max_iter=100_000).fit(X, cause + rng.normal(size=50)).coef_
        dropped.add(tuple(np.flatnonzero(w == 0)))
    assert {(0,), (1,)} <= dropped


@explains(lesson.explain_penalties_and_priors, "fading prior")
def test_the_same_lambda_shrinks_less_with_more_points(rng):
    x = rng.normal(size=(1000, 1))
    few, more, many = (Ridge(5).fit(x[:n], x[:n, 0]).coef_.item() for n in [10, 100, 1000])
    assert few < more < many == pytest.approx(1, abs=0.01)


@explains(lesson.explain_penalties_and_priors, "zero is not certain")
def test_a_posterior_that_peaks_at_zero_has_another_mean_and_lies_on_both_sides(rng):
    w = np.arange(-800, 801) / 100
    posterior = norm.pdf(0.8, w) * laplace.pdf(w)
    assert w[posterior.argmax()] == 0
    assert np.average(w, weights=posterior) > 0.2
    assert 0.1 < np.average(w < 0, weights=posterior) < 0.5
