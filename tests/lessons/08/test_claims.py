"""The claims of lesson 8."""

from functools import partial
from math import comb, factorial

import course
import cvxpy as cp
import numpy as np
import pytest
from course import numbers, readout
from matplotlib.figure import Figure
from sklearn.base import clone
from sklearn.svm import SVC

from course_utils import fit_kernel_svm, fit_svm, polynomial_features, polynomial_kernel, rbf_kernel
from course_utils.datasets import blobs

LESSON = "08_kernels"


def clusters(sample):
    X, labels = blobs(20, 1.0, 0.8, sample)
    return X, 2 * labels - 1


def trials(lesson, shape, kernel, C, noise=0.25):
    """For several samples: the fit, and its answers and the true labels on new points."""
    new_X, new_y = lesson.SHAPES[shape](400, noise, 999)
    for sample in range(8):
        fit = fit_kernel_svm(*lesson.SHAPES[shape](40, noise, sample), kernel, C)
        yield fit, fit.predict(new_X), new_y


def error(*settings):
    return np.mean([guess != truth for _, guess, truth in trials(*settings)])


@pytest.mark.parametrize("c", [-1.0, 0.0, 0.5, 1.5])
def test_the_dual_function_is_a_lower_bound_that_is_reached_at_the_best_multiplier(lesson, c):
    w = np.linspace(-2, 3, 1001)
    for alpha in (0.0, 0.5, 1.5, 2.0):
        L = w**2 / 2 + alpha * (c - w)
        minimizer, least, cost = numbers(readout(lesson.lagrangian, alpha=alpha, c=c))
        expected = w[L.argmin()], L.min(), np.min(w[w > c - 1e-9] ** 2 / 2)
        assert (minimizer, least, cost) == pytest.approx(expected, abs=1e-3)
        assert least == cost if alpha == max(c, 0) else least < cost


def test_the_presets_of_the_lagrangian_do_what_they_say(lesson):
    right, large, idle = (numbers(readout(lesson.lagrangian, name)) for name in lesson.lagrangian.presets)
    assert right == [1, 0.5, 0.5] and idle == [0, 0, 0]
    assert large[0] > 1 and large[1] < large[2]


@pytest.mark.parametrize("sample", range(4))
def test_the_dual_s_objective_is_the_minimum_of_the_lagrangian(sample):
    (X, y), rng, C = clusters(sample), np.random.default_rng(sample), 2.0
    alpha = np.repeat(rng.uniform(0, C, 10), 2)  # the labels alternate, so these multipliers balance
    w, b, xi = cp.Variable(2), cp.Variable(), cp.Variable(20)
    cost, s = cp.sum_squares(w) / 2 + C * cp.sum(xi), cp.multiply(y, X @ w + b)
    dual_value = alpha.sum() - np.einsum("n,n,m,m,nd,md", alpha, y, alpha, y, X, X) / 2
    assert cp.Problem(cp.Minimize(cost + alpha @ (1 - xi - s) - (C - alpha) @ xi)).solve(
        cp.CLARABEL
    ) == pytest.approx(dual_value)


@pytest.mark.parametrize("C", [0.05, 1.0, 10.0])
@pytest.mark.parametrize("sample", range(5))
def test_the_dual_meets_the_primal_and_its_multipliers_follow_the_table(lesson, sample, C):
    X, y = clusters(sample)
    (alpha, dual_value), fit = lesson.solve_dual(X @ X.T, y, C), fit_svm(X, y, C)
    s = y * fit.decision_function(X)
    assert dual_value == pytest.approx(fit.w @ fit.w / 2 + C * np.maximum(0, 1 - s).sum(), rel=1e-6)
    assert (alpha * y) @ X == pytest.approx(fit.w, abs=1e-4)
    assert np.all(alpha[s > 1.01] < 1e-4 * C) and np.all(alpha[s < 0.99] > (1 - 1e-4) * C)
    between = np.abs(alpha / C - 0.5) < 0.49
    assert (y - X @ fit.w)[between] == pytest.approx(fit.b)
    assert not between.any() or lesson.bias(X @ X.T, y, alpha) == pytest.approx(fit.b, abs=1e-3)


def test_the_square_needs_its_root_twos_and_they_change_which_boundary_wins(lesson):
    X, y, phi = lesson.ring_X, lesson.ring_y, lesson.phi
    assert phi(X) @ phi(X).T == pytest.approx(lesson.K)
    assert lesson.z == pytest.approx(fit_svm(phi(X), y, 1).decision_function(phi(X)), abs=1e-4)
    monomials = polynomial_features(X, 2)
    plain = fit_svm(monomials, y, 1).decision_function(monomials)
    assert np.abs(plain / np.linalg.norm(plain) - lesson.z / np.linalg.norm(lesson.z)).max() > 1e-3


