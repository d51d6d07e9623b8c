"""Which states of a demo the book records."""

from itertools import product
from math import prod

import ipywidgets as widgets
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course_tools.book import grid
from course_utils import Panel, Points, demo, log_slider

SQUARE = Panel(xlim=(0, 4), ylim=(0, 4))


def offered(shown, frames, **settings):
    return {axis.name: [stop.value for stop in axis.stops] for axis in grid.choose(shown, frames, settings)}


@pytest.fixture(scope="module")
def large():
    @demo(
        SQUARE,
        degree=(0, 11),
        lam=log_slider(1e-6, 100),
        family=["a", "b", "c"],
        width=(0.0, 2.0),
        sample=(0, 30),
        presets={"odd": {"degree": 7, "lam": 0.0123, "sample": 17}},
    )
    def large(ax, degree=3, lam=0.01, family="a", width=0.5, sample=0):
        pass

    return large


@given(st.integers(1, 20_000))
def test_the_start_and_the_presets_are_kept_on_any_budget_and_the_rest_fills_it(large, frames):
    start, stops = large.values, offered(large, frames)
    assert large.values == start
    assert all(value in stops[name] for each in (start, large.presets["odd"]) for name, value in each.items())
    assert frames / 2 < prod(map(len, stops.values())) <= max(frames, 8)
    assert frames < 24 or len(stops["family"]) == 3


def test_a_cell_can_say_which_stops_to_record(large):
    usual = offered(large, 1500)
    assert min(len(usual["degree"]), len(usual["lam"])) >= 6 > len(usual["sample"])
    assert len(offered(large, 1500, controls=["sample"])["sample"]) >= 6
    stops = offered(large, 1500, stops={"width": [1.1], "degree": 12})
    assert stops["width"] == [0.5, 1.1] and stops["degree"] == list(range(12))


def test_a_slider_stops_where_the_live_one_can_and_is_written_as_it_is(large):
    stops = offered(large, 20_000)
    for steps in [10 * np.array(stops["width"]), 4 * np.log10([v for v in stops["lam"] if v != 0.0123])]:
        assert steps == pytest.approx(steps.round())

    @demo(SQUARE, lam=log_slider(1e-8, 1e6, 0.5))
    def shrink(ax, lam=1):
        pass

    (axis,) = grid.choose(shrink, 100, {})
    assert {"1e-8", "3.16e-5", "0.0001", "1", "316", "10000", "1e6"} <= {stop.text for stop in axis.stops}


def test_points_keep_to_their_grid_and_axis_and_move_alone_or_together():
    @demo(SQUARE, X=Points([[1, 1], [3, 2]], step=1, along="y"))
    def points(ax, X):
        pass

    def heights(**settings):
        found = offered(points, 100, **settings)["X"]
        assert all(X[:, 0].tolist() == [1, 3] for X in found)
        return sorted(tuple(X[:, 1]) for X in found)

    assert heights() == sorted({*product(range(5), [2]), *product([1], range(5))})
    assert heights(point=1) == list(product([1], range(5)))
    assert heights(together=True) == list(product(range(5), repeat=2))


def test_a_widget_without_options_offers_what_the_presets_set():
    @demo(SQUARE, words=widgets.Text("a"), presets={"other": {"words": "b"}})
    def text(ax, words):
        pass

    assert offered(text, 100) == {"words": ["a", "b"]}


@pytest.mark.parametrize(
    "settings", [{"controls": ["degre"]}, {"stops": {"degre": 3}}, {"frames": 5}, {"stops": {"degree": [99]}}]
)
def test_a_mistake_in_a_cells_metadata_is_named(large, settings):
    with pytest.raises(ValueError, match="'degre'|'frames'|99"):
        grid.choose(large, 10, settings)
