"""Read numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, $5 or 12%."""

import re
from collections.abc import Sequence

import numpy as np

from .._numerics.validation import Array

UNKNOWN = {"", "na", "n/a", "#n/a", "nan", "null", "?"}  # in any mix of cases
MISSING = UNKNOWN | {"none", "-", "–", "—"}  # among numbers; among words, these four can be labels
CODE = re.compile(r"0\d+|\d{16,}")  # as a float, 007 would lose its zeros and a long id its last digits
_GAPS = "'’ \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}"  # these only ever group thousands
_GROUPS = {".": "," + _GAPS, ",": "." + _GAPS}  # decimal mark → what may stand between thousands
_NUMBER = r"[-+−]?(?:(?:\d++|[1-9]\d{0,2}(?:[GROUP]\d{3})+)(?:[MARK]\d*)?|[MARK]\d+)(?:[eE][-+]?\d+)?"
_PATTERNS = {m: re.compile(_NUMBER.replace("GROUP", g).replace("MARK", m)) for m, g in _GROUPS.items()}
_TO_PYTHON = {m: str.maketrans(m + "−", ".-", g) for m, g in _GROUPS.items()}
_CURRENCY = "[A-Z]{0,2}[$£¥₠-₿]"  # the range holds €, ₹ and the other currency signs
_AMOUNT = re.compile(rf"([-+−]?)({_CURRENCY})?\s*+([-+−]?[\d.,{_GAPS}]++)({_CURRENCY}|%)?")
_ZERO = re.compile(rf"({_CURRENCY})\s*-|-\s*({_CURRENCY})")  # in Excel's accounting format


class Exact(str):
    """A cell that was stored as a number, so no decimal mark can change its value."""


def value(cell: str, decimal: str) -> float:
    """The cell's number with this decimal mark: NaN if it is missing, and infinite if it is no number."""
    if isinstance(cell, Exact):
        return float(cell)
    if _PATTERNS[decimal].fullmatch(cell):
        return float(cell.translate(_TO_PYTHON[decimal]))
    return np.nan if cell.lower() in MISSING else np.inf


def readings(cells: Sequence[str]) -> Array:
    """Shape (2, N): the value of each cell with a decimal point, and with a decimal comma."""
    return np.array([[value(cell, decimal) for cell in cells] for decimal in ".,"])


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in _PATTERNS.values())


def mostly_numbers(values: Array) -> bool:
    """Of these readings, do the numbers at least match the words in count?"""
    return bool(np.isfinite(values).any(axis=0).sum() >= np.isinf(values).all(axis=0).sum())


def split_unit(cell: str) -> tuple[str, str]:
    """An amount such as -$5, ($5) or 12 % as its number and its unit. Any other cell has the unit ""."""
    if zero := _ZERO.fullmatch(cell):
        return "0", zero[1] or zero[2]
    match = _AMOUNT.fullmatch(f"-{cell[1:-1]}" if cell[:1] + cell[-1:] == "()" else cell)
    if match and bool(match[2]) != bool(match[4]) and is_number(number := match[1] + match[3].strip()):
        return number, match[2] or match[4]
    return cell, ""