@pytest.mark.parametrize("degree", range(7))
def test_the_polynomial_kernel_s_features_span_the_monomials(degree):
    X = np.random.default_rng(0).uniform(-1, 1, (60, 2))
    K, Phi = polynomial_kernel(X, X, degree), polynomial_features(X, degree)
    assert pytest.approx((1 + X @ X.T) ** degree) == K
    assert np.linalg.matrix_rank(K) == np.linalg.matrix_rank(np.hstack([K, Phi])) == comb(degree + 2, 2)


@pytest.mark.parametrize("shape, degree", [("rings", 2), ("ellipses", 2), ("XOR", 2), ("moons", 3)])
def test_the_lowest_degree_that_follows_each_shape_and_one_gamma_that_suits_all(lesson, shape, degree):
    lower, enough = (
        error(lesson, shape, partial(polynomial_kernel, degree=M), 1) for M in (degree - 1, degree)
    )
    assert enough < 0.08 and lower > 4 * enough
    assert error(lesson, shape, partial(rbf_kernel, gamma=10**-0.25), 10) < 0.1


def test_degree_5_overfits_and_a_small_c_only_partly_corrects_it(lesson):
    large, small, square = (
        error(lesson, "ellipses", partial(polynomial_kernel, degree=M), C, 0.4)
        for M, C in [(5, 100), (5, 0.01), (2, 1)]
    )
    assert large > small + 0.02 > square + 0.04
    regularized = numbers(readout(lesson.polynomial, "overfitting", C=0.01))
    assert regularized[1] < numbers(readout(lesson.polynomial, "overfitting"))[1]


def test_the_presets_of_the_kernels_do_what_they_say(lesson):
    underfit, rings, noise = (numbers(readout(lesson.polynomial, name)) for name in lesson.polynomial.presets)
    assert min(underfit[:2]) >= 10 and max(rings[:2]) < 1 and noise[0] == 0 and noise[1] > 20
    smooth, overfit, rings = (numbers(readout(lesson.rbf, name)) for name in lesson.rbf.presets)
    assert min(smooth[:2]) >= 10 and max(rings[:2]) < 1
    assert overfit[0] == 0 and overfit[1] > 10 * numbers(readout(lesson.rbf))[1] and overfit[2] == 40


@pytest.mark.parametrize("shape", ["rings", "ellipses", "XOR", "moons"])
def test_narrow_gaussians_overfit_and_give_most_new_points_one_class(lesson, shape):
    shares = []
    for fit, guess, _ in trials(lesson, shape, partial(rbf_kernel, gamma=100), 10):
        assert len(fit.support) >= 39 and np.all(fit.y * fit.decision_function(fit.X) > 0)
        shares.append(np.mean(guess == (fit.b >= 0)))
    assert np.mean(shares) > 0.75


def test_the_series_of_features_gives_the_rbf_kernel():
    x, gamma = np.linspace(-2, 2, 9), 0.7
    Phi = np.array([((2 * gamma) ** j / factorial(j)) ** 0.5 * x**j for j in range(40)]).T
    Phi *= np.exp(-gamma * x**2)[:, None]
    assert Phi @ Phi.T == pytest.approx(rbf_kernel(x, x, gamma), abs=1e-12)


def test_the_plain_distance_is_refused_as_a_kernel():
    with pytest.raises(ValueError, match="not a kernel"):
        fit_kernel_svm([0, 1], [0, 1], lambda A, B: np.abs(A - B.T), C=1)


@pytest.mark.parametrize("N", [100, 1000, 10_000, 100_000])
def test_the_costs_cross_about_where_there_are_as_many_features_as_points(lesson, N):
    for D, degree in np.ndindex(100, 5):
        features = comb(D + degree + 2, degree + 1)
        stored, steps = lesson.primal_cost(N, D + 1, degree + 1)
        dual_stored, dual_steps = lesson.dual_cost(N, D + 1)
        assert (stored > dual_stored) == (features > N)
        assert (steps > dual_steps) == (features > N) or 0.7 < features / N < 1.1


def test_the_presets_of_the_costs_do_what_they_say(lesson):
    wide, tall = (numbers(readout(lesson.primal_or_dual, name)) for name in lesson.primal_or_dual.presets)
    assert wide[0] > 96e6 and wide[2] > 1e6 * wide[5]
    assert tall[3] > 1000 * tall[0] and tall[5] > 1e6 * tall[2]


def test_the_costs_open_below_their_crossing(lesson):
    features, _, _, points, *_ = numbers(readout(lesson.primal_or_dual))
    assert features < points < numbers(readout(lesson.primal_or_dual, D=100))[0]


