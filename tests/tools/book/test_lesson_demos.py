"""The lessons' own demos as the book records them, in which their instructions can be followed."""

import gzip
import json
from functools import cache
from itertools import product

import course
import numpy as np
import pytest

from course_tools.book import frames, grid, wording
from course_tools.book.site import FRAMES

LESSONS = course.how_many(course.LESSONS, ["02_overfitting"])
DEMOS = [(lesson, name) for lesson in LESSONS for name in course.demo_names(lesson)]
RECORDED = [("02_overfitting", "overfit"), ("07_soft_margin", "outlier"), ("06_lifted_rings", "rise")]


@pytest.mark.parametrize(("lesson", "name"), course.how_many(RECORDED, RECORDED[:1]))
def test_every_combination_is_recorded_and_equals_the_live_demo(lesson, name, tmp_path):
    def unpack(file):
        return json.loads(gzip.decompress((tmp_path / name / file).read_bytes()))

    live = getattr(course.run(lesson), name)
    live.reset()
    frames.write(live, tmp_path / name, 100, {})
    index = unpack("index.bin")
    recorded = {
        state: (frame, tile)
        for tile in map(unpack, index["tiles"])
        for state, frame in tile["frames"].items()
    }
    states = list(product(*(range(len(control["stops"])) for control in index["controls"])))
    assert len(index["tiles"]) > 1 and len(recorded) == len(states) > 50
    for state in states[::9]:
        values = {
            c["name"]: json.loads(f"[{c['stops'][n]['key']}]") for c, n in zip(index["controls"], state)
        }
        live.reset(**{name: tuple(v) if len(v) > 1 else v[0] for name, v in values.items()})
        (readout, _, changed), tile = recorded[",".join(map(str, state))]
        assert readout == live.readout
        assert (
            index["layers"] | {layer: tile["layers"][n] for layer, n in changed.items()}
            == live.frame()["layers"]
        )
    live.reset()


@cache
def in_book(lesson, name):
    """The live demo, its cell, and its axes in a book of the usual size."""
    (lesson,) = [whole for whole in course.LESSONS if whole.startswith(lesson)]
    cell = course.cells(lesson, "demo")[course.demo_names(lesson).index(name)]
    live = getattr(course.run(lesson), name)
    live.reset()
    return live, cell, {axis.name: axis for axis in grid.choose(live, FRAMES, cell.metadata.get("book", {}))}


def values(lesson, name, control):
    return [stop.value for stop in in_book(lesson, name)[2][control].stops]


def readouts(lesson, name, *moved, **fixed):
    """What the demo says at every recorded combination of the controls that are moved."""
    live = in_book(lesson, name)[0]
    for control, value in fixed.items():
        assert any(np.array_equal(value, other) for other in values(lesson, name, control)), control
    each = [values(lesson, name, control) for control in moved]
    return [course.readout(live, **fixed, **dict(zip(moved, state))) for state in product(*each)]


@pytest.mark.parametrize(("lesson", "name"), DEMOS)
def test_a_control_that_the_text_names_can_be_moved_and_a_cell_gets_the_stops_that_it_asks_for(lesson, name):
    live, cell, axes = in_book(lesson, name)
    cells = course.cells(lesson)
    text = [wording.for_the_book(c.source) for c in cells[: cells.index(cell)] if c.cell_type == "markdown"][
        -1
    ]
    for control, axis in axes.items():
        label = getattr(live.controls[control], "description", "") or control
        is_named = f"**{label}**" in text or axis.kind in ("point", "view")
        assert len(axis.stops) >= (min(axis.core, 3) if is_named else 1), control
        if axis.kind in ("menu", "checkbox") or control in cell.metadata.get("book", {}).get("stops", {}):
            assert len(axis.stops) == axis.core, control


