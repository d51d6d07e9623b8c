"""The cells of an exercise in an assignment: its task, its check, its answer and its marking test."""

import re
import secrets
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from course_utils.exercises import Check, find_check, grade

from ..classroom.checks import Unfit, blaming, run, table_code
from ..classroom.points import in_words, points_of
from ..notebooks import parts
from .nbgrader_cells import labeled, text_cell

_TEST = """\
# Marking: {points}. `{function}` is tested here after you hand in.
import os

if os.environ.get("NBGRADER_EXECUTION") == "validate":
    {check}.grade({function})
### BEGIN HIDDEN TESTS
from course_utils.exercises import _marking

_marking.grade({function}, "{check}", seed={seed}, definitions={definitions})
### END HIDDEN TESTS"""


def exercise_cells(
    exercise: parts.Exercise, solution_code: str, name: str, public: str, private: str
) -> list[NotebookNode]:
    """`public` is the code that the students get, and `private` is that with the cells tagged `check`."""
    assert exercise.task, "an exercise with no task was refused"
    call = parts.check_call(exercise.starter)
    if call is None:
        raise Unfit("The last line of its cell must call its check, as in `check_mae(mae)`.")
    if not solution_code:
        raise Unfit("It needs a cell tagged `solution` after it, with a fenced `python` block.")
    owner = call.check.partition(".")[0]  # the check itself, or the course's module that has it
    definitions = _import_of(owner, public) or private
    seed = secrets.randbits(32)

    given = run(public, "The cells tagged `setup`")
    if any(isinstance(value, Check) and value.right for value in given.values()):
        raise Unfit("A `setup` cell holds a check's right answer, for all to read. Tag that cell `check`.")
    solution = run(f"{public}\n{solution_code}", "Its solution").get(call.function)
    if solution is None:
        raise Unfit(f"Its solution does not define `{call.function}`.")
    check = _try_marking(call, solution, seed, public, definitions)

    points = points_of(exercise.starter)
    cells = [labeled(text_cell(exercise.task, points), f"{name}_task")]
    if owner not in given:
        table = new_code_cell(_students_check(check, call.check, solution))
        cells.append(labeled(table, f"{name}_check", collapsed=True))
    cells.append(labeled(_answer_cell(call, solution_code), f"{name}_answer", solution=True))
    cells.append(labeled(_test_cell(call, points, seed, definitions), name, points, collapsed=True))
    return cells


def _import_of(owner: str, public: str) -> str | None:
    """The line that imports one of the course's modules of checks under this name, if there is one."""
    import_line = rf"^from course_utils\.exercises import \w+ as {owner}$"
    line = re.search(import_line, public, re.MULTILINE)
    return line[0] if line else None


def _try_marking(call: parts.CheckCall, solution: Any, seed: int, public: str, definitions: str) -> Check:
    """The solution must earn the points, and the starter must not. Returns the check."""
    namespace = run(definitions, "The cells tagged `check`")
    with blaming(f"Is `{call.check}` a Check, in a cell tagged `check`? Looking for it"):
        check = find_check(call.check, namespace)
    with blaming("Its solution, when marked,"):
        grade(solution, call.check, seed, definitions)
    starter = run(f"{public}\n{call.code_above}", "Its starter").get(call.function, ...)
    if check(starter).status == "correct":
        raise Unfit("Its starter already passes the check. Replace the answer in it with `...`.")
    return check


def _students_check(check: Check, name: str, solution: Any) -> str:
    if "." in name:
        raise Unfit(f"Give the private check `{name}` a plain name, such as `{name.replace('.', '_')}`.")
    source = table_code({name: check})
    copy = run(source, "The students' copy of its check")[name]
    with blaming("The students' copy of its check, given the solution,"):
        copy.grade(solution)
    return source


def _answer_cell(call: parts.CheckCall, solution_code: str) -> NotebookNode:
    source = f"{call.code_above.rstrip()}\n\n### BEGIN SOLUTION\n{solution_code}### END SOLUTION\n{call.line}"
    return new_code_cell(source, metadata={"tags": ["raises-exception"]})  # so Run All passes a syntax error


def _test_cell(call: parts.CheckCall, points: float, seed: int, definitions: str) -> NotebookNode:
    fits_in_triple_quotes = "\n" in definitions and "'''" not in definitions
    quoted = f"r'''\n{definitions}\n'''" if fits_in_triple_quotes else repr(definitions)
    source = _TEST.format(
        points=in_words(points), function=call.function, check=call.check, seed=seed, definitions=quoted
    )
    return new_code_cell(source)
