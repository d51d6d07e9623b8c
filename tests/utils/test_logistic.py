import tracemalloc
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from course_utils import datasets, fit_logistic, polynomial_features

seeds = st.integers(0, 10**6)


def overlapping(seed, degree=1):
    X, y = datasets.blobs(120, gap=0, noise=1.2, sample=seed)
    return polynomial_features(X, degree), y


@given(seeds, st.sampled_from([0, 1e-9, 1, 1e6]), st.booleans(), st.sampled_from([1e-6, 1, 1e6]))
def test_the_gradient_vanishes_at_the_answer_in_any_units(seed, lam, penalize_bias, unit):
    Phi, y = overlapping(seed)
    Phi = Phi * [1, unit, 1] + [0, 0, 2000]
    fit = fit_logistic(Phi, y, lam, penalize_bias)
    penalty = lam * fit.w * [penalize_bias, 1, 1]
    gradient = Phi.T @ (expit(Phi @ fit.w) - y) + penalty
    assert fit.converged and np.all(np.abs(gradient) < 1e-9 * np.abs(Phi).sum(axis=0))
    z = Phi @ fit.w
    assert fit.loss == pytest.approx(np.sum(np.log1p(np.exp(z)) - y * z) + penalty @ fit.w / 2)


@pytest.mark.parametrize("method", ["irls", "gd"])
def test_both_methods_find_scikit_learn_s_weights_and_never_go_uphill(method):
    Phi, y = overlapping(0, degree=2)
    theirs = LogisticRegression(C=1 / 0.5, solver="newton-cholesky", tol=1e-12).fit(Phi[:, 1:], y)
    fit = fit_logistic(Phi, y, 0.5, penalize_bias=False, method=method)
    assert fit.converged and fit.w == pytest.approx([*theirs.intercept_, *theirs.coef_[0]], abs=1e-6)
    assert fit.probability(Phi) == pytest.approx(theirs.predict_proba(Phi[:, 1:])[:, 1], abs=1e-6)
    assert np.all(np.diff(fit.losses) < 1e-12) and np.array_equal(fit.history[-1], fit.w)


@given(seeds, st.sampled_from([1, 1e-3, 1e-7]), st.sampled_from([1e-4, 1, 1e6]))
def test_separable_data_gives_finite_weights_that_separate_and_does_not_converge(seed, gap, unit):
    X, y = datasets.blobs(30, gap, noise=0, sample=seed)
    X = np.vstack([X, [[-gap, 0], [gap, 0]]]) * unit
    y, Phi = np.append(y, [0, 1]), polynomial_features(X, 1)
    fit = fit_logistic(Phi, y)
    assert not fit.converged and np.isfinite(fit.w).all() and np.array_equal(fit.predict(Phi), y)
    assert fit_logistic(Phi, y, lam=1e-6).converged


@pytest.mark.parametrize("shift", [0, 1, 0.3])
def test_classes_that_only_touch_have_no_minimiser_either(shift):
    Phi = polynomial_features(np.array([-2, -1, 0, 0, 1, 2]) + shift, 1)
    assert not fit_logistic(Phi, [0, 0, 0, 1, 1, 1]).converged


def test_a_repeated_column_shares_its_weight_and_a_far_point_does_no_harm():
    Phi, y = overlapping(1)
    w = fit_logistic(Phi, y).w
    fit = fit_logistic(Phi[:, [0, 1, 2, 2]], y)
    assert fit.converged and fit.w == pytest.approx([w[0], w[1], w[2] / 2, w[2] / 2])
    fit = fit_logistic(np.vstack([Phi, [1, 1e8, 0]]), np.append(y, 1))
    assert fit.converged and fit.w == pytest.approx(w)


def test_predictions_come_in_the_coding_given_and_a_tie_is_positive():
    Phi, y = overlapping(2)
    expected = fit_logistic(Phi, y).predict(Phi)
    assert np.array_equal(fit_logistic(Phi, 2 * y - 1).predict(Phi), 2 * expected - 1)
    as_booleans = fit_logistic(Phi, y == 1).predict(Phi)
    assert as_booleans.dtype == bool and np.array_equal(as_booleans, expected)
    assert fit_logistic(Phi, y).predict([[0, 0, 0]]) == [1]


