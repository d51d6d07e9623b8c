"""A student who follows a question's instruction is within its tolerance, at any size of answer."""

import re
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal

import numpy as np
import pytest

from course_practice import number, precision
from course_practice.redraw import Redraw


def as_instructed(part):
    """What a student may write who reads the instruction. A tie may be rounded either way."""
    answer = Decimal(repr(part.answer))
    instruction = part.instruction or precision.USUAL_INSTRUCTION.replace("Three", "3")
    if "exact whole number" in instruction:
        return [answer.to_integral_value()]
    figures = int(re.search(r"(\d+) significant figures", instruction)[1])
    return [Context(figures, rounding).plus(answer) for rounding in (ROUND_HALF_DOWN, ROUND_HALF_UP)]


def parts_of_every_size():
    rng = np.random.default_rng(0)
    parts = [number("", answer) for answer in (0, 1771, 1770, -12345, 1.005, 0.3125, 999.5, 2**39)]
    for power in range(-11, 22):
        answer = rng.uniform(-10, 10) * 10.0**power
        parts.append(number("", answer))
        parts += [number("", answer, tolerance=share * abs(answer)) for share in (0, 1e-7, 1e-4, 0.1)]
    return parts


def test_an_answer_rounded_as_instructed_is_within_the_tolerance():
    for part in parts_of_every_size():
        for written in [*as_instructed(part), Decimal(precision.format_answer(part.answer, part.tolerance))]:
            assert abs(written - Decimal(repr(part.answer))) <= Decimal(repr(part.tolerance)), part


@pytest.mark.parametrize(
    "part, instruction",
    [
        (number("", 1771), "Give the exact whole number."),
        (number("", 1771, tolerance=5), ""),
        (number("", 177), ""),
        (number("", 1771.4), ""),
        (number("", np.exp(50)), ""),
        (number("", 2**0.5, tolerance=1e-4), "Give at least 5 significant figures."),
    ],
)
def test_a_part_asks_for_more_only_where_three_figures_are_too_few(part, instruction):
    assert part.instruction == instruction


def test_a_count_keeps_a_slip_that_is_one_off():
    assert number("", 1771, [(1770, "Count the constant.")]).slips == ((1770, "Count the constant."),)


@pytest.mark.parametrize("answer, tolerance", [(3e-5, None), (3e-10, None), (3e-16, 1e-17)])
def test_zero_is_not_accepted_for_a_small_answer(answer, tolerance):
    part = number("", answer, tolerance=tolerance)
    assert part.answer == float(part.answer_latex) == answer
    assert part.tolerance < answer / 10


def test_floating_point_noise_is_no_part_of_an_answer():
    assert number("", 0.1 + 0.2 - 0.3) == number("", 0)
    assert number("", 0.1 + 0.2) == number("", 0.3)


def test_a_key_shows_as_many_figures_as_its_part_asks_for():
    assert float(number("", 1234.56789, tolerance=0.001).answer_latex) == pytest.approx(1234.56789, abs=0.001)
    assert number("", 1 / 3).answer_latex == r"\tfrac{1}{3}"


@pytest.mark.parametrize("tolerance", [-0.1, float("nan"), float("inf")])
def test_an_impossible_tolerance_is_refused(tolerance):
    with pytest.raises(ValueError, match="tolerance"):
        number("", 1, tolerance=tolerance)


@pytest.mark.parametrize("answer", [float("nan"), float("inf")])
def test_an_answer_that_is_no_number_is_drawn_again(answer):
    with pytest.raises(Redraw):
        number("", answer)
