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
    """Pass copies of the inputs, in order, and record what happens."""
    result, limits, printed = Call(), Limits(seconds), io.StringIO()
    arguments, profiler = deepcopy(list(inputs.values())), sys.getprofile()
    names = {item for item in forbidden if isinstance(item, str)}
    watched = {_place(code) for item in forbidden if callable(item) and (code := code_of(item))}
    their_cell = getattr(code_of(function), "co_filename", None)

    def notice(frame: FrameType, event: str, _: Any) -> None:
        if event != "call" or result.borrowed:
            return
        code = frame.f_code
        if _place(code) in watched:
            result.borrowed = code.co_name
        elif names:
            library = str(frame.f_globals.get("__name__")).partition(".")[0]
            in_another_cell = (
                frame.f_globals is getattr(function, "__globals__", None) and code.co_filename != their_cell
            )
            name = code.co_qualname if in_another_cell else library
            if name in names:
                result.borrowed = name
            elif f"{library}.{code.co_qualname}" in names:
                result.borrowed = code.co_name

    def noticed(*arguments: Any) -> Any:
        try:
            sys.setprofile(notice if forbidden else profiler)
            return function(*arguments)
        finally:
            sys.setprofile(profiler)

    start = time.process_time()
    with redirect_stdout(printed):
        try:
            result.value = limits.run(noticed, arguments)
        except MemoryError:
            result.limit = "it asked for more memory than there is"
        except (Exception, SystemExit) as error:
            result.error, result.meaning = _explain(error, function)
    sys.setprofile(profiler)  # again, since a limit may strike in that `finally`
    result.limit = limits.reached or result.limit
    result.seconds = time.process_time() - start
    printed.seek(0)
    result.printed = "\n".join(shorten(printed.read(1001), 1000).splitlines()[:12])
    return result


def _place(code: CodeType) -> tuple[str, int, str]:
    """The same for a function of a module that was imported twice, as it is for marking."""
    return code.co_filename, code.co_firstlineno, code.co_qualname


def code_of(function: Function) -> CodeType | None:
    return getattr(inspect.unwrap(function), "__code__", None)


def _explain(error: BaseException, function: Function) -> tuple[str, str]:
    """What was raised and where, and what that means."""
    source = getattr(code_of(function), "co_filename", None)
    theirs = [step for step in traceback.extract_tb(error.__traceback__) if step.filename == source]
    report = f"Your code stopped with {type(error).__name__}: {shorten(str(error), 600)}"
    if theirs:
        return f"{report}\n  in line {theirs[-1].lineno}:  {theirs[-1].line}", meaning(error)
    if isinstance(error, TypeError) and "argument" in str(error):
        return report, "Keep the arguments that the starter has."
    return report, meaning(error)
