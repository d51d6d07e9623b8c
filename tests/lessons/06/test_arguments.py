"""Lesson 6's derivations against numerical roots and minima, and the claims of its model answers."""

import numpy as np
import pytest
from numpy.linalg import norm
from practice.argued import by_case, explains
from practice.solvers import derivative, hard_margin, least_squares, separable
from scipy.optimize import brentq, minimize_scalar
from scipy.spatial.distance import cdist
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from course_practice.bank import lesson06_arguments as lesson


def ring(radius, angles):
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


def crossing(z, start, direction):
    """The point at which a ray meets the decision boundary."""
    return start + direction * brentq(lambda t: z(start + t * direction), 0, 100)


def cross_term(rng):
    w, b = rng.uniform(0.5, 2, 3), -rng.uniform(1, 2)

    def z(x):
        return w @ [x[0], x[1], x[0] * x[1]] + b

    points = np.array([crossing(z, np.zeros(2), way) for way in ring(1, [0.2, 0.7, 1.3])])
    x1, x2 = points.T
    c1, c2, _ = least_squares(np.column_stack([x2, x1, np.ones(3)]), x1 * x2)
    k = (x1 - c1) * (x2 - c2)
    assert k == pytest.approx(k[0])
    return {"w": w, "b": b, "x": points[0], "c": np.array([c1, c2]), "k": k[1]}


def one_bump(rng):
    w, b, s, c = rng.uniform(2, 4), -rng.uniform(0.3, 1.5), rng.uniform(0.5, 2), rng.normal(size=2)
    x = crossing(lambda x: w * np.exp(-(norm(x - c) ** 2) / (2 * s**2)) + b, c, rng.normal(size=2))
    return {"w": w, "b": b, "s": s, "d": norm(x - c)}


def nearer_to_one_point(rng):
    p, x = rng.normal(size=(2, 2))
    k = rng.uniform(1.5, 3)

    def z(x):
        return norm(x - p) ** 2 - k**2 * norm(x) ** 2

    near, far = (crossing(z, np.zeros(2), way) for way in [p, -p])  # a diameter, by symmetry
    return {"p": p, "k": k, "x": x, "z": z(x), "c": (near + far) / 2, "r": norm(near - far) / 2}


def upright_ellipse(rng):
    w, b, x = rng.uniform(0.5, 2, 3), -rng.uniform(1, 2), rng.normal(size=2)

    def z(x):
        return w @ [x[0], x[0] ** 2, x[1] ** 2] + b

    c = minimize_scalar(lambda x1: z([x1, 0])).x
    top = crossing(z, np.array([c, 0]), np.array([0, 1]))
    return {"w": w, "b": b, "x": x, "z": z(x), "c": c, "h": top[1]}


test_a_boundary = by_case(
    lesson.derive_a_boundary, cross_term, one_bump, nearer_to_one_point, upright_ellipse
)


def logarithmic_height(rng):
    p, q = rng.uniform(0.5, 2), rng.uniform(3, 9)
    (w,), b = hard_margin(np.log([[p], [q]]), np.array([-1, 1]))
    return {"p": p, "q": q, "w": w, "b": b, "r": brentq(lambda r: w * np.log(r) + b, p, q)}


def repeated_features(rng):
    Phi, y = rng.normal(size=(4, 3)), np.array([1, 1, -1, -1])
    w, twice = hard_margin(Phi, y)[0], hard_margin(np.hstack([Phi, Phi]), y)[0]
    anywhere = dict(zip(["u", "v", r"\phi"], rng.normal(size=(3, 3))))
    best = {"w": w, "u": twice[:3], "v": twice[3:], r"\gamma": 1 / norm(w), r"\gamma'": 1 / norm(twice)}
    return [anywhere, anywhere, best, best]


def a_feature_for_each_point(rng):
    P, Q = rng.integers(1, 5, 2)
    y = np.repeat([1, -1], [P, Q])
    Phi = np.eye(P + Q)
    w, b = hard_margin(Phi, y)

    def J(b):
        return norm(least_squares(Phi, y - b)) ** 2 / 2

    best = {"P": P, "Q": Q, "y": y, "n": range(1, P + Q + 1), "w": w, "b": b, "z": w @ np.zeros(P + Q) + b}
    other = rng.uniform(-1, 1)
    anywhere = best | {"b": other, "J": J(other), "dJ / db": derivative(J, other)}
    return [best, anywhere, anywhere, best]


def two_directions(rng):
    p, q = ring(1, rng.uniform(0, 6) + np.array([0, rng.uniform(0.3, 2.8)]))

    def phi(x):
        return np.array([x[0] ** 2, 2**0.5 * x[0] * x[1], x[1] ** 2])

    w, _ = hard_margin(np.array([phi(p), phi(q)]), np.array([1, -1]))
    return {"p": p, "q": q, "c": p @ q, r"\phi": phi, "d": norm(phi(p) - phi(q)), r"\gamma": 1 / norm(w)}


test_an_svm_in_feature_space = by_case(
    lesson.derive_an_svm_in_feature_space,
    logarithmic_height,
    repeated_features,
    a_feature_for_each_point,
    two_directions,
)


def lifted_rings(center):
    angles = np.linspace(0, 2 * np.pi, 8, endpoint=False)
    X = np.vstack([ring(1, angles), ring(3, angles)]) + center
    return np.column_stack([X, norm(X, axis=1) ** 2]), np.repeat([-1, 1], 8)


@explains(lesson.explain_a_lift, "rings off center")
def test_rings_off_center_need_the_inputs_as_well_as_the_height(rng):
    Phi, y = lifted_rings([5, 0])
    assert separable(Phi, y)
    assert not separable(Phi[:, 2:], y)


@explains(lesson.explain_a_lift, "separable at last")
def test_degree_9_usually_separates_60_random_labels(rng):
    lifted = [PolynomialFeatures(9).fit_transform(X) for X in rng.uniform(-1, 1, (10, 60, 2))]
    assert sum(separable(Phi, rng.choice([-1, 1], 60)) for Phi in lifted) >= 8


@explains(lesson.explain_a_lift, "larger features")
def test_larger_features_change_no_score(rng):
    Phi, y = lifted_rings([1, 0])
    (w, b), (v, a) = hard_margin(Phi / 100, y), hard_margin(Phi, y)
    assert np.r_[100 * v, a] == pytest.approx(np.r_[w, b], abs=1e-4)


@explains(lesson.explain_a_lift, "centers from all labels")
def test_means_of_all_the_points_give_away_even_meaningless_labels(rng):
    y = np.resize([-1, 1], 40)

    def held_out_error(X, known):
        means = [X[:known][y[:known] == label].mean(axis=0) for label in [-1, 1]]
        Phi = cdist(X, means)
        return 1 - SVC(kernel="linear", C=100).fit(Phi[:20], y[:20]).score(Phi[20:], y[20:])

    samples = rng.normal(size=(5, 40, 1000))
    assert np.mean([held_out_error(X, 40) for X in samples]) < 0.05
    assert np.mean([held_out_error(X, 20) for X in samples]) > 0.35
