"""How exact a typed number must be. Every view takes its instruction and its tolerance from here.

The rule is that a student who rounds the answer as the instruction says is always within the tolerance.
"""

import math
from decimal import Decimal

USUAL_FIGURES = 3
USUAL_INSTRUCTION = "Three significant figures are enough, unless a part asks for more."

TWO_DECIMALS = 0.0051
NOISE = 1e-12  # what floating point may leave of a calculation whose result is 0
LARGEST_COUNT = 1e12  # far above this, every float is a whole number


def without_noise(value: float, tolerance: float | None) -> float:
    """0.3 for 0.30000000000000004, and 0 for 1e-17, unless the tolerance is so small that 1e-17 is meant."""
    noise = min(NOISE, tolerance) if tolerance else NOISE
    if abs(value) < noise:
        return 0.0
    if abs(value) < 1:
        return float(f"{value:.12g}")
    return round(value, 12)


def is_whole(value: float) -> bool:
    return abs(value) < LARGEST_COUNT and math.isclose(value, round(value), rel_tol=1e-14)


def default_tolerance(answer: float) -> float:
    """A whole number may be a count, so it must be exact. Any other may have three figures, or two decimals.

    Two decimals say too little about an answer under 0.1, so there the tolerance stops at 5%.
    """
    if is_whole(answer):
        return TWO_DECIMALS
    three_figures = 0.005 * abs(answer)
    two_decimals = min(TWO_DECIMALS, 0.05 * abs(answer))
    return max(three_figures, two_decimals)


def instruction(answer: float, tolerance: float) -> str:
    """What a part must say if USUAL_INSTRUCTION is not enough for it. Otherwise empty."""
    figures = figures_needed(answer, tolerance)
    if figures == USUAL_FIGURES:
        return ""
    if is_whole(answer) and tolerance < 1:
        return "Give the exact whole number."
    return f"Give at least {figures} significant figures."


def figures_needed(answer: float, tolerance: float) -> int:
    """The fewest significant figures, from the usual number up, that keep the answer within the tolerance."""
    low, high = accepted_range(answer, tolerance)
    figures = USUAL_FIGURES
    while not low <= _rounded(answer, figures) <= high:
        figures += 1
    return figures


def accepted_range(answer: float, tolerance: float) -> tuple[Decimal, Decimal]:
    """In decimal arithmetic, as a student reckons: in floats, 0.1 + 0.7 is less than 0.8."""
    middle = Decimal(repr(answer))
    margin = Decimal(repr(tolerance))
    return middle - margin, middle + margin


def format_answer(answer: float, tolerance: float) -> str:
    """The answer as a decimal, with a figure more than a student must give."""
    if is_whole(answer):
        return str(round(answer))
    figures = figures_needed(answer, tolerance) + 1
    return f"{_rounded(answer, figures).normalize():f}"


def _rounded(value: float, figures: int) -> Decimal:
    exact = Decimal(repr(value))
    return round(exact, figures - 1 - exact.adjusted())
