"""Every number in the worked answers of lesson 3, found another way."""

from functools import partial

import numpy as np
import pytest
from course import answer_states, run
from scipy.optimize import approx_fprime, brentq
from sklearn.linear_model import Ridge

LESSON = "03_regularization"
states = partial(answer_states, LESSON)


def show(*values):
    text = ", ".join(f"{round(float(value), 4):zg}" for value in values)
    return text if len(values) == 1 else f"({text})"


def ridge(Phi, y, lam, bias=False):
    return Ridge(alpha=lam, fit_intercept=bias, solver="svd").fit(Phi, y)


def test_ridge_with_one_weight():
    X, y = np.array([[1], [2]]), np.array([3, 6])
    states("3.1", f"y_n = {X[:, 0] @ y}$", f"x_n^2 = {np.sum(X**2)}$")
    for lam in (0, 10):
        fit = ridge(X, y, lam)
        r = y - fit.predict(X)
        found = f"$w = {show(*fit.coef_)}$, the residuals are ${show(*r)}$, and $E = {show(r @ r / 2)}$"
        states("3.1", rf"$\lambda = {lam}$: {found}")
    half = brentq(lambda lam: ridge(X, y, lam).coef_[0] - ridge(X, y, 0).coef_[0] / 2, 0, 100)
    states("3.1", rf"doubles, at $\lambda = {show(half)}$")


def test_the_fits_in_the_figure_are_sorted_by_training_error_and_chosen_by_validation_error():
    lesson = run(LESSON)
    Phi, Phi_val = (np.vander(x, 12, increasing=True) for x in (lesson.x_train, lesson.x_val))
    w = {
        k: Ridge(lam, fit_intercept=False, solver="svd").fit(Phi, lesson.y_train).coef_
        for k, lam in lesson.strengths.items()
    }
    order = sorted(w, key=lambda k: np.linalg.norm(Phi @ w[k] - lesson.y_train))
    assert order == sorted(w, key=lesson.strengths.get) == sorted(w, key=lambda k: -np.linalg.norm(w[k]))
    best = min(w, key=lambda k: np.linalg.norm(Phi_val @ w[k] - lesson.y_val))
    states(
        "3.2",
        f"are {', '.join(order)}.",
        f"norm is {order[0]}'s",
        f"error is {order[-1]}'s",
        f"choose {best},",
    )


def test_a_step_of_weight_decay():
    phi, w = np.array([1, 2, 0]), np.array([2.0, 1, 5])

    def gradient(w, lam):
        return approx_fprime(w, lambda w: (3 - w @ phi) ** 2 / 2 + lam * w @ w / 2, 1e-6)

    first = w - 0.1 * gradient(w, 2)
    second = first - 0.1 * gradient(first, 2)
    factor, slope = first[2] / w[2], gradient(w, 0)[:2]
    states(
        "3.3",
        rf"\phi = {show(w @ phi)}$",
        rf"\phi = {show(*slope)}$",
        rf"\eta\lambda = {show(factor)}$",
        f"${show(*factor * w[:2])} - {show(*0.1 * slope)} = {show(*first[:2])}$",
        rf"$5 \to {show(first[2])} \to {show(second[2])}$",
        rf"$0 < \eta < {show(2 * w[2] / gradient(w, 2)[2])}$",
    )


def test_ridge_shares_the_weight_between_identical_features():
    Phi, y = np.array([[1, 1], [2, 2]]), np.array([2, 5])
    (entry,), right, shortest = np.unique(Phi.T @ Phi), Phi.T @ y, np.linalg.pinv(Phi) @ y
    states(
        "3.4",
        f"is ${entry}$, so its determinant is ${show(np.linalg.det(Phi.T @ Phi))}$",
        f"y = {show(*right)}$",
        f"${entry} w_1 + {entry} w_2 = {right[0]}$",
        f"$w_1 + w_2 = {show(shortest.sum())}$",
        f"${entry + 2} w_1 + {entry} w_2 = {right[0]}$ and ${entry} w_1 + {entry + 2} w_2 = {right[1]}$",
        f"$w = {show(*ridge(Phi, y, 2).coef_)}$",
        r"w_2 = 12 / (10 + \lambda)$",
        f"The limit is ${show(*shortest)}$",
    )
    for lam in (0.1, 7):
        assert ridge(Phi, y, lam).coef_ == pytest.approx(12 / (10 + lam))


def test_a_line_with_an_unpenalized_bias():
    X, y = np.array([[0], [1], [2]]), np.array([1, 3, 5])
    fit = ridge(X, y, 2, bias=True)
    same = brentq(lambda lam: 10 * ridge(10 * X, y, lam, bias=True).coef_[0] - fit.coef_[0], 1, 1000)
    states(
        "3.5",
        f"= {show(X.mean(), y.mean())}$",
        r"$w_1 = 4 / (2 + \lambda)$",
        rf"$\hat y = {show(fit.intercept_)} + x$",
        rf"becomes $\hat y = {show(ridge(X, y, 1e9, bias=True).intercept_)}$",
        rf"{show(same / 2)} times larger: $\lambda = {show(same)}$",
    )
    for lam in (0.1, 2, 7):
        assert ridge(X, y, lam, bias=True).coef_ == pytest.approx(4 / (2 + lam))
