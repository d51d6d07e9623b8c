"""The worked answers of lesson 14, recomputed."""

from functools import partial

import numpy as np
from course import answer_states
from scipy.optimize import approx_fprime
from scipy.special import expit, softmax
from scipy.stats import bernoulli, binomtest
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

states = partial(answer_states, "14_digits")


def test_precision_and_recall_from_the_table():
    counts = [45, 0, 5, 3, 20, 2, 2, 3, 20]
    y, y_hat = np.repeat(np.repeat([3, 5, 8], 3), counts), np.repeat([3, 5, 8] * 3, counts)
    (precision,), (recall,), *_ = precision_recall_fscore_support(y, y_hat, labels=[8])
    states("14.1", rf"\approx {precision:.2f}$")
    states("14.1", f"is ${accuracy_score(y, y_hat):g}$", f"= {recall:g}$", f"both ${np.mean(y == 3):g}$")


def test_the_three_regions_meet_in_one_point():
    def scores(x1, x2):
        return [x1, x2, 3 - x1 - x2]

    states("14.2", *(f"${', '.join(map(str, scores(*x)))}$" for x in [(2, 0), (-1, -1)]), "$(1, 1)$")
    assert len(set(scores(1, 1))) == 1
    for end in [(6, 6), (4, -5), (-5, 4)]:  # of the rays in the figure
        assert scores(*end).count(max(scores(*end))) == 2


def test_the_paired_comparison_is_sharper():
    states("14.3", *(rf"{100 * p:g}\% \pm {100 * bernoulli(p).std() / 20:.1f}\%" for p in (0.04, 0.02)))
    states("14.3", f"1/{1 / binomtest(8, 8).pvalue:g}$")


def test_one_step_of_softmax_regression():
    def row(values):
        return "(" + ", ".join(f"{value:.3g}" for value in values) + ")"

    def loss(weights):
        return -np.log(softmax(weights.reshape(3, 2) @ phi)[1])

    phi, z = np.array([1, 2]), np.log([6, 3, 1])
    W = np.column_stack([z, np.zeros(3)])
    gradient = approx_fprime(W.ravel(), loss).reshape(3, 2)
    change = -0.2 * gradient @ phi
    states("14.4", f"p = {row(softmax(z))}", rf"\approx {loss(W):.2f}$", *map(row, gradient))
    states("14.4", f"changes are ${row(change)}$", f"gains ${change[1] - change[0]:.3g}$")
    assert np.argmax(z + change) == 1 and np.isclose(softmax(z[:2])[0], expit(z[0] - z[1]))
