"""Which frames the kernel draws ahead, and that doing so leaves no trace."""

import logging
import random
import time

import matplotlib
import numpy as np
import pytest
from course import execute
from held import frames_ahead

from course_utils import Panel, Points, demo, draw_ahead
from course_utils.live import _ahead

SETUP = """
import itertools, logging, random, time, warnings
import ipywidgets, matplotlib, numpy as np
from course_utils import Panel, demo
"""


@pytest.fixture(autouse=True)
def asked_for(monkeypatch):
    monkeypatch.setattr(_ahead, "is_allowed", True)
    monkeypatch.setattr(_ahead, "SLOW", 60)  # however busy this machine is


def notebook(body, before="", after="", control="(0, 9)"):
    """A notebook's variables, once it has made the demo `line` from the body of its function."""
    namespace = {"__name__": "notebook"}
    header = f"@demo(Panel(xlim=(0, 1), ylim=(0, 9)), n={control})\ndef line(ax, n=0):"
    execute(f"{SETUP}\n{before}\n{header}\n    ax.plot([0, n])\n    {body}\n{after}", namespace)
    return namespace


def readouts_ahead(line, *stops):
    return [frame["readout"] for frame in frames_ahead(line, [{"n": n} for n in stops])]


def test_nothing_is_drawn_ahead_until_the_notebook_asks(monkeypatch):
    monkeypatch.setattr(_ahead, "is_allowed", False)
    line = notebook("return n")["line"]
    assert readouts_ahead(line, 1, 2) == []
    draw_ahead()
    assert readouts_ahead(line, 1, 2) == ["1", "2"]
    assert (line.values, line.readout) == ({"n": 0}, "0")


UNTRUSTED = {
    "an unseeded generator": dict(body="return np.random.default_rng().random()"),
    "one that only shows later": dict(body="return n * np.random.default_rng().random()"),
    "one that is only made later": dict(body="return np.random.default_rng().random() if n else 0"),
    "NumPy's global generator": dict(body="return n * np.random.rand()"),
    "Python's global generator": dict(body="return n * random.random()"),
    "a seeded generator in a variable": dict(
        before="rng = np.random.default_rng(0)", body="return rng.random()"
    ),
    "an iterator": dict(before="count = itertools.count()", body="return n * next(count)"),
    "the clock": dict(body="return time.perf_counter_ns()"),
    "a trail": dict(before="seen = set()", body="seen.add(n); return seen"),
    "the last value": dict(before="last = [0]", body="old, last[0] = last[0], n; return old"),
    "a new style": dict(body="matplotlib.rcParams['lines.linewidth'] += n"),
    "its own slider": dict(before="s = ipywidgets.IntSlider()", control="s", body="return s.value"),
    "a widget that it sets": dict(before="label = ipywidgets.Label()", body="label.value = str(n)"),
    "itself": dict(before="line = None", body="return line and line.values"),
    "an observer": dict(body="pass", after="line.controls['n'].observe(print, 'value')"),
    "a shared slider": dict(body="pass", after="demo(Panel(), n=line.controls['n'])(lambda ax, n: n)"),
    "an exit": dict(body="if n: raise SystemExit"),
}


@pytest.mark.parametrize("case", UNTRUSTED)
def test_a_function_that_cannot_be_trusted_is_not_drawn_ahead(case):
    line = notebook(**UNTRUSTED[case])["line"]
    frame, width = line.frame(), matplotlib.rcParams["lines.linewidth"]
    assert readouts_ahead(line, 1, 2) == []
    assert line.frame() == frame and matplotlib.rcParams["lines.linewidth"] == width


def test_later_cells_get_the_random_numbers_that_they_would_have_got():
    line = notebook("np.random.seed(n); random.seed(n); return n")["line"]
    before = random.getstate(), np.random.get_state()[1].tolist()  # noqa: NPY002
    assert readouts_ahead(line, 1, 2) == ["1", "2"]
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before  # noqa: NPY002

    namespace = notebook(**UNTRUSTED["a seeded generator in a variable"])
    readouts_ahead(namespace["line"], 1)
    assert namespace["rng"].random() == np.random.default_rng(0).random(2)[1]


