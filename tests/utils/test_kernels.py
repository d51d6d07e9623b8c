from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

from course_utils import (
    NotSeparableError,
    datasets,
    fit_kernel_svm,
    fit_svm,
    linear_kernel,
    polynomial_kernel,
    rbf_kernel,
)
from course_utils._numerics import active_set, limits

seeds = st.integers(0, 10**6)
KERNELS = {"linear": linear_kernel, "poly": polynomial_kernel, "rbf": partial(rbf_kernel, gamma=1.0)}


def phi(X):
    u, v = X.T
    return np.column_stack([2**0.5 * u, 2**0.5 * v, u**2, 2**0.5 * u * v, v**2])


@given(seeds, st.sampled_from(list(KERNELS)), st.sampled_from([0.01, 1, 100]))
def test_the_primal_and_dual_optima_agree_with_repeated_points(seed, name, C):
    X, y = datasets.moons(30, 0.6, seed)
    X, y = np.vstack([X, X[:6]]), 2 * np.concatenate([y, y[:3], 1 - y[3:6]]) - 1
    fit = fit_kernel_svm(X, y, KERNELS[name], C)
    beta = fit.alpha * y
    half_norm = beta @ KERNELS[name](X, X) @ beta / 2
    primal = half_norm + C * np.maximum(0, 1 - y * fit.decision_function(X)).sum()
    assert abs(beta.sum()) < 1e-9 * C and 0 <= fit.alpha.min() <= fit.alpha.max() <= C
    assert primal == pytest.approx(fit.alpha.sum() - half_norm, rel=1e-7)


@given(seeds, st.sampled_from([None, 0.1, 10]))
def test_the_polynomial_kernel_gives_the_scores_of_its_explicit_features(seed, C):
    (X, y), (new, _) = datasets.rings(30, 0.1, seed), datasets.xor(10)
    fit, explicit = fit_kernel_svm(X, y, polynomial_kernel, C), fit_svm(phi(X), y, C)
    assert fit.decision_function(new) == pytest.approx(explicit.decision_function(phi(new)), abs=1e-8)
    assert fit.support.tolist() == explicit.support.tolist()


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize("C", [0.001, 0.1, 1])
def test_scores_are_scikit_learn_s(name, C):
    (X, y), (new, _) = datasets.moons(50, 0.5), datasets.xor(20)
    theirs = SVC(kernel=name, C=C, degree=2, gamma=1, coef0=1, tol=1e-12).fit(X, y)
    fit = fit_kernel_svm(X, y, KERNELS[name], C)
    # scikit-learn keeps its Gram matrix in single precision, which sets the tolerance.
    assert fit.decision_function(new) == pytest.approx(theirs.decision_function(new), rel=2e-5, abs=2e-5)
    assert np.array_equal(fit.predict(new), theirs.predict(new))


def phi_cubic(X):
    u, v = X.T
    return np.column_stack(
        [3**0.5 * np.array([u, v, u**2, v**2, u**2 * v, u * v**2]).T, 6**0.5 * u * v, X**3]
    )


@pytest.mark.parametrize("C", [None, 1e-4, 1, 1e3])
@pytest.mark.parametrize(
    "kernel, features",
    [
        (linear_kernel, np.asarray),
        (polynomial_kernel, phi),
        (lambda A, B: polynomial_kernel(A, B, 3), phi_cubic),
        (lambda A, B: (1 + A @ B.T) ** 2, phi),
    ],
)
def test_penguins_in_raw_units_get_the_scores_of_the_explicit_features(kernel, features, C):
    birds = datasets.penguins()
    X, y = np.column_stack([birds["bill_depth_mm"], birds["body_mass_g"]]), birds["species"] == "Gentoo"
    fit, explicit = fit_kernel_svm(X[::3], y[::3], kernel, C), fit_svm(features(X[::3]), y[::3], C)
    assert fit.decision_function(X) == pytest.approx(explicit.decision_function(features(X)), abs=1e-4)
    assert fit.support.tolist() == explicit.support.tolist()


def test_a_kernel_with_no_known_features_is_right_in_raw_units():
    birds = datasets.penguins()[::3]
    X, y = np.column_stack([birds["bill_depth_mm"], birds["body_mass_g"]]), birds["species"] == "Chinstrap"
    (u, v), r = X.T, np.sqrt(10)
    Phi = np.column_stack([r * u, r * v, u * u, np.sqrt(2) * u * v, v * v])
    fit = fit_kernel_svm(X, y, lambda A, B: (5 + A @ B.T) ** 2, C=1)
    assert fit.decision_function(X) == pytest.approx(fit_svm(Phi, y, C=1).decision_function(Phi), abs=0.02)


