"""Lesson 12's derivations against runs of each algorithm, and the claims of its model answers."""

import numpy as np
import pytest
from numpy.linalg import norm
from practice.argued import by_case, explains
from practice.latex import OUTCOMES
from practice.solvers import gradient, separable, svm

from course_practice.bank import lesson12_arguments as lesson


def updates(Phi, y, w, margin=0, rate=1, passes=100):
    """Each update of a run, as the symbols that describe it."""
    found = []
    for _ in range(passes):
        for phi, label in zip(Phi, y):
            if label * w @ phi <= margin:
                found.append({"w": w, "w'": w + rate * label * phi, r"\phi": phi, "y": label})
                w = found[-1]["w'"]
    return found


def hard_examples(rng):
    """Nearly perpendicular ones, for which the mistake bound is nearly reached, and weights that fit them."""
    Phi = rng.choice([0.05, 0.5]) * (np.eye(6) + rng.normal(0, 0.03, (6, 6)))
    y = rng.choice([-1, 1], 6)
    return Phi, y, norm(Phi, axis=1).max(), np.linalg.solve(Phi, y)


def update_inside_a_margin(rng):
    Phi, y, R, v = hard_examples(rng)
    u, m = v / norm(v), rng.uniform(1, 3) * R**2
    run = updates(Phi, y, np.zeros(6), margin=m)
    return {OUTCOMES: run, "k": len(run), "u": u, "m": m, "R": R, r"\gamma": min(y * (Phi @ u))}


def any_starting_weights(rng):
    Phi, y, R, v = hard_examples(rng)
    v = R**2 * v
    u = -rng.choice([0.05, 2]) * v + rng.normal(0, 0.01 * R, 6)
    run = updates(Phi, y, u)
    for update in run:
        update |= {"D": norm(update["w"] - v) ** 2, "D'": norm(update["w'"] - v) ** 2}
    return {OUTCOMES: run, "k": len(run), "u": u, "v": v, "R": R}


def one_example_repeated(rng):
    phi, w = rng.normal(size=(2, 3))
    y, eta = -np.sign(w @ phi), rng.uniform(0.05, 0.2)
    run = updates([phi], [y], w, rate=eta, passes=1000)
    steps = [{"k": k, "w'": step["w'"], "s'": y * step["w'"] @ phi} for k, step in enumerate(run, 1)]
    return {OUTCOMES: steps, "w": w, r"\phi": phi, "y": y, r"\eta": eta, "s": y * w @ phi, "K": len(run)}


def exponential_loss(rng):
    phi, w = rng.normal(size=(2, 3))
    y, (eta, lam) = rng.choice([-1, 1]), rng.uniform(0.1, 0.9, 2)
    slope = gradient(lambda w: np.exp(-y * w @ phi) + lam / 2 * w @ w, w)
    symbols = {"w": w, r"\phi": phi, "y": y, r"\eta": eta, r"\lambda": lam, "s": y * w @ phi}
    symbols[r"\nabla_w s"] = gradient(lambda w: y * w @ phi, w)
    return symbols | {r"\nabla_w J": slope, "w'": w - eta * slope}


test_a_changed_perceptron = by_case(
    lesson.change_the_perceptron,
    update_inside_a_margin,
    any_starting_weights,
    one_example_repeated,
    exponential_loss,
)


def clouds(rng, distance):
    y = np.resize([-1, 1], 40)
    X = rng.normal(size=(40, 2)) + np.outer(y, [distance / 2, 0])
    return np.column_stack([np.ones(40), X]), y


@explains(lesson.explain_the_perceptron, "not converged")
def test_separable_data_can_take_more_than_100_passes(rng):
    Phi, y = np.array([[1, 10], [1, 11]]), np.array([-1, 1])
    assert separable(Phi, y)
    assert len(updates(Phi, y, np.zeros(2), passes=101)) > len(updates(Phi, y, np.zeros(2), passes=100))


@explains(lesson.explain_the_perceptron, "learning rate")
def test_the_learning_rate_matters_only_after_a_change_to_the_algorithm(rng):
    Phi, y = clouds(rng, 2)

    def direction(rate, start, margin):
        w = updates(Phi, y, np.full(3, start), margin, rate, passes=5)[-1]["w'"]
        return w / norm(w)

    assert direction(0.01, 0, 0) == pytest.approx(direction(100, 0, 0))
    assert direction(0.01, 1, 0) != pytest.approx(direction(100, 1, 0))
    assert direction(0.01, 0, 1) != pytest.approx(direction(100, 0, 1))


@explains(lesson.explain_the_perceptron, "perceptron or SVM")
def test_the_order_changes_the_perceptron_and_not_the_svm(rng):
    Phi, y = clouds(rng, 7)
    one, other = (updates(Phi[::step], y[::step], np.zeros(3))[-1]["w'"] for step in [1, -1])
    assert one / norm(one) != pytest.approx(other / norm(other))
    assert svm(Phi, y)[0] == pytest.approx(svm(Phi[::-1], y[::-1])[0], abs=1e-4)


@explains(lesson.explain_the_perceptron, "last weights")
def test_on_overlapping_classes_the_updates_go_on_and_late_ones_usually_raise_the_error(rng):
    largest_rises = []
    for _ in range(5):
        Phi, y = clouds(rng, 1)
        assert not separable(Phi, y)
        run = updates(Phi, y, np.zeros(3), passes=50)
        assert len(run) >= 50
        errors = [np.mean(y * (Phi @ update["w'"]) <= 0) for update in run[-50:]]
        largest_rises.append(np.diff(errors).max())
    assert np.median(largest_rises) > 0.05
