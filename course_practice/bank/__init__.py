"""The course's kinds of question. Each module here is found by itself, and so is each kind in it."""

import pkgutil
import runpy
import traceback
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from types import ModuleType

from course_utils import lesson_names

from ..kinds import Kind


def _modules() -> list[ModuleType]:
    return [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]


def titles() -> dict[str, str]:
    """The lessons that have questions, in order. A lesson's module has the title as its docstring."""
    return dict(sorted((m.LESSON, str(m.__doc__)) for m in _modules() if hasattr(m, "LESSON")))


def public() -> list[Kind]:
    found = [value for module in _modules() for value in vars(module).values() if isinstance(value, Kind)]
    return list(dict.fromkeys(found))


def private(path: str | Path) -> list[Kind]:
    """Run an instructor's file, and return the kinds in it."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise ValueError(f"There is no such file of questions: {path.resolve()}")
    try:
        names = runpy.run_path(str(path))
    except Exception as error:
        lines = [
            step.lineno for step in traceback.extract_tb(error.__traceback__) if step.filename == str(path)
        ]
        where = f"{path}, line {lines[-1]}" if lines else path
        raise ValueError(f"{where}: {type(error).__name__}: {error}") from error
    if found := [value for value in names.values() if isinstance(value, Kind)]:
        return found
    raise ValueError(f"{path} has no questions. Each is a function under @kind(…); see docs/questions.md.")


def kinds(lessons: Iterable[int | str] = (), extra: Iterable[Kind] = ()) -> list[Kind]:
    """The public and `extra` kinds that need only these lessons, in the course's order. None means all.

    A lesson is given by its number, or by the start of its name.
    """
    everything = sorted(dict.fromkeys([*public(), *extra]), key=lambda kind: kind.lesson)
    names = [kind.name for kind in everything]
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"Two kinds of question are called {twice[0]}. Rename your function.")
    known = sorted({name for kind in everything for name in (kind.lesson, *kind.also)})
    chosen = {find(lesson, known) for lesson in lessons} or set(known)
    return [kind for kind in everything if {kind.lesson, *kind.also} <= chosen]


def find(lesson: int | str, known: list[str]) -> str:
    matches = lesson_names.matching(lesson, known)
    if len(matches) != 1:
        raise ValueError(f"{lesson!r} does not name one lesson with questions. Those are {', '.join(known)}.")
    return matches[0]
