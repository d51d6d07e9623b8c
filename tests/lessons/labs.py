"""Try a lab's checkpoints on an analysis, and run its worked analysis with any seed."""

from functools import cache
from types import SimpleNamespace

import course
import numpy as np
from bs4 import BeautifulSoup

from course_utils.exercises.labs import _models, worked

SEEDS = range(course.how_many(3, quick=1))


def verdict(check, variables):
    """As in a fresh notebook that has these variables."""
    with _models.looks_not_counted():
        return eval("check()", {"check": check}, variables)


def verdicts(name, variables):
    lab = course.run(name).lab
    checks = [eval(cell.source.removesuffix("()"), {"lab": lab}) for cell in course.cells(name, "checkpoint")]
    return [verdict(check, variables) for check in checks]


def assert_passes(name, variables):
    assert [found for found in verdicts(name, variables) if found.status != "correct"] == []


def assert_named(phrase, check, sound, mistake):
    """`mistake` is code that redoes part of a sound analysis, wrongly."""
    variables = dict(sound)
    with np.errstate(all="ignore"):
        exec(mistake, variables)
    found = verdict(check, variables)
    assert found.status == "wrong" and phrase in found.message, found


@cache
def analyses(name):
    """The worked analysis as it is shown, and with other seeds: its variables, and `page`, its HTML."""
    lab = course.run(name)
    others = [worked(lab.worked_analysis, seed) for seed in course.how_many([10, 11, 12], quick=[])]
    found = []
    for shown in [lab.worked_steps, *others]:
        page = BeautifulSoup(shown._repr_html_(), "html.parser")
        found.append(SimpleNamespace(**shown.variables, page=page))
    return found


def root_mean_square(values):
    return np.sqrt(np.mean(np.square(values)))
