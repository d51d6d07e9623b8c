"""Demos without a browser: the picture is right, the controls do what they say, and failures show."""

import ast
import json
import subprocess
import sys
import weakref
from gc import collect

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from course import ROOT, frame
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from course_utils import Panel, Panel3D, Points, demo, log_slider, plots, slider
from course_utils.live import PartialPreset, _conversation, _kernel
from course_utils.live._render import legends
from course_utils.live.testing import tour

BOX = Panel(xlim=(0, 4), ylim=(0, 2))
GRID = np.arange(12.0).reshape(3, 4)
ADDS_ARTISTS = {
    "plot": lambda ax: ax.plot([0, 1], [1, 0], [1, 2], [2, 1], label="line"),
    "scatter": lambda ax: ax.scatter([1, 2], [1, 1], label="dots"),
    "bar": lambda ax: ax.bar([1, 2], [1, 2], label="bars"),
    "errorbar": lambda ax: ax.errorbar([1, 2], [1, 1], 0.2, label="errors"),
    "fill_between": lambda ax: ax.fill_between([0, 9], 0, 1),
    "clabel": lambda ax: ax.clabel(ax.contour(GRID)),
    "annotate": lambda ax: ax.annotate("$x^2$", (1, 1), (2, 1), arrowprops={}),
    "patch": lambda ax: ax.add_patch(Circle((1, 1), 0.5)),
    "legend": lambda ax: ax.legend(ax.plot([1, 2]), ["mine"]),
}
CHANGES_THE_AXES = {
    "title": lambda ax: ax.set_title("title"),
    "label": lambda ax: ax.set_xlabel("x"),
    "limits": lambda ax: ax.set_xlim(-3, 3),
    "invert": lambda ax: ax.invert_yaxis(),
    "autoscale": lambda ax: (ax.plot([5, 90]), ax.autoscale()),
    "scale": lambda ax: ax.set_xscale("symlog"),
    "ticks": lambda ax: ax.set_xticks([1]),
    "tick size": lambda ax: ax.tick_params(labelsize=5),
    "tick label": lambda ax: ax.get_xticklabels()[1].set_color("red"),
    "grid": lambda ax: ax.grid(),
    "off": lambda ax: ax.axis("off"),
    "aspect": lambda ax: ax.set_aspect(0.2),
    "colour": lambda ax: ax.set_facecolor("pink"),
    "spine": lambda ax: ax.spines["top"].set_visible(True),
    "image": lambda ax: ax.figure.colorbar(ax.imshow(GRID)),
    "twin": lambda ax: ax.twinx().plot([1, 2]),
    "inset": lambda ax: ax.inset_axes([0.5, 0.5, 0.3, 0.3]),
    "suptitle": lambda ax: ax.figure.suptitle("above"),
    "categories": lambda ax: ax.bar(["a", "b"], [1, 2]),
    "clear": lambda ax: ax.clear(),
    "legend outside": lambda ax: ax.legend(
        ax.plot([1, 2]), ["mine"], loc="upper left", bbox_to_anchor=(1, 1)
    ),
}


def with_extra_call(call, start):
    @demo(BOX, on=True, figsize=(4, 2.5))
    def sketch(ax, on=start):
        ax.plot([0, 3], [0, 1])
        if on:
            call(ax)

    return sketch


@pytest.mark.parametrize("name", [*ADDS_ARTISTS, *CHANGES_THE_AXES])
def test_any_matplotlib_call_shows_and_leaves_no_trace(name):
    call = (ADDS_ARTISTS | CHANGES_THE_AXES)[name]
    fresh = frame(with_extra_call(call, start=True))
    sketch = with_extra_call(call, start=False)
    plain = frame(sketch)
    assert fresh != plain and (fresh["back"] == plain["back"]) == (name in ADDS_ARTISTS)
    for on, expected in [(True, fresh), (False, plain), (True, fresh), (False, plain)]:
        sketch.set(on=on)
        assert not sketch.error and frame(sketch) == expected


def test_only_the_panel_that_changed_is_sent():
    @demo(BOX, BOX, height=(0.0, 2.0))
    def pair(left, right, height=1.0):
        left.plot([0, 1], label="fixed")
        right.plot([0, height])

    changed = []
    pair.picture.observe(lambda change: changed.append(change.name), list(frame(pair)))
    pair.controls["height"].value = 1.5
    assert changed == ["panel1"]


