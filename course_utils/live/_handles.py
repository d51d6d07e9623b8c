"""Controls that are moved on the picture itself: draggable points, and the view of a 3-D panel.

The page reports what a hand did as a gesture, with positions as fractions of the panel:
press (index, x, y), drag (x, y, dx, dy), nudge (dx, dy), next (dx), add (kind) and delete.
"""

from __future__ import annotations

from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets
from matplotlib.transforms import Transform
from numpy.typing import ArrayLike

from .._numerics.validation import as_floats

TOOLS = ["Move", "Add ●", "Add ▲", "Delete"]
DEGREES = {"drag": 180, "nudge": 5}  # a view turns so far for a drag across the panel, and for an arrow key


class Points(widgets.Box, widgets.ValueWidget):
    """A control made of points that the reader drags on the picture. The demo's function draws them.

    Its value is X, or (X, y) if there are labels.

    Parameters
    ----------
    X : (N, 2) starting positions, or (2,) for a single point.
    y : (N,) labels of two classes, or None.
    panel : which panel the points are in, counting from 0. A panel can have one such control.
    editable : whether labeled points can also be added and deleted.
    step : the spacing of a grid to snap to: one number, or one for each axis.
    along : "x" or "y" allows moves along that axis only.

    Examples
    --------
    >>> X, y = Points([[0, 0], [2, 1]], [0, 1], step=0.5).value
    >>> X.shape, y.tolist()
    ((2, 2), [0, 1])
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike | None = None,
        *,
        panel: int = 0,
        editable: bool = True,
        step: ArrayLike | None = None,
        along: str = "xy",
    ):
        if along not in ("x", "y", "xy"):
            raise ValueError(f'along must be "x", "y" or "xy"; got {along!r}.')
        if step is not None and not (np.asarray(step) > 0).all():
            raise ValueError(f"step must be positive; got {step!r}.")
        self.panel = panel
        self.step = step
        self.selected = 0  # the index of the point that the keys move
        self._is_held = False
        self.labels: Any = None if y is None else np.unique(y)
        self.editable = editable and y is not None
        if self.editable and len(np.unique(np.asarray(y))) != 2:
            raise ValueError("Editable points need exactly two different labels in y.")
        self.free_axes = np.array(["x" in along, "y" in along])
        self.tool = widgets.ToggleButtons(options=TOOLS) if self.editable else None
        super().__init__([self.tool] if self.tool else [])
        self.add_class("course-demo-tools")
        self.value: Any = X if y is None else (X, y)

    @traitlets.validate("value")
    def _check_value(self, proposal: Any) -> Any:
        return self.as_arrays(proposal.value)

    def as_arrays(self, value: Any) -> Any:
        """X or (X, y), checked and copied."""
        X, y = (value, None) if self.labels is None else value
        X = as_floats(X, "X").copy()
        if X.ndim not in (1, 2) or X.shape[-1] != 2 or not np.isfinite(X).all():
            raise ValueError(
                f"Points need two finite coordinates each, in shape (N, 2); got shape {X.shape}."
            )
        if y is not None and np.shape(y) != X.shape[:-1]:
            raise ValueError(f"There are {len(X)} points but {np.size(y)} labels.")
        return X if y is None else (X, np.array(y))

    @property
    def positions(self) -> np.ndarray:
        return self._positions_in(self.value)

    def _positions_in(self, value: Any) -> np.ndarray:
        X = value if self.labels is None else value[0]
        return X.reshape(-1, 2)

    def surface(self, value: Any, to_panel: Transform) -> dict[str, Any]:
        """What the page needs in order to let a hand find the points of this value."""
        handles = to_panel.transform(self._positions_in(value)).round(4).tolist()
        return {
            "kind": "editable" if self.editable else "points",
            "handles": handles,
            "selected": min(self.selected, max(len(handles) - 1, 0)),
        }

    def apply(self, gesture: dict[str, Any], to_panel: Transform) -> None:
        self._keep_selection_in_range()
        action = gesture["action"]
        if action == "press":
            self._press(gesture["index"], [gesture["x"], gesture["y"]], to_panel)
        elif action == "add" and self.editable:
            self._add(self.place([0.5, 0.5], to_panel), gesture["kind"])
        elif len(self.positions) == 0:
            return  # the other gestures need a point
        elif action == "drag" and self._is_held:
            self._move(self.place([gesture["x"], gesture["y"]], to_panel))
        elif action == "nudge":
            self._nudge(np.array([gesture["dx"], gesture["dy"]]), to_panel)
        elif action == "next":
            self.selected = (self.selected + gesture["dx"]) % len(self.positions)
        elif action == "delete" and self.editable:
            self._delete()

    def _keep_selection_in_range(self) -> None:
        last = max(len(self.positions) - 1, 0)
        self.selected = min(self.selected, last)

    def _nudge(self, steps: np.ndarray, to_panel: Transform) -> None:
        """A step is one of the grid, or with no grid a hundredth of the panel."""
        here = self.positions[self.selected]
        if self.step is None:
            fraction = to_panel.transform(here) + steps / 100
        else:
            fraction = to_panel.transform(here + steps * self.step)
        self._move(self.place(fraction, to_panel))

    def _press(self, index: int | None, at: list[float], to_panel: Transform) -> None:
        tool = self.tool.value if self.tool else "Move"
        self._is_held = tool != "Delete"
        if tool.startswith("Add"):
            self._add(self.place(at, to_panel), TOOLS.index(tool) - 1)
        elif index is not None and index < len(self.positions):
            self.selected = index
            if tool == "Delete":
                self._delete()
        elif len(self.positions) == 1 and not self.editable:
            self._move(self.place(at, to_panel))
        else:
            self._is_held = False

    def place(self, fraction: ArrayLike, to_panel: Transform) -> np.ndarray:
        """The data coordinates of this fraction of the panel, kept inside it and on the grid."""
        point, *corners = to_panel.inverted().transform([fraction, (0, 0), (1, 1)])  # type: ignore[arg-type]
        low, high = np.sort(corners, axis=0)
        if self.step is None:
            return np.clip(point, low, high)
        step = np.asarray(self.step)
        first = np.ceil(low / step - 1e-9)
        last = np.floor(high / step + 1e-9)
        steps = np.clip(np.round(point / step), first, last)
        return np.round(steps * step, 12) + 0.0  # 0.3 rather than 0.30000000000000004, and never -0.0

    def _move(self, point: np.ndarray) -> None:
        X = self.positions.copy()
        X[self.selected, self.free_axes] = point[self.free_axes]
        if not np.array_equal(X, self.positions):
            if self.labels is None:
                self.value = X.reshape(self.value.shape)
            else:
                self.value = X, self.value[1]

    def _add(self, point: np.ndarray, kind: int) -> None:
        X, y = self.value
        self.selected = len(X)
        self.value = np.vstack([X, point]), np.append(y, self.labels[kind])

    def _delete(self) -> None:
        X, y = self.value
        self.value = np.delete(X, self.selected, axis=0), np.delete(y, self.selected)


class View(widgets.ValueWidget):
    """Where a 3-D panel is seen from: (elevation, azimuth) in degrees."""

    def __init__(self, value: tuple[float, float], panel: int):
        super().__init__(value=value)
        self.panel = panel
        self.value: tuple[float, float]

    def open(self) -> None:
        """It has nothing of its own to show on the page."""

    def surface(self, value: Any, to_panel: Transform) -> dict[str, Any]:
        return {"kind": "view", "handles": [], "selected": 0}

    def apply(self, gesture: dict[str, Any], to_panel: Transform) -> None:
        if gesture["action"] not in DEGREES:
            return
        degrees = DEGREES[gesture["action"]]
        elev, azim = self.value
        elev = np.clip(elev - degrees * gesture["dy"], -90, 90)
        azim = (azim - degrees * gesture["dx"] + 180) % 360 - 180
        self.value = (float(elev), float(azim))
