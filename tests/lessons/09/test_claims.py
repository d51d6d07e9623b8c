"""The claims of lesson 9."""

from itertools import product

import numpy as np
import pytest
from course import numbers, readout
from matplotlib.figure import Figure
from scipy.linalg import null_space
from scipy.optimize import linprog
from scipy.stats import binom
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from course_utils import count_monomials, fit_svm, plots, polynomial_features, rmse
from course_utils.datasets import noisy_sine, sine

LESSON = "09_model_selection"


def separable(Phi, labels):
    """By linear programming: some w has a score of at least 1 on every point's own side."""
    A = (1 - 2 * np.asarray(labels))[:, None] * Phi
    return linprog(np.zeros(Phi.shape[1]), A, -np.ones(len(A)), bounds=(None, None)).status == 0


def labelings(n):
    return np.array(list(product([0, 1], repeat=n)))


def residuals(lesson, degree, K, sample):
    x, y = noisy_sine(30, 0.25, sample)
    return y - lesson.held_out(lesson.ridge, lesson.powers(x, degree), y, 1e-8, lesson.make_splits(K))


@pytest.mark.parametrize("family", ["polynomial", "sinusoid", "Gaussian", "step"])
@pytest.mark.parametrize("size, lam, K", [(3, 1e-8, 5), (11, 1e-3, 7), (11, 10.0, 2)])
def test_cross_validation_agrees_with_a_scikit_learn_pipeline(lesson, family, size, lam, K):
    Phi, y, folds = lesson.FAMILIES[family](lesson.x, size), lesson.y, KFold(K, shuffle=True, random_state=0)
    model = make_pipeline(StandardScaler(), Ridge(lam))
    each = -cross_val_score(model, Phi[:, 1:], y, cv=folds, scoring="neg_mean_squared_error")
    theirs = np.average(each, weights=[len(held) for _, held in folds.split(y)]) ** 0.5
    assert rmse(y, lesson.held_out(lesson.ridge, Phi, y, lam, lesson.make_splits(K))) == pytest.approx(theirs)


def test_the_lesson_s_own_comparisons_hold(lesson):
    assert lesson.ridge(lesson.cubic, lesson.y, 0, lesson.cubic) == pytest.approx(lesson.least_squares)
    assert lesson.theirs == pytest.approx(lesson.ours)
    assert lesson.bias2 + lesson.variance + 0.16 == pytest.approx(lesson.test_mse, rel=0.02)
    assert sorted(np.concatenate([held for _, held in lesson.five_folds])) == list(range(30))


def test_centered_powers_are_further_from_linear_dependence(lesson):
    assert np.linalg.cond(lesson.powers(lesson.x, 11)) < np.linalg.cond(np.vander(lesson.x, 12)) / 1000


@pytest.mark.parametrize("learner", ["ridge", "select_then_ridge", "logistic"])
def test_nothing_in_a_fold_reaches_the_fit_that_predicts_it(lesson, learner):
    learn, Phi, y = getattr(lesson, learner), lesson.Phi_noise[:, :20], 1.0 * (lesson.y_noise > 0)
    setting = (1, 1.0) if learner == "logistic" else 1.0
    before = lesson.held_out(learn, Phi, y, setting, lesson.make_splits(5))
    for kept, held in lesson.make_splits(5):
        Phi_changed, y_changed = Phi.copy(), y.copy()
        Phi_changed[held[1:], 1:] += 50
        y_changed[held] = 1 - y[held]
        after = lesson.held_out(learn, Phi_changed, y_changed, setting, lesson.make_splits(5))
        assert after[held[0]] == pytest.approx(before[held[0]], abs=1e-12)
        assert np.all(after[kept] != before[kept])


