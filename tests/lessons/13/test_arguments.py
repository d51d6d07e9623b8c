"""Lesson 13's derivations against scikit-learn's fits and refits, and the claims of its model answers."""

import numpy as np
import pytest
from numpy.linalg import norm
from practice.argued import by_case, explains
from practice.solvers import gradient, least_squares, quadratic_argmin
from scipy.interpolate import make_smoothing_spline
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge

from course_practice.bank import lesson13_arguments as lesson

N = 4


def more_features_than_points(rng):
    Phi, y, lam = rng.normal(size=(N, 6)), rng.normal(size=N), rng.uniform(1.5, 3)
    return Phi, y, lam, {r"\Phi": Phi, "y": y, r"\lambda": lam, "K": Phi @ Phi.T, "I": np.eye(N)}


def ridge(Phi, y, lam):
    return Ridge(lam, fit_intercept=False).fit(Phi, y)


def hat_matrix(Phi, lam):
    """Column m holds the predictions when target m is 1 and the others are 0."""
    return ridge(Phi, np.eye(len(Phi)), lam).predict(Phi)


def unpenalized_bias(rng):
    Phi, y, lam, symbols = more_features_than_points(rng)
    fit = Ridge(lam).fit(Phi, y)
    symbols |= {"b": fit.intercept_, "r": y - fit.predict(Phi), r"\alpha": least_squares(Phi.T, fit.coef_)}
    return symbols | {"u": np.ones(N), "A": Phi @ Phi.T + lam * np.eye(N)}


def weighted_kernel_ridge(rng):
    Phi, y, lam, symbols = more_features_than_points(rng)
    c, w = rng.uniform(0.5, 3, N), rng.normal(size=6)

    def J(w):
        return c @ (y - Phi @ w) ** 2 / 2 + lam / 2 * w @ w

    best = quadratic_argmin(J, 6)
    symbols["C"] = np.diag(c)
    at_best = symbols | {"w": best, r"\alpha": least_squares(Phi.T, best)}
    return [symbols | {"w": w, r"\nabla J": gradient(J, w)}, at_best, at_best]


def degrees_of_freedom(rng):
    d, lam = rng.uniform(0.5, 5, 3), rng.uniform(1.5, 3)
    Phi = np.linalg.qr(rng.normal(size=(N, 3)))[0] * np.sqrt(d)
    symbols = {"j": range(1, 4), r"\Phi": Phi, "d": d, r"\lambda": lam}
    return symbols | {"A": Phi.T @ Phi + lam * np.eye(3), "H": hat_matrix(Phi, lam)}


def one_point_left_out(rng):
    Phi, y, lam, _ = more_features_than_points(rng)
    y_hat = ridge(Phi, y, lam).predict(Phi)
    v = ridge(Phi[1:], y[1:], lam).predict(Phi[:1])
    return {"n": 1, "y": y, r"\hat y": y_hat, "r": y - y_hat, "v": v, "H": hat_matrix(Phi, lam)}


test_a_hat_or_gram_matrix = by_case(
    lesson.derive_with_hat_or_gram_matrix,
    unpenalized_bias,
    weighted_kernel_ridge,
    degrees_of_freedom,
    one_point_left_out,
)


@explains(lesson.explain_many_features, "counting weights")
def test_a_smoothing_spline_s_degrees_of_freedom_fall_from_its_points_to_two(rng):
    x = np.arange(20.0)
    traces = [
        sum(make_smoothing_spline(x, unit, lam=lam)(at) for at, unit in zip(x, np.eye(20)))
        for lam in [1e-6, 1e7]
    ]
    assert traces == pytest.approx([20, 2], abs=0.01)


@explains(lesson.explain_many_features, "far from the data")
def test_kernel_ridge_falls_to_zero_far_from_a_rising_series(rng):
    x = np.linspace(0, 1, 20)[:, None]
    fit = KernelRidge(alpha=1e-4, kernel="rbf", gamma=5).fit(x, 3 + x[:, 0])
    assert fit.predict([[1], [10]]) == pytest.approx([4, 0], abs=0.02)


@explains(lesson.explain_many_features, "representer")
def test_dropping_the_perpendicular_part_keeps_the_scores_and_shortens_the_weights(rng):
    Phi, w = rng.normal(size=(20, 500)), rng.normal(size=500)
    in_span = Phi.T @ least_squares(Phi.T, w)
    assert Phi @ in_span == pytest.approx(Phi @ w)
    assert norm(in_span) < norm(w)


@explains(lesson.explain_many_features, "past the peak")
def test_the_second_descent_depends_on_the_features_and_a_small_model_usually_does_better(rng):
    new = np.linspace(0, 1, 200)

    def error(x, y, count, fading):
        j = np.arange(count)
        Phi, new_Phi = (np.cos(np.pi * np.outer(at, j)) / np.maximum(j, 1) ** fading for at in [x, new])
        return norm(new_Phi @ least_squares(Phi, y) - np.sin(2 * np.pi * new))

    errors = []
    for x in rng.uniform(size=(15, 30)):
        y = np.sin(2 * np.pi * x) + rng.normal(0, 0.3, 30)
        errors.append([error(x, y, *model) for model in [(6, 1), (600, 1), (600, 0), (30, 1)]])
    small, many_fading, many_alike, at_the_peak = np.median(errors, axis=0)
    assert small < many_fading < many_alike < at_the_peak
