"""Lesson 1's derivations against numerical derivatives and minima, and the claims of its model answers."""

import numpy as np
import pytest
from numpy.linalg import matrix_rank, norm
from practice.argued import by_case, explains
from practice.solvers import derivative, gradient, least_squares, quadratic_argmin
from scipy.optimize import root
from sklearn.preprocessing import PolynomialFeatures

from course_practice.bank import lesson01_arguments as lesson

N = 6
POINTS = {"N": N, "n": range(1, N + 1)}


def data(rng):
    return rng.normal(size=(N, 3)), rng.normal(size=N)


def weighted_points(rng):
    Phi, y = data(rng)
    a = rng.uniform(0.5, 3, N)

    def E(w):
        return a @ (Phi @ w - y) ** 2 / 2

    def at(w):
        slopes = {r"\nabla E": gradient(E, w), r"\partial E / \partial w_j": gradient(E, w)[1], "j": 2}
        return POINTS | slopes | {r"\Phi": Phi, "y": y, "a": a, "A": np.diag(a), "w": w, r"\hat y": Phi @ w}

    return [at(rng.normal(size=3))] * 2 + [at(quadratic_argmin(E, 3))] * 2


def two_data_sets(rng):
    (Phi1, y1), (Phi2, y2) = data(rng), data(rng)
    Phi, y = np.vstack([Phi1, Phi2]), np.r_[y1, y2]
    w = rng.normal(size=3)
    symbols = {r"\Phi": [Phi1, Phi2], "y": [y1, y2], "G": Phi1.T @ Phi1, "H": Phi2.T @ Phi2}
    symbols |= {"u": least_squares(Phi1, y1), "v": least_squares(Phi2, y2), "w": w}
    symbols[r"\nabla E"] = gradient(lambda w: norm(y - Phi @ w) ** 2 / 2, w)
    return [symbols, symbols, symbols | {"w": least_squares(Phi, y)}]


def relative_noise(rng):
    x, y = rng.uniform(0.5, 3, (2, N))

    def E(w):
        return norm((y - w * x) / x) ** 2 / 2

    w = rng.normal()
    symbols = POINTS | {"x": x, "y": y, "w": w, "E": E(w), "dE / dw": derivative(E, w)}
    return [symbols, symbols, symbols | {"w": quadratic_argmin(E, 1)}]


def through_a_point(rng):
    x, y = rng.normal(size=(2, N))
    p, q, slope = rng.normal(size=3)

    def fit(slope):
        return np.polynomial.Polynomial.fit([p, p + 1], [q, q + slope], 1)

    def E(slope):
        return norm(fit(np.sum(slope))(x) - y) ** 2 / 2

    symbols = POINTS | {"x": x, "y": y, "p": p, "q": q, "u": x - p, r"\hat y": fit(slope)(x)}
    symbols |= {"w_0": fit(slope)(0), "w_1": slope, "dE / dw_1": derivative(E, slope)}
    return [symbols, symbols, symbols | {"w_1": quadratic_argmin(E, 1)}]


test_a_changed_fit = by_case(
    lesson.derive_a_changed_fit, weighted_points, two_data_sets, relative_noise, through_a_point
)


def features(x):
    return np.power.outer(x, [1, 2, 3])


def linear_model(rng):
    """Positive inputs, targets and weights, and the symbols that every such case has."""
    x, y = rng.uniform(0.3, 1, (2, N))
    w = rng.uniform(0.2, 1, 3)
    symbols = POINTS | {r"\phi": features, r"\phi_j": lambda x: features(x)[1], "w": w, "j": 2}
    return x, y, w, symbols


def logarithmic_loss(rng):
    x, y, w, symbols = linear_model(rng)

    def r(w):
        return y - features(x) @ w

    def L(r):
        return np.log(1 + r**2) / 2

    one = symbols | {"x": x[0], "y": y[0], "r": r(w)[0], "dL / dr": derivative(L, r(w)[0])}
    one[r"\partial r / \partial w_j"] = gradient(r, w)[1, 0]
    every = symbols | {"x": x, "r": r(w), r"\nabla E": gradient(lambda w: L(r(w)).sum(), w)}
    return [one, one, every]


def positive_predictions(rng):
    x, y, w, symbols = linear_model(rng)
    z = features(x) @ w

    def predict(w):
        return np.exp(features(x) @ w)

    one = symbols | {"x": x[0], "y": y[0], "z": z[0], r"\hat y": predict(w)[0]}
    one[r"dL / d\hat y"] = derivative(lambda y_hat: (y[0] - y_hat) ** 2 / 2, predict(w)[0])
    one[r"\partial \hat y / \partial w_j"] = gradient(predict, w)[1, 0]
    every = symbols | {"x": x, "y": y, "z": z, r"\hat y": predict(w)}
    every[r"\nabla E"] = gradient(lambda w: norm(y - predict(w)) ** 2 / 2, w)
    return [one, one, every]


