"""The target and the inputs that the workbench opens on. The student can change both."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..tables import Column
from . import _script
from ._problems import MAX_INDICATORS, MIN_ROWS, Source

_CLASSES = ["target", "label", "outcome", "survived", "class"]
_TARGETS = ["response", "result", "price", "sales", "salary", "y"]
_ID = re.compile(r"(.* )?(id|identifier|code|zip)|id .*|index|obs|row|row ?names|no|nr|number|unnamed.*|")
_TIME = re.compile(r"(.* )?(year|yr|month|mon|quarter|date)|day|week|hour")
CLEAR = 4  # standard errors


def first_guess(source: Source, sample: int) -> tuple[str, list[str]]:
    everything = list(source.columns.values())
    varied = [c for c in everything if len(c.labels) > 1 and c.kind != "text" and not _is_id(c)]
    # A faulty column is a last resort, so that its fault is shown when nothing else can be fitted.
    sound = [c for c in varied if not c.fault]
    pool = sound if len(sound) > 1 else varied or everything
    outcomes = [c for c in pool if not _is_time(c) and not _is_counter(c) and _filled(c) >= 0.5] or pool[-1:]
    file = source.origin.stem.lower() if isinstance(source.origin, Path) else None
    named = [c for word in _CLASSES for c in outcomes if _words(c) == word]
    named += [c for c in outcomes if _words(c) in [*_TARGETS, file]]
    # A table tends to end with its outcome. If it ends with something else, it tends to start with it.
    target = named[0] if named else outcomes[-1] if outcomes[-1] is everything[-1] else outcomes[0]
    if not named and len(target.labels) > 10 and not target.is_numeric:
        target = next((c for c in reversed(outcomes) if c.is_numeric), target)

    others = [
        c
        for c in (pool if varied else [])
        if c is not target and (c.is_numeric or c.fault or len(c.labels) <= MAX_INDICATORS / 2)
    ]
    others = [c for c in others if not _is_counter(c) or _is_time(c)] or others
    made: dict[str, Any] = {"np": np, "y": target.codes, "usable": target.codes >= 0}
    exec(_script.split(sample), made)
    others.sort(key=lambda c: -_relevance(c, target, made["train_rows"][: _script.MAX_ROWS]))
    # A picture needs an input with many values. A classifier's has room for a second.
    inputs = ([c for c in others if c.is_numeric and len(c.labels) >= MIN_ROWS] or others)[:1]
    if is_classified(target):
        inputs += [c for c in others if c not in inputs and not c.fault and _filled(c) >= 0.5][:1]
    return target.name, [c.name for c in inputs]


def is_classified(target: Column) -> bool:
    """Is classification the likelier task?"""
    if not target.is_numeric:
        return not target.fault
    may_be_coded = _words(target) in _CLASSES or target.name.startswith("column ")
    return len(target.labels) == 2 or (may_be_coded and target.repeats and len(target.labels) <= 10)


def _words(column: Column) -> str:
    """PassengerId and passenger_id both give "passenger id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", column.name))).lower()


def _is_id(column: Column) -> bool:
    is_whole = not column.is_numeric or all(float(label).is_integer() for label in column.labels)
    return is_whole and bool(_ID.fullmatch(_words(column)))


def _is_time(column: Column) -> bool:
    return column.kind == "date" or bool(_TIME.fullmatch(_words(column)))


def _is_counter(column: Column) -> bool:
    return column.is_numeric and bool(np.all(np.diff(column.values) == 1))


def _filled(column: Column) -> float:
    return float(np.mean(column.codes >= 0))


def _relevance(column: Column, target: Column, train: NDArray[np.intp]) -> float:
    """The training rows' correlation with the target, in standard errors, or 0 if it could be chance.

    Another sample holds out some of these rows. A column picked for its luck here would take that luck along.
    """
    rows = train[column.codes[train] >= 0]
    if column.fault or len(rows) < MIN_ROWS:
        return -1

    def directions(c: Column) -> np.ndarray:
        """Ranks, which no outlier can dominate, or indicator variables. Each is centered, with length 1."""
        ranks = np.unique(c.codes[rows], return_inverse=True)[1][:, None]
        Z = ranks if c.is_numeric else ranks == np.arange(min(ranks.max() + 1, MAX_INDICATORS))
        Z = Z - Z.mean(axis=0)
        return Z / np.maximum(np.linalg.norm(Z, axis=0), 1e-12)

    r = min(np.abs(directions(column).T @ directions(target)).max(), 0.999999)
    return z if (z := np.arctanh(r) * np.sqrt(len(rows) - 3)) > CLEAR else 0
