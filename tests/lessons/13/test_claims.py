"""The claims of lesson 13."""

import numpy as np
import pytest
from course import numbers, readout
from scipy.interpolate import make_lsq_spline, make_smoothing_spline
from scipy.linalg import null_space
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
    _, _, spline, _, _, polynomial = numbers(readout(lesson.spline, "even knots", points=points))
    assert 2 * spline < polynomial


def test_raising_the_third_point_moves_the_polynomial_s_other_half_much_more(lesson):
    _, _, spline, _, _, polynomial = numbers(readout(lesson.spline, "raise a point"))
    assert 5 * spline < polynomial


def test_the_spline_beats_the_polynomial_only_when_its_knots_gather_at_the_peak(lesson):
    even, _, _, polynomial, _, _ = numbers(readout(lesson.spline, "even knots"))
    assert even == pytest.approx(polynomial, abs=0.01)
    assert numbers(readout(lesson.spline))[0] < 0.6 * polynomial
    assert numbers(readout(lesson.spline, "knots at the peak"))[0] < even / 3


def test_the_formula_for_a_line_s_hat_matrix_and_the_entries_that_the_text_quotes(lesson):
    x = np.random.default_rng(0).normal(3, size=7)
    d = x - x.mean()
    assert lesson.hat_matrix(np.vander(x, 2)) == pytest.approx(1 / 7 + np.outer(d, d) / (d @ d))
    H = lesson.hat_matrix(np.vander(np.arange(4.0), 2))
    assert H[0] == pytest.approx([0.7, 0.4, 0.1, -0.2]) and np.diag(H) == pytest.approx([0.7, 0.3, 0.3, 0.7])


def test_natural_splines_are_the_cubic_splines_with_no_square_or_cube_in_their_outer_pieces(lesson):
    x, knots = np.linspace(-1, 2, 40), np.array([0.1, 0.2, 0.5, 0.6, 0.9])
    bends = (x[:, None] - knots).clip(0) ** 3 @ null_space([np.ones(5), knots])
    theirs = lesson.hat_matrix(np.column_stack([np.ones(40), x, bends]))
    assert lesson.hat_matrix(lesson.natural_splines(x, knots)) == pytest.approx(theirs, abs=1e-8)
    assert lesson.natural_splines(knots, knots) == pytest.approx(np.eye(5))


@pytest.mark.parametrize("count", range(3, 13))
def test_the_cubic_spline_s_forecast_plunges_and_the_natural_one_s_last_year_has_less_leverage(lesson, count):
    cubic, natural = np.reshape(numbers(readout(lesson.natural_ends, count=count)), (2, 5))
    assert [cubic[0], natural[0]] == [count + 4, count]
    assert cubic[2] < lesson.flow.min() / 2 and 60 < natural[2] < 100
    assert natural[4] < cubic[4] / 2


@pytest.mark.parametrize("lam", [1e-8, 1e-5, 0.01])
def test_the_smoothing_spline_is_scipy_s(lesson, lam):
    ours = lesson.penalized_hat(lesson.B, lam * lesson.Omega) @ lesson.flow
    assert ours == pytest.approx(make_smoothing_spline(lesson.t, lesson.flow, lam=lam)(lesson.t), abs=0.02)


def test_the_degrees_of_freedom_fall_from_the_number_of_points_to_those_of_the_least_squares_line(lesson):
    dfs, training, _ = np.transpose([lesson.df_and_errors(lam, False) for lam in lesson.LAMBDAS])
    assert lesson.B.shape == (100, 102) and 98 < dfs[0] < 100 and dfs[-1] == pytest.approx(2, abs=0.01)
    assert (np.diff(dfs) < 0).all() and (np.diff(training) > 0).all()
    line = np.polyval(np.polyfit(lesson.t, lesson.flow, 1), lesson.t)
    assert lesson.penalized_hat(lesson.B, 100 * lesson.Omega) @ lesson.flow == pytest.approx(line, abs=0.1)


def test_no_penalty_both_follows_the_drop_and_is_calm_after_it(lesson):
    for lam in lesson.LAMBDAS:
        fit = lesson.penalized_hat(lesson.B, lam * lesson.Omega) @ lesson.flow
        follows = fit[1895 - 1871] - fit[1902 - 1871] > 20
        is_calm = np.ptp(fit[1905 - 1871 : 1965 - 1871]) < 10
        assert not (follows and is_calm)


def test_the_leave_one_out_shortcut_equals_a_hundred_fits(lesson):
    B, y, penalty = lesson.B, lesson.flow, 1e-4 * lesson.Omega
    residuals = []
    for n in range(100):
        rest = np.arange(100) != n
        residuals.append(y[n] - B[n] @ np.linalg.solve(B[rest].T @ B[rest] + penalty, B[rest].T @ y[rest]))
    shortcut = lesson.leave_one_out_rmse(lesson.penalized_hat(B, penalty), y)
    assert shortcut == pytest.approx(np.sqrt(np.mean(np.square(residuals))))


def test_a_step_does_slightly_better_with_three_degrees_of_freedom_than_no_step_with_twenty(lesson):
    best = {}
    for step, preset in [(False, "best without a step"), (True, "best with a step")]:
        df, _, error = numbers(readout(lesson.choose_df, preset))
        assert error == round(min(lesson.df_and_errors(lam, step)[2] for lam in lesson.LAMBDAS), 2)
        best[step] = df, error
    assert 20 < best[False][0] < 25 and best[True][0] == 3
    assert 0.95 * best[False][1] < best[True][1] < best[False][1]


def test_every_leverage_falls_as_the_penalty_grows(lesson):
    leverages = [np.diag(lesson.penalized_hat(lesson.B, lam * lesson.Omega)) for lam in np.logspace(-9, 1, 6)]
    assert (np.diff(leverages, axis=0) < 0).all()


def test_ridge_can_give_the_weights_that_the_question_on_the_span_accepts():
    Phi = np.array([[1, 1, 0], [0, 0, 1]])
    assert Ridge(1, fit_intercept=False).fit(Phi, [6, -6]).coef_ == pytest.approx([2, 2, -3])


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
    assert lesson.SIZES[fading.argmin()] in (4, 6) and fading[0] > 2 * fading.min()
    assert errors("fading cosines", 0.001).max() < 1 and errors("powers")[peak:].min() > 100
    assert errors("equal cosines")[-1] == pytest.approx(lesson.expected_rmse(np.zeros(300)), rel=0.05)


def test_the_squared_weights_of_fading_cosines_measure_the_squared_slope(lesson):
    x, w = np.linspace(0, 1, 5001), np.random.default_rng(0).normal(size=12)
    slopes = np.diff(lesson.fading_cosines(x, 12) @ w) / np.diff(x)
    assert np.mean(slopes**2) == pytest.approx(np.pi**2 / 2 * (w[1:] @ w[1:]), rel=1e-4)


def test_300_cosines_join_the_dots_if_they_fade_and_no_two_points_are_too_close(lesson):
    joined = 0
    for sample in range(30):
        x, y = lesson.scattered(sample)
        order = np.argsort(x)
        if np.diff(x[order]).min() < 1 / 300 and sample != 1:  # 1 is the opening picture's
            continue
        ruler = np.interp(lesson.grid, x[order], y[order])
        fading, equal = (
            lesson.shortest_fits(family, 300, 0, [sample])[0]
            for family in ["fading cosines", "equal cosines"]
        )
        assert lesson.rmse(ruler, fading) < 0.04 and lesson.rmse(ruler, equal) > 0.4
        joined += 1
    assert joined >= 10