def test_selecting_features_before_the_split_claims_to_predict_noise(lesson):
    ratios = []
    for rng in np.random.default_rng(1).spawn(40):
        Phi, y = np.column_stack([np.ones(30), rng.standard_normal((30, 2000))]), rng.standard_normal(30)
        leaky = lesson.held_out(lesson.ridge, Phi[:, lesson.best_ten(Phi, y)], y, 1.0, lesson.make_splits(5))
        honest = lesson.held_out(lesson.select_then_ridge, Phi, y, 1.0, lesson.make_splits(5))
        ratios.append([rmse(y, leaky) / y.std(), rmse(y, honest) / y.std()])
    leaky, honest = np.transpose(ratios)
    assert leaky.max() < 1 and np.median(leaky) < 0.7 and np.mean(honest > 1) > 0.85
    assert rmse(lesson.y_noise, lesson.leaky) < lesson.y_noise.std() < rmse(lesson.y_noise, lesson.leak_free)


def test_the_cubic_holds_still_from_fold_to_fold_and_its_error_does_not(lesson):
    moves, ratios = [], []
    for sample in range(31):
        x, y = noisy_sine(30, 0.25, sample)
        Phi = lesson.powers(x, 3)
        moves.append(
            np.std([lesson.ridge(Phi[i], y[i], 1e-8, Phi) for i, _ in lesson.make_splits(5)], axis=0).mean()
        )
        scores = [np.linalg.norm(residuals(lesson, 3, 5, sample)[held]) for _, held in lesson.make_splits(5)]
        ratios.append(max(scores) / min(scores))
    assert max(moves) < 0.1 and np.median(ratios) > 1.7


def test_degree_11_usually_has_its_largest_residual_at_an_end(lesson):
    assert np.mean([np.abs(residuals(lesson, 11, 5, s)).argmax() in (0, 29) for s in range(100)]) > 0.75


def test_cross_validation_is_pessimistic_and_most_of_all_with_two_folds(lesson):
    two, five, ten = (np.mean([residuals(lesson, 3, K, s) ** 2 for s in range(200)]) for K in (2, 5, 10))
    test = lesson.simulate(30, 0.25, 1e-8, 0)[1][3, 3]
    assert two > max(five, ten) and test < min(five, ten) < 1.3 * test


def test_the_presets_of_the_folds_do_what_they_say(lesson):
    usual, overfit, two, ten = (numbers(readout(lesson.k_fold, p)) for p in [None, *lesson.k_fold.presets])
    assert [len(found) - 4 for found in (usual, two, ten)] == [5, 2, 10]
    assert overfit[-1] > 3 * usual[-1] and two[-1] > usual[-1] > 0.25
    assert usual[-1] == pytest.approx(np.mean(np.square(usual[:5])) ** 0.5, abs=0.005)


def test_the_fold_slider_offers_each_fold_once_and_none_beyond_k(lesson):
    offered = [numbers(option) for option in lesson.k_fold.controls["fold"].options]
    assert offered == [[k, K] for K in (2, 5, 10) for k in range(1, K + 1)]
    assert "Fold 5 of 5" in readout(lesson.k_fold, fold="5 of 5")


@pytest.mark.parametrize("first", [0, 100])
def test_little_changes_from_five_folds_on(lesson, first):
    def estimates(K):
        return [np.mean(residuals(lesson, 3, K, s) ** 2) ** 0.5 for s in range(first, first + 100)]

    two, five, ten, thirty = map(estimates, [2, 5, 10, 30])
    means = np.mean([five, ten, thirty], axis=1)
    assert np.mean(two) - means.max() > 3 * np.ptp(means)
    assert np.std(thirty) == pytest.approx(np.std(ten), rel=0.1)


def test_a_penalty_repairs_most_of_size_11_but_does_not_reach_the_cubic(lesson):
    cubic = lesson.cv_error(lesson.x, lesson.y, "polynomial", 3, 1e-8)
    cv = [lesson.cv_error(lesson.x, lesson.y, "polynomial", 11, lam) for lam in np.logspace(-8, 2, 21)]
    assert (round(cv[0], 1), round(min(cv), 1), round(cubic, 2)) == (1.5, 0.4, 0.31)
    assert round(numbers(readout(lesson.choose, "regularized"))[2], 1) == 0.4  # a stop that the book has
    assert cv[-1] > 1.5 * min(cv)


