"""Every number in the worked answers of the appendix, recomputed."""

from functools import partial

import numpy as np
import pytest
from course import answer_states
from scipy.optimize import brentq, minimize_scalar
from scipy.special import expit
from sklearn.metrics import log_loss

LESSON = "appendix_logistic_regression"
states = partial(answer_states, LESSON)
PHI, Y, START = np.array([[1, -1], [1, 0], [1, 1], [1, 2]]), np.array([1, 0, 1, 1]), np.zeros(2)


def show(value):
    return f"{round(float(value), 4):zg}"


def vector(values):
    return "(" + ", ".join(map(show, values)) + ")"


def matrix(rows):
    return r"\begin{pmatrix} " + r" \\ ".join(" & ".join(map(show, row)) for row in rows) + r" \end{pmatrix}"


def cost(w, Phi=PHI, y=Y):
    return log_loss(y, expit(Phi @ w), normalize=False, labels=[0, 1])


def derivative(f, w):
    return np.array([(f(w + h) - f(w - h)) / 2e-3 for h in 1e-3 * np.eye(len(w))])


def test_the_odds_and_probabilities_of_germination():
    def p(hours):
        return expit(-2 + 0.5 * hours)

    def odds(hours):
        return p(hours) / (1 - p(hours))

    half, most = (brentq(lambda hours, target=target: p(hours) - target, 0, 20) for target in (0.5, 0.9))
    states("A.1", f"$z = {show(np.log(odds(6)))}$", rf"odds are $e \approx {odds(6):.2f}$")
    states("A.1", rf"(1 + e) \approx {p(6):.2f}$", f"so $x = {show(half)}$", rf"$x \approx {most:.1f}$")
    states("A.1", f"odds of {show(odds(most))},", rf"odds by $e \approx {odds(3) / odds(1):.2f}$")
    states("A.1", f"from {p(4):.1f} to {p(6):.2f}")


def test_one_step_of_each_kind_of_descent():
    g, last = derivative(cost, START), derivative(lambda w: cost(w, PHI[3:], Y[3:]), START)
    states("A.2", rf"4 \ln 2 \approx {cost(START):.2f}$", vector(expit(PHI @ START) - Y))
    states("A.2", rf"$\nabla E = {vector(g)}$", rf"\eta \nabla E = {vector(-0.2 * g)}$")
    states(
        "A.2", rf"{show(last[0])} \cdot {vector(PHI[3])} = {vector(last)}$", f"$w = {vector(-0.2 * last)}$"
    )


def test_the_best_bias_is_the_logit_of_the_share_of_ones():
    ones = np.ones((8, 1))
    w0 = minimize_scalar(lambda w: cost([w], ones, np.arange(8) < 6)).x
    states("A.3", f"$p = {show(expit(w0))}$", rf"\ln {show(np.exp(w0))} \approx {w0:.2f}$")
    assert np.all(np.diff([cost([w], ones, np.ones(8)) for w in range(-5, 15)]) < 0)


def test_one_step_of_newton_s_method():
    g, H = derivative(cost, START), derivative(lambda w: derivative(cost, w), START)
    states("A.4", matrix(PHI.T @ PHI), f"H = {matrix(H)}", f"$w = {vector(np.linalg.solve(H, -g))}$")
    states("A.4", rf"$v_0 + {show(H[0, 1])}\, v_1 = {show(-g[0])}$")
    states("A.4", rf"${show(H[1, 0])}\, v_0 + {show(H[1, 1])}\, v_1 = {show(-g[1])}$")
    states("A.4", rf"${show(2 * H[1, 1] - H[0, 1])}\, v_1 = {show(g[0] - 2 * g[1])}$")


def test_two_separable_points_have_a_minimum_only_with_a_penalty():
    def E(w):
        return cost(w, np.array([[-1], [1]]), [0, 1])

    for w in np.linspace(-3, 3, 7)[:, None]:
        assert E(w) == pytest.approx(2 * np.log(1 + np.exp(-w[0])))
        assert derivative(E, w) == pytest.approx(-2 / (1 + np.exp(w)), abs=1e-5)
        curvature = derivative(lambda v: derivative(E, v), w)[0]
        assert curvature == pytest.approx(2 * np.exp(w) / (1 + np.exp(w)) ** 2, abs=1e-5)
    states("A.5", r"= 2 \ln(1 + e^{-w})$", "$E' = -2 / (1 + e^{w})$", "$E'' = 2 e^{w} / (1 + e^{w})^2$")
    states("A.5", f"$g(0) = {show(derivative(E, np.zeros(1))[0])}$")
    for lam in (0.01, 1, 30):
        assert 0 < minimize_scalar(lambda w, lam=lam: E([w]) + lam * w**2 / 2).x < 1 / lam


def test_the_quadratic_score_has_two_boundary_points_and_a_loss_that_grows():
    score = np.polynomial.Polynomial([3, -4, 1])
    a, c = map(show, score.roots())
    states("A.6", f"(x - {a})(x - {c})", f"${a} < x < {c}$")
    for z, power in [(score(2), "e"), (2 * score(2), "e^2")]:
        loss = log_loss([1], [expit(z)], labels=[0, 1])
        states("A.6", f"$z = {show(z)}$", rf"\ln(1 + {power}) \approx {loss:.2f}$")
