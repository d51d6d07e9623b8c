"""The worked answers of lesson 5, recomputed with scikit-learn and SciPy."""

from functools import partial
from itertools import product

import numpy as np
import pytest
from course import answer_states
from scipy.optimize import linprog
from sklearn.svm import SVC

LESSON = "05_max_margin"
states = partial(answer_states, LESSON)
NEGATIVE, POSITIVE = [(1, 0), (4, 3), (4, 0)], [(1, 4), (0, 5)]


def listed(values):
    return ", ".join(f"{round(float(value), 3) + 0:g}" for value in np.ravel(values))


def svm(negative, positive):
    """w, b, and the closest pair of points in the convex hulls, which the multipliers give."""
    y = np.repeat([-1, 1], [len(negative), len(positive)])
    fit = SVC(kernel="linear", C=1e6, tol=1e-9).fit([*negative, *positive], y)
    a = fit.dual_coef_[0]
    p, q = (np.average(fit.support_vectors_[side], 0, a[side]) for side in (a > 0, a < 0))
    return fit.coef_[0], fit.intercept_[0], p, q


def test_the_margins_of_a_given_hyperplane():
    X, y, w = np.array([(2, 2), (4, 2), (0, 0), (0, 2)]), np.array([1, 1, -1, -1]), np.array([3, 4])
    before, after, length = y * (X @ w - 10), y * (X @ w - 11), np.hypot(*w)
    k = before.min()
    assert after.min() > k
    states(
        "5.1",
        f"functional margins are ${listed(before)}$",
        rf"\Vert = {length:g}$: the geometric margins are ${listed(before / length)}$",
        f"$w = ({listed(w / k)})$ and $b = {-10 / k:g}$",
        rf"\Vert = {length / k:g}$, and the margin is $1 / {length / k:g} = {k / length:g}$",
        f"$b = -11$, the functional margins are ${listed(after)}$",
        f"${after.min()} / {length:g} = {after.min() / length:g}$",
    )


def test_the_svm_of_five_points():
    w, b, p, q = svm(NEGATIVE, POSITIVE)
    X = np.array(NEGATIVE + POSITIVE)
    functional = [-1, -1, -1, 1, 1] * (X @ w + b)
    support = ", ".join(f"({listed(x)})" for x in X[functional < 1.001])
    states(
        "5.2",
        f"$p = ({listed(p)})$ and $q = ({listed(q)})$",
        f"$p - q = ({listed(p - q)})$",
        f"${listed(p[1] - p[0])}k + b = 1$",
        f"$k = {listed(w[1])}$. So $w = ({listed(w)})$ and $b = {listed(b)}$",
        f"the line $x_2 = x_1 + {listed(-b / w[1])}$",
        rf"\sqrt {listed(1 / (w @ w))} \approx {1 / np.hypot(*w):.2f}$",
        f"functional margins are ${listed(functional)}$",
        f"support vectors are ${support}$",
        f"$x_2 = x_1 - {listed((1 + b) / w[1])}$ and $x_2 = x_1 + {listed((1 - b) / w[1])}$",
    )


def test_which_changes_move_the_decision_boundary():
    negative, positive = [(3, 0), (0, 3), (0, 0)], [(3, 4), (4, 5)]
    w, b, *_ = svm(negative, positive)
    states("5.3", f"$w = ({listed(w)})$ and $b = {listed(b)}$")
    changes = {
        "a": svm(negative[:2], positive),
        "b": svm(negative, [*positive, (1, 7)]),
        "c": svm(negative, [*positive, (2, 4)]),
        "d": svm(negative[::2], positive),
    }
    for part, (new_w, new_b, *_) in changes.items():
        same = np.allclose([*new_w, new_b], [*w, b], atol=1e-4)
        states("5.3", f"({part}) It {'does not move' if same else 'moves'}.")
    states(
        "5.3",
        f"This point's functional margin is ${listed(-(w @ (0, 0) + b))}$",
        f"new point's functional margin is ${listed(w @ (1, 7) + b)}$",
        f"its functional margin is ${listed(w @ (2, 4) + b)}$",
    )
    w, b, p, q = changes["c"]
    states("5.3", f"now $({listed(p)})$ and $({listed(q)})$")
    states("5.3", rf"\sqrt{{{listed(4 / (w @ w))}}} \approx {1 / np.hypot(*w):.2f}$")
    w, b, p, q = changes["d"]
    assert w[0] == pytest.approx(0, abs=1e-4)
    states("5.3", f"is $({listed(p)})$ and $({listed(q)})$", f"$x_2 = {listed(-b / w[1])}$")
    states("5.3", f"grows to ${listed(1 / np.hypot(*w))}$")


def test_a_point_inside_the_other_class_s_hull():
    triangle = [(0, 0), (4, 0), (0, 4)]
    a = np.linalg.solve(np.vstack([np.transpose(triangle), np.ones(3)]), [1, 1, 1])
    rows = [[*x, 1] for x in triangle] + [[-1, -1, -1], [-5, -5, -1]]
    assert linprog(np.zeros(3), rows, -np.ones(5), bounds=(None, None)).status == 2
    w, b, _, q = svm(triangle, [(5, 5)])
    assert w[0] == pytest.approx(w[1], abs=1e-5)
    states(
        "5.4",
        "$(1, 1) = " + " + ".join(rf"{a_n:g}\,{x}" for a_n, x in zip(a, triangle)) + "$",
        f"$(5, 5)$ is $({listed(q)})$",
        f"$x_1 + x_2 = {listed(-b / w[0])}$",
        rf"\sqrt{{{listed(4 / (w @ w))}}} \approx {1 / np.hypot(*w):.2f}$",
    )


def test_any_corner_of_a_rectangle_can_be_deleted_and_the_leave_one_out_bound():
    negative, positive = [(0, 0), (0, 1)], [(2, 0), (2, 1)]
    for keep_negative, keep_positive in product([[0], [1], [0, 1]], repeat=2):
        if len(keep_negative + keep_positive) > 2:
            w, b, *_ = svm([negative[n] for n in keep_negative], [positive[n] for n in keep_positive])
            assert w[1] == pytest.approx(0, abs=1e-4)
            states("5.5", f"$x_1 = {listed(-b / w[0])}$")
    states("5.5", "$(0, 0), (0, 1)$", "$(2, 0), (2, 1)$", rf"$S / N = {100 * 6 / 200:g}\%$")
