"""Find the row that names the columns, and refuse one that is in doubt."""

import re
from statistics import multimode
from typing import NamedTuple

from ._numerals import is_missing, is_number, mostly_numbers, readings
from ._rows import MAX_TITLES, Row, make_row

_YEAR = re.compile(r"(19|20)\d\d")


class Layout(NamedTuple):
    titles: list[Row]  # the titles and comments above the header
    head: Row
    body: list[Row]


def find_header(comments: list[Row], rows: list[Row], header: bool | None, separator: str) -> Layout:
    if header is False:
        top = _first_row_of_values(rows)
        width = max(row.reach for row in rows[top:] if len(row.cells) == len(rows[top].cells))
        return Layout(comments + rows[:top], Row(rows[top].number, [""] * width, width), rows[top:])

    head = _header_in_comments(comments, rows, separator)
    if head is not None:
        return Layout(comments[:-1], head, rows)

    top = _first_full_row(rows)
    if top == 0 or not _has_row_names(rows[top - 1], rows[top:]):
        return Layout(comments + rows[:top], rows[top], rows[top + 1 :])
    short = rows[top - 1]
    if header is None:
        raise ValueError(
            f"Row {short.number} has one cell fewer than the rows below. Set header=True if it names all "
            "but their first cell, as R writes, or header=False if it is a title. Otherwise put quotes "
            "around any cell that holds the separator."
        )
    return Layout(comments + rows[: top - 1], make_row(short.number, ["", *short.cells]), rows[top:])


def check_header(head: Row, body: list[Row], titles: list[Row]) -> None:
    """Refuse a header that may be the first row of values, or a title."""
    numeric = _numeric_columns(body, head.reach)
    if numeric:
        _check_row_below(head, body[0], numeric)
        is_doubtful = _holds_values(head, body[0], numeric)
    else:
        is_doubtful = _recurs(head, body) or _has_rival_above(head, titles)
    if is_doubtful:
        raise ValueError(
            f"Row {head.number} is the first to fill the columns, but it may hold values, not names. Set "
            "header=False if it does, or header=True if these are the names. Otherwise give each column a "
            "name, and put quotes around any cell that holds the separator."
        )


def check_one_table(layout: Layout, header: bool | None, skipped: set[int]) -> None:
    """Refuse tables that are stacked, each under a header of its own."""
    titles, head, body = layout
    numeric = _numeric_columns(body, head.reach)
    if header is None and (not numeric or _holds_values(head, body[0], numeric)):
        return  # it is not yet known that the first row is a header

    headers = [i for i in range(len(body)) if _repeats(head, body[i]) or _starts_a_table(body, i, numeric)]
    if not headers:
        return
    unwanted = set(skipped)
    for i in headers:
        unwanted.add(body[i].number)
        unwanted.update(row.number for row in _titles_above(body, i, len(titles)))
    raise ValueError(
        f"Row {body[headers[0]].number} looks like the header of another table. If the tables have the same "
        f"columns, set skip={sorted(unwanted)} to read them as one. Otherwise save each in its own file."
    )


def _header_in_comments(comments: list[Row], rows: list[Row], separator: str) -> Row | None:
    """The last # line, if it holds the names, as in "#,name" or "# x,y"."""
    if not comments:
        return None
    last = comments[-1]
    if separator == " " and last.cells[0] == "#" and last.reach > rows[0].reach:
        last = make_row(last.number, last.cells[1:])
    if not all(row.fits(last.reach) for row in rows[:2]):
        return None
    numeric = _numeric_columns(rows[1:] or rows, last.reach)
    is_header = _holds_values(rows[0], rows[-1], numeric) if numeric else len(comments) == 1
    return last if is_header else None