def test_the_chinstraps_give_a_u_that_training_error_does_not_see(lesson):
    default, smooth, overfit = (
        numbers(readout(lesson.chinstraps, name)) for name in [None, *lesson.chinstraps.presets]
    )
    assert default[0] > 0 and min(smooth) > 2 * default[1] and overfit[0] == 0 and overfit[1] > 4 * default[1]
    assert np.all(np.diff(lesson.errors[:, 0]) <= 0)
    fits = [lesson.remembered_fit(gamma)[0] for gamma in lesson.gammas]
    wrong = np.array([fit.predict(lesson.standard) != lesson.chinstrap for fit in fits])
    assert np.ptp(wrong[2:6, ~lesson.train].sum(axis=1)) <= 5
    assert wrong[-1, ~lesson.train & (lesson.chinstrap > 0)].mean() > 0.75


def test_svc_holds_the_signed_multipliers_and_has_our_polynomial_kernel(lesson):
    ours, theirs = lesson.ours, lesson.svc
    assert sorted(theirs.support_) == np.flatnonzero(ours.alpha).tolist()
    assert theirs.dual_coef_[0] == pytest.approx((ours.alpha * ours.y)[theirs.support_], abs=1e-2)
    X, y = lesson.ring_X, lesson.ring_y
    poly = SVC(kernel="poly", gamma=1, coef0=1, degree=2, C=lesson.C, tol=1e-8).fit(X, y)
    assert poly.decision_function(X) == pytest.approx(lesson.z, abs=1e-3)


def test_the_presets_of_the_multipliers_do_what_they_say_and_the_classes_have_equal_sums(lesson):
    demo = lesson.multipliers
    default, outlier, small, large = (numbers(readout(demo, name)) for name in [None, *demo.presets])
    assert default[2:4] == [1, 0], "the first frame does not answer the question"
    assert min(outlier[:4]) > 0 and small[0] == 0 and large[0] > default[0]
    X, y = demo.presets["one outlier"]["points"]
    fit = fit_svm(X, y, 1)
    assert y[0] == -1 and y[0] * fit.decision_function(X)[0] < -1 and fit.alpha[0] == 1
    assert np.linalg.norm(X[1:] - X[0], axis=1).min() > 0.5, "the outlier covers no other point"
    assert all(counts[4] == counts[5] for counts in (default, outlier, small, large))


@pytest.mark.parametrize("alpha, c, arrows", [(0.4, 1.0, 0), (2.0, -1.0, 1)])
def test_a_minimum_below_the_axes_gets_an_arrow_at_the_edge(lesson, alpha, c, arrows):
    axes = Figure().subplots(1, 2, subplot_kw={"xlim": (-2, 3), "ylim": (-1.5, 2.5)})
    lesson.lagrangian.draw(*axes, alpha=alpha, c=c)
    for ax in axes:
        assert sum(line.get_xydata().tolist() == [[alpha, -1.5]] for line in ax.lines) == arrows


@pytest.mark.parametrize("sample", range(4))
def test_the_primal_s_own_multipliers_satisfy_the_lesson_s_kkt_conditions(sample):
    (X, y), C = clusters(sample), 2.0
    w, b, xi = cp.Variable(2), cp.Variable(), cp.Variable(20)
    constraints = [1 - xi - cp.multiply(y, X @ w + b) <= 0, -xi <= 0]
    cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + C * cp.sum(xi)), constraints).solve(cp.CLARABEL)
    alpha, mu = (constraint.dual_value for constraint in constraints)
    s = y * (X @ w.value + b.value)
    stationarity = [*(w.value - (alpha * y) @ X), alpha @ y, *(C - alpha - mu)]
    slackness = [*(alpha * (1 - xi.value - s)), *((C - alpha) * xi.value)]
    assert np.abs(stationarity + slackness).max() < 1e-5


@pytest.mark.parametrize("sample", range(4))
def test_the_exercise_s_bounds_enclose_the_optimal_value_and_meet_at_the_solution(lesson, sample):
    names = dict(vars(lesson))
    course.execute(course.exercises(LESSON)["duality_bounds"].solution, names)
    (X, y), bounds = clusters(sample), names["my_bounds"]
    w, b = cp.Variable(2), cp.Variable()
    hinge = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b)))
    optimal = cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + 2 * hinge)).solve(solver=cp.CLARABEL)
    fit = fit_svm(X, y, C=2)
    assert bounds(X, y, fit.alpha, fit.b, 2) == pytest.approx((optimal, optimal), rel=1e-5)
    for alpha in (fit.alpha / 2, np.where(y > 0, 1 / np.sum(y > 0), 1 / np.sum(y < 0))):
        lower, upper = bounds(X, y, alpha, 0.3, 2)
        assert lower < optimal < upper


