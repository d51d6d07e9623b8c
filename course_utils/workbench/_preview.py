"""What was read: the first and last rows, each column's type, and whatever was skipped."""

from collections.abc import Collection, Iterable, Sequence
from html import escape

import numpy as np
from matplotlib.dates import num2date

from ..tables import Column, Sheet

FIRST_ROWS = 3
LAST_ROWS = 2
MAX_LISTED = 5  # rows, spellings or faults


def preview(sheet: Sheet, columns: Collection[Column], is_open: bool) -> str:
    faults = [column.fault for column in columns if column.fault]
    notes = remarks(sheet, columns) + faults[:MAX_LISTED]
    if len(faults) > MAX_LISTED:
        notes.append(f"{len(faults) - MAX_LISTED} more are unclear.")
    items = "".join(f"<li>{escape(note)}</li>" for note in notes)
    opening_tag = "<details open>" if is_open else "<details>"
    return (
        f"{opening_tag}"
        f"<summary>What was read: {len(sheet.rows):,} rows and {len(columns):,} columns</summary>"
        f"<div>{_table(sheet, columns)}</div>"
        f"<ul>{items}</ul></details>"
    )


def remarks(sheet: Sheet, columns: Collection[Column]) -> list[str]:
    """A sentence for each kind of row that was skipped, and for each column with merged spellings."""
    is_kept = sheet.summaries and sheet.summaries[0].number in sheet.rows
    fate = "Kept, though it looks like" if is_kept else "Skipped as"
    rows_by_reason = {
        "Skipped above the table": sheet.titles,
        "Skipped on request": sheet.skipped,
        f"{fate} a summary or a note": sheet.summaries,
    }
    sentences = []
    for reason, rows in rows_by_reason.items():
        if rows:
            numbers = name_rows([row.number for row in rows])
            labels = _first_few([_quote(row.label) for row in rows])
            sentences.append(f"{reason}: {numbers} ({labels}).")
    for column in columns:
        merges = [f"{_quote(rare)} as {_quote(usual)}" for rare, usual in column.variants.items()]
        if merges:
            sentences.append(f'Merged spellings in "{column.name}": {_first_few(merges)}.')
    return sentences


def format_label(label: object) -> str:
    return f"{label:.15g}" if isinstance(label, float) else str(label)


def name_rows(numbers: Sequence[int]) -> str:
    noun = "rows" if len(numbers) > 1 else "row"
    return f"{noun} {_first_few([str(number) for number in numbers])}"


def _table(sheet: Sheet, columns: Collection[Column]) -> str:
    lines = [
        _line("th", "row", [column.name for column in columns]),
        _line("td", "type", [_type(column) for column in columns]),
        _line("td", "missing", [f"{np.sum(column.codes < 0):,}" for column in columns]),
    ]
    for i, number in enumerate(sheet.rows):
        if i < FIRST_ROWS or i >= len(sheet.rows) - LAST_ROWS:
            lines.append(_line("td", str(number), [_value(column, i) for column in columns]))
        elif i == FIRST_ROWS:
            lines.append(_line("td", "⋮", [""] * len(columns)))
    return f"<table>{''.join(lines)}</table>"


def _first_few(items: list[str]) -> str:
    if len(items) > MAX_LISTED:
        items = [*items[:MAX_LISTED], "…"]
    return ", ".join(items)


def _quote(text: str) -> str:
    return f'"{_cut(text)}"'


def _cut(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"


def _type(column: Column) -> str:
    if column.kind == "category":
        return f"category ({len(column.labels)})"
    return f"number ({column.unit})" if column.unit and column.is_numeric else column.kind


def _value(column: Column, i: int) -> str:
    """The value that the cell was given, so that a misreading shows."""
    if column.codes[i] < 0:
        return ""
    if column.kind == "date":
        return f"{num2date(column.values[i]):%Y-%m-%d %H:%M:%S}".removesuffix(" 00:00:00")
    return _cut(format_label(column.values[i]))


def _line(tag: str, heading: str, cells: Iterable[str]) -> str:
    elements = "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells)
    return f"<tr><th>{heading}</th>{elements}</tr>"