def misleading(N, eps, p):
    """The exact probability that a validation error rate is off by more than eps."""
    mistakes = np.arange(N + 1)
    return binom.pmf(mistakes, N, p)[np.abs(mistakes / N - p) > eps + 1e-9].sum()


@pytest.mark.parametrize("N, eps, p", [(10, 0.2, 0.5), (100, 0.1, 0.3), (400, 0.05, 0.3), (50, 0.15, 0.9)])
def test_one_model_misleads_as_often_as_the_binomial_says_and_less_than_the_bound(lesson, N, eps, p):
    share, bound = numbers(readout(lesson.one_model, N=N, eps=eps, p=p))
    assert share == pytest.approx(100 * misleading(N, eps, p), abs=2) and share < bound / 2


def test_half_the_tolerance_takes_four_times_the_points():
    before = misleading(100, 0.1, 0.3)
    assert misleading(400, 0.05, 0.3) == pytest.approx(before, rel=0.25)
    assert misleading(200, 0.05, 0.3) > 4 * before


@pytest.mark.parametrize("M, N", [(1, 50), (10, 10), (1000, 50), (1000, 1000)])
def test_the_best_guesser_has_the_exact_mean_of_a_minimum_and_stays_within_the_bound(lesson, M, N):
    mean, _, _, gap, eps = numbers(readout(lesson.best_of, M=M, N=N))
    assert mean == pytest.approx(np.sum(binom.sf(np.arange(N), N, 0.5) ** M) / N, abs=0.012)
    assert gap < eps == round(lesson.tolerance(N, M, 0.05), 2)
    assert M * misleading(N, lesson.tolerance(N, M, 0.05), 0.5) < 0.05


def test_the_gap_grows_slowly_with_the_candidates_and_more_points_close_it(lesson):
    one, ten, thousand = (numbers(readout(lesson.best_of, M=M)) for M in (1, 10, 1000))
    assert round(thousand[0], 1) == 0.3 and 2 < 1000 * binom.cdf(15, 50, 0.5) < 5
    assert one[3] < ten[3] < thousand[3] < 2 * ten[3]
    assert numbers(readout(lesson.best_of, "and many points"))[3] < one[3]
    assert lesson.tolerance(1000, 10_000, 0.05) < 2 * lesson.tolerance(1000, 1, 0.05)


def test_the_choice_moves_but_lands_near_the_lowest_test_error(lesson):
    _, cv, test = np.stack([lesson.sweep("polynomial", 1e-8, sample) for sample in range(31)], axis=1)
    picks = cv.argmin(axis=1)
    assert len(set(picks)) >= 3 and np.mean(test[range(31), picks] < 1.1 * test.min(axis=1)) > 0.85
    assert np.median(cv[:, 11] / test[:, 11]) > 1.5
    assert np.all(np.median(cv, axis=0)[[0, 1, 2, 11]] > 1.5 * np.median(cv[:, 3]))


def test_the_presets_of_the_choice_do_what_they_say(lesson):
    usual, overfit, regularized, right = (
        numbers(readout(lesson.choose, p)) for p in [None, *lesson.choose.presets]
    )
    assert overfit[1] < usual[1] and overfit[2] > 3 * usual[2] and overfit[3] > 1.1 * usual[3]
    assert regularized[2] < overfit[2] / 3 and regularized[3] < overfit[3]
    assert right[0] == 1 and right[2] < usual[2] and right[3] < usual[3]


