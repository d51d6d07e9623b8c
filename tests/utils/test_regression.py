"""Least squares, held to exact rational arithmetic."""

import inspect
import warnings
from fractions import Fraction

import numpy as np
import pytest
from course import how_many
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge

from course_utils import exponential_features, fit_least_squares, fit_polynomial, polynomial_features, rmse
from course_utils._numerics import least_squares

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


@given(seeds, units, st.integers(1, 14), st.booleans())
def test_ridge_is_accurate_in_any_units(seed, unit, degree, penalize_bias):
    x, y = sample(seed, 10, *unit)
    fit, w = fit_polynomial(x, y, degree, 0.001, penalize_bias), exact_fit(x, y, degree, 0.001, penalize_bias)
    assert relative_error(fit.w, w) < 1e-4
    assert relative_error(fit.predict(x), np.vander(rational(x), degree + 1, True) @ w) < 1e-4


def test_years_at_degree_thirty_get_the_true_minimum():
    N = how_many(15, 7)
    x = np.linspace(1990, 2020, N)
    fit = fit_polynomial(x, np.sin(x), 30, lam=1, penalize_bias=False)
    # In the dual form there are N + 1 unknowns: (V Vᵀ + I) a + b = y, with Σ a = 0 and w = Vᵀ a.
    V, ones = np.vander(rational(x), 31, True)[:, 1:], rational(np.ones(N))
    system = np.vstack([np.column_stack([V @ V.T + np.diag(ones), ones]), [*ones, Fraction(0)]])
    *a, b = solve_exactly(system, rational([*np.sin(x), 0]))
    w = np.array([b, *V.T @ a])
    assert fit.w == pytest.approx(w.astype(float), rel=1e-12, abs=0)
    at = np.linspace(1990, 2020, 29)
    assert relative_error(fit.predict(at), np.vander(rational(at), 31, True) @ w) < 1e-9
    assert rmse(np.sin(x), fit.predict(x)) < np.sin(x).std()


@pytest.mark.parametrize("degree", how_many([69, 80], [69]))
def test_an_interpolant_that_swings_far_still_passes_through_its_points(degree):
    x, y = np.linspace(0, 1, 70), np.random.default_rng(0).normal(size=70)
    assert fit_polynomial(x, y, degree).predict(x) == pytest.approx(y, abs=1e-9)


def test_a_fit_that_would_take_minutes_in_long_numbers_is_refused():
    with pytest.raises(ValueError, match="too long. Rescale"):
        fit_polynomial(*sample(0, 200, 1e100, 1e100), 100, lam=1)


@given(
    seeds,
    st.sampled_from([(0, 1), (1958, 44), (1e5, 10), (0, 100)]),
    st.integers(2, 12),
    st.sampled_from([0, 1e-6, 1]),
)
def test_raw_powers_give_the_minimum_or_an_error_or_a_warning_and_no_worse_than_a_constant(
    seed, unit, degree, lam
):
    x, y = sample(seed, 9, *unit)
    Phi, best = polynomial_features(x, degree), exact_fit(x, y, degree, lam)
    least = np.sum((rational(y) - np.vander(rational(x), degree + 1, True) @ best) ** 2) + lam * best @ best
    try:
        with warnings.catch_warnings(action="always", record=True) as warned:
            w = fit_least_squares(Phi, y, lam).w
    except ValueError as error:
        assert "Rescale" in str(error) and unit != (0, 1) and degree > 2
    else:
        constant = y @ y - y.sum() ** 2 / (len(y) + lam)
        assert (
            np.sum((y - Phi @ w) ** 2) + lam * w @ w <= 1.01 * (constant if warned else float(least)) + 1e-6
        )


@pytest.mark.parametrize("low, high, degree", [(0, 1, 20), (0, 1, 25), (2000, 2010, 9), (2000, 2010, 5)])
def test_powers_that_rounding_cannot_tell_apart_are_refused_and_fit_polynomial_is_right(low, high, degree):
    x = np.linspace(low, high, 60)
    y = np.sin(np.linspace(0, 6, 60)) + 0.2 * np.random.default_rng(0).normal(size=60)
    with pytest.raises(ValueError, match="fit_polynomial"):
        fit_least_squares(polynomial_features(x, degree), y)
    assert fit_polynomial(x, y, degree).predict(x) == pytest.approx(
        np.polynomial.Chebyshev.fit(x, y, degree)(x)
    )


