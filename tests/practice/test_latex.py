"""The reader that judges the lines of derivations can itself tell true from false."""

import numpy as np
import pytest
from practice.argued import is_true
from practice.latex import OUTCOMES, holds, value

SYMBOLS = {
    "A": np.array([[1, 2], [3, 5]]),
    "I": np.eye(2),
    "x": np.array([3, -4]),
    r"\hat x": np.array([1, 1]),
    "w": {0: 7, 1: 2},
    "f": lambda a, b=0: a - b,
    "m": range(1, 3),
    "n": range(1, 3),
    OUTCOMES: [{r"\epsilon": 1}, {r"\epsilon": 5}],
}


@pytest.mark.parametrize(
    "latex, expected",
    [
        (r"-\tfrac12 \|x\|^2 + 10.5", -2),
        (r"x^\top A^\top \hat{x}", -16),
        (r"A^{-1} x", [-23, 13]),
        (r"A^{-\top} x", [-27, 10]),
        (r"\sum_n x_n^2 - 1", 24),
        (r"\sum_n \sum_{m \ne n} A_{nm} x_m", 1),
        (r"\sum_{j=1}^{1} (w_j - w_{j-1})", -5),
        (r"\big| |x_2| - \|x\|_1 \big|", 3),
        (r"12 / 2 x_1", 2),
        (r"\lfloor x_2 / 3 \rfloor + 1", -1),
        (r"\max(0, x_2) + \min_n x_n", -4),
        (r"f(5, 2)^2 \cdot \ln e^{2}", 18),
        (r"(1, 2)^\top A_2", 13),
        (r"\mathbb E[\epsilon^2] - \mathbb E[\epsilon]^2 + \operatorname{Var}[2\epsilon]", 20),
    ],
)
def test_a_formula_has_its_value(latex, expected):
    assert value(latex, SYMBOLS) == pytest.approx(expected)


@pytest.mark.parametrize(
    "true, false",
    [
        (r"1 < 2 \le 2", r"1 < 2 < 2"),
        (r"x_n \le 3", r"x_n \ge 3"),
        (r"\epsilon \ge 1", r"\epsilon > 1"),
        (r"x - x = 0, \quad 1 \ne 2", r"x - x = 0 \text{ and } 1 = 2"),
        (r"A + I = I + A", r"A + 1 = 1 + A"),
        (r"x^\top x = 25", r"x x = 25"),
        (r"x_n > 5 \Rightarrow x_n > 0", r"x_n > 0 \Rightarrow x_n > 5"),
        (r"x_n > 0 \iff x_n > 1", r"x_n > 5 \iff x_n > 0"),
    ],
)
def test_a_true_claim_holds_and_its_false_twin_does_not(true, false):
    assert holds(true, SYMBOLS)
    assert not holds(false, SYMBOLS)


@pytest.mark.parametrize("latex", ["q = 1", r"1 \approx 1", "(1 = 1", "1 = 1)", "x"])
def test_what_cannot_be_read_is_an_error_and_not_a_false_claim(latex):
    with pytest.raises(SyntaxError):
        holds(latex, SYMBOLS)


def test_a_line_of_words_needs_a_verdict_of_its_own():
    assert not is_true("So $x$ is short.", {"So $x$ is short.": False})
    with pytest.raises(AssertionError, match="Nothing tests"):
        is_true("So $x$ is short.", SYMBOLS)
