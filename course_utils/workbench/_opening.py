"""The target and the inputs that the workbench opens on. The student can change both."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._numerics.validation import Array
from ..tables import Column
from . import _script
from ._problems import MAX_INDICATORS, MIN_ROWS, Source

_CLASS_NAMES = ["target", "label", "outcome", "survived", "class"]  # the likeliest first
_TARGET_NAMES = ["response", "result", "price", "sales", "salary", "y"]
_ID_NAME = re.compile(
    r"(.* )?(id|identifier|code|zip)|id .*"  # passenger id, zip code, id number
    r"|index|obs|row|row ?names|no|nr|number"
    r"|unnamed.*|"  # a saved index, or a name with no letters or digits, such as #
)
_TIME_NAME = re.compile(r"(.* )?(year|yr|month|mon|quarter|date)|day|week|hour")
CLEAR_CORRELATION = 4  # standard errors


def first_guess(source: Source, sample: int) -> tuple[str, list[str]]:
    """The names of the target and of the inputs."""
    columns = list(source.columns.values())
    informative = [column for column in columns if _is_informative(column)]
    # A faulty column is a last resort, so that its fault is shown when nothing else can be fitted.
    sound = [column for column in informative if not column.fault]
    candidates = sound if len(sound) > 1 else informative

    target = _choose_target(candidates or columns, source)
    others = [column for column in candidates if column is not target]
    inputs = _choose_inputs(others, target, sample)
    return target.name, [column.name for column in inputs]


def is_classified(target: Column) -> bool:
    """Is classification the likelier task?"""
    if not target.is_numeric:
        return not target.fault
    if len(target.labels) == 2:
        return True
    may_be_coded = _words(target) in _CLASS_NAMES or target.name.startswith("column ")
    return may_be_coded and target.repeats and len(target.labels) <= 10


def _choose_target(candidates: list[Column], source: Source) -> Column:
    outcomes = [column for column in candidates if _may_be_outcome(column)]
    if not outcomes:
        return candidates[-1]
    named = _named_like_a_target(outcomes, source)
    if named is not None:
        return named

    # A table tends to end with its outcome. If it ends with something else, it tends to start with it.
    last_column = list(source.columns.values())[-1]
    target = last_column if last_column in outcomes else outcomes[0]
    numeric = [column for column in outcomes if column.is_numeric]
    has_too_many_classes = not target.is_numeric and len(target.labels) > 10
    return numeric[-1] if has_too_many_classes and numeric else target


def _named_like_a_target(columns: list[Column], source: Source) -> Column | None:
    for name in _CLASS_NAMES:
        for column in columns:
            if _words(column) == name:
                return column
    names = list(_TARGET_NAMES)
    if isinstance(source.origin, Path):
        names.append(source.origin.stem.lower())  # as the column mpg is in mpg.csv
    return next((column for column in columns if _words(column) in names), None)


def _choose_inputs(candidates: list[Column], target: Column, sample: int) -> list[Column]:
    usable = [column for column in candidates if not _has_too_many_categories(column)]
    without_counters = [column for column in usable if _is_time(column) or not _is_counter(column)]
    train = _training_rows(target, sample)
    ranked = sorted(without_counters or usable, key=lambda column: -_relevance(column, target, train))
    if not ranked:
        return []

    # A picture needs an input with many values. A classifier's has room for a second.
    continuous = [column for column in ranked if column.is_numeric and len(column.labels) >= MIN_ROWS]
    first = continuous[0] if continuous else ranked[0]
    if is_classified(target):
        for second in ranked:
            if second is not first and not second.fault and _is_mostly_filled(second):
                return [first, second]
    return [first]


def _training_rows(target: Column, sample: int) -> NDArray[np.intp]:
    """Those of the fit that will be shown, from the very code that splits them there."""
    variables: dict[str, Any] = {"np": np, "y": target.codes, "usable": target.codes >= 0}
    exec(_script.split(sample), variables)
    return variables["train_rows"][: _script.MAX_ROWS]


def _words(column: Column) -> str:
    """PassengerId and passenger_id both give "passenger id"."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", column.name)
    return " ".join(re.findall(r"[^\W_]+", spaced)).lower()


def _is_informative(column: Column) -> bool:
    return len(column.labels) > 1 and column.kind != "text" and not _is_id(column)


def _may_be_outcome(column: Column) -> bool:
    return _is_mostly_filled(column) and not _is_time(column) and not _is_counter(column)


def _has_too_many_categories(column: Column) -> bool:
    is_categorical = not column.is_numeric and not column.fault
    return is_categorical and len(column.labels) > MAX_INDICATORS / 2


def _is_id(column: Column) -> bool:
    if not _ID_NAME.fullmatch(_words(column)):
        return False
    return not column.is_numeric or all(float(label).is_integer() for label in column.labels)


def _is_time(column: Column) -> bool:
    return column.kind == "date" or bool(_TIME_NAME.fullmatch(_words(column)))


def _is_counter(column: Column) -> bool:
    return column.is_numeric and bool(np.all(np.diff(column.values) == 1))


def _is_mostly_filled(column: Column) -> bool:
    return bool(np.mean(column.codes >= 0) >= 0.5)


def _relevance(column: Column, target: Column, train: NDArray[np.intp]) -> float:
    """The training rows' correlation with the target, in standard errors, or 0 if it could be chance.

    Another sample holds out some of these rows. A column picked for its luck here would take that luck along.
    """
    rows = train[column.codes[train] >= 0]
    if column.fault or len(rows) < MIN_ROWS:
        return -1
    correlations = _directions(column, rows).T @ _directions(target, rows)
    r = min(np.abs(correlations).max(), 0.999999)
    standard_errors = np.arctanh(r) * np.sqrt(len(rows) - 3)  # Fisher's transformation
    return standard_errors if standard_errors > CLEAR_CORRELATION else 0


def _directions(column: Column, rows: NDArray[np.intp]) -> Array:
    """Ranks, which no outlier can dominate, or indicator variables. Each is centered, with length 1."""
    distinct, ranks = np.unique(column.codes[rows], return_inverse=True)
    Z: NDArray = ranks[:, None]
    if not column.is_numeric:
        Z = np.arange(min(len(distinct), MAX_INDICATORS)) == Z
    Z = Z - Z.mean(axis=0)
    return Z / np.maximum(np.linalg.norm(Z, axis=0), 1e-12)
