"""Lesson 5's derivations against a general optimizer, and the claims of its model answers."""

import numpy as np
import pytest
from numpy.linalg import norm
from practice.argued import by_case, explains
from practice.latex import OUTCOMES
from practice.solvers import constrained_argmin, every_noise, hard_margin, separable
from scipy.optimize import minimize_scalar
from sklearn.linear_model import LogisticRegression

from course_practice.bank import lesson05_arguments as lesson

N = 8


def separable_set(rng):
    y = np.resize([1, -1], N)
    X = rng.uniform(-1, 1, (N, 2)) + np.outer(y, [rng.uniform(1.1, 2), 0.5]) + rng.normal(size=2)
    w, b = hard_margin(X, y)
    return X, y, {"x": X, "y": y, "n": range(1, N + 1), "w": w, "b": b}


def margin(X, y, w, b):
    return np.min(y * (X @ w + b)) / norm(w)


def unit_normal(rng):
    X, y, symbols = separable_set(rng)

    def slack(unknowns):
        *u, a, gamma = unknowns
        return np.r_[y * (X @ u + a) - gamma, 1 - np.dot(u, u)]

    *u, a, gamma = constrained_argmin(lambda unknowns: -unknowns[3], slack, 4)
    return symbols | {"u": np.array(u), "a": a, r"\gamma": gamma, "v": np.array(u) / gamma}


def another_right_side(rng):
    X, y, symbols = separable_set(rng)
    k = rng.uniform(2, 5)
    v, a = hard_margin(X, y, at_least=k)
    return symbols | {"k": k, "v": v, "a": a, r"\gamma": margin(X, y, v, a)}


def zero_and_one(rng):
    X, y, symbols = separable_set(rng)
    v, a = hard_margin(X, y, at_least=np.where(y == 1, 1, 0))
    w, b = symbols["w"], symbols["b"]
    on_levels = [(level - b) * w / (w @ w) for level in [-2, -1, 0, 1]]
    anywhere = {OUTCOMES: [{"x": x, "s": v @ x + a} for x in on_levels], "w": w, "b": b}
    return [symbols | {"v": v, "a": a, "s": X @ v + a}] * 3 + [anywhere]


def new_unit_and_origin(rng):
    X, y, symbols = separable_set(rng)
    k, t = rng.uniform(0.3, 3), rng.normal(size=2)
    moved = k * X + t
    v, a = hard_margin(moved, y)
    return symbols | {
        "k": k,
        "t": t,
        "v": v,
        "a": a,
        "x": X[0],
        "x'": moved[0],
        r"\gamma": margin(moved, y, v, a),
    }


test_an_equivalent_problem = by_case(
    lesson.derive_an_equivalent_problem, unit_normal, another_right_side, zero_and_one, new_unit_and_origin
)


def two_points(rng):
    p, q = X = rng.normal(size=(2, 3))
    w, b = hard_margin(X, np.array([1, -1]))
    return {"p": p, "q": q, "d": p - q, "w": w, "b": b}


def best_bias(rng):
    X, y, _ = separable_set(rng)
    w, b = np.array([rng.uniform(0.5, 3), 0.01]), rng.normal()
    best = minimize_scalar(lambda b: -margin(X, y, w, b), tol=1e-12).x
    symbols = {"w": w, "A": min(X[y == 1] @ w), "B": max(X[y == -1] @ w)}
    at_best = symbols | {"b": best, r"\gamma": margin(X, y, w, best)}
    return [symbols | {"b": b, "F": min(y * (X @ w + b))}, at_best, at_best]


def rounded_inputs(rng):
    w, x, b = rng.normal(size=3), rng.normal(size=3), rng.normal()
    y = np.sign(w @ x + b)
    e = rng.normal(size=3)
    outcomes = [
        {r"\delta": delta, "L": min(y * ((x + every_noise(delta, 3)) @ w + b))}
        for delta in np.geomspace(0.01, 5, 12)
    ]
    symbols = {"w": w, "b": b, "y": y, "e": e, "F": y * (w @ x + b), "F'": y * (w @ (x + e) + b)}
    return symbols | {OUTCOMES: outcomes, "j": range(1, 4)}


def class_means(rng):
    X, y, symbols = separable_set(rng)
    symbols[r"\gamma"] = margin(X, y, symbols["w"], symbols["b"])
    return symbols | {"p": X[y == 1].mean(axis=0), "q": X[y == -1].mean(axis=0)}


test_a_margin = by_case(lesson.derive_a_margin, two_points, best_bias, rounded_inputs, class_means)


@explains(lesson.explain_the_margin, "deleting a far point")
def test_a_far_point_moves_logistic_regression_and_not_the_svm(rng):
    for _ in range(3):
        X, y, svm = separable_set(rng)
        w, b = svm["w"], svm["b"]
        with_it = np.vstack([X, (3 - b) * w / (w @ w)]), np.r_[y, 1]
        assert np.r_[*hard_margin(*with_it)] == pytest.approx(np.r_[w, b], abs=1e-6)
        before, after = (LogisticRegression(tol=1e-9).fit(*data).coef_ for data in [with_it, (X, y)])
        assert norm(before - after) > 1e-3


@explains(lesson.explain_the_margin, "short weights")
def test_the_margin_is_one_over_the_length(rng):
    X, y, svm = separable_set(rng)
    assert margin(X, y, svm["w"], svm["b"]) == pytest.approx(1 / norm(svm["w"]))


@explains(lesson.explain_the_margin, "ten times the margin")
def test_no_other_line_has_a_larger_geometric_margin(rng):
    X, y, svm = separable_set(rng)
    for *w, b in 10 * (np.r_[svm["w"], svm["b"]] + rng.normal(0, 0.05, (50, 3))):
        assert margin(X, y, w, b) < margin(X, y, svm["w"], svm["b"])


@explains(lesson.explain_the_margin, "one wrong label")
def test_a_wrong_label_inside_a_cloud_leaves_no_solution(rng):
    X, y, _ = separable_set(rng)
    assert not separable(np.vstack([X, X[y == 1].mean(axis=0)]), np.r_[y, -1])


@explains(lesson.explain_the_margin, "one input rescaled")
def test_the_svm_relies_more_on_a_stretched_input(rng):
    X, y, unit = np.array([[1.8, 30], [1.2, 10]]), np.array([1, -1]), np.array([1000, 1])
    in_meters, in_millimeters = hard_margin(X, y)[0], hard_margin(X * unit, y)[0] * unit
    assert in_millimeters[0] / in_millimeters[1] > 1000 * in_meters[0] / in_meters[1] > 0
