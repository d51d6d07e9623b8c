"""Lesson 3's derivations against numerical derivatives and minima, and the claims of its model answers."""

import numpy as np
import pytest
from numpy.linalg import matrix_rank, norm
from practice.argued import by_case, explains
from practice.latex import OUTCOMES
from practice.solvers import derivative, every_noise, gradient, least_squares, quadratic_argmin
from scipy.optimize import brentq
from sklearn.linear_model import QuantileRegressor, Ridge
from sklearn.preprocessing import scale

from course_practice.bank import lesson03_arguments as lesson


def objective(Phi, y, lam):
    return lambda w: norm(y - Phi @ w) ** 2 / 2 + lam * norm(w) ** 2 / 2


def ridge(Phi, y, lam):
    return quadratic_argmin(objective(Phi, y, lam), Phi.shape[1])


def problem(rng, shape=(6, 3)):
    Phi, y, lam = rng.normal(size=shape), rng.normal(size=shape[0]), rng.uniform(0.5, 3)
    return Phi, y, lam, {r"\Phi": Phi, "y": y, r"\lambda": lam, "I": np.eye(3)}


def penalized(rng, R):
    """The symbols at random weights, and at the minimum."""
    Phi, y, lam, symbols = problem(rng)

    def J(w):
        return objective(Phi, y, 0)(w) + lam * R(w, Phi)

    w = rng.normal(size=3)
    symbols |= {"w": w, "R": R(w, Phi), r"\nabla R": gradient(lambda w: R(w, Phi), w)}
    symbols |= {r"\nabla J": gradient(J, w), "u": least_squares(Phi, y)}
    return symbols, symbols | {"w": quadratic_argmin(J, 3)}


def differences_of_weights(rng):
    anywhere, best = penalized(rng, lambda w, _: np.sum(np.diff(w) ** 2) / 2)
    B = {"B": np.diff(np.eye(3), axis=0)}
    return [anywhere | B] * 3 + [best | B]


def toward_old_weights(rng):
    u = rng.normal(size=3)
    anywhere, best = penalized(rng, lambda w, _: norm(w - u) ** 2 / 2)
    return [symbols | {"u": u} for symbols in [anywhere, best, best]]


def small_predictions(rng):
    anywhere, best = penalized(rng, lambda w, Phi: norm(Phi @ w) ** 2 / 2)
    return [anywhere, best, best]


def one_number_per_point(rng):
    Phi, y, lam, symbols = problem(rng, (3, 6))
    J = objective(Phi, y, lam)
    alpha = rng.normal(size=3)
    symbols |= {"K": Phi @ Phi.T, r"\alpha": alpha, "w": Phi.T @ alpha, "J": J(Phi.T @ alpha)}
    symbols[r"\nabla_\alpha J"] = gradient(lambda alpha: J(Phi.T @ alpha), alpha)
    best = least_squares(Phi.T, ridge(Phi, y, lam))
    assert Phi.T @ best == pytest.approx(ridge(Phi, y, lam))
    return [symbols] * 3 + [symbols | {r"\alpha": best}]


test_a_penalized_fit = by_case(
    lesson.derive_a_penalized_fit,
    differences_of_weights,
    toward_old_weights,
    small_predictions,
    one_number_per_point,
)


def strength_of(w, Phi, y):
    """The λ whose ridge weights are w."""
    lam = brentq(lambda lam: norm(ridge(Phi, y, lam)) - norm(w), 0, 1000)
    assert ridge(Phi, y, lam) == pytest.approx(w)
    return lam


def mixed_features(rng):
    Phi, y, lam, symbols = problem(rng)
    T = rng.normal(size=(3, 3))
    v = ridge(Phi @ T, y, lam)
    return symbols | {"T": T, "v": v, "u": T @ v}


def copied_data(rng):
    Phi, y, lam, symbols = problem(rng)
    K = rng.integers(2, 5)
    Psi, t = np.tile(Phi, (K, 1)), np.tile(y, K)
    w = ridge(Psi, t, lam)
    return symbols | {"K": K, r"\Psi": Psi, "t": t, "w": w, r"\mu": strength_of(w, Phi, y)}


def made_up_points(rng):
    Phi, y, lam, symbols = problem(rng)
    w, c = rng.normal(size=3), rng.uniform(0.5, 3)

    def residuals(c):
        return np.r_[y, 0, 0, 0] - np.vstack([Phi, c * np.eye(3)]) @ w

    symbols |= {"w": w, "c": c, "r": residuals(c)[-3:], "C": norm(residuals(c)) ** 2 / 2}
    equal = brentq(lambda c: norm(residuals(c)) ** 2 / 2 - objective(Phi, y, lam)(w), 0, 10)
    return [symbols, symbols, symbols | {"c": equal}]


def noisy_features(rng):
    Phi, y, _, _ = problem(rng)
    w, sigma = rng.normal(size=3), rng.uniform(0.3, 1)
    noise = every_noise(sigma, 3)
    outcomes = [{r"\varepsilon": each, "L": (y[0] - w @ (Phi[0] + each)) ** 2 / 2} for each in noise]
    best = quadratic_argmin(lambda w: np.mean([objective(Phi + each, y, 0)(w) for each in noise]), 3)
    symbols = {OUTCOMES: outcomes, "w": w, "r": y[0] - w @ Phi[0], r"\sigma": sigma, "j": range(1, 4)}
    return symbols | {"N": len(y), r"\lambda": strength_of(best, Phi, y)}


