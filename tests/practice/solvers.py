"""General methods that know none of the bank's formulas."""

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


def derivative(f, at):
    return (f(at + 1e-4) - f(at - 1e-4)) / 2e-4
