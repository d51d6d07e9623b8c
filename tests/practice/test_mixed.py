"""The kinds that need two lessons, against scikit-learn and experiments."""

import re
from collections import defaultdict
from functools import cache

import numpy as np
from numpy.linalg import norm
from practice.drawn import agrees
from practice.solvers import separable, svm
from scipy.optimize import lsq_linear
from sklearn.linear_model import Perceptron, Ridge
from sklearn.preprocessing import PolynomialFeatures

from course_practice.bank import mixed


@cache
def effects():
    """How each change moves the minimum of J, on twenty random problems."""

    def J(Phi, y, lam=1, free=0, low=-np.inf):
        A = np.vstack([Phi, np.sqrt(lam) * np.eye(Phi.shape[1])[free:]])
        return lsq_linear(A, np.r_[y, np.zeros(len(A) - len(y))], (low, np.inf), method="bvls").cost

    found = defaultdict(set)
    for data in np.random.default_rng(0).normal(size=(20, 9, 5)):
        Phi = data[:8, :3]
        y = data[:8, 4]
        after = {
            "Add a feature": J(data[:8, :4], y),
            r"Lower $\lambda$": J(Phi, y, lam=0.5),
            "Delete a training point": J(Phi[1:], y[1:]),
            "Stop penalizing the bias": J(Phi, y, free=1),
            "Remove a feature": J(Phi[:, :2], y),
            r"Raise $\lambda$": J(Phi, y, lam=2),
            "Add a training point": J(data[:, :3], data[:, 4]),
            "Require the weights to be positive": J(Phi, y, low=0),
        }
        for change, value in after.items():
            found[change].add(np.sign(round(value - J(Phi, y), 12)))
    return dict(found)


@agrees(mixed.what_lowers_the_objective)
def test_what_lowers_the_objective(q):
    return [{o.text for o in q.variant.parts[0].options if -q.sign not in effects()[o.text]}]


@agrees(mixed.choose_by_validation)
def test_choose_by_validation(q):
    errors = {}
    for lam in q.strengths:
        fit = Ridge(lam, fit_intercept=False).fit(q.x[:, None], q.y)
        errors[lam] = (fit.predict([[q.new]])[0] - q.target) ** 2
    best = min(errors, key=errors.get)
    return best, errors[best]


@agrees(mixed.gate_with_other_levels)
def test_gate_with_other_levels(q):
    X = np.array([(0, 0), (0, q.c), (q.a, 0), (q.a, q.c)])
    conditions = {
        "both inputs are on": X.all(axis=1),
        "at least one input is on": X.any(axis=1),
        "at least one input is off": ~X.all(axis=1),
        "both inputs are off": ~X.any(axis=1),
    }
    (y,) = [holds for words, holds in conditions.items() if words in q.variant.text]
    w, b = svm(X, y)
    return w[0], b, 1 / norm(w)


@agrees(mixed.which_methods_fit)
def test_which_methods_fit(q):
    def features(method):
        formula = method.split("$")[1]
        powers = [int(power or 1) for power in re.findall(r"x\^?(\d?)", formula)]
        return (q.x[:, None] / 4) ** powers

    return [{option.text for option in q.variant.parts[0].options if separable(features(option.text), q.y)}]


@agrees(mixed.convert_the_penalty)
def test_convert_the_penalty(q):
    def objectives(w, copies=1):
        hinge = np.maximum(0, 1 - w * np.tile(np.linspace(-1, 2, q.N), copies))
        return hinge.mean() + q.lam * w**2, w**2 / 2, hinge.sum()

    def matching(copies):
        """The C for which ours is a multiple of the library's, at three weights."""
        rows = np.array([objectives(w, copies) for w in (0.3, 1, 4)])
        (a, c), residual, *_ = np.linalg.lstsq(rows[:, 1:], rows[:, 0])
        assert residual < 1e-12
        return c / a

    return matching(1), matching(q.factor)


@agrees(mixed.primal_or_dual)
def test_primal_or_dual(q):
    count = PolynomialFeatures(q.M).fit(np.ones((1, q.D))).n_output_features_
    return count, "The Gram matrix" if count > q.N else "The design matrix"


@agrees(mixed.leave_one_out_of_an_svm)
def test_leave_one_out_of_an_svm(q):
    x = np.concatenate([q.negative, q.positive])
    y = np.repeat([-1, 1], [len(q.negative), len(q.positive)])
    boundaries = {}
    is_wrong = []
    for n in range(len(x)):
        (w,), b = svm(np.delete(x, n)[:, None], np.delete(y, n))
        boundaries[x[n]] = -b / w
        is_wrong.append(y[n] * (w * x[n] + b) < 0)
    return boundaries[max(q.negative)], np.mean(is_wrong)


@agrees(mixed.perceptron_against_the_svm)
def test_perceptron_against_the_svm(q):
    X, y = np.array([q.p, q.q]), np.array([1, -1])
    w = Perceptron(fit_intercept=False, shuffle=False).fit(X, y).coef_[0]
    return np.min(y * (X @ w)) / norm(w), 1 / norm(svm(X, y)[0])
