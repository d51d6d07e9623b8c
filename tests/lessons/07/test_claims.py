"""The claims of lesson 7."""

from itertools import product

import cvxpy as cp
import numpy as np
import pytest
from course import cells, numbers, readout
from matplotlib.figure import Figure
from scipy.special import expit
from sklearn.svm import SVC, LinearSVC

from course_utils import NotSeparableError, fit_svm

LESSON = "07_soft_margin"


def line(fit):
    return np.append(fit.w, fit.b)


def hinge(X, y, w, b):
    return np.maximum(0, 1 - y * (X @ w + b))


def test_the_program_s_slacks_are_the_hinge_losses_and_its_line_is_scikit_learn_s(lesson):
    X, y, w, b = lesson.X, lesson.y, lesson.w.value, lesson.b.value
    theirs = SVC(kernel="linear", C=lesson.C, tol=1e-9).fit(X, y)
    assert lesson.xi.value == pytest.approx(hinge(X, y, w, b), abs=1e-6)
    assert [*w, b] == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-4)


def test_the_soft_margin_misclassifies_a_point_that_shrinks_and_rotates_the_hard_margin(lesson):
    hard, hard_errors, soft, soft_errors = numbers(readout(lesson.outlier, "narrow gap"))
    assert (hard_errors, soft_errors) == (0, 1) and hard < lesson.clean_fit.margin / 3 < soft / 3
    narrow = fit_svm(*lesson.with_outlier(lesson.outlier.values["place"]))
    assert narrow.w @ lesson.clean_fit.w * narrow.margin * lesson.clean_fit.margin < np.cos(np.radians(20))


def test_the_outlier_s_presets_do_what_they_say(lesson):
    assert numbers(readout(lesson.outlier))[:2] == [round(lesson.clean_fit.margin, 2), 0]
    assert numbers(readout(lesson.outlier))[3] == 0, "the first frame does not answer the question"
    among = readout(lesson.outlier, "into the other class")
    assert "Hard: no line" in among and numbers(among)[0] > 1
    assert numbers(readout(lesson.outlier, "narrow gap, large C")) == [0.22, 0, 0.22, 0]


def test_the_outlier_affects_the_line_but_going_farther_need_not_move_it(lesson):
    C = 10**-0.5
    places = [lesson.outlier.presets[name]["place"] for name in ("into the other class", "far into it")]
    near, far = (line(fit_svm(*lesson.with_outlier(place), C)) for place in places)
    assert near == pytest.approx(far)
    assert near != pytest.approx(line(fit_svm(lesson.clean_X, lesson.clean_y, C)), abs=0.05)


def test_an_extreme_outlier_still_rotates_the_line(lesson):
    near, extreme = (fit_svm(*lesson.with_outlier((x1, 0)), 10**-0.5).w for x1 in (4.8, 30))
    cosine = near @ extreme / np.linalg.norm(near) / np.linalg.norm(extreme)
    assert np.degrees(np.arccos(cosine)) > 45


@pytest.mark.parametrize("sample", range(6))
def test_a_large_c_gives_exactly_the_hard_margin(lesson, sample):
    X, y = lesson.two_clusters(0.0, sample)
    assert line(fit_svm(X, y, 100)) == pytest.approx(line(fit_svm(X, y)), abs=1e-9)


def test_increasing_c_reduces_the_margin_and_the_slack_but_not_always_mistakes(lesson):
    mistakes_rose = 0
    for sample in range(31):
        X, y = lesson.two_clusters(sample=sample)
        fits = [fit_svm(X, y, C) for C in np.logspace(-2, 2, 5)]
        slacks = np.array([hinge(X, y, fit.w, fit.b).sum() for fit in fits])
        mistakes = np.array([np.sum(fit.predict(X) != y) for fit in fits])
        assert np.all(np.diff([fit.margin for fit in fits]) < 1e-9) and np.all(np.diff(slacks) < 1e-9)
        assert np.all(slacks > mistakes - 1e-9)
        assert len(fits[0].support) >= 34 and len(fits[-1].support) <= 17
        mistakes_rose += np.any(np.diff(mistakes) > 0)
    assert mistakes_rose > 5


