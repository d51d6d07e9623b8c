"""Whether a row's numbers are computed from other rows, and to how many digits."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._numerics.validation import Array
from ._numerals import is_missing, is_number, read_number, readings, split_unit
from ._rows import Row

DIGITS = 4  # that must agree; with no label, one more for each tenfold number of rows
MAX_COMPARED = 8  # columns

Statistic = Callable[..., Any]  # of each column, when called with the rows and axis=0


def _count(values: Array, axis: int) -> NDArray:
    return np.isfinite(values).sum(axis)


# The words in a label → what they may stand for.
STATISTICS: dict[str, list[Any]] = {
    "(sub)?totals?|sums?|overall|all": [np.nansum, np.nanmean],
    "averages?|avg|means?": [np.nanmean],
    "median": [np.nanmedian],
    r"s\.?d|std|st\.? ?dev|deviation": [np.nanstd, partial(np.nanstd, ddof=1)],
    "var|variance": [np.nanvar, partial(np.nanvar, ddof=1)],
    "min|minimum": [np.nanmin],
    "max|maximum": [np.nanmax],
    "count|n": [_count],
}


class Match(NamedTuple):
    """Most of a row's numbers are statistics of some other rows."""

    digits: float  # that agree, in all
    is_complete: bool  # every number agrees


class Numbers:
    """A table's first few columns of numbers, with NaN for any other cell."""

    def __init__(self, body: list[Row], width: int) -> None:
        columns = []
        for j in range(width):
            column = _read_column(body, j)
            if column is not None:
                columns.append(column)
            if len(columns) == MAX_COMPARED:
                break
        values = np.reshape(columns, (len(columns), len(body))).T
        self.values = np.where(np.isfinite(values), values, np.nan)

        # The largest unit that divides a column's numbers: in 100, 200, 300 the zeros prove nothing.
        millionths = np.nan_to_num(self.values * 1e6).clip(-1e18, 1e18).round().astype(np.int64)
        self.units = np.gcd.reduce(millionths).clip(min=1) / 1e6

    def best_match(self, i: int, label: str, groups: list[Array]) -> Match | None:
        """How well row i agrees with the statistic that its label names, in the group that suits it best."""
        statistics = []
        for words, functions in STATISTICS.items():
            if re.search(rf"\b({words})\b", label, re.IGNORECASE):
                statistics += functions
        matches = [self._match(self.values[i], statistics, group) for group in groups]
        return max((match for match in matches if match is not None), default=None)

    def sums_among(self, positions: NDArray[np.intp]) -> list[int]:
        """Those of these rows that add up the ones just above them, or just below."""
        found: list[int] = []
        for order in (positions, positions[::-1]):
            found += [int(order[i]) for i in _sums(self.values[order], self.units)]
        return found

    def _match(self, row: Array, statistics: list[Statistic], group: Array) -> Match | None:
        n_given = np.isfinite(row).sum()
        comparable = np.isfinite(row) & (_count(group, axis=0) > 1)
        if not statistics or not comparable.any():
            return None
        group, row, units = group[:, comparable], row[comparable], self.units[comparable]

        spread = np.fmax(np.nanmax(group, axis=0), row) - np.fmin(np.nanmin(group, axis=0), row)
        n_decimals = np.sum([row.round(decimals) != row for decimals in range(9)], axis=0)
        rounding = 0.5 * 0.1**n_decimals + spread / 2000
        agrees = np.zeros(len(row), dtype=bool)
        for statistic in statistics:
            agrees |= np.abs(statistic(group, axis=0) - row) <= rounding
        if agrees.sum() <= n_given / 2:
            return None
        # A number that could have had any of 1,000 values, and has the right one, counts as three digits.
        digits = np.log10(spread / np.maximum(units, 2 * rounding)).clip(min=0)
        return Match(digits[agrees].sum(), bool(agrees.sum() == n_given))


def _read_column(body: list[Row], j: int) -> list[float] | None:
    """The values in column j, or None if it is mostly not numbers."""
    first_cells = [row.cell(j) for row in body[:200]]
    sample = [split_unit(cell)[0] for cell in first_cells if not is_missing(cell)]
    if not sample or sum(map(is_number, sample)) < len(sample) / 2:
        return None
    with_point, with_comma = readings(sample)
    mark = "." if _plausibility(with_point) >= _plausibility(with_comma) else ","
    return [read_number(split_unit(row.cell(j))[0], mark) for row in body]


def _plausibility(reading: Array) -> tuple[int, float]:
    """The mark that reads more cells wins. In a tie, 950 and 1,234 add up only if that groups thousands."""
    numbers = reading[np.isfinite(reading)]
    return len(numbers), np.abs(numbers).sum()


def _sums(values: Array, units: Array) -> Iterator[int]:
    """The rows whose every number is the sum, or else the mean, of three or more rows just above."""
    n_rows, n_columns = values.shape
    given = np.isfinite(values)
    filled = np.nan_to_num(values)
    total_above = np.cumsum(filled, axis=0) - filled
    count_above = np.cumsum(given, axis=0) - given
    is_last = np.arange(n_rows) == n_rows - 1

    for j in range(n_columns):
        # If a row's number in column j is a sum, the running total tells where that sum starts.
        total_at_start = total_above[:, j] - values[:, j]
        start = np.searchsorted(total_above[:, j], total_at_start - units[j] / 2).clip(max=n_rows - 1)
        sums_everything = is_last & np.isclose(total_above[:, j], values[:, j], rtol=1e-9, atol=0)
        start[sums_everything] = 0

        # The other columns must then agree, over the same rows.
        sums = total_above - total_above[start]
        means = sums / (count_above - count_above[start])
        is_sum = np.isclose(sums, values, rtol=1e-9, atol=0)
        is_mean = np.abs(means - values) <= units / 2
        all_agree = is_sum[:, j] & (is_sum | is_mean | ~given).all(axis=1)

        digits = np.where(is_sum, np.log10(np.abs(values) / units).clip(min=0), 0).sum(axis=1)
        is_no_accident = sums_everything | (digits >= DIGITS + np.log10(n_rows))
        for i in np.flatnonzero(all_agree & is_no_accident):
            terms = np.abs(filled[start[i] : i, j])
            if np.count_nonzero(terms) >= 3 and values[i, j] > terms.max():
                yield int(i)
