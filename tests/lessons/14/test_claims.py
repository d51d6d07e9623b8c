"""The claims of lesson 14."""

from math import comb

import numpy as np
import pytest
from course import cells, how_many, numbers, readout
from scipy.ndimage import shift
from scipy.special import softmax
from sklearn.base import clone
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

from course_utils import NotSeparableError, fit_svm
from course_utils.exercises import lesson14

LESSON = "14_digits"


def text_of(cell_id):
    return next(cell.source for cell in cells(LESSON) if cell.id == cell_id)


def test_scikit_learn_s_classifier_is_the_lesson_s_one_vs_rest_with_free_biases(lesson):
    Phi, T = np.c_[np.ones(900), lesson.X[:900]], 2 * np.eye(10)[lesson.y[:900]] - 1
    W = np.linalg.solve(Phi.T @ Phi + 10 * np.diag([0] + [1] * 64), Phi.T @ T)
    assert pytest.approx(np.c_[lesson.linear.intercept_, lesson.linear.coef_], abs=1e-8) == W.T
    assert np.array_equal(lesson.confusion, confusion_matrix(lesson.y_val, lesson.predicted))


def test_what_the_weights_look_like_at_each_strength(lesson):
    X, y = lesson.X[:900], lesson.y[:900]
    blurred = X[y == 0].mean(axis=0) - X.mean(axis=0)
    assert np.corrcoef(lesson.fit_linear(1e4).coef_[0], blurred)[0, 1] > 0.99
    largest = np.argsort(-np.abs(lesson.fit_linear(0.001).coef_).max(axis=0))[:5]
    assert set(largest % 8) <= {0, 7} and np.mean(X[:, largest] > 0) < 0.03
    assert set(divmod(lesson.linear.coef_[0].argmin(), 8)) <= {3, 4}
    assert (
        numbers(readout(lesson.weights, "large penalty"))[1] > 3 * numbers(readout(lesson.weights, lam=10))[1]
    )


def test_with_a_large_penalty_most_errors_come_from_the_biases(lesson):
    fit, centered = lesson.fit_linear(1e4), lesson.X_val - lesson.X[:900].mean(axis=0)
    predicted, without = fit.predict(lesson.X_val), (centered @ fit.coef_.T).argmax(axis=1)
    assert np.sum(without != lesson.y_val) < np.sum(predicted != lesson.y_val) / 2
    assert np.corrcoef(np.bincount(predicted), np.bincount(lesson.y[:900]))[0, 1] > 0.5


def test_nearly_all_of_a_few_digits_are_support_vectors_and_about_half_of_900(lesson):
    shares = [len(fit.support_) / N for fit, N in zip(lesson.fits["RBF"], lesson.SIZES)]
    assert min(shares[:2]) > 0.9 and 0.45 < shares[-1] < 0.55


def test_a_pass_of_the_project_gives_the_number_of_errors():
    labels = {image.tobytes(): label for image, label in zip(*lesson14._scans()[2:])}
    verdict = lesson14.project(lambda X, y, new_X: [-1] * 5 + [labels[x.tobytes()] for x in new_X[5:]])
    assert verdict.status == "correct" and "misclassifies 5 of the 597" in verdict.message


def test_a_few_pixels_change_the_prediction(lesson):
    assert [numbers(readout(lesson.pixels, p))[0] for p in [None, *lesson.pixels.presets]] == [3, 8, 2]
    assert numbers(readout(lesson.pixels))[1] > 0
    assert sum(pen not in lesson.tray for pen in lesson.pixels.presets["still a 3?"]["pens"]) == 2


def test_the_grid_search_never_saw_the_validation_digits(lesson):
    folds_hold = lesson.search.cv_results_["split0_test_score"] * 300  # three folds of 900 digits
    assert folds_hold == pytest.approx(folds_hold.round())
    assert "cv=3).fit(X[:900], y[:900])" in text_of("search")


