"""Tables whose cells already have types: workbooks, data frames and dicts of columns."""

import math
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from numbers import Integral, Real
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np

from ._numerals import Exact
from ._rows import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MAX_TITLES, TOO_LARGE, TOO_MANY, Row, make_row

_EXCEL_ROWS = 2**20


class _Refusal(ValueError):
    """One of our own messages, as opposed to whatever a damaged workbook makes openpyxl raise."""


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def sheet_names(path: Path) -> list[str]:
    """Empty for a text file."""
    if not is_workbook(path):
        return []
    with _open(path) as sheets:
        return list(sheets)


def read_workbook(path: Path, name: str | None) -> list[Row]:
    """The rows of one sheet that are not empty, all of one length."""
    rows: list[Row] = []
    n_characters = width = 0
    with _open(path) as sheets:
        if name is None:
            name = list(sheets)[0]
        if name not in sheets:
            raise _Refusal(f"There is no sheet {name!r}. Set sheet= to one of {list(sheets)}.")
        sheet = sheets[name]
        sheet.reset_dimensions()  # the size that a sheet claims is often wrong
        for number, values in enumerate(islice(sheet.values, _EXCEL_ROWS), start=1):
            row = make_row(number, [_cell(value) for value in _without_empty_end(values)])
            if row.reach == 0:
                continue
            rows.append(row._replace(cells=row.cells[: row.reach]))
            # A workbook stores a repeated text once, and an empty cell not at all, so its size tells little.
            n_characters += sum(map(len, row.cells))
            width = max(width, row.reach)
            if len(rows) > MAX_TITLES + MAX_ROWS + 1 or width > MAX_COLUMNS:
                raise _Refusal(TOO_MANY)
            if n_characters + width * len(rows) > MAX_BYTES:
                raise _Refusal(TOO_LARGE)
    return [row._replace(cells=row.cells + [""] * (width - row.reach)) for row in rows]


def _without_empty_end(values: Sequence[Any]) -> Sequence[Any]:
    """An empty cell that has a format can make a row 16,384 cells long, so this looks from the left."""
    n_unseen = len(values) - values.count(None)
    end = 0
    while n_unseen > 0:
        if values[end] is not None:
            n_unseen -= 1
        end += 1
    return values[:end]


def read_columns(data: Any) -> tuple[list[str], list[Row]]:
    """The names and the rows of a DataFrame or a dict."""
    index = getattr(data, "index", None)
    if any(getattr(index, "names", ())):  # an index with a name holds data
        data = data.reset_index(allow_duplicates=True)
    items = list(data.items())
    for name, column in items:
        if not _is_column(column):
            raise ValueError(f"Column {name!r} must be a list or a one-dimensional array of values.")
    lengths = sorted({len(column) for _, column in items})
    if len(lengths) != 1 or 0 in lengths:
        raise ValueError(f"The table needs columns of one length, above 0; the lengths are {lengths}.")
    if len(items) > MAX_COLUMNS or lengths[0] > MAX_ROWS:
        raise ValueError(TOO_MANY)
    if len(items) * lengths[0] > MAX_BYTES // 10:
        raise ValueError(f"The limit is {MAX_BYTES // 10:,} cells. Use fewer rows or columns.")

    names = [str(name) for name, _ in items]
    columns = [map(_cell, column) for _, column in items]
    rows = [make_row(number, list(cells)) for number, cells in enumerate(zip(*columns), start=1)]
    return names, rows


def _is_column(column: Any) -> bool:
    if isinstance(column, str | dict | set):
        return False
    return np.iterable(column) and getattr(column, "ndim", 1) == 1


@contextmanager
def _open(path: Path) -> Iterator[dict[str, Any]]:
    """The sheets by name, with the hidden ones last."""
    from openpyxl import load_workbook  # slow to import, and most tables do not need it

    try:
        with ZipFile(path) as archive:  # zipfile never unpacks more than the size that is declared here
            if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
                raise _Refusal(
                    f"Unpacked, the workbook is over the limit of {MAX_BYTES // 10**6} MB. "
                    'Save one sheet as "CSV UTF-8", which is much smaller.'
                )
        with (
            warnings.catch_warnings(action="ignore", category=UserWarning),  # about styles and extensions
            closing(load_workbook(path, read_only=True, data_only=True, keep_links=False)) as book,
        ):
            sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
            yield {sheet.title: sheet for sheet in sheets}
    except _Refusal as refusal:
        raise ValueError(*refusal.args) from None
    except Exception as error:
        raise ValueError(
            f"The file cannot be read as an .xlsx workbook ({error}). Open it in a spreadsheet, and save it "
            "again with no password."
        ) from None


def _cell(value: Any) -> str:
    if isinstance(value, Real) and not isinstance(value, bool | np.timedelta64):
        if isinstance(value, Integral):
            return Exact(value)
        if math.isfinite(value):
            return Exact(repr(float(value)).removesuffix(".0"))
    if value is None:
        return ""
    text = unicodedata.normalize("NFC", str(value)).strip()
    if not isinstance(value, str) and text in ("nan", "NaT", "<NA>"):  # as NumPy and pandas print a gap
        return ""
    return text
