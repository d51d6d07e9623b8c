"""The SVM, held to its optimality conditions, its symmetries and scikit-learn."""

import inspect
import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor

import cvxpy
import numpy as np
import pytest
from course import how_many
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.svm import SVC

from course_utils import NotSeparableError, datasets, fit_svm, margin, polynomial_features
from course_utils._numerics import active_set

seeds = st.integers(0, 10**6)


def separable(seed):
    X, y = datasets.blobs(24, gap=0.3, noise=0, sample=seed)
    return X, 2 * y - 1


def assert_optimal(fit, X, y, C=None):
    """The KKT conditions, which for a convex problem prove that the answer is optimal."""
    yz, centered, C = y * fit.decision_function(X), X - X.mean(axis=0), C or np.inf
    slop = 1e-8 + 1e-13 * (np.abs(X) @ np.abs(fit.w)).max()
    assert np.all((fit.alpha >= 0) & (fit.alpha <= C)) and abs(fit.alpha @ y) <= 1e-9 * fit.alpha.sum()
    assert np.abs(fit.w - (fit.alpha * y) @ centered).max() <= 1e-9 * (fit.alpha @ np.abs(centered)).max()
    assert np.all(yz[fit.alpha < C] >= 1 - slop) and np.all(yz[fit.alpha > 0] <= 1 + slop)
    assert set(np.flatnonzero(yz <= 1)) <= set(fit.support) <= set(np.flatnonzero(yz <= 1 + slop))


@settings(max_examples=how_many(200, 40))
@given(seeds, st.integers(1, 5), st.sampled_from([None, None, 1e-4, 1, 1e5]), st.booleans(), st.booleans())
def test_every_answer_comes_with_its_proof(seed, D, C, on_a_grid, mixed_units):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.integers(2, 40), D))
    y = np.where(X.sum(axis=1) + rng.choice([0, 0.5]) * rng.normal(size=len(X)) > 0, 1, -1)
    y[0] = -y[1] if len(set(y)) == 1 else y[0]
    X = np.round(2 * X) if on_a_grid else X  # ties, repeats and points in a row
    raw = X * 10.0 ** rng.integers(-3, 4, D) if mixed_units else X
    rows = -y[:, None] * np.column_stack([X, np.ones(len(X))])
    feasible = linprog(np.zeros(D + 1), A_ub=rows, b_ub=-np.ones(len(X)), bounds=(None, None)).success
    if C or feasible:
        assert_optimal(fit_svm(raw, y, C), raw, y, C)
        return
    with pytest.raises(NotSeparableError) as caught:
        fit_svm(raw, y)
    weights = caught.value.weights
    for side in (y > 0, y < 0):
        assert weights.min() >= 0 and weights[side].sum() == pytest.approx(1)
        assert np.all(
            np.abs(weights[side] @ raw[side] - caught.value.point) <= 1e-9 * np.abs(raw).max(axis=0)
        )
    with pytest.raises(NotSeparableError):
        fit_svm(raw[caught.value.conflict], y[caught.value.conflict])


@given(seeds, st.floats(0, 6.3), st.integers(-8, 8), st.floats(-1e4, 1e4))
def test_the_hyperplane_follows_a_shift_a_rotation_and_a_uniform_scaling(seed, angle, power, shift):
    X, y = separable(seed)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    moved = (X @ turn + shift) * 10.0**power
    before, after = fit_svm(X, y), fit_svm(moved, y)
    assert after.decision_function(moved) == pytest.approx(before.decision_function(X), abs=1e-8)
    assert after.margin == pytest.approx(before.margin * 10.0**power, rel=1e-8, abs=0)
    assert after.support.tolist() == before.support.tolist()


@given(seeds)
def test_deleting_other_points_keeps_the_hyperplane(seed):
    X, y = separable(seed)
    whole = fit_svm(X, y)
    few = fit_svm(X[whole.support], y[whole.support])
    assert [*few.w, few.b] == pytest.approx([*whole.w, whole.b], abs=1e-10)
    assert margin(X, y, whole.w, whole.b) == pytest.approx(whole.margin)


@given(seeds, st.integers(1, 9))
def test_a_tiny_gap_is_found(seed, digits):
    gap = 10.0**-digits
    X, y = separable(seed)
    X, y = np.vstack([X, [[1, -1], [-1, 1], [gap, gap]]]), np.append(y, [-1, -1, 1])
    fit = fit_svm(X, y)
    assert fit.margin == pytest.approx(gap / np.sqrt(2), rel=1e-5, abs=0)
    assert fit.support.tolist() == [24, 25, 26]


