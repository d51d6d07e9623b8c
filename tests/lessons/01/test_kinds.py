"""Lesson 1's kinds against NumPy's fits, numerical derivatives and enumeration."""

import re

import numpy as np
from numpy.linalg import norm
from practice.drawn import agrees
from practice.solvers import derivative
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures

from course_practice.bank import lesson01


def evaluate(formula, **values):
    """A formula of the bank's, read from its LaTeX."""
    for pattern, python in [
        (r"\\lvert(.*?)\\rvert", r"abs(\1)"),
        (r"\\sin 2x", "sin(2 x)"),
        (r"\\ln x", "ln(x)"),
        (r"[\\$]", ""),
        (r"\{(.*?)\}", r"(\1)"),
        (r"\^", "**"),
        (r"(?<=[\w)]) +(?=[\w(])|(?<=\d)(?=x)", "*"),
    ]:
        formula = re.sub(pattern, python, formula.removeprefix(r"$\hat y = ").strip())
    return eval(formula, {"sin": np.sin, "ln": np.log, "e": np.e}, values)


@agrees(lesson01.prediction_from_features)
def test_prediction_from_features(q):
    y_hat = q.w @ [1, *(evaluate(name, x=q.x) for name in q.names)]
    return y_hat, (q.y - y_hat) ** 2 / 2


@agrees(lesson01.normal_equations)
def test_normal_equations(q):
    return sum(q.x**2), *np.polyfit(q.x, q.y, 1)


@agrees(lesson01.gradient_of_the_cost)
def test_gradient_of_the_cost(q):
    def cost(w1):
        return norm(q.y - np.polyval([w1, q.w[0]], q.x)) ** 2 / 2

    return (
        cost(q.w[1]),
        derivative(cost, q.w[1]),
        "Increase it" if cost(q.w[1] + 1e-3) < cost(q.w[1]) else "Decrease it",
    )


@agrees(lesson01.count_features)
def test_count_features(q):
    powers = PolynomialFeatures(q.M).fit(np.ones((1, q.D))).powers_
    return len(powers), np.sum((powers > 0).sum(axis=1) > 1)


@agrees(lesson01.linear_in_the_weights)
def test_linear_in_the_weights(q):
    def is_additive(formula):
        u, v = np.array([0.3, 0.5, 1.9]), np.array([1.1, 0.7, 0.2])
        f = [evaluate(formula, x=0.8, x_1=0.8, x_2=1.7, w_0=a, w_1=b, w_2=c) for a, b, c in (u, v, u + v)]
        return np.isclose(f[0] + f[1], f[2])

    return [{option.text for option in q.variant.parts[0].options if is_additive(option.text)}]


@agrees(lesson01.read_the_weights)
def test_read_the_weights(q):
    assert np.all(q.y % 1 == 0)  # the ends are corners of the grid
    return np.linalg.lstsq(np.c_[q.x, [0, 0, 1, 1], np.ones(4)], q.y)[0]


@agrees(lesson01.predicted_positive)
def test_predicted_positive(q):
    formula = re.search(r"\$z = (.*?)\$", q.variant.text)[1]
    return [{k for k, (a, b) in q.variant.figure.points.items() if evaluate(formula, x_1=a, x_2=b) >= 0}]


@agrees(lesson01.weighted_points)
def test_weighted_points(q):
    fit = LinearRegression(fit_intercept=False).fit(q.x[:, None], q.y, sample_weight=q.a)
    return derivative(lambda w: q.a @ (q.y - w * q.x) ** 2 / 2, 0), fit.coef_[0]
