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

from ._check import _CONFIRMING, _GRADING, _VISIBLE, Check, Inputs
from ._running import Function
from ._values import as_floats
from ._verdict import Verdict


def to_table(check: Check) -> str:
    """The check's visible trials, and the results of its answer and its mistakes on them, as text."""
    draws = {stream: list(check._draw(stream)) for stream in (_VISIBLE, _CONFIRMING)}
    trials = [list(inputs.values()) for draw in draws.values() for inputs in draw]
    visible = {_key(inputs.values()) for inputs in draws[_VISIBLE]}
    # If marking has no other inputs, the right results are the whole answer.
    fixed = all(_key(inputs.values()) in visible for inputs in check._draw(_GRADING))

    def results(function: Function) -> list[Any]:
        return [function(*deepcopy(arguments)) for arguments in trials]

    def shape(*arguments: Any) -> Any:
        if check.shape is None and check.right:
            return as_floats(check.right(*arguments)).shape
        return check.shape(*arguments) if callable(check.shape) else check.shape

    settings = {name: getattr(check, name) for name in ("forbidden", "tolerance", "seconds")}
    table: dict[str, Any] = {"draws": draws, "shape": results(shape), "settings": settings}
    if check.right and not (check.valid or check.compare or fixed):
        remark = "" if callable(check.remark) else check.remark  # students get no code
        settings |= {"advice": check.advice, "remark": remark, "parts": check.parts}
        table["right"] = results(check.right)
        table["mistakes"] = {
            text: [_prediction(mistake, arguments) for arguments in trials]
            for text, mistake in check.mistakes.items()
        }
    return base64.encodebytes(zlib.compress(pickle.dumps(table, protocol=4))).decode()


def recorded(text: str) -> Check:
    """The check that `to_table` wrote down."""
    table = pickle.loads(zlib.decompress(base64.b64decode(text)))
    keys = [_key(deepcopy(list(inputs.values()))) for draw in table["draws"].values() for inputs in draw]

    def look_up(results: list[Any]) -> Function:
        return lambda *arguments: results[keys.index(_key(arguments))]

    judging: dict[str, Any]
    if "right" in table:
        mistakes = {text: look_up(results) for text, results in table["mistakes"].items()}
        judging = {"right": look_up(table["right"]), "mistakes": mistakes}
    else:
        judging = {"valid": lambda *_: ""}
    return _Recorded(
        inputs=lambda rng: table["draws"][_VISIBLE],
        draws=table["draws"],
        shape=look_up(table["shape"]),
        **judging,
        **table["settings"],
    )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class _Recorded(Check):
    draws: Mapping[int, list[Inputs]]

    def __call__(self, answer: Function) -> Verdict:
        verdict = super().__call__(answer)
        if verdict.status == "correct" and self.right is None:
            message = "Your result has the right shape. Its values are judged only when it is marked."
            return Verdict("not attempted", message)  # the neutral color: neither right nor wrong
        return verdict

    def _draw(self, *stream: int) -> Iterator[Inputs]:
        return iter(self.draws.get(stream[0], []))


def _prediction(mistake: Function, arguments: list[Any]) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            result = mistake(*deepcopy(arguments))
        return ... if result is ... else as_floats(result)
    except Exception:  # a check treats None as it treats a crash
        return None


def _key(arguments: Iterable[Any]) -> bytes:
    """The same for equal arguments, whichever of their parts are shared."""
    pickler = pickle.Pickler(key := io.BytesIO(), protocol=4)
    pickler.fast = True
    pickler.dump(list(arguments))
    return key.getvalue()