def test_sinusoids_are_usually_selected_and_the_lowest_cv_error_is_optimistic(lesson):
    def search(x, y):
        return min((*lesson.grid_search(x, y, family), family) for family in lesson.FAMILIES)

    error, size, lam, family = search(lesson.x, lesson.y)
    assert family == "sinusoid" and size > 1
    assert lesson.cv_error(lesson.x, lesson.y, family, 1, lam) < 1.05 * error
    selected, optimism = [], []
    for sample in range(20):
        x, y = noisy_sine(30, 0.25, sample)
        error, size, lam, family = search(x, y)
        phi = lesson.FAMILIES[family]
        off = rmse(sine(lesson.grid), lesson.ridge(phi(x, size), y, lam, phi(lesson.grid, size)))
        selected.append(family)
        optimism.append(np.hypot(off, 0.25) - error)
    assert selected.count("sinusoid") > 10 and np.mean(optimism) > 0.01


def test_an_error_above_the_plot_gets_an_arrowhead_in_its_color(lesson):
    ax = Figure().add_subplot(xlim=(-0.5, 11.5), ylim=(0, 1))
    lesson.choose.draw(Figure().add_subplot(), ax)
    cv = lesson.sweep("polynomial", 1e-8, 6)[1]
    (arrows,) = (line for line in ax.lines if not line.get_clip_on())
    assert cv[11] > 1 and arrows.get_xydata().tolist() == [[size, 1] for size in np.flatnonzero(cv > 1)]
    assert arrows.get_color() == plots.VALIDATION["color"]


@pytest.mark.parametrize(
    "n, noise, lam", [(12, 0.4, 1e-10), (12, 0.5, 0.1), (60, 0.1, 100.0), (20, 0.0, 1e-3)]
)
def test_the_three_parts_add_up_to_the_test_error(lesson, n, noise, lam):
    for sample in range(5):
        table = lesson.simulate(n, noise, lam, sample)[1]
        assert table[:3].sum(axis=0) == pytest.approx(table[3], rel=0.025 if noise else 1e-9)


@pytest.mark.parametrize("n, degree, lam", [(12, 1, 1e-10), (12, 9, 1e-10), (12, 11, 0.1), (40, 5, 10.0)])
def test_the_parts_match_their_exact_values(lesson, n, degree, lam):
    """The fit is linear in the targets, ŷ = Ly, so its mean is Lf and its variance is σ² times Σ L²."""
    x, model = np.linspace(0, 1, n), make_pipeline(StandardScaler(), Ridge(lam, solver="svd"))
    model.fit(lesson.powers(x, degree)[:, 1:], np.eye(n))
    L = model.predict(lesson.powers(lesson.x_probe, degree)[:, 1:])
    bias2, variance = (
        np.mean((L @ sine(x) - sine(lesson.x_probe)) ** 2),
        0.4**2 * np.mean(np.sum(L**2, axis=1)),
    )
    ours = np.mean([lesson.simulate(n, 0.4, lam, sample)[1][:, degree] for sample in range(8)], axis=0)
    assert ours == pytest.approx([0.16, bias2, variance, 0.16 + bias2 + variance], rel=0.05, abs=0.001)


def test_degree_11_is_right_on_average_but_for_a_500th_of_its_variance(lesson):
    _, bias2, variance, _ = np.mean([lesson.simulate(12, 0.4, 1e-10, s)[1][:, 11] for s in range(31)], axis=0)
    assert 0.5 < bias2 / (variance / 500) < 2
    assert lesson.simulate(12, 0.0, 1e-10, 0)[1][1, 11] < 1e-6


def test_degree_regularization_and_data_trade_the_parts_as_the_presets_say(lesson):
    def parts(preset, **values):
        return numbers(readout(lesson.decompose, preset, **values))[1:4]

    biased, right, variable, regularized = map(parts, lesson.decompose.presets)
    assert biased[0] > 5 * biased[1] and variable[1] > 100 * variable[0]
    assert right[2] == pytest.approx(lesson.simulate(12, 0.4, 1e-10, 0)[1][:3].sum(axis=0).min(), abs=0.001)
    assert regularized[2] < 1.2 * right[2]
    assert (
        parts("high variance", n=60)[1] < variable[1] / 100 and parts("high bias", n=60)[0] > 0.85 * biased[0]
    )
    assert np.all(np.diff(lesson.simulate(12, 0.4, 1e-10, 0)[1][2]) > 0)
    _, bias2, variance, _ = np.transpose(
        [lesson.simulate(12, 0.4, 10.0**k, 0)[1][:, 11] for k in range(-3, 3)]
    )
    assert np.all(np.diff(bias2) > 0) and np.all(np.diff(variance) < 0)


