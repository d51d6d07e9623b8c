"""Points lifted onto the paraboloid x₃ = x₁² + x₂², the planes that cut it, and the circles that result."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from mpl_toolkits.mplot3d import proj3d
from mpl_toolkits.mplot3d.art3d import Line3D, Poly3DCollection, Text3D
from numpy.typing import ArrayLike

from ._boundaries import BOUNDARY, MARGIN, corners, fill, regions
from ._broken_lines import joined
from ._marks import BLUE, ORANGE, classes, crosses, rings

_TURN = np.linspace(0, 2 * np.pi, 73)
_UNIT_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_SHEETS = (-1, BLUE, "z = −1"), (0, "0.3", "z = 0"), (1, ORANGE, "z = +1")
_ZOOM = 1.18  # about the largest at which the bowl's rim stays inside the panel in every view
_LINE_HEIGHT = 0.1  # of a plane's name, as a fraction of the x₃ axis


class _AxisName(Text3D):
    """An axis's name, which is left out of any view in which it would touch one of `others`.

    A backdrop is made once and then turned, so only `draw` knows where the names fall.
    """

    def __init__(self, place: np.ndarray, name: str, others: list[_AxisName]):
        super().__init__(*place, name, zdir=None, ha="center", va="center", size=12.5, clip_on=False)
        self.others = others

    def on_screen(self) -> np.ndarray:
        ax: Any = self.axes
        return ax.transData.transform(proj3d.proj_transform(*self.get_position_3d(), ax.M)[:2])

    def draw(self, renderer: Any) -> None:
        room = renderer.points_to_pixels(1.4 * float(self.get_fontsize()))
        if all(np.abs(self.on_screen() - other.on_screen()).max() > room for other in self.others):
            super().draw(renderer)


def stage(ax: Any) -> None:
    """Replace a 3-D panel's box by three axes through the origin, and enlarge what is left."""
    ax.set_axis_off()
    ax.set_box_aspect((1, 1, 0.8), zoom=_ZOOM)
    ends = np.diag([ax.get_xlim()[1], ax.get_ylim()[1], ax.get_zlim()[1]])
    starts = ends * [-1, -1, 0]  # x₃ starts at the origin
    lines = [np.array([start, end]) for start, end in zip(starts, ends)]
    ax.plot(*joined(lines).T, color="0.45", linewidth=0.8)
    names: list[_AxisName] = []
    for end, name in zip(ends, ("x₁", "x₂", "x₃")):
        names.append(ax.add_artist(_AxisName(end * [1.1, 1.1, 1.06], name, others=names.copy())))


def stage_and_bowl(ax: Any) -> None:
    """`stage` and then `bowl`: the backdrop of a 3-D panel whose paraboloid does not move."""
    stage(ax)
    bowl(ax)


def bowl(ax: Any, height: float = 1.0) -> None:
    """Draw a faint wire frame of the paraboloid x₃ = height · (x₁² + x₂²), out to the panel's limit on x₁."""
    rim = ax.get_xlim()[1]
    radii = [*range(1, int(np.ceil(rim))), rim]
    hoops = [radius * _UNIT_CIRCLE[::2] for radius in radii]
    spokes = [np.outer(np.linspace(0, rim, 17), direction) for direction in _UNIT_CIRCLE[:-1:6]]
    X = joined(hoops + spokes)
    ax.plot(*X.T, height * (X**2).sum(axis=1), color="0.75", linewidth=0.6, zorder=1)


def points(ax: Any, Phi: np.ndarray, y: np.ndarray) -> None:
    """`plots.classes` in a 3-D panel, with an arrow at the top for each point that is too high to show."""
    top = ax.get_zlim()[1]
    shown = Phi[:, 2] <= top
    if not shown.all():
        look = dict(linestyle="none", marker="$↑$", markersize=13, color=ORANGE, clip_on=False)
        ax.plot(*Phi[~shown, :2].T, top, **look)
    classes(ax, Phi[shown], y[shown])


def side_of_camera(ax: Any, w: np.ndarray) -> int:
    """+1 if a 3-D panel is seen from the side of a plane that its (3,) normal w points to, or else -1."""
    spans = np.ptp([ax.get_xlim(), ax.get_ylim(), ax.get_zlim()], axis=1)
    in_data_units = _toward_camera(ax) * spans / ax.get_box_aspect()
    return 1 if w @ in_data_units >= 0 else -1


