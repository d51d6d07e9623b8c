"""The claims of lesson 13."""

import numpy as np
import pytest
from course import numbers, readout
from scipy.interpolate import make_lsq_spline
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge

LESSON = "13_splines_and_kernel_ridge"


def test_the_hat_matrix_projects_and_its_diagonal_adds_up_to_the_number_of_features(lesson):
    Phi = np.random.default_rng(0).normal(size=(9, 4))
    Q = np.linalg.qr(Phi)[0]
    assert lesson.hat_matrix(Phi) == pytest.approx(Q @ Q.T) and np.trace(Q @ Q.T) == pytest.approx(4)
    H = lesson.hat_matrix(np.vander(np.arange(4.0), 2))
    assert H[3, 0] < 0 and H[0, 0] > H[1, 1]


def test_both_bases_give_scipy_s_spline_and_a_b_spline_spans_four_pieces(lesson):
    x, y, knots = lesson.x_peak, lesson.y_peak, lesson.even_knots
    theirs = make_lsq_spline(x, y, np.r_[[0] * 4, knots, [1] * 4])(x)
    for phi in lesson.BASES.values():
        assert lesson.hat_matrix(phi(x, knots)) @ y == pytest.approx(theirs, abs=1e-6)
    assert (lesson.b_splines(lesson.grid, knots) > 0).mean(axis=0).max() == pytest.approx(4 / 7, abs=0.01)
    assert np.linalg.cond(lesson.truncated(x, knots)) > 100 * np.linalg.cond(lesson.b_splines(x, knots))


@pytest.mark.parametrize("n", range(4))
def test_a_point_near_one_end_moves_the_polynomial_s_other_half_several_times_more(lesson, n):
    points = np.column_stack([lesson.x_peak, lesson.y_peak + 2 * (np.arange(24) == n)])
    _, _, spline, _, _, polynomial = numbers(readout(lesson.spline, points=points))
    assert 2 * spline < polynomial


def test_knots_at_the_peak_fit_far_better(lesson):
    assert numbers(readout(lesson.spline, "knots at the peak"))[0] < numbers(readout(lesson.spline))[0] / 3


def test_the_kernel_demo_is_scikit_learn_s_fit_and_its_presets_do_what_the_text_says(lesson):
    x, y = lesson.scattered(1)
    theirs = KernelRidge(0.1, kernel="rbf", gamma=10**1.5).fit(x[:, None], y)
    assert numbers(readout(lesson.kernel_fit))[1] == round(
        lesson.expected_rmse(theirs.predict(lesson.grid[:, None])), 2
    )
    assert abs(theirs.predict([[2.0]])[0]) < 1e-9
    good, wide, narrow, free = (
        np.median([numbers(readout(lesson.kernel_fit, preset, sample=s)) for s in range(15)], axis=0)
        for preset in [None, *lesson.kernel_fit.presets]
    )
    assert wide[0] > 2 * good[0] > 2 * narrow[0] and 1.25 * good[1] < min(wide[1], narrow[1], free[1])
    assert free[2] > 1000 * good[2]


def test_the_shortest_weights_are_the_limit_of_ridge_and_of_gradient_descent(lesson):
    Phi, y = lesson.fading_cosines(np.array([0.1, 0.5, 0.8]), 6), np.array([1.0, -1, 2])
    shortest, w = Phi.T @ np.linalg.inv(Phi @ Phi.T) @ y, np.zeros(6)
    for _ in range(2000):
        w -= 0.2 * Phi.T @ (Phi @ w - y)
    assert w == pytest.approx(shortest) and np.linalg.lstsq(Phi, y)[0] == pytest.approx(shortest)
    assert Ridge(1e-9, fit_intercept=False).fit(Phi, y).coef_ == pytest.approx(shortest)


def test_the_demo_s_penalty_is_ridge_regression(lesson):
    x, y = lesson.scattered(1)
    theirs = Ridge(0.01, fit_intercept=False).fit(lesson.fading_cosines(x, 30), y)
    ours = lesson.shortest_fits("fading cosines", 30, 0.01, [1])[0]
    assert ours == pytest.approx(theirs.predict(lesson.fading_cosines(lesson.grid, 30)))


@pytest.mark.parametrize("samples", [range(30), range(100, 160)])
def test_double_descent_and_its_three_cautions(lesson, samples):
    def errors(family, lam=0):
        fits = np.array([lesson.shortest_fits(family, size, lam, samples) for size in lesson.SIZES])
        return np.median(lesson.expected_rmse(fits), axis=1)

    fading, peak = errors("fading cosines"), lesson.SIZES.index(15)
    assert fading.argmax() == peak and fading[:peak].min() < fading[peak:].min() < 0.45
    assert errors("fading cosines", 0.001).max() < 1 and errors("powers")[peak:].min() > 100
    assert errors("equal cosines")[-1] == pytest.approx(lesson.expected_rmse(np.zeros(300)), rel=0.05)
