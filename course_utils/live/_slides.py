"""Several slides can show one demo. A lecturer who goes back to one finds it as they left it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._controls import options

if TYPE_CHECKING:
    from ._demos import Demo


class SlideMemory:
    def __init__(self, demo: Demo):
        self._demo = demo
        self._values: dict[int, dict[str, Any]] = {}  # by the slide's number

    def go_to(self, stop: dict[str, Any]) -> None:
        """Move the controls that `stop` names. It has a menu's option by its number."""
        values = {}
        for name, position in stop.items():
            control = self._demo.controls[name]
            values[name] = options(control)[position][1] if control.has_trait("index") else position
        self._demo.set(**values)

    def remember(self, slide: int) -> None:
        self._values[slide] = self._demo.values

    def recall(self, slide: int) -> None:
        self._demo.set(**self._values.get(slide, {}))
