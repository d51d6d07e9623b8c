"""Lesson 2's kinds against NumPy's fits, scikit-learn's metrics and the figures themselves."""

import numpy as np
import pytest
from course import numbers
from numpy.linalg import norm
from practice.drawn import agrees, drawn_curves
from sklearn.metrics import mean_squared_error

from course_practice.bank import lesson02


@agrees(lesson02.errors_by_hand)
def test_errors_by_hand(q):
    train, test = (mean_squared_error(s[:, 1], np.polyval(q.w[::-1], s[:, 0])) for s in (q.train, q.test))
    return train, test**0.5


@agrees(lesson02.match_fits_to_degrees)
def test_match_fits_to_degrees(q):
    curves = drawn_curves(q.variant)
    errors = {k: norm(np.interp(q.x, *xy) - q.y) for k, xy in curves.items()}
    low, middle, high = sorted(errors, key=errors.get, reverse=True)
    assert errors[low] > 1.3 * errors[middle] > 4 * errors[high]  # plain to the eye
    assert curves[middle][1] == pytest.approx(
        np.polyval(np.polyfit(q.x, q.y, q.degrees[1]), curves[middle][0])
    )
    return middle, high, low


@agrees(lesson02.read_error_curves)
def test_read_error_curves(q):
    (train,) = (k for k, errors in q.curves.items() if np.all(np.diff(errors) <= 0))
    (validation,) = (errors for k, errors in q.curves.items() if k != train)
    (best,) = np.flatnonzero(validation == validation.min())
    return train, best + 1, validation[6] - q.curves[train][6]


@agrees(lesson02.repeated_inputs)
def test_repeated_inputs(q):
    Phi = np.vander(q.x / 6, 7, increasing=True)
    ranks = [np.linalg.matrix_rank(Phi[:, : M + 1]) for M in range(7)]
    return norm(Phi @ np.linalg.lstsq(Phi, q.y)[0] - q.y) ** 2, np.argmax(ranks)


@agrees(lesson02.expected_error)
def test_expected_error(q):
    targets = q.f + q.sigma * np.array([[-1], [1]])  # one noise with that mean and deviation
    return np.mean((targets - q.y_hat) ** 2), targets.var(axis=0).mean()


@agrees(lesson02.choose_and_report)
def test_choose_and_report(q):
    degrees, _, validation, test = np.reshape(numbers(q.variant.text), (4, 4))
    return min(zip(validation, degrees, test))[1:]


@agrees(lesson02.nudge_one_target)
def test_nudge_one_target(q):
    y = np.array([3.0, -1, 2])
    before, after = (np.polyval(np.polyfit(q.x, t, 2), q.at) for t in (y, y + q.delta * np.eye(3)[q.n]))
    return [after - before]
