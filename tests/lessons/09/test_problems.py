"""Every number in the worked answers of lesson 9."""

from itertools import product

import numpy as np
import pytest
from course import answer, numbers
from scipy.optimize import brentq, minimize_scalar
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import KFold, LeaveOneOut, ParameterGrid, cross_val_predict

LESSON = "09_model_selection"


def test_leave_one_out_selects_the_constant():
    text, X, y = answer(LESSON, "9.1").replace("−", "-"), np.array([[0], [1], [2]]), np.array([1, 1, 4])
    columns, sums = [X[:, 0]], []
    for model in DummyRegressor(), LinearRegression():
        train = y - model.fit(X, y).predict(X)
        assert "{:g}, {:g}, {:g}, so its training MSE is {:g}.".format(*train, np.mean(train**2)) in text
        y_hat = cross_val_predict(model, X, y, cv=LeaveOneOut())
        columns += [y_hat, y - y_hat]
        sums.append(np.sum((y - y_hat) ** 2))
        assert f"${sums[-1]:g}/3 = {sums[-1] / 3:g}$" in text
    table = [numbers(line) for line in text.splitlines() if line.startswith("|")][2:]
    assert np.transpose(columns) == pytest.approx(np.array(table))
    assert sums[0] < sums[1] and "selects the constant" in text


def test_the_grid_search_makes_the_stated_fits():
    rest, grid = range(200 - 40), ParameterGrid({"degree": range(4), "lam": range(3)})
    fits = [split for _ in grid for split in KFold(5).split(rest)]
    kept, held = fits[0]
    counts = [len(grid), len(fits), len(rest), len(held), len(kept), len(grid) * len(rest)]
    assert numbers(answer(LESSON, "9.2")) == counts


def test_a_shrunken_mean_has_a_lower_error_than_the_unbiased_one():
    text = answer(LESSON, "9.3")
    # Noise of ±2 has the right mean and variance, and its 32 outcomes can be listed.
    targets = 2 + np.array(list(product([-2, 2], repeat=5)))
    m, new = targets[:, :4].mean(axis=1), targets[:, 4]

    def error(c):
        return np.mean((new - c * m) ** 2)

    for c in 0, 0.3, 2:
        assert [(np.mean(c * m) - 2) ** 2, np.var(c * m)] == pytest.approx([4 * (1 - c) ** 2, c**2])
        assert error(c) == pytest.approx(4 * (1 - c) ** 2 + c**2 + 4)
        assert (error(c + 1) - error(c - 1)) / 2 == pytest.approx(10 * c - 8)
    assert all(part in text for part in ["= 4(1 - c)^2$", "= c^2$", "$4(1 - c)^2 + c^2 + 4$", "$10c - 8$"])
    best = minimize_scalar(error).x
    assert f"$c = {2 / m.mean():g}$, where the error is {error(1):g}." in text
    assert f"zero at $c = {best:g}$" in text
    assert f"${(best * m.mean() - 2) ** 2:g} + {np.var(best * m):g} + 4 = {error(best):g}$" in text

    def shrinkage(lam):
        return Ridge(lam, fit_intercept=False).fit(np.ones((4, 1)), np.ones(4)).coef_[0]

    assert rf"$\lambda = {brentq(lambda lam: shrinkage(lam) - best, 0.1, 10):g}$" in text


def test_intervals_shatter_two_points_and_parabolas_three():
    text = answer(LESSON, "9.4")

    def by_intervals(n):
        ends = product(np.arange(n + 1) - 0.5, repeat=2)
        return {tuple(int(a <= x <= b) for x in range(n)) for a, b in ends}

    def by_parabolas(n):
        weights = np.random.default_rng(0).normal(size=(20_000, 3))
        return len(np.unique(weights @ np.vander(np.linspace(-1, 1, n), 3).T >= 0, axis=0))

    (impossible,) = set(product([0, 1], repeat=3)) - by_intervals(3)
    assert len(by_intervals(2)) == 4 and f"{impossible} is impossible" in text
    assert f"fits {len(by_intervals(3))} of the {2**3} labelings" in text
    assert f"VC dimension is {max(n for n in range(1, 5) if by_parabolas(n) == 2**n)}." in text


def test_the_bounds_for_800_validation_points():
    text = answer(LESSON, "9.5")

    def bound(N, eps):
        return 2 * np.exp(-2 * N * eps**2)

    one = bound(800, 0.05)
    assert f"= {-np.log(one / 2):g}$" in text and rf"\approx {one:.2g}$" in text
    assert f"it is {10 * one:.2g}. For 100 it is {100 * one:.2g}," in text
    assert f"points: {brentq(lambda N: bound(N, 0.025) - one, 1, 1e5):.0f}." in text
