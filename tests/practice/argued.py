"""Tests of the kinds that derive and explain. They go in a lesson's test_arguments.py."""

import re
from types import SimpleNamespace

import numpy as np
from practice import latex
from practice.drawn import variants

DRAWS = 8
FEWEST_CASES = 4


def is_true(line, symbols):
    """Whether each claim between dollar signs holds. Words are not read.

    A line whose truth lies in its words must itself be a key of `symbols`, with its truth worked out there.
    """
    if line in symbols:
        return bool(symbols[line])
    claims = [formula for formula in re.findall(r"\$+([^$]+)\$+", line) if latex.is_claim(formula)]
    assert claims, f"Nothing tests the line {line}"
    return all([latex.holds(claim, symbols) for claim in claims])


def derives(kind):
    """Make a test from a function of a variant's `given` and a random generator.

    The function draws a random instance of the case, solves it without the derivation, and returns the
    meanings of the symbols (see practice.latex), or a list of those with one for each line.
    A right line must hold in every draw, and a wrong line must fail in some.
    """

    def decorate(draw_symbols):
        def test():
            assert len({variant.given["case"] for variant in variants(kind)}) >= FEWEST_CASES
            different = {all_options(variant): variant for variant in variants(kind)}
            faults = []
            for variant in different.values():
                given = SimpleNamespace(**variant.given)
                draws = [draw_symbols(given, np.random.default_rng(seed)) for seed in range(DRAWS)]
                faults += misjudged(variant, draws)
            assert not faults, "\n".join(faults)

        test.solves = kind  # so that another test can tell that no kind is left out
        return test

    return decorate


def by_case(kind, *draw_symbols):
    """The test of `derives`, from one function of a random generator for each case, named after it."""
    functions = {function.__name__.replace("_", " "): function for function in draw_symbols}
    return derives(kind)(lambda given, rng: functions[given.case](rng))


def all_options(variant):
    return frozenset(option.text for line in variant.parts[0].lines for option in line.options)


def misjudged(variant, draws):
    (part,) = variant.parts
    for place, line in enumerate(part.lines):
        meanings = [draw[place] if isinstance(draw, list) else draw for draw in draws]
        for option in line.options:
            if all(is_true(option.text, symbols) for symbols in meanings) != option.right:
                verdict = "fails" if option.right else "holds, but is called wrong"
                yield f"{variant.given['case']}, line {place + 1}: {option.text} {verdict}"


def explains(kind, case):
    """Mark a test as that of the claims in one case's model answer."""

    def decorate(test_claims):
        def test():
            cases = {variant.given["case"] for variant in variants(kind)}
            assert case in cases and len(cases) >= FEWEST_CASES
            test_claims(np.random.default_rng(0))

        test.solves = kind
        return test

    return decorate
