"""Tables whose cells already have types: workbooks, data frames and dicts of columns."""

import math
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterator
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
    with _open(path) as sheets:
        if name is not None and name not in sheets:
            raise _Refusal(f"There is no sheet {name!r}. Set sheet= to one of {list(sheets)}.")
        sheet, size, width = sheets[name or next(iter(sheets))], 0, 0
        sheet.reset_dimensions()  # the size that a sheet claims is often wrong
        for number, values in enumerate(islice(sheet.values, _EXCEL_ROWS), 1):
            # An empty cell that has a format can make a row 16,384 cells long.
            filled = (j for j, value in enumerate(values, 1) if value is not None)
            reach = max(islice(filled, len(values) - values.count(None)), default=0)
            if (row := make_row(number, list(map(_cell, values[:reach])))).reach:
                rows.append(row._replace(cells=row.cells[: row.reach]))
                # A workbook stores a repeated text once, and an empty cell not at all.
                size, width = size + sum(map(len, row.cells)), max(width, row.reach)
                if len(rows) > MAX_TITLES + MAX_ROWS + 1 or width > MAX_COLUMNS:
                    raise _Refusal(TOO_MANY)
                if size + width * len(rows) > MAX_BYTES:
                    raise _Refusal(TOO_LARGE)
    return [row._replace(cells=row.cells + [""] * (width - row.reach)) for row in rows]


def read_columns(data: Any) -> tuple[list[str], list[Row]]:
    """The names and the rows of a DataFrame or a dict."""
    if any(getattr(getattr(data, "index", None), "names", ())):  # an index with a name holds data
        data = data.reset_index(allow_duplicates=True)
    items = list(data.items())
    for name, column in items:
        if isinstance(column, str | dict | set) or not np.iterable(column) or getattr(column, "ndim", 1) != 1:
            raise ValueError(f"Column {name!r} must be a list or a one-dimensional array of values.")
    lengths = Counter(len(column) for _, column in items)
    if len(lengths) != 1 or 0 in lengths:
        raise ValueError(f"The table needs columns of one length, above 0; the lengths are {list(lengths)}.")
    if len(items) > MAX_COLUMNS or max(lengths) > MAX_ROWS:
        raise ValueError(TOO_MANY)
    if len(items) * max(lengths) > MAX_BYTES // 10:
        raise ValueError(f"The limit is {MAX_BYTES // 10:,} cells. Use fewer rows or columns.")
    rows = zip(*(map(_cell, column) for _, column in items))
    return [str(name) for name, _ in items], [make_row(n, list(cells)) for n, cells in enumerate(rows, 1)]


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
            yield {s.title: s for s in sorted(book.worksheets, key=lambda s: s.sheet_state != "visible")}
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
    text = "" if value is None else unicodedata.normalize("NFC", str(value)).strip()
    return "" if text in ("nan", "NaT", "<NA>") and not isinstance(value, str) else text
