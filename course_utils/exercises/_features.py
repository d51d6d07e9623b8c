"""What the checks of designed feature maps share."""

import numpy as np

from .._numerics.validation import Array
from ..logistic import fit_logistic


def unit_columns(Phi: Array) -> Array:
    """Columns of size 1, so that a feature's units cannot decide the verdict."""
    size = np.abs(Phi).max(axis=0)
    return Phi / np.where(size > 0, size, 1)


def separates(Phi: Array, y: np.ndarray) -> bool:
    """Whether some weights classify every point. If any do, unpenalized logistic regression finds them."""
    Phi = unit_columns(Phi)
    return bool(np.all(fit_logistic(Phi, y).predict(Phi) == y))


def spans(basis: Array, columns: Array) -> bool:
    """Whether every one of the columns is a linear combination of those of the basis."""
    basis = unit_columns(basis)
    columns = unit_columns(columns)
    weights = np.linalg.lstsq(basis, columns)[0]
    return np.allclose(basis @ weights, columns, atol=1e-8)
