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
