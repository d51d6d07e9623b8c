"""Cut a text file into rows of cells."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from pathlib import Path
from statistics import mode

import numpy as np

from ._numerals import is_number, value
from ._rows import Row, make_row

_OPEN_QUOTE = 'Row {} has a quote (") that is not closed, and swallows the rows below. Close it or remove it.'


def read_text(path: Path, encoding: str) -> tuple[list[Row], Iterator[Row], str]:
    """The # lines at the top, the other rows that are not empty, and the separator."""
    try:
        text = path.read_text(encoding=encoding).removeprefix("\N{BYTE ORDER MARK}")
    except UnicodeError:
        raise ValueError(
            f'The file is not {encoding} text. Try encoding="cp1252" (Windows, Western Europe) or '
            'encoding="utf-16", or open it in a spreadsheet and save it as "CSV UTF-8" or as .xlsx.'
        ) from None
    except LookupError:
        raise ValueError(f'There is no encoding {encoding!r}. Try "utf-8" or "cp1252".') from None
    text = unicodedata.normalize("NFC", text)  # so that two labels which look alike are equal
    hint = re.match(r'"?sep=([^"\n])"?\n', text)  # Excel obeys such a first line, and hides it
    text = text[hint.end() :] if hint else text

    # Comments are set aside first, since their commas and quotes follow no rules.
    top = re.match(r"(?:\s*+#.*\n)*+(?=\s*+[^#])", text)
    lines = top[0].split("\n")[:-1] if top else []
    text = text[top.end() :] if top else text
    separator = hint[1] if hint else _separator(text[:100_000])
    comments = [row for n, line in enumerate(lines, 1) for row in _rows(line, separator, first=n)]
    return comments, _rows(text, separator, first=len(lines) + 1, check=True), separator


def _separator(start: str) -> str:
    """The one that cuts the most rows equally and, after that, finds a number in the most rows."""
    cuts = {separator: [row.cells for row in islice(_rows(start, separator), 200)] for separator in "\t;,| "}

    def agreement(separator: str) -> tuple[float, int]:
        rows = cuts[separator]
        shares = [n / len(rows) for width, n in Counter(map(len, rows)).items() if width > 1]
        return max(shares, default=0), sum(map(_has_number, rows))

    best = max("\t;,|", key=agreement)  # a tie goes to the first, since commas also stand inside cells
    if agreement(" ")[0] > agreement(best)[0] and not _is_table(cuts[best]) and _is_spaced(cuts[" "], start):
        return " "
    if not agreement(best)[0]:
        return ","
    first, *rest = start.strip().split("\n")
    if best == "," and "," not in first and not any(np.isinf(value(x.strip(), ",")) for x in rest[:200]):
        return ";"  # one name, above one column with decimal commas
    return best


def _has_number(cells: list[str]) -> bool:
    return any(map(is_number, cells))


def _usual(rows: list[list[str]]) -> list[list[str]]:
    """The rows that have the most common number of cells."""
    width = mode(map(len, reversed(rows)))
    return [cells for cells in rows if len(cells) == width]


def _is_table(rows: list[list[str]]) -> bool:
    """Are there several columns, with a row of names and a row with a number?"""
    usual = _usual(rows)
    return len(usual[0]) > 1 and len(set(map(_has_number, usual))) == 2


def _is_spaced(rows: list[list[str]], text: str) -> bool:
    """Are these columns, and not the words of one column such as "Ann Lee", "3 kg" or "1 May 2024"?"""
    first, *others = _usual(rows)
    has_one_word = len(first) == 2 and any(len(set(column)) == 1 for column in zip(*others))
    starts_well = len(first) == len(rows[0]) or not _has_number(first) or text.startswith('"')
    has_numbers = sum(map(_has_number, others)) > len(others) / 2
    return len(first) > 1 and starts_well and has_numbers and not has_one_word


def _rows(text: str, separator: str, first: int = 1, check: bool = False) -> Iterator[Row]:
    """Each row that is not empty."""
    if separator == " ":
        text = "\n".join(line.strip() for line in text.replace("\t", " ").split("\n"))
    file, start, number = StringIO(text), 0, first - 1
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, first):
            source, start = text[start : file.tell()].rstrip("\n"), file.tell()
            if check and "\n" in source and not _is_closed(source, separator):
                raise ValueError(_OPEN_QUOTE.format(number))
            if any(cells := [cell.strip() for cell in cells]):
                yield make_row(number, cells)
    except csv.Error:
        raise ValueError(f'Row {number + 1} has a cell too long to read. Is a quote (") left open?') from None


def _is_closed(source: str, separator: str) -> bool:
    """Is this row of several lines properly quoted, and not the span between two ditto marks?"""
    try:
        next(csv.reader([source], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return [cell.strip() for cell in source.replace("\n", separator).split(separator)].count('"') < 2
