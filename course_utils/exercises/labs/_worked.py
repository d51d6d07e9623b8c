"""Run a lab's worked analysis apart from the student's work, and show it in folds."""

import ast
import builtins
import inspect
import io
import textwrap
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from html import escape
from types import FunctionType
from typing import Any

import matplotlib.pyplot as plt
import mistune
from matplotlib.figure import Figure
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ._models import looks_not_counted

_HEADING = "## "
_DPI = 80
_BOX = "margin: 0.8em 0; padding: 0.5em 0.8em; background: rgba(128, 128, 128, 0.1)"
_PRINTED = "margin: 0.8em 0; white-space: pre-wrap; word-break: normal"


@dataclass(frozen=True, repr=False)
class Worked:
    folds: dict[str, str]  # the HTML of each, by its heading
    variables: dict[str, Any]  # those of the analysis, at its end

    def __repr__(self) -> str:
        return "A worked analysis"

    def _repr_html_(self) -> str:
        folds = []
        for heading, body in self.folds.items():
            folds.append(f"<details><summary>{escape(heading)}</summary>\n{body}</details>")
        return '<div class="worked-analysis">' + "\n".join(folds) + "</div>"


def worked(analysis: Callable[..., Any], *arguments: Any) -> Worked:
    """Show a function's code, what it prints and draws, and the paragraphs of Markdown that it yields.

    Each `yield` is a statement of the function's own body. One that starts "## " opens a new fold.
    The function sees none of the notebook's variables, and so does its own imports.
    """
    alone = FunctionType(analysis.__code__, {"__builtins__": builtins}, argdefs=analysis.__defaults__)
    paragraphs = alone(*arguments)
    their_figures = set(plt.get_fignums())
    folds: dict[str, str] = {}
    heading = ""
    unshown = "".join(f"{name} = {value!r}\n" for name, value in paragraphs.gi_frame.f_locals.items())
    with looks_not_counted():
        for code in _code_before_each_yield(analysis):
            with redirect_stdout(io.StringIO()) as printed:
                text = inspect.cleandoc(next(paragraphs))
            if code:
                code, unshown = unshown + code, ""  # its arguments, so that the code can be copied and run
            html = _code_and_results(code, printed.getvalue(), their_figures)
            if text.startswith(_HEADING):
                heading = text.removeprefix(_HEADING)
            else:
                html += str(mistune.html(text))
            folds[heading] = folds.get(heading, "") + html
    return Worked(folds, dict(paragraphs.gi_frame.f_locals))


def _code_before_each_yield(analysis: Callable[..., Any]) -> Iterator[str]:
    source = inspect.getsource(analysis)
    lines = source.splitlines()
    function = ast.parse(source).body[0]
    assert isinstance(function, ast.FunctionDef)
    start = function.body[0].lineno - 1
    for statement in function.body:
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Yield):
            yield textwrap.dedent("\n".join(lines[start : statement.lineno - 1])).strip()
            start = statement.end_lineno or statement.lineno


def _code_and_results(code: str, printed: str, their_figures: set[int]) -> str:
    html = highlight(code, PythonLexer(), HtmlFormatter(cssstyles=_BOX)) if code else ""
    for number in sorted(set(plt.get_fignums()) - their_figures):
        html += _image(plt.figure(number))
        plt.close(number)
    if printed:
        html += f'<pre style="{_PRINTED}">{escape(printed)}</pre>\n'
    return html


def _image(figure: Figure) -> str:
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=_DPI, bbox_inches="tight", metadata={"Software": None})
    plots = [f"{ax.get_ylabel()} against {ax.get_xlabel()}" for ax in figure.axes]
    data = b64encode(png.getvalue()).decode()
    alt = escape("; ".join(plots))
    return f'<p><img src="data:image/png;base64,{data}" alt="{alt}" style="max-width: 100%"></p>\n'
