"""Lesson 2's derivations against a list of every outcome, and the claims of its model answers."""

from itertools import product

import numpy as np
import pytest
from numpy.linalg import norm
from practice.argued import by_case, explains
from practice.latex import OUTCOMES
from practice.solvers import derivative, every_noise, quadratic_argmin

from course_practice.bank import lesson02_arguments as lesson
from course_utils import rmse


def mean_of_the_targets(rng):
    f, sigma = rng.uniform(0.5, 2, 2)
    N = rng.integers(2, 4)
    outcomes = []
    for noise in every_noise(sigma, N + 1):
        new, old = noise[0], noise[1:]
        outcomes.append(
            {"y": f + new, r"\hat y": np.mean(f + old), r"\varepsilon'": new, r"\varepsilon": old}
        )
    return {OUTCOMES: outcomes, r"\sigma": sigma, "N": N, "n": range(1, N + 1)}


def through_two_points(rng):
    f = np.poly1d(rng.normal(size=2))
    x, sigma = rng.uniform(0.5, 3, 2)
    outcomes = []
    for new, at_0, at_1 in every_noise(sigma, 3):
        fit = np.polyfit([0, 1], [f(0) + at_0, f(1) + at_1], 1)
        noise = {r"\varepsilon_0": at_0, r"\varepsilon_1": at_1}
        outcomes.append(noise | {"y": f(x) + new, r"\hat y": np.polyval(fit, x)})
    return {OUTCOMES: outcomes, r"\sigma": sigma, "x": x, "f(x)": f(x)}


def shrunk_prediction(rng):
    f, sigma, c = rng.uniform(0.5, 2, 3)
    noise = every_noise(sigma, 2)

    def G(c):
        return np.mean([(f + new - c * (f + old)) ** 2 for new, old in noise])

    outcomes = [
        {"y": f + new, r"\hat y": c * (f + old), r"\varepsilon": new, r"\varepsilon_1": old}
        for new, old in noise
    ]
    symbols = {OUTCOMES: outcomes, "f": f, r"\sigma": sigma, "c": c, "G": G(c), "dG / dc": derivative(G, c)}
    return [symbols] * 3 + [symbols | {"c": quadratic_argmin(G, 1)}]


def flipped_labels(rng):
    """A square of points, whose first rows are misclassified and whose first columns are flipped."""
    rows, columns = rng.integers(0, 4), rng.integers(1, 5)
    row, column = np.indices((10, 10))
    truth = rng.integers(0, 2, (10, 10)).astype(bool)
    wrong, flipped = row < rows, column < columns
    symbols = {"q": wrong.mean(), "p": flipped.mean(), "R": np.mean((truth ^ wrong) != (truth ^ flipped))}
    return symbols | {"A": np.mean(wrong & ~flipped), "B": np.mean(~wrong & flipped)}


test_an_expected_error = by_case(
    lesson.derive_an_expected_error,
    mean_of_the_targets,
    through_two_points,
    shrunk_prediction,
    flipped_labels,
)


def random_feature(rng):
    y, y_hat, u = rng.normal(size=(3, 5))

    def E(t):
        return norm(y - (y_hat + t * u)) ** 2 / 2

    symbols = {"E": E, "r": y - y_hat, "u": u}
    return [symbols | {"t": rng.normal()}] * 2 + [symbols | {"t": quadratic_argmin(E, 1)}] * 2


def own_target(rng):
    y = rng.normal(size=rng.integers(2, 9))
    return {"N": len(y), "y_k": y[0], r"\bar y": y.mean(), "m": y[1:].mean()}


def copied_points(rng):
    N, K = rng.integers(6, 12), rng.integers(1, 5)
    x, y = rng.normal(size=(2, N))
    y_hat = np.polyval(np.polyfit(x[:K], y[:K], K - 1), x)
    return {"N": N, "K": K, "S": norm(y - y_hat) ** 2, "R": rmse(y, y_hat), "H": rmse(y[K:], y_hat[K:])}


def luckiest_classifier(rng):
    K, N = rng.permutation([2, 3])
    p = rng.uniform(0.1, 0.9)
    errors = np.reshape(list(product([0, 1], repeat=K * N)), (-1, K, N))
    chance = np.where(errors, p, 1 - p).prod(axis=(1, 2))
    counts = errors.sum(axis=2)
    events = {"A": counts[:, 0] == 0, "B": np.all(counts > 0, axis=1), "C": counts.min(axis=1) == 0}
    return {"K": K, "N": N, "p": p} | {name: chance @ event for name, event in events.items()}


test_the_optimism = by_case(
    lesson.derive_the_optimism, random_feature, own_target, copied_points, luckiest_classifier
)


def error(x, y, degree, x_new, y_new):
    return rmse(y_new, np.polynomial.Legendre.fit(x, y, degree)(x_new))


@explains(lesson.explain_an_error, "degree by training error")
def test_the_training_error_falls_to_zero_at_degree_9(rng):
    x = np.linspace(0, 1, 10)
    for y in rng.normal(size=(5, 10)):
        errors = [error(x, y, degree, x, y) for degree in range(10)]
        assert errors == sorted(errors, reverse=True)
        assert errors[9] == pytest.approx(0, abs=1e-9)


@explains(lesson.explain_an_error, "best of two hundred")
def test_the_best_of_200_equal_models_looks_better_than_it_is(rng):
    residuals = rng.normal(size=(20, 200, 40))  # every model's true RMSE is 1
    assert np.all(np.sqrt(np.mean(residuals**2, axis=2)).min(axis=1) < 0.9)


@explains(lesson.explain_an_error, "who needs more data")
def test_more_data_helps_only_the_model_that_overfits(rng):
    def sample(n):
        x = np.linspace(-1, 1, n)
        return x, 10 * x**2 + rng.normal(size=n)

    def typical_error(degree, n):
        return np.median([error(*sample(n), degree, *sample(500)) for _ in range(21)])

    assert typical_error(1, 1400) > 0.9 * typical_error(1, 14) > 2.5
    assert typical_error(12, 1400) < 1.1 < 2 < typical_error(12, 14)


@explains(lesson.explain_an_error, "below the noise")
def test_ten_thousand_points_measure_the_noise_closely(rng):
    assert rng.normal(0, 2, (20, 10_000)).std(axis=1) == pytest.approx(2, abs=0.1)


@explains(lesson.explain_an_error, "outside the range")
def test_a_good_fit_to_children_is_usually_far_off_at_18(rng):
    inside, outside = [], []
    for age in rng.uniform(2, 12, (15, 200)):
        height = 75 + 6 * age + rng.normal(0, 5, 200)
        inside.append(error(age[:100], height[:100], 6, age[100:], height[100:]))
        outside.append(error(age[:100], height[:100], 6, np.array([18]), [75 + 6 * 18]))
    assert np.median(inside) < 6
    assert np.median(outside) > 100
