"""The worked answers of lesson 6, recomputed with scikit-learn and polynomial arithmetic."""

from functools import partial

import numpy as np
import pytest
from course import answer_states
from numpy.polynomial import Polynomial
from sklearn.svm import SVC

LESSON = "06_lifted_rings"
states = partial(answer_states, LESSON)


def listed(values):
    return ", ".join(f"{round(float(value), 3) + 0:g}" for value in np.ravel(values))


def rows(points):
    return ", ".join(f"({listed(point)})" for point in points)


def svm(Phi, y):
    fit = SVC(kernel="linear", C=1e6, tol=1e-9).fit(Phi, y)
    return fit.coef_[0], fit.intercept_[0]


def test_the_circle_from_given_weights():
    Phi = np.array([(u, v, u * u + v * v) for u, v in [(0, 0), (4, 0), (1, -4)]])
    z = Phi @ (-4, 8, 2) - 8
    first, second = Polynomial([-8, -4, 2]), Polynomial([0, 8, 2])  # the score is their sum
    (c1,), (c2,) = first.deriv().roots(), second.deriv().roots()
    r = np.ptp((first + second(c2)).roots()) / 2
    states(
        "6.1",
        f"vectors are ${rows(Phi)}$",
        f"scores are ${listed(z)}$",
        "predictions are $" + ", ".join(f"{sign:+}" for sign in np.sign(z)) + "$",
        f"$x_1^2 - {2 * c1:g} x_1 + x_2^2 + {-2 * c2:g} x_2 = {r**2 - c1**2 - c2**2:g}$",
        f"$(x_1 - {c1:g})^2 + (x_2 + {-c2:g})^2 = {r**2:g}$",
        f"center is $({c1:g}, {c2:g})$ and the radius is ${r:g}$",
    )


def test_four_points_on_a_line_lifted_to_a_parabola():
    Phi = np.array([(x, x * x) for x in (0, 3, 1, 2)])
    w, b = svm(Phi, [1, 1, -1, -1])
    low, high = Polynomial([b, *w]).roots()
    states(
        "6.2",
        f"becomes ${rows(Phi[:2])}$, and class $-1$ becomes ${rows(Phi[2:])}$",
        f"slope ${listed(-w[0] / w[1])}$",
        f"$b = {listed(b)}$",
        f"So $w = ({listed(w)})$",
        rf"$1 / \sqrt{{{listed(w @ w)}}} \approx {1 / np.hypot(*w):.2f}$",
        f"$x^2 - {listed(-w[0])}x + {listed(b)}$",
        rf"({listed(low + high)} \pm \sqrt {listed((high - low) ** 2)}) / 2",
        f"${low:.2f}$ and ${high:.2f}$",
    )


def test_the_weights_of_a_given_ellipse():
    first, second = Polynomial([-1, 1]) ** 2, 4 * Polynomial([1, 1]) ** 2
    (b1, w1, w3), (b2, w2, w4) = first.coef, second.coef
    width, height = (np.ptp((part - 4).roots()) for part in (first, second))
    states(
        "6.3",
        f"$x_1^2 - {-w1:g} x_1 + {w4:g} x_2^2 + {w2:g} x_2 + {b1 + b2 - 4:g} = 0$",
        f"$w = ({listed([w1, w2, w3, w4])})$ and $b = {b1 + b2 - 4:g}$",
        f"${width:g}$ wide and ${height:g}$ high",
    )


def test_xor_needs_the_cross_term():
    X = np.array([(1, 2), (-1, -2), (1, -2), (-1, 2)])
    lifted, products = np.column_stack([X, (X**2).sum(axis=1)]), X.prod(axis=1)
    assert lifted[:2].mean(axis=0) == pytest.approx(lifted[2:].mean(axis=0))
    w, b = svm(np.column_stack([X, products]), [1, 1, -1, -1])
    states(
        "6.4",
        f"each class is $({listed(lifted[:2].mean(axis=0))})$",
        f"is ${products[0]}$ for class $+1$ and ${products[2]}$ for",
        rf"${products[0]} w_3 + b \ge 1$ and ${products[2]} w_3 + b \le -1$",
        rf"$w_3 \ge {listed(w[2])}$",
        f"$w = ({listed(w)})$, and with $b = {listed(b)}$",
        rf"\Vert = {listed(1 / np.linalg.norm(w))}$",
    )


def test_the_feature_decides_the_margin_and_the_radius():
    for part, power in [("a", 2), ("b", 1)]:
        (w,), b = svm([[1], [7**power]], [-1, 1])
        radius = (-b / w) ** (1 / power)
        states(
            "6.5",
            f"$1$ and ${7**power}$",
            f"margin is ${listed(1 / w)}$ and the radius is ${listed(radius)}$",
            f"${listed(min(radius - 1, 7 - radius))}$ in ({part})",
        )
    states("6.5", f"halfway, at ${(1 + 7**2) / 2:g}$")
