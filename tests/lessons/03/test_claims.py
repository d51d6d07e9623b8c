"""The claims of lesson 3."""

import numpy as np
import pytest
from course import numbers, readout
from scipy.optimize import minimize
from sklearn.linear_model import Ridge

from course_utils import fit_polynomial, gaussian_features, rmse
from course_utils.datasets import noisy_sine, sine

LESSON = "03_regularization"


def sklearn_ridge(Phi, y, lam):
    return Ridge(alpha=lam, fit_intercept=False, solver="svd").fit(Phi, y).coef_


def test_the_noise_and_not_the_wave_needs_huge_weights_that_cancel(lesson):
    assert np.abs(lesson.w_overfit).max() > 2e6 and abs(0.0001 * lesson.w_overfit[7]) > 100
    assert lesson.w_overfit.sum() == pytest.approx(lesson.y_train[-1], abs=1e-5)
    assert np.abs(fit_polynomial(lesson.x_train, sine(lesson.x_train), 11).w).max() < 200


def test_the_closed_form_and_cvxpy_agree_with_scikit_learn_and_the_weights_are_below_ten(lesson):
    theirs = sklearn_ridge(lesson.Phi_train, lesson.y_train, 0.001)
    assert lesson.w_ridge == pytest.approx(theirs) and np.abs(lesson.w_ridge).max() < 10
    assert lesson.w.value == pytest.approx(theirs, abs=1e-4)
    assert lesson.ours.w == pytest.approx([lesson.theirs.intercept_, *lesson.theirs.coef_])


@pytest.mark.parametrize("lam", [0.002, 7e-9, 55])
def test_a_typed_strength_between_the_slider_s_steps_is_fitted_as_typed(lesson, lam):
    w = sklearn_ridge(lesson.Phi_train, lesson.y_train, lam)
    x, y = noisy_sine(200, 0.25, 1002)
    train, test, size = numbers(readout(lesson.shrink, lam=lam, degree=11))
    assert train == pytest.approx(rmse(lesson.y_train, lesson.Phi_train @ w), abs=5e-4)
    assert test == pytest.approx(rmse(y, np.polyval(w[::-1], x)), abs=5e-4)
    assert size == pytest.approx(np.linalg.norm(w), abs=5e-3)


def test_the_curves_against_lambda_are_those_of_the_visible_experiment(lesson):
    for lam, *row in zip(lesson.lams, *lesson.sweep(6, 0.4, 9)):
        assert np.hstack(row) == pytest.approx(np.hstack(lesson.experiment(lam, 6, 0.4, 9)))


def test_the_presets_of_the_first_demo_do_what_they_say(lesson):
    over, good, under = (numbers(readout(lesson.shrink, p)) for p in ["overfit", None, "underfit"])
    x, y = noisy_sine(200, 0.25, 1002)
    assert over[0] < 0.05 and over[1] > 2 * good[1] and over[2] > 1e6
    assert good[1] < 1.1 * rmse(y, fit_polynomial(lesson.x_train, lesson.y_train, 3).predict(x))
    assert min(under[:2]) > 0.55 and under[2] < 0.5


def test_a_larger_lambda_shortens_w_and_raises_the_training_error_and_the_test_error_is_u_shaped(lesson):
    W, train, test = (np.array(part) for part in zip(*(lesson.sweep(11, 0.25, s) for s in range(31))))
    assert np.all(np.diff(np.linalg.norm(W, axis=2)) < 0) and np.all(np.diff(train) > 0)
    typical = np.median(test, axis=0)
    assert min(typical[0], typical[-1]) > 2 * typical.min()
    assert np.all(typical[(lesson.lams > 5e-7) & (lesson.lams < 2e-3)] < 0.32)


def test_a_small_lambda_varies_with_the_sample_and_a_large_one_is_always_wrong_alike(lesson):
    small, large = (
        np.array([lesson.Phi_grid @ lesson.experiment(lam, 11, 0.25, s)[0] for s in range(31)])
        for lam in (1e-16, 10)
    )
    assert small.var(axis=0).mean() > 100 * large.var(axis=0).mean()
    assert rmse(sine(lesson.grid), large.mean(axis=0)) > 2 * rmse(sine(lesson.grid), small.mean(axis=0))


