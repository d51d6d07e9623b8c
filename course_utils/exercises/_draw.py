"""Random inputs with few digits, so that a student can work a failed trial by hand."""

import numpy as np
from numpy.typing import NDArray

from .._numerics.validation import Array


def numbers(rng: np.random.Generator, *shape: int, step: float = 0.5, reach: float = 4) -> Array:
    """Multiples of `step` within ±reach. None is zero, which would hide the term that it multiplies."""
    multiples = rng.integers(1, round(reach / step) + 1, shape)
    return step * multiples * rng.choice([-1, 1], shape)


def zeros_and_ones(labels: NDArray[np.int64]) -> NDArray[np.int64]:
    """Labels of ±1 as labels of 0 and 1."""
    return (labels + 1) // 2


def signs(rng: np.random.Generator, n: int) -> NDArray[np.int64]:
    """n ≥ 2 labels of ±1, with both classes among them."""
    return rng.permutation(np.append([-1, 1], rng.choice([-1, 1], n - 2)))
