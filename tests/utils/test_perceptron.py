"""The perceptron against exact arithmetic, scikit-learn and the convergence theorem."""

import doctest
from dataclasses import FrozenInstanceError
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.linear_model import Perceptron

from course_utils import fit_perceptron, perceptron

GATE = np.array([[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]])
AND, XOR = [0, 0, 0, 1], [0, 1, 1, 0]


@st.composite
def labeled(draw):
    """Small whole numbers, so that ties are common and floating point is exact."""
    shape = draw(st.tuples(st.integers(2, 9), st.integers(1, 4)))
    Phi = draw(arrays(int, shape, elements=st.integers(-4, 4), fill=st.nothing()))
    rest = draw(st.lists(st.sampled_from([-1, 1]), min_size=len(Phi) - 2, max_size=len(Phi) - 2))
    return Phi, np.array(draw(st.permutations([-1, 1, *rest])))


@st.composite
def separable(draw):
    """Φ, y, and weights u with y·z > 0 at every point."""
    Phi, y = draw(labeled())
    u = draw(arrays(int, Phi.shape[1], elements=st.integers(-3, 3), fill=st.nothing()))
    Phi, y = Phi[Phi @ u != 0], y[Phi @ u != 0]
    assume(len(set(y)) == 2)
    return Phi * (y * np.sign(Phi @ u))[:, None], y, u


def in_fractions(Phi, y, passes):
    w = [Fraction(0)] * len(Phi[0])
    history, mistakes = [w], []
    for n in list(range(len(y))) * passes:
        if y[n] * sum(Fraction(entry) * weight for entry, weight in zip(Phi[n], w)) <= 0:
            w = [weight + y[n] * Fraction(entry) for entry, weight in zip(Phi[n], w)]
            history.append(w)
            mistakes.append(n)
    return history, mistakes


def test_the_docstring_examples_hold():
    failed, tried = doctest.testmod(perceptron)
    assert tried and not failed


@given(labeled(), st.integers(1, 12))
def test_every_update_is_that_of_exact_arithmetic(data, passes):
    Phi, y = data[0] / 8, data[1]
    history, mistakes = in_fractions(Phi.tolist(), y.tolist(), passes)
    fit = fit_perceptron(Phi, y, passes)
    assert fit.history.tolist() == history and fit.mistakes.tolist() == mistakes
    assert fit.w.tolist() == history[-1]
    assert fit.converged == all(y * (Phi @ history[-1]) > 0)


@given(labeled(), st.integers(1, 12))
def test_the_weights_are_scikit_learn_s_even_with_ties(data, passes):
    X, y = data
    model = Perceptron(shuffle=False, tol=None, max_iter=passes).fit(X, y)
    fit = fit_perceptron(np.column_stack([np.ones(len(X)), X]), y, passes)
    assert fit.w.tolist() == [*model.intercept_, *model.coef_[0]]


@pytest.mark.parametrize("seed", range(5))
def test_the_weights_are_scikit_learn_s_on_measurements(seed):
    rng = np.random.default_rng(seed)
    Phi, y = rng.normal(size=(60, 7)), rng.integers(0, 2, 60)
    model = Perceptron(fit_intercept=False, shuffle=False, tol=None, max_iter=20).fit(Phi, y)
    fit = fit_perceptron(Phi, y, 20)
    assert fit.w == pytest.approx(model.coef_[0]) and np.array_equal(fit.history[-1], fit.w)
    assert fit.decision_function(Phi) == pytest.approx(model.decision_function(Phi))


@given(separable())
def test_the_mistakes_and_both_halves_of_the_proof_keep_to_their_bounds(data):
    Phi, y, u = data
    R2, least = int((Phi**2).sum(axis=1).max()), int((y * (Phi @ u)).min())
    bound = Fraction(R2 * int(u @ u), least**2)
    fit = fit_perceptron(Phi, y, max_passes=int(bound) + 1)
    assert fit.converged and np.array_equal(fit.predict(Phi), y)
    assert fit.passes - 1 <= len(fit.mistakes) <= bound
    k = np.arange(len(fit.history))
    assert np.all(fit.history @ u >= k * least) and np.all((fit.history**2).sum(axis=1) <= k * R2)


