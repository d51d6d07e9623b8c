"""The students' copy of a private check: a table of its results on the visible trials, and none of its code.

The assignments that students hold import `recorded` from here, so it must keep its name.
"""

import base64
import io
import pickle
import warnings
import zlib
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._check import CONFIRMING, GRADING, VISIBLE, Check, Inputs
from ._running import Function
from ._values import Shape, as_floats
from ._verdict import Verdict


def to_table(check: Check) -> str:
    """The check's visible trials, and the results of its answer and its mistakes on them, as text."""
    draws = {stream: list(check._draw_inputs(stream)) for stream in (VISIBLE, CONFIRMING)}
    trials = _arguments_of(draws)
    settings = {"forbidden": check.forbidden, "tolerance": check.tolerance, "seconds": check.seconds}
    shapes = [_shape(check, deepcopy(arguments)) for arguments in trials]
    table: dict[str, Any] = {"draws": draws, "shape": shapes, "settings": settings}

    needs_code_to_judge = check.valid or check.compare
    if check.right and not needs_code_to_judge and not _has_fixed_inputs(check):
        remark = "" if callable(check.remark) else check.remark  # students get no code
        table["settings"] |= {"advice": check.advice, "remark": remark, "parts": check.parts}
        table["right"] = [check.right(*deepcopy(arguments)) for arguments in trials]
        table["mistakes"] = {}
        for diagnosis, mistake in check.mistakes.items():
            table["mistakes"][diagnosis] = [_prediction(mistake, arguments) for arguments in trials]
    return base64.encodebytes(zlib.compress(pickle.dumps(table, protocol=4))).decode()


def recorded(text: str) -> Check:
    """The check that `to_table` wrote down."""
    table = pickle.loads(zlib.decompress(base64.b64decode(text)))
    keys = [_key(deepcopy(arguments)) for arguments in _arguments_of(table["draws"])]

    def look_up(results: list[Any]) -> Function:
        return lambda *arguments: results[keys.index(_key(arguments))]

    judging: dict[str, Any]
    if "right" in table:
        mistakes = {diagnosis: look_up(results) for diagnosis, results in table["mistakes"].items()}
        judging = {"right": look_up(table["right"]), "mistakes": mistakes}
    else:
        judging = {"valid": lambda *_: ""}  # any result of the right shape
    return _TableCheck(
        inputs=lambda rng: table["draws"][VISIBLE],
        draws=table["draws"],
        shape=look_up(table["shape"]),
        **judging,
        **table["settings"],
    )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class _TableCheck(Check):
    draws: Mapping[int, list[Inputs]]

    def __call__(self, answer: Function) -> Verdict:
        verdict = super().__call__(answer)
        if verdict.status == "correct" and self.right is None:
            message = "Your result has the right shape. Its values are judged only when it is marked."
            return Verdict("not attempted", message)  # the neutral color: neither right nor wrong
        return verdict

    def _draw_inputs(self, *stream: int) -> Iterator[Inputs]:
        return iter(self.draws.get(stream[0], []))


def _arguments_of(draws: Mapping[int, list[Inputs]]) -> list[list[Any]]:
    """The arguments of every trial, in the order of the table's results."""
    trials = []
    for draw in draws.values():
        trials += [list(inputs.values()) for inputs in draw]
    return trials


def _has_fixed_inputs(check: Check) -> bool:
    """If marking has no other inputs, the right results are the whole answer."""
    visible = {_key(inputs.values()) for inputs in check._draw_inputs(VISIBLE)}
    return all(_key(inputs.values()) in visible for inputs in check._draw_inputs(GRADING))


def _shape(check: Check, arguments: list[Any]) -> Shape | None:
    if check.shape is None and check.right:
        return as_floats(check.right(*arguments)).shape
    if callable(check.shape):
        return check.shape(*arguments)
    return check.shape


def _prediction(mistake: Function, arguments: list[Any]) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            result = mistake(*deepcopy(arguments))
        return ... if result is ... else as_floats(result)
    except Exception:  # a check treats None as it treats a crash
        return None


def _key(arguments: Iterable[Any]) -> bytes:
    """The same for equal arguments, whichever of their parts are shared."""
    key = io.BytesIO()
    pickler = pickle.Pickler(key, protocol=4)
    pickler.fast = True  # it then keeps no note of the objects that it has seen
    pickler.dump(list(arguments))
    return key.getvalue()