def test_labels_as_zero_one_signs_booleans_or_words_agree():
    X, y = separable(0)
    words = np.where(y > 0, "yes", "no")
    for labels in (y, (y + 1) // 2, y > 0, y.astype(float).tolist(), words.tolist(), words.astype(object)):
        fit = fit_svm(X.tolist(), labels)
        assert fit.w == pytest.approx(fit_svm(X, y).w)
        assert np.array_equal(fit.predict(X), labels) and fit.predict(X).dtype == np.asarray(labels).dtype


def test_a_blank_label_is_not_taken_for_a_class():
    with pytest.raises(ValueError, match="no label in row 1"):
        fit_svm([0, 1, 2], ["yes", "", "yes"])


def test_every_point_of_lifted_noise_free_rings_is_a_support_vector():
    X, y = datasets.rings(200, noise=0)
    fit = fit_svm(np.column_stack([X, (X**2).sum(axis=1)]), y)
    assert [*fit.w, fit.b] == pytest.approx([0, 0, 1 / 4, -5 / 4], abs=1e-12) and len(fit.support) == 200


@given(seeds, st.sampled_from([0.003, 0.1, 10]))
def test_the_soft_margin_is_scikit_learn_s(seed, C):
    X, y = datasets.blobs(41, noise=0.9, sample=seed)
    theirs = SVC(kernel="linear", C=C, tol=1e-10).fit(X, y)
    fit = fit_svm(X, y, C)
    assert fit.w == pytest.approx(theirs.coef_[0], abs=1e-4)
    # b need not be unique, so compare what each b costs.
    ours, its = (np.maximum(0, 1 - (2 * y - 1) * (X @ fit.w + b)).sum() for b in (fit.b, theirs.intercept_))
    assert its - 1e-3 <= ours <= its + 1e-9


@given(seeds)
def test_a_large_c_gives_the_hard_margin(seed):
    X, y = separable(seed)
    for C in (1e4, 1e12):
        assert fit_svm(X, y, C).decision_function(X) == pytest.approx(fit_svm(X, y).decision_function(X))


def test_with_no_alpha_strictly_inside_b_is_the_middle_of_its_optimal_interval():
    fit = fit_svm([0, 1], [-1, 1], C=0.5)  # w = 1/2, and the hinge losses sum to 3/2 for -1 ≤ b ≤ 1/2
    assert fit.alpha.tolist() == [0.5, 0.5] and fit.b == pytest.approx(-0.25)


def test_identical_points_give_no_boundary():
    fit = fit_svm(np.ones((3, 2)), [0, 1, 1], C=1)
    assert fit.margin == np.inf and fit.b == 1


@pytest.mark.parametrize("C", [1e-6, 1, 1e4])
@pytest.mark.parametrize("degree", [1, 2])
def test_penguins_in_grams_and_millimeters_get_a_verified_answer(C, degree):
    birds = datasets.penguins()
    X = polynomial_features(np.column_stack([birds["bill_length_mm"], birds["body_mass_g"]]), degree)[:, 1:]
    y = np.where(birds["species"] == "Chinstrap", 1, -1)
    assert_optimal(fit_svm(X, y, C), X, y, C)


def test_the_proof_of_overlap_survives_a_trip_between_processes():
    with pytest.raises(ValueError, match="not separable") as caught:
        fit_svm([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1])
    assert pickle.loads(pickle.dumps(caught.value)).point == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (([1, 2], [1, 1]), "one class"),
        (([1, 2, 3], [0, 1, 2]), "3 classes"),
        (([1, np.inf], [0, 1]), "infinite"),
        (([1, 2, 3], [0, 1]), "lengths"),
        (([1, 2], [0, 1], 0), "C must be"),
        (([1, 2], [0, 1], np.nan), "C must be"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        fit_svm(*arguments)


@pytest.mark.parametrize("C", [None, 0.001, 1])
def test_more_features_than_points_get_a_verified_answer(C):
    X, y = np.random.default_rng(0).normal(size=(30, 500)), np.arange(30) % 2 * 2 - 1
    assert_optimal(fit_svm(X, y, C), X, y, C)


@pytest.mark.parametrize("n, C", [(21, None), (21, 0.3), (2000, 0.3)])
def test_the_program_in_the_source_gives_the_answer_before_it_is_refined(n, C, monkeypatch):
    source = inspect.getsource(fit_svm)
    assert "[cp.multiply(y, X @ w + b) >= 1]" in source and "cp.sum_squares(w) / 2 + C * cp.sum(xi)" in source
    estimates, polish = [], active_set.polish
    monkeypatch.setattr(active_set, "polish", lambda *given: estimates.append(given[-1]) or polish(*given))
    X, y = datasets.blobs(n, noise=0.8 if C else 0)
    z = fit_svm(X, y, C).decision_function(X)
    assert estimates[0] == pytest.approx((2 * y - 1) * z, abs=1e-3)


def test_a_slider_that_adds_a_point_does_not_set_a_new_problem_up(monkeypatch):
    fit_svm(*datasets.blobs(40), C=1)
    monkeypatch.delattr(cvxpy, "Problem")
    X, y = datasets.blobs(43, noise=0.8)
    assert_optimal(fit_svm(X, y, C=2), X, 2 * y - 1, C=2)


def test_threads_get_their_own_answers_and_the_warnings_filters_are_never_touched(monkeypatch):
    problems = [(*datasets.blobs(30, noise=0.8, sample=seed), 1 + seed) for seed in range(24)]
    estimates, polish = {}, active_set.polish

    def record(X, y, C, alpha, yz):  # refining would mend an estimate that came from another thread's data
        estimates.setdefault(C, []).append(yz.tolist())
        return polish(X, y, C, alpha, yz)

    monkeypatch.setattr(active_set, "polish", record)
    alone = [fit_svm(*problem).w.tolist() for problem in problems]
    with monkeypatch.context() as patch, ThreadPoolExecutor(4) as pool:
        for name in ("catch_warnings", "simplefilter", "filterwarnings"):
            patch.delattr(warnings, name)
        together = list(pool.map(lambda problem: fit_svm(*problem).w.tolist(), problems))
    assert together == alone and all(first == second for first, second in estimates.values())
