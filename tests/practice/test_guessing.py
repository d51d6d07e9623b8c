"""No part of any kind can be answered by a student who remembers old answers and does not read the question.

The limits are rates. A kind fails when its count is too far beyond one to be chance, so the same limits
serve for the few seeds of the quick tests and for the many of --all.
"""

from collections import Counter

import numpy as np
import pytest
from practice.drawn import variants
from scipy.stats import binom

from course_practice import Variant, bank, choice, integers, kind, number, one_of, select
from course_practice.kinds import FREE_FORMS
from course_practice.variants import Number

FEWEST_NUMBERS = 4
COMMONEST_NUMBER = 1 / 3
COMMONEST_COUNT = 2 / 3  # of the right options, in a part that does not say how many there are
COMMONEST_CHOICE = 1 / 2
# In these, an option is a formula that is right or wrong by itself. To know which is to know the subject.
OPTIONS_ARE_FACTS = {"01_basis_expansion/linear_in_the_weights", "08_kernels/which_are_kernels"}


def is_above(rate, count, trials):
    return binom.sf(count - 1, trials, rate) < 0.01


def number_clues(parts):
    answers = np.array([part.answer for part in parts])
    tolerances = np.array([part.tolerance for part in parts])
    if len(set(answers.round(3))) < FEWEST_NUMBERS:
        yield "too few different answers"
    for guess in set(answers):
        if is_above(COMMONEST_NUMBER, np.sum(np.abs(answers - guess) <= tolerances), len(parts)):
            yield f"the answer is too often {guess:g}"


def lopsided(name, outcomes, chance):
    """An option must be right at least half as often as the average option, and wrong half as often too."""
    right = sum(outcomes)
    if is_above(1 - (1 - chance) / 2, right, len(outcomes)):
        yield f"{name} is nearly always right"
    if is_above(1 - chance / 2, len(outcomes) - right, len(outcomes)):
        yield f"{name} is hardly ever right"


def choice_clues(parts, options_are_facts):
    options = [option for part in parts for option in part.options]
    chance = np.mean([option.right for option in options])
    if not options_are_facts:
        for text in {option.text for option in options}:
            yield from lopsided(
                repr(text), [option.right for option in options if option.text == text], chance
            )

    by_length = [sorted(part.options, key=lambda option: len(option.text)) for part in parts]
    yield from lopsided("the longest option", [ordered[-1].right for ordered in by_length], chance)
    yield from lopsided("the shortest option", [ordered[0].right for ordered in by_length], chance)
    yield from lopsided("the first option", [part.options[0].right for part in parts], chance)
    yield from lopsided("the last option", [part.options[-1].right for part in parts], chance)

    asks_for_one = parts[0].mode == "one" or parts[0].prompt.startswith("Pick the point that")
    if not asks_for_one:
        counts = Counter(len(part.answer) for part in parts)
        if is_above(COMMONEST_COUNT, max(counts.values()), len(parts)):
            yield "the number of right options hardly varies"
        answers = Counter(frozenset(part.answer) for part in parts)
        if is_above(COMMONEST_CHOICE, max(answers.values()), len(parts)):
            yield "the same options are right too often"


def clues(kind):
    """Whatever would help a student to guess."""
    found = []
    each_part = zip(*(variant.parts for variant in variants(kind)), strict=True)
    for letter, parts in zip("abcdef", each_part):
        if isinstance(parts[0], Number):
            in_this_part = number_clues(parts)
        else:
            in_this_part = choice_clues(parts, kind.name in OPTIONS_ARE_FACTS)
        found += [f"({letter}) {clue}" for clue in in_this_part]
    return found


# For derivations, see test_giveaways.py.
CHECKED = [kind for kind in bank.public() if kind.form not in FREE_FORMS]
every_kind = pytest.mark.parametrize("kind", CHECKED, ids=lambda kind: kind.name)


@every_kind
def test_no_part_can_be_guessed(kind):
    assert clues(kind) == []


@every_kind
def test_no_whole_answer_is_worth_learning_by_heart(kind):
    answers = Counter()
    for variant in variants(kind):
        answer = [part.answer if isinstance(part, Number) else sorted(part.answer) for part in variant.parts]
        answers[repr(answer)] += 1
    assert not is_above(COMMONEST_CHOICE, max(answers.values()), answers.total())


def three_numbers(rng):
    return number("How many?", integers(rng, 1, 3))


def mostly_zero(rng):
    return number("How many?", max(0, integers(rng, -20, 9)))


def never_c(rng):
    right, wrong = rng.permutation(["A", "B"])
    return choice(rng, "Which?", right, {wrong: "No.", "C": "No."})


def always_two(rng):
    a, b, c, d = rng.permutation(list("ABCD"))
    return select(rng, "Which?", {a: "Yes.", b: "Yes."}, {c: "No.", d: "No."})


def longest_is_right(rng):
    right = f"It is {integers(rng, 1, 999)}, {one_of(rng, ['usually', 'as a rule'])}"
    return choice(rng, "Which?", right, {f"It is {integers(rng, 1, 999)}": "No."})


@pytest.mark.parametrize(
    "make_part, clue",
    [
        (three_numbers, "too few different answers"),
        (mostly_zero, "the answer is too often 0"),
        (never_c, "'C' is hardly ever right"),
        (always_two, "the number of right options hardly varies"),
        (longest_is_right, "the longest option is nearly always right"),
    ],
)
def test_a_kind_that_can_be_guessed_is_found(make_part, clue):
    @kind("02_overfitting", "Recap", "concept", minutes=1)
    def guessable(rng):
        return Variant("Guess.", [make_part(rng)], "That is so.")

    assert f"(a) {clue}" in clues(guessable)
