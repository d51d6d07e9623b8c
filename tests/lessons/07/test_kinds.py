"""Lesson 7's kinds against scikit-learn, numerical searches and enumeration."""

from itertools import product

import numpy as np
from course import numbers
from numpy.linalg import norm
from practice.drawn import agrees
from practice.solvers import argmin
from sklearn.metrics import hinge_loss
from sklearn.svm import SVC

from course_practice.bank import lesson07


@agrees(lesson07.slacks_and_objective)
def test_slacks_and_objective(q):
    total = 4 * hinge_loss(q.y, q.X @ q.w + q.b)
    return total, norm(q.w) ** 2 / 2 + q.C * total


@agrees(lesson07.points_with_slack)
def test_points_with_slack(q):
    directions = {"above": (0, 1), "below": (0, -1), "right of": (1, 0), "left of": (-1, 0)}
    (named,) = (direction for words, direction in directions.items() if words in q.variant.text)
    assert q.w @ named > 0
    limit, points = numbers(q.variant.parts[0].prompt)[0], q.variant.figure.points
    slacks = [
        min(xi for xi in np.arange(40) / 4 if y * (q.w @ x) >= 1 - xi) for x, y in zip(points.values(), q.y)
    ]
    return [{k for k, xi in zip(points, slacks) if xi > limit}]


@agrees(lesson07.match_margins_to_penalties)
def test_match_margins_to_penalties(q):
    fits = {k: SVC(kernel="linear", C=C).fit(q.X, q.y) for k, C in zip(q.letters, [0.02, 0.2, 20])}
    drawn = {k: 1 / norm(fit.coef_) for k, fit in fits.items()}
    assert f"{max(drawn, key=drawn.get)}: a wide margin" in q.variant.figure.alt
    least = min(fits, key=lambda k: hinge_loss(q.y, fits[k].decision_function(q.X)))
    *_, fewer, most = sorted(fits, key=lambda k: len(fits[k].support_))
    assert len(fits[fewer].support_) < len(fits[most].support_)
    return q.letters[1], least, most


@agrees(lesson07.squared_slack)
def test_squared_slack(q):
    return [argmin(lambda w, k=k: w**2 / 2 + 2 * q.C * max(0, 1 - w * q.a) ** k)[0] for k in (1, 2)]


@agrees(lesson07.bayes_error)
def test_bayes_error(q):
    errors = [q.chance @ np.where(says, 1 - q.p, q.p) for says in product([1, 0], repeat=3)]
    return errors[0], min(errors)
