"""Every number in the worked answers of lesson 4, recomputed."""

from fractions import Fraction
from functools import partial
from itertools import product

import numpy as np
from course import answer_states
from scipy.optimize import linprog
from sklearn.metrics import hinge_loss, zero_one_loss

LESSON = "04_and_gate"
states = partial(answer_states, LESSON)


def listed(values):
    return ", ".join(f"{value + 0:g}" for value in values)


def test_4_1_the_boundary_and_the_predictions():
    w = np.array([1 - 5, 2, -1])
    z = np.array([[1, 1, 1], [1, 3, 2], [1, 4, 1]]) @ w
    assert np.array_equal(3 * z >= 0, z >= 0) and ((-z >= 0) != (z >= 0)).tolist() == [1, 0, 1]
    states(
        "4.1",
        f"${w[0]} + {w[1]}x_1 - x_2 \\ge 0$. The weights are $({listed(w)})$",
        f"$x_2 = {-w[1] / w[2]:g}x_1 - {w[0] / w[2]:g}$",
        f"at $({-w[0] / w[1]:g}, 0)$ and $(0, {-w[0] / w[2]:g})$. The normal vector is $({listed(w[1:])})$",
        f"scores are ${listed(z)}$. A tie is positive, so the predictions are ${listed(z >= 0)}$",
        f"scores ${listed(-z)}$ and the predictions ${listed(-z >= 0)}$",
    )


def test_4_2_the_constraints_and_a_solution():
    Phi, y, w = np.tril(np.ones((4, 4))), np.array([1, 0, 1, 0]), [1, -2, 2, -2]
    assert np.array_equal(Phi @ w >= 0, y)
    sums = [" + ".join(f"w_{j}" for j in np.flatnonzero(row)) for row in Phi]
    constraints = [f"${total} \\ge 0$" if label else f"${total} < 0$" for total, label in zip(sums, y)]
    states("4.2", ", ".join(constraints), f"$w = ({listed(w)})$, whose scores are ${listed(Phi @ w)}$")
    bounds = [(None, None), (None, None), (None, 0), (None, None)]  # w₂ ≤ 0
    assert linprog(np.zeros(4), -(2 * y - 1)[:, None] * Phi, -np.ones(4), bounds=bounds).status == 2


def test_4_3_the_feasible_wedge():
    X = np.array([[1, 1], [-1, 2]])

    def feasible(w):
        return (X @ w >= 0).tolist() == [True, False]

    for w1, w2 in product(range(-6, 7), repeat=2):
        assert feasible([w1, w2]) == (-w1 <= w2 < w1 / 2) and (w1 > 0 or not feasible([w1, w2]))
    for w in [(1, 0), (2, 1), (1, -1)]:
        states("4.3", f"$({listed(w)})$ gives ${listed(X @ w)}$: {'' if feasible(w) else 'not '}feasible")
    for w in [(3, 1), (3, -1)]:
        assert feasible(w)
        states("4.3", f"$w = ({listed(w)})$ predicts {w[1] >= 0:d}")
    assert X[0] @ [1, -1] == X[1] @ [2, 1] == 0
    states("4.3", "$-w_1 \\le w_2 < w_1/2$", "lower edge, through $(1, -1)$", "upper edge, through $(2, 1)$")


def test_4_4_the_weighted_average_and_the_parabola():
    t = Fraction(3 - 1, 3 - 0)
    fractions = [f"\\tfrac{{{part.numerator}}}{{{part.denominator}}}" for part in (t, 1 - t)]
    z = np.polynomial.Polynomial([-1, 2]) * np.polynomial.Polynomial([-2, 1])
    scores = z(np.array([0, 1, 3]))
    assert (scores >= 0).tolist() == [1, 0, 1]
    states(
        "4.4",
        f"z(1) = {fractions[0]}\\,z(0) + {fractions[1]}\\,z(3)",
        f"$z = (2x - 1)(x - 2)$, which has the weights $w = ({listed(z.coef)})$",
        f"are ${listed(scores)}$",
    )


def test_4_5_the_losses_and_one_step():
    def hinge(w):
        return 2 * hinge_loss(
            [1, -1], [2 * w, -9]
        )  # a second example, with no loss, supplies the other class

    weights = np.array([-3, -1, 1])
    zero_one = [zero_one_loss([1], [int(2 * w >= 0)]) for w in weights]
    slope = hinge(-0.5) - hinge(-1.5)
    w = -1 - 0.75 * slope
    states(
        "4.5",
        f"scores are ${listed(2 * weights)}$. The 0–1 losses are ${listed(zero_one)}$",
        f"hinge losses are ${listed(map(hinge, weights))}$",
        f"average is ${np.mean(zero_one[::2]):g}$, but the value is ${zero_one[1]:g}$",
        f"derivative ${slope:g}$",
        f"\\cdot ({slope:g}) = {w:g}$. The score is now ${2 * w:g}$",
    )


def test_4_6_weights_between_two_solutions_are_solutions():
    Phi = np.array([[1, 0, 0], [1, 0, 1], [1, 1, 0], [1, 1, 1]])
    solutions = [
        w for w in map(np.array, product(range(-4, 5), repeat=3)) if listed(Phi @ w >= 0) == "0, 0, 0, 1"
    ]
    assert len(solutions) > 5
    for u, v, t in product(solutions, solutions, np.arange(5) / 4):
        assert listed(Phi @ (t * u + (1 - t) * v) >= 0) == "0, 0, 0, 1"
    states("4.6", "the feasible region is a convex set")


def test_the_line_in_the_figure_copies_the_second_input():
    w = np.cross([1, -1, 0], [1, 1, 1])  # perpendicular to the features of two points on the line
    z = [w @ (1, *x) for x in product([0, 1], repeat=2)]
    assert w @ (1, 3, 2) == 0 and [score >= 0 for score in z] == [0, 1, 0, 1]
    states("4.7", f"$w = ({listed(w)})$", f"the scores ${listed(z)}$")
