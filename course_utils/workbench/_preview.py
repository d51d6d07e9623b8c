"""What was read: the first and last rows, each column's type, and whatever was skipped."""

from collections.abc import Collection, Iterable, Sequence
from html import escape

import numpy as np
from matplotlib.dates import num2date

from ..tables import Column, Sheet

FIRST, LAST = 3, 2


def preview(sheet: Sheet, columns: Collection[Column], is_open: bool) -> str:
    lines = [
        _line("th", "row", [column.name for column in columns]),
        _line("td", "type", map(_type, columns)),
        _line("td", "missing", [f"{np.sum(column.codes < 0):,}" for column in columns]),
    ]
    for i, number in enumerate(sheet.rows):
        if i < FIRST or i >= len(sheet.rows) - LAST:
            lines.append(_line("td", str(number), [_value(column, i) for column in columns]))
        elif i == FIRST:
            lines.append(_line("td", "⋮", [""] * len(columns)))
    faults = [column.fault for column in columns if column.fault]
    said = remarks(sheet, columns) + faults[:5] + [f"{len(faults) - 5} more are unclear."] * (len(faults) > 5)
    return (
        f"<details{' open' * is_open}>"
        f"<summary>What was read: {len(sheet.rows):,} rows and {len(columns):,} columns</summary>"
        f"<div><table>{''.join(lines)}</table></div>"
        f"<ul>{''.join(f'<li>{escape(remark)}</li>' for remark in said)}</ul></details>"
    )


def remarks(sheet: Sheet, columns: Collection[Column]) -> list[str]:
    is_kept = sheet.summaries and sheet.summaries[0].number in sheet.rows
    kinds = {
        "Skipped above the table": sheet.titles,
        "Skipped on request": sheet.skipped,
        f"{'Kept, though it looks like' if is_kept else 'Skipped as'} a summary or a note": sheet.summaries,
    }
    skipped = [
        f"{why}: {name_rows([row.number for row in rows])} ({_some([_quote(row.label) for row in rows])})."
        for why, rows in kinds.items()
        if rows
    ]
    merged = {c.name: [f"{_quote(a)} as {_quote(b)}" for a, b in c.variants.items()] for c in columns}
    return skipped + [f'Merged spellings in "{name}": {_some(v)}.' for name, v in merged.items() if v]


def spell(label: object) -> str:
    return f"{label:.15g}" if isinstance(label, float) else str(label)


def name_rows(numbers: Sequence[int]) -> str:
    return f"row{'s' * (len(numbers) > 1)} {_some(list(map(str, numbers)))}"


def _some(items: list[str]) -> str:
    return ", ".join(items[:5]) + ", …" * (len(items) > 5)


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
    return _cut(spell(column.values[i]))


def _line(tag: str, heading: str, cells: Iterable[str]) -> str:
    return f"<tr><th>{heading}</th>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
