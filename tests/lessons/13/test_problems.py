"""The worked answers of lesson 13, recomputed."""

from functools import partial

import numpy as np
import pytest
from course import answer_states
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
