"""Checks that are handed out as data, without their code."""

import numpy as np
import pytest

from course_utils.exercises import Check, lesson4, recorded, to_table


def test_a_recorded_check_says_what_the_check_says():
    check = lesson4.threshold_unit
    copy = recorded(to_table(check))
    others = [
        lambda X, w, b: 1 * (X @ w >= -b),
        lambda X, w, b: 1 / 0,
        lambda X, w, b: X,
        lambda X, w, b: ...,
    ]
    for answer in [*check.mistakes.values(), *others]:
        assert copy(answer) == check(answer)
    assert {copy(mistake).cause for mistake in check.mistakes.values()} == set(check.mistakes)


@pytest.mark.parametrize(
    "check",
    [
        Check(inputs=lambda rng: [{"x": 1.0}], right=lambda x: [x, 7]),
        Check(
            inputs=lambda rng: [{"x": rng.normal()}], valid=lambda v, x: "No." * int(v[0] != x), shape=(2,)
        ),
        Check(inputs=lambda rng: [{"x": rng.normal()}], right=lambda x: [x, 7], compare=lambda v, x: v[0]),
    ],
    ids=["fixed inputs", "valid", "compare"],
)
def test_a_check_that_cannot_be_recorded_judges_only_the_shape_and_says_so(check):
    copy = recorded(to_table(check))
    assert copy.right is None
    verdict = copy(lambda x: np.zeros(2))
    assert verdict.status != "correct" and "judged only when it is marked" in verdict.message
    assert copy(lambda x: np.zeros(3)).status == "wrong"
