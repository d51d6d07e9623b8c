"""Variants for the tests of the bank, drawn once."""

from functools import cache
from types import SimpleNamespace

import course
import numpy as np
import pytest

from course_practice.variants import Number

SEEDS = course.how_many(200, quick=50)  # for the tests that count, which need many
SOLVED_SEEDS = course.how_many(200, quick=10)  # for those that solve each variant again


@cache
def variants(kind):
    return [kind.draw(seed) for seed in range(SEEDS)]


def agrees(kind):
    """Make a test from a solver, which gets a variant's `given` and returns the answer to each part.

    That is a number, the text of the right option, or the set of the right options or labels.
    `given.variant` is the variant itself, for a solver that has to judge each option.
    """

    def decorate(solve):
        def test():
            for seed, variant in enumerate(variants(kind)[:SOLVED_SEEDS]):
                answers = solve(SimpleNamespace(**variant.given, variant=variant))
                for part, answer in zip(variant.parts, answers, strict=True):
                    where = f"seed {seed}: {variant.text} {part.prompt}"
                    if isinstance(part, Number):
                        closely = part.tolerance / 10 + 1e-9
                        assert float(answer) == pytest.approx(part.answer, abs=closely), where
                    elif isinstance(answer, str):
                        assert {answer} == part.answer, where
                    else:
                        assert set(answer) == part.answer, where

        test.solves = kind  # so that another test can tell that no kind is left out
        return test

    return decorate


class Recorder:
    """Stands in for an Axes, and keeps the lines that are drawn on it."""

    def __init__(self):
        self.lines = []

    def plot(self, x, y, *_, **__):
        self.lines.append((np.asarray(x), np.asarray(y)))


def drawn_curves(variant):
    """The last line in each panel of a figure, by the panel's title."""
    axes = {panel.settings["title"]: Recorder() for panel in variant.figure.panels}
    variant.figure.draw(*axes.values())
    return {title: ax.lines[-1] for title, ax in axes.items()}
