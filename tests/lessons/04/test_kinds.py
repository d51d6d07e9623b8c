"""Lesson 4's kinds against enumeration and scikit-learn's losses."""

import numpy as np
from practice.drawn import agrees
from sklearn.metrics import hinge_loss, zero_one_loss

from course_practice.bank import lesson04

ROWS = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])


def texts(X):
    return {f"$({a}, {b})$" for a, b in X}


@agrees(lesson04.remove_the_threshold)
def test_remove_the_threshold(q):
    fires = q.X @ q.w + q.b >= q.r
    (w0,) = (c for c in range(-12, 13) if all((s + c >= 0) == (s + q.b >= q.r) for s in range(-20, 21)))
    return w0, texts(q.X[fires])


@agrees(lesson04.truth_table)
def test_truth_table(q):
    return [texts(x for x in ROWS if q.w @ (1, *x) >= 0)]


@agrees(lesson04.range_of_the_bias)
def test_range_of_the_bias(q):
    working = [b for b in np.arange(-60, 61) / 4 if np.array_equal(ROWS @ q.w + b >= 0, q.y)]
    assert working[0] % 1 == 0 and working[-1] % 1 == 0.75
    ends = {"lower": working[0], "upper": np.ceil(working[-1])}
    return *ends.values(), "Yes" if ends[q.end] in working else "No"


@agrees(lesson04.read_the_hyperplane)
def test_read_the_hyperplane(q):
    w = np.cross([1, *q.p], [1, *q.q])
    w = w * np.sign(w @ (1, *q.corner)) * q.size / abs(w[2])
    assert w @ (1, *-q.corner) < 0
    return w[::-1]


@agrees(lesson04.feasible_weights)
def test_feasible_weights(q):
    return [{k for k, w in q.variant.figure.points.items() if (q.X @ w >= 0).tolist() == [True, False]}]


@agrees(lesson04.summed_losses)
def test_summed_losses(q):
    y = [*q.y, 0, 1]  # two more examples, with no loss, so that both classes are there
    z = [*q.z, -1, 1]
    return zero_one_loss(q.y, q.z >= 0, normalize=False), len(y) * hinge_loss(y, z)


@agrees(lesson04.the_interaction_weight)
def test_the_interaction_weight(q):
    def correct(w3):
        return sum((np.dot([*q.w, w3], [1, a, b, a * b]) >= 0) == (a != b) for a, b in ROWS)

    return [min(w3 for w3 in np.arange(-80, 20) / 4 if correct(w3) < 4)]