AWKWARD = [
    [[0, 0], [1, 1], [2, 2]],
    [[-2, -1], [0, -0.25], [2, 0.5]],
    [[-2, -2], [1.75, 1.5], [2, 1.75]],
    [[1, 1], [1, 1], [0, 2]],
    [[1, 1]] * 3,
    [[1, 1]] * 4,
    [[0, -1], [0, 0], [0, 1], [0, 2]],
    [[-1, 0], [0, 0], [1, 0], [0, 1]],
    [[0, 0], [0, 0], [1, 2], [1, 2]],
    [[0, 0], [0, 0], [1, 2], [2, 0]],
]


def test_shattering_agrees_with_a_linear_program_even_in_a_row_or_in_one_place(lesson):
    rng = np.random.default_rng(0)
    scattered = [rng.integers(-reach, reach + 1, (n, 2)) / 4 for n in (3, 4) for reach in (1, 8) * 8]
    for X in [*map(np.array, AWKWARD), *scattered]:
        Phi, done = polynomial_features(X, 1), 0
        for labels in labelings(len(X)):
            line = lesson.max_margin_line(X, labels)
            assert (line is not None) == separable(Phi, labels), (X, labels)
            if line is not None:
                assert np.all((2 * labels - 1) * (X @ line[0] + line[1]) > 0)
                done += 1
        said = readout(lesson.shatter, points=X)
        assert numbers(said) == [done, 2 ** len(X)] and (len(X) == 3 or done <= 14)
        assert ("Shattered" in said) == (len(X) == 3 and np.linalg.matrix_rank(Phi) == 3)
        assert ("same place" in said) == (len({*map(tuple, X)}) < len(X))


def test_the_short_cut_finds_the_svm_s_line(lesson):
    X = np.array([[-1.5, -1], [1.5, -1.25], [0.25, 1.5], [1.75, 0.5]])
    for labels in labelings(4)[1:-1]:
        if line := lesson.max_margin_line(X, labels):
            best = fit_svm(X, labels)
            assert np.hstack(line) == pytest.approx(np.append(best.w, best.b) * best.margin, abs=1e-6)


def test_the_shattering_presets_do_what_they_say(lesson):
    counts = [numbers(readout(lesson.shatter, preset)) for preset in [None, *lesson.shatter.presets]]
    assert counts == [[6, 8], [8, 8], [14, 16], [14, 16]]
    assert lesson.outcomes == [separable(polynomial_features(lesson.in_a_row, 1), y) for y in labelings(3)]
    for preset, labels in [("four corners", [0, 1, 0, 1]), ("one inside", [0, 0, 0, 1])]:
        assert not separable(polynomial_features(lesson.shatter.presets[preset]["points"], 1), labels)


@pytest.mark.parametrize("D, M", [(1, 3), (2, 1), (2, 2), (3, 1)])
def test_the_vc_dimension_is_the_number_of_monomials(D, M):
    Phi = polynomial_features(np.random.default_rng(0).standard_normal((count_monomials(D, M) + 1, D)), M)
    assert all(separable(Phi[1:], labels) for labels in labelings(len(Phi) - 1))
    assert not separable(Phi, null_space(Phi.T)[:, 0] >= 0)


