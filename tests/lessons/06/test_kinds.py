"""Lesson 6's kinds against scikit-learn's SVM, linear programs and root finding."""

import numpy as np
from numpy.linalg import norm
from practice.drawn import agrees
from practice.solvers import argmin, separable, svm
from scipy.optimize import brentq

from course_practice.bank import lesson06


def lift(X):
    return np.c_[X, np.sum(X**2, axis=1)]


@agrees(lesson06.circle_from_weights)
def test_circle_from_weights(q):
    def z(*x):
        return lift(np.array([x]))[0] @ q.w + q.b

    c = argmin(lambda *x: q.w[2] * z(*x), 2)
    return c[0], brentq(lambda r: z(c[0] + r, c[1]), 0, 20), "Class +1" if z(*c) > 0 else "Class −1"


@agrees(lesson06.between_two_rings)
def test_between_two_rings(q):
    ring = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
    w, b = svm(lift(np.vstack([q.inner * ring, q.outer * ring])), np.repeat([-1, 1], 4))
    return 1 / norm(w), brentq(lambda r: w @ (r, 0, r * r) + b, 0, 20)


@agrees(lesson06.which_features_separate)
def test_which_features_separate(q):
    def features(text):
        code = text.strip("$()").replace("^", "**").replace("x_1 x_2", "x_1 * x_2")
        return np.transpose(eval(f"[{code}]", {"x_1": q.X[:, 0], "x_2": q.X[:, 1]}))

    return [{o.text for o in q.variant.parts[0].options if separable(features(o.text), q.y)}]


@agrees(lesson06.support_vectors_by_height)
def test_support_vectors_by_height(q):
    Phi = lift(q.X)[:, 2:]
    w, b = svm(Phi, q.y)
    return {k for k, s in zip(q.variant.figure.points, q.y * (Phi @ w + b)) if s < 1.01}, 1 / norm(w)


@agrees(lesson06.weights_of_an_ellipse)
def test_weights_of_an_ellipse(q):
    u, v = (q.c + [(q.a, 0), (-q.a, 0), (0, q.b), (0, -q.b)]).T
    return np.linalg.solve(np.c_[v**2, u, v, np.ones(4)], -(u**2))[[0, 1, 3]]


@agrees(lesson06.lift_one_input)
def test_lift_one_input(q):
    (w,), b = svm(q.x[:, None] ** 2, q.y)
    return w, b, brentq(lambda x: w * x * x + b, 0, 20)
