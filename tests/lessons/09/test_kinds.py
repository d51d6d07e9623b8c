"""Lesson 9's kinds against scikit-learn's cross-validation and enumeration."""

from statistics import pvariance

import numpy as np
from practice.drawn import agrees
from scipy.optimize import brentq
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import KFold, LeaveOneOut, ParameterGrid, train_test_split

from course_practice.bank import lesson09


@agrees(lesson09.leave_one_out)
def test_leave_one_out(q):
    y_hat = np.array([q.y[kept].mean() for kept, _ in LeaveOneOut().split(q.y)])
    return y_hat[0], mean_squared_error(q.y, y_hat)


@agrees(lesson09.count_the_fits)
def test_count_the_fits(q):
    rest, _ = train_test_split(range(q.N), test_size=0.2)
    grid = ParameterGrid({"degree": range(q.degrees), "lam": range(q.strengths)})
    sizes = [len(kept) for kept, _ in KFold(q.K).split(rest)] * len(grid)
    return len(sizes), *set(sizes)


@agrees(lesson09.bias_and_variance)
def test_bias_and_variance(q):
    errors = [(q.f + noise - y_hat) ** 2 for y_hat in q.y_hat for noise in (-q.sigma, q.sigma)]
    return np.mean(q.y_hat - q.f) ** 2, pvariance(q.y_hat.tolist()), np.mean(errors)


@agrees(lesson09.read_a_learning_curve)
def test_read_a_learning_curve(q):
    gap, excess = q.validation - q.train, q.train - q.noise
    assert (gap > 2.5 and excess < 0) or (gap < 0.2 and excess > 3)  # plain to the eye
    assert "no penalty" in q.variant.text  # more data would weaken one, and so lower the bias
    offered = {option.text for option in q.variant.parts[1].options}
    more_flexible = {"Raise the degree", "Add other basis functions"}
    if gap > excess:
        return "High variance", offered - more_flexible
    return "High bias", offered & more_flexible


def hoeffding(N, eps):
    return 2 * np.exp(-2 * N * eps**2)


@agrees(lesson09.bound_the_gap)
def test_bound_the_gap(q):
    def tolerance(M):
        return brentq(lambda eps: M * hoeffding(q.N, eps) - q.delta, 0, 1)

    return tolerance(1), tolerance(q.M)


@agrees(lesson09.rescale_a_bound)
def test_rescale_a_bound(q):
    eps = brentq(lambda eps: 100 * hoeffding(q.N, eps) - q.percent, 0, 1)
    needed = brentq(lambda N: 100 * hoeffding(N, eps / q.factor) - q.percent, 1, 1e6)
    return sum(100 * hoeffding(q.N, eps) for _ in range(q.M)), round(needed)