@pytest.mark.parametrize("degree, lam", [(2, 0.1), (5, 0.01), (3, 0.03)])
def test_the_penguins_losses_agree_with_a_scikit_learn_pipeline(lesson, degree, lam):
    model = make_pipeline(
        StandardScaler(with_std=False),
        PolynomialFeatures(degree, include_bias=False),
        StandardScaler(),
        LogisticRegression(C=1 / lam, solver="newton-cholesky", tol=1e-10),
    )
    splits = lesson.bird_splits
    each = -cross_val_score(model, lesson.X_train, lesson.y_train, cv=splits, scoring="neg_log_loss")
    theirs = np.average(each, weights=[len(held) for _, held in splits])
    assert lesson.cached_bird_cv(degree, lam)[0] == pytest.approx(theirs, rel=1e-5)
    assert numbers(readout(lesson.bill_curve, degree=degree, lam=lam))[0] == round(theirs, 3)
    assert np.ptp([lesson.y_train[held].sum() for _, held in splits]) <= 1


def test_the_quadratic_ties_for_the_penguins_between_a_line_that_underfits_and_a_quintic_that_overfits(
    lesson,
):
    chosen, line, perfect = (
        numbers(readout(lesson.bill_curve, p)) for p in [None, *lesson.bill_curve.presets]
    )
    assert lesson.near_best == [(M, lesson.lam_best) for M in (2, 3, 4, 5)] and lesson.M_best == 2
    assert 0 < chosen[2] < 10 and line[2] > 4 * chosen[2]
    assert perfect[2] == 0 and perfect[3] > 2 * chosen[3] and perfect[0] > 10 * chosen[0]
    assert lesson.test_wrong / len(lesson.y_test) > chosen[3] / chosen[1]
    low, high = lesson.LOSS.settings["ylim"]
    assert all(low < loss < high for loss, _ in lesson.searched.values())


def test_the_decomposition_draws_no_degree_above_the_slider_so_its_question_stays_open(lesson, monkeypatch):
    bars = []
    monkeypatch.setattr(lesson.selection, "stack", lambda ax, noise, *_: bars.append(len(noise)))
    readout(lesson.decompose, "high variance")
    assert bars[-1] == 12
    readout(lesson.decompose)
    assert bars[-1] == 2


def test_more_data_helps_high_variance_and_not_high_bias_and_a_penalty_matters_less_with_it(lesson):
    train, test = lesson.learning_curve(1, 1e-6)
    assert test[2] < 1.05 * test[-1] and test[-1] > 0.45 and test[-1] - train[-1] < 0.02
    train, test = lesson.learning_curve(11, 1e-6)
    assert test[2] > 1.4 * test[-1] and np.all(np.diff(test) < 0) and np.all(np.diff(train) > 0)
    penalized = np.diff(lesson.learning_curve(11, 0.1), axis=0)[0]
    assert np.all(penalized[:4] < (test - train)[:4])
    change = np.abs(lesson.learning_curve(11, 0.1)[1] - test)
    assert change[-1] < 0.01 < change[0]


def test_six_held_out_points_choose_many_different_degrees(lesson):
    chosen = set()
    for seed in range(20):
        held, kept = np.split(np.random.default_rng(seed).permutation(30), [6])
        fits = [np.polynomial.Polynomial.fit(lesson.x[kept], lesson.y[kept], M) for M in range(12)]
        chosen.add(np.argmin([np.linalg.norm(fit(lesson.x[held]) - lesson.y[held]) for fit in fits]))
        assert seed != 2 or len(chosen) == 3
    assert len(chosen) > 4


def test_candidates_that_share_their_mistakes_have_a_smaller_gap():
    """Each of 30 candidates has p = 0.5. Only the share of points on which they all agree is varied."""
    rng = np.random.default_rng(0)
    own, common = rng.random((200, 30, 50)) < 0.5, rng.random((200, 1, 50)) < 0.5
    winners = [np.where(np.arange(50) < n, common, own).mean(axis=2).min(axis=1).mean() for n in (0, 25, 45)]
    assert winners[0] < winners[1] < winners[2] < 0.5
