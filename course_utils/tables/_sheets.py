"""Find the header and the rows of values, and keep an account of every other row."""

import os
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import multimode
from typing import Any

from ._numerals import MISSING, is_number, mostly_numbers, readings
from ._rows import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MAX_TITLES, TOO_LARGE, TOO_MANY, Row, make_row
from ._summaries import find_summaries
from ._text import read_text
from ._typed import is_workbook, read_columns, read_workbook

CHOICES: dict[str, list[Any]] = {
    "header": [None, True, False],
    "decimal": [None, ".", ","],
    "dayfirst": [None, True, False],
    "summary": ["refuse", "skip", "keep"],
}
_YEAR = re.compile(r"(19|20)\d\d")
_ZEROS = re.compile(r"(?<=\d)[.,](?!000$)0+$")  # not three of them, since 99,000 need not be 99


@dataclass(frozen=True)
class Sheet:
    cells: dict[str, tuple[str, ...]]  # name → column, without the spaces around each value
    rows: tuple[int, ...]  # the number of each row in the file
    separator: str
    titles: list[Row]  # the titles and comments above the table
    skipped: list[Row]  # on request
    summaries: list[Row]  # among `rows` only if they were kept

    def quote(self, name: str, i: int) -> str:
        """A cell and its place, to open a message."""
        return f'Row {self.rows[i]}, column "{name}": "{self.cells[name][i][:60]}"'


def check_options(options: dict[str, Any]) -> None:
    for name, allowed in CHOICES.items():
        if not any(options[name] is c or (isinstance(c, str) and options[name] == c) for c in allowed):
            raise ValueError(f"{name} must be {' or '.join(map(repr, allowed))}; got {options[name]!r}.")
    skip, types = options["skip"], options["types"] or {}
    if not isinstance(skip, Collection) or any(isinstance(number, str) for number in skip):
        raise ValueError(f"skip must be a list of row numbers, such as [2]; got {skip!r}.")
    if not isinstance(types, Mapping) or any(t not in ("number", "date", "category") for t in types.values()):
        raise ValueError(f'types must map names to "number", "date" or "category"; got {types!r}.')


def read_sheet(source: Any, options: dict[str, Any]) -> Sheet:
    """The cells of a file, a DataFrame or a dict. The options are all those of `read_table`."""
    header, summary, unwanted = options["header"], options["summary"], set(options["skip"])
    if hasattr(source, "items"):
        (names, rows), comments, separator = read_columns(source), list[Row](), ""
    else:
        names, (comments, rows, separator) = None, _read_file(find(source), options)
    skipped = [row for row in comments + rows if row.number in unwanted]
    comments, rows = ([row for row in part if row.number not in unwanted] for part in (comments, rows))
    if not rows:
        raise ValueError("The file is empty. It needs a row of column names, and rows of values below it.")

    if names is None:
        titles, head, body = _find_header(comments, rows, header, separator)
    else:
        titles, head, body = [], Row(0, names, len(names)), rows
    if len(body) > MAX_ROWS or head.reach > MAX_COLUMNS:
        raise ValueError(TOO_MANY)
    if not body:
        raise ValueError(
            f"There are no rows of values below row {head.number}, the first to fill the columns."
        )
    body = _blank(body, options["missing"])
    found = find_summaries(body, head.reach)
    summaries = [body[i] for i in sorted(found)]
    body = [row for i, row in enumerate(body) if i not in found or summary == "keep"]
    _check_widths(head, body)
    if names is None and header is None:
        _check_header(head, body, titles)
    if summaries and summary == "refuse":
        raise ValueError(
            f'Row {summaries[0].number} ("{summaries[0].label[:60]}") looks like a total or a note. Set '
            f'summary="skip" to leave out {len(summaries)} such row(s), or summary="keep" if they are data.'
        )
    return Sheet(_name(head, body), tuple(row.number for row in body), separator, titles, skipped, summaries)


def find(source: Any) -> Path:
    """The path of a file that exists and is small enough."""
    if not isinstance(source, str | os.PathLike):
        raise ValueError(f"Give a path, a DataFrame or a dict of columns; got {type(source).__name__}.")
    path = Path(os.path.expanduser(source))
    if not path.is_file():
        raise FileNotFoundError(f'There is no file "{path}". A relative path starts from {Path.cwd()}.')
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(TOO_LARGE)
    return path


def _read_file(path: Path, options: dict[str, Any]) -> tuple[list[Row], list[Row], str]:
    if is_workbook(path):
        return [], read_workbook(path, options["sheet"]), ""
    comments, found, separator = read_text(path, options["encoding"])
    rows = list(islice(found, MAX_TITLES + MAX_ROWS + 2 + len(options["skip"])))
    if next(found, None):
        raise ValueError(TOO_MANY)
    return comments, rows, separator


