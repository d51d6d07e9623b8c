"""The numbers in the worked answers of lesson 8, recomputed."""

from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from course import answer_states
from sklearn.svm import SVC

LESSON = "08_kernels"
states = partial(answer_states, LESSON)


def fraction(value):
    return str(Fraction(value).limit_denominator(100))


def row(values, show=lambda value: f"{round(value, 5) + 0:g}"):
    return "(" + ", ".join(map(show, values)) + ")"


def total(terms):
    return " + ".join(f"{term:g}" for term in terms).replace("+ -", "- ") + f" = {sum(terms):g}$"


def entries(K):
    return f"$K_{{11}} = {K[0, 0]}$, $K_{{12}} = K_{{21}} = {K[0, 1]}$ and $K_{{22}} = {K[1, 1]}$"


def test_the_dual_of_two_points():
    X, y = np.array([(1, 0), (3, 2)]), np.array([-1, 1])
    K = X @ X.T
    hard, soft = (SVC(kernel="linear", C=C, tol=1e-10).fit(X, y) for C in (1e6, 1 / 8))
    a, w, curvature = hard.dual_coef_[0, 1], hard.coef_[0], y @ K @ y
    states("8.1", entries(K), f"= 2a - {curvature / 2:g}a^2", f"$2 - {curvature}a$", f"$a = {fraction(a)}$")
    states("8.1", f"$g = {fraction(2 * a - curvature * a**2 / 2)}$", rf"\Vert^2 = {fraction(w @ w / 2)}$")
    states("8.1", f"x_1) = {row(w, fraction)}", f"x_1 = {fraction(hard.intercept_[0])}$")
    states("8.1", rf"\alpha_2 = {fraction(soft.dual_coef_[0, 1])}$ and $w = {row(soft.coef_[0], fraction)}$")


def test_reading_a_solution_from_its_multipliers():
    x, y = np.array([0, 5, 6, 8, 10]), np.array([-1, -1, 1, 1, 1])
    svc = SVC(kernel="linear", C=0.05, tol=1e-10).fit(x[:, None], y)
    alpha, s = np.zeros(5), y * svc.decision_function(x[:, None])
    alpha[svc.support_] = np.abs(svc.dual_coef_[0])
    assert alpha[[0, 1, 2, 4]] == pytest.approx([0.025, 0.05, 0.05, 0])
    states("8.2", f"which is {alpha[y < 0].sum():g}.", rf"$\alpha = {alpha[3]:g}$", f"s = {row(s)}")
    states("8.2", total((alpha * y * x)[1:4]), f"w x = {svc.intercept_[0]:g}$")
    (inside,) = x[(s > 0) & (s < 0.99)]
    states("8.2", f"False. The point $x = {inside}$")


def test_the_feature_map_of_a_given_kernel():
    def k(a, b):
        return (2 + a @ b) ** 2

    def phi(x):
        return np.array([2, 2 * x[0], 2 * x[1], x[0] ** 2, 2**0.5 * x[0] * x[1], x[1] ** 2])

    def show(value):
        return f"{value:g}" if value == round(value) else rf"{value / 2**0.5:g}\sqrt2"

    for a, b in np.random.default_rng(0).normal(size=(20, 2, 2)):
        assert phi(a) @ phi(b) == pytest.approx(k(a, b))
    p, q = np.array([1, 2]), np.array([3, -1])
    states("8.3", r"(2, 2 x_1, 2 x_2, x_1^2, \sqrt2 x_1 x_2, x_2^2)", f"q = {p @ q}$", f"q) = {k(p, q)}$")
    states("8.3", row(phi(p), show), row(phi(q), show), total(phi(p) * phi(q)))
    terms = [k(p, p), -2 * k(p, q), k(q, q)]
    assert sum(terms) == pytest.approx(np.sum((phi(p) - phi(q)) ** 2))
    states("8.3", total(terms))


def test_which_functions_are_kernels():
    x = np.linspace(-2, 2, 21)
    a, b = np.meshgrid(x, x)
    functions = [2 ** (a + b), a * b - 1, (a + b) ** 2, 3 + a * b * np.exp(-((a - b) ** 2))]
    for part, K in zip("abcd", functions, strict=True):
        states("8.4", f"({part}) A kernel" if np.linalg.eigvalsh(K)[0] > -1e-9 else f"({part}) Not a kernel")
    K, u = np.add.outer([0, 1], [0, 1]) ** 2, np.array([3, -1])
    terms = [u[0] ** 2 * K[0, 0], 2 * u[0] * u[1] * K[0, 1], u[1] ** 2 * K[1, 1]]
    states("8.4", f"k(0, 0) = {functions[1][10, 10]:g}$", entries(K), f"u = {row(u)}", total(terms))
    assert sum(terms) == u @ K @ u < 0
