"""The verdict on an answer that failed a trial. It says only what the results show."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import chain, tee
from typing import TYPE_CHECKING

import numpy as np

from ._trial import Trial
from ._verdict import Verdict

if TYPE_CHECKING:
    from ._check import Check

_BY_HAND = "Work this input by hand, and compare each step with your code."


def reject(failed: Trial, passed: list[Trial], further: Iterator[Trial]) -> Verdict:
    """`further` makes more trials, one at a time, for as long as they can tell one cause from another."""
    if failed.call.value is ...:
        message = "Not attempted yet. Replace the ... with your answer, and check it again."
        return Verdict("not attempted", message)
    if failed.call.borrowed:
        return Verdict("wrong", f"Not yet. {failed.fault}")
    if failed.call.limit:
        return Verdict("wrong", "\n".join(failed.report()))

    trials_for_causes, trials_for_parts = tee(chain([failed], passed, further))
    causes = _find_causes(failed.check, trials_for_causes)
    shown = next(iter(causes.values()), failed)  # a trial that the cause explains, and not a stray crash
    right_parts, wrong_parts = _sort_parts(failed, trials_for_parts)

    lines = shown.report()
    if shown.call.error:
        lines += _about_new_columns(shown, passed)
    if right_parts and wrong_parts:
        lines.append(f"Right: {', '.join(right_parts)}. Not right yet: {', '.join(wrong_parts)}.")
    if len(causes) > 1:
        lines.append("Likely cause: one of these, which give the same results.")
        lines += [f"- {cause}" for cause in causes]
    elif causes:
        lines += [f"Likely cause: {cause}" for cause in causes]
    elif not shown.is_python_fault:
        lines.append(_advice(shown, right_parts, wrong_parts))
    return Verdict("wrong", "\n".join(lines).strip(), "\n".join(causes))


def _find_causes(check: Check, trials: Iterator[Trial]) -> dict[str, Trial]:
    """The mistakes that predict every trial but for a few crashes, each with a wrong one that it does."""
    predicted: dict[str, list[Trial]] = {diagnosis: [] for diagnosis in check.mistakes}
    crashes = dict.fromkeys(check.mistakes, 0)  # of the answer alone, or of the mistake alone
    for trial in trials:
        for diagnosis in list(predicted):
            match trial.compare_with(check.mistakes[diagnosis]):
                case "same":
                    predicted[diagnosis].append(trial)
                case "one crashed":
                    crashes[diagnosis] += 1
                case "different":
                    del predicted[diagnosis]
        if not predicted:
            break
    causes = {}
    for diagnosis, alike in predicted.items():
        if _is_convincing(alike, crashes[diagnosis], check.tolerance):
            causes[diagnosis] = next(trial for trial in alike if not trial.passed)
    return causes


def _is_convincing(predicted: list[Trial], crashes: int, tolerance: float) -> bool:
    """A crash or NaN has many causes, and so has an answer that is always zero."""
    finite_results = 0
    has_a_wrong_one = False
    has_a_nonzero_one = False
    for trial in predicted:
        if trial.numbers is None or not np.isfinite(trial.numbers).all():
            continue
        finite_results += 1
        if not trial.passed:
            has_a_wrong_one = True
        if not np.allclose(trial.numbers, 0, atol=tolerance):
            has_a_nonzero_one = True
    return has_a_wrong_one and has_a_nonzero_one and crashes < finite_results


def _sort_parts(failed: Trial, trials: Iterator[Trial]) -> tuple[list[str], list[str]]:
    """The names of the parts that are right on every trial with a result, since once may be luck; and
    those of the other parts."""
    names = _part_names(failed)
    right = [index for index in range(len(names)) if failed.is_part_right(index)]
    for trial in trials:
        if not trial.call.error:
            right = [index for index in right if trial.is_part_right(index)]
        if not right:
            break
    wrong = [index for index in range(len(names)) if index not in right]
    return [names[index] for index in right], [names[index] for index in wrong]


def _part_names(trial: Trial) -> list[str]:
    names = list(trial.check.parts)
    count = len(trial.expected_parts)
    if names and len(names) != count:
        raise TypeError(f"`parts` has {len(names)} names, so `right` must return a tuple of as many.")
    return names or [f"part {number} of {count}" for number in range(1, count + 1)]


def _advice(shown: Trial, right_parts: list[str], wrong_parts: list[str]) -> str:
    """The check's general advice could send a student back over a part that is right."""
    check = shown.check
    if check.advice and not (right_parts and wrong_parts):
        return check.advice
    if isinstance(check.parts, Mapping):
        about_parts = [check.parts[name] for name in wrong_parts if check.parts[name]]
        if about_parts:
            return " ".join(about_parts)
    return "" if shown.fault else _BY_HAND


def _about_new_columns(failed: Trial, passed: list[Trial]) -> list[str]:
    """Code often assumes the number of columns that it was first tried on."""
    for name in failed.inputs:
        earlier_counts = {_column_count(trial, name) for trial in passed}
        if len(earlier_counts) != 1:
            continue
        before = earlier_counts.pop()
        now = _column_count(failed, name)
        if before is not None and now and now != before:
            return [f"It worked while the number of columns of {name} was {before}. Here it is {now}."]
    return []


def _column_count(trial: Trial, name: str) -> int | None:
    value = trial.inputs.get(name)
    if isinstance(value, np.ndarray) and value.ndim == 2:
        return value.shape[1]
    return None
