"""Lesson 12's kinds against scikit-learn's perceptron and plain geometry."""

import numpy as np
from numpy.linalg import norm
from practice.drawn import agrees
from sklearn.linear_model import Perceptron

from course_practice.bank import lesson12


def weights_after(X, y, start=(0, 0)):
    """After each example, by scikit-learn."""
    model = Perceptron(fit_intercept=False).partial_fit([start], [1], classes=[-1, 1])
    return np.array([start] + [model.partial_fit([x], [label]).coef_[0].copy() for x, label in zip(X, y)])


@agrees(lesson12.one_pass)
def test_one_pass(q):
    W = weights_after(q.X, q.y)
    return np.diff(W, axis=0).any(axis=1).sum(), *W[-1]


@agrees(lesson12.the_next_mistake)
def test_the_next_mistake(q):
    W = weights_after(q.X, q.y, q.w)
    n = np.diff(W, axis=0).any(axis=1).argmax()
    return {list(q.variant.figure.points)[n]}, W[n + 1, 0]


@agrees(lesson12.mistake_bound)
def test_mistake_bound(q):
    lengths = norm(q.X, axis=1)
    gamma = np.min(lengths * np.abs(np.cos(np.arctan2(*q.X.T) - np.arctan2(*q.u))))
    return gamma, (lengths.max() / gamma) ** 2