test_ridge_on_changed_data = by_case(
    lesson.derive_ridge_on_changed_data, mixed_features, copied_data, made_up_points, noisy_features
)


def descend(J, w, eta, steps, decay=0):
    for _ in range(steps):
        w = (1 - decay) * w - eta * gradient(J, w)
    return w


def largest_learning_rate(rng):
    x, y, lam, symbols = problem(rng, (4, 1))
    J = objective(x, y, lam)
    w = rng.normal(size=1)
    outcomes = [{r"\eta": eta, "w'": descend(J, w, eta, 1)} for eta in np.geomspace(0.03, 3, 25)]
    symbols |= {"x": x, "n": range(1, 5), "S": norm(x) ** 2, "w": w, "u": ridge(x, y, lam)}
    return symbols | {OUTCOMES: outcomes, "dJ / dw": gradient(J, w)}


def stopping_early(rng):
    x, y, lam, symbols = problem(rng, (4, 1))
    x = x / norm(x)
    eta, k = rng.uniform(0.1, 0.5), rng.integers(2, 5)
    w_k, w_next = (descend(objective(x, y, 0), np.zeros(1), eta, steps) for steps in [k, k + 1])
    symbols |= {r"\eta": eta, "k": k, "u": least_squares(x, y), "w": ridge(x, y, lam)}
    symbols |= {"w_k": w_k, "w_{k+1}": w_next}
    return [symbols] * 3 + [symbols | {r"\lambda": strength_of(w_k, x, y)}]


def fixed_decay(rng):
    Phi, y, _, symbols = problem(rng)
    E = objective(Phi, y, 0)
    eta, delta = rng.uniform(0.02, 0.05), rng.uniform(0.2, 0.4)
    w = descend(E, np.zeros(3), eta, 100, delta)
    symbols |= {r"\eta": eta, r"\delta": delta, "w": w, r"\nabla E": gradient(E, w)}
    return symbols | {r"\lambda": strength_of(w, Phi, y)}


def best_step(rng):
    Phi, y, lam, _ = problem(rng)
    J = objective(Phi, y, lam)
    w, eta = rng.normal(size=3), rng.uniform(0.1, 0.5)
    g = gradient(J, w)

    def F(eta):
        return J(w - eta * g) - J(w)

    symbols = {"g": g, "Q": lambda v: norm(Phi @ v) ** 2 + lam * norm(v) ** 2}
    symbols |= {r"\eta": eta, "F": F(eta), r"dF / d\eta": derivative(F, eta)}
    return [symbols, symbols, symbols | {r"\eta": quadratic_argmin(F, 1)}]


test_where_descent_goes = by_case(
    lesson.derive_where_descent_goes, largest_learning_rate, stopping_early, fixed_decay, best_step
)


@explains(lesson.explain_the_penalty, "penalty in validation")
def test_the_whole_objective_can_prefer_the_fit_that_predicts_worse(rng):
    Phi, y, y_val = np.ones((1, 1)), np.array([4]), np.array([2.9])
    plain, regularized = ridge(Phi, y, 0), ridge(Phi, y, 1)
    assert objective(Phi, y_val, 0)(regularized) < objective(Phi, y_val, 0)(plain)
    assert objective(Phi, y_val, 1)(regularized) > objective(Phi, y_val, 0)(plain)


@explains(lesson.explain_the_penalty, "income in two units")
def test_income_in_millions_is_almost_ignored_unless_it_is_standardized(rng):
    dollars = rng.normal([40, 50_000], [10, 10_000], (100, 2))
    millions = dollars / [1, 1e6]
    y = dollars @ [20, 0.3]
    assert Ridge().fit(dollars, y).coef_[1] == pytest.approx(0.3, rel=0.01)
    assert abs(Ridge().fit(millions, y).coef_[1] / 1e6) < 0.01
    assert scale(millions) == pytest.approx(scale(dollars))


@explains(lesson.explain_the_penalty, "more weights than points")
def test_any_penalty_makes_the_matrix_invertible(rng):
    Phi = rng.normal(size=(20, 100))
    assert [matrix_rank(Phi.T @ Phi + lam * np.eye(100)) for lam in [0, 1e-6, 1]] == [20, 100, 100]


@explains(lesson.explain_the_penalty, "outlier and penalty")
def test_no_strength_mends_an_outlier_and_the_absolute_loss_does(rng):
    x = np.linspace(0, 1, 30)[:, None]
    truth = 9.5 * x[:, 0]
    y = np.r_[truth[:-1], 950]
    for lam in np.geomspace(1e-3, 1e6, 10):
        assert np.abs(Ridge(lam).fit(x, y).predict(x) - truth).mean() > 20
    assert QuantileRegressor(alpha=0).fit(x, y).predict(x) == pytest.approx(truth, abs=1e-6)


@explains(lesson.explain_the_penalty, "training error rose")
def test_no_penalty_lowers_the_training_error(rng):
    for _ in range(5):
        Phi, y, lam, _ = problem(rng)
        assert norm(y - Phi @ ridge(Phi, y, lam)) > norm(y - Phi @ least_squares(Phi, y))
