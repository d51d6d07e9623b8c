"""What the pictures of logic gates draw."""

from itertools import product

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from course_utils import plots
from course_utils.plots import gates

INPUTS = [(0, 0), (0, 1), (1, 0), (1, 1)]
PHI = np.column_stack([np.ones(4), INPUTS])
GATES = np.array(list(product([0, 1], repeat=4)))
AND, XOR = GATES[1], GATES[6]
WINDOW = 3.25 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
STARS = np.array(list(product(np.arange(-52, 53) / 16, repeat=2)))  # finer than any control, and exact
SMALL_WEIGHTS = np.array(list(product(range(-3, 4), repeat=3)))


def axes():
    return Figure().add_subplot(xlim=(-3.25, 3.25), ylim=(-3.25, 3.25))


def constraints(y, w0, star):
    ax = axes()
    gates.cuts(ax, np.full(4, w0), np.array(y), np.array(star))
    return ax


def marked(ax, marker, hollow=False):
    lines = [line for line in ax.lines if line.get_marker() == marker]
    lines = [line for line in lines if (line.get_markerfacecolor() in ("none", "white")) == hollow]
    return {tuple(point) for line in lines for point in line.get_xydata()}


def test_the_table_reads_as_a_truth_table_with_a_tick_only_where_the_prediction_is_the_label():
    ax, y = axes(), np.array([0, 1, 0, 1])
    gates.table_frame(ax, y)
    gates.table(ax, y, np.array([-1.5, -0.25, -0.0, 0]))
    rows = {}
    for text in sorted(ax.texts, key=lambda text: (-text.get_position()[1], text.get_position()[0])):
        rows.setdefault(text.get_position()[1], []).extend(text.get_text().split())
    assert [" ".join(row) for row in rows.values()] == [
        r"$x_1$ $x_2$ $y$ score $z$ $\hat y$",
        "0 0 0 −1.5 0 ✓",
        "0 1 1 −0.25 0 ✗",
        "1 0 0 0 1 ✗",
        "1 1 1 0 1 ✓",
    ]
    colors = {text.get_text()[-1]: text.get_color() for text in ax.texts}
    assert (colors["✓"], colors["✗"]) == (gates.GREEN, gates.RED)


def test_each_name_is_nearest_to_its_own_point():
    ax = axes()
    gates.name_points(ax)
    nearest = [min(INPUTS, key=lambda x: np.hypot(*np.subtract(x, text.get_position()))) for text in ax.texts]
    assert [text.get_text() for text in ax.texts] == [str(x) for x in nearest] and len(set(nearest)) == 4


def test_only_misclassified_rows_in_use_are_crossed_and_a_tie_is_positive():
    ax = axes()
    gates.points(ax, XOR, np.array([0, 0, -1, 2]), rows=3)
    assert marked(ax, "x") == {(0, 0), (1, 0)}
    assert marked(ax, "^") == {(0, 1), (1, 0)} and marked(ax, "o") == {(0, 0)}
    assert marked(ax, "o", hollow=True) == {(1, 1)}


def test_the_arrow_starts_on_the_boundary_and_follows_the_normal():
    for w0, *w in SMALL_WEIGHTS[SMALL_WEIGHTS[:, 1:].any(axis=1)][::37]:
        ax = axes()
        gates.normal(ax, np.array(w), w0)
        foot, tip = ax.lines[0].get_xydata()[:2]
        assert foot @ w + w0 == pytest.approx(0)
        assert (tip - foot) @ w == pytest.approx(np.linalg.norm(tip - foot) * np.linalg.norm(w))


def test_the_region_is_empty_exactly_when_a_search_finds_no_weights():
    for w0 in np.arange(-8, 9) / 4:
        outputs = STARS @ PHI[:, 1:].T + w0 >= 0
        for y, rows in product(GATES, range(5)):
            found = STARS[(outputs == y)[:, :rows].all(axis=1)]
            region = gates.survivors(WINDOW, np.full(4, w0), y[:rows])
            assert bool(len(region)) == bool(len(found)), (w0, y, rows)
            if len(found):
                assert region.min(axis=0) == pytest.approx(found.min(axis=0), abs=0.13)
                assert region.max(axis=0) == pytest.approx(found.max(axis=0), abs=0.13)


