"""Find out which rows of a lab's data the student has put in each set."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..._numerics.validation import Array
from ._checkpoints import Fault, numbers


@dataclass(frozen=True)
class Rows:
    X: Array
    y: Array

    def __len__(self) -> int:
        return len(self.y)

    def take(self, chosen: Any) -> "Rows":
        return Rows(self.X[chosen], self.y[chosen])

    def places_of(self, X: Array) -> list[int]:
        """Where those of the rows of X that are among these rows lie. float32 will do for them."""
        place_of = {row.tobytes(): place for place, row in enumerate(self.X.astype(np.float32))}
        keys = [row.tobytes() for row in X.astype(np.float32)]
        return [place_of[key] for key in keys if key in place_of]

    def count_shared(self, other: "Rows") -> int:
        return len(self.places_of(other.X))

    def standardize(self, X: Array) -> Array:
        """With the means and standard deviations of these rows."""
        return (X - self.X.mean(axis=0)) / self.X.std(axis=0)


def find_rows(data: Rows, X: Any, y: Any, suffix: str) -> Rows:
    """The rows of `data` that the student's X_suffix and y_suffix hold."""
    X_name, y_name = f"X_{suffix}", f"y_{suffix}"
    X = numbers(X_name, X, (-1, data.X.shape[1]))
    y = numbers(y_name, y, (len(X),))
    places = data.places_of(X)
    if len(places) < len(X):
        raise Fault(
            f"`{X_name}` has rows that are not in the data. Keep its columns, and their units, as they were "
            "loaded. If you standardize, give the result another name."
        )
    if len(set(places)) < len(places):
        raise Fault(
            f"`{X_name}` has some rows more than once. Shuffle the row numbers with `rng.permutation`: "
            "`rng.choice` and `rng.integers` draw with replacement."
        )
    found = data.take(places)
    if not np.isin(y.astype(np.float32), data.y.astype(np.float32)).all():
        raise Fault(f"`{y_name}` has values that are not in `y`. Keep the targets as they were loaded.")
    if not np.allclose(y, found.y):
        raise Fault(
            f"`{y_name}` does not go with `{X_name}`, row by row. Shuffle one list of row numbers, and use "
            "it for both X and y."
        )
    return found


def find_split(data: Rows, X_train: Any, y_train: Any, X_val: Any, y_val: Any) -> tuple[Rows, Rows]:
    """The training set and the validation set. They need not use every row."""
    if getattr(y_train, "shape", ())[1:] == data.X.shape[1:]:
        raise Fault(
            "`y_train` holds rows of `X`. If you used `train_test_split`, it returns X_train, X_val, "
            "y_train, y_val, in that order."
        )
    train = find_rows(data, X_train, y_train, "train")
    validation = find_rows(data, X_val, y_val, "val")
    shared = train.count_shared(validation)
    if shared:
        raise Fault(
            f"The two sets share {shared} of their rows, so the validation error would be partly a training "
            "error. Shuffle once, and cut that one list in two."
        )
    if len(train) < len(data) / 2:
        raise Fault(f"Only {len(train)} of the {len(data)} rows are for training. Train on at least half.")
    if len(validation) < len(data) / 10:
        raise Fault(
            f"With only {len(validation)} validation rows, luck would choose your model. Use at least "
            f"{len(data) // 10}."
        )
    if np.ptp(data.places_of(validation.X)) < len(validation):
        raise Fault(
            "Your validation rows are one block of the table, whose order is not random. So they are unlike "
            "the training rows, and unlike the held-back rows. Shuffle first."
        )
    return train, validation
