"""A student who knows none of the mathematics cannot tell a derivation's right line from its slips.

Each guesser scores the options of a line by their length, look or place, and takes the best. Each line of
each case counts once, however many numbers or letters it is drawn with.
"""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from functools import cache

import numpy as np
import pytest
from practice.drawn import variants

from course_practice import Variant, bank, derivation, kind, line, one_of
from course_practice.variants import Derivation

DERIVING = [kind for kind in bank.public() if kind.form == "derive"]
# How far above chance a guesser may get: in one kind, which has few lines, and in all of them together.
ABOVE_CHANCE_IN_A_KIND = 0.35
ABOVE_CHANCE_IN_THE_BANK = 0.15
UNSEEN = re.compile(r"\\(left|right|[bB]igg?[lr]?|math[a-z]+|text|operatorname|q?quad)\b|\\[,;! ]|[${}^_]")


@cache
def symbols(text):
    """What a reader sees of a text, in which \\lambda is one symbol and a brace is none."""
    return tuple(re.findall(r"\\[a-zA-Z]+|\S", UNSEEN.sub(" ", text)))


@cache
def likeness(one, other):
    return SequenceMatcher(None, *sorted([symbols(one), symbols(other)]), autojunk=False).ratio()


def is_quoted(option, task):
    return " ".join(symbols(option)).rstrip(" .,") in " ".join(symbols(task))


def scores(options, task):
    """Each guesser's score for each option."""
    lengths = np.array([len(symbols(option)) for option in options])
    like_the_others = np.array([sum(likeness(option, other) for other in options) for option in options])
    minus_signs = np.array([symbols(option).count("-") for option in options])
    return {
        "the longest": lengths,
        "the shortest": -lengths,
        "the one of middle length": -np.abs(lengths - np.median(lengths)),
        "the one most like the others": like_the_others,
        "the odd one out": -like_the_others,
        "the one with most minus signs": minus_signs,
        "the one with fewest minus signs": -minus_signs,
        "the one that the task quotes": np.array([is_quoted(option, task) for option in options], float),
        "the first": -np.arange(len(options)),
        "the last": np.arange(len(options)),
    }


@cache
def gains(kind):
    """For each guesser, how far above chance it is on each line of each case. In a tie it picks at random."""
    found = defaultdict(lambda: defaultdict(list))
    for variant in variants(kind):
        for part in variant.parts:
            if not isinstance(part, Derivation):
                continue
            for place, step in enumerate(part.lines):
                right = np.array([option.right for option in step.options])
                texts = [option.text for option in step.options]
                for guesser, score in scores(texts, variant.text + part.prompt).items():
                    taken = np.isclose(score, score.max())
                    gain = right[taken].mean() - right.mean()
                    found[guesser][str(variant.given["case"]), place].append(gain)
    return {guesser: [np.mean(draws) for draws in lines.values()] for guesser, lines in found.items()}


def giveaways(kinds, limit):
    found = defaultdict(list)
    for each in kinds:
        for guesser, of_each_line in gains(each).items():
            found[guesser] += of_each_line
    means = {guesser: round(float(np.mean(of_each_line)), 2) for guesser, of_each_line in found.items()}
    return {guesser: mean for guesser, mean in means.items() if mean > limit}


@pytest.mark.parametrize("kind", DERIVING, ids=lambda kind: kind.name)
def test_a_kind_has_four_cases_whose_right_lines_cannot_be_guessed(kind):
    assert len({str(variant.given["case"]) for variant in variants(kind)}) >= 4
    assert giveaways([kind], ABOVE_CHANCE_IN_A_KIND) == {}


def test_no_way_of_guessing_pays_over_the_whole_bank():
    assert giveaways(DERIVING, ABOVE_CHANCE_IN_THE_BANK) == {}


@pytest.mark.parametrize(
    "right, wrong, guesser",
    [
        ("$a + b + c$", ["$a$", "$b$"], "the longest"),
        (r"$\lambda w$", ["$a b c$", "$a b d$"], "the shortest"),
        ("$2 a + b$", ["$3 a + b$", "$2 a - b$"], "the one most like the others"),
        ("$x = y$.", ["$x = z$.", "$w = z$."], "the one that the task quotes"),
    ],
)
def test_a_line_that_gives_itself_away_is_found(right, wrong, guesser):
    @kind("02_overfitting", "Recap", "derive", minutes=1)
    def guessable(rng):
        lines = [line(right, "So it is.", dict.fromkeys(wrong, "No."))]
        given = {"case": one_of(rng, "abcd")}
        return Variant("Guess.", [derivation(rng, "Show that $x=y$.", lines)], "", given=given)

    assert guesser in giveaways([guessable], ABOVE_CHANCE_IN_A_KIND)
