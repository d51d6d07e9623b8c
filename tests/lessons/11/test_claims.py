"""The claims of lesson 11."""

import cvxpy as cp
import numpy as np
import pytest
from course import numbers, readout
from scipy import integrate, stats
from scipy.optimize import minimize, minimize_scalar
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct
from sklearn.linear_model import Lasso, Ridge

from course_utils import rmse
from course_utils.datasets import sine

LESSON = "11_lasso_and_priors"
SAMPLES = range(31)


def test_one_ridge_weight_grows_while_the_vector_shrinks(lesson):
    small, moderate, large = (numbers(readout(lesson.contours, p)) for p in [None, *lesson.contours.presets])
    assert small[:2] == pytest.approx([0, 2], abs=0.03) and large[2] < 0.1
    assert moderate[0] > small[0] + 0.4 and moderate[2] < small[2]
    theirs = Ridge(alpha=0.7, fit_intercept=False).fit(lesson.Phi_four, lesson.y_four).coef_
    assert numbers(readout(lesson.contours, lam=0.7))[:2] == pytest.approx(theirs, abs=0.005)


@pytest.mark.parametrize("p", [1, 2])
def test_the_search_along_the_edge_finds_what_a_solver_does(lesson, p):
    rng, w = np.random.default_rng(p), cp.Variable(2)
    for y, t in zip(rng.uniform(-4, 4, (12, 3)), rng.uniform(0.1, 4, 12)):
        cost = cp.sum_squares(y - lesson.Phi_two @ w)
        cp.Problem(cp.Minimize(cost), [cp.norm(w, p) <= t]).solve(solver=cp.CLARABEL)
        assert lesson.constrained(lesson.Phi_two, y, p, t) == pytest.approx(w.value, abs=1e-3)


@pytest.mark.parametrize("p", [1, 2])
def test_each_strength_matches_a_bound_and_a_larger_one_a_smaller_bound(lesson, p):
    Phi, y, lams = lesson.Phi_two, lesson.y_two, [0.2, 1, 2.5, 5]
    W = (lesson.lasso_path if p == 1 else lesson.ridge_path)(Phi, y, lams)
    bounds = np.linalg.norm(W, p, axis=1)
    assert np.all(np.diff(bounds) < 0)
    for w, t in zip(W, bounds):
        assert lesson.constrained(Phi, y, p, t) == pytest.approx(w, abs=1e-3)


def test_the_diamond_s_corner_wins_from_one_and_a_half_down_and_the_disk_gives_no_zero(lesson):
    for t in (0.1, 0.7, 1.45, 1.5, 1.55, 2, 3):
        on_disk, _, on_diamond, _ = numbers(readout(lesson.bound, t=t))
        assert on_disk > 0 and (on_diamond == 0) == (t <= 1.5)
    assert numbers(readout(lesson.bound, "no effect")) == [1, 2.5, 1, 2.5]


def test_the_star_s_presets_do_what_they_say_and_a_smaller_bound_gives_more_corners(lesson):
    found = [numbers(readout(lesson.corners, p)) for p in [None, "a corner", "another corner", "an edge"]]
    assert [zeros for *_, zeros in found] == [0, 1, 1, 0] and found[1][2] == found[2][3] == 0
    targets = np.random.default_rng(0).uniform(-4, 4, (100, 2)) @ lesson.Phi_two.T
    small, large, disk = (
        sum(np.abs(lesson.constrained(lesson.Phi_two, y, p, t)).min() < 1e-9 for y in targets)
        for p, t in [(1, 0.5), (1, 2), (2, 0.5)]
    )
    assert small > large > disk == 0


@pytest.mark.parametrize("a", [-2.5, -0.4, 0.6, 1.3, 3])
def test_soft_thresholding_and_division_minimize_the_two_objectives(lesson, a):
    ridge, lasso = (
        minimize_scalar(lambda w, R=R: (w - a) ** 2 / 2 + 1.3 * R(w)).x for R in (lambda w: w**2 / 2, abs)
    )
    assert numbers(readout(lesson.one_weight, a=a, lam=1.3)) == pytest.approx([a, ridge, lasso], abs=0.005)


@pytest.mark.parametrize("lam", [0.1, 0.77, 10, 300])
def test_cvxpy_scikit_learn_and_the_drawn_path_all_meet_the_lasso_s_optimality_conditions(lesson, lam):
    Phi, y = lesson.sparse_data(30, 4)
    w = lesson.lasso(Phi, y, lam)
    slope = Phi.T @ (y - Phi @ w) / lam
    assert slope[w != 0] == pytest.approx(np.sign(w[w != 0]), abs=1e-3) and np.all(abs(slope[w == 0]) <= 1)
    assert lesson.lasso_cvxpy(Phi, y, lam) == pytest.approx(w, abs=1e-4)
    assert lesson.lasso_path(Phi, y, [lam])[0] == pytest.approx(w, abs=1e-4)


