"""Lesson 11's kinds against scikit-learn and SciPy's densities."""

from statistics import NormalDist

import numpy as np
from practice.drawn import agrees
from practice.solvers import argmin
from sklearn.linear_model import Lasso, Ridge

from course_practice.bank import lesson11


def lasso(a, lam):
    return Lasso(lam / len(a), fit_intercept=False, tol=1e-12).fit(np.eye(len(a)), a).coef_


@agrees(lesson11.ridge_and_lasso)
def test_ridge_and_lasso(q):
    w = lasso(q.a, q.lam)
    return w[0], np.sum(np.abs(w) < 1e-9), Ridge(q.lam, fit_intercept=False).fit(np.eye(5), q.a).coef_[0]


@agrees(lesson11.map_estimate)
def test_map_estimate(q):
    (w,) = argmin(
        lambda w: -np.log(np.prod([NormalDist(w, q.sigma).pdf(y) for y in q.y]) * NormalDist(0, q.tau).pdf(w))
    )
    return (q.y - w).sum() / w, w


@agrees(lesson11.read_the_paths)
def test_read_the_paths(q):
    (letter,) = (k for k, path in q.paths.items() if np.allclose(path[25], lasso(q.a, 2.5)))
    first = next(lam for lam in range(1, 9) if np.sum(np.abs(lasso(q.a, lam)) > 1e-9) == 1)
    return letter, np.count_nonzero(lasso(q.a, q.at)), first