def test_with_a_good_lambda_the_degree_hardly_matters(lesson):
    errors = [[lesson.experiment(1e-4, M, 0.25, s)[2] for M in range(4, 12)] for s in range(31)]
    assert np.ptp(errors[2]) < 0.03 and np.median(np.ptp(errors, axis=1)) < 0.03


def test_noisier_data_tends_to_need_a_larger_lambda(lesson):
    best = [
        np.median([lesson.sweep(11, noise, s)[2].argmin() for s in range(20)]) for noise in (0, 0.05, 0.5)
    ]
    assert best[0] < best[1] < best[2]


def test_a_penalized_bias_shrinks_to_zero_and_an_unpenalized_one_keeps_the_mean(lesson):
    target, penalized, unpenalized = numbers(readout(lesson.bias_penalty, "very large λ"))
    assert penalized <= 0.01 and unpenalized == target == pytest.approx(3, abs=0.1)
    assert numbers(readout(lesson.bias_penalty, "small λ")) == [target] * 3
    assert numbers(readout(lesson.bias_penalty))[1] < target - 0.2
    low, high = (lesson.both_fits(10, shift)[1].predict(lesson.grid) for shift in (0, 3))
    assert high == pytest.approx(low + 3)


def test_fewer_or_smaller_weights_reach_the_good_region_and_no_lambda_helps_a_low_degree(lesson):
    best, demo = min(lesson.val_errors.values()), lesson.grid_search
    few, small, over, under = (numbers(readout(demo, name))[2] for name in demo.presets)
    assert max(few, small) < 1.1 * best and min(over, under) > 2 * best
    assert all(error > 2 * best for (M, _), error in lesson.val_errors.items() if M <= 2)


@pytest.mark.parametrize("corner, cell", [(-1, [0, -16]), (2, [11, 2])])
def test_the_ring_stops_on_the_last_cell_of_the_map(lesson, corner, cell):
    lesson.grid_search.gesture(control="cell", action="press", index=None, x=corner, y=corner)
    assert lesson.grid_search.values["cell"].tolist() == cell and not lesson.grid_search.error


def test_learn_minimizes_the_objective_for_each_loss(lesson):
    x, y = lesson.with_outlier.T
    Phi = gaussian_features(x, 11)
    assert lesson.learn(Phi, y, "squared", 0.3) == pytest.approx(sklearn_ridge(Phi, y, 0.3), abs=1e-5)
    # Σ|r| is the largest uᵀr with every |u| ≤ 1, and for a given u the best weights are Φᵀu / λ.
    dual = minimize(lambda u: np.sum((u @ Phi) ** 2) / 0.6 - u @ y, 0 * y, bounds=[(-1, 1)] * 21, tol=1e-14)
    assert lesson.learn(Phi, y, "absolute", 0.3) == pytest.approx(dual.x @ Phi / 0.3, abs=1e-3)


def test_the_absolute_loss_is_robust_however_far_the_outlier_goes(lesson):
    plain, squared, absolute = (numbers(readout(lesson.swap, p))[0] for p in [None, *lesson.swap.presets])
    assert squared > 2.5 * max(plain, absolute)
    farther = lesson.with_outlier.copy()
    farther[5, 1] = -20
    assert numbers(readout(lesson.swap, loss="absolute", points=farther)) == [absolute]


def test_gradient_descent_reaches_the_closed_form_sooner_with_a_larger_rate_until_it_diverges(lesson):
    theirs = sklearn_ridge(lesson.Phi_train, lesson.y_train, 0.1)
    for eta in (0.05, 0.07):
        history = lesson.descend(lesson.Phi_train, lesson.y_train, 0.1, eta, 3000)
        assert history[-1] == pytest.approx(theirs, abs=1e-5)
    small, good, large = (numbers(readout(lesson.downhill, p))[-1] for p in ["small η", None, "η too large"])
    assert 2 * good < small < large / 2
    assert np.linalg.norm(lesson.descend(lesson.Phi_train, lesson.y_train, 0.1, 0.08, 3000)[-1]) > 1e6


