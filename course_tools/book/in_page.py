"""Run one exercise cell of a notebook with only NumPy at hand. The page's worker runs this file in Pyodide.

As a script, it takes a list of such trials as JSON, and prints the library that each lacks, if any.
"""

import ast
import builtins
import io
import json
import linecache
import re
import symtable
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from copy import copy
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from course_utils.exercises import Verdict

AT_HAND = {*sys.stdlib_module_names, "numpy", "course_utils"}
LONGEST = 10_000  # characters of what a cell prints


class _OnlyNumPy:
    """Refuses to import any other library, and notes which were asked for."""

    def __init__(self) -> None:
        self.missing: list[str] = []

    def find_spec(self, name: str, *_: object) -> None:
        if (library := name.partition(".")[0]) not in AT_HAND and not library.startswith("_"):
            self.missing.append(library)
            raise ModuleNotFoundError(f"No module named {library!r}", name=library)


@dataclass
class _Statement:
    node: ast.stmt
    cell: str
    sets: set[str]
    reads: set[str]


def check(cells: list[list[str]]) -> dict[str, str]:
    """`cells` has the id and the source of each code cell, up to the exercise, which is the last.

    Of the earlier cells, only the statements that the exercise depends on are run, so nothing is drawn.
    """
    for name, source in cells:
        linecache.cache[f"<cell {name}>"] = (len(source), None, source.splitlines(keepends=True), name)
    *earlier, (name, source) = cells
    namespace: dict[str, Any] = {"__name__": "__main__"}
    printed, guard, value, error = io.StringIO(), _OnlyNumPy(), None, ""
    sys.meta_path.insert(0, guard)
    try:
        own = _statements(name, source)
        with redirect_stdout(io.StringIO()):
            for statement in _needed(earlier, own):
                _run(statement, namespace)
        with redirect_stdout(printed), redirect_stderr(printed):
            for statement in own:
                value = _run(statement, namespace)
    except BaseException as failure:
        steps = [s for s in traceback.extract_tb(failure.__traceback__) if s.filename == f"<cell {name}>"]
        lines = traceback.format_list(steps[-3:]) + traceback.format_exception_only(failure)
        value, error = None, re.sub(r'File "<cell .*?>", line', "In line", "".join(lines))
    finally:
        sys.meta_path.remove(guard)
    status = value.status if isinstance(value, Verdict) else "wrong" if error else "not attempted"
    text = printed.getvalue()[:LONGEST] + (error or ("" if value is None else repr(value)[:LONGEST]))
    return {"status": status, "text": text.rstrip(), "missing": "".join(guard.missing[:1])}


def _run(statement: _Statement, namespace: dict[str, Any]) -> Any:
    node, file = statement.node, f"<cell {statement.cell}>"
    if isinstance(node, ast.Expr):
        return eval(compile(ast.Expression(node.value), file, "eval"), namespace)
    return exec(compile(ast.Module([node], []), file, "exec"), namespace)


def _statements(cell: str, source: str) -> list[_Statement]:
    """Each name of an import is a statement of its own."""
    found = []
    for whole in ast.parse(source, f"<cell {cell}>").body:
        nodes: list[ast.stmt] = [whole]
        if isinstance(whole, ast.Import | ast.ImportFrom):
            imports = [copy(whole) for _ in whole.names]
            for single, name in zip(imports, whole.names):
                single.names = [name]
            nodes = [*imports]
        for node in nodes:
            table = symtable.symtable(ast.unparse(node), f"<cell {cell}>", "exec")
            sets = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
            found.append(_Statement(node, cell, sets, _reads(table)))
    return found


def _reads(table: symtable.SymbolTable) -> set[str]:
    own = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    return own.union(*map(_reads, table.get_children()))


def _changes(node: ast.stmt) -> set[str]:
    """The variables that it may change in place, as with x[0] = 1, x += 1 or x.append(1)."""
    found: list[ast.AST] = []
    for part in [] if isinstance(node, ast.FunctionDef | ast.ClassDef) else ast.walk(node):
        match part:
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                found.append(part.value)
            case ast.AugAssign(target=changed) | ast.Expr(ast.Call(ast.Attribute(changed), args=[_, *_])):
                found.append(changed)
    return {name.id for name in found if isinstance(name, ast.Name)}


def _needed(earlier: list[list[str]], own: list[_Statement]) -> list[_Statement]:
    statements: list[_Statement] = []
    for name, source in earlier:
        try:
            statements += _statements(name, re.sub(r"(?m)^[%!].*", "", source))
        except SyntaxError:  # an earlier answer that is not finished
            continue
    imported = {
        name for s in statements if isinstance(s.node, ast.Import | ast.ImportFrom) for name in s.sets
    }
    for statement in statements:
        changed = _changes(statement.node) - imported
        statement.sets, statement.reads = statement.sets | changed, statement.reads | changed
    chosen: dict[tuple[int, str], _Statement] = {}

    def need(name: str, before: int) -> None:
        for i in reversed(range(before)):
            node = statements[i].node
            if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
                if not hasattr(builtins, name) and name in dir(import_module(str(node.module))):
                    chosen[i, name] = _statements("import", f"from {node.module} import {name}")[0]
                    return
            elif name in statements[i].sets:
                if (i, "") not in chosen:
                    chosen[i, ""] = statements[i]
                    for other in statements[i].reads:  # a function looks its names up when it is called
                        need(other, len(statements) if isinstance(node, ast.FunctionDef) else i)
                return

    defined: set[str] = set()
    for statement in own:
        defined |= statement.sets if isinstance(statement.node, ast.FunctionDef) else set()
        for name in statement.reads - defined:
            need(name, len(statements))
        defined |= statement.sets
    return [chosen[place] for place in sorted(chosen)]


if __name__ == "__main__":
    AT_HAND |= {"psutil", "threadpoolctl"}  # which the package uses only outside a browser
    trials = json.load(sys.stdin)
    print(json.dumps([check(cells)["missing"] for cells in trials]))
