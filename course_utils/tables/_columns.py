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
from ._numerals import CODE, UNKNOWN, is_missing, is_number, mostly_numbers, readings, split_unit
from ._rows import BadCell, first_true
from ._sheets import Sheet

MAX_LABELS = 100
_NINES = re.compile(r"-9{2,5}(\.9+)?")  # such as -999, a usual mark of a missing value
_POINT_CURRENCIES = ("$", "US$", "£", "¥", "₹")  # with these, a comma groups thousands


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
        found = sorted(map(str, set(self.values) - {""}))
        if len(found) == 2:  # in a column of just EU and NA, NA is a label
            return found
        return [label for label in found if label.lower() not in UNKNOWN]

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
        n_values = np.sum(self.codes >= 0)
        return len(self.labels) <= min(MAX_LABELS, max(2, n_values / 2))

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
            if not is_number(cell) and not is_missing(cell):
                break
        return f"{sheet.quote(self.name, i)} is not a number."


def guess_types(sheet: Sheet) -> dict[str, str]:
    """The `types` that make the most of the columns which would stay text."""
    types = {}
    for name, cells in sheet.cells.items():
        kind = _guess_type(cells)
        if kind is not None:
            types[name] = kind
    return types


def convert(sheet: Sheet, options: dict[str, Any]) -> dict[str, Column]:
    """Each column's values. A column that cannot be read as it should stays text, and gets a `fault`."""
    types = options["types"] or {}
    for name in [*options["text"], *types]:
        if name not in sheet.cells:
            raise ValueError(f"There is no column {name!r}; there are {list(sheet.cells)}.")
    plain_numbers = _plain_numbers(sheet)
    file_marks: set[str] = set()
    for values in plain_numbers.values():
        file_marks |= _shown_marks(values)

    def read_numbers(name: str, values: Array, unit: str) -> Array:
        cells = sheet.cells[name]
        if options["decimal"]:
            marks = {options["decimal"]}
        else:
            marks = _shown_marks(values) or _likely_marks(cells, unit, file_marks, sheet.separator)
        return _choose_reading(cells, values, marks)

    columns = {}
    for name, cells in sheet.cells.items():
        is_text = name in options["text"]
        asked = None if is_text else types.get(name)
        variants = _variants(cells) if asked == "category" else {}
        # A string dtype would pad each cell to the longest.
        column = np.array([variants.get(cell, cell) for cell in cells], dtype=object)
        unit = fault = ""
        try:
            if asked == "date":
                column = day_numbers(cells, options["dayfirst"])
            elif asked == "number":
                values, unit = _amounts(cells)
                column = read_numbers(name, values, unit)
            elif asked is None and name in plain_numbers and not is_text:
                numbers = read_numbers(name, plain_numbers[name], unit)
                _check_no_nines(cells, numbers)
                column = numbers
        except BadCell as bad:
            fault = f"{sheet.quote(name, bad.position)} {bad.reason}"
        columns[name] = Column(name, column, types.get(name), unit, fault, variants)
    return columns


def _guess_type(cells: Sequence[str]) -> str | None:
    given = (cell for cell in cells if not is_missing(cell))
    sample = list(islice(given, 100))
    half = len(sample) / 2
    code_lengths = {len(cell) for cell in cells if CODE.fullmatch(cell)}
    is_padded = code_lengths == {2}  # as months, days and hours are

    def is_amount(cell: str) -> bool:
        _, unit = split_unit(cell)
        return bool(unit) or (is_padded and cell.isdigit() and len(cell) <= 2)

    if sum(map(is_amount, sample)) > half:
        return "number"
    if sum(map(is_date, sample)) > half:
        return "date"
    if sum(map(is_number, sample)) < half and _variants(cells):
        return "category"
    return None


def _plain_numbers(sheet: Sheet) -> dict[str, Array]:
    """Both readings of each column that is mostly numbers, and holds no id such as 007."""
    found = {}
    for name, cells in sheet.cells.items():
        if any(map(CODE.fullmatch, cells)):
            continue
        values = readings(cells)
        if mostly_numbers(values):
            found[name] = values
    return found


def _shown_marks(values: Array) -> set[str]:
    """The decimal marks that some cell insists on: 1.5 is a number only with a point, 1.500 with either."""
    point, comma = np.isfinite(values)
    marks = set()
    if np.any(point & ~comma):
        marks.add(".")
    if np.any(comma & ~point):
        marks.add(",")
    return marks


def _likely_marks(cells: Sequence[str], unit: str, file_marks: set[str], separator: str) -> set[str]:
    """The decimal mark of a column that shows none itself, or no mark if nothing tells."""
    if len(file_marks) == 1:  # the other columns agree
        return file_marks
    if any("," in cell for cell in cells):
        return {"."} if unit in _POINT_CURRENCIES else set()  # $1,234 has no decimals
    if separator in (",", " "):  # between these, a bare 1.234 is an ordinary decimal
        return {"."}
    return set()


def _choose_reading(cells: Sequence[str], values: Array, marks: set[str]) -> Array:
    """The one of the two readings that these decimal marks allow."""
    point, comma = values
    i = first_true(np.isinf(point) & np.isinf(comma))
    if i is not None:
        raise BadCell(i, f'is not a number. Correct it, or set missing=["{cells[i][:60]}"].')

    for mark, reading in [(".", point), (",", comma)]:
        i = first_true(np.isinf(reading))
        if mark in marks and i is not None:
            raise BadCell(i, f'does not fit the decimal mark "{mark}". Write all the numbers in one way.')

    i = first_true(np.isfinite(point) & (point != comma))
    if not marks and i is not None:
        which = 'decimal="." for the first, or decimal="," for the second'
        raise BadCell(i, f"could be {point[i]:.15g} or {comma[i]:.15g}. Set {which}.")
    return comma if marks == {","} else point


def _check_no_nines(cells: Sequence[str], numbers: Array) -> None:
    """Refuse a number such as -999 that stands alone, far below all the others."""
    i = first_true(numbers <= -99)
    if i is None or not np.any(numbers > -9):
        return
    suspect = numbers[i]
    far_below = set(numbers[numbers < suspect / 10])
    if _NINES.fullmatch(f"{suspect:.15g}") and far_below == {suspect}:
        which = f'missing=["{cells[i]}"] if so, or types= with "number" for this column if not'
        raise BadCell(i, f"lies far below the rest, and may mark a missing value. Set {which}.")


def _amounts(cells: Sequence[str]) -> tuple[Array, str]:
    """Both readings of the cells without their unit, and the unit. It must be the same throughout."""
    numerals, units = zip(*map(split_unit, cells))
    values = readings(numerals)
    unit = next((unit for unit in units if unit), "")
    needs_a_unit = (np.isfinite(values) & (values != 0)).any(axis=0)
    for i in np.flatnonzero(needs_a_unit).tolist():
        if units[i] != unit:
            raise BadCell(i, f'is not in "{unit}", as other cells are. Use one unit throughout.')
    return values, unit


def _variants(cells: Sequence[str]) -> dict[str, str]:
    """Each label that differs only in case or spacing from a more common one → that one."""
    most_common: dict[str, str] = {}  # by the label in lower case, with single spaces
    variants = {}
    for label, _ in Counter(cells).most_common():
        key = " ".join(label.casefold().split())
        if key in most_common:
            variants[label] = most_common[key]
        else:
            most_common[key] = label
    return variants
