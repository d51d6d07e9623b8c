"""Every number in the worked answers of lesson 12, recomputed."""

from functools import partial
from itertools import product

import numpy as np
import pytest
from course import answer_states
from sklearn.linear_model import Perceptron

from course_utils import fit_perceptron

LESSON = "12_perceptron"
states = partial(answer_states, LESSON)


def listed(values):
    return ", ".join(f"{value + 0:g}" for value in values)


def test_12_1_four_updates_by_scikit_learn():
    Phi, y = np.array([[1, 2, 1], [1, 1, 2], [1, 0, 1]]), np.array([1, -1, 1])
    model, w, mistakes = Perceptron(fit_intercept=False), np.zeros(3), []
    for visit in range(5):
        n = visit % 3
        new = model.partial_fit(Phi[[n]], y[[n]], classes=[-1, 1]).coef_[0].copy()
        changed = not np.array_equal(new, w)
        after = f"$({listed(new)})$" if changed else "no change"
        states("12.1", f"| {visit // 3 + 1} | {'ABC'[n]} | ${y[n] * w @ Phi[n]:g}$ | {after} |")
        w, mistakes = new, mistakes + [n] * changed
    assert len(mistakes) == 4 and (np.bincount(mistakes) * y).tolist() == [1, -2, 1]
    assert fit_perceptron(Phi, y).converged
    states(
        "12.1",
        f"C, has $y\\,z = {y[2] * w @ Phi[2]:g}$",
        f"\\phi_A - 2\\,\\phi_B + \\phi_C = ({listed(w)})$",
        f"are ${listed(y * (Phi @ [3, 0, -2]))}$",
    )


def test_12_2_an_update_need_not_correct_its_example():
    _, before, after = fit_perceptron([[3, -1], [1, 0]], [-1, 1], max_passes=1).history
    assert after[0] < 0
    states("12.2", f"$w = ({listed(before)})$", f"from ${before[0]:g}$ to ${after[0]:g}$")


@pytest.mark.parametrize("part, u", [("b", [-1, 1]), ("c", [-1, 2])])
def test_12_3_both_bounds(part, u):
    Phi, y = np.array([[1, -2], [1, 0], [1, 2], [1, 3]]), np.array([-1, -1, 1, 1])
    squares, margins, size = (Phi**2).sum(axis=1), y * (Phi @ u), np.dot(u, u)
    bound = squares.max() * size / margins.min() ** 2
    assert len(fit_perceptron(Phi, y).mistakes) <= bound
    states(
        "12.3",
        f"$({listed(Phi[squares.argmax()])})$, so $R^2 = {squares.max()}$",
        f"({part}) The functional margins are ${listed(margins)}$, and $\\Vert u \\Vert^2 = {size}$. "
        f"So $\\gamma = {margins.min()}/\\sqrt{{{size}}}$, and there are at most $R^2/\\gamma^2 = {bound:g}$",
        f"\\le {squares.max()}$ and a functional margin of at least {min(Phi[2:] @ [-1, 1])}",
    )


def test_12_4_orthogonal_examples_reach_the_bound_for_any_labels():
    D = 4
    for y in map(np.array, product([-1, 1], repeat=D)):
        if len(set(y)) == 2:
            gamma = np.min(y * (np.eye(D) @ y)) / np.linalg.norm(y)
            assert len(fit_perceptron(np.eye(D), y).mistakes) == 1 / gamma**2 == D
    states("12.4", "$R = 1$ and $(R/\\gamma)^2 = D$", "y_n^2/\\sqrt{D} = 1/\\sqrt{D}")