def test_the_presets_of_the_slack_penalty_do_what_they_say(lesson):
    demo = lesson.slack_penalty
    default, small, large, hard = (numbers(readout(demo, name)) for name in [None, *demo.presets])
    assert min(default[3:]) > 0, "the first frame shows all four kinds of point"
    assert small[0] > default[0] > 2 * large[0] and small[2] > default[2] > large[2]
    assert small[4] == 0, "with a small C, no point need be exactly on a margin"
    assert hard[1] == 0 and hard[5:] == [0, 0]
    for _, _, support, beyond, *others in (default, small, large, hard):
        assert support == sum(others) == 40 - beyond


@pytest.mark.parametrize("sample", range(6))
def test_deleting_the_points_beyond_the_margin_keeps_the_line(lesson, sample):
    X, y = lesson.two_clusters(sample=sample)
    fit = fit_svm(X, y, 1)
    kept = y * fit.decision_function(X) < 1 + 1e-6
    assert kept.sum() < 20 and line(fit_svm(X[kept], y[kept], 1)) == pytest.approx(line(fit))


def test_an_svm_is_hinge_plus_ridge_and_only_a_penalized_bias_cares_for_the_origin(lesson):
    def weights(X, penalize_b):
        w, b = cp.Variable(2), cp.Variable()
        loss = cp.mean(cp.pos(1 - cp.multiply(y, X @ w + b)))
        cp.Problem(cp.Minimize(loss + lam / 2 * (cp.sum_squares(w) + penalize_b * b**2))).solve(cp.CLARABEL)
        return w.value

    (X, y), lam = lesson.two_clusters(), 0.1
    for shift in (0, 5):
        assert weights(X + shift, 0) == pytest.approx(fit_svm(X, y, 1 / (len(X) * lam)).w, abs=1e-4)
    assert weights(X + 5, 1) != pytest.approx(weights(X, 1), abs=0.1)


def test_a_stronger_penalty_shrinks_w_and_every_point_stays_on_the_chart(lesson):
    weak, strong = (numbers(readout(lesson.hinge_loss, name))[-2:] for name in lesson.hinge_loss.presets)
    assert weak[0] < strong[0] / 2 and weak[1] > 5 * strong[1]
    X, y = lesson.two_clusters()
    s = y * fit_svm(X, y, 10 ** -lesson.hinge_loss.controls["lam"].min).decision_function(X)
    assert s.min() > -2.5 and s.max() < 7


def test_the_penguin_presets_do_what_they_say(lesson):
    underfit, wide, narrow = (numbers(readout(lesson.two_species, p)) for p in lesson.two_species.presets)
    assert np.all(lesson.fit_penguins(0.001)[0].predict(lesson.standard) == -1) and underfit[:2] == [35, 33]
    assert wide[2] > 5 * narrow[2]
    assert narrow[0] == 0 and 0 < narrow[1] - lesson.error_counts[:, 1].min() <= 3


def test_a_broad_range_of_c_suits_the_penguins_and_the_best_depends_on_the_split(lesson):
    best = set()
    for seed in range(8):
        train = np.random.default_rng(seed).permutation(len(lesson.bills)) < len(lesson.bills) // 2
        X, y = (lesson.bills - lesson.bills[train].mean(0)) / lesson.bills[train].std(0), lesson.species
        errors = [
            np.sum((fit_svm(X[train], y[train], C).predict(X) != y)[~train]) for C in lesson.C_values[4:]
        ]
        assert max(errors) <= 10
        best.add(np.argmin(errors))
    assert len(best) > 2


def test_scaling_the_inputs_is_scaling_c_by_the_square(lesson):
    X, y = lesson.two_clusters()
    assert fit_svm(3 * X, y, 0.1).decision_function(3 * X) == pytest.approx(
        fit_svm(X, y, 0.9).decision_function(X)
    )


def test_with_a_small_c_the_bias_often_has_several_best_values(lesson):
    ties = 0
    for sample in range(31):
        X, y = lesson.two_clusters(sample=sample)
        fit = fit_svm(X, y, 0.01)
        ties += np.ptp([hinge(X, y, fit.w, fit.b + step).sum() for step in (-1e-3, 0, 1e-3)]) < 1e-10
    assert ties > 10


