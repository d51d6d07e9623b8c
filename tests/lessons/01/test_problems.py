"""Every number in the worked answers of lesson 1, recomputed."""

from functools import partial

import numpy as np
import pytest
from course import answer_states, run
from scipy.linalg import null_space
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures

LESSON = "01_basis_expansion"
states = partial(answer_states, LESSON)


def show(value):
    return f"{round(float(value), 9):zg}"


def vector(values):
    return "(" + ", ".join(map(show, values)) + ")"


def matrix(rows):
    return r"\begin{pmatrix} " + r" \\ ".join(" & ".join(map(show, row)) for row in rows) + r" \end{pmatrix}"


def least_squares(Phi, y):
    return LinearRegression(fit_intercept=False).fit(Phi, y).coef_


def test_a_line_and_a_parabola_through_three_points():
    x, y = np.array([0, 1, 2]), np.array([1, 0, 5])
    Phi = np.vander(x, 2, increasing=True)
    A, b, w = Phi.T @ Phi, Phi.T @ y, least_squares(Phi, y)
    r = y - Phi @ w
    states("1.1", matrix(Phi), matrix(A), f"y = {vector(b)}", f"$w = {vector(w)}$")
    states("1.1", *(f"${A[j, 0]} w_0 + {A[j, 1]} w_1 = {b[j]}$" for j in (0, 1)))
    states("1.1", f"${A[1, 1] - A[0, 1]} w_1 = {b[1] - b[0]}$", f"predictions are ${vector(Phi @ w)}")
    states("1.1", f"residuals are ${vector(r)}", f"({' + '.join(map(show, r**2))}) = {show(r @ r / 2)}$")
    Phi = np.vander(x, 3, increasing=True)
    w = least_squares(Phi, y)
    states("1.1", matrix(Phi), f"$w = {vector(w)}$", f"$E = {show(np.sum((y - Phi @ w) ** 2))}$")
    states("1.1", f"$w_0 = {show(w[0])}$", f"$w_1 + w_2 = {show(w[1] + w[2])}$")
    states("1.1", f"$2 w_1 + 4 w_2 = {show(2 * w[1] + 4 * w[2])}$")


def test_the_sketch_has_a_corner_and_a_jump():
    def f(x):
        return np.dot([2, -1, 3], [1, abs(x), x >= 1])

    for x, interval in [(-1, "x < 0"), (0.5, r"0 \le x < 1"), (2, r"x \ge 1")]:
        slope = 4 * (f(x + 0.25) - f(x))
        line = f"{show(f(x) - slope * x)} {'+' if slope > 0 else '-'} x"
        states("1.2", f"| ${interval}$ | ${line}$ | ${show(slope)}$ |")
    states("1.2", f"up by ${show(f(1) - f(1 - 1e-12))}$")


def test_only_the_first_model_is_linear_with_independent_columns():
    x = np.array([0.5, 1, 2, 3])
    assert np.linalg.matrix_rank([x**0, np.log(x), 1 / x]) == 3
    (v,) = null_space(np.column_stack([x**0, x, 2 * x - 3])).T
    states("1.3", f"multiple of ${vector(v / v[2])}$", *(f"$(0, {w})$ predict ${3**w}$" for w in (1, 2)))


def test_the_effect_of_water_depends_on_the_shade():
    def terms(water, shade):
        return np.array([8, 3, 6, -2]) * [1, water, shade, water * shade]

    def f(water, shade):
        return terms(water, shade).sum()

    states("1.4", "{} + {} + {} - {}".format(*abs(terms(4, 1))) + f" = {f(4, 1)}$ cm")
    sun, shade, gain = f(1, 0) - f(0, 0), f(1, 1) - f(0, 1), f(0, 1) - f(0, 0)
    states("1.4", f"{f(0, 0)} + {sun} x_1$, so it adds ${sun}$", f"{f(0, 1)} + x_1$, so it adds ${shade}$")
    states("1.4", f"${gain} - {sun - shade} x_1$", f"$x_1 < {show(gain / (sun - shade))}$")
    powers = PolynomialFeatures(2).fit(np.zeros((1, 5))).powers_
    states("1.4", f"= {len(powers)}$ parameters", f"= {np.sum(np.count_nonzero(powers, axis=1) > 1)}$ of")


def test_the_lifted_score_separates_the_seven_points():
    lesson = run(LESSON)
    z, y = lesson.seven[:, 1] - lesson.seven[:, 0] ** 2, np.array(lesson.seven_labels)
    assert y[lesson.seven[:, 1] == 2][np.argsort(lesson.seven[lesson.seven[:, 1] == 2, 0])].tolist() == [
        0,
        1,
        0,
    ]
    (positive,), (low, high) = set(z[y == 1]), sorted(set(z[y == 0]))
    states("1.5", f"${positive}$ on class 1, and ${low}$ or ${high}$ on class 0")


def test_residuals_are_orthogonal_to_the_features_and_shrink_with_one_more():
    for rng in np.random.default_rng(0).spawn(10):
        Phi, y = np.column_stack([np.ones(8), rng.normal(size=(8, 3))]), rng.normal(size=8)
        fewer, more = (y - P @ least_squares(P, y) for P in (Phi[:, :3], Phi))
        assert Phi.T @ more == pytest.approx(np.zeros(4), abs=1e-9) and more @ more <= fewer @ fewer
        states("1.6", rf"\sum_n r_n = {show(more.sum())}$")