def planes(ax: Any, Phi: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, support: np.ndarray) -> None:
    """Draw separated points in a 3-D panel, the planes z = -1, 0, 1, and their cuts in the paraboloid.

    Parameters
    ----------
    Phi : (N, 3) lifted points.
    y : (N,) labels, -1 or +1.
    w, b : (3,) weights, and the bias, of the score z = wᵀφ + b.
    support : the indices of the points to ring.
    """
    points(ax, Phi, y)
    near = side_of_camera(ax, w)
    for label, marks in zip((-1, 1), ax.lines[-2:]):
        marks.set_zorder(7 if label == near else 5)
    rings(ax, Phi[support], label=None, markersize=14, zorder=7.5)

    # A vertical plane has no disk, and from above the disks would only hide each other.
    if w[2] != 0 and abs(ax.elev) < 70:
        _disks(ax, w, b, near)
    ax.add_artist(Line3D(*_margin_cuts(w, b).T, **MARGIN | {"label": None, "zorder": 4.8}))
    ax.add_artist(Line3D(*_cut(w, b).T, **BOUNDARY | {"label": None, "zorder": 6}))


def _disks(ax: Any, w: np.ndarray, b: float, near: int) -> None:
    """Each plane as a disk, with its name beside it. The one on the side `near` is drawn in front."""
    rim = 0.92 * ax.get_xlim()[1]
    elev, azim = np.radians([ax.elev, ax.azim])
    rightward = np.array([-np.sin(azim), np.cos(azim)])
    # The names go on the left if the x₁ or the x₂ axis ends at the right, since its own name is there.
    side, align = (-1, "right") if rightward.max() > 0.72 else (1, "left")
    spacing = np.cos(elev) / abs(w[2]) / np.ptp(ax.get_zlim())
    X = np.vstack([rim * _UNIT_CIRCLE, side * 1.03 * rim * rightward])
    for level, tint, name in _SHEETS:
        on_plane = np.column_stack([X, (level - b - X @ w[:2]) / w[2]])
        look = dict(facecolor=(tint, 0.2), edgecolor=(tint, 0.8), linewidth=0.8, zorder=5.5 + near * level)
        ax.add_collection(Poly3DCollection([on_plane[:-1]], **look), autolim=False)
        if level == 0 or spacing > _LINE_HEIGHT:
            ax.text(*on_plane[-1], name, ha=align, va="center", size=11, zorder=8)


def circles(ax: Axes, w: np.ndarray, b: float) -> None:
    """Draw `planes` as seen in the input space: the circles z = -1, 0, 1, and each class's region.

    w is (3,) and b the bias, in z = w₁x₁ + w₂x₂ + w₃‖x‖² + b. This is `plots.regions` for that score, but
    it is quicker, since a circle of about the panel's size needs no grid.
    """
    box = corners(ax)
    circle = _cut(w, b)[:, :2]
    if not len(circle) or np.ptp(circle) > 3 * np.ptp(box):  # too few of its points would be in view
        regions(ax, lambda X: X @ w[:2] + w[2] * (X**2).sum(axis=1) + b, margins=True)
        return
    inside, outside = (BLUE, ORANGE) if w[2] > 0 else (ORANGE, BLUE)
    fill(ax, circle, color=inside)
    # A clockwise square around a counterclockwise circle is filled with a hole in it.
    reach = np.abs(np.vstack([box, circle])).max()
    around = reach * np.array([[1, 1], [1, -1], [-1, -1], [-1, 1], [1, 1]])
    fill(ax, np.vstack([around, circle]), color=outside)
    ax.add_artist(Line2D(*circle.T, **BOUNDARY))
    ax.add_artist(Line2D(*_margin_cuts(w, b)[:, :2].T, **MARGIN))


def conflict(ax: Axes, X: ArrayLike, indices: np.ndarray) -> str:
    """Cross a subset of the points that is not linearly separable, and return a sentence about it.

    X is (N, 2), or (N, 3) in a 3-D panel. `indices` are rows of X, as in `NotSeparableError.conflict`.
    """
    crosses(ax, np.asarray(X)[indices], label="inseparable subset")
    return f"Not separable in this feature space: no hyperplane separates the {len(indices)} crossed points."


def _cut(w: np.ndarray, b: float) -> np.ndarray:
    """Points (K, 3) around the closed curve where the plane wᵀx + b = 0 meets the paraboloid, if any."""
    if not w[2]:
        return np.empty((0, 3))
    center = -w[:2] / (2 * w[2])
    radius_squared = center @ center - b / w[2]
    if radius_squared <= 0:
        return np.empty((0, 3))
    X = center + np.sqrt(radius_squared) * _UNIT_CIRCLE
    return np.column_stack([X, (X**2).sum(axis=1)])


def _margin_cuts(w: np.ndarray, b: float) -> np.ndarray:
    return joined([_cut(w, b + 1), _cut(w, b - 1)])


def _toward_camera(ax: Any) -> np.ndarray:
    elev, azim = np.radians([ax.elev, ax.azim])
    return np.array([np.cos(elev) * np.cos(azim), np.cos(elev) * np.sin(azim), np.sin(elev)])
