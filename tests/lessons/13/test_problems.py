"""The worked answers of lesson 13, recomputed."""

from functools import partial

import numpy as np
import pytest
from course import answer_states, cells
from scipy.integrate import quad, quad_vec
from scipy.interpolate import CubicSpline
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge

states = partial(answer_states, "13_splines_and_kernel_ridge")


def listed(values, between=", "):
    return between.join(f"{round(float(value), 6) + 0:g}" for value in np.ravel(values))


def test_the_hat_matrix_of_three_points():
    Phi, y = np.vander([-1, 0, 1], 2), np.array([0, 6, 0])
    H = Phi @ np.linalg.pinv(Phi)
    states(
        "13.1",
        r" \\ ".join(listed(6 * row, " & ") for row in H),
        f"({listed(H @ y)})",
        f"({listed(y - H @ y)})",
    )


def test_the_weights_of_the_broken_line():
    x = np.array([0, 1, 4, 6])
    w = np.linalg.solve(np.c_[x**0, x, (x - 1).clip(0), (x - 4).clip(0)], [1, 3, 0, 2])
    states("13.2", rf"{w[0]:g} + {w[1]:g}x - {-w[2]:g}\,(x - 1)_+ + {w[3]:g}\,(x - 4)_+")


def test_kernel_ridge_and_ridge_agree_on_two_points():
    dual = KernelRidge(1, kernel="poly", degree=1, gamma=1, coef0=1).fit([[0], [1]], [1, 7])
    w = Ridge(1, fit_intercept=False).fit([[1, 0], [1, 1]], [1, 7]).coef_
    states(
        "13.3",
        rf"\alpha = ({listed(dual.dual_coef_)})",
        f"3 = {listed(dual.predict([[2]]))}$",
        f"w = ({listed(w)})",
    )


def test_a_third_feature_shortens_the_weights():
    two, three = (np.linalg.pinv([phi]) @ [10] for phi in ([1, 2], [1, 2, 5]))
    states("13.4", f"({listed(two)})", f"^2 = {listed(two @ two)}$", f"({listed(3 * three)}) / 3", "10/3")
    assert three @ three == pytest.approx(10 / 3)


def test_the_natural_spline_with_three_knots():
    f = CubicSpline([0, 1, 2], [0, 1, 6], bc_type="natural")
    first, a, b = np.diff([0, *f.c[0], 0])
    assert [first, f(0, 1)] == pytest.approx([1, 0])  # so it is x³ on the first piece
    roughness = quad(lambda x: f(x, 2) ** 2, 0, 2, points=[1])[0]
    line = f"{listed(f(2, 1))}x - {listed(2 * f(2, 1) - f(2))}"
    states("13.5", f"a = {listed(a)}$", f"b = {listed(b)}$", line, f"dx = {listed(roughness)}$")


def test_the_smoothing_spline_on_three_points():
    basis = CubicSpline([-1, 0, 1], np.eye(3), bc_type="natural")
    Omega = quad_vec(lambda x: np.outer(basis(x, 2), basis(x, 2)), -1, 1, points=[0])[0]
    H, y = np.linalg.inv(np.eye(3) + Omega / 9), np.array([0, 6, 0])
    problem = cells("13_splines_and_kernel_ridge", "problem")[5].source
    assert r" \\ ".join(listed(12 * row, " & ") for row in H) in problem
    held_out = (y - H @ y)[1] / (1 - H[1, 1])
    states("13.6", f"12 = {listed(np.trace(H))}$", f"({listed(H @ y)})", f"8/12) = {listed(held_out)}$")
