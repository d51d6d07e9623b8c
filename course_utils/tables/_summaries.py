"""Find the totals, means and notes in a table. Fitted as data, they would spoil the result.

The rule: wherever it stands, a row is a summary if its numbers are computed from the rows beside it, to more
digits than chance explains. A label such as "Total" or "Max" says what to compute, and lowers that bar.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._numerics.validation import Array
from ._numerals import MISSING, is_number, readings, split_unit, value
from ._rows import Row

_STATISTICS: dict[str, list[Any]] = {
    "(sub)?totals?|sums?|overall|all": [np.nansum, np.nanmean],
    "averages?|avg|means?": [np.nanmean],
    "median": [np.nanmedian],
    r"s\.?d|std|st\.? ?dev|deviation": [np.nanstd, partial(np.nanstd, ddof=1)],
    "var|variance": [np.nanvar, partial(np.nanvar, ddof=1)],
    "min|minimum": [np.nanmin],
    "max|maximum": [np.nanmax],
    "count|n": [lambda part, axis: np.isfinite(part).sum(axis)],
}
_NAMED = re.compile(rf"(?i)\b({'|'.join(_STATISTICS)}|range|mode|sem?|error|q[13]|iqr|(foot)?note|source)\b")
_CERTAIN = re.compile(
    r"(?i)((grand |sub)?total|sum|average|avg|mean|median|std|st(d|andard)?\.? ?dev(iation)?|variance|minimum"
    r"|maximum|count|(foot)?note|source)s?\.?(\s*:.*)?"
)
DIGITS = 4  # that must agree; with no label, one more for each tenfold number of rows
MAX_COMPARED = 8  # columns


@np.errstate(all="ignore")
def find_summaries(body: list[Row], width: int) -> set[int]:
    """The positions of the summary rows, and of the notes at the end."""
    V, uses = _numbers(body, width), defaultdict(list)
    # The largest unit of which a column's numbers are multiples: in 100, 200, 300 the zeros prove nothing.
    step = np.gcd.reduce(np.nan_to_num(V * 1e6).clip(-1e18, 1e18).round().astype(np.int64)).clip(1) / 1e6
    for i, row in enumerate(body):
        if _NAMED.search(" ".join(row.cells)):
            uses[next(filter(_NAMED.search, row.cells), "")].append(i)
    has_numbers, found = np.isfinite(V).sum(axis=1) > 0, set()
    plain = has_numbers & ~np.isin(np.arange(len(V)), [i for rows in uses.values() for i in rows])

    # A label that repeats is a subtotal's if most of its rows agree, and otherwise a category's.
    for label, rows in uses.items():
        if len(rows) > 1:
            scores = np.array([_agreement(V[i], _runs(V, plain, i), label, step)[0] for i in rows[:20]])
            if np.mean(scores >= 0) >= 0.75 and scores.clip(0).sum() >= DIGITS:
                found.update(rows)
            else:
                plain[rows] = has_numbers[rows]

    # With no label: first the sums within the table, and then a total of the rows that those leave.
    for among in (_span, np.flatnonzero):
        order = among(plain)
        sums = [int(way[i]) for way in (order, order[::-1]) for i in _sums(V[way], step)]
        found.update(sums)
        plain[sums] = False

    # "Max" may be a person and "Total" a firm, so it takes many digits, or two signs out of three.
    span = _span(plain)
    wholes = [V[plain], V[span]] * (len(uses) < 100)
    for label, (i, *others) in uses.items():
        if not others and has_numbers[i] and len(span):
            digits, all_agree = _agreement(V[i], _runs(V, plain, i) + wholes, label, step)
            is_said = bool(_CERTAIN.fullmatch(label)) or (all_agree and "total" in label.lower())
            if digits >= DIGITS or all_agree + is_said + (not span[0] < i < span[-1]) > 1:
                found.add(i)

    # Below the last plain row, the first summary or note ends the table.
    end = max(span, default=max((i for i, row in enumerate(body) if row.reach > 1), default=len(body)))
    words = max((len("".join(row.cells[:1]).split()) for row in body[: end + 1]), default=0)
    for i, row in enumerate(body[end + 1 :], end + 1):
        is_long = row.reach == 1 and (len(row.label.split()) > words or row.label[:1] == "#")
        is_apart = row.number - 1 > body[i - 1].number == body[0].number + i - 1  # the first empty row
        if i in found or (not has_numbers[i] and (is_long or is_apart or _CERTAIN.fullmatch(row.label))):
            return found | set(range(i, len(body)))
    return found


def _numbers(body: list[Row], width: int) -> Array:
    """The first columns of numbers, with NaN for any other cell."""
    columns: list[list[float]] = []
    for j in range(width):
        cells = ("".join(row.cells[j : j + 1]) for row in body)
        sample = [split_unit(cell)[0] for cell in islice(cells, 200) if cell.lower() not in MISSING]
        if len(columns) < MAX_COMPARED and 2 * sum(map(is_number, sample)) >= len(sample) > 0:
            # The mark that reads more cells. In a tie, 950 and 1,234 add up only if that groups thousands.
            fits = [(np.isfinite(r).sum(), np.abs(r[np.isfinite(r)]).sum()) for r in readings(sample)]
            mark = "." if fits[0] >= fits[1] else ","
            columns.append([value(split_unit("".join(row.cells[j : j + 1]))[0], mark) for row in body])
    V = np.reshape(columns, (len(columns), len(body))).T
    return np.where(np.isfinite(V), V, np.nan)


def _span(plain: NDArray) -> NDArray:
    """The positions from the first plain row to the last."""
    return np.flatnonzero(np.maximum.accumulate(plain) & np.maximum.accumulate(plain[::-1])[::-1])


def _runs(V: Array, plain: NDArray, i: int) -> list[Array]:
    """The plain rows just above row i, and those just below it."""
    above, below = (int(np.argmin(np.append(side, False))) for side in (plain[:i][::-1], plain[i + 1 :]))
    return [V[i - above : i], V[i + 1 : i + 1 + below]]


def _agreement(row: Array, groups: list[Array], label: str, step: Array) -> tuple[float, bool]:
    """The digits that agree with a group's statistics (-1 unless most numbers do), and whether all do."""
    named = [f for words, fs in _STATISTICS.items() if re.search(rf"(?i)\b({words})\b", label) for f in fs]
    best, given = (-1.0, False), np.isfinite(row)
    for group in groups:
        some = given & (np.isfinite(group).sum(axis=0) > 1)
        if named and some.any():
            part, numbers = group[:, some], row[some]
            spread = np.fmax(np.nanmax(part, 0), numbers) - np.fmin(np.nanmin(part, 0), numbers)
            rounding = 0.5 * 0.1 ** sum(numbers.round(d) != numbers for d in range(9)) + spread / 2000
            agree = np.any([np.abs(f(part, axis=0) - numbers) <= rounding for f in named], axis=0)
            if agree.sum() > given.sum() / 2:
                digits = np.log10(spread / np.maximum(step[some], 2 * rounding)).clip(0)[agree].sum()
                best = max(best, (digits, bool(agree.sum() == given.sum())))
    return best


