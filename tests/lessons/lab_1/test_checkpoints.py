"""Lab 1's checkpoints pass sound analyses by any route, and name the usual errors."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from lessons.labs import root_mean_square
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from course_utils import fit_least_squares, polynomial_features, rmse
from course_utils.exercises.labs import lab1 as lab
from lessons import labs

X, y, names = lab.cars()


def numpy_ridge(X_fit, y_fit, degree, lam):
    """Powers of each input alone, a sample standard deviation, and a column of predictions."""
    mean, std = X_fit.mean(axis=0), X_fit.std(axis=0, ddof=1)

    def features(rows):
        return np.hstack(
            [np.ones((len(rows), 1))] + [((rows - mean) / std) ** (k + 1) for k in range(degree)]
        )

    Phi = features(X_fit)
    penalty = lam * np.diag(np.arange(Phi.shape[1]) > 0)
    w = np.linalg.solve(Phi.T @ Phi + penalty, Phi.T @ y_fit)
    return lambda rows: features(rows) @ w[:, None]


def course_ridge(X_fit, y_fit, degree, lam, penalize_bias=False):
    mean, std = X_fit.mean(axis=0), X_fit.std(axis=0)
    fit = fit_least_squares(polynomial_features((X_fit - mean) / std, degree), y_fit, lam, penalize_bias)
    return lambda rows: fit.predict(polynomial_features((rows - mean) / std, degree))


def sklearn_ridge(X_fit, y_fit, degree, lam):
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree), Ridge(alpha=lam)).fit(X_fit, y_fit)


def by_mask(seed):
    is_training = np.random.default_rng(seed).random(300) < 0.6
    return X[is_training], X[~is_training], y[is_training], y[~is_training]


def by_permutation(seed):
    train, validation = np.split(np.random.default_rng(seed).permutation(300), [200])
    return X[train], X[validation], y[train], y[validation]


def by_sklearn(seed):
    return train_test_split(pd.DataFrame(X, columns=names), pd.Series(y), random_state=seed)


ROUTES = {
    "numpy": (by_mask, numpy_ridge),
    "course_utils": (by_permutation, course_ridge),
    "sklearn": (by_sklearn, sklearn_ridge),
}


@cache
def analysis(route, seed):
    split, fit = ROUTES[route]
    X_train, X_val, y_train, y_val = split(seed)

    def error(model):
        return root_mean_square(y_val - np.ravel(getattr(model, "predict", model)(X_val)))

    def search(X_fit, y_fit):
        choices = [(degree, lam) for degree in (1, 2, 3) for lam in (0.01, 1, 10, 100)]
        return min(choices, key=lambda choice: error(fit(X_fit, y_fit, *choice)))

    baseline_rmse = round(root_mean_square(y_val - y_train.mean()), 2)
    linear_rmse = error(LinearRegression().fit(X_train, y_train))
    choice = search(X_train, y_train)
    model = fit(X_train, y_train, *choice)
    validation_rmse = error(model)
    rows = np.random.default_rng(seed).permutation(len(y_train))[:20]
    X_few, y_few = X_train.take(rows, axis=0), y_train.take(rows)
    few_model = fit(X_few, y_few, *search(X_few, y_few))
    final_model = fit(X, y, *choice)
    return globals() | locals()


@pytest.mark.parametrize("seed", labs.SEEDS)
@pytest.mark.parametrize("route", ROUTES)
def test_a_sound_analysis_passes(route, seed):
    labs.assert_passes("lab_1_cars", analysis(route, seed))


LINE = "line = lambda X_fit, y_fit: LinearRegression().fit(X_fit, y_fit).predict\n"
STANDARD = "Z = lambda rows: (rows - rows.mean(axis=0)) / rows.std(axis=0)\n"
REPORT = "\nvalidation_rmse = error(model)"
MISTAKES = {
    lab.check_split: {
        "one block": "X_train, X_val, y_train, y_val = X[:200], X[200:], y[:200], y[200:]",
        "row by row": "y_train = np.random.default_rng(0).permutation(y_train)",
        "more than once": "rows = np.random.default_rng(0).choice(300, 200)\n"
        "X_train, y_train = X[rows], y[rows]",
        "sets share": "_, X_val, _, y_val = by_permutation(99)",
        "not in the data": STANDARD + "X_train = Z(X_train)",
        "not in `y`": "y_train = np.log(y_train)",
        "at least half": "X_train, X_val, y_train, y_val = X_val, X_train, y_val, y_train",
        "luck would choose": "X_val, y_val = X_val[:10], y_val[:10]",
        "shape (any, 6)": "X_train = X_train[:, 3]",
        "mean of the validation cars": "baseline_rmse = root_mean_square(y_val - y_val.mean())",
        "on the training cars": "baseline_rmse = y_train.std()",
        "square root": "baseline_rmse = np.mean((y_val - y_train.mean()) ** 2)",
        "absolute error": "baseline_rmse = np.mean(np.abs(y_val - y_train.mean()))",
        "You summed": "baseline_rmse = np.linalg.norm(y_val - y_train.mean())",
    },
    lab.check_linear: {
        "on the training cars": LINE + "linear_rmse = rmse(y_train, line(X_train, y_train)(X_train))",
        "fitted the validation": LINE + "linear_rmse = error(line(X_val, y_val))",
        "fitted all": LINE + "linear_rmse = error(line(X, y))",
        "no bias": "linear_rmse = error(fit_least_squares(X_train, y_train))",
        "their own mean": LINE + STANDARD + "linear_rmse = rmse(y_val, line(Z(X_train), y_train)(Z(X_val)))",
        "a column from a row": LINE
        + "linear_rmse = root_mean_square(y_val - line(X_train, y_train[:, None])(X_val))",
        "all six inputs": LINE + "linear_rmse = rmse(y_val, line(X_train[:, 3:4], y_train)(X_val[:, 3:4]))",
    },
    lab.check_model: {
        "over all 300 cars": "model = fit(X, y, 2, 10)" + REPORT,
        "over the validation cars": "model = fit(X_val, y_val, 2, 10)" + REPORT,
        "on the training cars": "validation_rmse = rmse(y_train, model(X_train))",
        "the last one": "model = fit(X_train, y_train, 3, 1000)",
        "overfits": "model = fit(X_train, y_train, 4, 0.001)" + REPORT,
        "underfits": "model = fit(X_train, y_train, 1, 100)" + REPORT,
        "the other rows": STANDARD
        + "inner = fit(Z(X_train), y_train, 2, 10); model = lambda rows: inner(Z(rows))",
        "expects standardized": STANDARD + "model = fit(Z(X_train), y_train, 2, 10)",
        "undo any change": "model = fit(X_train, np.log(y_train), 2, 10)",
        "bias out of the penalty": "model = fit(X_train, y_train, 1, 300, penalize_bias=True)",
        "was given an array of shape": "model = fit_least_squares(polynomial_features(X_train, 1), y_train)",
        "should be a function": "model = model(X_val)",
        "one argument": "model = lambda rows, w: rows @ w",
    },
    lab.check_few: {
        "are validation cars": "X_few, y_few = X[::15], y[::15]",
        "about 20 cars": "X_few, y_few = X_train, y_train",
        "same year": "rows = np.argsort(X_train[:, 5])[:20]; X_few, y_few = X_train[rows], y_train[rows]",
        "all your training cars": "few_model = model",
        "overfits": "few_model = fit(X_few, y_few, 3, 0.001)",
    },
    lab.check_held_back: {
        "underfits": "final_model = fit(X, y, 1, 0)",
        "overfits": "final_model = fit(X, y, 4, 0.001)",
        "later cell": "inner = final_model; final_model = lambda rows: inner(rows[:, ::-1])",
    },
}


@pytest.mark.parametrize(
    "check, phrase", [(check, phrase) for check in MISTAKES for phrase in MISTAKES[check]]
)
def test_the_usual_error_is_named(check, phrase):
    labs.assert_named(phrase, check, analysis("course_utils", 0), MISTAKES[check][phrase])


def test_changing_the_loaded_data_does_not_change_the_checkpoints():
    lab.cars()[0][:] = 0
    assert np.array_equal(lab.cars()[0], X) and rmse(lab.cars()[1], y) == 0
