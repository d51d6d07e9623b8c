"""Lesson 8's kinds against explicit features, scikit-learn and eigenvalues."""

import re

import numpy as np
import pytest
from numpy.linalg import norm
from practice.drawn import agrees
from sklearn.svm import SVC

from course_practice.bank import lesson08


@agrees(lesson08.kernel_values)
def test_kernel_values(q):
    a, b = (np.outer([1, *x], [1, *x]).ravel() for x in (q.p, q.q))
    return a @ b, norm(a - b) ** 2


@agrees(lesson08.weights_from_multipliers)
def test_weights_from_multipliers(q):
    fit, alpha = SVC(kernel="linear", C=1e4, tol=1e-9).fit(q.X, q.y), np.zeros(4)
    alpha[fit.support_] = np.abs(fit.dual_coef_[0])
    assert alpha == pytest.approx(q.alpha, abs=1e-5)
    return alpha[1], fit.coef_[0, q.i], fit.intercept_[0]


@agrees(lesson08.match_boundaries_to_gammas)
def test_match_boundaries_to_gammas(q):
    fits = {k: SVC(gamma=gamma, C=10).fit(q.X, q.y) for k, gamma in zip(q.letters, [0.003, 0.3, 10])}
    everywhere = np.random.default_rng(0).uniform(-3.8, 3.8, (300, 2))
    islands = min(fits, key=lambda k: -abs(fits[k].predict(everywhere).mean()))
    assert (
        abs(fits[islands].predict(everywhere).mean()) > 0.5
        and f"{islands}: small islands" in q.variant.figure.alt
    )
    (underfits,) = (k for k in fits if fits[k].score(q.X, q.y) < 1)
    return islands, underfits


@agrees(lesson08.which_are_kernels)
def test_which_are_kernels(q):
    def is_kernel(text):
        code = text.strip("$").replace("x'", "t").replace("{", "(").replace("}", ")").replace("^", "**")
        x = np.linspace(-1, 1, 7)
        K = eval(re.sub(r"(?<=[\w)]) (?=[\w(])", "*", code), {"x": x[:, None], "t": x, "e": np.e})
        return np.allclose(K, K.T) and np.linalg.eigvalsh(K).min() > -1e-9

    return [{option.text for option in q.variant.parts[0].options if is_kernel(option.text)}]


@agrees(lesson08.one_constraint)
def test_one_constraint(q):
    alpha, w = np.arange(41)[:, None] / 2, np.arange(-80, 400) / 8
    g = np.min(q.k / 2 * (w - q.m) ** 2 + alpha * (q.c - w), axis=1)
    return alpha[g.argmax(), 0], g.max()
