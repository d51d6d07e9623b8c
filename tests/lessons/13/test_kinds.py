"""Lesson 13's kinds against NumPy's fits and scikit-learn's kernel ridge regression."""

import numpy as np
from numpy.linalg import norm
from practice.drawn import agrees
from practice.solvers import quadratic_argmin
from scipy.integrate import fixed_quad
from scipy.interpolate import CubicSpline
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge

from course_practice.bank import lesson13


@agrees(lesson13.hat_matrix_entries)
def test_hat_matrix_entries(q):
    change = np.polyval(np.polyfit(q.x, np.eye(len(q.x))[q.n], 1), q.x)
    return change[q.n], q.delta * change[q.m]


@agrees(lesson13.read_a_spline)
def test_read_a_spline(q):
    return np.linalg.solve(np.c_[np.ones(4), (q.x[:, None] - q.x[:3]).clip(0)], q.y)[1:]


@agrees(lesson13.make_a_spline_natural)
def test_make_a_spline_natural(q):
    """A truncated power's weight is the jump in the coefficient of x³ at its knot."""
    curve = CubicSpline(q.knots, [0, 1, 0], bc_type="natural")
    jumps = np.diff([0, *curve.c[0], 0])
    return q.first * jumps[1:] / jumps[0]


@agrees(lesson13.smooth_three_points)
def test_smooth_three_points(q):
    x, y = np.array([-q.gap, 0, q.gap]), np.array([0, q.target, 0])

    def objective(values):
        second = CubicSpline(x, values, bc_type="natural").derivative(2)
        roughness, _ = fixed_quad(lambda at: second(at) ** 2 + second(-at) ** 2, 0, q.gap)
        return norm(y - values) ** 2 / 2 + q.lam / 2 * roughness

    end, middle, _ = quadratic_argmin(objective, 3)
    return middle - end, np.polyval(np.polyfit(x, y, 1), q.gap)


@agrees(lesson13.degrees_of_freedom_of_ridge)
def test_degrees_of_freedom_of_ridge(q):
    X = q.x[:, None]
    return [np.trace(Ridge(q.lam).fit(X, np.eye(len(X))).predict(X))]


@agrees(lesson13.kernel_ridge_on_two_points)
def test_kernel_ridge_on_two_points(q):
    fit = KernelRidge(q.lam, kernel="poly", degree=1, gamma=1, coef0=1).fit(q.x[:, None], q.y)
    return fit.dual_coef_[0], fit.predict([[q.new]])[0]


@agrees(lesson13.shortest_weights)
def test_shortest_weights(q):
    w = np.linalg.lstsq([q.phi], [q.y])[0]
    return w[0], norm(w) ** 2