def _find_header(
    comments: list[Row], rows: list[Row], header: bool | None, separator: str
) -> tuple[list[Row], Row, list[Row]]:
    """The rows above the header, the header, and the rows below it."""
    if comments and header is not False:  # the last # line may hold the names: "#,name" or "# x,y"
        last = comments[-1]
        if separator == " " and last.cells[0] == "#" and last.reach > rows[0].reach:
            last = make_row(last.number, last.cells[1:])
        numeric = _numeric(rows[1:] or rows, last.reach)
        fits = all(row.reach <= last.reach <= len(row.cells) for row in rows[:2])
        if fits and (_holds_values(rows[0], rows[-1], numeric) if numeric else len(comments) == 1):
            return comments[:-1], last, rows

    # A title stops short of the columns or, if it holds separators, may run past them.
    usual = [row for row in rows[:1000] if any(map(is_number, row.cells))]
    usual = usual if len(usual) > 2 else rows
    room = max(len(row.cells) for row in usual[len(usual) // 2 :])
    reach = max(*multimode(row.reach for row in usual), min(2, *multimode(len(row.cells) for row in usual)))
    top = next((i for i, row in enumerate(rows[: MAX_TITLES + 1]) if reach <= row.reach <= room), 0)
    if top and header is not False and _has_row_names(above := rows[top - 1], rows[top:]):
        if not header:
            raise ValueError(
                f"Row {above.number} has one cell fewer than the rows below. Set header=True if it names all "
                "but their first cell, as R writes, or header=False if it is a title. Otherwise put quotes "
                "around any cell that holds the separator."
            )
        return comments + rows[: top - 1], make_row(above.number, ["", *above.cells]), rows[top:]
    if header is not False:
        return comments + rows[:top], rows[top], rows[top + 1 :]
    while (
        top and len(rows[top - 1].cells) == len(rows[top].cells) and any(map(is_number, rows[top - 1].cells))
    ):
        top -= 1  # no title, but values with the last of them missing
    width = max(row.reach for row in rows[top:] if len(row.cells) == len(rows[top].cells))
    return comments + rows[:top], Row(rows[top].number, [""] * width, width), rows[top:]


def _has_row_names(head: Row, body: list[Row]) -> bool:
    """Is this a header with no cell above the first column, which gives each row a name of its own?"""
    is_short = 1 < head.reach == len(head.cells) == len(body[0].cells) - 1
    numeric = _numeric(body, len(body[0].cells))
    is_close = head.number + 1 == body[0].number and _holds_values(body[0], body[-1], numeric)
    return is_short and is_close and len({row.cells[0] for row in body}) == len(body)


def _blank(body: list[Row], missing: Collection[str | float]) -> list[Row]:
    """The rows, with every cell that marks a missing value emptied. -999 also stands for -999.0."""
    given = [missing] if isinstance(missing, str | int | float) else missing
    marks = {_ZEROS.sub("", str(mark).strip()) for mark in given}
    if not marks:
        return body
    return [row._replace(cells=["" if _ZEROS.sub("", c) in marks else c for c in row.cells]) for row in body]


def _numeric(rows: list[Row], width: int) -> list[int]:
    """The positions of the columns that hold mostly numbers."""
    columns = zip(*(row.cells[:width] for row in rows[:200] if len(row.cells) >= width))
    return [j for j, c in enumerate(columns) if any(map(is_number, c)) and mostly_numbers(readings(c))]


def _holds_values(row: Row, below: Row, numeric: list[int]) -> bool:
    """Does this row have numbers where the columns do? Years may be the names of columns."""
    cells, others = ([r.cells[j] for j in numeric if j < len(r.cells)] for r in (row, below))
    years = len(cells) > 1 and all(map(_YEAR.fullmatch, cells)) and not all(map(_YEAR.fullmatch, others))
    return sum(is_number(c) or c.lower() in MISSING - {""} for c in cells) > len(cells) / 2 and not years


def _check_widths(head: Row, body: list[Row]) -> None:
    if odd := [row for row in body if not row.reach <= head.reach <= len(row.cells)]:
        way_past = (
            f", or set skip={[row.number for row in odd]}" if len(odd) <= min(10, 2 + len(body) // 10) else ""
        )
        raise ValueError(
            f"Row {odd[0].number} has {len(odd[0].cells)} cell(s), but row {head.number} names {head.reach}. "
            f"Give it one cell for each column{way_past}."
        )


def _check_header(head: Row, body: list[Row], titles: list[Row]) -> None:
    """Refuse a header that may be the first row of values, or a title."""
    numeric, below = _numeric(body, head.reach), body[0]
    odd = [j for j in numeric if not is_number(below.cells[j]) and below.cells[j].lower() not in MISSING]
    # One odd cell, or a mark such as ":", is a fault of its column only.
    if odd == numeric and sum(any(map(str.isalpha, below.cells[j])) for j in odd) >= min(2, head.reach):
        name, cell = head.cells[odd[0]], below.cells[odd[0]][:60]
        raise ValueError(
            f'Row {below.number}, column "{name}": "{cell}" is not a number. Set skip=[{head.number}] if row '
            f"{head.number} is a title, skip=[{below.number}] if row {below.number} holds units, or "
            f'missing=["{cell}"] if it marks a missing value.'
        )
    if numeric:
        doubtful = _holds_values(head, below, numeric)
    else:  # with no numbers: do its cells recur below, or is the row above a header that lacks a name?
        recur = sum(any(row.cells[j] == head.cells[j] for row in body) for j in range(head.reach))
        doubtful = recur >= head.reach / 2 or any(
            row.number == head.number - 1 and row.reach >= min(2, head.reach - 1) and row.label[0] != "#"
            for row in titles
        )
    if doubtful:
        raise ValueError(
            f"Row {head.number} is the first to fill the columns, but it may hold values, not names. Set "
            "header=False if it does, or header=True if these are the names. Otherwise give each column a "
            "name, and put quotes around any cell that holds the separator."
        )


def _name(head: Row, body: list[Row]) -> dict[str, tuple[str, ...]]:
    columns = zip(head.cells, zip(*(row.cells[: head.reach] for row in body)))
    named = [(str(name) or f"column {j}", c) for j, (name, c) in enumerate(columns, 1) if name or any(c)]
    for name, count in Counter(name for name, _ in named).items():
        if count > 1:
            place = f"Row {head.number}" if head.number else "The table"
            way_past = f", or set header=False and skip=[{head.number}]" if head.number else ""
            raise ValueError(
                f'{place} has {count} columns called "{name}". Give each its own name{way_past}.'
            )
    return dict(named)
