"""Read a table as a spreadsheet saved it. docs/tables.md lists what is read and what is refused."""

from __future__ import annotations

import inspect
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from ._columns import MAX_LABELS, Column, convert, guess_types
from ._rows import MAX_BYTES, TOO_LARGE
from ._sheets import CHOICES, Sheet, check_options, find_file, read_sheet
from ._typed import sheet_names

__all__ = [
    "CHOICES",
    "DEFAULTS",
    "MAX_BYTES",
    "MAX_LABELS",
    "TOO_LARGE",
    "Column",
    "Sheet",
    "check_options",
    "convert",
    "find_file",
    "guess_types",
    "read_sheet",
    "read_table",
    "sheet_names",
]


def read_table(
    path: str | Path | Any,
    decimal: str | None = None,
    text: Collection[str] = (),
    *,
    header: bool | None = None,
    missing: Collection[str | float] = (),
    encoding: str = "utf-8",
    sheet: str | None = None,
    skip: Collection[int] = (),
    summary: str = "refuse",
    types: Mapping[str, str] | None = None,
    dayfirst: bool | None = None,
) -> dict[str, NDArray]:
    """Read a table from a text file or a workbook. Start with no options: a refusal names the one it needs.

    Parameters
    ----------
    path : a text file such as a CSV file, an .xlsx workbook, a pandas DataFrame or a dict of columns.
    decimal : "." or ",", for a file that does not show what its 1,234 means.
    text : the names of columns to keep as typed, even if they look like numbers.
    header : False if no row names the columns, which are then called "column 1" and so on. True if one
        does, even though it looks like a row of values.
    missing : what else marks a missing value, such as ["***", -999].
    encoding : the encoding of a text file, such as "cp1252".
    sheet : the name of a workbook's sheet. The default is the first.
    skip : the numbers of rows to leave out, counted from 1 as a spreadsheet does.
    summary : what to do about rows of totals, means or notes: "refuse", "skip" or "keep".
    types : a type for some columns, by name. "number" also reads $5, 12% (as 12) and 01. "date" gives days
        since 1 January 1970. "category" merges labels that differ only in case or spacing.
    dayfirst : True if 01/03/2024 is in March, and False if it is in January, where the column does not show.

    Returns
    -------
    A dict from each column's name to its (N,) values: floats with NaN where one is missing or, if the
    column is mostly not numbers, text.

    Raises
    ------
    ValueError : if something cannot be read for certain. It says where, and what to do.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "plants.csv")
    ...     _ = path.write_text("plant;height\\nfern;1,5\\nmoss;0,25\\n")
    ...     table = read_table(path)
    >>> table["height"].tolist()
    [1.5, 0.25]
    """
    options = {
        "decimal": decimal,
        "text": [text] if isinstance(text, str) else text,
        "header": header,
        "missing": missing,
        "encoding": encoding,
        "sheet": sheet,
        "skip": skip,
        "summary": summary,
        "types": types,
        "dayfirst": dayfirst,
    }
    check_options(options)
    columns = convert(read_sheet(path, options), options)
    for name, column in columns.items():
        if column.fault:
            raise ValueError(f"{column.fault} To keep this column as text, pass text={[name]!r}.")
    return {name: column.values for name, column in columns.items()}


_PARAMETERS = inspect.signature(read_table).parameters
DEFAULTS = {name: parameter.default for name, parameter in _PARAMETERS.items() if name != "path"}
