"""Lesson 7's derivations against numerical derivatives and minima, and the claims of its model answers."""

import numpy as np
import pytest
from numpy.linalg import norm
from practice.argued import by_case, explains
from practice.solvers import derivative, gradient, separable, svm
from scipy.optimize import brentq
from scipy.stats import norm as normal
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import hinge_loss

from course_practice.bank import lesson07_arguments as lesson

N = 6
LABELS = np.resize([-1, 1], N)


def least_slack(s):
    return np.clip(1 - s, 0, None)


def squared_slack(rng):
    X, w = rng.normal(size=(N, 2)), rng.normal(size=2)
    b, C = rng.uniform(0.5, 2, 2)
    s = LABELS * (X @ w + b)

    def J(w, b):
        return w @ w / 2 + C * norm(least_slack(LABELS * (X @ w + b))) ** 2

    symbols = {"n": range(1, N + 1), "x": X, "y": LABELS, "w": w, "b": b, "C": C, "s": s}
    symbols[r"\xi"] = least_slack(s)
    symbols[r"\partial (\xi_n^2) / \partial s"] = derivative(lambda s: least_slack(s) ** 2, s)
    symbols[r"\nabla_w J"] = gradient(lambda w: J(w, b), w)
    symbols[r"\partial J / \partial b"] = derivative(lambda b: J(w, b), b)
    return symbols


def another_margin(rng):
    X, w = rng.normal(size=(N, 2)), rng.normal(size=2)
    b, C, m = rng.uniform(1.5, 3, 3)
    z = X @ w + b
    xi, eta = np.maximum(0, m - LABELS * z), least_slack(LABELS * z / m)
    J, u = w @ w / 2 + C * xi.sum(), w / m
    # The penalty at which the usual objective is the same multiple of J as its first term is of J's.
    usual_C = brentq(lambda C: (u @ u / 2 + C * eta.sum()) / J - (u @ u) / (w @ w), 0, 100)
    return {"n": range(1, N + 1), r"\xi": xi, r"\eta": eta, "m": m, "u": u, "J": J, "C": C, "C'": usual_C}


def expected_hinge_loss(rng):
    p, z = rng.uniform(0.6, 0.9), rng.uniform(-0.9, 0.9)

    def h(z):
        return p * least_slack(z) + (1 - p) * least_slack(-z)

    return {
        "p": p,
        "z": z,
        "h": h,
        "h'(z)": derivative(h, z),
        r"z^\ast": min(np.arange(-300, 300) / 100, key=h),
    }


def unequal_costs(rng):
    a, c = rng.uniform(0.5, 3, 2)
    losses = np.array([[0, a], [c, 0]])  # a row for each prediction and a column for each label: +1, -1
    p = rng.uniform()
    A, B = losses @ [p, 1 - p]
    t = brentq(lambda p: np.diff(losses @ [p, 1 - p]).item(), 0, 1)
    return {"a": a, "c": c, "p": p, "A": A, "B": B, "t": t}


test_a_changed_loss = by_case(
    lesson.change_the_soft_margin, squared_slack, another_margin, expected_hinge_loss, unequal_costs
)


def clusters(rng, n, distance):
    y = np.resize([-1, 1], n)
    return rng.normal(size=(n, 2)) + np.outer(y, [distance / 2, 0]), y


@explains(lesson.explain_the_soft_margin, "distant points")
def test_only_logistic_regression_notices_a_point_beyond_the_margin(rng):
    X, y = clusters(rng, 20, 2)
    w, b = svm(X, y, C=1)
    before = LogisticRegression(tol=1e-10).fit(X, y).coef_
    beyond = np.flatnonzero(y * (X @ w + b) > 1.01)
    assert len(beyond) > 3
    for point in beyond:
        rest = np.delete(X, point, axis=0), np.delete(y, point)
        assert svm(*rest, C=1)[0] == pytest.approx(w, abs=1e-5)
        assert LogisticRegression(tol=1e-10).fit(*rest).coef_ != pytest.approx(before, abs=1e-4)


@explains(lesson.explain_the_soft_margin, "wrong remedy")
def test_a_smaller_slack_penalty_gives_shorter_weights_and_more_slack(rng):
    X, y = clusters(rng, 20, 2)
    (weak, weak_bias), (strong, strong_bias) = svm(X, y, C=10), svm(X, y, C=0.1)
    assert norm(strong) < norm(weak)
    assert hinge_loss(y, X @ strong + strong_bias) > hinge_loss(y, X @ weak + weak_bias)


@explains(lesson.explain_the_soft_margin, "separable but misclassified")
def test_a_narrow_gap_is_used_only_when_the_slack_penalty_is_large(rng):
    X, y = np.c_[[-3, -2, -2, 1.8, 2, 2, 3]], np.array([-1, -1, -1, -1, 1, 1, 1])
    assert separable(X, y)
    for C, errors in [(1, 1), (1000, 0)]:
        w, b = svm(X, y, C)
        assert np.sum(y * (X @ w + b) < 0) == errors


@explains(lesson.explain_the_soft_margin, "below the Bayes error")
def test_a_training_error_can_be_below_the_bayes_error_and_a_generalization_error_cannot(rng):
    distance = 2 * normal.isf(0.1)
    training_errors = []
    for _ in range(30):
        X, y = clusters(rng, 50, distance)
        w, b = svm(X, y, C=1)
        training_errors.append(np.mean(y * (X @ w + b) < 0))
        assert normal.sf((w[0] * distance / 2 + np.array([b, -b])) / norm(w)).mean() >= 0.1
    assert min(training_errors) <= 0.04
