"""One call of a student's function, and what is wrong with its result."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from .._numerics.validation import Array
from ._running import Function, call
from ._values import MAX_ITEMS, NotNumbers, Shape, as_floats, describe, describe_shape, in_shape
from ._verdict import row

if TYPE_CHECKING:
    from ._check import Check, Inputs

_SLOW_SECONDS = 0.05  # after a call this long, the next larger input could take too much time or memory
_NOT_FINITE = (
    "Your answer holds NaN or infinity. Look for a division by zero, an overflow, "
    "or the root or logarithm of a negative number."
)


class Trial:
    """Making one calls the answer on these inputs, and judges the result."""

    def __init__(self, check: Check, answer: Function, inputs: Inputs, is_first: bool = False):
        self.check = check
        self.inputs = inputs
        self.expected = self.apply(check.right) if check.right else None
        self.expected_numbers = self._read_expected()
        self.expected_parts: list[Array] = []
        if isinstance(self.expected, tuple):
            self.expected_parts = [as_floats(part) for part in self.expected]
        self.shape = self._wanted_shape()

        self.call = call(answer, inputs, check.seconds, _ruled_out(check, is_first))
        self.numbers: Array | None = None  # the result, if it can be read as numbers
        self.is_python_fault = False  # if so, advice on the method would not mend it
        self.fault = self._find_fault()  # None if it is right, and "" if only its values are wrong

    @property
    def passed(self) -> bool:
        return self.fault is None

    @property
    def was_slow(self) -> bool:
        return self.call.seconds > _SLOW_SECONDS

    def apply(self, function: Function, *before_inputs: Any) -> Any:
        """Call one of the check's own functions on a copy of the inputs."""
        return function(*deepcopy([*before_inputs, *self.inputs.values()]))

    def report(self) -> list[str]:
        inputs = self.inputs if self.check.show_values else {}
        lines = ["Not yet. With this input:" if inputs else "Not yet."]
        lines += [row(f"{name} =", value) for name, value in inputs.items()]
        if self.call.printed:
            lines.append(row("Printed", self.call.printed))
        if self.check.show_values and not self.call.error and not self.call.limit:
            if self.check.right:
                lines.append(row("Expected", self.expected))
            lines.append(row("You gave", self.call.value))
        if self.fault:
            lines.append(self.fault)
        return lines

    def is_part_right(self, index: int) -> bool:
        """Whether the right answer stays right with this part of the student's in place of its own."""
        parts = [part.ravel() for part in self.expected_parts]
        if index >= len(parts):
            return False
        theirs = self._their_part(index)
        if theirs is None or theirs.size != parts[index].size:
            return False
        parts[index] = theirs
        result = in_shape(np.concatenate(parts).reshape(self.expected_numbers.shape), self.shape)
        return result is not None and self._fault_in_values(result) is None

    def compare_with(self, mistake: Function) -> Literal["same", "different", "one crashed", "unknown"]:
        """How this result compares with the mistake's."""
        if self.call.limit or self.call.borrowed:
            return "different"
        try:
            prediction = self.apply(mistake)
            if prediction is ...:
                return "unknown"
            prediction = as_floats(prediction)
        except Exception:
            return "same" if self.numbers is None else "one crashed"
        if self.call.error:
            return "one crashed"
        if self.numbers is not None and self._are_equal(self.numbers, prediction):
            return "same"
        return "different"

    def _read_expected(self) -> Array:
        if not self.check.right:
            return np.empty(0)
        try:
            return as_floats(self.expected)
        except NotNumbers:
            raise TypeError(f"`right` must return numbers, not {self.expected!r}.") from None

    def _wanted_shape(self) -> Shape:
        if self.check.shape is None:
            return self.expected_numbers.shape
        if callable(self.check.shape):
            return self.apply(self.check.shape)
        return self.check.shape

    def _find_fault(self) -> str | None:
        if self.call.borrowed:
            return _about_borrowing(self.call.borrowed)
        if self.call.limit:
            return (
                f"The check stopped your code, because {self.call.limit}. "
                "Look for a loop that never ends, or for a method that does less work."
            )
        if self.call.error:
            self.is_python_fault = bool(self.call.meaning)
            return f"{self.call.error}\n{self.call.meaning}".strip()
        try:
            self.numbers = self._read(self.call.value)
        except NotNumbers as reason:
            self.is_python_fault = True
            return str(reason)
        result = in_shape(self.numbers, self.shape)
        if result is None:
            return self._about_shape(self.numbers)
        return self._fault_in_values(result)

    def _about_shape(self, numbers: Array) -> str:
        wanted = describe(self.expected) if self.check.shape is None else describe_shape(self.shape)
        sentence = f"Your answer is {describe(self.call.value)}. It should be {wanted}."
        if numbers.ndim == 2 and in_shape(numbers.T, self.shape) is not None:
            sentence += " Its transpose would fit: np.column_stack joins arrays as columns."
        return sentence

    def _fault_in_values(self, result: Array) -> str | None:
        if not np.isfinite(result).all():
            return _NOT_FINITE
        if not self.check.valid:
            return None if self._are_equal(result, self.expected_numbers) else ""
        sentence = self.apply(self.check.valid, result)
        if not isinstance(sentence, str):
            raise TypeError(f'`valid` must return "" or a sentence, not {sentence!r}.')
        return sentence or None

    def _read(self, value: Any) -> Array:
        return as_floats(value, max_items=MAX_ITEMS + 2 * self.expected_numbers.size)

    def _their_part(self, index: int) -> Array | None:
        """It is an item of their tuple, or else a stretch of their numbers."""
        value = self.call.value
        if isinstance(value, tuple | list) and len(value) == len(self.expected_parts):
            try:
                return self._read(value[index]).ravel()
            except NotNumbers:
                return None
        if self.numbers is None or self.numbers.size != self.expected_numbers.size:
            return None
        ends = np.cumsum([part.size for part in self.expected_parts])
        return np.split(self.numbers.ravel(), ends)[index]

    def _are_equal(self, one: Array, other: Array) -> bool:
        one = self._comparable(one)
        other = self._comparable(other)
        if one.shape != other.shape:
            return False
        return np.allclose(one, other, rtol=self.check.tolerance, atol=self.check.tolerance, equal_nan=True)

    def _comparable(self, numbers: Array) -> Array:
        result = in_shape(numbers, self.shape)
        if self.check.compare and result is not None and np.isfinite(result).all():
            numbers = as_floats(self.apply(self.check.compare, result))
        return numbers.squeeze()


def _ruled_out(check: Check, is_first: bool) -> Sequence[Function | str]:
    """The course's own right answer is ruled out too. Watching slows a call, so one trial does for it."""
    module = str(getattr(check.right, "__module__", ""))
    if check.right and is_first and module.startswith("course_utils."):
        return [*check.forbidden, check.right]
    return check.forbidden


def _about_borrowing(function_name: str) -> str:
    is_lambda_or_private = function_name.startswith(("<", "_"))
    name = "the check's own answer" if is_lambda_or_private else f"`{function_name}`"
    return f"Your answer uses {name}, which this exercise rules out. Write the steps yourself."
