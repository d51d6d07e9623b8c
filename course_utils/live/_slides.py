"""Several slides can show one demo. A lecturer who goes back to one finds it as they left it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._demos import Demo


class SlideMemory:
    def __init__(self, demo: Demo):
        self._demo = demo
        self._values: dict[int, dict[str, Any]] = {}  # by the slide's number

    def remember(self, slide: int) -> None:
        self._values[slide] = self._demo.values

    def recall(self, slide: int) -> None:
        self._demo.set(**self._values.get(slide, {}))