def test_the_legend_follows_a_change_of_look():
    @demo(BOX, colour=["red", "blue"])
    def coloured(ax, colour):
        ax.plot([0, 1], color=colour, label="line")

    coloured.set(colour="blue")
    assert "#0000ff" in coloured.picture.legend and "#ff0000" not in coloured.picture.legend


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


def test_pyplot_in_a_demo_is_explained_and_leaves_no_figure():
    with pytest.raises(RuntimeError, match="ax.set_title"):
        demo(BOX)(lambda ax: plt.title("lost"))
    assert not plt.get_fignums()


def test_pyplot_is_refused_even_if_it_has_a_figure_to_draw_on():
    plt.plot([0, 1])
    try:
        assert demo(BOX)(lambda ax: len(ax.plot([0, 1]))).readout == "1"
        with pytest.raises(RuntimeError, match="ax.set_title"):
            demo(BOX)(lambda ax: plt.title("lost"))
    finally:
        plt.close()


def test_pandas_hist_is_explained_and_what_the_message_offers_works():
    column = pd.Series([1, 1, 3])
    with pytest.raises(RuntimeError, match=r"ax.hist\(column\), or column.plot.hist\(ax=ax\)"):
        demo(BOX)(lambda ax: column.hist(ax=ax))
    for call in (lambda ax: ax.hist(column), lambda ax: column.plot.hist(ax=ax)):
        counted = demo(BOX)(lambda ax, call=call: (call(ax), sum(bar.get_height() for bar in ax.patches))[1])
        assert float(counted.readout) == 3
    assert not plt.get_fignums()


@pytest.mark.filterwarnings("default::RuntimeWarning")
def test_a_warning_shows_with_each_frame_that_gives_it():
    root = demo(BOX, x=(-2, 2))(lambda ax, x=1: np.sqrt(x))
    for x in (-1, -2, 2):
        root.set(x=x)
        assert root.picture.warning == "RuntimeWarning: invalid value encountered in sqrt" * (x < 0)


@pytest.mark.parametrize("count", [6, 10])
def test_a_long_legend_fits_the_picture_and_its_markers_do_not_touch(count):
    picture = Figure((6, 3), dpi=72)
    ax = picture.add_subplot()
    for i in range(count):
        plots.rings(ax, [0, 0], label=f"support vector {i}")
    (legend,) = legends.strip(picture, legends.entries(picture))
    picture.legends.append(legend)
    picture.draw_without_rendering()
    assert legend.get_window_extent().width <= picture.bbox.width
    upper, lower = (line.get_window_extent() for line in legend.get_lines()[:2])
    assert upper.y0 - lower.y1 > ax.lines[0].get_markeredgewidth()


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


@pytest.mark.parametrize("ends", [(0, 1), (0, 10, 1), (0.0, 1)])
def test_a_fractional_default_makes_a_slider_over_decimals(ends):
    assert demo(BOX, noise=ends)(lambda ax, noise=0.25: noise).readout == "0.25"


def test_a_whole_default_keeps_a_slider_over_whole_numbers():
    assert demo(BOX, n=(0, 5))(lambda ax, n=2.0: n).readout == "2"


@pytest.mark.parametrize(
    "control, value, message",
    [
        (lambda: (0, 9), 12, "x = 12, but its slider runs from 0 to 9"),
        (lambda: (0.0, 0.5), -1, "x = -1, but its slider runs from 0 to 0.5"),
        (lambda: (0.0, 0.5), np.nan, "x = nan, but its slider runs from 0 to 0.5"),
        (lambda: log_slider(0.01, 100), 0, "x = 0, but its slider runs from 0.01 to 100"),
        (lambda: slider(0, 1), 0.25, "write its ends as 0.0 and 1.0"),
        (lambda: widgets.IntRangeSlider(max=9), (2, 12), "x = 12, but its slider runs from 0 to 9"),
        (lambda: widgets.BoundedFloatText(max=9), 12, "x = 12, but its slider runs from 0 to 9"),
        (lambda: widgets.SelectionSlider(options=[1, 10]), 3, "x = 3, but its options are 1, 10"),
    ],
)
def test_a_value_that_a_control_cannot_hold_is_refused_and_nothing_moves(control, value, message):
    with pytest.raises(ValueError, match=f"The default .*{message}"):
        demo(BOX, x=control())(lambda ax, x=value: x)
    with pytest.raises(ValueError, match=f"The preset 'far' .*{message}"):
        demo(BOX, x=control(), presets={"far": {"x": value}})(lambda ax, x: x)
    pair = demo(BOX, n=(0, 9), x=control())(lambda ax, n, x: x)
    pair.set(n=7)
    before = pair.values
    for move in (pair.set, pair.reset):
        with pytest.raises(ValueError, match=message):
            move(n=2, x=value)
        assert pair.values == before


