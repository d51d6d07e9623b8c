"""A mistake that the hard and the soft margin share."""

import numpy as np

from .._numerics.validation import Array
from ..svm import fit_svm


def fit_with_penalized_bias(X: Array, y: Array, C: float | None = None) -> Array:
    """Make b the weight of a dummy feature. Mirroring every point leaves the SVM's own bias no use."""
    Phi = np.column_stack([X, np.ones(len(X))])
    halved_C = None if C is None else C / 2  # each point's slack now counts twice
    return fit_svm(np.vstack([Phi, -Phi]), np.append(y, -y), halved_C).w
