"""Lab 2's checkpoints pass sound analyses by any route, and name the usual errors."""

from functools import cache

import cvxpy as cp
import numpy as np
import pytest
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from course_utils import fit_svm
from course_utils.exercises.labs import lab2 as lab
from lessons import labs

X, y, names = lab.tumors()


def cvxpy_svm(X_fit, y_fit, C):
    """Each route gives a margin and a score. This one has the sample standard deviation."""
    mean, std = X_fit.mean(axis=0), X_fit.std(axis=0, ddof=1)
    w, b = cp.Variable(30), cp.Variable()
    s = cp.multiply(y_fit, (X_fit - mean) / std @ w + b)
    slack, constraints = (C * cp.sum(cp.pos(1 - s)), []) if C else (0, [s >= 1])
    cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + slack), constraints).solve(solver=cp.CLARABEL)
    return 1 / np.linalg.norm(w.value), lambda rows: (rows - mean) / std @ w.value + b.value


def course_svm(X_fit, y_fit, C):
    mean, std = X_fit.mean(axis=0), X_fit.std(axis=0)
    fit = fit_svm((X_fit - mean) / std, y_fit, C)
    return fit.margin, lambda rows: fit.decision_function((rows - mean) / std)


def sklearn_svm(X_fit, y_fit, C):
    pipeline = make_pipeline(StandardScaler(), SVC(kernel="linear", C=C or 1e6)).fit(X_fit, y_fit)
    return 1 / np.linalg.norm(pipeline[-1].coef_), pipeline


ROUTES = {"numpy": (0.4, cvxpy_svm), "course_utils": (0.33, course_svm), "sklearn": (0.25, sklearn_svm)}


@cache
def analysis(route, seed):
    share, fit = ROUTES[route]
    strata = y if route == "sklearn" else None
    X_train, X_val, y_train, y_val = train_test_split(
        X, y, test_size=share, random_state=seed, stratify=strata
    )

    def scores(model, rows=X_val):
        return getattr(model, "decision_function", model)(rows)

    def confusions(model, t=0):
        return np.sum((y_val == 1) & (scores(model) < t)), np.sum((y_val == -1) & (scores(model) >= t))

    baseline_errors = np.sum(y_val == 1)
    hard_margin, hard = fit(X_train, y_train, None)
    hard_errors = sum(confusions(hard))
    score = min((fit(X_train, y_train, C)[1] for C in (0.01, 0.1, 1, 10)), key=lambda m: sum(confusions(m)))
    soft_errors = sum(confusions(score))
    threshold = min(np.arange(-3, 3, 0.25), key=lambda t: np.dot([10, 1], confusions(score, t)))
    false_negatives, false_positives = confusions(score, threshold)

    def final_model(rows):
        is_malignant = scores(score, rows) >= threshold
        return is_malignant if route == "numpy" else np.where(is_malignant, 1, -1)

    return globals() | locals()


@pytest.mark.parametrize("seed", labs.SEEDS)
@pytest.mark.parametrize("route", ROUTES)
def test_a_sound_analysis_passes(route, seed):
    labs.assert_passes("lab_2_tumors", analysis(route, seed))


STANDARD = "Z = lambda rows, by: (rows - by.mean(axis=0)) / by.std(axis=0)\n"
HARD = STANDARD + "svm = fit_svm(Z(X_train, X_train), y_train)\n"
RECOUNT = "\nfalse_negatives, false_positives = confusions(score, threshold)"
MISTAKES = {
    lab.check_split: {
        "in that order": "y_train, X_val = X_val, y_train",
        "one block": "X_train, X_val, y_train, y_val = X[:265], X[265:], y[:265], y[265:]",
        "not in `y`": "y_train = (y_train + 1) // 2",
        "error rate": "baseline_errors = np.mean(y_val != -1)",
        "accuracy": "baseline_errors = np.mean(y_val == -1)",
        "right predictions": "baseline_errors = np.sum(y_val == -1)",
        "training tumors. Count": "baseline_errors = np.sum(y_train != -1)",
    },
    lab.check_hard: {
        "whole gap": "hard_margin *= 2",
        "That is ‖w‖": HARD + "hard_margin = np.linalg.norm(svm.w)",
        "own units": "hard_margin = fit_svm(X_train, y_train).margin",
        "default": "hard_margin, _ = sklearn_svm(X_train, y_train, 1)",
        "fitted all": "hard_margin, _ = fit(X, y, None)",
        "of all the tumors": STANDARD + "hard_margin = fit_svm(Z(X_train, X), y_train).margin",
        "on the training tumors": HARD + "hard_errors = np.sum(svm.predict(Z(X_train, X_train)) != y_train)",
        "did not standardize": HARD + "hard_errors = np.sum(svm.predict(X_val) != y_val)",
        "their own mean": HARD + "hard_errors = np.sum(svm.predict(Z(X_val, X_val)) != y_val)",
    },
    lab.check_soft: {
        "returns labels": "inner = score; score = lambda rows: np.sign(inner(rows))",
        "wrong way around": "_, score = fit(X_train, -y_train, 0.1)",
        "expects standardized": STANDARD + "score = fit_svm(Z(X_train, X_train), y_train, 0.1)",
        "the other rows": HARD + "score = lambda rows: svm.decision_function(Z(rows, rows))",
        "exactly on the margin": "_, score = fit(X, y, 1)",
        "the last one": "_, score = fit(X_train, y_train, 0.0005)",
        "underfits": "_, score = fit(X_train, y_train, 0.0005); soft_errors = sum(confusions(score))",
    },
    lab.check_threshold: {
        "swapped": "threshold = -2" + RECOUNT + "[::-1]",
        "at the threshold 0": "threshold = -2; false_negatives, false_positives = confusions(score)",
        "do not add it": "threshold = -2; false_negatives, false_positives = confusions(score, 2)",
        "higher threshold": "threshold = 1" + RECOUNT,
        "minimize the cost": "threshold = -3" + RECOUNT,
    },
    lab.check_held_back: {
        "the labels +1 and -1": "final_model = score",
        "uses the threshold 0": "threshold = -1; final_model = lambda rows: np.sign(score(rows))",
        "gains nothing": "threshold = 1.5; final_model = lambda rows: score(rows) >= threshold",
    },
}


@pytest.mark.parametrize(
    "check, phrase", [(check, phrase) for check in MISTAKES for phrase in MISTAKES[check]]
)
def test_the_usual_error_is_named(check, phrase):
    labs.assert_named(phrase, check, analysis("course_utils", 0), MISTAKES[check][phrase])
