"""What plots.lifting draws, against the equations of the paraboloid, the planes and the circles."""

from itertools import combinations, product

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from mpl_toolkits.mplot3d import proj3d

from course_utils import Panel3D
from course_utils.plots import lifting

W, B = np.array([-0.25, 0.125, 0.25]), -1.25
PHI, Y = np.array([(0, 1, 1), (3, 0, 9), (1, 0, 1), (0, -4, 16)]), np.array([-1, 1, -1, 1])


@pytest.fixture
def space():
    figure, box = Figure(), Panel3D(xlim=(-4.5, 4.5), ylim=(-4.5, 4.5), zlim=(0, 16))
    return box.add_to(figure, figure.add_gridspec()[0])


@pytest.fixture
def flat():
    return Figure((2, 2), dpi=50).add_axes((0, 0, 1, 1), xlim=(-5, 5), ylim=(-5, 5))


def points(line):
    found = np.transpose(line.get_data_3d()) if hasattr(line, "get_data_3d") else line.get_xydata()
    return found[~np.isnan(found).any(axis=1)]


def styled(ax, linestyle):
    return np.vstack([points(line) for line in ax.lines if line.get_linestyle() == linestyle])


@pytest.mark.parametrize("height", [0, 0.5, 1])
def test_the_wire_frame_is_a_paraboloid_of_the_given_height(space, height):
    lifting.bowl(space, height)
    x1, x2, x3 = points(space.lines[0]).T
    assert x3 == pytest.approx(height * (x1**2 + x2**2)) and np.hypot(x1, x2).max() == pytest.approx(4.5)


def test_the_backdrop_holds_the_full_paraboloid(space):
    lifting.stage_and_bowl(space)
    assert points(space.lines[-1])[:, 2].max() == pytest.approx(4.5**2)


def test_the_rim_stays_inside_the_panel_in_every_view():
    figure = Figure()
    panel = Panel3D(xlim=(-3.6, 3.6), ylim=(-3.6, 3.6), zlim=(0, 13), backdrop=lifting.stage_and_bowl)
    space = panel.add_to(figure, figure.add_gridspec()[0])
    bowl = points(space.lines[-1])
    for view in product(range(-90, 91, 5), (-55, 0, 45)):
        space.view_init(*view)
        across, up, _ = proj3d.proj_transform(*bowl.T, space.get_proj())
        assert space.viewLim.count_contains(np.column_stack([across, up])) == len(bowl), view


@pytest.mark.parametrize("steepness", [1, 8])
@pytest.mark.parametrize("view", [(0, -90), (15, 0), (0, -55), (5, 45), (58, -90), (58, 180), (68, 20)])
def test_no_two_names_touch(space, monkeypatch, view, steepness):
    boxes = []

    def record(gc, x, y, text, font, *args, **kwargs):
        width, height, _ = renderer.get_text_width_height_descent(text, font, False)
        boxes.append(Bbox.from_bounds(x, y - height, width, height))

    renderer = FigureCanvasAgg(space.figure).get_renderer()
    monkeypatch.setattr(renderer, "draw_text", record)
    lifting.stage(space)
    space.view_init(*view)
    lifting.planes(space, PHI, Y, steepness * W, steepness * B, np.array([1]))
    space.figure.draw(renderer)
    assert len(boxes) >= 3 and not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_a_point_above_the_top_becomes_an_arrow_there(space):
    lifting.points(space, np.array([(0, 1, 1), (3, 3, 18)]), np.array([-1, 1]))
    assert [points(line).tolist() for line in space.lines] == [[[3, 3, 16]], [[0, 1, 1]], []]


def test_the_side_of_the_camera_agrees_with_matplotlib_s_depth(space):
    rng = np.random.default_rng(0)
    for _ in range(200):
        space.view_init(rng.uniform(-90, 90), rng.uniform(-180, 180))
        w, projection = rng.normal(size=3), space.get_proj()
        far, near = np.transpose(proj3d.inv_transform([0, 0], [0, 0], [1, 0], np.linalg.inv(projection)))
        assert lifting.side_of_camera(space, w) == np.sign(w @ (near - far))


def test_each_plane_is_named_at_its_own_score(space):
    lifting.planes(space, PHI, Y, W, B, np.array([1]))
    named = {text.get_text(): round(text.get_position_3d() @ W + B, 9) for text in space.texts}
    assert named == {"z = −1": -1, "z = 0": 0, "z = +1": 1}


@pytest.mark.parametrize("elev, nearest, farthest", [(30, "^", "o"), (-30, "o", "^")])
def test_the_plane_is_drawn_between_the_far_class_and_the_near_one(space, elev, nearest, farthest):
    space.view_init(elev, -60)
    lifting.planes(space, PHI, Y, W, B, np.array([1]))
    layer = {line.get_marker(): line.zorder for line in space.lines if len(points(line)) == 2}
    assert layer[nearest] > space.collections[1].zorder > layer[farthest]


def test_the_cuts_lie_on_the_paraboloid_and_in_their_planes_and_the_support_vectors_are_ringed(space):
    lifting.planes(space, PHI, Y, W, B, np.array([1]))
    for style, scores in [("-", {0}), ("--", {-1, 1})]:
        P = styled(space, style)
        on_paraboloid = np.isclose(P[:, 2], P[:, 0] ** 2 + P[:, 1] ** 2)
        assert set((P @ W + B).round(9)) == set((P[on_paraboloid] @ W + B).round(9)) == scores
        assert on_paraboloid.all()
    (ringed,) = (line for line in space.lines if line.get_markerfacecolor() == "none")
    assert points(ringed).tolist() == [[3, 0, 9]]


@pytest.mark.parametrize("w, b", [([1, 0, 0], 0), ([0, 0, 1], 5)])
def test_a_plane_with_no_closed_cut_is_drawn_without_one(space, w, b):
    lifting.planes(space, PHI, Y, np.array(w, dtype=float), b, np.array([1]))
    FigureCanvasAgg(space.figure).draw()
    assert len(styled(space, "-")) == 0


@pytest.mark.parametrize("w, b", [(W, B), (-W, -B), ([-2, 0, 0.25], 1), ([1, 0, 0], 0.3), ([1, 0, 1e-4], 0)])
def test_the_circles_are_at_the_three_scores_and_each_side_has_its_class_s_color(flat, w, b):
    def score(X):
        return X @ w[:2] + w[2] * (X**2).sum(axis=1) + b

    lifting.circles(flat, np.array(w, dtype=float), b)
    assert set(score(styled(flat, "-")).round(3)) == {0}
    assert set(score(styled(flat, "--")).round(3)) == {-1, 1}
    for line in flat.lines:
        line.set_visible(False)
    canvas = FigureCanvasAgg(flat.figure)
    canvas.draw()
    image = np.array(canvas.buffer_rgba(), dtype=int)
    for x1, x2 in product(range(-4, 5), repeat=2):
        if abs(z := score(np.array([(x1, x2)]))[0]) > 0.4:
            red, _, blue, _ = image[50 - 10 * x2, 50 + 10 * x1]
            assert np.sign(red - blue) == np.sign(z) and abs(red - blue) > 15


def test_an_inseparable_subset_is_crossed_and_counted(flat):
    sentence = lifting.conflict(flat, PHI[:, :2], np.array([0, 1, 3]))
    (marks,) = flat.lines
    assert points(marks).tolist() == [[0, 1], [3, 0], [0, -4]] and marks.get_marker() == "x"
    assert sentence.startswith("Not separable") and "the 3 crossed points" in sentence
