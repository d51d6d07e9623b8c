"""Answers that students give to the exercises of lesson 5."""

import numpy as np

LESSON = "05_max_margin"


def margin_answer(result):
    return (
        "def my_margin(X, labels, w, b):\n"
        f"    y, z, size = 2 * labels - 1, X @ w + b, np.linalg.norm(w)\n    return {result}"
    )


def canonical_answer(result):
    return (
        "def canonical(X, y, w, b):\n    z, size = X @ w + b, np.linalg.norm(w)\n"
        f"    m = min(y * z)\n    return {result}"
    )


def is_a_positive_multiple(got, truth, X, labels):
    factor = got @ truth / (truth @ truth)
    return factor > 1e-3 and np.allclose(got / factor, truth, rtol=2e-3, atol=2e-3)


def qp(y="2 * labels - 1", cost="cp.sum_squares(w)", least=1, solve=".solve()", result="w.value, b.value"):
    return (
        "def my_svm(X, labels):\n    w, b = cp.Variable(X.shape[1]), cp.Variable()\n"
        f"    cp.Problem(cp.Minimize({cost}), [cp.multiply({y}, X @ w + b) >= {least}]){solve}\n"
        f"    return {result}"
    )


VALID = {"max_margin": is_a_positive_multiple}
RIGHT = {
    "margin": [margin_answer("min(s if k else -s for s, k in zip(z, labels)) / (w @ w) ** 0.5")],
    "canonical_form": [canonical_answer("list(w / m), b / m"), canonical_answer("np.append(w, b) / m")],
    "max_margin": [qp(), qp(cost="cp.norm(w)"), qp(least=3), qp(result="[*w.value, float(b.value)]")],
}
WRONG = {
    "margin": {
        "twice the margin": margin_answer("2 * min(y * z) / size"),
        "Your labels are still 0 and 1": margin_answer("min(labels * z) / size"),
        "is the functional margin": margin_answer("min(y * z)"),
        "‖w‖²": margin_answer("min(y * z) / (w @ w)"),
        "b is no part": margin_answer("min(y * z) / np.linalg.norm([*w, b])"),
        "1/‖w‖ is the margin only": margin_answer("1 / size"),
        "2/‖w‖": margin_answer("2 / size"),
        "every point": margin_answer("y * z / size"),
        "farthest": margin_answer("max(y * z) / size"),
        "mean distance": margin_answer("np.mean(y * z) / size"),
        "misclassified": margin_answer("min(abs(z)) / size"),
        "by its label": margin_answer("min(z) / size"),
        "missing its bias": margin_answer("min(y * (X @ w)) / size"),
        "class to class": margin_answer("(min(z[y > 0]) - max(z[y < 0])) / size"),
    },
    "canonical_form": {
        "not b": canonical_answer("w / m, b"),
        "‖w‖ = 1": canonical_answer("w / size, b / size"),
        "You multiplied": canonical_answer("w * m, b * m"),
        "a distance": canonical_answer("w * size / m, b * size / m"),
        "farthest": canonical_answer("w / max(y * z), b / max(y * z)"),
        "swaps": canonical_answer("w / min(z), b / min(z)"),
        "Return b": canonical_answer("w / m"),
        "w first": canonical_answer("b / m, w / m"),
    },
    "max_margin": {
        "infeasible": qp(y="labels"),
        "that you use is None": qp(y="labels", result="w.value, float(b.value)"),
        "`fit_svm`": "my_svm = lambda X, labels: (fit_svm(X, labels).w, fit_svm(X, labels).b)",
        "`sklearn`": "from sklearn.svm import SVC\nmy_svm = lambda X, y: SVC().fit(X, y)",
        "The maximum is": qp(cost="cp.norm1(w)"),
        "cvxpy expression": qp(result="w, b"),
        "before .solve()": qp(solve=""),
        "b as well": qp(result="w.value"),
        "w is zero": qp(least=0),
        "its own constraint": qp().replace("cp.multiply(2 * labels - 1, ", "(2 * labels - 1) @ ("),
        "swapped": qp(y="1 - 2 * labels"),
        "leave b out": qp(cost="cp.sum_squares(w) + cp.square(b)"),
    },
}
