"""What lesson 1's decoration draws."""

from math import factorial, prod

import numpy as np
import pytest
from matplotlib.figure import Figure

from course_utils.plots import expansion


def pieces(line):
    """The unbroken runs of a line that NaNs divide."""
    points = line.get_xydata()
    ends = np.flatnonzero(np.isnan(points[:, 0]))
    return [run[:-1] for run in np.split(points, ends + 1)[:-1]]


def test_each_basis_function_has_its_own_row_from_the_top_down_and_is_upright():
    ax, x = Figure().add_subplot(), np.linspace(-1, 1, 5)
    columns = [np.ones(5), x, -(x**2), x**3]
    expansion.basis(ax, x, np.column_stack(columns))
    zeros, curves = map(pieces, ax.lines)
    for column, zero, curve, middle in zip(columns, zeros, curves, [7 / 8, 5 / 8, 3 / 8, 1 / 8], strict=True):
        assert zero == pytest.approx(np.array([[-1, middle], [1, middle]]))
        assert curve[:, 0] == pytest.approx(x)
        height = np.abs(curve[:, 1] - middle).max()
        assert 1 / 16 < height < 1 / 8 and curve[:, 1] == pytest.approx(middle + height * column)


def test_each_curve_of_counts_is_the_product_formula_and_is_named_at_its_end():
    ax = Figure().add_subplot()
    expansion.counts(ax)
    for M, line, name in zip(range(1, 6), ax.lines, ax.texts, strict=True):
        inputs, counts = (np.asarray(values).tolist() for values in line.get_data())
        assert (inputs[0], inputs[-1]) == (1, 1000)
        assert counts == [prod(range(D + 1, D + M + 1)) // factorial(M) for D in inputs]
        assert name.get_text() == f"M = {M}" and name.get_position()[1] == counts[-1]
        assert 1000 < name.get_position()[0] < expansion.LOG_AXES["xlim"][1]
        assert counts[-1] < expansion.LOG_AXES["ylim"][1]


def test_the_labels_of_the_log_axes_name_their_ticks():
    axes, words = (
        expansion.LOG_AXES,
        {"1": 1, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12},
    )
    assert [words[label] for label in axes["yticklabels"]] == axes["yticks"]
    assert [f"{tick:,}" for tick in axes["xticks"]] == axes["xticklabels"]


def test_the_terms_are_in_order_of_degree_and_differ_without_color():
    assert [look["label"] for look in expansion.TERMS] == ["w₀", "w₁x", "w₂x²", "w₃x³"]
    assert len({look["linestyle"] for look in expansion.TERMS}) == 4


def test_a_checkbox_shows_its_label_and_not_its_name():
    boxes = expansion.tick_boxes(a="x₁", b="x₂")
    assert {name: box.description for name, box in boxes.items()} == {"a": "x₁", "b": "x₂"}


@pytest.mark.parametrize(
    "n_bytes, text",
    [
        (999, "999 bytes"),
        (1000, "1 kB"),
        (999_600, "1 MB"),
        (14_148e6, "14.1 GB"),
        (2e15, "2 PB"),
        (3e21, "3,000 EB"),
    ],
)
def test_memory_is_in_decimal_units_to_three_digits(n_bytes, text):
    assert expansion.memory(n_bytes) == text
