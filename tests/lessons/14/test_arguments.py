"""Lesson 14's derivations against numerical derivatives of SciPy's softmax, and its model answers' claims."""

import numpy as np
import pytest
from practice.argued import by_case, explains
from practice.solvers import gradient
from scipy.optimize import root
from scipy.special import softmax
from scipy.stats import binomtest
from sklearn.metrics import precision_score, recall_score

from course_practice.bank import lesson14_arguments as lesson

K = 3
TARGETS = np.eye(K)[0]  # the true class is the first


def scores(rng, tau=1):
    z, phi = rng.normal(size=K), rng.normal(size=2)
    symbols = {"k": range(1, K + 1), "j": range(1, K + 1), "y": 1, "t": TARGETS, r"\phi": phi}
    return z, symbols | {"z": z, "p": softmax(z / tau), "S": np.exp(z / tau).sum()}


def for_one_class(rng, loss, z, symbols):
    """The symbols with the gradient for one class's weights, which is taken by moving those weights."""
    k, phi = rng.integers(K), symbols[r"\phi"]
    slope = gradient(lambda change: loss(z + np.eye(K)[k] * (change @ phi)), np.zeros(2))
    return symbols | {"k": k + 1, r"\nabla_{w_k} \ell": slope}


def temperature(rng):
    tau = rng.uniform(1.5, 3)
    z, symbols = scores(rng, tau)

    def loss(z):
        return -np.log(softmax(z / tau)[0])

    symbols |= {r"\tau": tau, r"\ell": loss(z)}
    symbols[r"\partial \ln S / \partial z"] = gradient(lambda z: np.log(np.exp(z / tau).sum()), z)
    return for_one_class(rng, loss, z, symbols)


def smoothed_targets(rng):
    z, symbols = scores(rng)
    eps = rng.uniform(0.1, 0.4)
    q = (1 - eps) * TARGETS + eps / K

    def loss(z):
        return -q @ np.log(softmax(z))

    (gap,) = root(lambda gap: gradient(loss, gap * TARGETS)[0], [2]).x
    assert gradient(loss, gap * TARGETS) == pytest.approx(0, abs=1e-7)
    symbols |= {"K": K, "q": q, r"\epsilon": eps, "g": gap}
    return symbols | {r"\ell": loss(z), r"\partial \ell / \partial z": gradient(loss, z)}


def squared_loss(rng):
    z, symbols = scores(rng)
    symbols[r"\partial \ln p_y / \partial z"] = gradient(lambda z: np.log(softmax(z)[0]), z)
    symbols[r"\partial p_y / \partial z"] = gradient(lambda z: softmax(z)[0], z)
    return for_one_class(rng, lambda z: (1 - softmax(z)[0]) ** 2 / 2, z, symbols)


def one_of_two_classes(rng):
    z, symbols = scores(rng)

    def loss(z):
        return -np.log(softmax(z)[:2].sum())

    return symbols | {
        "a": 1,
        "b": 2,
        "c": 3,
        r"\ell": loss(z),
        r"\partial \ell / \partial z": gradient(loss, z),
    }


test_a_changed_loss = by_case(
    lesson.gradient_of_a_changed_loss, temperature, smoothed_targets, squared_loss, one_of_two_classes
)


@explains(lesson.judge_a_classifier, "copies before the split")
def test_nearly_every_validation_image_has_a_copy_in_the_training_set(rng):
    original = rng.permutation(np.repeat(range(500), 5))
    assert np.isin(original[:500], original[500:]).mean() > 0.95


@explains(lesson.judge_a_classifier, "perfect recall")
def test_a_higher_bias_raises_the_recall_and_lowers_the_precision(rng):
    digit = np.resize(range(10), 500)
    Z = rng.normal(size=(500, 10)) + 3 * np.eye(10)[digit]
    called_8 = [(Z + bias * np.eye(10)[8]).argmax(axis=1) == 8 for bias in [0, 1, 100]]
    recalls = [recall_score(digit == 8, called) for called in called_8]
    precisions = [precision_score(digit == 8, called) for called in called_8]
    assert recalls[0] <= recalls[1] <= recalls[2] == 1
    assert precisions[0] > precisions[1] > precisions[2]


@explains(lesson.judge_a_classifier, "paired errors")
def test_the_intervals_overlap_and_the_paired_comparison_is_clear(rng):
    rates = np.array([0.03, 0.02])
    assert rates[0] - rates[1] < 2 * np.sqrt(rates * (1 - rates) / 1000).sum()
    assert binomtest(11, 12).pvalue == pytest.approx(2 * (1 + 12) / 2**12) == pytest.approx(0.006, abs=5e-4)
