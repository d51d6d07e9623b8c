"""Read a source into named columns of cells, and keep an account of every other row."""

import os
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from ._headers import Layout, check_header, check_one_table, find_header
from ._rows import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MAX_TITLES, TOO_LARGE, TOO_MANY, Row
from ._summaries import find_summaries
from ._text import read_text
from ._typed import is_workbook, read_columns, read_workbook

CHOICES: dict[str, list[Any]] = {
    "header": [None, True, False],
    "decimal": [None, ".", ","],
    "dayfirst": [None, True, False],
    "summary": ["refuse", "skip", "keep"],
}
TYPES = ("number", "date", "category")
_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,](?!000$)0+$")  # not three of them, since 99,000 need not be 99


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
        if not _is_one_of(options[name], allowed):
            raise ValueError(f"{name} must be {' or '.join(map(repr, allowed))}; got {options[name]!r}.")
    skip = options["skip"]
    if not isinstance(skip, Collection) or any(isinstance(number, str) for number in skip):
        raise ValueError(f"skip must be a list of row numbers, such as [2]; got {skip!r}.")
    types = options["types"] or {}
    if not isinstance(types, Mapping) or any(kind not in TYPES for kind in types.values()):
        raise ValueError(f'types must map names to "number", "date" or "category"; got {types!r}.')


def read_sheet(source: Any, options: dict[str, Any]) -> Sheet:
    """The cells of a file, a DataFrame or a dict. The options are all those of `read_table`."""
    header, summary = options["header"], options["summary"]
    unwanted = set(options["skip"])
    (titles, head, body), skipped, separator = _read_layout(source, options)
    is_file = not hasattr(source, "items")

    body = _blank_missing(body, options["missing"])
    if is_file:
        check_one_table(Layout(titles, head, body), header, unwanted)
    found = find_summaries(body, head.reach)
    summaries = [body[i] for i in sorted(found)]
    if summary != "keep":
        body = [row for i, row in enumerate(body) if i not in found]
    _check_widths(head, body, unwanted)
    if is_file and header is None:
        check_header(head, body, titles)
    if summaries and summary == "refuse":
        raise ValueError(
            f'Row {summaries[0].number} ("{summaries[0].label[:60]}") looks like a total or a note. Set '
            f'summary="skip" to leave out {len(summaries)} such row(s), or summary="keep" if they are data.'
        )
    row_numbers = tuple(row.number for row in body)
    return Sheet(_named_columns(head, body), row_numbers, separator, titles, skipped, summaries)


def find_file(source: Any) -> Path:
    """The path of a file that exists and is small enough."""
    if not isinstance(source, str | os.PathLike):
        raise ValueError(f"Give a path, a DataFrame or a dict of columns; got {type(source).__name__}.")
    path = Path(os.path.expanduser(source))
    if not path.is_file():
        raise FileNotFoundError(f'There is no file "{path}". A relative path starts from {Path.cwd()}.')
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(TOO_LARGE)
    return path


def _is_one_of(value: Any, allowed: list[Any]) -> bool:
    if isinstance(value, str):
        return value in allowed
    return any(value is choice for choice in allowed)  # 0 equals False, but header=0 means more in pandas


def _read_layout(source: Any, options: dict[str, Any]) -> tuple[Layout, list[Row], str]:
    """The table's parts, the rows that were skipped on request, and the separator."""
    names = None
    comments: list[Row] = []
    separator = ""
    if hasattr(source, "items"):
        names, rows = read_columns(source)
    else:
        comments, rows, separator = _read_file(find_file(source), options)

    unwanted = set(options["skip"])
    skipped = [row for row in comments + rows if row.number in unwanted]
    comments = [row for row in comments if row.number not in unwanted]
    rows = [row for row in rows if row.number not in unwanted]
    if not rows:
        raise ValueError("The file is empty. It needs a row of column names, and rows of values below it.")

    if names is None:
        layout = find_header(comments, rows, options["header"], separator)
    else:
        layout = Layout([], Row(0, names, len(names)), rows)
    if len(layout.body) > MAX_ROWS or layout.head.reach > MAX_COLUMNS:
        raise ValueError(TOO_MANY)
    if not layout.body:
        raise ValueError(
            f"There are no rows of values below row {layout.head.number}, the first to fill the columns."
        )
    return layout, skipped, separator


def _read_file(path: Path, options: dict[str, Any]) -> tuple[list[Row], list[Row], str]:
    """The # lines at the top, the other rows that are not empty, and the separator."""
    if is_workbook(path):
        return [], read_workbook(path, options["sheet"]), ""
    comments, unread, separator = read_text(path, options["encoding"])
    most_rows = MAX_TITLES + MAX_ROWS + 2 + len(options["skip"])
    rows = list(islice(unread, most_rows + 1))
    if len(rows) > most_rows:
        raise ValueError(TOO_MANY)
    return comments, rows, separator


def _blank_missing(body: list[Row], missing: Collection[str | float]) -> list[Row]:
    """The rows, with every cell that marks a missing value emptied. -999 also stands for -999.0."""
    given = [missing] if isinstance(missing, str | int | float) else missing
    marks = {_ZERO_DECIMALS.sub("", str(mark).strip()) for mark in given}
    if not marks:
        return body
    blanked = []
    for row in body:
        cells = ["" if _ZERO_DECIMALS.sub("", cell) in marks else cell for cell in row.cells]
        blanked.append(row._replace(cells=cells))
    return blanked


def _check_widths(head: Row, body: list[Row], skipped: set[int]) -> None:
    odd = [row for row in body if not row.fits(head.reach)]
    if not odd:
        return
    remedy = "Give it one cell for each column"
    are_few = len(odd) <= min(10, 2 + len(body) // 10)
    if are_few:
        unwanted = skipped | {row.number for row in odd}
        remedy += f", or set skip={sorted(unwanted)}"
    raise ValueError(
        f"Row {odd[0].number} has {len(odd[0].cells)} cell(s), but row {head.number} names {head.reach}. "
        f"{remedy}."
    )


def _named_columns(head: Row, body: list[Row]) -> dict[str, tuple[str, ...]]:
    """Each column under its name. One with neither a name nor a value is left out."""
    columns = zip(*[row.cells[: head.reach] for row in body])
    named = []
    for number, (name, cells) in enumerate(zip(head.cells, columns), start=1):
        if name or any(cells):
            named.append((str(name) or f"column {number}", cells))

    for name, count in Counter(name for name, _ in named).items():
        if count == 1:
            continue
        problem = f'has {count} columns called "{name}". Give each its own name'
        if head.number == 0:  # a DataFrame or a dict
            raise ValueError(f"The table {problem}.")
        raise ValueError(f"Row {head.number} {problem}, or set header=False and skip=[{head.number}].")
    return dict(named)
