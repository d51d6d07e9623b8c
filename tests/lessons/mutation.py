"""Every program that differs from a given one by one small change."""

import ast
from copy import deepcopy

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
}
COMPARISONS = {
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
NEIGHBORS = [
    {"min", "max"},
    {"min", "mean"},
    {"argmin", "argmax"},
    {"minimum", "maximum"},
    {"sum", "mean"},
    {"mean", "median"},
    {"var", "std"},
    {"ones", "zeros"},
    {"any", "all"},
    {"column_stack", "vstack"},
    {"pos", "abs"},
    {"sum_squares", "norm1"},
    {"Minimize", "Maximize"},
]


def mutants(source):
    """The sources of the mutants, each once."""
    tree = ast.parse(source)
    arguments = [argument.arg for argument in ast.walk(tree) if isinstance(argument, ast.arg)]
    found = {}
    for node in ast.walk(tree):
        for changed in changes(node, arguments):
            found[ast.unparse(deepcopy(tree, {id(node): changed}))] = None  # the memo swaps the node in
    return [mutant for mutant in found if mutant != ast.unparse(tree)]


def but(node, **fields):
    return type(node)(**{**vars(node), **fields})


def neighbors(name):
    return sorted(other for pair in NEIGHBORS if name in pair for other in pair - {name})


def changes(node, arguments):
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.parse(f"{other}").body[0].value for other in (value + 1, value - 1, 2 * value, 0))
        case ast.BinOp(left, op, right):
            yield from (but(node, op=other()) for other in OPERATORS.get(type(op), []))
            yield from (left, right)
            if not isinstance(op, ast.Add | ast.Mult):
                yield but(node, left=right, right=left)
        case ast.AugAssign(target, op, value):
            yield from (but(node, op=other()) for other in OPERATORS.get(type(op), []))
            yield from (ast.Assign([target], value, lineno=0), ast.Pass())
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Compare(ops=[op]):
            yield from (but(node, ops=[other()]) for other in COMPARISONS.get(type(op), []))
        case ast.Call(func, args, keywords):
            if len(args) == 1:
                yield args[0]
            for i in range(len(args) - 1):
                yield but(node, args=[*args[:i], args[i + 1], args[i], *args[i + 2 :]])
            if len(args) > 1:
                yield but(node, args=args[:-1])
            yield from (but(node, keywords=[k for k in keywords if k is not gone]) for gone in keywords)
            if getattr(func, "id", getattr(func, "attr", "")) in ("range", "arange") and len(args) == 1:
                yield but(node, args=[ast.Constant(1), *args])
                yield from (
                    but(node, args=[ast.BinOp(args[0], op(), ast.Constant(1))]) for op in (ast.Add, ast.Sub)
                )
        case ast.Attribute(value, "T"):
            yield value
        case ast.Attribute(attr=name):
            yield from (but(node, attr=other) for other in neighbors(name))
        case ast.Name(name, ast.Load()):
            # One argument for a similar one: x for x_val, or X_train for X_new.
            similar = []
            if name in arguments:
                similar = [other for other in arguments if other.split("_")[0] == name.split("_")[0]]
            yield from (but(node, id=other) for other in similar + neighbors(name))
        case ast.Tuple(elts, ast.Load()) | ast.List(elts, ast.Load()) if len(elts) > 1:
            yield but(node, elts=elts[::-1])
            yield from (but(node, elts=elts[:i] + elts[i + 1 :]) for i in range(len(elts)))
        case ast.Break() | ast.Continue():
            yield ast.Pass()
