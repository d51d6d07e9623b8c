"""Recognize a polynomial kernel by its values, and give the features that it stands for.

In grams and millimeters, the large terms of such a kernel's Gram matrix drown the small ones. Its features
keep them apart.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from math import factorial, perm, sqrt

import numpy as np

from ._numerics.linalg import column_sizes
from ._numerics.validation import Array
from .features import count_monomials, monomials, polynomial_features

MAX_DEGREE = 20
MAX_FEATURES = 5000


@dataclass(frozen=True)
class KernelFeatures:
    """The φ with φ(a)ᵀφ(b) = (c + γ aᵀb)^degree."""

    c: float
    gamma: float
    degree: int

    def __call__(self, X: Array) -> Array:
        coefficients = [self._coefficient(term) for term in monomials(X.shape[1], self.degree)]
        return polynomial_features(sqrt(self.gamma) * X, self.degree) * np.sqrt(coefficients)

    def matches(self, K: Array, inner_products: Array, precision: float) -> bool:
        """Whether K holds this kernel's values, up to rounding."""
        expected = (self.c + self.gamma * inner_products) ** self.degree
        size = (self.c + self.gamma * np.diag(inner_products)) ** (self.degree / 2)
        return not np.any(np.abs(K - expected) > 1000 * precision * np.outer(size, size))

    def _coefficient(self, term: tuple[int, ...]) -> float:
        """That of one monomial, when the power is multiplied out."""
        n_ways = perm(self.degree, len(term))
        for power in Counter(term).values():
            n_ways //= factorial(power)
        return n_ways * self.c ** (self.degree - len(term))


def find_features(gram: Callable[[Array, Array], Array], X: Array, K: Array) -> KernelFeatures | None:
    """φ, if the kernel is (c + γ aᵀb)^degree. Its values tell, since a lambda would hide its name."""
    # Large units drown the small terms of K, so 0 and a few points of size 1 are tried as well.
    small = np.vstack([np.zeros(X.shape[1]), X[:20] / column_sizes(X)])
    try:
        with np.errstate(all="ignore"):
            K_small = gram(small, small)
    except Exception:  # a kernel that is defined only on the data is not a polynomial
        return None
    inner, inner_small = X @ X.T, small @ small.T
    largest_value = float(max(K.max(), K_small.max()))
    largest_inner = float(max(inner.max(), inner_small.max()))
    precision = float(np.finfo(K.dtype).eps)

    for degree in range(1, MAX_DEGREE + 1):
        if degree > 1 and count_monomials(X.shape[1], degree) > MAX_FEATURES:
            break
        # The kernel's value at 0 gives c, and then its largest value gives γ.
        c = abs(float(K_small[0, 0])) ** (1 / degree)
        rise = largest_value ** (1 / degree) - c
        if rise <= 1e-3 * c:  # over so short a range, any kernel looks linear
            continue
        phi = KernelFeatures(c, rise / (largest_inner or 1), degree)
        if phi.matches(K_small, inner_small, precision) and phi.matches(K, inner, precision):
            return phi
    return None