def test_separable_points_in_huge_units_are_separated():
    X, y = [[25e6, 0], [90e6, 0], [30e6, 1], [80e6, 1]], [0, 0, 1, 1]
    assert fit_kernel_svm(X, y, linear_kernel).decision_function(X) == pytest.approx([-1, -1, 1, 1], abs=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_a_column_of_timestamps_is_never_taken_for_an_overlap(seed):
    rng = np.random.default_rng(seed)
    X, y = np.column_stack([1.7e9 + 3e7 * rng.random(40), rng.normal(size=40)]), np.arange(40) % 2
    X[:, 1] = np.abs(X[:, 1]) * (2 * y - 1) + 0.1 * (2 * y - 1)
    assert fit_kernel_svm(X, y, linear_kernel).predict(X).tolist() == y.tolist()


def test_a_kernel_computed_in_float32_is_a_kernel():
    X, y = datasets.moons(120, 0.3)
    fit = fit_kernel_svm(X, y, lambda A, B: rbf_kernel(A, B, 0.1).astype(np.float32), C=10)
    theirs = SVC(gamma=0.1, C=10, tol=1e-6).fit(X, y)
    assert fit.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=0.01)


@pytest.mark.parametrize("gamma, C", [(1, 1), (10, 1e4), (100, None)])
def test_a_large_rbf_fit_is_optimal_after_a_few_corrections(gamma, C, corrections):
    X, y = datasets.moons(300, 0.5)
    fit = fit_kernel_svm(X, y, partial(rbf_kernel, gamma=gamma), C)
    yz = fit.y * fit.decision_function(X)
    assert np.all(yz[fit.alpha < (C or np.inf)] > 1 - 1e-6) and np.all(yz[fit.alpha > 0] < 1 + 1e-6)
    assert abs(fit.alpha @ fit.y) < 1e-9 * fit.alpha.sum() and len(corrections) < 10


def test_a_hard_margin_too_narrow_to_verify_is_refused_without_a_long_search(corrections):
    with pytest.raises(ValueError, match="give C for a soft margin"):
        fit_kernel_svm(*datasets.moons(300, 1.0), partial(rbf_kernel, gamma=0.1))
    assert not corrections


@pytest.fixture
def corrections(monkeypatch):
    """One entry for each step of the active-set method, which costs an SVD."""
    steps, solve = [], active_set._solve_free
    monkeypatch.setattr(active_set, "_solve_free", lambda *given: steps.append(1) or solve(*given))
    return steps


def test_a_hard_margin_that_does_not_exist_is_said_not_to():
    with pytest.raises(NotSeparableError):
        fit_kernel_svm(*datasets.rings(), linear_kernel)
    with pytest.raises(NotSeparableError) as caught:
        fit_kernel_svm([0, 1, 1, 2], [0, 0, 1, 1], rbf_kernel)
    assert caught.value.weights.tolist() == [0, 1, 1, 0]


def test_too_many_points_are_refused_before_the_kernel_is_called():
    with pytest.raises(ValueError, match="limit for a kernel SVM is 1,000"):
        fit_kernel_svm(*datasets.blobs(1001), lambda A, B: 1 / 0)


@pytest.mark.parametrize(
    "kernel, cause",
    [
        (lambda A, B: -A @ B.T, "positive semidefinite"),
        (lambda A, B: A, "must return shape"),
        (lambda A, B: np.nan * A @ B.T, "NaN"),
        ("rbf", "must be a function"),
    ],
)
def test_what_is_not_a_kernel_is_refused(kernel, cause):
    with pytest.raises(ValueError, match=cause):
        fit_kernel_svm(*datasets.blobs(), kernel, C=1)


@pytest.mark.parametrize("name", KERNELS)
def test_a_gram_matrix_too_large_for_memory_is_refused_with_its_size(name):
    X = np.zeros((40_000, 2))
    with pytest.raises(ValueError, match="40,000 by 40,000 points need 12.8 GB.* limit is 0.4 GB"):
        KERNELS[name](X, X)


def test_a_fit_scores_more_points_than_one_gram_matrix_may_hold(monkeypatch):
    fit = fit_kernel_svm(*datasets.moons(30, 0.6), rbf_kernel, C=1)
    new, _ = datasets.xor(45_000)
    expected = rbf_kernel(new, fit.X) @ (fit.alpha * fit.y) + fit.b
    monkeypatch.setattr(limits, "MAX_ENTRIES", 300_000)
    assert len(new) * np.count_nonzero(fit.alpha) > limits.MAX_ENTRIES
    np.testing.assert_allclose(fit.decision_function(new), expected, atol=1e-12)
