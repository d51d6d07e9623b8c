"""Read dates as people write them: 2024-03-01, 1/3/2024, 1 March 2024 or Mar 2024, with or without a time."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, time

import numpy as np

from .._numerics.validation import Array
from ._numerals import is_missing, is_number
from ._rows import BadCell, first_true

SECONDS_IN_A_DAY = 86_400
_DATE_AND_TIME = re.compile(
    r"""(?P<day> [\w/.,\ -]{6,20}? )
        ( [\ T] (?P<hour> \d\d? ) (?P<minutes> :\d\d\S* ) \ ? (?P<half> [AaPp][Mm] )? )?
    """,
    re.VERBOSE,
)
_EITHER_ORDER = re.compile(r"\d\d?[-/.]\d\d?[-/.]")
# A date's shape, in which Y is four digits, n is one or two and b is a word → its format for strptime.
_FORMATS = {
    "Ynn": "%Y %m %d",
    "Yn": "%Y %m",
    "nY": "%m %Y",
    "nbY": "%d %b %Y",
    "bnY": "%b %d %Y",
    "bY": "%b %Y",
    "nbn": "%d %b %y",
}
_DAY_FIRST = _FORMATS | {"nnY": "%d %m %Y", "nnn": "%d %m %y"}
_MONTH_FIRST = _FORMATS | {"nnY": "%m %d %Y", "nnn": "%m %d %y"}


def day_number(cell: str, dayfirst: bool) -> float:
    """Days since 1 January 1970: NaN if the cell is missing, and infinite if it is no date."""
    parts = _DATE_AND_TIME.fullmatch(cell)
    if parts is None or is_number(cell):
        return np.nan if is_missing(cell) else np.inf
    try:
        day = _read_day(parts["day"], dayfirst)
        clock = _read_clock(parts["hour"], parts["minutes"], parts["half"])
    except ValueError:
        return np.inf
    return datetime.combine(day, clock, clock.tzinfo or UTC).timestamp() / SECONDS_IN_A_DAY


def is_date(cell: str) -> bool:
    return any(np.isfinite(day_number(cell, dayfirst)) for dayfirst in (True, False))


def day_numbers(cells: Sequence[str], dayfirst: bool | None) -> Array:
    """A column of dates. If `dayfirst` is None, the column itself must show the order."""
    if dayfirst is None and any(map(_EITHER_ORDER.match, cells)):
        days = _in_the_order_shown(cells)
    else:
        days = _read_all(cells, bool(dayfirst))

    i = first_true(np.isinf(days))
    if i is not None:
        if is_date(cells[i]):
            raise BadCell(i, "has its day and month in the other order. Write all the dates in one way.")
        raise BadCell(i, f'is not a date. Correct it, or set missing=["{cells[i][:60]}"].')
    _check_century(cells, days)
    return days


def _read_day(text: str, dayfirst: bool) -> datetime:
    words = re.findall(r"\w+", text)
    shape = "".join(map(_shape, words))
    formats = _DAY_FIRST if dayfirst else _MONTH_FIRST
    may_start_with_its_year = shape == "nnn" and "-" in text  # as 24-03-01 may
    if shape not in formats or may_start_with_its_year:
        raise ValueError(f"{text} is not a date.")
    shortened = [word[:3] if word.isalpha() else word for word in words]  # March is Mar
    return datetime.strptime(" ".join(shortened), formats[shape])


def _shape(word: str) -> str:
    if word.isalpha():
        return "b"
    return "Y" if len(word) == 4 else "n"


def _read_clock(hour: str | None, minutes: str | None, half: str | None) -> time:
    """`minutes` starts with its colon, and may go on with seconds and a time zone. `half` is am or pm."""
    if hour is None:
        return time()
    hours = int(hour)
    if half:
        hours %= 12
        if half.lower() == "pm":
            hours += 12
    return time.fromisoformat(f"{hours:02}{minutes}")


def _read_all(cells: Sequence[str], dayfirst: bool) -> Array:
    return np.array([day_number(cell, dayfirst) for cell in cells])


def _in_the_order_shown(cells: Sequence[str]) -> Array:
    """The reading that makes more of the cells dates."""
    day_first, month_first = _read_all(cells, True), _read_all(cells, False)
    if not np.isinf([day_first, month_first]).any():
        i = first_true(np.isfinite(day_first) & (day_first != month_first))
        if i is not None:
            raise BadCell(i, "could be day-first or month-first. Set dayfirst=True or dayfirst=False.")
    return min(day_first, month_first, key=lambda days: np.isinf(days).sum())


def _check_century(cells: Sequence[str], days: Array) -> None:
    """strptime puts 68 in 2068 and 69 in 1969, which would make the oldest people the youngest."""
    if not np.any(days < day_number("2000-01-01", dayfirst=True)):
        return
    today = datetime.now(UTC).timestamp() / SECONDS_IN_A_DAY
    for i in np.flatnonzero(days > today).tolist():
        if not re.search(r"\d{4}", cells[i]):
            raise BadCell(i, "could be in either century. Write the years with four digits.")
