"""Find out what each exercise needs beyond NumPy, which is all that a page has."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import Any

from nbformat import NotebookNode

from ..notebooks import parts
from . import trials

_NAME_IN_BACKTICKS = re.compile(r"(?<!`)`([^\W\d]\w*)`")


@dataclass(frozen=True)
class Needs:
    library: str  # one that keeps the page from checking the exercise, or ""
    values: dict[str, Any]  # the variables that its text names and that the page could not work out


def find_needs(whole: NotebookNode, handed_out: NotebookNode) -> dict[str, Needs]:
    """By the exercise's id. `whole` gives only the solutions, so no value comes from a private cell."""
    solutions = {exercise.starter.id: exercise.code for exercise in parts.exercises(whole)}
    requests = {}
    for exercise in parts.exercises(handed_out):
        starter = exercise.starter
        if starter.cell_type == "code":
            requests[starter.id] = {
                "earlier": _code_before(starter, handed_out),
                "answers": _trial_answers(starter.source, solutions[starter.id]),
                "names": _names_mentioned(exercise),
            }
    if not requests:
        return {}
    results = _try_in_new_process(list(requests.values()))
    return {cell_id: Needs(**result) for cell_id, result in zip(requests, results)}


def _code_before(last: NotebookNode, notebook: NotebookNode) -> list[list[str]]:
    earlier = notebook.cells[: notebook.cells.index(last)]
    return [[cell.id, cell.source] for cell in earlier if cell.cell_type == "code"]


def _trial_answers(starter: str, solution: str) -> list[str]:
    """A wrong one too, since a check may need a library only to explain a mistake."""
    call_of_check = starter.rstrip().rpartition("\n")[2]
    return [starter.replace("...", "0.0"), f"{starter}\n{solution}\n{call_of_check}"]


def _names_mentioned(exercise: parts.Exercise) -> list[str]:
    """As in "Try it on `confusion`"."""
    names = set()
    for cell in (exercise.task, exercise.hints, exercise.solution):
        if cell:
            names.update(_NAME_IN_BACKTICKS.findall(cell.source))
    return sorted(names)


def _try_in_new_process(requests: list[dict[str, Any]]) -> list[dict[str, Any]]:
    command = [sys.executable, "-P", "-m", trials.__name__]
    with TemporaryDirectory() as empty:  # a page has none of the files beside the notebook either
        done = subprocess.run(
            command, input=json.dumps(requests), stdout=subprocess.PIPE, text=True, cwd=empty, check=True
        )
    results: list[dict[str, Any]] = json.loads(done.stdout.splitlines()[-1])
    return results
