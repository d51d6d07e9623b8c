"""The claims of lesson 14."""

from math import comb

import numpy as np
import pytest
from course import cells, how_many, numbers, readout
from scipy.ndimage import shift
from sklearn.base import clone
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

from course_utils import NotSeparableError, fit_svm
from course_utils.exercises import lesson14

LESSON = "14_digits"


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

    (text,) = [cell.source for cell in cells(LESSON) if cell.id == "four-ways-seen"]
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
