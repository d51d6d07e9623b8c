"""Pictures to take away: `save`, `animate`, and the command that calls them."""

import re

import course
import ipywidgets as widgets
import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image, ImageSequence

from course_tools import cli
from course_tools.classroom.deck import settings
from course_utils import Panel, Panel3D, Points, demo, log_slider
from course_utils.live import View

SOURCE = """
from course_utils import Panel, demo

panel = Panel(xlim=(0, 1), ylim=(0, 9), xlabel="across", backdrop=lambda ax: ax.text(0, 8, "behind"))

@demo(panel, height=(0, 9), color=["red", "blue"], presets={"h > 5": {"height": 8}, "h < 5": {"height": 1}})
def bar(ax, height=4, color="red"):
    ax.fill_between([0, 1], 0, height, color=color, label="the bar")
    return "\\n".join(["a line"] * (1 + height % 3))
"""


@pytest.fixture
def bar():
    namespace = {}
    course.execute(SOURCE, namespace)
    return namespace["bar"]


def red(image):
    """How many pixels are."""
    return (np.abs(np.array(image.convert("RGB"), int) - (255, 0, 0)).max(axis=2) < 10).sum()


def test_save_draws_the_values_given_and_leaves_the_live_demo_alone(bar, tmp_path):
    bar.set(height=2)
    before = bar.values, bar.picture.get_state(), bar.still()
    bar.save(tmp_path / "as it stands.png")
    bar.save(str(tmp_path / "high.PNG"), height=8.0)
    low, high = Image.open(tmp_path / "as it stands.png"), Image.open(tmp_path / "high.PNG")
    assert high.size == (2250, 1260) and red(high) / red(low) == pytest.approx(4, rel=0.05)
    assert (bar.values, bar.picture.get_state(), bar.still()) == before


def test_a_vector_file_has_the_labels_the_backdrop_and_the_legend(bar, tmp_path):
    bar.save(tmp_path / "bar.svg")
    bar.save(tmp_path / "bar.pdf")
    assert {"across", "behind", "the bar"} <= {
        *re.findall("<!-- (.*) -->", (tmp_path / "bar.svg").read_text())
    }
    assert (tmp_path / "bar.pdf").read_bytes().startswith(b"%PDF")


def test_points_and_a_view_can_be_saved_and_swept(tmp_path):
    seen = []

    @demo(Panel(), Panel3D(), point=Points([1, 1]))
    def both(flat, solid, point):
        seen.append((point.tolist(), solid.elev))

    both.save(tmp_path / "a.svg", point=[2, 3], view=(50, 0))
    both.animate(tmp_path / "a.gif", point=(4, 5), view=[(10, 0), (20, 0)])
    both.set()
    assert seen[1:] == [([2, 3], 50), ([4, 5], 10), ([4, 5], 20), ([1, 1], 18)]


def test_a_sweep_has_a_frame_for_each_value_whatever_the_length_of_its_readout(bar, tmp_path):
    bar.animate(tmp_path / "bar.gif", height=range(0, 9, 2), color="red", fps=4)
    with Image.open(tmp_path / "bar.gif") as gif:
        areas, times = np.transpose(
            [(red(each), each.info["duration"]) for each in ImageSequence.Iterator(gif)]
        )
    assert (areas - areas[0]) / (areas[-1] - areas[0]) == pytest.approx([0, 0.25, 0.5, 0.75, 1], abs=0.02)
    assert times.tolist() == [250, 250, 250, 250, 1250] and bar.values["height"] == 4


@pytest.mark.parametrize("fps", [3, 40])
def test_a_gif_keeps_its_rate_though_it_counts_in_hundredths_of_a_second(bar, tmp_path, fps):
    bar.animate(tmp_path / "bar.gif", height=range(7), fps=fps)
    with Image.open(tmp_path / "bar.gif") as gif:
        times = [each.info["duration"] for each in ImageSequence.Iterator(gif)]
    assert np.cumsum(times[:-1]) == pytest.approx(1000 * np.arange(1, 7) / fps, abs=5)


def test_a_pdf_has_truetype_fonts_which_publishers_accept(bar, tmp_path):
    bar.save(tmp_path / "bar.pdf")
    content = (tmp_path / "bar.pdf").read_bytes()
    assert b"/FontFile2" in content and b"/Type3" not in content