def test_the_coins_split_so_one_time_in_eight(lesson):
    tosses, fewer = lesson.a + lesson.b, min(lesson.a, lesson.b)
    assert 2 * sum(comb(tosses, k) for k in range(fewer + 1)) / 2**tosses == 1 / 8


def test_a_failed_project_gives_its_verdict_and_no_arrays():
    verdict = lesson14.project(lambda X, y, new_X: np.zeros(len(new_X)))
    opening, sentence = verdict.message.splitlines()
    assert opening == "Not yet." and sentence.startswith("It misclassifies")


def test_the_table_of_the_softmax_and_its_losses_and_derivatives():
    z = np.array([1, 0, -1])
    p = softmax(z)
    for row in ([*np.exp(z), np.exp(z).sum()], p):
        assert " | ".join(f"{value:.3f}" for value in row) in text_of("part-3")
    assert all(f"{p[k]:.3f} = {-np.log(p[k]):.2f}$" in text_of("softmax-seen") for k in (0, 2))
    assert f"= {p[1] - 1:.3f}$" in text_of("softmax-derivation")


def test_a_shift_changes_no_probability_and_a_large_factor_favors_the_highest_score(lesson):
    usual, shifted, scaled = (
        numbers(readout(lesson.shares, preset))[3:]
        for preset in (None, "add 2 to all", "three times the scores")
    )
    assert usual == shifted == pytest.approx(softmax([1, 0, -1]), abs=5e-4) and scaled[0] > 0.9


def test_a_step_of_softmax_regression_follows_the_slope_of_scikit_learn_s_cross_entropy(lesson):
    Phi, y = lesson.Phi[:900], lesson.y[:900]
    before, after = lesson.fit_softmax(Phi, y, 3), lesson.fit_softmax(Phi, y, 4)
    nudge = 1e-6 * np.random.default_rng(0).normal(size=before.shape)
    lower, higher = (log_loss(y, softmax(Phi @ (before + h), 1), normalize=False) for h in (-nudge, nudge))
    assert np.sum((before - after) / 0.001 * nudge) == pytest.approx((higher - lower) / 2, rel=1e-4)


def test_the_first_step_gives_the_pictures_of_a_large_penalty_and_later_ones_sharpen(lesson):
    pairs = zip(lesson.W_after[1][1:].T, lesson.fit_linear(1e4).coef_)
    assert np.mean([np.corrcoef(first, ridge)[0, 1] for first, ridge in pairs]) > 0.9
    highest = [softmax(lesson.Phi @ lesson.W_after[steps], 1).max(axis=1).mean() for steps in lesson.STEPS]
    assert highest[0] == pytest.approx(0.1) and np.all(np.diff(highest) > 0)
    assert numbers(readout(lesson.descent, "a doubtful digit"))[0] < 0.7
    assert numbers(readout(lesson.descent, steps=1000))[0] > 0.9


def test_on_other_splits_too_softmax_regression_beats_ridge_and_errs_where_it_is_unsure(lesson):
    assert not np.any(lesson.mistaken & lesson.sure)
    assert 0.4 < lesson.mistaken.sum() / np.sum(lesson.predicted != lesson.y_val) < 0.6
    Phi, y, counts = np.c_[np.ones(1797), lesson.digits.data / 16], lesson.digits.target, []
    for seed in range(1, how_many(7, 3)):
        train, held, _ = np.split(np.random.default_rng(seed).permutation(len(y)), [900, 1200])
        P = softmax(Phi[held] @ lesson.fit_softmax(Phi[train], y[train], 1000), axis=1)
        wrong = P.argmax(axis=1) != y[held]
        ridge = clone(lesson.linear).fit(Phi[train], y[train]).predict(Phi[held]) != y[held]
        counts.append([np.sum(wrong & (P.max(axis=1) > 0.9)), wrong.sum(), ridge.sum()])
    when_sure, in_all, by_ridge = np.mean(counts, axis=0)
    assert when_sure <= 2 and in_all < 0.7 * by_ridge