@pytest.mark.parametrize("D", [2, 5, 30])
def test_orthogonal_points_reach_the_bound(D):
    assert len(fit_perceptron(np.eye(D), np.arange(D) % 2).mistakes) == D  # R = 1 and γ = 1/√D


@given(labeled())
def test_swapping_the_classes_negates_the_weights_and_scaling_scales_them(data):
    Phi, y = data
    history = fit_perceptron(Phi, y, 8).history
    assert np.array_equal(fit_perceptron(Phi, -y, 8).history, -history)
    for scale in (2.0**-300, 2.0**300):
        assert np.array_equal(fit_perceptron(scale * Phi, y, 8).history, scale * history)


def test_a_converged_fit_predicts_its_labels_even_where_rounding_decides_a_tie():
    rng = np.random.default_rng(0)
    for _ in range(300):
        Phi = np.asfortranarray(rng.integers(-3, 4, (6, 9)) / 10)
        y = np.arange(6) % 2
        fit = fit_perceptron(Phi, y)
        assert fit.converged and np.array_equal(fit.predict(Phi), y)


def test_a_tie_is_a_mistake_in_training_and_positive_in_prediction():
    fit = fit_perceptron([[1, 0], [0, 1]], [1, 0])
    assert fit.mistakes.tolist() == [0, 1] and fit.w.tolist() == [1, -1]
    assert fit.predict([[1, 1], [1, 2]]).tolist() == [1, 0]


def test_the_cap_stops_a_cycle():
    fit = fit_perceptron(GATE, XOR)
    assert (fit.converged, fit.passes, len(fit.mistakes)) == (False, 1000, 4000)
    assert not fit.history[::4].any()


def test_weights_that_separate_have_converged_even_on_the_last_pass():
    outcomes = [fit_perceptron(GATE, AND, cap) for cap in (7, 8, 9, 10)]
    assert [(fit.passes, fit.converged) for fit in outcomes] == [(7, False), (8, True), (9, True), (9, True)]


def test_a_row_of_zeros_is_always_a_tie():
    assert not fit_perceptron([[0], [0]], [0, 1], 3).converged


@pytest.mark.parametrize("no, yes", [(0, 1), (-1, 1), (False, True), ("off", "on"), (2.5, 7)])
def test_predictions_use_the_caller_s_labels(no, yes):
    fit = fit_perceptron(GATE, [no, no, no, yes])
    assert fit.w.tolist() == [-4, 3, 2] and fit.predict(GATE).tolist() == [no, no, no, yes]


def test_the_result_is_frozen_and_shares_nothing_with_the_input():
    Phi = GATE.astype(float)
    fit = fit_perceptron(Phi, AND)
    assert np.array_equal(Phi, GATE)
    Phi[:] = 0
    assert fit.history[-1].tolist() == [-4, 3, 2]
    with pytest.raises(FrozenInstanceError):
        fit.w = None


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (([[1], [np.nan]], [0, 1]), "NaN"),
        ((GATE, [0, 1]), "lengths"),
        ((GATE, [1, 1, 1, 1]), "one class"),
        ((GATE, [0, 1, 2, 2]), "3 classes"),
        (([], []), "empty"),
        ((GATE, AND, 0), "max_passes"),
        ((GATE, AND, 2.5), "max_passes"),
        ((GATE, AND, np.inf), "max_passes"),
        ((GATE * 1e200, AND), "rescale"),
        ((GATE * 1e-200, AND), "rescale"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        fit_perceptron(*arguments)


def test_predicting_with_the_wrong_number_of_features_is_refused():
    with pytest.raises(ValueError, match="3 are needed"):
        fit_perceptron(GATE, AND).predict([[0, 1]])
