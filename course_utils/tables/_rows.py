"""A row of cells, and the limits on a table's size. Rows are numbered as a spreadsheet shows them, from 1."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

MAX_BYTES, MAX_ROWS, MAX_COLUMNS, MAX_TITLES = 20_000_000, 100_000, 1000, 100
TOO_LARGE = f"The file is over the limit of {MAX_BYTES // 10**6} MB. Save fewer rows or columns."
TOO_MANY = f"The limit is {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns. Use a part of the table."


class BadCell(Exception):
    """Holds the position of a cell that has no certain value, and the reason."""


class Row(NamedTuple):
    number: int
    cells: list[str]
    reach: int  # the position of the last cell that holds anything

    @property
    def label(self) -> str:
        return next((cell for cell in self.cells if cell), "")


def make_row(number: int, cells: list[str]) -> Row:
    return Row(number, cells, next((j for j in range(len(cells), 0, -1) if cells[j - 1]), 0))


def where(condition: ArrayLike) -> list[int]:
    return np.flatnonzero(condition).tolist()