@pytest.mark.parametrize(
    "make, message",
    [
        (lambda: slider(5, 1), "low ≤ high"),
        (lambda: slider(0, 5, 0), "positive step"),
        (lambda: log_slider(0, 1), "0 < low"),
        (lambda: Points([1, 1], along="X"), "along must be"),
        (lambda: Points([1, 1], step=0), "step must be positive"),
    ],
)
def test_a_control_that_could_not_move_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_numpy_s_whole_numbers_make_a_slider_over_whole_numbers():
    assert isinstance(slider(*np.array([1, 9])), widgets.IntSlider)


def test_a_default_at_the_end_of_a_log_slider_is_within_reach():
    for end in (0.3, 7, 2e-5):
        assert demo(BOX, x=log_slider(end, 70))(lambda ax, x=end: x).values["x"] == pytest.approx(end)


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


@pytest.fixture
def remote(monkeypatch):
    """A demo, and a page that sends it requests which arrive at a chosen time."""
    drawn, sent = [], []
    running = demo(BOX, n=(0, 9), points=Points([[1, 1], [2, 1]], [0, 1]))(
        lambda ax, n, points: drawn.append((n, len(points[1])))
    )
    drawn.clear()
    for widget in (running.picture, running.controls["n"]):
        monkeypatch.setattr(widget, "_send", lambda message, buffers: sent.append(message["state"]))

    def ask(number, events, time=0, arrives=0, alone=False, whole=False, page="one"):
        monkeypatch.setattr(_conversation, "monotonic", lambda: 1000 + arrives)
        add = {"gesture": {"control": "points", "action": "add", "kind": 0}}
        move = {"control": running.controls["n"].model_id}
        events = [{"number": i, **(add if e == "add" else move | {"value": e})} for i, e in events.items()]
        request = dict(page=page, number=number, time=time, alone=alone, whole=whole, events=events)
        sent.clear()
        running.picture._handle_custom_msg(request, [])
        (message,) = sent
        return message

    return ask, drawn


def test_a_request_draws_once_and_a_repeated_event_happens_once(remote):
    ask, drawn = remote
    ask(1, {1: 4, 2: "add"}, alone=True)
    assert ask(2, {1: 4, 2: "add"})["answer"] == {"page": "one", "request": 2, "event": 2}
    ask(3, {2: "add", 3: 5})
    ask(1, {1: "add"}, alone=True, page="another")
    assert drawn == [(4, 3), (5, 3), (5, 4)]


def test_a_request_that_stood_in_a_queue_is_skipped_and_its_events_come_again(remote):
    ask, drawn = remote
    ask(1, {1: 1}, time=0, arrives=0.1, alone=True)
    ask(2, {1: 1, 2: 2}, time=0.05, arrives=0.16)
    assert ask(3, {1: 1, 2: 2, 3: 3}, time=0.1, arrives=2)["answer"]["event"] == 2
    ask(4, {3: 3, 4: 4}, time=2.1, arrives=9, alone=True)
    assert drawn == [(1, 2), (2, 2), (4, 2)]


def test_requests_that_waited_for_a_cell_are_skipped_after_the_first(remote, monkeypatch):
    ask, drawn = remote
    monkeypatch.setattr(_kernel, "cell_ended", 1005)
    ask(1, {1: 1}, time=0, arrives=5.01, alone=True)
    ask(2, {1: 1, 2: 2}, time=0.05, arrives=5.03)
    ask(3, {2: 2, 3: 3}, time=5.1, arrives=5.2, alone=True)
    assert drawn == [(1, 2), (3, 2)]


def test_only_a_page_that_lost_a_frame_is_sent_every_layer(remote):
    ask, _ = remote
    first, second, third = ask(1, {1: 1}), ask(2, {}, whole=True), ask(3, {})
    assert ["back" in message for message in (first, second, third)] == [False, True, False]
    assert first["serial"] + 2 == second["serial"] + 1 == third["serial"]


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


def grabbed(points, panel=BOX):
    running = demo(panel, points=points)(lambda ax, points: None)
    return lambda action, **details: running.gesture(control="points", action=action, **details)


