"""Checks for lesson 4, on threshold units and logic gates."""

from collections.abc import Iterator

import numpy as np

from .._numerics.validation import Array
from ._check import Check, Inputs
from ._draw import numbers

_X = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
_PHI = np.column_stack([np.ones(4), _X])
_GATES = {"OR": np.array([0, 1, 1, 1]), "NAND": np.array([1, 1, 1, 0]), "XOR": np.array([0, 1, 1, 0])}


def _units(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"X": np.array([[0.0, 0], [1, 0], [0, 1], [2, 1], [1, 2]]), "w": np.array([2.0, -1]), "b": -1.75}
    yield {"X": _X, "w": np.ones(2), "b": -2.0}
    yield {"X": np.array([[3.0], [-2]]), "w": np.zeros(1), "b": 0.0}
    yield {"X": np.arange(-4.0, 9)[:, None], "w": np.array([0.25]), "b": -0.5}
    for n, D, scale in [(3, 3, 1), (6, 1, 1), (12, 4, 1), (12, 2, 2**-10)]:
        X = numbers(rng, n, D)
        w = scale * numbers(rng, D, reach=2)
        yield {"X": X, "w": w, "b": float(-X[rng.integers(n)] @ w)}  # a tie, exact in binary


threshold_unit = Check(
    inputs=_units,
    right=lambda X, w, b: (X @ w + b >= 0).astype(int),
    mistakes={
        "You used > where a tie counts as positive.": lambda X, w, b: X @ w + b > 0,
        "These are the scores; compare each with 0.": lambda X, w, b: X @ w + b,
        "The labels in this lesson are 0 and 1, not −1 and +1.": (
            lambda X, w, b: np.where(X @ w + b >= 0, 1, -1)
        ),
        "These are the signs of the scores. The labels are 0 and 1, and a tie gets 1.": (
            lambda X, w, b: np.sign(X @ w + b)
        ),
        "The bias is missing from your score.": lambda X, w, b: X @ w >= 0,
        "You used b as a threshold. It is added to the score: b = −r.": lambda X, w, b: X @ w >= b,
        "0.5 is the threshold for a probability; for a score it is 0.": lambda X, w, b: X @ w + b >= 0.5,
        "Your comparison is reversed: a positive score gives 1.": lambda X, w, b: X @ w + b <= 0,
        "Every output is reversed: the label is 1 where z ≥ 0.": lambda X, w, b: X @ w + b < 0,
    },
    remark="A point exactly on the decision boundary gets the label 1.",
)


def _scores(Phi: Array, w: Array) -> Array:
    """Φw, in which a tie on paper, such as 0.3 − 0.1 − 0.2, is a tie despite rounding."""
    z = Phi @ w
    rounding_error = Phi @ (np.abs(w) * 4 * np.finfo(float).eps)
    return np.where(np.abs(z) <= rounding_error, 0.0, z)


def _computes(Phi: Array, w: Array, y: Array) -> bool:
    return bool(np.all((_scores(Phi, w) >= 0) == y))


def _first_wrong_row(Phi: Array, w: Array, y: Array, facts: dict[str, bool]) -> str:
    """Nothing, if the weights give the truth table y. Otherwise a row that fails, and a fact about them."""
    z = _scores(Phi, w)
    wrong = np.flatnonzero((z >= 0) != y)
    if len(wrong) == 0:
        return ""
    facts = facts | {
        "A score of exactly 0 gives 1, so a row with y = 0 needs z strictly below 0.": not z[wrong].any(),
        "Every output is reversed: these weights compute the opposite gate.": len(wrong) == len(y),
        "They would work with the last number first. The order is w₀, w₁, w₂, …": (
            _computes(Phi, np.roll(w, 1), y)
        ),
        "They would work with the sign of w₀ changed. For a threshold r, the bias is −r.": (
            _computes(Phi, np.append(-w[0], w[1:]), y)
        ),
    }
    n = wrong[0]
    needed = "z ≥ 0" if y[n] else "z < 0"
    point = f"({_X[n, 0]:g}, {_X[n, 1]:g})"
    sentence = f"At x = {point} your weights give z = {z[n]:g}, and this row needs {needed}."
    true_facts = [fact for fact, holds in facts.items() if holds]
    if len(true_facts) == 1:  # of several, none is known to be the cause
        sentence += f" {true_facts[0]}"
    return sentence


_ONE_INEQUALITY_A_ROW = (
    "The bias w₀ comes first. Each row of the truth table is one constraint on the weights."
)

or_and_nand = Check(
    inputs=lambda rng: [{"name": "OR"}, {"name": "NAND"}],
    valid=lambda w, name: _first_wrong_row(_PHI, w, _GATES[name], {}),
    shape=(3,),
    advice=_ONE_INEQUALITY_A_ROW,
    remark="Any other point of each gate's feasible region would work too.",
)


def _computes_xor(w: Array) -> str:
    with_max = np.column_stack([_PHI, _X.max(axis=1)])
    with_product = np.column_stack([_PHI, _X.prod(axis=1)])
    facts = {
        "With w₃ = 0 the new feature is unused, and XOR is not linearly separable without it.": w[3] == 0,
        "These weights suit the feature x₁x₂, but here it is max(x₁, x₂).": (
            _computes(with_product, w, _GATES["XOR"])
        ),
    }
    return _first_wrong_row(with_max, w, _GATES["XOR"], facts)


xor = Check(
    inputs=lambda rng: [{}],
    valid=_computes_xor,
    shape=(4,),
    advice=_ONE_INEQUALITY_A_ROW,
    remark="The new feature is the gate OR, so you have built XOR from two layers of threshold units.",
)
