"""Turn columns of cells into numbers, dates or categories."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._numerics.validation import Array
from ._dates import day_numbers, is_date
from ._numerals import CODE, MISSING, UNKNOWN, is_number, mostly_numbers, readings, split_unit
from ._rows import BadCell, where
from ._sheets import Sheet

MAX_LABELS = 100
_NINES = re.compile(r"-9{2,5}(\.9+)?")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: NDArray  # floats, or text
    asked: str | None  # its entry in read_table's `types`
    unit: str
    fault: str  # why it stays text though it should not
    variants: dict[str, str]  # a label's less common spelling → the usual one

    @cached_property
    def labels(self) -> list[Any]:
        """The values that are not missing, in order."""
        if self.is_numeric:
            return np.unique(self.values[~np.isnan(self.values)]).tolist()
        found = sorted(map(str, set(self.values) - {""}))  # in a column of just EU and NA, NA is a label
        return [label for label in found if len(found) == 2 or label.lower() not in UNKNOWN]

    @cached_property
    def codes(self) -> NDArray[np.intp]:
        """Each value's position in `labels`, or -1 if it is missing."""
        place = {label: k for k, label in enumerate(self.labels)}
        return np.array([place.get(value, -1) for value in self.values.tolist()])

    @property
    def is_numeric(self) -> bool:
        return self.values.dtype != object

    @property
    def repeats(self) -> bool:
        """Do its values repeat as classes do? Those of names, ids and measurements do not."""
        return len(self.labels) <= min(MAX_LABELS, max(2, np.sum(self.codes >= 0) / 2))

    @property
    def kind(self) -> str:
        if self.fault:
            return "unclear"
        if not self.labels:
            return "empty"
        if self.is_numeric:
            return "date" if self.asked == "date" else "number"
        return "category" if self.repeats else "text"

    @property
    def title(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit and self.unit not in self.name else self.name

    def why_text(self, sheet: Sheet) -> str:
        """The first cell that keeps this column from being numbers, and the reason."""
        for i, cell in enumerate(self.values):
            if CODE.fullmatch(cell):
                return f"{sheet.quote(self.name, i)} is taken for an id, by its leading zero or its length."
            if not is_number(cell) and cell.lower() not in MISSING:
                break
        return f"{sheet.quote(self.name, i)} is not a number."


def guess_types(sheet: Sheet) -> dict[str, str]:
    """The `types` that make the most of the columns which would stay text."""
    types = {}
    for name, cells in sheet.cells.items():
        sample = list(islice((cell for cell in cells if cell.lower() not in MISSING), 100))
        most = len(sample) / 2
        is_padded = {len(cell) for cell in cells if CODE.fullmatch(cell)} == {2}  # months, days and hours
        if sum(bool(split_unit(c)[1]) or (is_padded and c.isdigit() and len(c) < 3) for c in sample) > most:
            types[name] = "number"
        elif sum(map(is_date, sample)) > most:
            types[name] = "date"
        elif sum(map(is_number, sample)) < most and _variants(cells):
            types[name] = "category"
    return types


def convert(sheet: Sheet, options: dict[str, Any]) -> dict[str, Column]:
    text, types = options["text"], options["types"] or {}
    if unknown := [name for name in [*text, *types] if name not in sheet.cells]:
        raise ValueError(f"There is no column {unknown[0]!r}; there are {list(sheet.cells)}.")
    plain = {
        name: values
        for name, cells in sheet.cells.items()
        if not any(map(CODE.fullmatch, cells)) and mostly_numbers(values := readings(cells))
    }
    in_file, columns = set().union(*map(_shown_marks, plain.values())), {}
    for name, cells in sheet.cells.items():
        kind = None if name in text else types.get(name, "number" if name in plain else None)
        variants, unit, fault = _variants(cells) if kind == "category" else {}, "", ""
        column = np.array([variants.get(c, c) for c in cells], dtype=object)  # a string dtype pads each cell
        try:
            if kind == "date":
                column = day_numbers(cells, options["dayfirst"])
            elif kind == "number":
                values, unit = _amounts(cells) if name in types else (plain[name], "")
                # A column's own 1,5 settles its 1,234. Failing that, the other columns do, if they agree.
                marks = set(
                    options["decimal"] or _shown_marks(values) or (in_file if len(in_file) == 1 else "")
                )
                if not marks and "," in "".join(cells):
                    marks = {"."} if unit in ("$", "US$", "£", "¥", "₹") else marks  # $1,234 has no decimals
                elif not marks and sheet.separator in (",", " "):
                    marks = {"."}  # between commas or spaces, a bare 1.234 is an ordinary decimal
                column = _numbers(cells, values, marks, trusted=name in types)
        except BadCell as bad:
            fault = f"{sheet.quote(name, bad.args[0])} {bad.args[1]}"
        columns[name] = Column(name, column, types.get(name), unit, fault, variants)
    return columns


def _shown_marks(values: Array) -> set[str]:
    """The decimal marks that some cell insists on: 1.5 is a number only with a point, 1.500 with either."""
    point, comma = np.isfinite(values)
    return {mark for mark, only in [(".", point & ~comma), (",", comma & ~point)] if only.any()}


def _numbers(cells: Sequence[str], values: Array, marks: set[str], trusted: bool) -> Array:
    """The one of the two readings that these decimal marks allow."""
    point, comma = values
    for i in where(np.isinf(point) & np.isinf(comma)):
        raise BadCell(i, f'is not a number. Correct it, or set missing=["{cells[i][:60]}"].')
    for mark in sorted(marks, reverse=True):
        for i in where(np.isinf(comma if mark == "," else point)):
            raise BadCell(i, f'does not fit the decimal mark "{mark}". Write all the numbers in one way.')
    for i in where(np.isfinite(point) & (point != comma) & (not marks)):
        which = 'decimal="." for the first, or decimal="," for the second'
        raise BadCell(i, f"could be {point[i]:.15g} or {comma[i]:.15g}. Set {which}.")
    column = comma if marks == {","} else point
    for i in where(column <= -99)[:1] if not trusted and np.any(column > -9) else []:
        if _NINES.fullmatch(f"{column[i]:.15g}") and set(column[column < column[i] / 10]) == {column[i]}:
            which = f'missing=["{cells[i]}"] if so, or types= with "number" for this column if not'
            raise BadCell(i, f"lies far below the rest, and may mark a missing value. Set {which}.")
    return column


def _amounts(cells: Sequence[str]) -> tuple[Array, str]:
    """Both readings of the cells without their unit, and the unit. It must be the same throughout."""
    bare, units = zip(*map(split_unit, cells))
    values, unit = readings(bare), next(filter(None, units), "")
    for i in where((np.isfinite(values) & (values != 0)).any(axis=0)):
        if units[i] != unit:
            raise BadCell(i, f'is not in "{unit}", as other cells are. Use one unit throughout.')
    return values, unit


def _variants(cells: Sequence[str]) -> dict[str, str]:
    """Each label that differs only in case or spacing from a more common one → that one."""
    usual: dict[str, str] = {}
    pairs = [
        (c, usual.setdefault(" ".join(c.casefold().split()), c)) for c, _ in Counter(cells).most_common()
    ]
    return {label: common for label, common in pairs if label != common}