def _first_full_row(rows: list[Row]) -> int:
    """A title stops short of the columns or, if it holds separators, may run past them."""
    usual = [row for row in rows[:1000] if row.has_number]
    if len(usual) <= 2:
        usual = rows
    usual_reach = max(multimode(row.reach for row in usual))
    usual_length = min(multimode(len(row.cells) for row in usual))
    least = max(usual_reach, min(2, usual_length))  # even if the second column is mostly empty
    most = max(len(row.cells) for row in usual[len(usual) // 2 :])
    for i, row in enumerate(rows[: MAX_TITLES + 1]):
        if least <= row.reach <= most:
            return i
    return 0


def _first_row_of_values(rows: list[Row]) -> int:
    """With no header, a short row at the top may be no title, but values with the last of them missing."""
    top = _first_full_row(rows)
    while top > 0 and rows[top - 1].has_number and len(rows[top - 1].cells) == len(rows[top].cells):
        top -= 1
    return top


def _has_row_names(head: Row, body: list[Row]) -> bool:
    """Is this a header with no cell above the first column, which gives each row a name of its own?"""
    width = len(body[0].cells)
    if head.reach < 2 or head.reach != width - 1 or len(head.cells) != width - 1:
        return False
    if head.number + 1 != body[0].number:
        return False
    row_names = {row.cells[0] for row in body}
    return len(row_names) == len(body) and _holds_values(body[0], body[-1], _numeric_columns(body, width))


def _numeric_columns(rows: list[Row], width: int) -> list[int]:
    """The positions of the columns that hold mostly numbers."""
    sample = [row.cells[:width] for row in rows[:200] if len(row.cells) >= width]
    numeric = []
    for j, cells in enumerate(zip(*sample)):
        if any(map(is_number, cells)) and mostly_numbers(readings(cells)):
            numeric.append(j)
    return numeric


def _holds_values(row: Row, other: Row, numeric: list[int]) -> bool:
    """Does this row have numbers where the columns do? Years are names, unless the other row has them too."""
    cells = [row.cells[j] for j in numeric if j < len(row.cells)]
    other_cells = [other.cells[j] for j in numeric if j < len(other.cells)]
    if len(cells) > 1 and _are_years(cells) and not _are_years(other_cells):
        return False
    values = [cell for cell in cells if cell and (is_number(cell) or is_missing(cell))]
    return len(values) > len(cells) / 2


def _are_years(cells: list[str]) -> bool:
    return all(_YEAR.fullmatch(cell) for cell in cells)


def _is_word(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell) and any(map(str.isalpha, cell))


def _check_row_below(head: Row, below: Row, numeric: list[int]) -> None:
    """Refuse words in every column of numbers. One odd cell, or a mark such as ":", is its column's fault."""
    cells = [below.cells[j] for j in numeric]
    if any(is_number(cell) or is_missing(cell) for cell in cells):
        return
    if sum(map(_is_word, cells)) >= min(2, head.reach):
        name, cell = head.cells[numeric[0]], cells[0][:60]
        raise ValueError(
            f'Row {below.number}, column "{name}": "{cell}" is not a number. Set skip=[{head.number}] if row '
            f"{head.number} is a title, skip=[{below.number}] if row {below.number} holds units, or "
            f'missing=["{cell}"] if it marks a missing value.'
        )


def _recurs(head: Row, body: list[Row]) -> bool:
    """Do half of the names come again below, as values would?"""
    n_recurring = 0
    for j in range(head.reach):
        if any(row.cells[j] == head.cells[j] for row in body):
            n_recurring += 1
    return n_recurring >= head.reach / 2


def _has_rival_above(head: Row, titles: list[Row]) -> bool:
    """Could the row just above be a header that lacks a name?"""
    if not titles or titles[-1].number != head.number - 1:
        return False
    above = titles[-1]
    return above.reach >= min(2, head.reach - 1) and not above.label.startswith("#")


def _repeats(head: Row, row: Row) -> bool:
    if row.cell(0).casefold() != head.cell(0).casefold():  # this settles most rows
        return False
    names = [cell.casefold() for cell in head.cells[: head.reach]]
    cells = [cell.casefold() for cell in row.cells[: row.reach]]
    return cells == names and any(map(_is_word, names))


def _starts_a_table(body: list[Row], i: int, numeric: list[int]) -> bool:
    """Is row i set apart from the values above, with a name of its own over each column of numbers?"""
    if len(numeric) < 2 or i == 0 or i == len(body) - 1:
        return False
    above, row, below = body[i - 1 : i + 2]
    if above.number == row.number - 1 and above.reach > 1:
        return False
    names = {row.cell(j) for j in numeric}
    return len(names) == len(numeric) and all(map(_is_word, names)) and below.has_number


def _titles_above(body: list[Row], i: int, n_first_titles: int) -> list[Row]:
    """Those of the header in row i: the short rows up to an empty one, or as many as the first table has."""
    titles = []
    for k in range(i - 1, 0, -1):
        row = body[k]
        if row.reach >= body[i].reach or row.has_number:
            break
        titles.append(row)
        if row.number > body[k - 1].number + 1:
            return titles
    return titles[:n_first_titles]
