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
        self.panel, self.step, self.selected, self._held = panel, step, 0, False
        self.labels: Any = None if y is None else np.unique(y)
        self.editable = editable and y is not None
        if self.editable and len(np.unique(np.asarray(y))) != 2:
            raise ValueError("Editable points need exactly two different labels in y.")
        self.moves = np.array(["x" in along, "y" in along])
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
        return (self.value if self.labels is None else self.value[0]).reshape(-1, 2)

    def surface(self, to_panel: Transform) -> dict[str, Any]:
        """What the page needs in order to let a hand find the points."""
        self.selected = max(0, min(self.selected, len(self.positions) - 1))
        handles = to_panel.transform(self.positions).round(4).tolist()
        return {
            "kind": "editable" if self.editable else "points",
            "handles": handles,
            "selected": self.selected,
        }

    def apply(self, gesture: dict[str, Any], to_panel: Transform) -> None:
        action, count = gesture["action"], len(self.positions)
        self.selected = max(0, min(self.selected, count - 1))
        if action == "press":
            self._press(gesture["index"], [gesture["x"], gesture["y"]], to_panel)
        elif action == "drag" and self._held and count:
            self._move(self.place([gesture["x"], gesture["y"]], to_panel))
        elif action == "nudge" and count:
            here, steps = self.positions[self.selected], np.array([gesture["dx"], gesture["dy"]])
            if self.step is None:
                self._move(self.place(to_panel.transform(here) + steps / 100, to_panel))
            else:
                self._move(self.place(to_panel.transform(here + steps * self.step), to_panel))
        elif action == "next" and count:
            self.selected = (self.selected + gesture["dx"]) % count
        elif action == "add" and self.editable:
            self._add(self.place([0.5, 0.5], to_panel), gesture["kind"])
        elif action == "delete" and self.editable and count:
            self.value = tuple(np.delete(part, self.selected, axis=0) for part in self.value)

    def _press(self, index: int | None, at: list[float], to_panel: Transform) -> None:
        tool = self.tool.value if self.tool else "Move"
        self._held = tool != "Delete"
        if tool.startswith("Add"):
            self._add(self.place(at, to_panel), TOOLS.index(tool) - 1)
        elif index is not None and index < len(self.positions):
            self.selected = index
            if tool == "Delete":
                self.apply({"action": "delete"}, to_panel)
        elif len(self.positions) == 1 and not self.editable:
            self._move(self.place(at, to_panel))
        else:
            self._held = False

    def place(self, fraction: ArrayLike, to_panel: Transform) -> np.ndarray:
        """The data coordinates of this fraction of the panel, kept inside it and on the grid."""
        point, *corners = to_panel.inverted().transform([fraction, (0, 0), (1, 1)])  # type: ignore[arg-type]
        low, high = np.sort(corners, axis=0)
        if self.step is None:
            return np.clip(point, low, high)
        step = np.asarray(self.step)
        steps = np.clip(np.round(point / step), np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9))
        return np.round(steps * step, 12) + 0.0  # 0.3 rather than 0.30000000000000004, and never -0.0

    def _move(self, point: np.ndarray) -> None:
        X = self.positions.copy()
        X[self.selected, self.moves] = point[self.moves]
        if not np.array_equal(X, self.positions):
            self.value = X.reshape(self.value.shape) if self.labels is None else (X, self.value[1])

    def _add(self, point: np.ndarray, kind: int) -> None:
        X, y = self.value
        self.selected = len(X)
        self.value = np.vstack([X, point]), np.append(y, self.labels[kind])


class View(widgets.ValueWidget):
    """Where a 3-D panel is seen from: (elevation, azimuth) in degrees."""

    def __init__(self, value: tuple[float, float], panel: int):
        super().__init__(value=value)
        self.panel = panel
        self.value: tuple[float, float]

    def open(self) -> None:
        """It has nothing of its own to show on the page."""

    def surface(self, to_panel: Transform) -> dict[str, Any]:
        return {"kind": "view", "handles": [], "selected": 0}

    def apply(self, gesture: dict[str, Any], to_panel: Transform) -> None:
        if degrees := {"drag": 180, "nudge": 5}.get(gesture["action"]):
            elev, azim = np.subtract(self.value, [degrees * gesture["dy"], degrees * gesture["dx"]])
            self.value = (float(np.clip(elev, -90, 90)), float((azim + 180) % 360 - 180))
