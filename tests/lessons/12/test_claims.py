"""The claims of lesson 12."""

from itertools import permutations

import course
import numpy as np
import pytest
from course import numbers, readout
from scipy.optimize import minimize
from sklearn.linear_model import Perceptron, SGDClassifier

from course_utils import fit_perceptron, fit_svm, margin, polynomial_features

LESSON = "12_perceptron"


def solution(check):
    exercise, namespace = course.exercises(LESSON)[check], {"np": np}
    course.execute(exercise.solution, namespace)
    return namespace[exercise.function]


@pytest.mark.parametrize(
    "name, preset, phrases",
    [
        ("step_by_step", "start", ["w = (0, 0)", "A, with y·z = 0. Add y·x = (1, 2)"]),
        ("step_by_step", None, ["w = (1, 2)", "B, with y·z = −1. Add y·x = (1, −1)"]),
        ("step_by_step", "update 3", ["w = (2, −2)", "A, with y·z = −2"]),
        ("step_by_step", "last update", ["Updates: 6. Now w = (4, −1)", "no more mistakes"]),
        ("learn_a_gate", None, ["Updates: 8.", "of 4"]),
        ("learn_a_gate", "AND at the end", ["Updates: 18. Now w = (−4, 3, 2)", "no more mistakes"]),
        ("learn_a_gate", "OR at the end", ["Updates: 9.", "no more mistakes"]),
        ("learn_a_gate", "XOR at the end", ["Updates: 20. Now w = (0, 0, 0)", "4 of 4"]),
        ("kernel_passes", "converged", ["y·z ≤ 0: 0 of 30."]),
    ],
)
def test_each_preset_does_what_it_says(lesson, name, preset, phrases):
    text = readout(getattr(lesson, name), preset)
    assert all(phrase in text for phrase in phrases), text


def test_the_lesson_s_loop_is_the_package_s_and_scikit_learn_s(lesson):
    Phi = polynomial_features(lesson.X_birds, 1)
    assert lesson.w_ours == pytest.approx(fit_perceptron(Phi, lesson.y_birds, 20).w)
    assert lesson.w_ours == pytest.approx(lesson.w_sklearn)


def test_update_3_corrects_d_and_misclassifies_a_and_c_has_no_effect(lesson):
    X, y, run = lesson.X, lesson.y, lesson.run
    assert (y * (run.history[2:4] @ X.T) > 0).tolist() == [[1, 1, 1, 0], [0, 1, 1, 1]]
    assert np.array_equal(fit_perceptron(X[[0, 1, 3]], y[[0, 1, 3]]).history, run.history)


def test_an_update_adds_the_squared_length_to_the_functional_margin(lesson):
    for n, step in zip(lesson.run.mistakes, np.diff(lesson.run.history, axis=0), strict=True):
        assert lesson.y[n] * step @ lesson.X[n] == lesson.X[n] @ lesson.X[n]


def test_updating_only_on_wrong_predictions_changes_the_result_through_ties(lesson):
    w = np.zeros(3)
    for phi, label in list(zip(lesson.Phi_gate, [0, 0, 0, 1])) * 20:
        w = w + (label - int(w @ phi >= 0)) * phi
    assert (lesson.Phi_gate @ w).tolist() == [-3, -2, -1, 0]
    assert (lesson.Phi_gate @ lesson.gate_runs["AND"].w).tolist() == [-4, -2, -1, 1]


def test_every_order_separates_most_differ_and_some_pass_close_to_a_point(lesson):
    X, y = lesson.X_clouds, lesson.y_clouds
    margins = [margin(X, y, fit.w[1:], fit.w[0]) for fit in lesson.shuffled]
    assert 0 < min(margins) < fit_svm(X, y).margin / 5
    assert len(set(np.round(margins, 6))) >= 15 and margins[0] != margins[1]


def test_xor_never_converges_and_its_weights_stay_small_in_every_order(lesson):
    y = np.array(lesson.GATES["XOR"])
    assert lesson.gate_runs["XOR"].mistakes.tolist() == [0, 1, 2, 3] * 20 and not (y @ lesson.Phi_gate).any()
    for order in map(list, permutations(range(4))):
        fit = fit_perceptron(lesson.Phi_gate[order], y[order], 100)
        assert not fit.converged and np.abs(fit.history).max() <= 4


@pytest.mark.parametrize("eta", [0.125, 1, 8])
def test_sgd_on_the_perceptron_loss_is_the_perceptron_scaled_by_the_learning_rate(lesson, eta):
    model = SGDClassifier("perceptron", penalty=None, learning_rate="constant", eta0=eta)
    model.set_params(shuffle=False, tol=None, max_iter=20).fit(lesson.X_birds, lesson.y_birds)
    assert np.append(model.intercept_, model.coef_) == pytest.approx(eta * lesson.w_ours)


def test_on_the_penguins_the_error_keeps_changing_and_the_last_weights_are_rarely_the_best(lesson):
    last_is_worse = []
    for seed in range(10):
        fit = lesson.fit_shuffled(lesson.X_birds, lesson.y_birds, seed, 20)
        errors = np.array([lesson.misclassified(w).sum() for w in fit.history])
        assert not fit.converged and errors[:20].min() < 12 and np.ptp(errors[-30:]) >= 2
        last_is_worse.append(errors[-1] > errors.min())
    assert last_is_worse[0] and sum(last_is_worse) >= 8


