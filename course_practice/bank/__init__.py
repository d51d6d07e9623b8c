"""The course's kinds of question. Each module here is found by itself, and so is each kind in it."""

import pkgutil
import re
import runpy
import traceback
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from types import ModuleType

from course_utils import lesson_names

from ..kinds import Kind


def _modules() -> list[ModuleType]:
    return [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]


def titles() -> dict[str, str]:
    """The lessons that have questions, in order. A lesson's module has the title as its docstring."""
    found = {}
    for module in _modules():
        if hasattr(module, "LESSON"):
            found[module.LESSON] = str(module.__doc__)
    return dict(sorted(found.items()))


def public() -> list[Kind]:
    """The course's own kinds."""
    found = []
    for module in _modules():
        found += _kinds_among(vars(module))
    return list(dict.fromkeys(found))  # each once


def _kinds_among(variables: dict[str, object]) -> list[Kind]:
    return [value for value in variables.values() if isinstance(value, Kind)]


def private(path: str | Path) -> list[Kind]:
    """Run an instructor's file, and return the kinds in it."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise ValueError(f"There is no such file of questions: {path.resolve()}")
    try:
        variables = runpy.run_path(str(path))
    except Exception as error:
        steps = traceback.extract_tb(error.__traceback__)
        lines = [step.lineno for step in steps if step.filename == str(path)]
        where = f"{path}, line {lines[-1]}" if lines else path
        raise ValueError(f"{where}: {type(error).__name__}: {error}") from error

    found = _kinds_among(variables)
    if not found:
        raise ValueError(
            f"{path} has no questions. Each is a function under @kind(…); see docs/questions.md."
        )
    return found


def kinds(lessons: Iterable[int | str] = (), extra: Iterable[Kind] = ()) -> list[Kind]:
    """The public and `extra` kinds that need only these lessons, in the course's order. With none, all.

    A lesson is given by its number, or by the start of its name. A kind's name stands for that kind alone.
    """
    everything = list(dict.fromkeys([*public(), *extra]))
    everything.sort(key=lambda kind: kind.lesson)
    for name, count in Counter(kind.name for kind in everything).items():
        if count > 1:
            raise ValueError(f"Two kinds of question are called {name}. Rename your function.")

    known: set[str] = set()
    for kind in everything:
        known |= kind.lessons
    words = list(lessons)
    if not words:
        return everything
    named = [find_kind(str(word), everything) for word in words if is_kind_name(word)]
    chosen = {find(word, sorted(known)) for word in words if not is_kind_name(word)}
    return [kind for kind in everything if kind in named or kind.lessons.issubset(chosen)]


def is_kind_name(word: int | str) -> bool:
    """As 05_max_margin/support_vectors is, and no lesson's name and no file's path."""
    return bool(re.fullmatch(r"[^/\\]+/\w+", str(word)))


def find_kind(name: str, among: Iterable[Kind]) -> Kind:
    by_name = {kind.name: kind for kind in among}
    if name not in by_name:
        nearest = ", ".join(get_close_matches(name, by_name, cutoff=0))
        raise ValueError(
            f"There is no kind of question called {name!r}. Nearest: {nearest}. "
            "For a kind of your own, give its file too."
        )
    return by_name[name]


def find(lesson: int | str, known: list[str]) -> str:
    matches = lesson_names.matching(lesson, known)
    if len(matches) != 1:
        raise ValueError(f"{lesson!r} does not name one lesson with questions. Those are {', '.join(known)}.")
    return matches[0]