def test_ridge_brings_degree_7_close_to_the_line_on_the_penguins_unless_the_unit_is_small(lesson):
    def error(sample, degree, lam, unit):
        train, test = lesson.split(sample)
        assert (len(train), len(test)) == (12, 330)
        return rmse(lesson.mass[test], lesson.predict_mass(lesson.flipper[test], train, degree, lam, unit))

    settings = [(7, 1, 30), (7, 0, 30), (1, 0, 30), (7, 1, 10), (7, 0, 10)]
    ridge, plain, line, ridge_cm, plain_cm = np.array([[error(s, *at) for s in range(31)] for at in settings])
    assert np.all(ridge < plain) and np.all(ridge < 1.5 * line) and np.median(ridge / line) < 1.1
    assert np.median(ridge_cm) > 5 * np.median(ridge) and plain_cm == pytest.approx(plain)


def test_the_penguin_presets_do_what_they_say(lesson):
    demo = lesson.penguin_ridge
    start, over, under, centimeters = (numbers(readout(demo, p))[0] for p in [None, *demo.presets])
    assert start < 0.5 and min(over, centimeters) > 4
    assert under == pytest.approx(lesson.mass.std(), rel=0.1)


def test_standardizing_removes_the_unit_and_usually_raises_the_test_error_here(lesson):
    def errors(**moved):
        return np.array([numbers(readout(lesson.penguin_ridge, sample=s, **moved))[0] for s in range(31)])

    plain, standard = errors(), errors(standardize=True)
    assert standard == pytest.approx(errors(standardize=True, unit=10), abs=0.011)
    assert np.mean(standard > plain) > 0.6 and standard[1] > 2 * plain[1]


def test_early_stopping_is_gradient_descent_and_gives_much_the_same_curve_as_ridge(lesson):
    Phi, y = lesson.Phi_train, lesson.y_train
    assert lesson.after(500, y) == pytest.approx(lesson.descend(Phi, y, 0, 0.02, 500)[-1])
    for steps in (1e2, 1e5, 1e8):
        apart = lesson.Phi_grid @ (lesson.after(steps, y) - sklearn_ridge(Phi, y, 1 / (0.02 * steps)))
        assert np.abs(apart).mean() < 0.08
    early, good, late = (numbers(readout(lesson.descent, p))[1] for p in ["too early", None, "too late"])
    assert 2 * good < min(early, late)


def test_a_move_from_the_ridge_weights_raises_the_objective_by_what_the_proof_says(lesson):
    Phi, y, w = lesson.Phi_train, lesson.y_train, sklearn_ridge(lesson.Phi_train, lesson.y_train, 0.1)
    for v in np.random.default_rng(0).standard_normal((5, 12)):
        before, after = (np.sum((y - Phi @ u) ** 2) + 0.1 * u @ u for u in (w, w + v))
        assert after - before == pytest.approx(np.sum((Phi @ v) ** 2) + 0.1 * v @ v)


def test_a_small_change_in_one_ridge_weight_does_no_harm(lesson):
    assert abs(0.0001 * lesson.w_ridge[7]) < 0.001


def test_doubling_lambda_changes_the_test_error_little(lesson):
    for lam in (1e-12, 1e-4, 10):
        for sample in range(5):
            once, twice = (lesson.experiment(k * lam, 11, 0.25, sample)[2] for k in (1, 2))
            assert twice == pytest.approx(once, rel=0.15)


def test_one_weight_can_grow_as_lambda_rises(lesson):
    W = [sklearn_ridge(lesson.Phi_train, lesson.y_train, lam) for lam in (0.001, 0.01, 0.1, 1)]
    assert np.diff(np.abs(W), axis=0).max() > 0.1


def test_the_best_constant_is_the_mean_or_the_median(lesson):
    ones, y = np.ones((3, 1)), np.array([1, 2, 30])
    assert lesson.learn(ones, y, "squared", 0) == pytest.approx([11], abs=1e-5)
    assert lesson.learn(ones, y, "absolute", 0) == pytest.approx([2], abs=1e-5)


def test_each_step_of_the_example_goes_halfway_to_the_minimum(lesson):
    assert lesson.gradient_descent(lesson.slope, 0, 0.5, 4).tolist() == [0, 2, 3, 3.5, 3.75]
