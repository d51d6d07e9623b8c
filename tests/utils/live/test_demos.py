"""A running demo: its presets, its frames, its failures and its end."""

import ast
import json
import subprocess
import sys
import weakref
from gc import collect

import ipywidgets as widgets
import numpy as np
import pytest
from course import ROOT, frame

from course_utils import Panel, Points, demo, log_slider
from course_utils.live import PartialPreset
from course_utils.live.testing import tour

BOX = Panel(xlim=(0, 4), ylim=(0, 2))


def fails_at_the_maximum(ax, degree=3):
    return f"{1 / (degree - 9):.2f}"


def test_a_failure_in_the_first_frame_raises():
    with pytest.raises(ZeroDivisionError):
        demo(BOX, degree=(0, 9))(lambda ax, degree=9: fails_at_the_maximum(ax, degree))


def test_a_later_failure_shows_with_its_line_and_then_clears():
    broken = demo(BOX, degree=(0, 9))(fails_at_the_maximum)
    broken.controls["degree"].value = 9
    assert "ZeroDivisionError" in broken.error and "1 / (degree - 9)" in broken.error and not broken.readout
    broken.controls["degree"].value = 8
    assert (broken.error, broken.readout) == ("", "-1.00")


def test_the_tour_finds_a_failure_or_a_warning_at_a_slider_s_maximum():
    with pytest.raises(RuntimeError, match="degree = 9: ZeroDivisionError"):
        tour(demo(BOX, degree=(0, 9))(fails_at_the_maximum))
    with pytest.raises(RuntimeError, match="RuntimeWarning"):
        tour(demo(BOX, lam=log_slider(0.01, 100))(lambda ax, lam=1: np.sqrt(50 - lam)))


@pytest.mark.filterwarnings("default::RuntimeWarning")
def test_a_warning_shows_with_each_frame_that_gives_it():
    root = demo(BOX, x=(-2, 2))(lambda ax, x=1: np.sqrt(x))
    warning = "RuntimeWarning: invalid value encountered in sqrt"
    for x, expected in [(-1, warning), (-2, warning), (2, "")]:
        root.set(x=x)
        assert root.picture.warning == expected


def test_a_preset_starts_from_the_defaults_and_draws_once():
    calls = []

    @demo(BOX, a=(0, 9), b=widgets.IntSlider(4), presets={"high": {"a": 9}})
    def counted(ax, b, a=1):
        calls.append((a, b))

    counted.set(a=2, b=7)
    counted.preset("high")
    counted.reset()
    assert calls == [(1, 4), (2, 7), (9, 4), (1, 4)]
    with pytest.raises(ValueError, match="no control called 'c'"):
        counted.set(c=1)


def test_a_partial_preset_leaves_the_other_controls_where_they_are():
    presets = {"only a": PartialPreset(a=9), "a": {"a": 9}}
    pair = demo(BOX, a=(0, 9), b=(0, 9), presets=presets)(lambda ax, a=1, b=2: (a, b))
    _, partial, whole = pair.widget.children[2].children
    for press, expected in [
        (lambda: pair.preset("only a"), "(9, 7)"),
        (partial.click, "(9, 7)"),
        (whole.click, "(9, 2)"),
    ]:
        pair.reset(b=7)
        press()
        assert pair.readout == expected


def test_a_frame_is_plain_data():
    marked = demo(BOX, point=Points([1, 1]))(lambda ax, point=None: len(ax.plot(*point, "o")))
    shown = json.loads(json.dumps(marked.frame()))
    assert shown["layers"] | {"readout": "1"} == frame(marked) and (shown["readout"], shown["error"]) == (
        "1",
        "",
    )
    assert shown["surfaces"]["point"]["handles"] == [[0.25, 0.5]]


def test_an_interrupted_frame_is_marked_and_leaves_no_trace():
    @demo(BOX, n=(0, 9))
    def stopped(ax, n=0):
        ax.plot([0, n])
        if n == 9:
            raise KeyboardInterrupt

    before = frame(stopped)
    with pytest.raises(KeyboardInterrupt):
        stopped.set(n=9)
    assert "Interrupted" in stopped.error
    stopped.reset()
    assert frame(stopped) == before and not stopped.error


def test_rerunning_a_cell_frees_the_old_demo_but_not_a_shared_control():
    shared = widgets.IntSlider()

    def rerun():
        return demo(BOX, a=shared, b=(0, 3), c=Points([[1, 1], [2, 1]], [0, 1]))(lambda ax, a, b, c: a)

    first = rerun()
    parts = [
        weakref.ref(part) for part in (first, first.picture, first.controls["b"], first.controls["c"].tool)
    ]
    del first
    second = rerun()
    collect()
    shared.value = 5
    assert [part() for part in parts] == [None] * 4 and second.readout == "5" and shared.comm


def test_the_mathematics_loads_no_plotting_and_cvxpy_only_to_solve():
    code = "from course_utils import fit_svm, fit_kernel_svm, fit_logistic, fit_polynomial, datasets\n"
    code += "import sys; print(sorted({'matplotlib', 'ipywidgets', 'cvxpy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_docs_list_every_private_name_of_another_package_that_the_demos_use():
    used, own = set(), set()
    for path in (ROOT / "course_utils/live").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute):
                (own if isinstance(node.ctx, ast.Store) else used).add(node.attr)
            elif isinstance(node, ast.FunctionDef):
                own.add(node.name)
    private = {name for name in used - own if name.startswith("_") and not name.endswith("__")}
    page = (ROOT / "docs/demos.md").read_text(encoding="utf-8")
    assert private and [name for name in private if f"`{name}`" not in page] == []
