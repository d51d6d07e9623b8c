"""Lesson 4's derivations against whole truth tables and random bowls, and the claims of its model answers."""

from itertools import product

import numpy as np
from practice.argued import by_case, explains
from practice.latex import OUTCOMES
from practice.solvers import gradient, least_squares, separable
from sklearn.linear_model import LogisticRegression

from course_practice.bank import lesson04_arguments as lesson

D = 3
ROWS = np.array(list(product([0, 1], repeat=D)))
INPUTS = {"D": D, "j": range(1, D + 1)}


def weights_for(scores, rows):
    """The bias and the weights that give the rows exactly these scores, by their subscripts."""
    Phi = np.column_stack([np.ones(len(rows)), rows])
    w = least_squares(Phi, scores)
    assert np.allclose(Phi @ w, scores)
    return dict(enumerate(w))


def at_least_k(rng):
    K, a = rng.integers(1, D + 1), rng.integers(2, 4)
    count = ROWS.sum(axis=1)
    outcomes = []
    for bias in range(-10, 11):
        y_hat = bias + ROWS @ np.full(D, a) >= 0
        by_count = dict(zip(count, y_hat.astype(int)))
        outcomes.append({"w_0": bias, r"\hat y": by_count.get, "E": np.sum(y_hat != (count >= K))})
    return {OUTCOMES: outcomes, "K": K, "a": a}


def plus_or_minus_one(rng):
    w = rng.normal(size=D + 1)
    scores = w[0] + ROWS @ w[1:]
    coded = np.where(ROWS == 1, 1, -1)
    outcomes = [{"x": x, "u": u, "z": z} for x, u, z in zip(ROWS, coded, scores)]
    return INPUTS | {OUTCOMES: outcomes, "w": dict(enumerate(w)), "v": weights_for(scores, coded)}


def opposite_gate(rng):
    w = rng.integers(-2, 3, D + 1)
    outcomes = [{"x": x, "z": z, r"\hat y": int(z >= 0)} for x, z in zip(ROWS, w[0] + ROWS @ w[1:])]
    return INPUTS | {OUTCOMES: outcomes, "w": dict(enumerate(w))}


def one_pattern(rng):
    p = rng.choice(ROWS)
    differences = np.sum(p != ROWS, axis=1)
    outcomes = [{"x": x, "d": d} for x, d in zip(ROWS, differences)]
    return INPUTS | {OUTCOMES: outcomes, "p": p, "w": weights_for(0.5 - differences, ROWS)}


test_the_weights_of_a_gate = by_case(
    lesson.derive_the_weights_of_a_gate, at_least_k, plus_or_minus_one, opposite_gate, one_pattern
)


def shifted_patterns(rng):
    size, K = 7, rng.integers(2, 5)
    patterns = [np.arange(size) < K, np.isin(np.arange(size), [*range(K - 1), K])]
    first, second = (np.array([np.roll(pattern, n) for n in range(size)], float) for pattern in patterns)
    w, b = rng.normal(size=size), rng.normal()
    can = separable(np.vstack([first, second]), np.repeat([1, -1], size))
    return {
        "D": size,
        "K": K,
        "j": range(1, size + 1),
        "n": range(1, size + 1),
        "x": first,
        "p": first.mean(axis=0),
        "q": second.mean(axis=0),
        "b": b,
        "z": lambda x: w @ x + b,
        "No: that one score would be both at least 0 and negative.": not can,
        "Yes, if that one score is 0, since a tie is allowed.": can,
        "Yes, if the patterns differ enough, since the means are not examples.": can,
    }


def along(p, q, fractions):
    return [{"t": t, "m": q + t * (p - q)} for t in fractions]


def bowl(rng, size=1):
    center, steepness, lowest = rng.normal(size=size), rng.uniform(0.2, 2), rng.uniform(0, 2)
    return lambda w: lowest + steepness * np.sum((w - center) ** 2)


def squared_loss(rng):
    p, q = rng.normal(size=2)

    def f(s):
        return (1 - s) ** 2

    outcomes = along(p, q, [0, 0.2, 0.7, 1])
    for outcome in outcomes:
        outcome["G"] = np.interp(outcome["t"], [0, 1], [f(q), f(p)]) - f(outcome["m"])
    return {OUTCOMES: outcomes, "f": f, "p": p, "q": q, "a": 1 - p, "b": 1 - q}


def worse_of_two(rng):
    p, q = rng.normal(size=2)
    f, g = bowl(rng), bowl(rng)
    symbols = {"f": f, "g": g, "h": lambda w: max(f(w), g(w)), "p": p, "q": q}
    return symbols | {OUTCOMES: along(p, q, [0, 0.2, 0.7, 1])}


def no_false_minimum(rng):
    f = bowl(rng, 2)
    p, q = sorted(rng.normal(size=(2, 2)), key=f)
    return {OUTCOMES: along(p, q, [0.01, 0.2, 0.7, 1]), "f": f, "p": p, "q": q, r"\delta": f(q) - f(p)}


test_convexity = by_case(
    lesson.argue_from_convexity, shifted_patterns, squared_loss, worse_of_two, no_false_minimum
)


@explains(lesson.explain_a_linear_classifier, "descent on the error rate")
def test_the_error_rate_is_flat_where_the_hinge_loss_slopes(rng):
    signed_rows = rng.normal(size=(20, 3))
    for w in rng.normal(size=(5, 3)):
        assert not gradient(lambda w: np.mean(signed_rows @ w < 0), w).any()
        assert gradient(lambda w: np.maximum(0, 1 - signed_rows @ w).sum(), w).any()


@explains(lesson.explain_a_linear_classifier, "a sum for xor")
def test_only_the_product_makes_xor_separable(rng):
    x1, x2 = ROWS[:4, 1:].T
    labels = np.where(x1 != x2, 1, -1)
    helps = [separable(np.column_stack([x1, x2, new]), labels) for new in [x1 + x2, x1**2, x1 * x2]]
    assert helps == [False, False, True]


@explains(lesson.explain_a_linear_classifier, "constraints with ties")
def test_a_gap_refuses_no_gate_that_has_weights(rng):
    for w in rng.integers(-2, 3, (10, D + 1)):
        assert separable(ROWS, np.where(w[0] + ROWS @ w[1:] >= 0, 1, -1))


@explains(lesson.explain_a_linear_classifier, "fewer errors by hand")
def test_logistic_regression_accepts_small_mistakes_to_reduce_a_large_one(rng):
    x = np.array([-3, -2, -1, -0.5, 0.5, 1, 2, 3, -12])
    y = np.array([0, 0, 0, 0, 1, 1, 1, 1, 1])
    fit = LogisticRegression(C=np.inf).fit(x[:, None], y)
    assert np.sum(fit.predict(x[:, None]) != y) > np.sum((x >= 0) != y)
