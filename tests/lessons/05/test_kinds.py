"""Lesson 5's kinds against scikit-learn, linear programs and plain geometry."""

import numpy as np
from numpy.linalg import norm
from practice.drawn import agrees
from practice.solvers import svm
from scipy.optimize import linprog

from course_practice.bank import lesson05


def distance(x, w, b):
    """From x to the line through two points of the hyperplane: a triangle's area over its base."""
    p, q = np.array([0, -b / w[1]]), np.array([-b / w[0], 0])
    return abs(np.linalg.det([q - p, x - p])) / norm(q - p)


@agrees(lesson05.margins_of_a_point)
def test_margins_of_a_point(q):
    sign = 1 if (q.w @ q.x + q.b >= 0) == (q.y > 0) else -1
    signed = sign * distance(q.x, q.w, q.b)
    return signed * norm(q.w), signed, sign * distance(q.x, q.factor * q.w, q.factor * q.b)


@agrees(lesson05.canonical_form)
def test_canonical_form(q):
    scale = linprog([1], A_ub=-(q.y * (q.X @ q.w + q.b))[:, None], b_ub=-np.ones(4)).x[0]
    return scale * q.w[0], scale * q.b, min(distance(x, q.w, q.b) for x in q.X)


@agrees(lesson05.svm_by_hand)
def test_svm_by_hand(q):
    w, b = svm(q.X, q.y)
    return 1 / norm(w), w[0] if "w_1" in q.variant.parts[1].prompt else w[1], b


@agrees(lesson05.support_vectors)
def test_support_vectors(q):
    w, b = svm(q.X, q.y)
    beyond = (q.y * (q.X @ w + b) - 1) / norm(w)
    assert all(abs(gap) < 1e-3 or gap > 0.99 for gap in beyond)  # plain to the eye
    assert np.array_equal(list(q.variant.figure.points.values()), q.X)
    return [{label for label, gap in zip(q.variant.figure.points, beyond) if gap < 1e-3}]


@agrees(lesson05.points_that_move_the_boundary)
def test_points_that_move_the_boundary(q):
    before = np.append(*svm(q.X, q.y))
    after = {k: np.append(*svm([*q.X, x], [*q.y, q.label])) for k, x in q.variant.figure.points.items()}
    return [{label for label in after if norm(after[label] - before) > 0.01}]


@agrees(lesson05.read_the_margin)
def test_read_the_margin(q):
    w, b = svm(q.X, q.y)
    return np.abs(q.X @ w + b).min() / norm(w), w @ w / 2


@agrees(lesson05.inside_the_hull)
def test_inside_the_hull(q):
    a = np.linalg.solve(np.vstack([q.corners.T, np.ones(3)]), [*q.p, 1])
    rows = np.column_stack([[*q.corners, q.p], np.ones(4)]) * [[1], [1], [1], [-1]]
    separable = linprog(np.zeros(3), A_ub=rows, b_ub=-np.ones(4), bounds=(None, None)).success
    return a[1], a[0], "Yes" if separable else "No"


@agrees(lesson05.unequal_constraints)
def test_unequal_constraints(q):
    rows = np.column_stack([q.x, np.ones(4)]) * [[1], [1], [-1], [-1]]
    w, b = linprog([1, 0], A_ub=rows, b_ub=[-1, -1, -q.k, -q.k], bounds=(None, None)).x
    assert w > 0  # so the least w has the least square
    return w, -b / w
