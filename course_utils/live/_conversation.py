"""The kernel's half of the conversation with a page. conversation.js is the other half, and says why.

A request has the id of its `page`, its own `number`, the `time` of its sending, whether it was sent `alone`,
whether the `whole` picture is wanted, and the `events` that the kernel has not yet confirmed.
A `wish` for frames ahead comes with a request, or by itself.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from . import _kernel
from ._ahead import schedule_turn
from ._controls import set_position
from ._slides import SlideMemory

if TYPE_CHECKING:
    from ._demos import Demo

LATE = 0.15  # seconds


class Conversation:
    """Does to a demo what the reader of each page did, and answers every request with one message."""

    def __init__(self, demo: Demo, controls: Mapping[str, Any], buttons: Sequence[widgets.Button]):
        self._demo = demo
        self._controls = controls  # by name
        self._buttons = {button.model_id: button for button in buttons}
        self._slides = SlideMemory(demo)
        self._pages: dict[str, Page] = defaultdict(Page)

    def receive(self, _picture: object, message: dict[str, Any], _buffers: object) -> None:
        if "events" in message:
            self._answer(message)
        if message.get("wish"):
            self._demo._ahead.take_wish(message["wish"])
            schedule_turn()

    def _answer(self, request: dict[str, Any]) -> None:
        picture = self._demo.picture
        page = self._pages[request["page"]]
        with _kernel.draw_lock, picture.hold_sync():
            # An interrupt needs no traceback, since the frame says that it was interrupted.
            with suppress(KeyboardInterrupt), self._demo._one_frame():
                if not page.is_overtaken(request, monotonic()):
                    self._apply_new(request["events"], page)
            picture.answer = {"page": request["page"], "request": request["number"], "event": page.last_event}
            picture.send_all = request["whole"]

    def _apply_new(self, events: list[dict[str, Any]], page: Page) -> None:
        for event in events:
            if event["number"] > page.last_event:
                page.last_event = event["number"]  # first, so that one which fails is not repeated
                self._apply(event)
                # A move there and back is one event, which changes no value.
                self._demo._is_outdated |= self._demo._ahead.is_picture_old

    def _apply(self, event: dict[str, Any]) -> None:
        if "gesture" in event:
            self._demo.gesture(**event["gesture"])
        elif "button" in event:
            self._buttons[event["button"]].click()
        elif "remember" in event:
            self._slides.remember(event["remember"])
        elif "recall" in event:
            self._slides.recall(event["recall"])
        else:
            set_position(self._controls[event["control"]], event["value"])


@dataclass
class Page:
    """What the kernel remembers of one page that shows a demo."""

    last_event: int = 0  # the number of the latest event that was applied
    quickest: float = inf  # the least of (our clock on arrival − the page's clock on sending)

    def is_overtaken(self, request: dict[str, Any], now: float) -> bool:
        """Has this request stood in a queue? Then the page has sent a newer one, or will on hearing so.

        A request that was sent with no other in flight is always drawn, so the picture always catches up.
        """
        transit = now - request["time"]
        if request["alone"]:
            # Just after a cell, this request has probably waited for it, and so have those that follow.
            is_just_after_cell = now - _kernel.cell_ended <= 1
            self.quickest = -inf if is_just_after_cell else transit
            return False
        self.quickest = min(self.quickest, transit)
        return transit - self.quickest > LATE
