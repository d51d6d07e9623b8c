"""The <details> of a Markdown cell: a question's options, the hints, or an answer."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from nbformat import NotebookNode

_TAG_OR_CODE = re.compile(
    r"""
    (?s:```.*?```) | `[^`\n]*`       # code is matched so that a tag inside it is passed over
    | (?P<opens><details\b[^>]*>)
    | (?P<closes></details\b[^>]*>)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FOLD = re.compile(
    r"""
    <details[^>]*> \s*
    (?: <summary[^>]*> (?P<summary>.*?) </summary> )?
    (?P<body>.*?)
    (?: </details> )?
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_ANSWER_SUMMARY = re.compile(
    r"""
    ( <\w+> | \W | (show|see|reveal|click|here|to|for|the|worked|model|sample|full|correct)\b )*
    (answer|solution)
    """,
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Fold:
    summary: str
    body: str
    start: int  # where it lies in the cell's text
    end: int


def find(cell: NotebookNode) -> list[Fold]:
    """The cell's outermost folds, in order."""
    found = []
    for start, end in _outermost_spans(cell.source):
        match = _FOLD.fullmatch(cell.source, start, end)
        assert match, "every span starts with <details"
        summary = match["summary"] or ""
        found.append(Fold(summary.strip(), match["body"].strip(), start, end))
    return found


def replace(cell: NotebookNode, by_summary: Callable[[str], str | None]) -> None:
    """Put other text in the place of each fold, or keep it where `by_summary` gives None."""
    for fold in reversed(find(cell)):
        text = by_summary(fold.summary)
        if text is not None:
            cell.source = f"{cell.source[: fold.start]}\n\n{text}\n\n{cell.source[fold.end :]}"


def announces_answer(summary: str) -> bool:
    """Whether a fold's summary is one such as "Solution" or "Show the answer"."""
    return bool(_ANSWER_SUMMARY.match(summary))


def _outermost_spans(source: str) -> list[tuple[int, int]]:
    spans = []
    start = depth = 0
    for match in _TAG_OR_CODE.finditer(source):
        if match["opens"]:
            if depth == 0:
                start = match.start()
            depth += 1
        elif match["closes"] and depth > 0:
            depth -= 1
            if depth == 0:
                spans.append((start, match.end()))
    if depth > 0:  # one that is never closed runs to the end
        spans.append((start, len(source)))
    return spans
