"""Try a student's function on some inputs, and say only what the results show.

Every answer is a function, so that nothing in it runs, or fails, until a check calls it.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import chain, tee
from typing import Any, Literal

import numpy as np

from .._numerics.validation import Array
from ._running import Call, Function, call, code_of
from ._values import MAX_ITEMS, NotNumbers, Shape, as_floats, describe, describe_shape, in_shape
from ._verdict import Verdict, row

Inputs = dict[str, Any]

_VISIBLE, _CONFIRMING, _GRADING = range(3)  # separate streams of random numbers, whatever the seed
_SLOW_SECONDS = 0.05  # after a call this long, the next larger input could take too much time or memory
_BY_HAND = "Work this input by hand, and compare each step with your code."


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
        return self._judge(answer, self._draw(_VISIBLE))

    def grade(self, answer: Function, seed: int = 0) -> None:
        """Raise AssertionError unless the answer is right on the visible trials and on others from `seed`."""
        hidden = (self._draw(_GRADING, seed, repeat) for repeat in range(2))
        verdict = self._judge(answer, chain(self._draw(_VISIBLE), *hidden))
        if verdict.status != "correct":
            raise AssertionError(verdict.message)

    def __repr__(self) -> str:
        return "<a check: call it with your function>"

    def _draw(self, *stream: int) -> Iterator[Inputs]:
        inputs = None
        for inputs in self.inputs(np.random.default_rng(stream)):
            if not isinstance(inputs, dict):
                raise TypeError(f"`inputs` must yield dicts of arguments, not {type(inputs).__name__}.")
            yield inputs
        if inputs is None:
            raise ValueError("`inputs` gave no trial, so every answer would pass.")

    def _judge(self, answer: Function, trials: Iterator[Inputs]) -> Verdict:
        if answer is ...:
            return Verdict("not attempted", "Not attempted yet.")
        if not callable(answer):
            return Verdict(
                "wrong", "Give the check your function itself, with no parentheses after its name."
            )
        passed: list[_Trial] = []
        with warnings.catch_warnings(action="ignore"):  # an overflow shows in the value, which is judged
            for inputs in trials:
                trial = _Trial(self, answer, inputs, first=not passed)
                if trial.fault is not None:
                    return self._reject(answer, trial, passed, trials)
                passed.append(trial)
            remark = trial._apply(self.remark, trial.numbers) if callable(self.remark) else self.remark
            praise = f"Correct. {remark}".strip()
            for inputs in self.growing:
                trial = _Trial(self, answer, inputs)
                if trial.fault is not None and not trial.call.limit:
                    return self._reject(answer, trial, passed, trials)
                # It is timed twice, since one slow call may be the garbage collector's.
                if trial.call.limit or (trial.slow and _Trial(self, answer, inputs).slow):
                    where = ", ".join(" ".join(row(f"{name} =", v).split()) for name, v in inputs.items())
                    note = f"Your method was slowing down at {where}, so larger inputs were not tried."
                    return Verdict("correct", praise if inputs is self.growing[-1] else f"{praise}\n{note}")
                passed.append(trial)
        return Verdict("correct", praise)

    def _reject(
        self, answer: Function, failed: _Trial, passed: list[_Trial], untried: Iterator[Inputs]
    ) -> Verdict:
        made = failed.call
        if made.value is ...:
            message = "Not attempted yet. Replace the ... with your answer, and check it again."
            return Verdict("not attempted", message)
        if made.borrowed:
            return Verdict("wrong", f"Not yet. {failed.fault}")
        if made.limit:
            return Verdict("wrong", "\n".join(failed.report()))
        more = (_Trial(self, answer, inputs) for inputs in chain(untried, self._draw(_CONFIRMING)))
        for_causes, for_parts = tee(chain([failed], passed, more))
        causes = self._diagnose(for_causes)
        shown = next(iter(causes.values()), failed)  # a trial that the cause explains, and not a stray crash
        lines = shown.report()
        if shown.call.error:
            lines += _what_is_new(shown, passed)
        names, right = self._part_names(failed), _right_parts(for_parts)
        wrong = [name for number, name in enumerate(names) if number not in right]
        if right and wrong:
            lines.append(f"Right: {', '.join(names[n] for n in right)}. Not right yet: {', '.join(wrong)}.")
        if len(causes) > 1:
            lines += ["Likely cause: one of these, which give the same results.", *(f"- {c}" for c in causes)]
        elif causes:
            lines.append(f"Likely cause: {next(iter(causes))}")
        elif not shown.explained:
            about_parts = self.parts if isinstance(self.parts, Mapping) else {}
            advice = "" if right and wrong else self.advice
            advice = advice or " ".join(filter(None, map(about_parts.get, wrong)))
            lines.append(advice or ("" if shown.fault else _BY_HAND))
        return Verdict("wrong", "\n".join(lines).strip(), "\n".join(causes))

    def _diagnose(self, trials: Iterator[_Trial]) -> dict[str, _Trial]:
        """The mistakes that predict every trial but for a few crashes, each with a wrong one that it does."""
        predicted: dict[str, list[_Trial]] = {text: [] for text in self.mistakes}
        crashes = dict.fromkeys(self.mistakes, 0)  # of the answer alone, or of the mistake alone
        while predicted and (trial := next(trials, None)):
            for text in list(predicted):
                match trial.against(self.mistakes[text]):
                    case "same":
                        predicted[text].append(trial)
                    case "one crashed":
                        crashes[text] += 1
                    case "different":
                        del predicted[text]
        causes = {}
        for text, alike in predicted.items():
            # A crash or NaN has many causes, and so has an answer that is always zero.
            finite = {t: t.numbers for t in alike if t.numbers is not None and np.isfinite(t.numbers).all()}
            wrong = any(trial.fault is not None for trial in finite)
            nonzero = any(not np.allclose(numbers, 0, atol=self.tolerance) for numbers in finite.values())
            if wrong and nonzero and crashes[text] < len(finite):
                causes[text] = next(trial for trial in alike if trial.fault is not None)
        return causes

    def _part_names(self, trial: _Trial) -> list[str]:
        if self.parts and len(self.parts) != len(trial.parts):
            raise TypeError(
                f"`parts` has {len(self.parts)} names, so `right` must return a tuple of as many."
            )
        return list(self.parts) or [f"part {n + 1} of {len(trial.parts)}" for n in range(len(trial.parts))]

    def _ruled_out(self, first: bool) -> Sequence[Function | str]:
        """The course's own right answer is ruled out too. Watching slows a call, so one trial does for it."""
        ours = first and str(getattr(self.right, "__module__", "")).startswith("course_utils.")
        return [*self.forbidden, self.right] if self.right and ours else self.forbidden


