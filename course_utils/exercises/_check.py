"""Try a student's function on some inputs, and say only what the results show.

Every answer is a function, so that nothing in it runs, or fails, until a check calls it.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np

from ._diagnosis import reject
from ._running import Function, code_of
from ._trial import Trial
from ._values import Shape
from ._verdict import Verdict, row

Inputs = dict[str, Any]

# Separate streams of random numbers, whatever the seed. Stored tables of results have these as keys.
VISIBLE, CONFIRMING, GRADING = 0, 1, 2


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Check:
    """The check of one exercise. `check(function)` gives a Verdict, and `check.grade(function)` marks.

    Parameters
    ----------
    inputs : given a NumPy random generator, yields a dict of arguments for each trial, in their order.
    right : the right answer, a function of those arguments.
    valid : `valid(result, *arguments)`, where many answers are right. It returns "" for a right
        result, and otherwise a sentence that says what is wrong with it. If `right` is given too,
        it is only shown as an example.
    shape : the result's shape, or a function of the arguments that gives it. -1 is any length.
        By default, the shape of the right answer.
    compare : `compare(result, *arguments)` gives the numbers that all right results share.
    mistakes : maps a diagnosis to a function that makes that mistake. Where the mistake's result
        is arbitrary, as when it inverts a singular matrix, the function returns `...`.
    parts : the names of the parts of a result that is a tuple, such as ("w", "b"), or a dict that
        maps each name to what to check when that part is wrong.
    advice : what to check, shown when there is nothing more exact to say.
    remark : shown after "Correct." It may be `remark(result, *arguments)`, which gets the last trial.
    forbidden : what an answer may not use: Python functions, or the name of a library, of a library's
        function, such as "sklearn.Ridge.fit", or of a function that another cell of the notebook defines.
    growing : more dicts of arguments, each slightly larger, which are tried until the answer gets slow.
    tolerance : the relative and the absolute error allowed.
    seconds : the processor time allowed for one call.
    show_values : whether a failed trial prints its inputs and results. Turn it off for a whole data set.

    Examples
    --------
    >>> check = Check(inputs=lambda rng: [{"x": rng.normal(size=3)}], right=lambda x: 2 * x)
    >>> check(lambda x: x + x)
    Correct.
    """

    inputs: Callable[[np.random.Generator], Iterable[Inputs]]
    right: Function | None = None
    valid: Callable[..., str] | None = None
    shape: Shape | Callable[..., Shape] | None = None
    compare: Function | None = None
    mistakes: Mapping[str, Any] = field(default_factory=dict)  # mypy rejects unlike lambdas as Functions
    parts: Sequence[str] | Mapping[str, str] = ()
    advice: str = ""
    remark: str | Callable[..., str] = ""
    forbidden: Sequence[Function | str] = ()
    growing: Sequence[Inputs] = ()
    tolerance: float = 1e-5
    seconds: float = 5.0
    show_values: bool = True

    def __post_init__(self) -> None:
        if self.right is None and self.valid is None:
            raise TypeError("Give a Check `right` or `valid`.")
        if self.right is None and self.shape is None:
            raise TypeError("A Check without `right` needs the `shape` of a result. Use -1 for any length.")
        if not callable(self.inputs):
            raise TypeError("`inputs` must be a function of a random generator, which yields dicts.")
        for function in [self.right, self.valid, self.compare, *self.mistakes.values()]:
            if function is not None and not callable(function):
                raise TypeError(f"A right answer, a test or a mistake must be a function, not {function!r}.")
        for function in self.forbidden:
            if not isinstance(function, str) and code_of(function) is None:
                raise TypeError(f"Only a function written in Python can be forbidden, not {function!r}.")

    def __call__(self, answer: Function) -> Verdict:
        """Try the answer on the visible trials, which are the same every time."""
        return self._judge(answer, self._draw_inputs(VISIBLE))

    def grade(self, answer: Function, seed: int = 0) -> None:
        """Raise AssertionError unless the answer is right on the visible trials and on others from `seed`."""
        hidden = [self._draw_inputs(GRADING, seed, repeat) for repeat in range(2)]
        verdict = self._judge(answer, chain(self._draw_inputs(VISIBLE), *hidden))
        if verdict.status != "correct":
            raise AssertionError(verdict.message)

    def __repr__(self) -> str:
        return "<a check: call it with your function>"

    def _draw_inputs(self, *stream: int) -> Iterator[Inputs]:
        is_empty = True
        for inputs in self.inputs(np.random.default_rng(stream)):
            if not isinstance(inputs, dict):
                raise TypeError(f"`inputs` must yield dicts of arguments, not {type(inputs).__name__}.")
            is_empty = False
            yield inputs
        if is_empty:
            raise ValueError("`inputs` gave no trial, so every answer would pass.")

    def _judge(self, answer: Function, untried: Iterator[Inputs]) -> Verdict:
        if answer is ...:
            return Verdict("not attempted", "Not attempted yet.")
        if not callable(answer):
            message = "Give the check your function itself, with no parentheses after its name."
            return Verdict("wrong", message)
        passed: list[Trial] = []
        with warnings.catch_warnings(action="ignore"):  # an overflow shows in the value, which is judged
            for inputs in untried:
                trial = Trial(self, answer, inputs, is_first=not passed)
                if not trial.passed:
                    return reject(trial, passed, self._further_trials(answer, untried))
                passed.append(trial)
            return self._judge_growing(answer, passed)

    def _judge_growing(self, answer: Function, passed: list[Trial]) -> Verdict:
        """Try larger and larger inputs on an answer that has passed all the others."""
        last = passed[-1]
        remark = last.apply(self.remark, last.numbers) if callable(self.remark) else self.remark
        praise = f"Correct. {remark}".strip()
        for inputs in self.growing:
            trial = Trial(self, answer, inputs)
            if not trial.passed and not trial.call.limit:
                return reject(trial, passed, self._further_trials(answer, []))
            # It is timed twice, since one slow call may be the garbage collector's.
            is_slow = trial.call.limit or (trial.was_slow and Trial(self, answer, inputs).was_slow)
            if is_slow and inputs is not self.growing[-1]:
                note = f"Your method was slowing down at {_in_one_line(inputs)}"
                return Verdict("correct", f"{praise}\n{note}, so larger inputs were not tried.")
            passed.append(trial)
        return Verdict("correct", praise)

    def _further_trials(self, answer: Function, untried: Iterable[Inputs]) -> Iterator[Trial]:
        for inputs in chain(untried, self._draw_inputs(CONFIRMING)):
            yield Trial(self, answer, inputs)


def _in_one_line(inputs: Inputs) -> str:
    rows = [row(f"{name} =", value) for name, value in inputs.items()]
    return " ".join(", ".join(rows).split())
