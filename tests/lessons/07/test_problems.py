"""The numbers in the worked answers of lesson 7, recomputed."""

from functools import partial

import cvxpy as cp
import numpy as np
import pytest
from course import answer_states
from sklearn.svm import SVC

LESSON = "07_soft_margin"
states = partial(answer_states, LESSON)
LABELS = np.repeat([1, -1], [7, 3])


def row(values):
    return "(" + ", ".join(f"{value + 0:g}" for value in values) + ")"


def solve(x, y, C):
    """The weight, the bias and the slacks of a soft margin with one input."""
    svc = SVC(kernel="linear", C=C, tol=1e-10).fit(x[:, None], y)
    w, b = svc.coef_[0, 0], svc.intercept_[0]
    return w, b, np.maximum(0, 1 - y * (w * x + b))


def test_the_slacks_and_objective_of_a_given_line():
    X, y = np.array([(0, 1), (1, 1), (2, 2), (2, 1.5), (3, 3)]), np.array([-1, -1, -1, 1, 1])
    for scale in (2, 1):
        w, b = scale * np.ones(2), scale * -3
        s = y * (X @ w + b)
        xi, R = np.maximum(0, 1 - s), w @ w / 2
        objective = rf"${R:g} + 2 \times {xi.sum():g} = {R + 2 * xi.sum():g}$"
        states("7.1", f"s = {row(s)}", rf"\xi = {row(xi)}", rf"\Vert^2 = {R:g}$", objective)
    (first, second), (wrong,) = np.flatnonzero(xi) + 1, np.flatnonzero(s < 0) + 1
    states("7.1", f"are ${row(X @ w + b)}$", f"Points {first} and {second} violate", f"point {wrong} is mis")


def test_the_soft_margin_of_two_points():
    x, values = np.array([-1, 1]), np.arange(1, 21) / 20
    weights = np.array([solve(x, x, C)[0] for C in values])
    slope, hard = weights[0] / values[0], weights[-1]
    assert weights == pytest.approx(np.minimum(slope * values, hard))
    states("7.2", rf"w = \min({slope:g}C, {hard:g})", f"$w - {slope:g}C$", rf"C \ge {hard / slope:g}$")
    states("7.2", rf"w^2 + {len(x)}C \max(0, 1 - w)", f"hard margin has $w = {hard:g}$")
    w, _, xi = solve(x, x, 0.25)
    states("7.2", f"Here $w = {w:g}$", f"1 / w = {1 / w:g}$", f"1 - w = {xi[0]:g}$")
    states("7.2", rf"${w**2 / 2:g} + 0.25 \times {xi.sum():g} = {w**2 / 2 + xi.sum() / 4:g}$")


def test_the_two_limits_of_c():
    biases = np.arange(-30, 31) / 10
    totals = np.maximum(0, 1 - np.outer(biases, LABELS)).sum(axis=1)
    least = totals.min()
    states("7.3", f"${len(LABELS)} - {LABELS.sum()}b$", rf"\Vert^2 \le {least:g}C$", f"is ${least:g}C$")
    states("7.3", f"at $b = {biases[totals.argmin()]:g}$, where the total slack is {least:g}.")

    x = np.array([0.5, 1, 1.5, 2, 3, 4, 5, -0.5, -1, -2])  # its hard margin is 0.5
    hard = solve(x, LABELS, 1e6)[0]
    R = hard**2 / 2
    states("7.3", rf"\Vert = {hard:g}$", f"objective is {R:g}.", f"${R:g} / C$", f"If $C > {R:g}$")
    for C in (1e-4, 0.01, 1, 2.1):
        w, _, xi = solve(x, LABELS, C)
        assert w**2 / 2 <= least * C and xi.sum() <= R / C
    w, b, _ = solve(x, LABELS, 1e-4)
    assert b == pytest.approx(1, abs=0.01) and np.all(w * x + b > 0)


def test_the_size_of_the_program_and_why_slack_must_not_be_negative():
    X = np.random.default_rng(0).normal(size=(10, 2))
    w, b, xi = cp.Variable(2), cp.Variable(), cp.Variable(10)
    objective = cp.Minimize(cp.sum_squares(w) / 2 + cp.sum(xi))
    constraints = [cp.multiply(LABELS, X @ w + b) >= 1 - xi, xi >= 0]
    size = cp.Problem(objective, constraints).size_metrics
    states("7.4", f"{w.size} weights, {b.size} bias and {xi.size} slack")
    states("7.4", f"{size.num_scalar_variables} variables", f"{size.num_scalar_leq_constr} constraints")
    assert cp.Problem(objective, constraints[:1]).solve(cp.CLARABEL) == -np.inf
    states("7.4", f"({len(LABELS)} - {LABELS.sum()}b)")
