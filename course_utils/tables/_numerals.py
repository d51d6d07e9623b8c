"""Read numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, $5 or 12%."""

import re
from collections.abc import Sequence

import numpy as np

from .._numerics.validation import Array

UNKNOWN = {"", "na", "n/a", "#n/a", "nan", "null", "?"}  # in any mix of cases
_MISSING = UNKNOWN | {"none", "-", "–", "—"}  # among numbers; among words, these four can be labels
CODE = re.compile(r"0\d+|\d{16,}")  # as a float, 007 would lose its zeros and a long id its last digits
_GAPS = "'’ \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}"  # these only ever group thousands
_THOUSANDS = {".": "," + _GAPS, ",": "." + _GAPS}  # decimal mark → what may stand between thousands


def _number_pattern(mark: str) -> re.Pattern[str]:
    plain = r"\d++"
    grouped = rf"[1-9]\d{{0,2}}(?:[{_THOUSANDS[mark]}]\d{{3}})+"
    with_whole_part = rf"(?:{plain}|{grouped})(?:[{mark}]\d*)?"
    decimals_only = rf"[{mark}]\d+"
    exponent = r"(?:[eE][-+]?\d+)?"
    return re.compile(rf"[-+−]?(?:{with_whole_part}|{decimals_only}){exponent}")


_NUMBER = {mark: _number_pattern(mark) for mark in ".,"}
_TO_PYTHON = {mark: str.maketrans(mark + "−", ".-", _THOUSANDS[mark]) for mark in ".,"}
_CURRENCY = "[A-Z]{0,2}[$£¥₠-₿]"  # the range holds €, ₹ and the other currency signs
_AMOUNT = re.compile(
    r"(?P<sign>[-+−]?)"
    rf"(?P<before>{_CURRENCY})?\s*+"
    rf"(?P<digits>[-+−]?[\d.,{_GAPS}]++)"
    rf"(?P<after>{_CURRENCY}|%)?"
)
_ACCOUNTING_ZERO = re.compile(rf"({_CURRENCY})\s*-|-\s*({_CURRENCY})")  # Excel shows $0 as "$ -"


class Exact(str):
    """A cell that was stored as a number, so no decimal mark can change its value."""


def is_missing(cell: str) -> bool:
    """In a column of numbers."""
    return cell.lower() in _MISSING


def read_number(cell: str, decimal: str) -> float:
    """The cell's number with this decimal mark: NaN if it is missing, and infinite if it is no number."""
    if isinstance(cell, Exact):
        return float(cell)
    if _NUMBER[decimal].fullmatch(cell):
        return float(cell.translate(_TO_PYTHON[decimal]))
    return np.nan if is_missing(cell) else np.inf


def readings(cells: Sequence[str]) -> Array:
    """Shape (2, N): the value of each cell with a decimal point, and with a decimal comma."""
    with_point = [read_number(cell, ".") for cell in cells]
    with_comma = [read_number(cell, ",") for cell in cells]
    return np.array([with_point, with_comma])


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in _NUMBER.values())


def mostly_numbers(values: Array) -> bool:
    """Of these readings, do the numbers at least match the words in count?"""
    n_numbers = np.isfinite(values).any(axis=0).sum()
    n_words = np.isinf(values).all(axis=0).sum()
    return bool(n_numbers >= n_words)


def split_unit(cell: str) -> tuple[str, str]:
    """An amount such as -$5, ($5) or 12 % as its number and its unit. Any other cell has the unit ""."""
    zero = _ACCOUNTING_ZERO.fullmatch(cell)
    if zero:
        return "0", zero[1] or zero[2]
    is_in_brackets = cell.startswith("(") and cell.endswith(")")  # an accountant's minus sign
    amount = _AMOUNT.fullmatch(f"-{cell[1:-1]}" if is_in_brackets else cell)
    if amount is None:
        return cell, ""
    units = [unit for unit in (amount["before"], amount["after"]) if unit]
    number = amount["sign"] + amount["digits"].strip()
    if len(units) == 1 and is_number(number):
        return number, units[0]
    return cell, ""
