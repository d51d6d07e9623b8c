"""What was written against the last release still works with today's package."""

import ast
import inspect
from importlib import import_module

import nbformat
import pytest
from course import execute, tags
from releases import solve

from course_utils.live import Demo
from course_utils.live.testing import tour

LESSONS = [f"{number:02}" for number in range(13)] + ["appendix"]
MODULES = ["features", "regression", "logistic", "svm", "kernels", "perceptron", "datasets", "tables"]


@pytest.mark.parametrize("start", LESSONS)
def test_a_worked_copy_prints_what_it_did_its_answers_pass_and_its_demos_move(released, start, capsys):
    (path,) = released.glob(f"notebooks/{start}_*.ipynb")
    namespace = {"__name__": "lesson"}
    for number, cell in enumerate(solve(nbformat.read(path, 4)).cells):
        if cell.cell_type == "code":
            execute(cell.source, namespace, f"released {path.stem} cell {number}")
            printed = capsys.readouterr().out
            if "exercise" in tags(cell):
                verdict = eval(cell.source.splitlines()[-1], namespace)
                assert verdict.status == "correct", verdict
            elif not any(output.get("data", {}).get("image/png") for output in cell.outputs):
                assert printed == "".join(output.get("text", "") for output in cell.outputs)
    for demo in [value for value in namespace.values() if isinstance(value, Demo)]:
        assert tour(demo) > 0


def assert_still_offered(statements, today):
    for node in statements:
        if isinstance(node, ast.Assign):
            names = [n.id for target in node.targets for n in ast.walk(target) if isinstance(n, ast.Name)]
            assert all(hasattr(today, name) for name in names if name[0] != "_"), names
        elif isinstance(node, ast.AnnAssign) and inspect.isclass(today):
            assert node.target.id in today.__dataclass_fields__ or hasattr(today, node.target.id)
        elif isinstance(node, ast.ClassDef) and node.name[0] != "_":
            assert_still_offered(node.body, getattr(today, node.name))
        elif isinstance(node, ast.FunctionDef) and node.name[0] != "_":
            function = getattr(today, node.name)
            if not isinstance(function, property):
                assert_same_arguments(node.args, inspect.signature(function))


def assert_same_arguments(released, signature):
    positional = [argument.arg for argument in released.args]
    assert list(signature.parameters)[: len(positional)] == positional
    signature.bind(*positional[: len(positional) - len(released.defaults)])
    signature.bind(*positional, **{argument.arg: None for argument in released.kwonlyargs})


@pytest.mark.parametrize("name", MODULES)
def test_every_public_name_keeps_its_import_path_and_its_arguments(released, name):
    file = "tables/__init__.py" if name == "tables" else f"{name}.py"
    source = (released / "course_utils" / file).read_text(encoding="utf-8")
    # Of the table reader, the docs showed read_table alone.
    public = [
        node
        for node in ast.parse(source).body
        if name != "tables" or getattr(node, "name", "") == "read_table"
    ]
    assert_still_offered(public, import_module(f"course_utils.{name}"))