def _right_parts(trials: Iterator[_Trial]) -> list[int]:
    """The parts that are right on every trial with a result, if the first has one. Once may be luck."""
    first = next(trials)
    right = [number for number in range(len(first.parts)) if first.has_right(number)]
    while right and (trial := next(trials, None)):
        right = [number for number in right if trial.call.error or trial.has_right(number)]
    return right


def _what_is_new(failed: _Trial, passed: list[_Trial]) -> list[str]:
    """Code often assumes the number of columns that it was first tried on."""

    def columns(trial: _Trial, name: str) -> int | None:
        value = trial.inputs.get(name)
        return value.shape[1] if isinstance(value, np.ndarray) and value.ndim == 2 else None

    for name in failed.inputs:
        before, now = {columns(trial, name) for trial in passed}, columns(failed, name)
        if len(before) == 1 and now and not before & {now, None}:
            return [f"It worked while the number of columns of {name} was {before.pop()}. Here it is {now}."]
    return []


class _Trial:
    """One call of the answer. `fault` is None if it was right, or else what there is to say of it."""

    def __init__(self, check: Check, answer: Function, inputs: Inputs, first: bool = False):
        self.check, self.inputs = check, inputs
        self.expected = self._apply(check.right) if check.right else None
        try:
            self.target = as_floats(self.expected) if check.right else np.empty(0)
        except NotNumbers:
            raise TypeError(f"`right` must return numbers, not {self.expected!r}.") from None
        self.parts = [as_floats(part) for part in self.expected] if isinstance(self.expected, tuple) else []
        if check.shape is None:
            self.shape = self.target.shape
        else:
            self.shape = self._apply(check.shape) if callable(check.shape) else check.shape
        self.call: Call = call(answer, inputs, check.seconds, check._ruled_out(first))
        self.slow = self.call.seconds > _SLOW_SECONDS
        self.numbers: Array | None = None
        self.explained = (
            False  # whether the fault is one of Python, which advice on the method would not mend
        )
        self.fault = self._find_fault()

    def report(self) -> list[str]:
        made = self.call
        lines = ["Not yet. With this input:" if self.inputs else "Not yet."]
        lines += [row(f"{name} =", value) for name, value in self.inputs.items()]
        if made.printed:
            lines.append(row("Printed", made.printed))
        if not made.error and not made.limit:
            lines += [row("Expected", self.expected)] if self.check.right else []
            lines.append(row("You gave", made.value))
        return [*lines, self.fault] if self.fault else lines

    def _find_fault(self) -> str | None:
        made = self.call
        if made.borrowed:
            name = "the check's own answer" if made.borrowed[0] in "<_" else f"`{made.borrowed}`"
            return f"Your answer uses {name}, which this exercise rules out. Write the steps yourself."
        if made.limit:
            return (
                f"The check stopped your code, because {made.limit}. "
                "Look for a loop that never ends, or for a method that does less work."
            )
        if made.error:
            self.explained = bool(made.meaning)
            return f"{made.error}\n{made.meaning}".strip()
        try:
            self.numbers = self._read(made.value)
        except NotNumbers as reason:
            self.explained = True
            return str(reason)
        result = in_shape(self.numbers, self.shape)
        if result is None:
            wanted = describe(self.expected) if self.check.shape is None else describe_shape(self.shape)
            sentence = f"Your answer is {describe(made.value)}. It should be {wanted}."
            if self.numbers.ndim == 2 and in_shape(self.numbers.T, self.shape) is not None:
                sentence += " Its transpose would fit: np.column_stack joins arrays as columns."
            return sentence
        return self._find_fault_in(result)

    def _find_fault_in(self, result: Array) -> str | None:
        if not np.isfinite(result).all():
            return (
                "Your answer holds NaN or infinity. Look for a division by zero, an overflow, "
                "or the root or logarithm of a negative number."
            )
        if self.check.valid:
            sentence = self._apply(self.check.valid, result)
            if not isinstance(sentence, str):
                raise TypeError(f'`valid` must return "" or a sentence, not {sentence!r}.')
            return sentence or None
        return None if self._equal(result, self.target) else ""

    def _read(self, value: Any) -> Array:
        return as_floats(value, MAX_ITEMS + 2 * self.target.size)

    def has_right(self, number: int) -> bool:
        """Whether the right answer stays right with this part of the student's in place of its own."""
        value, parts = self.call.value, [part.ravel() for part in self.parts]
        if number >= len(parts):
            return False
        if isinstance(value, tuple | list) and len(value) == len(parts):
            try:
                theirs = self._read(value[number]).ravel()
            except NotNumbers:
                return False
        elif self.numbers is not None and self.numbers.size == self.target.size:
            theirs = np.split(self.numbers.ravel(), np.cumsum([part.size for part in parts]))[number]
        else:
            return False
        if theirs.size != parts[number].size:
            return False
        parts[number] = theirs
        result = in_shape(np.concatenate(parts).reshape(self.target.shape), self.shape)
        return result is not None and self._find_fault_in(result) is None

    def against(self, mistake: Function) -> Literal["same", "different", "one crashed", "unknown"]:
        """How this result compares with the mistake's."""
        if self.call.limit or self.call.borrowed:
            return "different"
        try:
            if (prediction := self._apply(mistake)) is ...:
                return "unknown"
            prediction = as_floats(prediction)
        except Exception:
            return "same" if self.numbers is None else "one crashed"
        if self.call.error:
            return "one crashed"
        return "same" if self.numbers is not None and self._equal(self.numbers, prediction) else "different"

    def _equal(self, one: Array, other: Array) -> bool:
        mine, theirs = self._comparable(one), self._comparable(other)
        tolerance = self.check.tolerance
        return mine.shape == theirs.shape and np.allclose(mine, theirs, tolerance, tolerance, equal_nan=True)

    def _comparable(self, numbers: Array) -> Array:
        result = in_shape(numbers, self.shape)
        if self.check.compare and result is not None and np.isfinite(result).all():
            numbers = as_floats(self._apply(self.check.compare, result))
        return numbers.squeeze()

    def _apply(self, function: Function, *first: Any) -> Any:
        return function(*deepcopy([*first, *self.inputs.values()]))