@pytest.mark.parametrize(
    "y, options, cause",
    [
        ([1, 1, 1], {}, "one class"),
        ([0, 1, 2], {}, "3 classes"),
        ([0, 1], {}, "lengths"),
        ([0, 1, 1], {"lam": -1}, "lam"),
        ([0, 1, 1], {"method": "newton"}, "method"),
        ([0, 1, 1], {"method": "gd", "step_size": 0}, "step_size"),
    ],
)
def test_bad_input_is_refused_with_its_cause(y, options, cause):
    with pytest.raises(ValueError, match=cause):
        fit_logistic(np.ones((3, 2)), y, **options)


@given(seeds, st.sampled_from([1e-6, 1, 1e4]), st.booleans(), st.sampled_from([0, 3]))
def test_the_gradient_vanishes_with_more_features_than_points(seed, lam, penalize_bias, decades):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(12, 200)) * 10.0 ** rng.integers(-decades, decades + 1, 200), np.arange(12) % 2
    Phi = polynomial_features(X, 1)
    fit = fit_logistic(Phi, y, lam, penalize_bias)
    sign = 2 * y - 1
    p_wrong = expit(-sign * (Phi @ fit.w))
    gradient = lam * fit.w * [penalize_bias, *[1] * 200] - (sign * p_wrong) @ Phi
    assert fit.converged and np.all(np.abs(gradient) < 1e-6 * (p_wrong @ np.abs(Phi)))
    assert fit.history.shape == (len(fit.losses), 201) and np.array_equal(fit.history[-1], fit.w)


def test_with_more_features_than_points_and_no_penalty_the_shortest_weights_separate_what_can_be():
    Phi, y = np.random.default_rng(0).normal(size=(10, 100)), np.arange(10) % 2
    fit = fit_logistic(Phi, y)
    assert not fit.converged and np.array_equal(fit.predict(Phi), y)
    assert fit.w == pytest.approx(np.linalg.pinv(Phi) @ fit.decision_function(Phi))
    Phi[1] = Phi[0]  # one point with both labels
    fit = fit_logistic(Phi, y)
    assert not fit.converged and fit.probability(Phi) == pytest.approx([0.5, 0.5, *y[2:]], abs=1e-6)


@pytest.mark.parametrize("lam", [0, 1e-3, 1])
@pytest.mark.parametrize("start, span, degree", [(1990, 30, 9), (1990, 30, 30), (1990, 30, 80), (1e5, 10, 9)])
def test_powers_that_rounding_cannot_tell_apart_are_refused_or_flagged_and_no_worse_than_a_constant(
    start, span, degree, lam
):
    Phi = polynomial_features(start + np.linspace(0, span, 15), degree)
    with warnings.catch_warnings(action="always", record=True) as warned:
        try:
            fit = fit_logistic(Phi, np.arange(15) % 2, lam, penalize_bias=False)
        except ValueError as error:
            assert "rounding hides the minimum. Rescale" in str(error)
        else:
            assert (
                warned and not fit.converged and fit.loss <= -1.01 * (7 * np.log(7 / 15) + 8 * np.log(8 / 15))
            )


def test_powers_of_years_are_refused_and_the_advice_gives_the_minimum():
    years = np.linspace(1990, 2020, 200)
    y = np.random.default_rng(0).random(200) < 0.5 + 0.45 * np.sin(years / 3)
    with pytest.raises(ValueError, match="Rescale"):
        fit_logistic(polynomial_features(years, 5), y)
    Phi = polynomial_features((years - 2005) / 15, 5)
    assert Phi.T @ (fit_logistic(Phi, y).probability(Phi) - y) == pytest.approx(0, abs=1e-6)


def test_gradient_descent_on_many_features_needs_no_square_matrix():
    Phi = np.random.default_rng(0).normal(size=(20, 3000))
    tracemalloc.start()
    fit_logistic(Phi, np.arange(20) % 2, lam=1, method="gd")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3000**2 * 8 / 2


def test_low_powers_of_years_give_the_scores_of_rescaled_years():
    x, y = np.linspace(-1, 1, 15), [0, 0, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1, 1]
    raw, scaled = polynomial_features(2005 + 15 * x, 3), polynomial_features(x, 3)
    expected = fit_logistic(scaled, y).decision_function(scaled)
    assert fit_logistic(raw, y).decision_function(raw) == pytest.approx(expected, abs=1e-6)


def test_a_step_size_that_is_far_too_large_is_halved_until_the_loss_falls():
    fit = fit_logistic(*overlapping(0), method="gd", step_size=1e30, max_steps=3)
    assert len(fit.losses) == 4 and np.all(np.diff(fit.losses) < 0)
