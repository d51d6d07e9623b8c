"""Lesson 14's kinds against scikit-learn's metrics, a search and the binomial distribution."""

import numpy as np
from practice.drawn import agrees
from scipy.special import log_softmax, softmax
from scipy.stats import binomtest
from sklearn.metrics import precision_recall_fscore_support

from course_practice.bank import lesson14


@agrees(lesson14.precision_and_recall)
def test_precision_and_recall(q):
    y, y_hat = np.repeat(np.indices((3, 3)).reshape(2, 9), q.counts.ravel(), axis=1)
    return [rates[q.k] for rates in precision_recall_fscore_support(y, y_hat)[:2]]


@agrees(lesson14.highest_score)
def test_highest_score(q):
    steps = np.arange(0, 60 * 40) / 60
    z = (q.x + np.outer(steps, [1, 0])) @ q.W.T + q.b
    best = z[0].argmax()
    return "ABC"[best], steps[np.argmax(np.delete(z, best, axis=1).max(axis=1) > z[:, best] - 1e-9)]


@agrees(lesson14.paired_comparison)
def test_paired_comparison(q):
    a, b = set(range(q.a)), {*range(q.both), *range(100, 100 + q.b - q.both)}
    return len(a ^ b), binomtest(len(b - a), len(a ^ b)).pvalue  # two-sided, as in the lesson


@agrees(lesson14.softmax_probabilities)
def test_softmax_probabilities(q):
    return softmax(q.z)[q.k], softmax(2 * q.z)[q.k]


@agrees(lesson14.softmax_step)
def test_softmax_step(q):
    def slope(k, h=1e-5):
        nudge = h * q.feature * np.eye(3)[k]
        lower, higher = (-log_softmax(np.log(q.p) + change)[q.true] for change in (-nudge, nudge))
        return (higher - lower) / (2 * h)

    return round(slope(q.true), 6), round(q.weight - q.eta * slope(q.rival), 6)
