"""Imports run one way, and stay out of other packages' private names. docs/developing.md has the layout."""

import ast
from importlib import import_module
from importlib.util import resolve_name

import pytest
from course import ROOT

from course_tools.cli import COMMANDS

PRODUCTS = ["book", "copies", "exams", "homework", "lectern", "paper"]
# A module may import from its own layer's package, and from any lower layer.
LAYERS = [
    ["course_utils"],
    ["course_practice"],
    ["course_tools.arguments", "course_tools.errors", "course_tools.files", "course_tools.git"],
    ["course_tools.notebooks"],
    ["course_tools.classroom"],
    [f"course_tools.{name}" for name in PRODUCTS],
    ["course_tools.cli"],
]
LAYER_OF = {package: height for height, layer in enumerate(LAYERS) for package in layer}
PLUMBING = 2


def imports():
    """The name of each module of the three packages, with the full name of each thing that it imports."""
    for path in sorted(ROOT.glob("course_*/**/*.py")):
        relative = path.relative_to(ROOT)
        module = ".".join(relative.with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), ".".join(relative.parent.parts))
                yield from ((module, f"{source}.{alias.name}") for alias in node.names)


def package_of(name):
    return next((package for package in LAYER_OF if f"{name}.".startswith(f"{package}.")), None)


def test_imports_run_one_way():
    wrong = []
    for module, name in imports():
        own, other = package_of(module), package_of(name)
        if module.endswith("__main__") or None in (own, other) or own == other:
            continue
        is_lower = LAYER_OF[other] < LAYER_OF[own]
        if not is_lower and not LAYER_OF[other] == LAYER_OF[own] == PLUMBING:
            wrong.append(f"{module} imports {name}")
    assert wrong == []


def test_a_private_name_is_imported_only_within_the_package_that_has_it():
    wrong = []
    for module, name in imports():
        owner, is_private, rest = name.partition("._")
        if name.startswith("course_") and is_private and not rest.startswith("_"):
            has_it = owner if (ROOT / owner.replace(".", "/")).is_dir() else owner.rpartition(".")[0]
            if not module.startswith(f"{has_it}."):
                wrong.append(f"{module} imports {name}")
    assert wrong == []


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_s_module_has_its_options_and_its_run(name):
    module = import_module(COMMANDS[name].module, "course_tools")
    assert callable(module.add_options) and callable(module.run)