@pytest.mark.parametrize("sample", range(4))
def test_on_exact_rings_two_solvers_find_different_multipliers_and_the_same_weights(lesson, sample):
    X, y = lesson.rings(40, 0, sample)
    ours, theirs = lesson.polynomial_svm(X, y, 2, 1), clone(lesson.ring_svc).fit(X, y)
    assert ours.y * ours.decision_function(X) == pytest.approx(np.ones(40))
    assert len(theirs.support_) < len(ours.support) == 40
    w = theirs.dual_coef_[0] @ lesson.phi(theirs.support_vectors_)
    assert len(w) == 6 and (ours.alpha * ours.y) @ lesson.phi(X) == pytest.approx(w, abs=1e-5)
    assert ours.b == pytest.approx(theirs.intercept_[0], abs=1e-5)


@pytest.mark.parametrize("sample", range(4))
def test_on_noisy_rings_the_two_definitions_of_a_support_vector_agree(lesson, sample):
    X, y = lesson.rings(40, 0.3, sample)
    theirs = clone(lesson.ring_svc).fit(X, y)
    assert lesson.polynomial_svm(X, y, 2, 1).support.tolist() == sorted(theirs.support_)


def test_degree_1_fails_on_the_noisy_rings_and_degree_2_and_the_rbf_kernel_fit_them(lesson):
    X, y = lesson.ring_X, lesson.ring_y
    fits = lesson.polynomial_svm(X, y, 1, 1), lesson.polynomial_svm(X, y, 2, 1), lesson.rbf_svm(X, y, 0.5, 10)
    linear, *others = (np.sum(fit.predict(X) != y) for fit in fits)
    assert linear >= 10 and max(others) <= 1


@pytest.mark.parametrize("seed", range(4))
def test_each_rule_for_combining_kernels_has_the_features_in_the_table(seed):
    rng = np.random.default_rng(seed)
    Phi, Psi, f = rng.normal(size=(8, 2)), rng.normal(size=(8, 3)), rng.normal(size=(8, 1))
    K1, K2 = Phi @ Phi.T, Psi @ Psi.T
    products = np.einsum("ni,nj->nij", Phi, Psi).reshape(8, -1)
    rows = [(3 * K1, 3**0.5 * Phi), (K1 + K2, np.hstack([Phi, Psi])), (K1 * K2, products)]
    for K, features in [*rows, (f * K1 * f.T, f * Phi)]:
        assert features @ features.T == pytest.approx(K)
    assert np.linalg.eigvalsh(np.exp(K1))[0] > -1e-9 and np.linalg.eigvalsh(K1 - K2)[0] < -0.1


def test_a_typed_gamma_between_the_slider_s_steps_gets_its_own_fit(lesson):
    theirs = SVC(gamma=0.018, C=10, tol=1e-9).fit(
        lesson.standard[lesson.train], lesson.chinstrap[lesson.train]
    )
    wrong = 100.0 * (theirs.predict(lesson.standard) != lesson.chinstrap)
    expected = [wrong[lesson.train].mean(), wrong[~lesson.train].mean()]
    assert numbers(readout(lesson.chinstraps, gamma=0.018)) == pytest.approx(expected, abs=0.05)
    assert np.abs(lesson.errors - expected).sum(axis=1).min() > 0.1


def test_the_bias_is_optimal_when_every_multiplier_is_0_or_c(lesson):
    tried = 0
    for sample in range(60):
        X, y = clusters(sample)
        X, y = X[sample % 4 :], y[sample % 4 :]
        alpha, value = lesson.solve_dual(X @ X.T, y, 0.02)
        w, b = (alpha * y) @ X, lesson.bias(X @ X.T, y, alpha)
        assert w @ w / 2 + 0.02 * np.maximum(0, 1 - y * (X @ w + b)).sum() == pytest.approx(value, rel=1e-4)
        tried += np.all(np.abs(alpha / 0.02 - 0.5) > 0.499)
    assert tried > 10


def test_wide_bumps_are_taller_and_only_support_vectors_have_one(lesson):
    wide, usual, narrow = (numbers(readout(lesson.bumps, p)) for p in ["wide bumps", None, "narrow bumps"])
    assert wide[1] > 3 * usual[1] > 3 * narrow[1]
    svc = SVC(gamma=1, C=10, tol=1e-6).fit(lesson.line_X[:, None], lesson.line_y)
    assert usual == pytest.approx([len(svc.support_), np.abs(svc.dual_coef_).max()], abs=0.006)
