"""Checks for lesson 1, on basis expansion."""

from collections.abc import Iterator
from itertools import product
from math import comb

import numpy as np

from .._numerics.validation import Array
from ..features import polynomial_features
from ._check import Check, Inputs
from ._draw import numbers
from ._features import separates, spans


def _inputs_and_degrees(rng: np.random.Generator) -> Iterator[Inputs]:
    yield {"x": np.array([2.0, 3, -1]), "degree": 3}
    yield {"x": np.array([0.5, 0, -2, 4]), "degree": 1}
    for n, degree in [(1, 5), (2, 0), (3, 2), (6, 12)]:
        yield {"x": numbers(rng, n, step=0.25, reach=2), "degree": degree}


def _powers(x: Array, degree: int) -> Array:
    return x[:, None] ** np.arange(degree + 1)


polynomial_map = Check(
    inputs=_inputs_and_degrees,
    right=_powers,
    forbidden=[polynomial_features],
    mistakes={
        "The bias column is missing. Start from the power 0.": lambda x, M: _powers(x, M)[:, 1:],
        "The highest power is missing: range(degree) stops at degree - 1.": lambda x, M: _powers(x, M - 1),
        "Your matrix is transposed. Φ has one row for each point.": lambda x, M: _powers(x, M).T,
        "The columns are in reverse order; the ones come first.": lambda x, M: _powers(x, M)[:, ::-1],
        "You multiplied by j; a power is x**j.": lambda x, M: np.outer(x, np.arange(M + 1)),
        "The columns were joined end to end; try np.column_stack.": lambda x, M: _powers(x, M).T.ravel(),
        "This is always a cubic; it should follow `degree`.": lambda x, M: _powers(x, 3),
    },
    remark="One row for each point, and M + 1 columns.",
)


def _points_near_the_road(rng: np.random.Generator) -> Iterator[Inputs]:
    for n, reach in [(200, 3), (301, 5)]:
        along, across = rng.uniform(-reach, reach, (2, n))
        across[::2] = rng.uniform(-1.3, 1.3, len(across[::2]))  # many points near the road's edges
        X = np.column_stack([along + across / 2, along - across / 2]).round(2)
        distance_to_edge = np.abs(np.abs(X[:, 0] - X[:, 1]) - 1)
        yield {"X": X[distance_to_edge > 0.03]}


def _finds_the_road(Phi: Array, X: Array) -> str:
    if not 1 <= Phi.shape[1] <= 3:
        return f"You have {Phi.shape[1]} columns, and may have one to three."
    y = np.abs(X[:, 0] - X[:, 1]) > 1
    if separates(Phi, y):
        return ""
    quadratic = polynomial_features(X, 2)  # 1, x₁, x₂, x₁², x₁x₂, x₂²
    linear = quadratic[:, :3]
    without_cross_term = np.delete(quadratic, 4, axis=1)
    total = X.sum(axis=1)
    along_the_road = np.column_stack([polynomial_features(total, 2), np.abs(total)])
    if separates(np.column_stack([np.ones(len(X)), Phi]), y):
        fact = "With a bias column of ones they would, but that column counts as one of your three."
    elif spans(linear, Phi):
        fact = "They are linear in x₁ and x₂, so the decision boundary is still one straight line."
    elif spans(without_cross_term, Phi):
        fact = "They have no cross term, and a diagonal road needs an interaction of the two inputs."
    elif spans(along_the_road, Phi):
        fact = "They follow the other diagonal: x₁ + x₂ runs along the road, and x₁ - x₂ across it."
    else:
        fact = "Look for a feature that is small on the road, and large on both sides of it."
    return f"No weights on these features separate the road from the rest. {fact}"


road = Check(
    inputs=_points_near_the_road,
    valid=_finds_the_road,
    shape=lambda X: (len(X), -1),
    remark="In your feature space, a linear decision boundary separates the road from both of its sides.",
)


def _sizes(rng: np.random.Generator) -> Iterator[Inputs]:
    """Small enough for an answer that lists every choice of powers, or of factors."""
    small = []
    for D, M in product(range(1, 13), range(13)):
        if (M + 1) ** D < 20_000 and (D + 1) ** M < 20_000:
            small.append((D, M))
    for D, M in [(4, 3), (2, 2), (3, 5), (1, 4), (6, 1), (5, 0), *rng.choice(small, 8).tolist()]:
        yield {"D": D, "M": M}


cross_terms = Check(
    inputs=_sizes,
    growing=[{"D": D, "M": 3} for D in [*range(7, 31), 40, 50, 65, 80, 100]],
    right=lambda D, M: comb(D + M, M) - 1 - D * M,
    tolerance=1e-9,
    mistakes={
        "This counts every monomial; subtract those that are not cross terms.": lambda D, M: comb(D + M, M),
        "The constant 1 is not a cross term; subtract it too.": lambda D, M: comb(D + M, M) - D * M,
        "You subtracted the constant once for each input; there is only one.": (
            lambda D, M: comb(D + M, M) - D * (M + 1)
        ),
        "Squares and higher powers of one input are not cross terms either.": (
            lambda D, M: comb(D + M, M) - 1 - D
        ),
        "These are the monomials that are not cross terms.": lambda D, M: 1 + D * M,
        "You counted degree M exactly; include the lower degrees.": lambda D, M: comb(D + M - 1, M) - D,
        "This counts only products of two inputs, each to the power 1.": lambda D, M: comb(D, 2),
    },
    remark="With many inputs, nearly every monomial is a cross term.",
)