def at_lowest_test_error(lesson, sample, truth):
    """The test RMSE and the weights of ridge and of the lasso, each at its best λ."""
    (Phi, y), (Phi_test, y_test) = lesson.sparse_data(30, sample), lesson.sparse_data(500, sample + 1000)
    y, y_test = y + Phi @ (truth - lesson.w_true), y_test + Phi_test @ (truth - lesson.w_true)
    for path in (lesson.ridge_path, lesson.lasso_path):
        W = path(Phi, y, lesson.lams)
        errors = np.sqrt(np.mean((y_test - W @ Phi_test.T) ** 2, axis=1))
        yield errors.min(), W[errors.argmin()]


def test_on_a_sparse_truth_the_lasso_beats_ridge_and_keeps_some_irrelevant_features(lesson):
    found = [list(at_lowest_test_error(lesson, s, lesson.w_true)) for s in SAMPLES]
    ridge, lasso = np.array([[error for error, _ in pair] for pair in found]).T
    assert np.all(lasso < ridge) and np.median(lasso) < min(1.25, 0.8 * np.median(ridge))
    kept = np.array([pair[1][1] != 0 for pair in found])
    assert kept[:, :3].all() and np.mean(kept[:, 3:].sum(axis=1) >= 2) > 0.8


def test_when_every_feature_matters_a_little_ridge_usually_wins(lesson):
    found = [list(at_lowest_test_error(lesson, s, np.full(20, 0.4))) for s in SAMPLES]
    assert np.mean([ridge[0] < lasso[0] for ridge, lasso in found]) > 0.8


def test_ridge_keeps_every_feature_and_the_lasso_mostly_drops_the_irrelevant_ones_first(lesson):
    ridge, lasso = np.array([lesson.both_paths(s) for s in SAMPLES]).swapaxes(0, 1)
    assert np.all(ridge != 0) and np.all(lasso[:, -1] == 0)
    lifetimes = np.sum(lasso != 0, axis=1)
    assert np.mean(lifetimes[:, :3, None] > lifetimes[:, None, 3:]) > 0.95


def test_the_presets_of_the_paths_do_what_they_say(lesson):
    start, low, three, none = (numbers(readout(lesson.paths, p)) for p in [None, *lesson.paths.presets])
    assert low[0] == three[0] == none[0] == 20 and low[2] > 3 == three[2] and none[2] == 0
    assert low[3] < min(start[3], three[3], 1.25)


def test_centering_the_patients_is_an_unpenalized_bias_and_uses_only_the_training_set(lesson):
    X, y, X_val, _ = lesson.patients(3)
    assert (X.shape, X_val.shape) == ((50, 10), (392, 10)) and X.std(axis=0) == pytest.approx(1)
    theirs = Lasso(alpha=300 / 50, tol=1e-10).fit(X, y + 150)
    assert [150, *lesson.lasso(X, y, 300)] == pytest.approx([theirs.intercept_, *theirs.coef_], abs=1e-4)


def test_about_four_measurements_predict_as_well_as_ten_and_only_bmi_and_s5_are_dependable(lesson):
    lam, kept, ratios = lesson.selection.presets["few features"]["lam"], [], []
    for X, y, X_val, y_val in map(lesson.patients, SAMPLES):
        w = lesson.lasso(X, y, lam)
        kept.append(w != 0)
        ratios.append(rmse(y_val, X_val @ w) / rmse(y_val, X_val @ np.linalg.lstsq(X, y)[0]))
    assert np.median(np.sum(kept, axis=1)) == 4 and np.median(ratios) < 1 and max(ratios) < 1.1
    for name, share in zip(lesson.diabetes.feature_names, np.mean(kept, axis=0)):
        assert share > 0.95 if name in ("bmi", "s5") else share < 0.8


def test_the_patients_readout_lies_on_the_drawn_curve_and_a_large_lambda_underfits(lesson):
    for k in (0, 30, 45):
        error = numbers(readout(lesson.selection, lam=lesson.strengths[k], sample=5))[-1]
        assert error == pytest.approx(lesson.validation_curve(5)[k], abs=0.05)
    few, under = (numbers(readout(lesson.selection, p))[-1] for p in lesson.selection.presets)
    assert under > 1.1 * few