def test_a_dragged_point_follows_the_pointer_and_stops_at_the_edge():
    points = Points([[1, 1], [2, 1]])
    hand = grabbed(points, BOX.but(yscale="log", ylim=(0.1, 1000)))
    hand("press", index=1, x=0.5, y=0.25)
    hand("drag", x=0.75, y=0.5)
    assert points.value == pytest.approx(np.array([[1, 1], [3, 10]]))
    hand("drag", x=7, y=-3)
    assert points.value[1] == pytest.approx([4, 0.1])
    hand("press", index=None, x=0.9, y=0.9)
    hand("drag", x=0.5, y=0.5)
    assert points.value[1] == pytest.approx([4, 0.1])


def test_a_single_point_jumps_to_a_press_and_keeps_to_its_grid():
    point = Points([1, 1], step=(1, 0.1))
    hand = grabbed(point)
    hand("press", index=None, x=0.7, y=0.16)
    assert point.value.tolist() == [3, 0.3]
    hand("nudge", dx=5, dy=-1)
    assert point.value.tolist() == [4, 0.2]


def test_points_of_either_class_can_be_added_and_deleted():
    points = Points([[1, 1], [2, 1]], [-1, 1])
    hand = grabbed(points)
    points.tool.value = "Add ▲"
    hand("press", index=None, x=0.25, y=0.25)
    hand("add", kind=0)
    points.tool.value = "Delete"
    hand("press", index=0, x=0.25, y=0.5)
    assert points.value[0] == pytest.approx(np.array([[2, 1], [1, 0.5], [2, 1]]))
    assert points.value[1].tolist() == [1, 1, -1]
    for action in ["delete"] * 4:
        hand(action)
    hand("nudge", dx=1, dy=0)
    assert points.value[0].shape == (0, 2)


def test_add_works_beside_a_point_and_reset_takes_up_the_move_tool():
    points = Points([[1, 1], [2, 1]], [0, 1])
    running = demo(BOX, points=points)(lambda ax, points: len(points[1]))
    points.tool.value = "Add ●"
    running.gesture(control="points", action="press", index=0, x=0.26, y=0.5)
    assert running.readout == "3"
    running.reset()
    assert (running.readout, points.tool.value) == ("2", "Move")


@pytest.mark.parametrize("X", [[[1j, 0]], [["a", "b"]], np.array([["2020", "2021"]], "datetime64[D]")])
def test_points_that_are_not_real_numbers_are_refused(X):
    with pytest.raises(ValueError, match="X (must hold real numbers|holds dates)"):
        Points(X)


@pytest.mark.parametrize("settings, color", [({}, "C0"), ({"prop_cycle": plt.cycler(color="gm")}, "g")])
def test_every_frame_starts_at_the_first_color_whatever_the_backdrop_used(settings, color):
    panel = BOX.but(backdrop=lambda ax: ax.plot([0, 1]), **settings)
    colored = demo(panel)(lambda ax: same_color(ax.plot([1, 0])[0].get_color(), color))
    first = colored.readout
    colored.reset()
    assert first == colored.readout == "True"


@pytest.mark.parametrize(
    "call",
    [
        lambda ax: ax.set_axis_off(),
        lambda ax: ax.grid(False),
        lambda ax: ax.xaxis.set_pane_color("pink"),
        lambda ax: ax.zaxis.line.set_color("red"),
        lambda ax: ax.set_zlabel("height"),
        lambda ax: ax.set_zticks([0.5]),
        lambda ax: ax.set_proj_type("persp"),
    ],
)
def test_a_change_to_a_3d_panel_shows_and_leaves_no_trace(call):
    cube = Panel3D(xlim=(0, 1), ylim=(0, 1), zlim=(0, 1), backdrop=lambda ax: ax.grid(True))

    @demo(cube, on=False, figsize=(3, 3))
    def solid(ax, on):
        if on:
            call(ax)

    solid.set(view=(30, 30))
    turned = frame(solid)
    solid.reset()
    plain = frame(solid)
    solid.set(on=True)
    assert not solid.error and frame(solid) != plain
    solid.set(on=False, view=(30, 30))
    assert frame(solid) == turned


def test_a_3d_panel_turns_and_turns_back():
    @demo(Panel3D(xlim=(0, 1), ylim=(0, 1), zlim=(0, 1)), height=(0.0, 1.0))
    def solid(ax, height=0.5):
        ax.scatter([0, 1], [0, 1], [0, height])

    before = frame(solid)
    solid.gesture(control="view", action="drag", x=0, y=0, dx=0.25, dy=-9)
    turned = frame(solid)
    assert solid.values["view"] == (90, -105) and turned != before
    solid.reset(height=0.9)
    assert frame(solid) not in (before, turned)
    solid.reset()
    assert frame(solid) == before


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
