"""Turn what a caller passes into clean arrays, or say what is wrong with it."""

from datetime import date, time, timedelta
from math import isnan
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
TIMES = (np.datetime64, np.timedelta64, date, time, timedelta)  # pandas' types derive from the last three


class RoundingError(ValueError):
    """The input is valid, but float64 cannot give its answer."""


def as_floats(values: ArrayLike, name: str) -> Array:
    """A float64 copy, in the shape given. Arithmetic in the caller's own type could wrap around."""
    _refuse_containers(values, name)
    try:
        array = np.asarray(values)
        if not _holds_times(array):
            return _convert(array)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold real numbers, in rows of equal length: {error}") from None
    # NumPy would count days for one array and nanoseconds for the next, and read NaT as -9e18.
    raise ValueError(
        f"{name} holds dates or durations, which have no one value as numbers. Choose a start and a unit, "
        "and use them both to fit and to predict: (dates - np.datetime64('2020-01-01')) / "
        "np.timedelta64(1, 'D') counts days, and so does durations / np.timedelta64(1, 'D')."
    )


def as_numbers(values: ArrayLike, name: str) -> Array:
    """Finite floats, in the shape given."""
    array = as_floats(values, name)
    if not np.isfinite(array).all():
        row = _first_row(~np.isfinite(array))
        raise ValueError(f"{name} has a NaN or infinite value in row {row}; remove or fill in that row.")
    return array


def as_matrix(X: ArrayLike, name: str = "X", columns: int | None = None) -> Array:
    """Shape (N, D), one row for each point. A 1-D input is one feature."""
    X = as_numbers(X, name)
    if X.ndim > 2:
        raise ValueError(f"{name} has shape {X.shape}; it needs one row for each point.")
    if X.size == 0:
        raise ValueError(f"{name} is empty; it needs at least one point and one feature.")
    X = X if X.ndim == 2 else X.reshape(-1, 1)
    if columns is not None and X.shape[1] != columns:
        raise ValueError(
            f"{name} has {X.shape[1]} feature(s) in each row where {columns} are needed. "
            "Give one row for each point; a single point is [[...]]."
        )
    return X


def as_vector(y: ArrayLike, length: int | None = None, name: str = "y") -> Array:
    """Shape (length,). A single column is accepted."""
    y = as_matrix(y, name, columns=1)[:, 0]
    if length is not None and len(y) != length:
        raise ValueError(f"The lengths do not match: {name} has {len(y)} values where {length} are needed.")
    return y


def as_signs(y: ArrayLike, length: int) -> tuple[Array, NDArray]:
    """Labels as -1 and +1, and the caller's own [negative, positive] labels, in sorted order."""
    _refuse_containers(y, "y")
    labels = np.asarray(y, dtype=object)
    is_text = [isinstance(label, str) for label in labels.flat]
    if any(is_text):
        _refuse_blank_labels(labels)
        if not all(is_text):
            raise ValueError("y mixes text with other values; write every label in the same way.")
        as_vector(np.zeros(labels.shape), length)  # checks the shape
    else:
        as_vector(y, length)  # checks the shape and the values
    classes, index = np.unique(np.ravel(np.asarray(y)), return_inverse=True)
    if len(classes) == 1:
        raise ValueError("y has one class only; a classifier needs points of both.")
    if len(classes) > 2:
        raise ValueError(f"y has {len(classes)} classes; choose two classes, or one against the rest.")
    return 2.0 * index - 1, classes


def threshold(z: Array, classes: NDArray) -> NDArray:
    """The label of each score. A tie is positive."""
    return classes[(z >= 0).astype(int)]


def as_count(value: float, name: str, least: int = 0) -> int:
    if not (_is_whole(value) and value >= least):
        raise ValueError(f"{name} must be a whole number, {least} or more, and not negative; got {value!r}.")
    return int(value)


def as_positive(value: float, name: str) -> float:
    if not (_is_real(value) and 0 < value < np.inf):
        raise ValueError(f"{name} must be a positive, finite number; got {value!r}.")
    return float(value)


def as_penalties(lam: float, n_weights: int, penalize_bias: bool) -> Array:
    """The regularization strength of each weight: λ, or 0 for a bias that is not penalized."""
    if not (_is_real(lam) and 0 <= lam < np.inf):
        raise ValueError(f"lam (λ) must be a finite number that is not negative; got {lam!r}.")
    penalties = np.full(n_weights, float(lam))
    if not penalize_bias:
        penalties[0] = 0
    return penalties


def _is_real(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, TIMES)  # NumPy calls a duration an integer


def _is_whole(value: float) -> bool:
    if not _is_real(value):
        return False
    return isinstance(value, Integral) or float(value).is_integer()


def _holds_times(array: NDArray) -> bool:
    types = set(map(type, array.flat)) if array.dtype == object else {array.dtype.type}
    return any(issubclass(kind, TIMES) for kind in types)


def _convert(array: NDArray) -> Array:
    if array.dtype.kind == "c":
        return array.astype(float, casting="same_kind")  # raises, and does not drop the imaginary parts
    if array.dtype == object:
        array = np.where(_missing(array), np.nan, array)
    return array.astype(float)


def _refuse_blank_labels(labels: NDArray) -> None:
    blank = _missing(labels)
    if not blank.any():  # pandas' NA cannot be compared with text
        blank = labels == ""
    if blank.any():
        raise ValueError(f"y has no label in row {_first_row(blank)}; remove or fill in that row.")


def _refuse_containers(values: object, name: str) -> None:
    """np.asarray takes a sparse matrix for one object. It drops a mask, and a hidden -999 would be fitted."""
    if hasattr(values, "nnz"):
        raise ValueError(f"{name} is a sparse matrix, and a dense one is needed: call its .toarray() first.")
    row = _first_masked_row(values)
    if row is not None:
        raise ValueError(f"{name} has a masked value in row {row}; remove or fill in that row.")


def _first_masked_row(values: object) -> int | None:
    if isinstance(values, np.ma.MaskedArray):
        if values.dtype.names is None and values.mask.any():
            return _first_row(np.asarray(values.mask))
    elif isinstance(values, list | tuple):
        for n, row in enumerate(values):
            if isinstance(row, np.ma.MaskedArray) and np.ma.is_masked(row):
                return n
    return None


def _missing(objects: NDArray) -> NDArray[np.bool_]:
    found = [_is_missing(item) for item in objects.flat]
    return np.array(found, dtype=bool).reshape(objects.shape)


def _is_missing(item: object) -> bool:
    """A None, a NaN or pandas' NA, which is known by name so that pandas is not imported."""
    if isinstance(item, float):
        return isnan(item)
    return item is None or type(item).__name__ == "NAType"


def _first_row(where: NDArray[np.bool_]) -> int:
    return int(np.argwhere(np.atleast_1d(where))[0, 0])
