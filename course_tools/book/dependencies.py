"""Find the statements of a notebook that one cell depends on. This runs in the page, with in_page.py."""

import ast
import builtins
import symtable
from dataclasses import dataclass
from importlib import import_module

from ..notebooks.magics import without_magics

Cell = list[str]  # its id and its source


@dataclass
class Statement:
    node: ast.stmt
    file: str  # as a traceback names its cell
    sets: set[str]
    reads: set[str]


def file_name(cell_id: str) -> str:
    return f"<cell {cell_id}>"


def statements_of(cell_id: str, source: str) -> list[Statement]:
    """Raises SyntaxError."""
    file = file_name(cell_id)
    found = []
    for whole in ast.parse(source, file).body:
        for node in _split_import(whole):
            table = symtable.symtable(ast.unparse(node), file, "exec")
            found.append(Statement(node, file, _names_set(table), _names_read(table)))
    return found


def free_names(statements: list[Statement]) -> set[str]:
    """The names that these statements read before they set them."""
    free: set[str] = set()
    defined: set[str] = set()
    for statement in statements:
        if isinstance(statement.node, ast.FunctionDef):
            defined |= statement.sets  # it may call itself
        free |= statement.reads - defined
        defined |= statement.sets
    return free


def needed_for(names: set[str], cells: list[Cell]) -> list[Statement]:
    """The statements, in order, that give these names the values that they have after the cells."""
    statements = _all_statements(cells)
    chosen: dict[tuple[int, str], Statement] = {}  # by its place, and for `import *` also by the name

    def need(name: str, before: int) -> None:
        for place in reversed(range(before)):
            statement = statements[place]
            module = _star_module(statement.node)
            if module and _offers(module, name):
                chosen[place, name] = _import_of(module, name)
                return
            if name in statement.sets:
                choose(place)
                return

    def choose(place: int) -> None:
        if (place, "") in chosen:
            return
        statement = statements[place]
        chosen[place, ""] = statement
        # A function looks its names up when it is called, so they may be set after it.
        is_function = isinstance(statement.node, ast.FunctionDef)
        for name in statement.reads:
            need(name, len(statements) if is_function else place)

    for name in names:
        need(name, len(statements))
    return [chosen[key] for key in sorted(chosen)]


def _all_statements(cells: list[Cell]) -> list[Statement]:
    """A statement that changes a variable in place counts as reading it and setting it."""
    statements = []
    for cell_id, source in cells:
        try:
            statements += statements_of(cell_id, without_magics(source))
        except SyntaxError:  # an earlier answer that is not finished
            continue
    imported: set[str] = set()
    for statement in statements:
        if isinstance(statement.node, ast.Import | ast.ImportFrom):
            imported |= statement.sets
    for statement in statements:
        changed = _changed_in_place(statement.node) - imported
        statement.sets |= changed
        statement.reads |= changed
    return statements


def _split_import(node: ast.stmt) -> list[ast.stmt]:
    """Each name of an import is a statement of its own, so that only those that are used are imported."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([name]), node) for name in node.names]
    if isinstance(node, ast.ImportFrom):
        singles = [ast.ImportFrom(node.module, [name], node.level) for name in node.names]
        return [ast.copy_location(single, node) for single in singles]
    return [node]


def _names_set(table: symtable.SymbolTable) -> set[str]:
    symbols = table.get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}


def _names_read(table: symtable.SymbolTable) -> set[str]:
    """The global names, also those that its functions read."""
    symbols = table.get_symbols()
    names = {symbol.get_name() for symbol in symbols if symbol.is_referenced() and symbol.is_global()}
    for inner in table.get_children():
        names |= _names_read(inner)
    return names


def _changed_in_place(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return set()
    changed: list[ast.expr] = []
    for part in ast.walk(node):
        if isinstance(part, ast.Subscript | ast.Attribute) and isinstance(part.ctx, ast.Store):
            changed.append(part.value)  # x[0] = 1, or x.a = 1
        elif isinstance(part, ast.AugAssign):
            changed.append(part.target)  # x += 1
        elif isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            call = part.value
            if isinstance(call.func, ast.Attribute) and call.args:
                changed.append(call.func.value)  # x.append(1)
    return {target.id for target in changed if isinstance(target, ast.Name)}


def _star_module(node: ast.stmt) -> str | None:
    """The module of `from module import *`."""
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        return node.module
    return None


def _offers(module: str, name: str) -> bool:
    if hasattr(builtins, name):
        return False
    try:
        return name in dir(import_module(module))
    except ImportError:
        return False


def _import_of(module: str, name: str) -> Statement:
    node = ast.fix_missing_locations(ast.ImportFrom(module, [ast.alias(name)], 0))
    return Statement(node, file_name("import"), sets={name}, reads=set())