def _sums(V: Array, step: Array) -> Iterator[int]:
    """The rows whose every number is the sum, or else the mean, of three or more rows just above."""
    given = np.isfinite(V)
    totals, counts = (np.cumsum(A, axis=0) - A for A in (np.nan_to_num(V), 1 * given))
    for j in range(V.shape[1]):
        start = np.searchsorted(totals[:, j], totals[:, j] - V[:, j] - step[j] / 2).clip(max=len(V) - 1)
        is_whole = (np.arange(len(V)) == len(V) - 1) & np.isclose(totals[:, j], V[:, j], 1e-9, 0)
        start[is_whole] = 0  # a total of everything needs no more proof
        sums = totals - totals[start]
        is_sum, is_mean = (
            np.isclose(sums, V, 1e-9, 0),
            np.abs(sums / (counts - counts[start]) - V) <= step / 2,
        )
        digits = np.where(is_sum, np.log10(np.abs(V) / step).clip(0), 0).sum(axis=1)
        holds = is_sum[:, j] & (is_sum | is_mean | ~given).all(axis=1)
        for i in np.flatnonzero(holds & (is_whole | (digits >= DIGITS + np.log10(len(V))))):
            parts = np.abs(np.nan_to_num(V[start[i] : i, j]))
            if np.count_nonzero(parts) > 2 and V[i, j] > parts.max():
                yield int(i)
