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

from ._numerals import is_number, read_number
from ._rows import Row, make_row

_SEPARATOR_HINT = re.compile(r'"?sep=([^"\n])"?\n')  # Excel obeys such a first line, and hides it
_TOP_COMMENTS = re.compile(r"(?:\s*+#.*\n)*+(?=\s*+[^#])")  # the lines that start with #, unless all do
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
    hint = _SEPARATOR_HINT.match(text)
    if hint:
        text = text[hint.end() :]

    # Comments are set aside first, since their commas and quotes follow no rules.
    comment_lines = []
    top = _TOP_COMMENTS.match(text)
    if top:
        comment_lines = top[0].split("\n")[:-1]
        text = text[top.end() :]
    separator = hint[1] if hint else _find_separator(text[:100_000])
    comments: list[Row] = []
    for number, line in enumerate(comment_lines, start=1):
        comments += _rows(line, separator, first=number)
    return comments, _rows(text, separator, first=len(comment_lines) + 1, check_quotes=True), separator


def _find_separator(text: str) -> str:
    """The one that cuts the most rows equally and, after that, finds a number in the most rows."""
    cuts = {separator: _first_rows(text, separator) for separator in "\t;,| "}
    # A tie goes to the first, since commas also stand inside cells.
    best = max("\t;,|", key=lambda separator: (_evenness(cuts[separator]), _count_numeric(cuts[separator])))

    spaces_cut_better = _evenness(cuts[" "]) > _evenness(cuts[best])
    if spaces_cut_better and not _is_table(cuts[best]) and _is_spaced(cuts[" "], text):
        return " "
    if _evenness(cuts[best]) == 0:  # there is one column
        return ","
    if best == "," and _is_one_column_with_decimal_commas(text):
        return ";"
    return best


def _first_rows(text: str, separator: str) -> list[list[str]]:
    return [row.cells for row in islice(_rows(text, separator), 200)]


def _evenness(rows: list[list[str]]) -> float:
    """The largest share of the rows that have the same number of cells, two or more."""
    counts = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(counts.values()) / len(rows) if counts else 0


def _count_numeric(rows: list[list[str]]) -> int:
    return sum(map(_has_number, rows))


def _is_one_column_with_decimal_commas(text: str) -> bool:
    name, *lines = text.strip().split("\n")
    values = [read_number(line.strip(), ",") for line in lines[:200]]
    return "," not in name and not np.isinf(values).any()


def _has_number(cells: list[str]) -> bool:
    return any(map(is_number, cells))


def _usual(rows: list[list[str]]) -> list[list[str]]:
    """The rows that have the most common number of cells."""
    width = mode(map(len, reversed(rows)))  # a tie goes to the last rows, which are no titles
    return [cells for cells in rows if len(cells) == width]


def _is_table(rows: list[list[str]]) -> bool:
    """Are there several columns, with a row of names and a row with a number?"""
    usual = _usual(rows)
    return len(usual[0]) > 1 and 0 < _count_numeric(usual) < len(usual)


def _is_spaced(rows: list[list[str]], text: str) -> bool:
    """Are these columns, and not the words of one column such as "Ann Lee", "3 kg" or "1 May 2024"?"""
    first, *others = _usual(rows)
    repeats_a_unit = len(first) == 2 and any(len(set(column)) == 1 for column in zip(*others))
    starts_well = len(first) == len(rows[0]) or not _has_number(first) or text.startswith('"')
    has_numbers = _count_numeric(others) > len(others) / 2
    return len(first) > 1 and starts_well and has_numbers and not repeats_a_unit


def _rows(text: str, separator: str, first: int = 1, check_quotes: bool = False) -> Iterator[Row]:
    """Each row that is not empty."""
    if separator == " ":
        text = "\n".join(line.strip() for line in text.replace("\t", " ").split("\n"))
    file = StringIO(text)
    start = 0  # of the next row, in the text
    number = first - 1
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, first):
            source = text[start : file.tell()].rstrip("\n")
            start = file.tell()
            if check_quotes and "\n" in source and not _is_closed(source, separator):
                raise ValueError(_OPEN_QUOTE.format(number))
            cells = [cell.strip() for cell in cells]
            if any(cells):
                yield make_row(number, cells)
    except csv.Error:
        raise ValueError(f'Row {number + 1} has a cell too long to read. Is a quote (") left open?') from None


def _is_closed(source: str, separator: str) -> bool:
    """Is this row of several lines properly quoted, and not the span between two ditto marks?"""
    try:
        next(csv.reader([source], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    pieces = source.replace("\n", separator).split(separator)
    ditto_marks = [piece for piece in pieces if piece.strip() == '"']
    return len(ditto_marks) < 2
