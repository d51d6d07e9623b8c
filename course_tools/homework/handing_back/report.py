"""report.html: a screen for each exercise, to be projected."""

import re
from html import escape
from pathlib import Path

from ...classroom.printing import document
from .counts import Counts, Tally

_STYLE = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
_CODE = re.compile(r"`([^`]+)`")


def report(counts: Counts) -> str:
    screens = [_overview(counts), *[_exercise(tally, counts.counted) for tally in counts.exercises]]
    return document(counts.title, _STYLE, "report", "<main>\n" + "\n".join(screens) + "\n</main>")


def _overview(counts: Counts) -> str:
    summary = f"How many of {counts.counted} were right"
    if not counts.exercises:
        summary = "This assignment has no exercise that is marked automatically"
    elif counts.not_counted:
        summary += f", leaving out {counts.not_counted} not marked yet"
    rows = [_row(_text(tally.title), tally.right, counts.counted, "right") for tally in counts.exercises]
    return _screen(f"<h1>{_text(counts.title)}</h1>\n<p>{summary}.</p>", rows)


def _exercise(tally: Tally, total: int) -> str:
    rows = [_row(f"Right, out of {total}", tally.right, total, "right")]
    for causes, count in tally.mistakes.most_common():
        rows.append(_row(" <em>Or:</em> ".join(map(_text, causes)), count, total, "mistake"))
    if tally.otherwise_wrong:
        label = "Wrong in another way" if tally.mistakes else "Wrong"
        rows.append(_row(label, tally.otherwise_wrong, total, "other"))
    if tally.not_attempted:
        rows.append(_row("Not attempted", tally.not_attempted, total, "other"))
    function = f" <code>{escape(tally.function)}</code>" if tally.function else ""
    return _screen(f"<h2>{_text(tally.title)}{function}</h2>", rows)


def _screen(heading: str, rows: list[str]) -> str:
    return f"<section>\n{heading}\n<table>\n" + "\n".join(rows) + "\n</table>\n</section>"


def _row(label: str, count: int, total: int, kind: str) -> str:
    bar = f'<div><span style="width: {count / max(total, 1):.1%}"></span></div>'
    cells = f'<td class="count">{count}</td><td class="bar">{bar}</td><th scope="row">{label}</th>'
    return f'<tr class="{kind}">{cells}</tr>'


def _text(text: str) -> str:
    return _CODE.sub(r"<code>\1</code>", escape(text))
