"""Least squares, held to exact rational arithmetic."""

import warnings
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from course_utils import fit_least_squares, fit_polynomial, polynomial_features, rmse

seeds = st.integers(0, 10**6)
units = st.sampled_from([(0, 1), (-1, 2), (1958, 44), (200, 400), (0, 1e-6), (1e5, 3e6), (-9, 6)])


def rational(values):
    return np.array([Fraction(float(value)) for value in values])


def solve_exactly(A, b):
    rows = np.column_stack([A, b])
    for i in range(len(rows)):
        rows[i] /= rows[i, i]
        for j in set(range(len(rows))) - {i}:
            rows[j] -= rows[j, i] * rows[i]
    return rows[:, -1]


def exact_fit(x, y, degree, lam=0, penalize_bias=True):
    V, y = np.vander(rational(x), degree + 1, increasing=True), rational(y)
    if lam == 0 and degree >= len(x):
        return V.T @ solve_exactly(V @ V.T, y)
    return solve_exactly(V.T @ V + np.diag(rational([lam * penalize_bias] + [lam] * degree)), V.T @ y)


def sample(seed, n, start, span):
    rng = np.random.default_rng(seed)
    return start + span * (np.arange(n) + 0.8 * rng.random(n)) / n, rng.normal(size=n)


def relative_error(got, expected):
    expected = np.asarray(expected, dtype=float)
    return np.linalg.norm(got - expected) / np.linalg.norm(expected)


@given(seeds, units, st.integers(0, 12))
def test_weights_and_predictions_are_exact_in_any_units_and_shortest_when_there_is_a_choice(
    seed, unit, degree
):
    x, y = sample(seed, 9, *unit)
    fit, w = fit_polynomial(x, y, degree), exact_fit(x, y, degree)
    between = (x[1:] + x[:-1]) / 2
    assert relative_error(fit.w, w) < 1e-9
    assert relative_error(fit.predict(between), np.vander(rational(between), degree + 1, True) @ w) < 1e-9


@given(seeds, units)
def test_training_error_never_rises_with_degree_in_any_units(seed, unit):
    x, y = sample(seed, 14, *unit)
    errors = [rmse(y, fit_polynomial(x, y, degree).predict(x)) for degree in range(18)]
    assert np.all(np.diff(errors) < 1e-9) and errors[13] < 1e-9


@given(seeds, st.integers(0, 12), st.integers(-13, 20), st.booleans())
def test_ridge_is_exact_from_a_tiny_to_a_huge_penalty(seed, degree, power, penalize_bias):
    x, y = sample(seed, 9, 0, 1)
    w = fit_polynomial(x, y, degree, 10.0**power, penalize_bias).w
    assert relative_error(w, exact_fit(x, y, degree, 10.0**power, penalize_bias)) < 1e-7


@given(seeds, units, st.integers(1, 9))
def test_ridge_in_raw_units_is_accurate_or_warns(seed, unit, degree):
    x, y = sample(seed, 12, *unit)
    with warnings.catch_warnings(record=True, action="always") as caught:
        w = fit_polynomial(x, y, degree, lam=0.001).w
    assert caught or relative_error(w, exact_fit(x, y, degree, 0.001)) < 1e-4


def test_years_at_degree_nine_are_told_to_rescale():
    x, y = sample(0, 40, 1958, 44)
    with pytest.warns(RuntimeWarning, match="Rescale"):
        fit_polynomial(x, y, 9, lam=1e-6)
    with pytest.warns(RuntimeWarning, match="Rescale"):
        fit_least_squares(polynomial_features(x, 9), y)


def test_repeated_inputs_are_fitted_through_their_mean():
    assert fit_polynomial([0, 0, 1], [1, 3, 5], 4).predict([0, 1]) == pytest.approx([2, 5])
    assert fit_polynomial([2, 2], [4, 6], 1).w == pytest.approx([1, 2])
    assert fit_polynomial([0], [3], 0).predict(7) == pytest.approx([3])


@given(seeds, st.integers(2, 12))
def test_redundant_columns_get_the_shortest_weights(seed, n):
    rng = np.random.default_rng(seed)
    Phi, y = rng.normal(size=(n, 4)) * [1, 100, 0.01, 0], rng.normal(size=n)
    Phi = np.column_stack([Phi, 3 * Phi[:, 1]])
    assert relative_error(fit_least_squares(Phi, y).w, np.linalg.pinv(Phi, 1e-12) @ y) < 1e-7


def test_a_free_bias_is_scikit_learn_s_ridge():
    x, y = sample(1, 20, 0, 1)
    Phi = polynomial_features(x, 4)
    expected = Ridge(alpha=0.3).fit(Phi[:, 1:], y).predict(Phi[:, 1:])
    assert fit_least_squares(Phi, y, 0.3, penalize_bias=False).predict(Phi) == pytest.approx(expected)


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (([1, 2], [1, 2, 3], 1), "lengths do not match"),
        (([1, 2], [1, np.nan], 1), "y has a NaN"),
        (([1, 2], [1, 2], -1), "degree"),
        (([1, 2], [1, 2], 10**9), "limit is 100"),
        (([1, 2], [1, 2], 1, -0.1), "lam"),
        (([1, 2], [1, 2], 1, np.nan), "lam"),
        (([[1, 2], [3, 4]], [1, 2], 1), "2 feature"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        fit_polynomial(*arguments)
