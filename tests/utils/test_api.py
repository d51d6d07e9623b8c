"""What a reader meets in an editor: names that can be found, short signatures, and examples that run."""

import doctest
import inspect
import pkgutil
import re
import subprocess
import sys
from importlib import import_module

import course
import jedi
import mypy.api
import numpy as np
import pytest

import course_utils

EXPORTS = {name: getattr(course_utils, name) for name in course_utils.__all__}
INTERNAL = {"lesson_names"}  # shared with the tools and the bank, and not for a user's code
MODULES = sorted({path.stem for path in (course.ROOT / "course_utils").glob("[!_]*.py")} - INTERNAL)
MATHEMATICS = [import_module(f"course_utils.{name}") for name in MODULES]


def defined_in(module):
    """The public functions and classes of a module, or of a package and its private modules."""
    return {
        f"{module.__name__.removeprefix('course_utils.')}.{name}": thing
        for name, thing in vars(module).items()
        if name[0] != "_"
        and (inspect.isfunction(thing) or inspect.isclass(thing))
        and (
            f"{thing.__module__}.".startswith(f"{module.__name__}.") or name in getattr(module, "__all__", ())
        )
    }


def with_methods(things):
    methods = {
        f"{owner}.{name}": getattr(member, "fget", member)
        for owner, thing in things.items()
        if inspect.isclass(thing)
        for name, member in vars(thing).items()
        if name[0] != "_" and (inspect.isfunction(member) or isinstance(member, property))
    }
    return things | methods


def arguments(thing):
    """The public parameters of a function or a constructor. A subclass of dict has none of its own."""
    function = vars(thing).get("__init__") if inspect.isclass(thing) else thing
    parameters = inspect.signature(function).parameters.values() if function else []
    return [p for p in parameters if p.name != "self" and p.name[0] != "_"]


DOCUMENTED = with_methods(
    {name: thing for module in MATHEMATICS for name, thing in defined_in(module).items()}
)
DOCUMENTED |= {name: thing for name, thing in EXPORTS.items() if thing not in DOCUMENTED.values()}


def run(script):
    """What a script prints in a fresh Python, where nothing has been imported yet."""
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout


def test_a_script_that_only_fits_loads_no_plotting_and_no_widgets():
    script = """
import sys, course_utils as cu
X, y = cu.datasets.blobs()
cu.fit_polynomial(X[:, 0], y, 2), cu.fit_logistic(X, y), cu.fit_kernel_svm(X, y, cu.rbf_kernel)
print({"matplotlib", "ipywidgets", "anywidget", "IPython"} & set(sys.modules))
"""
    assert run(script) == "set()\n"


def test_every_public_submodule_is_there_after_a_bare_import():
    folder = course.ROOT / "course_utils"
    packages = [path.parent.name for path in folder.glob("[!_]*/__init__.py")]
    names = sorted(MODULES + packages)
    script = f"import course_utils\nfor name in {names}: print(getattr(course_utils, name).__name__)"
    assert run(script).split() == [f"course_utils.{name}" for name in names]
    assert set(names) <= set(dir(course_utils))


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'fit_everything'"):
        _ = course_utils.fit_everything


def test_jedi_follows_every_public_name_to_its_definition():
    project = jedi.Project(course.ROOT)
    for name in course.how_many(dir(course_utils), ["fit_svm", "datasets"]):
        script = jedi.Script(
            f"import course_utils\ncourse_utils.{name}",
            project=project,
            environment=jedi.InterpreterEnvironment(),
        )
        assert name in [completion.name for completion in script.complete()]
        if name != "EDITION":
            assert [found.name for found in script.infer()] == [name]


def test_mypy_knows_every_public_name_and_no_other(tmp_path, monkeypatch):
    names = [*dir(course_utils), "fit_everything"]
    script = "import course_utils\n" + "".join(f"course_utils.{name}\n" for name in names)
    monkeypatch.chdir(course.ROOT)
    # Other libraries are not read, which would take a minute.
    options = ["--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent", "--strict"]
    report = mypy.api.run([*options, "--config-file=", f"--cache-dir={tmp_path}", "-c", script])[0]
    assert re.findall(r'error: .*?attribute "(\w+)"', report) == ["fit_everything"], report


@pytest.mark.parametrize("name", DOCUMENTED)
def test_a_docstring_explains_every_argument_and_its_example_runs(name):
    thing = DOCUMENTED[name]
    text = inspect.cleandoc(thing.__doc__ or "")
    entries = re.findall(r"^([*\w, ]+) : (.+(?:\n    .+)*)", text, re.M)
    explained = {word.strip("* "): entry for words, entry in entries for word in words.split(",")}
    for argument in arguments(thing):
        assert argument.name in explained
        if re.match("(ArrayLike|Array)$", str(argument.annotation)):
            assert re.search(r"\(.*,.*\)|shape", explained[argument.name]), f"{argument.name} needs a shape"
    if inspect.isfunction(thing) and arguments(thing):
        assert "\nReturns\n" in text

    names = {"np": np, **vars(course_utils.datasets), **vars(inspect.getmodule(thing)), **EXPORTS}
    example = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    assert any(step.want for step in example.examples), "it needs an example that shows a result"
    assert doctest.DocTestRunner().run(example).failed == 0


PLOTS = [course_utils.plots] + [
    import_module(f"course_utils.plots.{module.name}")
    for module in pkgutil.iter_modules(course_utils.plots.__path__)
    if module.name[0] != "_"
]
PUBLIC = {
    "course_utils": EXPORTS | DOCUMENTED,
    "plots": {name: thing for module in PLOTS for name, thing in defined_in(module).items()},
    **{
        module.__name__: {name: getattr(module, name) for name in getattr(module, "__all__", ())}
        for module in (course_utils.exercises, course_utils.live, course_utils.workbench)
    },
}


@pytest.mark.parametrize("part", PUBLIC)
def test_signatures_print_as_they_are_written(part):
    things = {name: thing for name, thing in with_methods(PUBLIC[part]).items() if callable(thing)}
    printed = {name: str(inspect.signature(thing)) for name, thing in things.items() if arguments(thing)}
    # An evaluated ArrayLike or NDArray spells itself out. "from __future__ import annotations" prevents it.
    assert things and not [name for name, text in printed.items() if "numpy." in text]


def test_the_api_page_names_everything_public():
    page = (course.ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    names = [*dir(course_utils), *(name.rpartition(".")[2] for name in DOCUMENTED)]
    assert not [name for name in names if not re.search(rf"`[^`\n]*\b{name}\b", page)]
