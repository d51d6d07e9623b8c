"""The marks of a diagram, squared paper, and images drawn as shapes."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from course_utils import Panel, plots
from course_utils.plots import images


def axes(panel):
    figure = Figure()
    return panel.add_to(figure, figure.add_gridspec()[0])


def test_a_right_angle_is_right_and_an_arrow_s_text_is_above_it_whichever_way_it_points():
    ax = axes(Panel.paper((0, 5), (-1, 2)))
    assert list(ax.get_yticks()) == [-1, 0, 1, 2]
    plots.right_angle(ax, (1, 1), (3, 4), size=1)
    a, corner, b = ax.lines[0].get_xydata()
    assert a == pytest.approx([1.6, 1.8]) and (a - corner) @ (b - corner) == pytest.approx(0)
    for start, end in [((0, 0), (2, 1)), ((2, 1), (0, 0))]:
        plots.arrow(ax, start, end, "w")
        assert ax.texts[-1].xy == (1, 0.5) and ax.texts[-1].xyann[1] > 0


def test_each_pixel_of_a_gallery_has_its_own_shade():
    pictures = np.random.default_rng(0).integers(0, 3, (4, 8, 8)) / 2
    ax = axes(Panel(**images.frame(2, 3)))
    images.gallery(ax, pictures.reshape(4, 64), columns=3)
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    red = np.asarray(canvas.buffer_rgba())[::-1, :, 0]
    for (k, down, across), ink in np.ndenumerate(pictures):
        x, y = ax.transData.transform((9 * (k % 3) + across, 11 * (k // 3) + down)).astype(int)
        assert 1 - red[y, x] / 255 == pytest.approx(ink, abs=0.1)