def test_the_pocket_presets_do_what_they_say(lesson):
    best, bad, end = (numbers(readout(lesson.pocket, name))[1:] for name in lesson.pocket.presets)
    fewest = lesson.errors.min()
    assert best == [fewest, fewest] and bad[0] > 3 * bad[1] and end == [lesson.errors[-1], fewest]


@pytest.mark.parametrize("gap", [0.1, 0.37, 1])
def test_the_mirror_images_give_the_largest_margin_through_the_origin(lesson, gap):
    X, y = lesson.strip_data(gap), lesson.y_strip
    Phi = polynomial_features(X, 1)
    constraint = {"type": "ineq", "fun": lambda u: y * (Phi @ u) - 1}
    u = minimize(lambda u: u @ u * gap**2, np.array([-2, 0, 4]) / gap, constraints=constraint).x
    assert lesson.largest_gamma(Phi, y) == pytest.approx(1 / np.linalg.norm(u), rel=1e-4)
    assert lesson.largest_gamma(Phi, y) < fit_svm(X, y).margin == pytest.approx(gap / 2)


def test_the_counts_rise_as_the_gap_narrows_and_stay_far_below_the_bound(lesson):
    counts, bounds = np.array(lesson.counts), np.array(lesson.bounds)
    assert np.all(counts.max(axis=1) < bounds / 2)
    assert np.all(np.diff(counts.mean(axis=1)[::2]) < 0)
    narrow, wider = (lesson.mistake_bound(lesson.strip_data(gap), lesson.y_strip) for gap in (0.1, 0.2))
    assert narrow / wider == pytest.approx(4, rel=0.1)


def test_the_perceptron_s_margin_is_positive_and_can_be_far_from_the_largest(lesson):
    fractions = []
    for order in range(10):
        count, bound, achieved, largest = numbers(readout(lesson.narrowing_gap, order=order))
        assert count == lesson.counts[6][order] < bound and 0 < achieved <= largest
        fractions.append(achieved / largest)
    assert min(fractions) < 0.25


def test_every_order_converges_at_the_narrowest_gap_well_before_the_cap(lesson):
    fits = [lesson.fit_shuffled(lesson.strip_data(0.1), lesson.y_strip, order) for order in range(10)]
    assert all(fit.converged and fit.passes < 500 for fit in fits)


def test_a_typed_gap_is_used_as_typed(lesson):
    assert numbers(readout(lesson.narrowing_gap, gap=0.274))[-1] == 0.137


def test_lesson_5_s_margin_gives_a_false_bound_and_centering_removes_the_difficulty(lesson):
    X, y = lesson.X_far, lesson.y_far
    assert fit_svm(X, y).margin == pytest.approx(5)
    assert (1 + 20**2) / 5**2 < len(lesson.far.mistakes) <= lesson.mistake_bound(X, y)
    assert lesson.far.converged and -lesson.far.w[0] > 10 * lesson.far.w[1] > 0
    assert len(fit_perceptron(polynomial_features(X - X.mean(), 1), y).mistakes) == 1


def test_the_bound_for_and_is_51(lesson):
    X, y = lesson.Phi_gate[:, 1:], np.array(lesson.GATES["AND"])
    assert solution("mistake_bound")(X, y, np.ones(2), -1.5) == pytest.approx(51)
    assert lesson.mistake_bound(X, y) == pytest.approx(51)


def test_repeating_the_exercise_s_pass_is_the_perceptron(lesson):
    w, b = np.zeros(2), 0
    for _ in range(20):
        w, b = solution("one_pass")(lesson.X_birds, lesson.y_birds, w, b, 1)
    assert np.append(b, w) == pytest.approx(lesson.w_ours)


def test_the_kernel_perceptron_is_the_perceptron_on_the_kernel_s_features(lesson):
    X, y = lesson.X_rings, lesson.y_rings
    Phi = polynomial_features(X, 2) * np.sqrt([1, 2, 2, 1, 2, 1])
    fit, alpha = fit_perceptron(Phi, y), lesson.kernel_perceptron(lesson.K, y, 5)
    assert fit.converged and np.array_equal(alpha, np.bincount(fit.mistakes, minlength=len(y)))
    assert (alpha * y) @ Phi == pytest.approx(fit.w)
    assert alpha.sum() <= lesson.K.diagonal().max() / lesson.largest_gamma(Phi, y) ** 2
    assert not np.array_equal(alpha > 0, lesson.kernel_perceptron(lesson.K[::-1, ::-1], y[::-1], 5)[::-1] > 0)
    assert numbers(readout(lesson.kernel_passes))[-2] > 0


def test_scikit_learn_shuffles_stops_early_and_predicts_negative_at_a_tie():
    model = Perceptron(fit_intercept=False).fit([[-1], [1]], [-1, 1])
    assert model.shuffle and model.n_iter_ < model.max_iter
    assert model.decision_function([[0]]) == 0 and model.predict([[0]]) == -1
