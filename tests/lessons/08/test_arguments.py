"""Lesson 8's derivations against Lagrangians minimized numerically, and the claims of its model answers."""

from math import comb

import numpy as np
import pytest
from numpy.linalg import norm
from practice.argued import by_case, explains
from practice.solvers import derivative, gradient, quadratic_argmin
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from course_practice.bank import lesson08_arguments as lesson

N = 4
LABELS = np.resize([-1, 1], N)


def points(rng):
    Phi, alpha = rng.normal(size=(N, 2)), rng.uniform(0.2, 2, N)
    symbols = {"n": range(1, N + 1), "N": N, r"\phi": Phi, "y": LABELS, r"\alpha": alpha}
    return Phi, alpha, symbols | {"v": alpha * LABELS @ Phi}


def squared_slack(rng):
    Phi, alpha, symbols = points(rng)
    C, w, xi = rng.uniform(0.5, 3), rng.normal(size=2), rng.uniform(size=N)

    def shortfall(w, xi):
        return (1 - xi) - LABELS * (Phi @ w)

    def L(both):
        w, xi = both[:2], both[2:]
        return w @ w / 2 + C / 2 * xi @ xi + alpha @ shortfall(w, xi)

    slopes = gradient(L, np.r_[w, xi])
    symbols |= {r"\nabla_w L": slopes[:2], r"\partial L / \partial \xi": slopes[2:]}
    return symbols | {"C": C, "w": w, r"\xi": xi, "h": shortfall(w, xi), "g": L(quadratic_argmin(L, 2 + N))}


def penalized_bias(rng):
    Phi, alpha, symbols = points(rng)
    lam, b = rng.uniform(0.5, 3, 2)
    u, new = alpha @ LABELS, rng.normal(size=2)

    def L(both):
        w, b = both[:2], both[2]
        return w @ w / 2 + lam / 2 * b**2 + alpha @ (1 - LABELS * (Phi @ w + b))

    best = quadratic_argmin(L, 3)
    symbols[r"\partial L / \partial b"] = gradient(L, np.array([1, 1, b]))[2]
    symbols[r"\min_b (\tfrac{\lambda}{2} b^2 - b u)"] = lam / 2 * best[2] ** 2 - best[2] * u
    symbols |= {"x": Phi}
    symbols |= {r"\lambda": lam, "b": b, "u": u, "g": L(best), "z": best @ np.r_[new, 1]}
    return symbols | {"k": lambda point, _: point @ new}  # in k(x_n, x), the second is the new point


def enclosing_ball(rng):
    Phi, alpha, symbols = points(rng)
    t, c = rng.uniform(1.5, 3), rng.normal(size=2)

    def L(t, c, alpha):
        return t + alpha @ (norm(Phi - c, axis=1) ** 2 - t)

    anywhere = symbols | {"t": t, "c": c, "L": L(t, c, alpha)}
    anywhere[r"\partial L / \partial t"] = derivative(lambda t: L(t, c, alpha), t)
    shares = alpha / alpha.sum()
    center = quadratic_argmin(lambda c: L(t, c, shares), 2)
    at_best = symbols | {r"\alpha": shares, "c": center, "g": L(t, center, shares)}
    at_best |= {"K": Phi @ Phi.T, "m": symbols["n"]}
    return [anywhere, anywhere, at_best, at_best]


def smallest_correction(rng):
    phi, u = rng.normal(size=(2, 3))
    y, alpha = -np.sign(u @ phi), rng.uniform(0.5, 2)

    def L(w, alpha):
        return norm(w - u) ** 2 / 2 + alpha * (1 - y * w @ phi)

    def best_weights(alpha):
        return quadratic_argmin(lambda w: L(w, alpha), 3)

    w = best_weights(alpha)
    (best_alpha,) = quadratic_argmin(lambda alpha: -L(best_weights(*alpha), *alpha), 1)
    assert y * best_weights(best_alpha) @ phi == pytest.approx(1)
    symbols = {r"\phi": phi, "u": u, "y": y, "s": y * u @ phi, r"\alpha": alpha, "w": w}
    return symbols | {"L": L(w, alpha), "g": L(w, alpha), r"\alpha^\ast": best_alpha}


test_a_dual = by_case(
    lesson.derive_a_dual, squared_slack, penalized_bias, enclosing_ball, smallest_correction
)


@explains(lesson.explain_kernels, "infinitely many features")
def test_the_support_vectors_and_their_multipliers_give_every_score(rng):
    X, new = rng.normal(size=(2, 40, 2))
    fit = SVC(gamma=1).fit(X, norm(X, axis=1) > 1)
    scores = rbf_kernel(new, fit.support_vectors_, gamma=1) @ fit.dual_coef_[0] + fit.intercept_
    assert scores == pytest.approx(fit.decision_function(new))


@explains(lesson.explain_kernels, "huge gamma")
def test_a_huge_gamma_memorizes_any_labels_and_gives_new_points_the_bias(rng):
    X, new = rng.normal(size=(2, 200, 2))
    y = rng.choice([-1, 1], 200)
    fit = SVC(gamma=1e6, C=10).fit(X, y)
    assert fit.score(X, y) == 1 and len(fit.support_) == 200
    assert np.mean(np.isclose(fit.decision_function(new), fit.intercept_)) > 0.95


@explains(lesson.explain_kernels, "not a kernel")
def test_a_positive_symmetric_matrix_need_not_be_positive_semidefinite(rng):
    K, u = np.array([[1, 2], [2, 1]]), np.array([1, -1])
    assert u @ K @ u == -2


@explains(lesson.explain_kernels, "primal or dual")
def test_the_two_tasks_have_66_and_half_a_million_features(rng):
    assert comb(10 + 2, 2) == 66
    assert comb(1000 + 2, 2) == pytest.approx(500_000, rel=0.01)
