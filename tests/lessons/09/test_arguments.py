"""Lesson 9's derivations against enumerated outcomes and refits, and the claims of its model answers."""

from itertools import product

import numpy as np
import pytest
from practice.argued import by_case, explains
from practice.latex import OUTCOMES
from scipy.optimize import brentq
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline

from course_practice.bank import lesson09_arguments as lesson


def signs(count):
    """Every outcome of some independent noises, each with mean 0 and variance 1."""
    return np.array(list(product([-1, 1], repeat=count)))


def average_of_models(rng):
    M = int(rng.integers(2, 5))
    shared, own = rng.uniform(0.5, 2, 2)
    noise = signs(1 + M)
    d = shared * noise[:, :1] + own * noise[:, 1:]
    symbols = {OUTCOMES: [{"d": row} for row in d], "i": range(1, M + 1), "M": M}
    symbols |= {"v": np.mean(d[:, 0] ** 2), "c": np.mean(d[:, 0] * d[:, 1]), "V": d.mean(axis=1).var()}
    return symbols | {r"V_\infty": shared**2}  # the models' own noises average to 0


def optimism_of_the_training_error(rng):
    N = int(rng.integers(2, 5))
    f, sigma = rng.uniform(0.5, 2, 2)
    outcomes = []
    for *targets, new in f + sigma * signs(N + 1):
        m = np.mean(targets)
        outcomes.append({"m": m, "d": m - f, "y_1": targets[0], r"\varepsilon_1": targets[0] - f, "y": new})
    return {OUTCOMES: outcomes, "N": N, r"\sigma": sigma}


def pessimism_of_the_folds(rng):
    K, sigma = int(rng.integers(2, 5)), rng.uniform(0.5, 2)
    N = 2 * K
    folds = list(KFold(K).split(range(N)))
    y = sigma * np.array(signs(N + 1))  # a row for each way that the noise can fall; the last point is new
    V = np.mean([(y[:, held] - y[:, kept].mean(axis=1, keepdims=True)) ** 2 for kept, held in folds])
    with_all = np.mean((y[:, N] - y[:, :N].mean(axis=1)) ** 2)
    return {"K": K, "N": N, r"\sigma": sigma, "n": len(folds[0][0]), "V": V, "G": V - with_all}


def how_good_is_the_winner(rng):
    M, eps, t, delta = 3, *rng.uniform(0.02, 0.1, 3)
    p = rng.uniform(0.3, 0.3 + 3 * eps, M)
    best = p.argmin()
    contests = []
    for estimates in p + eps * np.vstack([signs(M), rng.uniform(-1, 1, (8, M))]):
        both = [estimates.argmin(), best]
        contests.append({"p": p[both], r"\hat p": estimates[both]})
    N = brentq(lambda N: 2 * M * np.exp(-2 * N * (t / 2) ** 2) - delta, 1, 1e6)
    return {OUTCOMES: contests, r"\epsilon": eps, "M": M, "t": t, r"\delta": delta, "N": N}


test_the_error_of_an_estimate = by_case(
    lesson.error_of_an_estimate,
    average_of_models,
    optimism_of_the_training_error,
    pessimism_of_the_folds,
    how_good_is_the_winner,
)


@explains(lesson.find_the_flaw_in_a_report, "selected first")
def test_genes_that_are_selected_first_make_noise_look_predictable(rng):
    X, y = rng.normal(size=(40, 5000)), np.resize([0, 1], 40)
    selected = SelectKBest(k=20).fit_transform(X, y)
    assert cross_val_score(NearestCentroid(), selected, y).mean() >= 0.9
    assert cross_val_score(make_pipeline(SelectKBest(k=20), NearestCentroid()), X, y).mean() < 0.7


@explains(lesson.find_the_flaw_in_a_report, "best of many")
def test_the_best_of_500_can_show_12_percent_when_all_have_23(rng):
    winners = rng.binomial(100, 0.23, (50, 500)).min(axis=1)
    assert np.median(winners) <= 12


@explains(lesson.find_the_flaw_in_a_report, "more data")
def test_more_points_do_not_help_a_line_that_underfits(rng):
    x = rng.uniform(size=(10_000, 1))
    y = np.sin(2 * np.pi * x[:, 0]) + rng.normal(0, 0.2, len(x))

    def error(n, degree):
        Phi = x ** np.arange(1, degree + 1)
        fit = LinearRegression().fit(Phi[:n], y[:n])
        return np.sqrt(np.mean((fit.predict(Phi[5500:]) - y[5500:]) ** 2))

    assert [error(500, 1), error(5500, 1), error(500, 5)] == pytest.approx([0.5, 0.5, 0.2], abs=0.03)


@explains(lesson.find_the_flaw_in_a_report, "choosing the folds")
def test_two_folds_are_more_pessimistic_than_ten(rng):
    X, samples = rng.normal(size=(30, 5)), rng.normal(size=(30, 200))
    two, ten = (
        -cross_val_score(LinearRegression(), X, samples, cv=KFold(K), scoring="neg_mean_squared_error").mean()
        for K in [2, 10]
    )
    assert two > ten