@pytest.mark.parametrize(
    "before, body, look",
    [
        ("", "global last; last = n", "last"),
        ("calls = []", "calls.append(n)", "calls[-1]"),
        ("import argparse; model = argparse.Namespace()", "model.degree = n", "model.degree"),
    ],
)
def test_a_variable_that_the_function_sets_goes_with_the_picture(before, body, look):
    namespace = notebook(f"{body}; return n", before)
    assert readouts_ahead(namespace["line"], 1, 2) == ["1", "2"]
    assert eval(look, namespace) == 0
    namespace["line"].set(n=1)
    assert eval(look, namespace) == 1


def test_a_variable_that_changes_between_cells_reaches_the_next_move():
    namespace = notebook("return n * scale", "scale = 1")
    assert readouts_ahead(namespace["line"], 1) == ["1"]
    namespace["scale"] = 10  # as a thread could
    namespace["line"].set(n=1)
    assert namespace["line"].readout == "10"


@pytest.mark.filterwarnings("default")
def test_no_error_warning_or_text_shows_until_the_reader_goes_there(capsys, monkeypatch):
    body = """if n == 1: print("printed"); logging.error("logged")
    if n == 2: warnings.warn("careful")
    return 1 / (n - 3)"""
    line = notebook(body)["line"]
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler()])
    frames = frames_ahead(line, [{"n": n} for n in (1, 2, 3, 4)])
    assert [frame["warning"] for frame in frames] == ["", "UserWarning: careful", ""]
    assert capsys.readouterr() == ("", "") and (line.error, line.picture.warning) == ("", "")
    line.set(n=1)
    assert capsys.readouterr() == ("printed\n", "logged\n")
    line.set(n=2)
    assert line.picture.warning == "UserWarning: careful"
    line.set(n=3)
    assert line.error.startswith("ZeroDivisionError")


def test_a_slow_demo_is_not_drawn_ahead_and_a_slow_frame_is_the_last(monkeypatch):
    clock = [0]
    monkeypatch.setattr("course_utils.live._painter.perf_counter", lambda: clock[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: clock.append(clock.pop() + seconds))
    assert readouts_ahead(notebook("time.sleep(61); return n")["line"], 1, 2) == []
    assert readouts_ahead(notebook("time.sleep(61 * (n == 2)); return n")["line"], 1, 2, 3) == ["1", "2"]


def test_the_frames_that_are_held_are_bounded(monkeypatch):
    line = notebook("return n")["line"]
    size = sum(map(len, line.frame()["layers"].values()))
    monkeypatch.setattr(_ahead, "MOST_CHARACTERS", 3.5 * size)
    assert readouts_ahead(line, *range(1, 10)) == ["1", "2", "3"]
    assert readouts_ahead(line, 7, 8) == ["7", "8"]  # the others were dropped to make room


def test_a_sweep_that_does_not_fit_beside_the_last_one_is_still_held_whole(monkeypatch):
    line = notebook("return n")["line"]
    size = sum(map(len, line.frame()["layers"].values()))
    monkeypatch.setattr(_ahead, "MOST_CHARACTERS", 6.5 * size)
    assert readouts_ahead(line, 1, 2, 3, 4) == ["1", "2", "3", "4"]
    assert readouts_ahead(line, 5, 6, 7, 8, 9) == ["5", "6", "7", "8", "9"]


def test_a_preset_whose_option_has_moved_in_its_menu_is_not_drawn_ahead():
    menu = demo(Panel(), word=["a", "b", "c"], presets={"bee": {"word": "b"}})(lambda ax, word: word)
    menu.controls["word"].options = ["a", "c", "b"]
    assert frames_ahead(menu, [{"word": 1}]) == []


def test_frames_do_not_outlive_points_that_were_put_somewhere_new():
    dots = demo(Panel(), n=(0, 9), point=Points([1, 1]))(lambda ax, point, n=0: f"{n} {point[0]}")
    for x in (2.0, 3.0):
        dots.set(point=[x, 1])
        assert readouts_ahead(dots, 1) == [f"1 {x}"]
