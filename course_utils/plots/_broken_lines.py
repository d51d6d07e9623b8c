"""Many curves as one line, which matplotlib draws much faster. It lifts the pen at each NaN."""

from collections.abc import Sequence

import numpy as np


def joined(curves: Sequence[np.ndarray]) -> np.ndarray:
    """Curves of shape (K, 2) or (K, 3) one after another, each followed by a row of NaN."""
    gap = np.full((1, curves[0].shape[1]), np.nan)
    parts = []
    for curve in curves:
        parts += [curve, gap]
    return np.vstack(parts)


def joined_columns(x: np.ndarray, Y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The coordinates of one line that plots each column of Y (N, S) against x (N,)."""
    count = Y.shape[1]
    xs = np.tile(np.append(x, np.nan), count)
    ys = np.vstack([Y, np.full(count, np.nan)]).T.ravel()
    return xs, ys
