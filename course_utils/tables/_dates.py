"""Read dates as people write them: 2024-03-01, 1/3/2024, 1 March 2024 or Mar 2024, with or without a time."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, time

import numpy as np

from .._numerics.validation import Array
from ._numerals import MISSING, is_number
from ._rows import BadCell, where

SECONDS_IN_A_DAY = 86_400
_PARTS = re.compile(r"([\w/., -]{6,20}?)(?:[ T](\d\d?)(:\d\d\S*) ?([AaPp][Mm])?)?")
_EITHER_ORDER = re.compile(r"\d\d?[-/.]\d\d?[-/.]")
# A date's shape, in which Y is four digits, n is one or two and b is a word → its codes for strptime.
_FORMATS = {"Ynn": "Ymd", "Yn": "Ym", "nY": "mY", "nbY": "dbY", "bnY": "bdY", "bY": "bY", "nbn": "dby"}
_ORDERED = {True: _FORMATS | {"nnY": "dmY", "nnn": "dmy"}, False: _FORMATS | {"nnY": "mdY", "nnn": "mdy"}}


def day_number(cell: str, dayfirst: bool) -> float:
    """Days since 1 January 1970: NaN if the cell is missing, and infinite if it is no date."""
    if not (match := _PARTS.fullmatch(cell)) or is_number(cell):
        return np.nan if cell.lower() in MISSING else np.inf
    day, hour, minutes, half = match.groups()
    words = [word[:3] if word.isalpha() else word for word in re.findall(r"\w+", day)]
    shape = "".join("b" if word.isalpha() else "Y" if len(word) == 4 else "n" for word in words)
    if shape not in _ORDERED[dayfirst] or (shape == "nnn" and "-" in day):  # 24-03-01 may start with its year
        return np.inf
    try:
        date = datetime.strptime(" ".join(words), " ".join(f"%{code}" for code in _ORDERED[dayfirst][shape]))
        hours = int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour or 0)
        clock = time.fromisoformat(f"{hours:02}{minutes or ''}")
    except ValueError:
        return np.inf
    return datetime.combine(date, clock, clock.tzinfo or UTC).timestamp() / SECONDS_IN_A_DAY


def is_date(cell: str) -> bool:
    return any(np.isfinite(day_number(cell, dayfirst)) for dayfirst in (True, False))


def day_numbers(cells: Sequence[str], dayfirst: bool | None) -> Array:
    orders = [True, False] if dayfirst is None and any(map(_EITHER_ORDER.match, cells)) else [bool(dayfirst)]
    readings = [np.array([day_number(cell, order) for cell in cells]) for order in orders]
    days = min(readings, key=lambda days: np.isinf(days).sum())
    for i in where(np.isinf(days)):
        if is_date(cells[i]):
            raise BadCell(i, "has its day and month in the other order. Write all the dates in one way.")
        raise BadCell(i, f'is not a date. Correct it, or set missing=["{cells[i][:60]}"].')
    if not np.isinf(readings).any():
        for i in where(np.isfinite(days) & (readings[0] != readings[-1])):
            raise BadCell(i, "could be day-first or month-first. Set dayfirst=True or dayfirst=False.")
    # strptime puts 68 in 2068 and 69 in 1969, which would make the oldest people the youngest.
    has_1900s = np.any(days < day_number("2000-01-01", True))
    for i in where(has_1900s & (days > datetime.now(UTC).timestamp() / SECONDS_IN_A_DAY)):
        if not re.search(r"\d{4}", cells[i]):
            raise BadCell(i, "could be in either century. Write the years with four digits.")
    return days