def test_every_kind_of_file_has_the_3d_panel(tmp_path):
    @demo(Panel(), Panel3D(xlim=(0, 1), ylim=(0, 1), zlim=(0, 1)), figsize=(4, 2))
    def solid(flat, ax):
        ax.plot([0.5], [0.5], [0.5], "s", color="red", markersize=18)  # a quarter of an inch

    solid.save(tmp_path / "a.png")
    solid.save(tmp_path / "a.svg")
    solid.animate(tmp_path / "a.gif", view=[(10, 0), (40, 30)])
    assert red(Image.open(tmp_path / "a.png")) == pytest.approx((300 / 4) ** 2, rel=0.15)
    assert "fill: #ff0000" in (tmp_path / "a.svg").read_text()
    with Image.open(tmp_path / "a.gif") as gif:
        areas = [red(each) for each in ImageSequence.Iterator(gif)]
    assert areas == pytest.approx([(96 / 4) ** 2] * 2, rel=0.15)


@pytest.mark.parametrize(
    "name, values, message",
    [
        ("a.jpg", {}, "must end in .pdf or .png or .svg"),
        ("a.png", {"height": 12}, "runs from 0 to 9"),
        ("a.png", {"height": range(3)}, "holds a value like 4"),
        ("a.png", {"hieght": 1}, "no control called 'hieght'"),
        ("a.gif", {"height": 1}, "from 1 to 1000 values"),
        ("a.gif", {"height": range(10**9)}, "from 1 to 1000 values"),
        ("a.gif", {"height": [1, 2, 3], "color": ["red", "blue"]}, "as many each"),
        ("a.gif", {"height": [1, 12]}, "runs from 0 to 9"),
        ("a.gif", {"height": [1, 2], "fps": 0}, "frames a second"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_old_file(bar, tmp_path, name, values, message):
    (path := tmp_path / name).write_text("old")
    with pytest.raises(ValueError, match=message):
        (bar.animate if name == "a.gif" else bar.save)(path, **values)
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    "control, text, expected",
    [
        (lambda: widgets.IntSlider(max=11), "11..9", [11, 10, 9]),
        (lambda: widgets.FloatSlider(max=1, step=0.1), "0.1..0.35", [0.1, 0.2, 0.3, 0.35]),
        (lambda: log_slider(1e-3, 1e3, 1), "0.01..10", [0.01, 0.1, 1, 10]),
        (lambda: widgets.SelectionSlider(options=[1, 5, 20, 50]), "50..5", [50, 20, 5]),
        (lambda: widgets.Dropdown(options=[("a, b", 1), ("c", 2)]), "a, b", 1),
        (lambda: widgets.Dropdown(options=["AND", "OR"]), "OR,AND", ["OR", "AND"]),
        (widgets.Checkbox, "off", False),
    ],
)
def test_a_setting_on_the_command_line_is_read_as_its_control_shows_it(control, text, expected):
    assert settings.read([f"x={text}"], {"x": control()}, {})["x"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["azimuth=30"], (20, 30)),
        (["azimuth=2..-0.5"], [(20, 2), (20, 1), (20, 0), (20, -0.5)]),
        (["elevation=90..89", "azimuth=0..2"], [(90, 0), (89.5, 1), (89, 2)]),
    ],
)
def test_a_view_turns_a_degree_at_a_time_and_keeps_the_angle_that_is_not_named(words, expected):
    assert settings.read(words, {"view": View((0, 0), 0)}, {"view": (20, -60)}) == {"view": expected}


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    nbformat.write(new_notebook(cells=[new_code_cell(SOURCE)]), "mine.ipynb")
    return lambda target, *words: cli.main(["figures", target, "mine.ipynb", *words])


def test_the_command_writes_every_preset_under_a_name_of_its_own(command, tmp_path):
    command("my pictures")
    areas = {path.name: red(Image.open(path)) for path in (tmp_path / "my pictures").iterdir()}
    assert sorted(areas, key=areas.get) == ["mine-bar-h-5_.png", "mine-bar.png", "mine-bar-h-5.png"]


def test_the_command_writes_a_sweep(command):
    command("new/sweep.gif", "bar", "height=2..5", "color=blue")
    with Image.open("new/sweep.gif") as gif:
        assert gif.n_frames == 4 and red(gif) == 0


@pytest.mark.parametrize(
    "words, message",
    [
        (["a.png", "baz"], "^mine.ipynb: There is no demo called 'baz'; there are bar.$"),
        (["a.png", "height=1"], "Name a demo"),
        (["a.png", "bar", "9"], "not a setting"),
        (["a.jpg", "bar"], "ends in .pdf"),
    ],
)
def test_the_command_says_what_is_wrong_and_writes_nothing(command, tmp_path, words, message):
    with pytest.raises(SystemExit, match=message):
        command(*words)
    assert [path.name for path in tmp_path.iterdir()] == ["mine.ipynb"]
