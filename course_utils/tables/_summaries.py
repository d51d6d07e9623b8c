"""Find the totals, means and notes in a table. Fitted as data, they would spoil the result.

The rule: wherever it stands, a row is a summary if its numbers are computed from the rows beside it, to more
digits than chance explains. A label such as "Total" or "Max" says what to compute, and lowers that bar.
Labels alone would not do: "Max" may be a person, and a total may say "Summe" or nothing at all.

A *plain* row is one that has numbers, and is taken for data so far.
"""

import re
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from ._arithmetic import DIGITS, STATISTICS, Numbers
from ._rows import Row

Mask = NDArray[np.bool_]

_OTHER_WORDS = "range|mode|sem?|error|q[13]|iqr|(foot)?note|source"
_SUGGESTIVE_WORD = re.compile(rf"\b({'|'.join(STATISTICS)}|{_OTHER_WORDS})\b", re.IGNORECASE)
_PLAIN_LABEL = re.compile(
    r"""( (grand\ |sub)?total | sum | average | avg | mean | median | variance | minimum | maximum | count
        | std | st(d|andard)?\.?\ ?dev(iation)? | (foot)?note | source )
        s? \.?
        (\s*:.*)?  # as in "Source: the census"
    """,
    re.IGNORECASE | re.VERBOSE,
)


@np.errstate(all="ignore")
def find_summaries(body: list[Row], width: int) -> set[int]:
    """The positions of the summary rows, and of the notes at the end."""
    numbers = Numbers(body, width)
    has_numbers = np.isfinite(numbers.values).sum(axis=1) > 0
    labeled = _rows_by_label(body)
    plain = has_numbers.copy()
    for rows in labeled.values():
        plain[rows] = False
    found: set[int] = set()

    # A label that repeats is a subtotal's if most of its rows agree, and otherwise a category's.
    for label, rows in labeled.items():
        if len(rows) == 1:
            continue
        if _are_subtotals(numbers, label, rows, plain):
            found.update(rows)
        else:
            plain[rows] = has_numbers[rows]

    # With no label: first the sums within the table, and then a total of the rows that those leave.
    subtotals = numbers.sums_among(_span(plain))
    plain[subtotals] = False
    totals = numbers.sums_among(np.flatnonzero(plain))
    plain[totals] = False
    found.update(subtotals, totals)

    found.update(_single_summaries(numbers, labeled, plain, has_numbers))
    found.update(_footer(body, plain, has_numbers, found))
    return found


def _rows_by_label(body: list[Row]) -> dict[str, list[int]]:
    """Each cell with a word such as "total" or "max" → the rows in which it is the first such cell."""
    labeled = defaultdict(list)
    for i, row in enumerate(body):
        if _SUGGESTIVE_WORD.search(" ".join(row.cells)):  # one search settles most rows
            label = next(filter(_SUGGESTIVE_WORD.search, row.cells), "")
            labeled[label].append(i)
    return labeled


def _are_subtotals(numbers: Numbers, label: str, rows: list[int], plain: Mask) -> bool:
    matches = [numbers.best_match(i, label, _runs_beside(numbers, plain, i)) for i in rows[:20]]
    digits = [match.digits for match in matches if match is not None]
    return len(digits) >= 0.75 * len(matches) and sum(digits) >= DIGITS


def _single_summaries(
    numbers: Numbers, labeled: dict[str, list[int]], plain: Mask, has_numbers: Mask
) -> list[int]:
    """Max may be a person and Total a firm, so a label used once takes many digits, or two signs of three."""
    span = _span(plain)
    if len(span) == 0:
        return []
    whole_table = []
    if len(labeled) < 100:  # so many comparisons with every row would be slow
        whole_table = [numbers.values[plain], numbers.values[span]]

    found = []
    for label, rows in labeled.items():
        i = rows[0]
        if len(rows) > 1 or not has_numbers[i]:
            continue
        match = numbers.best_match(i, label, _runs_beside(numbers, plain, i) + whole_table)
        has_many_digits = match is not None and match.digits >= DIGITS
        all_agree = match is not None and match.is_complete
        says_so = bool(_PLAIN_LABEL.fullmatch(label)) or (all_agree and "total" in label.lower())
        is_at_an_end = i <= span[0] or i >= span[-1]
        if has_many_digits or [all_agree, says_so, is_at_an_end].count(True) >= 2:
            found.append(i)
    return found


def _footer(body: list[Row], plain: Mask, has_numbers: Mask, found: set[int]) -> range:
    """Below the last plain row, the first summary or note ends the table."""
    if plain.any():
        last = int(np.flatnonzero(plain)[-1])
    else:
        last = max((i for i, row in enumerate(body) if row.reach > 1), default=len(body))
    most_words = max((len(row.cell(0).split()) for row in body[: last + 1]), default=0)

    for i in range(last + 1, len(body)):
        if i in found or (not has_numbers[i] and _is_note(body, i, most_words)):
            return range(i, len(body))
    return range(0)


def _is_note(body: list[Row], i: int, most_words: int) -> bool:
    """Is this row, which has no numbers, a note? `most_words` is the most in the first cell of any data."""
    row, above = body[i], body[i - 1]
    if _PLAIN_LABEL.fullmatch(row.label):
        return True
    if row.reach == 1 and (len(row.label.split()) > most_words or row.label.startswith("#")):
        return True
    is_below_a_gap = row.number > above.number + 1
    has_no_earlier_gap = above.number == body[0].number + i - 1
    return is_below_a_gap and has_no_earlier_gap


def _span(plain: Mask) -> NDArray[np.intp]:
    """The positions from the first plain row to the last."""
    positions = np.flatnonzero(plain)
    if len(positions) == 0:
        return positions
    return np.arange(positions[0], positions[-1] + 1)


def _runs_beside(numbers: Numbers, plain: Mask, i: int) -> list[NDArray]:
    """The numbers of the plain rows just above row i, and of those just below it."""
    n_above = _count_leading(plain[:i][::-1])
    n_below = _count_leading(plain[i + 1 :])
    return [numbers.values[i - n_above : i], numbers.values[i + 1 : i + 1 + n_below]]


def _count_leading(mask: Mask) -> int:
    """How many are true before the first that is false."""
    return int(np.argmin(np.append(mask, False)))
