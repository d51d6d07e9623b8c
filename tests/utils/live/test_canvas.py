"""Whatever a function does with matplotlib is in its frame, and in no later one."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from course import frame, how_many
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from course_utils import Panel, Panel3D, demo, plots
from course_utils.live._render import legends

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


@pytest.mark.parametrize("name", [*ADDS_ARTISTS, *CHANGES_THE_AXES][:: how_many(1, 4)])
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
    ][:: how_many(1, 3)],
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
