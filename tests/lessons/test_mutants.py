"""Small mechanical changes to each lesson's solutions: a wrong one fails, and none gets a false cause.

A mutant is judged here without the check's verdict: against the notebook's solution, on inputs that the check
did not try. Where many answers are right, the lesson's test module gives a test of its own in VALID.
"""

import math
import warnings
from copy import deepcopy
from dataclasses import replace

import course
import numpy as np
import pytest
from course import how_many
from lessons.answers import EXERCISES, checker, function, known_answers, solution
from lessons.mutation import mutants

pytestmark = pytest.mark.filterwarnings("ignore")


def result(answer, given):
    """An array of floats, or None if there is none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            value = answer(*deepcopy(given))
        if value is ...:
            return ...
        parts = value if isinstance(value, tuple) else [value]
        if any(part is None or hasattr(part, "is_dcp") for part in parts):
            return None
        arrays = [np.asarray(part, dtype=float) for part in parts]
        return arrays[0] if len(arrays) == 1 else np.concatenate([array.ravel() for array in arrays])
    except Exception:
        return None


def same(judge, a, b, given):
    if a is None or b is None:
        return a is b
    if judge.compare and a.ndim and b.ndim and np.isfinite(a).all() and np.isfinite(b).all():
        shared = [result(judge.compare, [value, *given]) for value in (a, b)]
        a, b = (a, b) if any(value is None for value in shared) else shared
    a, b = a.squeeze(), b.squeeze()
    return a.shape == b.shape and np.allclose(a, b, judge.tolerance, judge.tolerance, equal_nan=True)


def is_right(judge, valid, got, truth, given):
    if got is None or not np.isfinite(got).all():
        return False
    try:
        if valid:
            return valid(got, truth, *given)
        if judge.valid:
            return not judge.valid(got, *deepcopy(given))
    except (ValueError, IndexError):  # a result of another shape
        return False
    return same(judge, got, truth, given)


def predicts(judge, mistake, mutant, given):
    """A crash of either, or a mistake that abstains, says nothing against the cause."""
    got = result(mutant, given)
    prediction = result(mistake, given)
    if got is None or prediction is None or prediction is ...:
        return True
    return same(judge, got, prediction, given)


def untried_inputs(judge):
    found = []
    for seed in range(how_many(4, 2)):
        found += [list(inputs.values()) for inputs in judge.inputs(np.random.default_rng(900 + seed))]
    return found


def some_mutants(source):
    """All of them, or for the quick tests three that are evenly spread."""
    sources = mutants(source)
    return sources[:: how_many(1, math.ceil(len(sources) / 3))]


@pytest.mark.parametrize("name, check", EXERCISES)
def test_every_wrong_mutant_fails_every_right_one_passes_and_a_named_cause_is_true(name, check):
    judge = replace(checker(name, check), seconds=how_many(1, 0.3))
    solve = solution(name, check)
    others = untried_inputs(judge)
    truths = [result(solve, given) for given in others]
    valid = known_answers(name, "VALID").get(check)

    faults = []
    wrong_count = 0
    for source in some_mutants(course.exercises(name)[check].solution):
        try:
            mutant = function(name, check, source, names={})
        except Exception:  # the cell itself fails, before any check
            continue
        verdict = judge(mutant)
        if "The check stopped your code" in verdict.message:
            continue
        right = all(
            is_right(judge, valid, result(mutant, given), truth, given)
            for given, truth in zip(others, truths)
        )
        if not right:
            wrong_count += 1
        if right != (verdict.status == "correct"):
            faults.append(f"{'right' if right else 'wrong'}, but told {verdict}\n{source}")
        for cause in verdict.cause.splitlines():
            if not all(predicts(judge, judge.mistakes[cause], mutant, given) for given in others):
                faults.append(f"false cause: {cause}\n{source}")
    assert not faults, "\n\n".join(faults)
    assert wrong_count >= how_many(3, 1)


def test_the_mutants_include_each_kind_of_change():
    found = mutants("def f(x, x_val):\n    return np.min(g(x, x_val) - 2 >= 0, axis=1) + sum(range(9))")
    kinds = ["np.max", "g(x_val, x)", "g(x, x)", "+ 2", "- 3", "x_val) >= 0", "2 > 0", "0) +", "range(1, 9)"]
    assert [kind for kind in kinds if not any(kind in mutant for mutant in found)] == []