@pytest.mark.filterwarnings("ignore:The features are so nearly alike")
@pytest.mark.parametrize("degree, lam", [(30, 1), (80, 1)])
def test_a_design_matrix_of_powers_of_years_is_refused(degree, lam):
    x = np.linspace(1990, 2020, 15)
    with pytest.raises(ValueError, match="rounding hides the minimum. Rescale"):
        fit_least_squares(polynomial_features(x, degree), np.sin(x), lam, penalize_bias=False)


def test_a_perfect_fit_is_returned_however_alike_its_features():
    x = np.linspace(0, 1, 100)
    Phi = polynomial_features(x, 22)
    assert fit_least_squares(Phi, np.sin(6 * x)).predict(Phi) == pytest.approx(np.sin(6 * x), abs=1e-9)


def test_a_sparse_matrix_is_told_how_to_become_an_array():
    with pytest.raises((TypeError, ValueError), match="toarray"):
        fit_least_squares(csr_array(np.eye(3)), [1, 2, 3])


@given(seeds, st.sampled_from([1e-9, 1, 1e6]), st.booleans(), st.sampled_from([0, 4]), st.booleans())
def test_ridge_with_more_features_than_points_is_exact(seed, lam, penalize_bias, decades, repeat):
    rng = np.random.default_rng(seed)
    Phi, y = rng.normal(size=(5, 90)) * 10.0 ** rng.integers(-decades, decades + 1, 90), rng.normal(size=5)
    Phi[:, 0] = 1
    if repeat:
        Phi[1], y[1] = Phi[0], y[0]
    V, ones = np.array([rational(row) for row in Phi]), rational(np.ones(5))
    system = V @ V.T + np.diag(Fraction(lam) * ones)
    # A free bias is the limit of a bias whose feature is ever larger.
    a = solve_exactly(system + (0 if penalize_bias else 10**60), rational(y))
    w = V.T @ a
    w[0] *= 1 if penalize_bias else 10**60 + 1
    assert relative_error(fit_least_squares(Phi, y, lam, penalize_bias).w, w) < 1e-7


@pytest.mark.parametrize("shape", [(60, 3000), (100, 80)])
def test_many_features_give_scikit_learn_s_ridge_and_the_pseudoinverse(shape):
    rng = np.random.default_rng(0)
    Phi, y = polynomial_features(rng.normal(size=shape), 1), rng.normal(size=shape[0])
    theirs = Ridge(alpha=2).fit(Phi[:, 1:], y)
    assert relative_error(fit_least_squares(Phi, y, 2, False).w, [theirs.intercept_, *theirs.coef_]) < 1e-10
    assert relative_error(fit_least_squares(Phi, y).w, np.linalg.pinv(Phi) @ y) < 1e-10


def test_repeated_rows_are_not_taken_for_directions_lost_to_rounding():
    x, y = np.repeat(np.linspace(0, 1, 11), 2), np.random.default_rng(0).normal(size=22)
    Phi = exponential_features(x, 11)
    means = np.repeat(y.reshape(11, 2).mean(axis=1), 2)
    assert fit_least_squares(Phi, y).predict(Phi) == pytest.approx(means, abs=1e-4)


def test_a_free_bias_whose_feature_is_zero_gets_no_weight():
    assert fit_least_squares([[0, 1], [0, 1]], [2, 4], 1, penalize_bias=False).w == pytest.approx([0, 2])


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


@pytest.mark.parametrize("lam", [0, 2])
def test_the_normal_equations_in_the_source_are_the_system_that_is_solved(lam, monkeypatch):
    assert "A = Phi.T @ Phi + np.diag(penalties)" in inspect.getsource(fit_least_squares)
    for other_way in ("orthonormalize", "solve_by_qr"):
        monkeypatch.delattr(least_squares, other_way)
    Phi, y = np.array([[1, 0], [1, 1], [1, 2]]), np.array([1, 3, 4])
    w = fit_least_squares(Phi, y, lam).w
    assert Phi.T @ (y - Phi @ w) == pytest.approx(lam * w, abs=1e-14)