def test_on_other_splits_too_data_helps_more_than_the_kernel_and_the_kernel_halves_the_errors(lesson):
    X, y, errors = lesson.digits.data / 16, lesson.digits.target, []
    models = [SVC(**lesson.best[name].get_params()) for name in ("linear", "RBF")]
    for seed in range(1, 9):
        rows, test = np.split(np.random.default_rng(seed).permutation(len(y)), [1200])
        errors.append(
            [
                [1 - m.fit(X[rows[:N]], y[rows[:N]]).score(X[test], y[test]) for m in models]
                for N in (100, 400, 1200)
            ]
        )
    few, more, full = np.mean(errors, axis=0)
    assert few[0] == pytest.approx(few[1], rel=0.2) and more[0] < few[1] / 2
    assert 0.35 < full[1] / full[0] < 0.65 and full[0] < 0.5 * np.mean(lesson.predicted != lesson.y_val)


def test_on_other_splits_too_the_scheme_and_not_the_loss_explains_the_gain_over_ridge(lesson):
    X, y, errors = lesson.digits.data / 16, lesson.digits.target, []
    for seed in range(1, how_many(13, 5)):
        train, test = np.split(np.random.default_rng(seed).permutation(len(y)), [1200])
        fits = [clone(model).fit(X[train], y[train]) for model in lesson.four_ways.values()]
        errors.append([np.sum(fit.predict(X[test]) != y[test]) for fit in fits])
    ridge_rest, svm_rest, ridge_pairs, svm_pairs = np.transpose(errors)
    assert np.all(ridge_pairs < svm_rest) and np.all(svm_pairs < svm_rest) and np.all(svm_rest < ridge_rest)

    text = text_of("four-ways-seen")
    stated = numbers(text.split("Over twelve other splits")[1].split("\n")[0])
    assert np.mean(errors, axis=0) == pytest.approx([*stated, stated[-1]], abs=how_many(1, 3))


@pytest.mark.parametrize("place", range(how_many(4, 1)))
def test_each_of_the_four_ways_has_the_setting_that_cross_validation_prefers(lesson, place):
    model = list(lesson.four_ways.values())[place]
    (setting,) = [name for name in model.get_params() if name.split("__")[-1] in ("alpha", "C")]
    search = GridSearchCV(model, {setting: [0.1, 1, 10]}, cv=3, refit=False).fit(lesson.X, lesson.y)
    assert search.best_params_[setting] == model.get_params()[setting]


def test_a_hyperplane_parts_the_8s_from_the_3s_but_not_from_all_the_rest(lesson):
    X, y = lesson.X, lesson.y
    pair = np.isin(y, [3, 8])
    assert fit_svm(X[pair], y[pair]).margin > 0.1
    with pytest.raises(NotSeparableError):
        fit_svm(X, y == 8)


def test_the_strongest_support_vectors_are_far_from_their_class_s_mean(lesson):
    fit, X, y = lesson.fits["RBF"][-1], lesson.X, lesson.y
    distance = np.linalg.norm(X - np.array([X[y == k].mean(axis=0) for k in range(10)])[y], axis=1)
    strongest = fit.support_[np.argsort(-np.abs(fit.dual_coef_).sum(axis=0))[:12]]
    assert np.median(distance[strongest]) > np.quantile(distance, 0.8)


def test_the_project_needs_more_than_the_lesson_s_best_model_and_centering_passes_too(lesson):
    def plain(X, y, new_X):
        return SVC(C=10, gamma=0.2).fit(X, y).predict(new_X)

    def centered(X):
        squares = X.reshape(-1, 8, 8)
        middles = squares.sum(axis=1) @ np.arange(8) / X.sum(axis=1)
        return np.array(
            [shift(s, (0, 3.5 - m), order=1, mode="grid-wrap").ravel() for s, m in zip(squares, middles)]
        )

    assert lesson14.project(plain).status == "wrong" and comb(66, 2) == 2145
    assert lesson14.project(lambda X, y, new_X: plain(centered(X), y, centered(new_X))).status == "correct"
