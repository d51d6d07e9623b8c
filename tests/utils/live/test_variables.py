"""A demo names the variables that cells have changed since it was made, and no others."""

import course
import pytest
from course import execute, tags

from course_utils.live import Demo, _running

DATA = """
import functools
import numpy as np
import pandas as pd
from course_utils import Panel, demo, fit_polynomial

mass, unused, shape, scale, gap = np.array([3.0, 4.0, np.nan]), 1, 2, 1, float("nan")
table = pd.DataFrame({"kind": ["a", None], "length": [1.0, np.nan]})
fit, power, offset, level, height = fit_polynomial([0, 1], [0, 1], 1), 1, 0, 0, 0
steps = {"raise": functools.partial(lambda x, n: x**power, n=2)}

@functools.cache
def unit():
    return scale

class Model:
    def predict(self):
        return offset

def total(depth=1):
    return total(0) if depth else sum(steps["raise"](m) for m in mass[:2]) * unit()
"""
DEMO = """
memo, model = {}, Model()

@demo(Panel(backdrop=lambda ax: ax.axhline(height)), n=(0, 9), menu=[("level", lambda: level)])
def weigh(ax, n, menu):
    memo[n] = mass.shape, len(table), fit, gap, model.predict(), max(n, 1)
    return total()
"""


@pytest.fixture
def notebook():
    """Runs a cell as a kernel does, and returns the demo."""
    namespace = {"__name__": "lesson"}

    def run(source):
        _running.before_cell()
        execute(source, namespace)
        _running.after_cell()
        return namespace.get("weigh")

    run(DATA)
    run(DEMO)
    return run


@pytest.mark.parametrize(
    "cell, names",
    [
        ("mass = mass * 1000", ["mass"]),
        ("mass *= 1000", ["mass"]),
        ("del mass", ["mass"]),
        ("table['length'] *= 10", ["table"]),
        ("fit = fit_polynomial([0, 1], [0, 2], 1)", ["fit"]),
        ("max = 3", ["max"]),
        ("power = scale = offset = level = height = 2", ["height", "level", "offset", "power", "scale"]),
        ("unused = shape = 5; mass = mass.copy(); gap = float('nan')", []),
    ],
)
def test_a_change_is_named_however_the_demo_comes_to_read_it(notebook, cell, names):
    assert notebook(cell).picture.changed == names
    assert notebook("pass").picture.changed == names


def test_running_the_first_cell_or_the_demo_s_cell_again_clears_the_notice(notebook):
    notebook("mass = mass * 1000; table = fit = None")
    assert notebook(DATA).picture.changed == []
    notebook("mass = mass * 1000")
    assert notebook(DEMO).picture.changed == []


def test_an_edited_function_reaches_the_demo_and_is_named(notebook):
    weigh = notebook("def total(): return 'edited'")
    weigh.set(n=1)
    assert (weigh.readout, weigh.picture.changed) == ("edited", ["total"])


def test_what_the_demo_s_own_frames_change_is_not_named(notebook):
    notebook("pass").set(n=5)
    assert notebook("pass").picture.changed == []


@pytest.mark.parametrize("name", course.TAUGHT)
def test_neither_run_all_nor_solving_the_exercises_changes_what_a_lesson_s_demos_use(name):
    lesson = course.run(name)
    demos = [value for value in vars(lesson).values() if isinstance(value, Demo)]
    assert {each.draw.__name__: each.changed for each in demos if each.changed} == {}
    for each in demos:
        namespace = each.draw.__globals__
        before = dict(namespace)
        sources = [cell.source.rpartition("\n")[0] for cell in course.cells(name) if "exercise" in tags(cell)]
        for source in [*sources, *(exercise.solution for exercise in course.exercises(name).values())]:
            execute(source, namespace)
        changed = each.changed
        namespace.clear()
        namespace.update(before)
        assert changed == []
