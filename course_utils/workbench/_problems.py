"""From a table and a choice of its columns to a fit, with an account of every row that is left out."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._numerics.validation import Array
from ..regression import rmse
from ..tables import DEFAULTS, Column, Sheet
from . import _script
from ._preview import name_rows, remarks

PENGUINS = Path(__file__).resolve().parent.parent / "data" / "penguins.csv"
MIN_ROWS, MAX_INPUTS, MAX_INDICATORS = 8, 30, 60


@dataclass(frozen=True, eq=False)
class Source:
    origin: Path | str  # a file, or the name of the variable that holds the table
    options: dict[str, Any]  # those of read_table
    sheet: Sheet
    columns: dict[str, Column]


@dataclass(frozen=True, eq=False)
class Result:
    train: NDArray[np.intp]
    held: NDArray[np.intp]
    score: Callable[..., Array]  # from X, G or both to ŷ or, for a classifier, z
    z: list[Array]  # the scores of the training rows, and of the held-out rows
    errors: list[float]  # training, held out, and the baseline's held out: RMSE, or the error rate


class Problem:
    def __init__(self, source: Source, inputs: list[str], target: str, classes: _script.Classes):
        self.source, self.target, self.classes = source, source.columns[target], classes
        chosen = [source.columns[name] for name in inputs]
        self.numeric = [column for column in chosen if column.kind != "category"]
        categorical = [column for column in chosen if column.kind == "category"]
        self.inputs = self.numeric + categorical
        for column in [self.target] * (not classes) + self.numeric:
            _check_numbers(column, source.sheet)
        if not 1 <= len(inputs) <= MAX_INPUTS:
            raise ValueError(f"Pick 1 to {MAX_INPUTS} inputs, other than the target.")
        if (count := sum(len(column.labels) for column in categorical)) > MAX_INDICATORS:
            raise ValueError(
                f"One-hot encoding of these inputs needs {count} features, and the limit is "
                f"{MAX_INDICATORS}. Pick inputs with fewer categories."
            )
        self._select = _script.select(self.numeric, categorical, self.target, classes)
        self._variables: dict[str, Any] = {
            "np": np,
            "table": {n: c.values for n, c in source.columns.items()},
        }
        exec(self._select, self._variables)
        self._arrays = [name for name in "XG" if name in self._variables]
        self.y, self.usable = self._variables["y"], self._variables["usable"]
        self.X = np.column_stack([c.values for c in self.numeric] + [c.codes for c in categorical])  # to draw

        n, complete = self.usable.sum(), np.all([c.codes >= 0 for c in [*chosen, self.target]], axis=0)
        gaps = [source.sheet.rows[i] for i in np.flatnonzero(~complete)]
        said = [f"Using {n:,} of {len(self.y):,} rows."]
        said += [f"Dropped for missing values: {len(gaps):,}{f' ({name_rows(gaps)})' if gaps else ''}."]
        said += [f"Left out for having another label: {complete.sum() - n:,}."] * bool(complete.sum() > n)
        said += remarks(source.sheet, [*chosen, self.target])
        said += [f"One-hot encoded: {', '.join(c.name for c in categorical)}."] * bool(categorical)
        self.account = " ".join(said)
        if n < MIN_ROWS:
            raise ValueError(f"{self.account} It takes at least {MIN_ROWS} to fit some and hold some out.")
        # How the readout and the printed code both write an error: 12.5%, 59,320 or 3.142.
        self.error_format = ".1%" if classes else ",.0f" if 5000 < self.y[self.usable].std() < 1e12 else ".4g"

    def code(self, model: str, settings: dict[str, Any]) -> str:
        imports, split, fit = self._steps(model, settings)
        report = f'print(f"held out {{error:{self.error_format}}}")'
        return "\n".join([imports, self._reading(), self._select, "", split, fit, report, ""])

    def run(self, model: str, **settings: Any) -> Result:
        """Run the printed code, on the table that has been read already."""
        (imports, split, fit), made = self._steps(model, settings), dict(self._variables)
        exec(f"{imports}\n{split}", made)
        y, train, held = self.y, made["train_rows"], made["held_rows"]
        if not len(train) or not len(held):
            raise ValueError("The training rows or the held-out rows all lack a value. Try another sample.")
        if self.classes and np.ptp(y[train]) == 0:
            raise ValueError("The training rows are all of one class. Try another sample, or other labels.")
        exec(fit, made)
        fitted = made["fit"].decision_function if self.classes else made["fit"].predict

        def score(*arrays: NDArray) -> Array:
            return fitted(made["feature_map"](*arrays))

        def error(rows: NDArray[np.intp], z: Array) -> float:
            return float(np.mean((z >= 0) != (y[rows] > 0))) if self.classes else rmse(y[rows], z)

        z = [fitted(made["Phi"]), score(*(made[name][held] for name in self._arrays))]
        baseline = np.full(len(held), y[train].mean())  # for labels of ±1, its sign is the majority class
        return Result(train, held, score, z, [error(train, z[0]), made["error"], error(held, baseline)])

    def _steps(self, model: str, settings: dict[str, Any]) -> tuple[str, str, str]:
        most = _script.MAX_CLASSIFIED if self.classes else _script.MAX_ROWS
        split, fit = _script.split(settings["sample"]), _script.fit(self._arrays, model, settings)
        if min(self.usable.sum(), len(self.y) - len(self.y) // 4) > most:
            split += "\n" + _script.subsample(most)
        return _script.imports(fit), split, fit

    def _reading(self) -> str:
        source, origin = self.source, self.source.origin
        options = source.options | {
            "types": {c.name: c.asked for c in [*self.inputs, self.target] if c.asked and not c.fault},
            "text": [column.name for column in source.columns.values() if column.fault],
            "summary": source.options["summary"] if source.sheet.summaries else DEFAULTS["summary"],
        }
        keywords = "".join(f", {k}={v!r}" for k, v in options.items() if v not in (DEFAULTS[k], [], {}))
        if origin == PENGUINS:
            path = 'files("course_utils") / "data" / "penguins.csv"'
            return f"from importlib.resources import files\n\ntable = read_table({path}{keywords})"
        return f"\ntable = read_table({repr(str(origin)) if isinstance(origin, Path) else origin}{keywords})"


def _check_numbers(column: Column, sheet: Sheet) -> None:
    if column.fault:
        raise ValueError(column.fault)
    if not column.is_numeric:
        why = f"With {len(column.labels):,} different values, the column is no category either."
        why = "Regression needs a numeric target." if column.repeats else why
        raise ValueError(f"{column.why_text(sheet)} {why} Pick another column.")
    size = np.abs(column.values)
    if np.any((size > 1e100) | ((size > 0) & (size < 1e-100))):
        raise ValueError(f'Column "{column.name}" has a size outside 1e-100 to 1e100. Change its unit.')
