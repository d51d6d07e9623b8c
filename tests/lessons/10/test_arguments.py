"""Lesson 10's derivations against scikit-learn and enumeration, and the claims of its model answers."""

import numpy as np
import pytest
from practice.argued import by_case, explains
from practice.solvers import derivative, quadratic_argmin
from scipy.stats import binom
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GroupKFold, KFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.preprocessing import minmax_scale

from course_practice.bank import lesson10_arguments as lesson


def original_units(rng):
    x, w = rng.uniform(2, 9, 5), rng.normal(size=2)
    u = minmax_scale(x, (-1, 1))
    c = np.polyfit(x, w[0] + w[1] * u, 1)[::-1]
    return {
        "x": x[0],
        "u": u[0],
        "a": x.min(),
        "b": x.max(),
        "w": dict(enumerate(w)),
        "c": dict(enumerate(c)),
    }


def rare_category(rng):
    counts = np.array([1, 2, 5])
    category = np.repeat(range(3), counts)
    Phi, y, lam = np.eye(3)[category], rng.normal(size=8), rng.uniform(0.5, 3)
    symbols = {"k": 2, r"\Phi": Phi, "y": y, r"\lambda": lam, "N": 8, "N_k": counts[1]}
    return symbols | {"m_k": y[category == 1].mean(), "w": Ridge(lam, fit_intercept=False).fit(Phi, y).coef_}


def relative_error(rng):
    y, c = rng.uniform(0.5, 4, 5), rng.uniform(1, 3)

    def r(c):
        return (y - c) / y

    def E(c):
        return r(c) @ r(c) / 2

    symbols = {"n": range(1, 6), "y": y, "c": c, r"c^\ast": quadratic_argmin(E, 1)}
    first_point = symbols | {"n": 1, r"\partial r_n / \partial c": derivative(r, c)[0]}
    return [first_point, symbols | {r"\partial E / \partial c": derivative(E, c)}, symbols]


def balanced_error(rng):
    F, S = rng.integers(3, 9, 2)
    p, q = rng.uniform(0.1, 0.4, 2)

    def variance(of_rates, q):
        faulty, sound = np.mgrid[: F + 1, : S + 1]
        chances = binom.pmf(faulty, F, p) * binom.pmf(sound, S, q)
        return np.cov(of_rates(faulty / F, sound / S).ravel(), aweights=chances.ravel(), ddof=0).item()

    def B(a, b):
        return (a + b) / 2

    symbols = {"V_p": variance(lambda a, _: a, q), "V_q": variance(lambda _, b: b, q), "V_B": variance(B, q)}
    return symbols | {"p": p, "F": F, "S": S, "s": np.sqrt(variance(B, q=0))}


test_a_table = by_case(
    lesson.derive_for_a_table, original_units, rare_category, relative_error, balanced_error
)


@explains(lesson.question_a_result, "rare fraud")
def test_the_baseline_beats_the_reported_accuracy(rng):
    is_fraud = np.arange(10_000) < 200
    assert is_fraud.mean() == 0.02
    assert np.mean(~is_fraud) == 0.98 > 0.975


@explains(lesson.question_a_result, "repeated visits")
def test_a_random_split_rewards_recognizing_the_patient(rng):
    patient = np.repeat(range(50), 20)
    X = rng.normal(size=(50, 3))[patient] + rng.normal(0, 0.01, (1000, 3))
    y = rng.normal(size=50)[patient]  # the inputs say nothing about a new patient
    model = KNeighborsRegressor(1)
    assert cross_val_score(model, X, y, cv=KFold(4, shuffle=True, random_state=0)).mean() > 0.99
    assert cross_val_score(model, X, y, cv=GroupKFold(4), groups=patient).mean() < 0


@explains(lesson.question_a_result, "small difference")
def test_the_standard_error_is_four_rows(rng):
    assert binom.std(100, 0.2) == pytest.approx(4)


@explains(lesson.question_a_result, "weights and units")
def test_an_input_in_tiny_units_has_a_tiny_weight_that_is_hardly_shrunk(rng):
    area, rooms = rng.normal(size=(2, 200))
    X = np.column_stack([1e6 * area, rooms])
    weights = Ridge(200, solver="svd").fit(X, area + rooms).coef_  # the two matter equally
    assert weights * [1e6, 1] == pytest.approx([1, 0.5], abs=0.1)


@explains(lesson.question_a_result, "numbered categories")
def test_a_flat_line_can_hide_a_large_effect(rng):
    city, rent = np.c_[1:5], [9, 1, 1, 9]
    assert LinearRegression().fit(city, rent).coef_ == pytest.approx(0)
    assert LinearRegression().fit(np.eye(4), rent).predict(np.eye(4)) == pytest.approx(rent)
