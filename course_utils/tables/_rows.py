"""A row of cells, and the limits on a table's size. Rows are numbered as a spreadsheet shows them, from 1."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._numerals import is_number

MAX_BYTES = 20_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 1000
MAX_TITLES = 100
TOO_LARGE = f"The file is over the limit of {MAX_BYTES // 10**6} MB. Save fewer rows or columns."
TOO_MANY = f"The limit is {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns. Use a part of the table."


class BadCell(Exception):
    """A cell that has no certain value."""

    def __init__(self, position: int, reason: str) -> None:
        super().__init__(position, reason)
        self.position = position  # in its column
        self.reason = reason


class Row(NamedTuple):
    number: int
    cells: list[str]
    reach: int  # the number of cells up to the last that holds anything

    @property
    def label(self) -> str:
        """The first cell that holds anything."""
        return next((cell for cell in self.cells if cell), "")

    @property
    def has_number(self) -> bool:
        return any(map(is_number, self.cells))

    def cell(self, j: int) -> str:
        """The cell in column j, which is empty if the row is too short."""
        return self.cells[j] if j < len(self.cells) else ""

    def fits(self, width: int) -> bool:
        """Has it a cell for each of so many columns, and nothing beyond them?"""
        return len(self.cells) >= width and self.reach <= width


def make_row(number: int, cells: list[str]) -> Row:
    reach = len(cells)
    while reach > 0 and not cells[reach - 1]:
        reach -= 1
    return Row(number, cells, reach)


def first_true(condition: ArrayLike) -> int | None:
    positions = np.flatnonzero(condition)
    return int(positions[0]) if len(positions) > 0 else None