@pytest.mark.parametrize(
    "y, w0, hollow",
    [([0, 0, 0, 1], -1.5, {(0, 1.5), (1.5, 0), (1.5, 1.5)}), ([1, 1, 1, 0], 1, {(-1, 0), (0, -1)})],
)
def test_excluded_corners_are_hollow_and_excluded_edges_are_dashed(y, w0, hollow):
    ax = constraints(y, w0, (0, 0))
    assert marked(ax, "o", hollow=True) == hollow
    edges = [line for line in ax.lines if line.get_linewidth() > 2]
    assert len(edges) == 3
    for edge in edges:
        assert edge.is_dashed() != np.array_equal(PHI @ [w0, *edge.get_xydata().mean(axis=0)] >= 0, y)
    legend = {line.get_label(): line.is_dashed() for line in ax.lines}
    assert legend["edge excluded"] and not legend["edge included"]


def test_each_layer_of_gray_is_one_misclassified_row_and_green_is_none():
    for y, w0 in product([AND, XOR], (-2.5, 0, 1.5)):
        green, *grays = constraints(y, w0, (0, 0)).patches
        assert green.get_label() == "feasible region"
        for star in np.random.default_rng(0).uniform(-3, 3, (40, 2)):
            count = np.sum((PHI @ [w0, *star] >= 0) != y)
            assert sum(gray.get_path().contains_point(star) for gray in grays) == count
            assert green.get_path().contains_point(star) == (count == 0)


@pytest.mark.parametrize(
    "w0, star, red",
    [(-1.5, (1, 1), []), (-1.5, (1.5, 0.75), ["(1, 0)"]), (-1.5, (0, 1), ["(1, 1)"]), (-0.8, (0.1, 0.7), [])],
)
def test_each_line_carries_its_row_s_name_which_is_red_if_the_star_violates_it(w0, star, red):
    ax = constraints(AND, w0, star)
    assert marked(ax, "*") == {star}
    assert [text.get_text() for text in ax.texts if text.get_color() == gates.RED] == red
    for text, x in zip(ax.texts, INPUTS[1:], strict=True):
        assert text.get_text() == str(x) and np.dot(x, text.get_position()) + w0 == pytest.approx(0)


def test_an_empty_region_says_why():
    assert constraints(XOR, -1, (0, 0)).texts[-1].get_text() == "no feasible\nweights"
    assert constraints(AND, 0, (0, 0)).texts[-1].get_text() == "row (0, 0)\nis violated"


@pytest.mark.parametrize("w0, side", [(1.5, 1), (-1, -1)])
@pytest.mark.parametrize("star", [(1.5, 1.5), (1.75, 1.25), (2, 2), (1, 1.75)])
def test_the_star_does_not_cover_the_reason(w0, side, star):
    star = side * np.array(star)
    ax = constraints(XOR, w0, star)
    ax.figure.draw_without_rendering()
    words = ax.texts[-1].get_window_extent()
    radius = gates.STAR["markersize"] / 2 * ax.figure.dpi / 72
    assert not words.padded(radius).contains(*ax.transData.transform(star))


@pytest.mark.parametrize(
    "rows, w, text",
    [
        (4, [-1.5, 1, 1], "w = (−1.5, 1, 1). Every row is correct.\nNo ties."),
        (4, [-1, 1, 0.5], "w = (−1, 1, 0.5). Misclassified: (1, 0).\nA tie at (1, 0): z = 0 gives ŷ = 1."),
        (2, [-1, 1, 0.5], "w = (−1, 1, 0.5). No row in use is misclassified.\nNo ties."),
        (
            4,
            [-1, 0, 0],
            "w = (−1, 0, 0). Misclassified: (1, 1).\nNo boundary: every input has z = −1, so ŷ = 0.",
        ),
        (4, [-9, 1, 1], "w = (−9, 1, 1). Misclassified: (1, 1).\nThe decision boundary is out of view."),
    ],
)
def test_the_report_names_misclassified_rows_and_ties(rows, w, text):
    assert gates.report(AND[:rows], PHI @ w, w) == text


def test_the_gallery_shades_each_point_in_its_own_color_or_says_that_no_line_can():
    ax = axes()
    gates.gallery(ax, {"AND": AND, "XOR": XOR}, {"AND": np.array([-1.5, 1, 1]), "XOR": None})
    assert marked(ax, "^") == {(1, 1), (2.4, 1), (3.4, 0)}
    for x, label in zip(INPUTS, AND):
        under = [to_hex(p.get_facecolor()) for p in ax.patches if p.get_path().contains_point(x)]
        assert under == [to_hex(plots.ORANGE if label else plots.BLUE)]
    assert ax.lines[0].get_xydata().sum(axis=1) == pytest.approx([1.5, 1.5])
    across = {text.get_text(): text.get_position()[0] for text in ax.texts}
    assert across == {"AND": 0.5, "XOR": 2.9, "no line": 2.9}
