"""Run one exercise cell of a notebook with only NumPy at hand. The page's worker runs this in Pyodide."""

import ast
import json
import linecache
import re
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import Any

import numpy as np

from course_utils.exercises import Verdict

from .dependencies import Cell, Statement, file_name, free_names, needed_for, statements_of

# The package uses the last two only outside a browser, where the builder tries the exercises.
LIBRARIES = {*sys.stdlib_module_names, "numpy", "course_utils", "psutil", "threadpoolctl"}
MOST_CHARACTERS = 10_000  # of what a cell prints, and of its last value
_FILE_AND_LINE = re.compile(r'File "<cell .*?>", line')


class _OnlyNumPy:
    """An import finder that refuses any other library, and notes the first that was asked for."""

    def __init__(self) -> None:
        self.missing = ""

    def find_spec(self, name: str, *_: object) -> None:
        library = name.partition(".")[0]
        if library in LIBRARIES or library.startswith("_"):
            return  # Python's own finders come next
        self.missing = self.missing or library
        raise ModuleNotFoundError(f"No module named {library!r}", name=library)


class _Output(StringIO):
    """What a cell shows. What it prints is cut short, but a verdict or an error never is."""

    def __init__(self) -> None:
        super().__init__()
        self.room = MOST_CHARACTERS
        self.verdict: Verdict | None = None

    def write(self, text: str) -> int:
        self.room -= super().write(text[: self.room])
        return len(text)

    def add_line(self, text: str) -> None:
        if self.getvalue() and not self.getvalue().endswith("\n"):
            super().write("\n")
        super().write(f"{text}\n")


def check_json(cells: str, values: str) -> str:
    """`check`, for JavaScript."""
    return json.dumps(check(json.loads(cells), json.loads(values)))


def check(cells: list[Cell], values: dict[str, Any]) -> dict[str, Any]:
    """Run the last of the code cells. Of the others, only what it depends on is run, so nothing is drawn.

    `values` has the variables that the builder worked out, since they need another library: see trials.py.
    """
    for cell_id, source in cells:  # so that an error can quote its line
        linecache.cache[file_name(cell_id)] = (len(source), None, source.splitlines(keepends=True), cell_id)
    output = _Output()
    guard = _OnlyNumPy()
    status = "not attempted"
    sys.meta_path.insert(0, guard)
    try:
        _run_last(cells, values, output)
    except BaseException as error:
        output.add_line(_describe(error, file_name(cells[-1][0])))
        status = "wrong"
    finally:
        sys.meta_path.remove(guard)
    if output.verdict:  # it stands, whatever the lines after the check did
        status = output.verdict.status
    return {
        "status": status,
        "has_verdict": output.verdict is not None,
        "text": output.getvalue().rstrip(),
        "missing": guard.missing,
    }


def variables_after(cells: list[Cell], names: set[str]) -> tuple[dict[str, Any], list[Exception]]:
    """A namespace with these names as the cells leave them, and the errors that kept any from being set."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    errors = []
    with redirect_stdout(StringIO()):
        for statement in needed_for(names, cells):
            try:
                _run(statement, namespace)
            except Exception as error:
                errors.append(error)
                for name in statement.sets:  # or it would keep an earlier value
                    namespace.pop(name, None)
    return namespace, errors


def _run_last(cells: list[Cell], values: dict[str, Any], output: _Output) -> None:
    statements = statements_of(*cells[-1])
    namespace, earlier_errors = variables_after(cells[:-1], free_names(statements) - values.keys())
    if earlier_errors:  # the cell runs anyway, since its check may not need what failed
        output.add_line(f"A cell above could not run on this page. {_describe(earlier_errors[0], '')}")
    for name, value in values.items():
        namespace[name] = np.array(value["items"], value["dtype"])[()]  # [()] unwraps a single number
    with redirect_stdout(output), redirect_stderr(output):
        for statement in statements:
            result = _run(statement, namespace)
            if isinstance(result, Verdict):
                output.verdict = result
                output.add_line(result.message)
            elif result is not None and statement is statements[-1]:
                output.add_line(repr(result)[:MOST_CHARACTERS])


def _run(statement: Statement, namespace: dict[str, Any]) -> Any:
    """Returns the value of an expression, and otherwise None."""
    node = statement.node
    if isinstance(node, ast.Expr):
        return eval(compile(ast.Expression(node.value), statement.file, "eval"), namespace)
    exec(compile(ast.Module([node], []), statement.file, "exec"), namespace)
    return None


def _describe(error: BaseException, file: str) -> str:
    """The error, after the last few of the reader's own lines that led to it."""
    steps = [step for step in traceback.extract_tb(error.__traceback__) if step.filename == file]
    lines = traceback.format_list(steps[-3:]) + traceback.format_exception_only(error)
    return _FILE_AND_LINE.sub("In line", "".join(lines)).rstrip()