def learned_center(rng):
    x, y = rng.normal(size=(2, N))
    w, c, s = rng.uniform(0.5, 2, 3)

    def u(c):
        return -((x - c) ** 2) / (2 * s**2)

    def predict(c):
        return w * np.exp(u(c))

    one = {"w": w, "c": c, "s": s, "x": x[0], "u": u(c)[0], r"\hat y": predict(c)[0]}
    one[r"\partial u / \partial c"] = derivative(u, c)[0]
    one[r"\partial \hat y / \partial c"] = derivative(predict, c)[0]
    every = one | POINTS | {"x": x, "y": y, r"\hat y": predict(c)}
    every[r"\partial E / \partial c"] = derivative(lambda c: norm(predict(c) - y) ** 2 / 2, c)
    return [one, one, every]


def loss_for_counts(rng):
    x, _, w, symbols = linear_model(rng)
    y_hat = features(x) @ w
    y = y_hat * rng.uniform(0.9, 1.1, N)

    def L(y_hat):
        return y_hat - y * np.log(y_hat)

    def slopes(w):
        return gradient(lambda w: L(features(x) @ w).sum(), w)

    one = {"y": y[0], r"\hat y": y_hat[0], r"dL / d\hat y": derivative(L, y_hat)[0]}
    every = symbols | {"x": x, "y": y, r"\hat y": y_hat, r"\nabla E": slopes(w)}
    return [one, every, every, every | {r"\hat y": features(x) @ root(slopes, w).x}]


test_a_gradient = by_case(
    lesson.derive_a_gradient, logarithmic_loss, positive_predictions, learned_center, loss_for_counts
)


def first_fit(rng):
    Phi, y = data(rng)
    w = least_squares(Phi, y)
    return Phi, y, {r"\Phi": Phi, "y": y, "w": w, r"\hat y": Phi @ w}


def mixed_features(rng):
    Phi, y, symbols = first_fit(rng)
    T = rng.normal(size=(3, 3))
    return symbols | {"T": T, r"\Psi": Phi @ T, "v": least_squares(Phi @ T, y)}


def shifted_targets(rng):
    Phi, y, symbols = first_fit(rng)
    u = rng.normal(size=3)
    v = least_squares(Phi, y + Phi @ u)
    return symbols | {"u": u, "v": v, "r": y + Phi @ u - Phi @ v}


def lowest_cost(rng):
    _, y, symbols = first_fit(rng)
    r = y - symbols[r"\hat y"]
    return symbols | {"r": r, "E": r @ r / 2}


def perpendicular_feature(rng):
    Phi, y, symbols = first_fit(rng)
    u = np.linalg.svd(Phi)[0][:, 3:] @ rng.normal(size=N - 3)
    weights = least_squares(np.column_stack([Phi, u]), y)
    return symbols | {"u": u, "v": weights[:3], "t": weights[3]}


test_a_consequence = by_case(
    lesson.derive_from_the_normal_equations,
    mixed_features,
    shifted_targets,
    lowest_cost,
    perpendicular_feature,
)


@explains(lesson.explain_the_features, "two thermometers")
def test_two_thermometers_give_other_weights_and_the_same_predictions(rng):
    celsius, y = rng.normal(size=(2, 20))
    Phi = np.column_stack([np.ones(20), celsius, 1.8 * celsius + 32])
    shortest = least_squares(Phi, y)
    without_fahrenheit = np.r_[least_squares(Phi[:, :2], y), 0]
    assert matrix_rank(Phi) == 2
    assert shortest != pytest.approx(without_fahrenheit)
    assert Phi @ shortest == pytest.approx(Phi @ without_fahrenheit)


@explains(lesson.explain_the_features, "rain and fertilizer")
def test_powers_of_single_inputs_gain_nothing_on_an_interaction(rng):
    x1, x2 = np.reshape(np.meshgrid(*[np.linspace(-1, 1, 7)] * 2), (2, -1))
    Phi = np.column_stack([np.ones(49), features(x1), features(x2)])
    assert Phi @ least_squares(Phi, x1 * x2) == pytest.approx(0, abs=1e-9)


@explains(lesson.explain_the_features, "every monomial")
def test_fifty_inputs_at_degree_2_can_fit_any_500_targets(rng):
    Phi = PolynomialFeatures(2).fit_transform(rng.normal(size=(500, 50)))
    assert Phi.shape[1] == 1326
    assert np.linalg.eigvalsh(Phi @ Phi.T)[0] > 1  # so the rows are independent


@explains(lesson.explain_the_features, "local and global")
def test_bumps_fit_a_narrow_peak_better_than_powers(rng):
    x = np.linspace(-1, 1, 200)
    centers = np.linspace(-0.8, 0.8, 9)
    bumps = np.column_stack([np.ones(200), np.exp(-((x[:, None] - centers) ** 2) / (2 * 0.06**2))])
    for center in centers:
        y = np.maximum(0, 1 - abs(x - center) / 0.15)
        local, powers = (norm(y - Phi @ least_squares(Phi, y)) for Phi in [bumps, np.vander(x, 11)])
        assert local < powers / 2
