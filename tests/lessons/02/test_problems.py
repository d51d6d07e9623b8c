"""Every number in the worked answers of lesson 2."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from course import answer, numbers, run
from scipy.interpolate import lagrange

LESSON = "02_overfitting"


def rows(text):
    """The numbers in each table row that has any."""
    return [numbers(line) for line in text.splitlines() if line.startswith("|") and numbers(line)]


def test_the_three_polynomials_have_the_tabled_errors():
    x, y, x_val, y_val = np.array([-2, 0, 2]), np.array([2, 0, 10]), np.array([-1, 1]), np.array([1, 7])
    text, errors = answer(LESSON, "2.1"), []
    for M, stated, row in zip(range(3), [[4], [2, 4], [1.5, 2, 0]], rows(text), strict=True):
        w = np.polyfit(x, y, M)
        train, val = y - np.polyval(w, x), y_val - np.polyval(w, x_val)
        assert w == pytest.approx(stated, abs=1e-9)
        assert row == pytest.approx([M, *train, np.mean(train**2), *val, np.mean(val**2)], abs=0.005)
        errors.append(np.mean(val**2))
    assert f"Select degree {np.argmin(errors)}," in text and np.argmax(errors) == 0


def test_the_diagnosis_follows_from_the_figure():
    lesson = run(LESSON)
    degrees, train, val = np.array([lesson.tried, lesson.curves["B"], lesson.curves["A"]])
    text, gaps = answer(LESSON, "2.2"), val - train
    assert f"Degree {degrees[train.argmax()]:g} underfits" in text
    assert f"Degree {degrees[gaps.argmax()]:g} overfits most" in text and f"by {gaps.max():g}." in text
    assert f"Select degree {degrees[val.argmin()]:g}," in text and f"at most {train[-1]:g}." in text
    assert f"${val.min():g} - 1 = {val.min() - 1:g}$" in text and f"the {degrees[-1] + 1:g} weights" in text


def test_the_true_function_decides_between_the_line_and_the_cubic():
    x, noise = np.array([-3, -1, 1, 3]), np.array([1, -1, -1, 1])
    for (f, M), row in zip(product([x, x**2], [1, 3]), rows(answer(LESSON, "2.3")), strict=True):
        y_hat = np.polyval(np.polyfit(x, f + noise, M), x)
        residuals = f + noise - y_hat
        test = np.mean([(f + new - y_hat) ** 2 for new in (-1, 1)])
        assert row == pytest.approx([*residuals, np.mean(residuals**2), *f - y_hat, test], abs=1e-9)
    assert np.polyfit(x, x + noise, 1) == pytest.approx([1, 0], abs=1e-9)
    assert np.polyfit(x, x**2 + noise, 1) == pytest.approx([0, 5], abs=1e-9)


def test_the_interpolant_and_its_change_are_scipy_s():
    text, x = answer(LESSON, "2.4"), [0, 1, 2]
    before, after = lagrange(x, [1, 0, 3]), lagrange(x, [1, 0.1, 3])
    assert "= {:g}x^2 - {:g}x + {:g}$".format(*before.coef * [1, -1, 1]) in text
    products = {"(x - 1)(x - 2)/2": [1, 2, 0.5], "-x(x - 2)": [0, 2, -1], "x(x - 1)/2": [0, 1, 0.5]}
    for n, (written, (*roots, factor)) in enumerate(products.items()):
        assert f"ell_{n + 1} = {written}$" in text
        assert lagrange(x, np.eye(3)[n]).coef == pytest.approx(factor * np.poly(roots))
    assert f"ell_2(4) = {lagrange(x, [0, 1, 0])(4):g}$" in text
    assert f"changes by ${after(4) - before(4):g}$" in text
    a, b, c = np.random.default_rng(0).normal(size=(3, 20))
    assert (a - c) ** 2 + (b - c) ** 2 == pytest.approx((a - b) ** 2 / 2 + 2 * (c - (a + b) / 2) ** 2)
    assert r"= \frac{(a - b)^2}{2} + 2\Big(c - \frac{a + b}{2}\Big)^2" in text


def test_the_better_of_two_guessers_has_an_optimistic_validation_error():
    text = answer(LESSON, "2.5")
    one = [sum(wrong) for wrong in product([0, 1], repeat=2)]
    best = [min(pair) for pair in product(one, repeat=2)]
    two, single = best.count(2), best.count(1)
    assert f"both points with probability ${one.count(2)}/4$" in text
    assert f"one point with probability ${4 - one.count(0)}/4$" in text
    assert f"two errors only if both do, with probability ${two}/16$" in text
    assert f"one error only if both do, with probability ${two + single}/16$" in text
    assert f"exactly one with probability ${single}/16$" in text
    assert rf"${single}/16 + 2 \cdot {two}/16 = {sum(best)}/16$" in text
    assert f"expected error rate is ${Fraction(sum(best), 2 * len(best))}$" in text
    assert f"test error rate is ${Fraction(sum(one), 2 * len(one))}$" in text
