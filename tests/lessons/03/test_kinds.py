"""Lesson 3's kinds against scikit-learn, numerical searches and the figures themselves."""

import numpy as np
import pytest
from numpy.linalg import norm
from practice.drawn import agrees, drawn_curves
from practice.solvers import argmin, derivative
from scipy.optimize import brentq
from sklearn.linear_model import Ridge

from course_practice.bank import lesson03


def ridge(x, y, lam):
    return argmin(lambda w: norm(y - w * x) ** 2 + lam * w**2)[0]


@agrees(lesson03.ridge_with_one_weight)
def test_ridge_with_one_weight(q):
    def w(lam):
        return np.linalg.lstsq(np.r_[q.x, lam**0.5][:, None], np.r_[q.y, 0])[0][0]

    return ridge(q.x, q.y, q.lam), brentq(lambda lam: w(lam) - w(0) / 3, 0, 1000)


@agrees(lesson03.weight_decay)
def test_weight_decay(q):
    def step(w, slope):
        return w - q.eta * derivative(lambda v: slope * v + q.lam / 2 * v**2, w)

    return step(q.w, q.gradient), step(step(10, 0), 0)


@agrees(lesson03.match_fits_to_strengths)
def test_match_fits_to_strengths(q):
    curves = drawn_curves(q.variant)
    errors = {k: norm(np.interp(q.x, *xy) - q.y) for k, xy in curves.items()}
    large, middle, small = sorted(errors, key=errors.get, reverse=True)
    assert errors[large] > 1.5 * errors[middle] > 4 * errors[small]  # plain to the eye
    return large, small, min(curves, key=lambda k: norm(curves[k][1] - q.truth))


@agrees(lesson03.with_and_without_the_bias)
def test_with_and_without_the_bias(q):
    free = Ridge(q.lam).fit(q.x[:, None], q.y)
    return (
        free.intercept_,
        free.coef_[0],
        Ridge(q.lam, fit_intercept=False).fit(np.vander(q.x, 2), q.y).coef_[1],
    )


@agrees(lesson03.compare_two_candidates)
def test_compare_two_candidates(q):
    def J(lam):
        return [cost + lam / 2 * norm(w) ** 2 for cost, w in zip(q.costs, (q.u, q.v))]

    assert J(100)[1] < J(100)[0]
    return J(q.lam)[0], brentq(lambda lam: J(lam)[0] - J(lam)[1], 0, 100)


@agrees(lesson03.change_of_unit)
def test_change_of_unit(q):
    y = np.array([q.w * (1 + q.lam)])  # at x = 1, this target gives the weight in the question
    assert ridge(1, y, q.lam) == pytest.approx(q.w)
    after = q.variant.parts[1].answer
    assert q.factor * ridge(q.factor, y, after) == pytest.approx(q.w)
    return ridge(q.factor, y, after), after


@agrees(lesson03.two_losses)
def test_two_losses(q):
    return [argmin(lambda w, p=p: norm(q.y - w, p))[0] for p in (2, 1)]
