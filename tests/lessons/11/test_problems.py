"""Every number in the worked answers of lesson 11, found another way."""

from fractions import Fraction
from functools import partial

import cvxpy as cp
import numpy as np
import pytest
from course import answer_states
from scipy import stats
from scipy.optimize import minimize_scalar
from sklearn.linear_model import Lasso, Ridge, lars_path

LESSON = "11_lasso_and_priors"
states = partial(answer_states, LESSON)


def show(*values):
    text = ", ".join(f"{round(float(value), 3):zg}" for value in values)
    return text if len(values) == 1 else f"({text})"


def lasso(Phi, y, lam):
    return Lasso(lam / len(y), fit_intercept=False, tol=1e-12).fit(Phi, y).coef_


def bends(Phi, y):
    """Each λ at which a weight reaches zero, from the largest down, and the weights there."""
    alphas, _, W = lars_path(Phi, np.array(y, dtype=float), method="lasso")
    return len(y) * alphas, W.T


def test_orthonormal_features():
    Phi = np.linalg.qr(np.random.default_rng(0).normal(size=(5, 3)))[0]
    y = Phi @ [4, -2, 0.5]
    none, one, *_ = map(show, bends(Phi, y)[0])
    states(
        "11.1",
        rf"1 + \lambda$, which gives ${show(*Ridge(1, fit_intercept=False).fit(Phi, y).coef_)}$",
        rf"at $\lambda$, which gives ${show(*lasso(Phi, y, 1))}$",
        rf"${one} \le \lambda < {none}$, and none from $\lambda = {none}$ on",
    )


def test_a_diamond_and_a_disk():
    a, w = np.array([4.0, 3]), cp.Variable(2)

    def solve(p, t):
        bound = cp.norm(w, p) <= t
        cp.Problem(cp.Minimize(cp.sum_squares(w - a) / 2), [bound]).solve(solver=cp.CLARABEL)
        return w.value, bound.dual_value

    (on_diamond, lam), (on_disk, _) = solve(1, 3), solve(2, 1)
    lams, W = bends(np.eye(2), a)
    states(
        "11.2",
        f"circles around ${show(*a)}$",
        r"$(4 - \lambda, 3 - \lambda)$ while both are positive. Its L¹ norm is $7 - 2\lambda$",
        rf"when $\lambda = {show(lam)}$. The solution is ${show(*on_diamond)}$",
        rf"at $\lambda = {show(lams[1])}$, where the solution is ${show(*W[1])}$",
        rf"zero weight for $t \le {show(W[1].sum())}$",
        rf"feasible for $t \ge {show(W[-1].sum())}$",
        f"length ${show(np.hypot(*a))}$, so the solution is ${show(*on_disk)}$",
    )
    for lam in (0.5, 2.5):
        assert lasso(np.eye(2), a, lam) == pytest.approx([4 - lam, 3 - lam])


def test_the_map_estimate_of_a_mean():
    y = np.array([1, 2, 6])

    def mode(log_prior):
        return minimize_scalar(lambda w: -stats.norm.logpdf(y, w, 6**0.5).sum() - log_prior(w)).x

    gaussian, laplace = mode(stats.norm(0, 2**0.5).logpdf), mode(stats.laplace(0, 1).logpdf)
    scale = Fraction(6, int(y.sum()))
    states(
        "11.3",
        f"The sum is ${y.sum()}$",
        f"the mean, $w = {show(mode(lambda w: 0))}$",
        rf"$\lambda = {show(y.sum() / gaussian - len(y))}$ and $w = {show(gaussian)}$",
        f"${len(y)}w - {y.sum()} + 6 / s$",
        f"zero at $w = {show(laplace)}$",
        rf"$6 / s \ge {y.sum()}$",
        rf"zero for $s \le {scale}$",
    )
    below, above = (mode(stats.laplace(0, factor * scale).logpdf) for factor in (0.99, 1.01))
    assert abs(below) < 1e-6 and above > 0.01


def test_identical_features():
    Phi, y = np.array([[1.0, 1], [2, 2]]), np.array([5.0, 10])

    def objective(w):
        return np.sum((y - Phi @ w) ** 2) / 2 + 5 * np.abs(w).sum()

    sparse = lasso(Phi, y, 5)
    assert objective([3, 1]) == pytest.approx(objective(sparse))
    assert np.ptp(Ridge(5, fit_intercept=False).fit(Phi, y).coef_) < 1e-12
    states("11.4", f"$w_1 + w_2 = {show(sparse.sum())}$", f"the sparser ${show(*sparse)}$")
