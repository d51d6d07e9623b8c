"""Sets that a student types in by hand: a few small integers, full of ties, repeats and points in a row."""

from itertools import combinations_with_replacement

import numpy as np
import pytest
from course import how_many
from scipy.optimize import linprog

from course_utils import (
    NotSeparableError,
    fit_kernel_svm,
    fit_svm,
    linear_kernel,
    polynomial_kernel,
    rbf_kernel,
)

KERNELS = {"none": None, "linear": linear_kernel, "polynomial": polynomial_kernel, "RBF": rbf_kernel}


def fit(X, y, kernel, C):
    return fit_kernel_svm(X, y, kernel, C) if kernel else fit_svm(X, y, C)


def is_separable(K, y):
    """By a linear program in the coefficients of z = K β + b."""
    rows = -y[:, None] * np.column_stack([K, np.ones(len(y))])
    return linprog(np.zeros(len(y) + 1), A_ub=rows, b_ub=-np.ones(len(y)), bounds=(None, None)).success


def assert_solved(X, y, kernel, C):
    """The KKT conditions hold, which proves the fit optimal, or else no hard margin exists."""
    K = (kernel or linear_kernel)(X, X)
    try:
        found = fit(X, y, kernel, C)
    except NotSeparableError as overlap:
        assert C is None and not is_separable(K, y), (X, y)
        assert K @ (overlap.weights * y) == pytest.approx(0, abs=1e-9)
        return
    alpha, z, C = found.alpha, found.decision_function(X), C or np.inf
    assert z == pytest.approx(K @ (alpha * y) + found.b, abs=1e-7), (X, y, C)
    assert np.all((alpha >= 0) & (alpha <= C)) and abs(alpha @ y) <= 1e-9 * alpha.sum()
    assert np.all((y * z)[alpha < C] >= 1 - 1e-7) and np.all((y * z)[alpha > 0] <= 1 + 1e-7), (X, y, C)
    assert found.support.tolist() == np.flatnonzero(y * z <= 1 + 1e-7).tolist(), (X, y, C)


@pytest.mark.parametrize("name", KERNELS)
def test_every_set_of_three_or_four_points_on_three_places_is_solved(name):
    labeled_points = [(x, label) for x in (0, 1, 2) for label in (-1, 1)]
    for size in how_many([3, 4], [3]):
        for points in combinations_with_replacement(labeled_points, size):
            x, y = np.transpose(points)
            if len(set(y)) == 2:
                assert_solved(x, y, KERNELS[name], C=1)


@pytest.mark.parametrize("name", KERNELS)
def test_random_sets_of_small_integers_are_solved(name):
    rng = np.random.default_rng(0)
    for _ in range(how_many(150, 30)):
        N, D = rng.integers(2, 9), rng.integers(1, 4)
        X = rng.integers(-1, rng.integers(1, 5), (N, D))
        y = rng.permutation([-1, 1, *rng.choice([-1, 1], N - 2)])
        assert_solved(X, y, KERNELS[name], C=rng.choice([None, 0.01, 0.5, 1, 10, 1000]))


@pytest.mark.parametrize("C", [0.1, 1, 100])
def test_a_point_with_both_labels_can_leave_no_boundary_at_all(C):
    # The two at 0 lose at least 2 between them, and w = 0, b = -1 loses just that.
    found = fit_svm([0, 0, 1], [0, 1, 0], C)
    assert found.margin == np.inf and found.b == -1 and found.alpha.tolist() == [C, C, 0]


@pytest.mark.parametrize("C", [1e4, 1e6])
@pytest.mark.parametrize("x, y", [([2, 4, 3, 2, 3], [1, -1, -1, -1, 1]), ([3, 2, 2], [1, 1, -1])])
def test_large_multipliers_that_cancel_do_not_send_the_search_in_circles(x, y, C):
    assert_solved(x, np.array(y), rbf_kernel, C)
