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
MIN_ROWS = 8
MAX_INPUTS = 30
MAX_INDICATORS = 60


@dataclass(frozen=True, eq=False)
class Source:
    """A table that has been read."""

    origin: Path | str  # a file, or the name of the variable that holds the table
    options: dict[str, Any]  # those of read_table
    sheet: Sheet
    columns: dict[str, Column]


@dataclass(frozen=True, eq=False)
class Result:
    """One fit."""

    train: NDArray[np.intp]
    held: NDArray[np.intp]
    score: Callable[..., Array]  # from X, G or both to ŷ or, for a classifier, z
    z: list[Array]  # the scores of the training rows, and of the held-out rows
    errors: list[float]  # training, held out, and the baseline's held out: RMSE, or the error rate


class Problem:
    """Some inputs and a target, checked and ready to fit. `classes` is None for regression."""

    def __init__(self, source: Source, inputs: list[str], target: str, classes: _script.Classes):
        self.source = source
        self.target = source.columns[target]
        self.classes = classes
        chosen = [source.columns[name] for name in inputs]
        self.numeric = [column for column in chosen if column.kind != "category"]
        self.categorical = [column for column in chosen if column.kind == "category"]
        self.inputs = self.numeric + self.categorical
        self._check_columns()

        self._selection = _script.select(self.numeric, self.categorical, self.target, classes)
        table = {name: column.values for name, column in source.columns.items()}
        self._variables: dict[str, Any] = {"np": np, "table": table}
        exec(self._selection, self._variables)
        self._arrays: list[str] = [name for name in ("X", "G") if name in self._variables]
        self.y = self._variables["y"]
        self.usable = self._variables["usable"]
        # The inputs as they are drawn, with a category at its position among the labels.
        self.X = np.column_stack(
            [column.values if column.is_numeric else column.codes for column in self.inputs]
        )

        self.account = self._account(chosen)
        if self.usable.sum() < MIN_ROWS:
            raise ValueError(f"{self.account} It takes at least {MIN_ROWS} to fit some and hold some out.")

    @property
    def error_format(self) -> str:
        """How the readout and the printed code both write an error: 12.5%, 59,320 or 3.142."""
        if self.classes:
            return ".1%"
        return ",.0f" if 5000 < self.y[self.usable].std() < 1e12 else ".4g"

    def code(self, model: str, settings: dict[str, Any]) -> str:
        imports, split, fit = self._steps(model, settings)
        report = f'print(f"held out {{error:{self.error_format}}}")'
        return "\n".join([imports, self._reading(), self._selection, "", split, fit, report, ""])

    def run(self, model: str, **settings: Any) -> Result:
        """Run the printed code, on the table that has been read already."""
        imports, split, fit = self._steps(model, settings)
        variables = dict(self._variables)
        exec(f"{imports}\n{split}", variables)
        train, held = variables["train_rows"], variables["held_rows"]
        if len(train) == 0 or len(held) == 0:
            raise ValueError("The training rows or the held-out rows all lack a value. Try another sample.")
        if self.classes and np.ptp(self.y[train]) == 0:
            raise ValueError("The training rows are all of one class. Try another sample, or other labels.")
        exec(fit, variables)
        score_features = variables["fit"].decision_function if self.classes else variables["fit"].predict

        def score(*arrays: NDArray) -> Array:
            return score_features(variables["feature_map"](*arrays))

        z_train = score_features(variables["Phi"])
        z_held = score(*[variables[name][held] for name in self._arrays])
        baseline = np.full(len(held), self.y[train].mean())  # for labels of ±1, its sign is the majority's
        errors = [self._error(train, z_train), variables["error"], self._error(held, baseline)]
        return Result(train, held, score, [z_train, z_held], errors)

    def _check_columns(self) -> None:
        if not self.classes:
            _check_numbers(self.target, self.source.sheet)
        for column in self.numeric:
            _check_numbers(column, self.source.sheet)
        if not 1 <= len(self.inputs) <= MAX_INPUTS:
            raise ValueError(f"Pick 1 to {MAX_INPUTS} inputs, other than the target.")
        n_indicators = sum(len(column.labels) for column in self.categorical)
        if n_indicators > MAX_INDICATORS:
            raise ValueError(
                f"One-hot encoding of these inputs needs {n_indicators} features, and the limit is "
                f"{MAX_INDICATORS}. Pick inputs with fewer categories."
            )

    def _account(self, inputs: list[Column]) -> str:
        """How many rows are used, and what became of the others."""
        sheet = self.source.sheet
        columns = [*inputs, self.target]
        is_complete = np.all([column.codes >= 0 for column in columns], axis=0)
        incomplete = [sheet.rows[i] for i in np.flatnonzero(~is_complete)]
        n_used = self.usable.sum()
        n_other_labels = is_complete.sum() - n_used

        sentences = [f"Using {n_used:,} of {len(self.y):,} rows."]
        which = f" ({name_rows(incomplete)})" if incomplete else ""
        sentences.append(f"Dropped for missing values: {len(incomplete):,}{which}.")
        if n_other_labels > 0:
            sentences.append(f"Left out for having another label: {n_other_labels:,}.")
        sentences += remarks(sheet, columns)
        if self.categorical:
            names = ", ".join(column.name for column in self.categorical)
            sentences.append(f"One-hot encoded: {names}.")
        return " ".join(sentences)

    def _error(self, rows: NDArray[np.intp], z: Array) -> float:
        if self.classes:
            return float(np.mean((z >= 0) != (self.y[rows] > 0)))
        return rmse(self.y[rows], z)

    def _steps(self, model: str, settings: dict[str, Any]) -> tuple[str, str, str]:
        """The code that imports, the code that splits the rows, and the code that fits."""
        split = _script.split(settings["sample"])
        limit = _script.MAX_CLASSIFIED if self.classes else _script.MAX_ROWS
        most_training_rows = min(self.usable.sum(), len(self.y) - len(self.y) // 4)
        if most_training_rows > limit:
            split += "\n" + _script.subsample(limit)
        fit = _script.fit(self._arrays, model, settings)
        return _script.imports(fit), split, fit

    def _reading(self) -> str:
        """The code that reads the table."""
        origin = self.source.origin
        keywords = "".join(f", {name}={value!r}" for name, value in self._needed_options().items())
        if origin == PENGUINS:
            path = 'files("course_utils") / "data" / "penguins.csv"'
            return f"from importlib.resources import files\n\ntable = read_table({path}{keywords})"
        argument = repr(str(origin)) if isinstance(origin, Path) else origin
        return f"\ntable = read_table({argument}{keywords})"

    def _needed_options(self) -> dict[str, Any]:
        """The options of read_table that make a difference to this fit."""
        options = dict(self.source.options)
        used = [*self.inputs, self.target]
        options["types"] = {column.name: column.asked for column in used if column.asked and not column.fault}
        options["text"] = [column.name for column in self.source.columns.values() if column.fault]
        if not self.source.sheet.summaries:
            del options["summary"]
        return {name: value for name, value in options.items() if value not in (DEFAULTS[name], [], {})}


def _check_numbers(column: Column, sheet: Sheet) -> None:
    if column.fault:
        raise ValueError(column.fault)
    if not column.is_numeric:
        if column.repeats:
            why = "Regression needs a numeric target."
        else:
            why = f"With {len(column.labels):,} different values, the column is no category either."
        raise ValueError(f"{column.why_text(sheet)} {why} Pick another column.")
    size = np.abs(column.values)
    if np.any((size > 1e100) | ((size > 0) & (size < 1e-100))):
        raise ValueError(f'Column "{column.name}" has a size outside 1e-100 to 1e100. Change its unit.')
