"""Write a table as CSV, in which text stays text."""

import csv
import io
from typing import Any

_FORMULA_SIGNS = ("=", "+", "-", "@")


def as_csv(table: list[list[Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    for line in table:
        writer.writerow([_not_a_formula(value) for value in line])
    return text.getvalue()


def _not_a_formula(value: Any) -> Any:
    """A spreadsheet takes text that starts with one of these signs for a formula, unless ' comes first."""
    if value == "-":  # Moodle's word for no date, which no spreadsheet computes
        return value
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_SIGNS):
        return f"'{value}"
    return value