def test_svc_gives_our_scores_and_linear_svc_squares_the_hinge_and_penalizes_the_bias(lesson):
    assert line(lesson.ours) == pytest.approx([*lesson.svc.coef_[0], *lesson.svc.intercept_], abs=1e-4)
    X, y = lesson.standard[lesson.train], lesson.species[lesson.train]
    v, theirs = cp.Variable(3), LinearSVC(C=1, tol=1e-10).fit(X, y)
    squared = cp.sum_squares(cp.pos(1 - cp.multiply(y, X @ v[:2] + v[2])))
    cp.Problem(cp.Minimize(cp.sum_squares(v) / 2 + squared)).solve(cp.CLARABEL)
    assert v.value == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-4)


def test_one_outlier_removes_most_of_the_hard_margin_or_all_of_it(lesson):
    assert fit_svm(*lesson.with_outlier((2.4, -1.6))).margin < lesson.clean_fit.margin / 2
    with pytest.raises(NotSeparableError):
        fit_svm(lesson.X, lesson.y)


def test_the_two_losses_are_the_hinge_above_the_0_1_loss_and_the_cross_entropy(lesson):
    ax = Figure().subplots()
    lesson.two_losses(ax)
    (s, hinges), (_, entropies) = (curve.get_data() for curve in ax.lines)
    assert np.all(hinges >= (s <= 0)) and np.all((hinges == 0) == (s >= 1))
    assert hinges[s < 1] == pytest.approx(1 - s[s < 1])
    assert entropies == pytest.approx(-np.log(expit(s))) and entropies.min() > 0


def test_a_typed_c_between_the_slider_s_steps_gets_its_own_fit(lesson):
    theirs = SVC(kernel="linear", C=0.05, tol=1e-9)
    theirs.fit(lesson.standard[lesson.train], lesson.species[lesson.train])
    wrong = theirs.predict(lesson.standard) != lesson.species
    expected = [wrong[lesson.train].sum(), wrong[~lesson.train].sum(), len(theirs.support_)]
    assert numbers(readout(lesson.two_species, C=0.05)) == expected


def test_no_rule_beats_the_worked_table_s_predictions():
    (text,) = [cell.source for cell in cells(LESSON) if cell.id == "bayes"]
    rows = [numbers(line)[-3:] for line in text.splitlines() if line.startswith("| ")]
    chance, p, predictions, wrong = map(np.array, rows[1:])
    errors = {rule: np.where(np.array(rule) == 1, 1 - p, p) for rule in product([-1, 1], repeat=3)}
    best = min(errors, key=lambda rule: chance @ errors[rule])
    assert best == tuple(predictions) and errors[best] == pytest.approx(wrong)
    assert f"= {chance @ wrong:.2f} .$$" in text and f"than {chance @ wrong:.0%}" in text


def test_the_bayes_error_and_a_line_s_true_error_are_those_of_a_large_sample(lesson):
    X, y = lesson.two_clouds(2.0, 400_000, 0)
    assert np.mean(np.sign(X[:, 0]) != y) == pytest.approx(lesson.bayes_error(2), abs=0.002)
    w, b = np.array([1, -0.6]), 0.5
    assert np.mean(np.sign(X @ w + b) != y) == pytest.approx(lesson.true_error(w, b, 2), abs=0.002)


def test_only_the_training_error_falls_below_the_bayes_error_and_more_points_approach_it(lesson):
    few, many = (
        np.array([numbers(readout(lesson.bayes, n=n, sample=s)) for s in range(31)]) for n in (10, 200)
    )
    best = few[0, 0]
    assert min(few[:, 1].min(), many[:, 1].min()) >= best and np.mean(few[:, 2] < best) > 0.5
    assert many[:, 1].mean() < best + 0.6 and few[:, 1].mean() > best + 3


@pytest.mark.parametrize("seed", range(3))
def test_subgradient_steps_approach_the_svm(lesson, seed):
    w, b = lesson.subgradient_svm(
        lesson.cluster_X, lesson.cluster_y, 1.0, 20_000, np.random.default_rng(seed)
    )
    assert [*w, b] == pytest.approx([*lesson.exact.w, lesson.exact.b], abs=0.12)
