"""Call a student's function once, so that nothing it does by accident can hang or flood the notebook."""

import inspect
import io
import sys
import time
import traceback
from collections.abc import Callable, Collection
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from ._crashes import meaning
from ._limits import Limits
from ._verdict import shorten

Function = Callable[..., Any]

_MAX_PRINTED_CHARACTERS = 1000
_MAX_PRINTED_LINES = 12


@dataclass
class Call:
    value: Any = None
    error: str = ""  # the exception that it raised, and where
    meaning: str = ""  # that exception in plain words, if it is a common one
    limit: str = ""  # the limit at which it was stopped
    borrowed: str = ""  # the name of a forbidden function that it used
    printed: str = ""
    seconds: float = 0.0


def call(
    function: Function, inputs: dict[str, Any], seconds: float, forbidden: Collection[Function | str]
) -> Call:
    """Pass copies of the inputs, in order, and note what happens."""
    result = Call()
    limits = Limits(seconds)
    printed = io.StringIO()
    arguments = deepcopy(list(inputs.values()))
    usual_profiler = sys.getprofile()
    profiler = _watch_for(forbidden, function, result) if forbidden else usual_profiler

    def watched(*arguments: Any) -> Any:
        try:
            sys.setprofile(profiler)
            return function(*arguments)
        finally:
            sys.setprofile(usual_profiler)

    start = time.process_time()
    with redirect_stdout(printed):
        try:
            result.value = limits.run(watched, arguments)
        except MemoryError:
            result.limit = "it asked for more memory than there is"
        except (Exception, SystemExit) as error:
            result.error, result.meaning = _explain(error, function)
    sys.setprofile(usual_profiler)  # again, since a limit may strike in that `finally`
    result.limit = limits.reached or result.limit
    result.seconds = time.process_time() - start
    result.printed = _first_lines(printed)
    return result


def _watch_for(forbidden: Collection[Function | str], answer: Function, result: Call) -> Function:
    """A profiler, which Python tells of every call. It notes the first forbidden one in `result`."""
    names = {item for item in forbidden if isinstance(item, str)}
    codes = [code_of(item) for item in forbidden if callable(item)]
    places = {_place(code) for code in codes if code}
    their_globals = getattr(answer, "__globals__", None)
    their_cell = _file_of(answer)

    def forbidden_name(frame: FrameType) -> str:
        code = frame.f_code
        if _place(code) in places:
            return code.co_name
        if not names:
            return ""
        library = str(frame.f_globals.get("__name__")).partition(".")[0]
        is_in_another_cell = frame.f_globals is their_globals and code.co_filename != their_cell
        name = code.co_qualname if is_in_another_cell else library
        if name in names:
            return name
        return code.co_name if f"{library}.{code.co_qualname}" in names else ""

    def profiler(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and not result.borrowed:
            result.borrowed = forbidden_name(frame)

    return profiler


def _first_lines(printed: io.StringIO) -> str:
    printed.seek(0)
    start = printed.read(_MAX_PRINTED_CHARACTERS + 1)  # one more shows whether it was cut
    lines = shorten(start, _MAX_PRINTED_CHARACTERS).splitlines()
    return "\n".join(lines[:_MAX_PRINTED_LINES])


def _place(code: CodeType) -> tuple[str, int, str]:
    """The same for a function of a module that was imported twice, as it is for marking."""
    return code.co_filename, code.co_firstlineno, code.co_qualname


def code_of(function: Function) -> CodeType | None:
    return getattr(inspect.unwrap(function), "__code__", None)


def _file_of(function: Function) -> str | None:
    """In a notebook, each cell counts as a file."""
    code = code_of(function)
    return code.co_filename if code else None


def _explain(error: BaseException, function: Function) -> tuple[str, str]:
    """What was raised and where, and what that means."""
    steps = traceback.extract_tb(error.__traceback__)
    their_cell = _file_of(function)
    theirs = [step for step in steps if step.filename == their_cell]
    report = f"Your code stopped with {type(error).__name__}: {shorten(str(error), 600)}"
    if theirs:
        return f"{report}\n  in line {theirs[-1].lineno}:  {theirs[-1].line}", meaning(error)
    if isinstance(error, TypeError) and "argument" in str(error):
        return report, "Keep the arguments that the starter has."
    return report, meaning(error)