@pytest.mark.parametrize(
    ("lesson", "name", "asked"),
    [
        ("01", "families", {"size": range(1, 9)}),
        ("01", "keeling", {"waves": range(5)}),
        ("02", "overfit", {"degree": range(12), "noise": [0], "sample": range(8), "n": [20, 50, 100]}),
        ("02", "line_or_curve", {"sample": range(31)}),
        ("03", "shrink", {"degree": range(4, 12), "noise": [0, 0.5], "lam": [1e-16, 1e-10, 1e-4, 10]}),
        ("03", "bias_penalty", {"lam": [1e4]}),
        ("03", "downhill", {"steps": range(6), "eta": np.arange(6, 16) / 100}),
        ("03", "descent", {"steps": [1, 10]}),
        ("04", "feasible_region", {"rows": range(5), "w0": [-0.5, 0, 0.5]}),
        ("04", "lifted_xor", {"w3": [0, -0.25, -1, -1.25]}),
        ("05", "clouds", {"gap": [0], "noise": [0.3], "n": [120]}),
        ("06", "rise", {"height": [0, 0.5, 1]}),
        ("06", "any_shape", {"degree": range(1, 6), "noise": [0, 0.3, 0.5], "n": [100, 150]}),
        ("06", "chinstraps", {"degree": range(1, 6)}),
    ],
)
def test_the_values_that_a_core_lessons_steps_ask_for_are_offered(lesson, name, asked):
    for control, wanted in asked.items():
        assert all(np.isclose(values(lesson, name, control), value, atol=0).any() for value in wanted), (
            control
        )


def test_lesson_1s_cost_falls_below_a_half_by_moving_one_weight_at_a_time():
    live = in_book("01", "by_hand")[0]
    weights = dict(live._start)
    for name in [*weights] * 8:
        others = {other: value for other, value in weights.items() if other != name}
        costs = [course.numbers(said)[0] for said in readouts("01", "by_hand", name, **others)]
        weights[name] = values("01", "by_hand", name)[np.argmin(costs)]
    assert min(costs) < 0.5


def test_lesson_1s_points_can_be_separated_with_any_lift_and_not_with_none():
    for lift, is_possible in course.how_many([(0, False), (0.25, True), (1, True)], [(0.25, True)]):
        said = readouts("01", "lifting", "height", "slope", lift=lift)
        assert any("Misclassified: 0 " in words for words in said) == is_possible


def test_lesson_2s_middle_and_end_points_can_each_be_dragged_a_little():
    start = in_book("02", "nudge")[0]._start["points"]
    for row in (0, 4, 5, 9):
        moves = [(X - start)[row, 1] for X in values("02", "nudge", "points")]
        assert any(0 < move < 0.15 for move in moves) and any(-0.15 < move < 0 for move in moves)


def test_lesson_4s_and_has_several_solutions_and_each_separable_gate_has_one():
    weights = product(*(values("04", "by_hand", w) for w in ("w0", "w1", "w2")))
    assert sum(w0 < 0 and w0 + w1 < 0 and w0 + w2 < 0 <= w0 + w1 + w2 for w0, w1, w2 in weights) > 10
    rows = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    weights = product(values("04", "any_gate", "w0"), values("04", "any_gate", "star"))
    assert len({tuple(w0 + rows @ star >= 0) for w0, star in weights}) == 14


def test_lesson_5s_solver_can_be_equaled_by_dragging_one_handle_and_then_the_other():
    live = in_book("05", "your_line")[0]
    start, best = live._start["handles"], np.array(live.presets["maximum margin"]["handles"])
    for handles in [np.array([best[0], start[1]]), best]:
        (said,) = readouts("05", "your_line", handles=handles, show_solver=True)
    assert "100.0%" in said


def test_lesson_5s_line_stays_when_any_point_without_a_ring_is_dragged_a_little():
    live = in_book("05", "drag_points")[0]
    (start, labels), before = live._start["points"], course.readout(live)
    alike = [X for X, _ in values("05", "drag_points", "points") if X.shape == start.shape]
    for row in range(len(start)):
        distances = [np.linalg.norm(X[row] - start[row]) or np.inf for X in alike]
        assert min(distances) <= 0.5
        said = course.readout(live, points=(alike[np.argmin(distances)], labels))
        assert row in course.run("05_max_margin").best.support or said == before


def test_lesson_5s_support_vectors_can_be_found_by_dragging_each_point_to_its_nearest_stop():
    live = in_book("05", "which_points")[0]
    start, labels = live._start["points"]
    recorded = [X for X, _ in values("05", "which_points", "points")]
    for row in range(len(start)):
        nearest = min(recorded, key=lambda X: np.linalg.norm(X[row] - start[row]) or np.inf)
        said = course.readout(live, points=(nearest, labels))
        assert ("has moved" in said) == (row in course.run("05_max_margin").best.support)


def test_lesson_6s_planes_can_be_seen_from_their_edge():
    fit = course.run("06_lifted_rings").plane
    elev, azim = np.radians(values("06", "plane_and_circle", "view")).T
    slope = fit.w[0] * np.cos(azim) + fit.w[1] * np.sin(azim)
    assert np.abs(slope[elev == 0]).min() < 0.1 * np.linalg.norm(fit.w[:2])