def test_maximum_likelihood_and_the_two_map_estimates_are_least_squares_ridge_and_the_lasso(lesson):
    Phi, y, sigma = lesson.Phi_four, lesson.y_four, 0.8

    def mode(log_prior):
        def objective(w):
            return -stats.norm.logpdf(y, Phi @ w, sigma).sum() - np.sum(log_prior(w))

        return minimize(objective, [1, 1], method="Nelder-Mead", tol=1e-10).x

    assert mode(lambda w: 0) == pytest.approx(lesson.w_four, abs=1e-4)
    assert mode(stats.norm(0, 0.5).logpdf) == pytest.approx(lesson.posterior(Phi, y, sigma, 0.5)[0], abs=1e-4)
    assert mode(stats.laplace(0, 0.5).logpdf) == pytest.approx(lesson.lasso(Phi, y, sigma**2 / 0.5), abs=1e-4)


def test_the_priors_are_scipy_s_and_laplace_has_the_higher_peak_and_tails_at_equal_variance(lesson):
    gaussian, laplace = lesson.prior_density("Gaussian", 2**0.5), lesson.prior_density("Laplace", 1)
    assert gaussian == pytest.approx(stats.norm.pdf(lesson.w_values, 0, stats.laplace.std()))
    assert laplace == pytest.approx(stats.laplace.pdf(lesson.w_values))
    assert laplace.max() > gaussian.max() and laplace[-1] > gaussian[-1]


@pytest.mark.parametrize("y, scale", [(2.5, 1), (0.8, 1), (-1.9, 0.5), (-3, 3), (0.3, 0.5)])
def test_the_posterior_s_peak_is_shrunk_or_thresholded_but_its_mean_is_not_zero(lesson, y, scale):
    _, peak, mean = numbers(readout(lesson.bayes, y=y, scale=scale))
    assert [peak, mean] == pytest.approx([y / (1 + 1 / scale**2)] * 2, abs=0.006)
    _, peak, mean = numbers(readout(lesson.bayes, prior="Laplace", y=y, scale=scale))
    assert peak == pytest.approx(lesson.soft_threshold(y, 1 / scale), abs=0.006)
    w = np.linspace(-12, 12, 4801)
    product = stats.norm.pdf(y, w) * stats.laplace.pdf(w, 0, scale)
    assert 0 != mean == pytest.approx(integrate.simpson(w * product) / integrate.simpson(product), abs=0.006)


@pytest.mark.parametrize("n", [0, 1, 6, 40])
def test_the_posterior_is_that_of_a_gaussian_process_with_the_same_prior(lesson, n):
    # With features scaled by τ, the weights have unit variance and the kernel is the dot product.
    Phi, y = lesson.Phi_all[:n], lesson.y_all[:n]
    process = GaussianProcessRegressor(DotProduct(0, "fixed"), alpha=0.3**2)
    if n:
        process.fit(0.7 * Phi, y)
    m, S = lesson.posterior(Phi, y, 0.3, 0.7)
    mean, covariance = process.predict(0.7 * np.eye(12), return_cov=True)
    assert m == pytest.approx(mean) and pytest.approx(covariance, abs=1e-9) == S
    spread = process.predict(0.7 * lesson.Phi_grid, return_std=True)[1].mean()
    said = numbers(readout(lesson.posterior_curves, n=n, sigma=0.3, tau=0.7))
    assert said == pytest.approx([(0.3 / 0.7) ** 2, spread], abs=0.005)


def test_doubling_sigma_and_tau_keeps_the_map_and_doubles_the_spread(lesson):
    m = lesson.posterior(lesson.Phi_all[:6], lesson.y_all[:6], 0.25, 0.5)[0]
    assert lesson.draw_weights(6, 0.5, 1.0) - m == pytest.approx(2 * (lesson.draw_weights(6, 0.25, 0.5) - m))
    before, after = (numbers(readout(lesson.posterior_curves, p)) for p in ["6 points", "double σ and τ"])
    assert after == pytest.approx([before[0], 2 * before[1]], abs=0.011)


def test_the_curves_come_together_at_the_data_and_end_near_the_truth_even_with_a_wider_prior(lesson):
    W = lesson.draw_weights(3, 0.25, 0.5)
    assert 2 * (W @ lesson.Phi_all[:3].T).std(axis=0).max() < (W @ lesson.Phi_grid.T).std(axis=0).max()
    for tau in (0.5, 2):
        curves = lesson.draw_weights(40, 0.25, tau) @ lesson.Phi_grid.T
        assert max(rmse(sine(lesson.grid), curve) for curve in curves) < 0.25
