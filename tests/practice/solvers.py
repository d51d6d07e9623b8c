"""General methods that know none of the bank's formulas."""

from itertools import product

import numpy as np
from scipy.optimize import linprog, minimize
from sklearn.svm import SVC


def svm(X, y, C=1e4):
    fit = SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)
    return fit.coef_[0], fit.intercept_[0]


def separable(Phi, y):
    """Whether a hyperplane, with a bias, separates the labels ±1."""
    with_bias = np.column_stack([Phi, np.ones(len(y))])
    signed_rows = np.asarray(y)[:, None] * with_bias
    no_objective = np.zeros(with_bias.shape[1])  # any w will do, for which every y z is at least 1
    return linprog(no_objective, A_ub=-signed_rows, b_ub=-np.ones(len(y)), bounds=(None, None)).success


def argmin(f, size=1):
    """By a search that uses no derivative."""
    options = {
        "xatol": 1e-7,
        "fatol": 1e-12,
        "initial_simplex": np.vstack([np.zeros(size), np.eye(size)]) + 0.1,
    }
    return minimize(lambda w: f(*w), np.zeros(size), method="Nelder-Mead", options=options).x


def constrained_argmin(f, slack, size):
    """The minimum among the vectors for which no entry of `slack` is negative."""
    constraints = {"type": "ineq", "fun": slack}
    options = {"ftol": 1e-13, "maxiter": 500}
    return minimize(
        f, np.zeros(size), method="SLSQP", jac="3-point", constraints=constraints, options=options
    ).x


def hard_margin(X, y, at_least=1):
    """The w and b of the hard-margin SVM, to more digits than `svm` gives."""
    found = constrained_argmin(
        lambda wb: wb[:-1] @ wb[:-1] / 2, lambda wb: y * (X @ wb[:-1] + wb[-1]) - at_least, X.shape[1] + 1
    )
    return found[:-1], found[-1]


def every_noise(sigma, count):
    """All the equally likely values of some independent noise terms, each of which is ±σ."""
    return sigma * np.array(list(product([-1, 1], repeat=count)))


def derivative(f, at):
    return (f(at + 1e-4) - f(at - 1e-4)) / 2e-4


def gradient(f, at):
    return np.array([(f(at + step) - f(at - step)) / 2e-5 for step in 1e-5 * np.eye(len(at))])


def least_squares(Phi, y):
    return np.linalg.lstsq(Phi, y)[0]


def quadratic_argmin(f, size):
    """The exact minimum of a quadratic function of a vector, from its values alone."""
    units = np.eye(size)
    curvature = [[f(u + v) - f(u) - f(v) + f(0 * u) for u in units] for v in units]
    slope = [(f(u) - f(-u)) / 2 for u in units]
    return -np.linalg.solve(curvature, slope)
