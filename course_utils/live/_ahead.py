"""Draw frames before the reader asks for them. ahead.js is the page's half, and says which are wanted.

A wish has the id of its `holder` and the positions that are `wanted`, the most urgent first. Each frame goes
back in a message of its own, as its differences from the one before. Frames are good only until other code
runs in the kernel. Then they are dropped, and the page is told so.
"""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _kernel
from ._control_set import Positions
from ._painter import Frame
from ._running import running_demos
from ._trials import Trial, Trials, UnrepeatableError

if TYPE_CHECKING:
    from ._demos import Demo

SLOW = 0.3  # seconds: a demo whose latest frame took longer is not drawn ahead
GAP = 0.003  # seconds between frames, in which the kernel takes up any request or cell that waits
MOST_CHARACTERS = 12_000_000  # in the frames that are kept for one demo, here and in the page

is_allowed = False
_next_turn: asyncio.TimerHandle | None = None


def draw_ahead() -> None:
    """Let this notebook's demos draw the pictures next to the one on screen, so that a move shows at once.

    Call it once, in the notebook's setup. A demo's function is then also called with values that nobody
    chose, so it should do nothing that cannot be taken back, such as writing a file.

    Examples
    --------
    >>> draw_ahead() is None
    True
    """
    global is_allowed
    is_allowed = True
    for demo in running_demos():
        demo.picture.draws_ahead = True


@dataclass
class Holder:
    """A page, until it next drops its frames."""

    name: str = ""
    wanted: list[Positions] = field(default_factory=list)
    sent: set[tuple[Any, ...]] = field(default_factory=set)  # the keys of the frames that it has
    last: dict[str, Any] = field(default_factory=dict)  # the latest of those frames


@dataclass
class Store:
    """All that is dropped together. It is replaced whole, so a drop needs no lock."""

    holder: Holder = field(default_factory=Holder)
    trials: Trials | None = None  # once the demo has been seen to repeat itself
    frames: dict[tuple[Any, ...], Trial | None] = field(default_factory=dict)  # None if the function raised
    characters: int = 0

    def is_too_full_for(self, count: int) -> bool:
        """A store that is half empty is kept, since a wish that overflows it may not fit an empty one."""
        if self.characters <= MOST_CHARACTERS / 2:
            return False
        average = self.characters / len(self.frames)
        return self.characters + count * average > MOST_CHARACTERS


class Ahead:
    """The frames of one demo that were drawn ahead."""

    def __init__(self, demo: Demo):
        self._demo = demo
        self._painter = demo._painter
        self._controls = demo._controls
        self._store = Store()
        self.is_picture_old = False  # a cell has changed what the values on screen give

    def take_wish(self, wish: dict[str, Any]) -> None:
        if self._store.is_too_full_for(len(wish["wanted"])):
            self.drop()
        store = self._store
        if store.holder.name != wish["holder"]:
            store.holder = Holder(wish["holder"])
        store.holder.wanted = wish["wanted"]

    def drop(self) -> None:
        old, self._store = self._store, Store()
        if old.holder.name:
            self._demo.picture.send({"drop": True})

    def frame(self) -> Frame:
        """The frame of the controls as they stand. It is drawn only if it is not kept."""
        self.is_picture_old = False
        try:
            trial = self._arrive(self._store)
        except UnrepeatableError:
            self._give_up()
            trial = None
        if trial is None:
            return self._painter.frame(self._controls.values())
        trial.output.show()
        return trial.frame

    def has_work(self) -> bool:
        return bool(self._store.holder.wanted)

    def work(self) -> None:
        """Draw or send one frame."""
        store = self._store
        try:
            with _kernel.interruptible():
                if not self._may_draw(store):
                    store.holder.wanted = []
                elif store.trials is None:
                    self._begin(store)
                else:
                    self._serve(store.holder.wanted.pop(0), store.trials, store)
        except BaseException:  # an unrepeatable frame, an interrupt or an exit
            self._give_up()

    def _give_up(self) -> None:
        self._demo.picture.draws_ahead = False
        self.drop()

    def _may_draw(self, store: Store) -> bool:
        if not self._demo.picture.draws_ahead or self._demo.error:
            return False
        return self._painter.seconds <= SLOW and store.characters <= MOST_CHARACTERS

    def _begin(self, store: Store) -> None:
        """Draw the values on screen again. No others are tried unless these give the same picture twice."""
        trials = Trials(self._demo)
        here = self._controls.positions()
        trial = trials.at(here) if trials.are_safe() else None
        if trial is None:
            store.holder.wanted = []
            return
        self.is_picture_old = not trial.frame.looks_like(self._demo._shown)
        if self.is_picture_old:
            trials.at(here, expected=trial)
        store.trials = trials
        self._keep(here, trial, store)

    def _serve(self, positions: Positions, trials: Trials, store: Store) -> None:
        if _key(positions) not in store.frames:
            self._keep(positions, trials.at(positions), store)
            if trials.changes_variables:
                self._draw_what_is_on_screen(trials, store)
        trial = store.frames.get(_key(positions))
        if trial and store is self._store:
            self._send(positions, trial.frame, store.holder)

    def _arrive(self, store: Store) -> Trial | None:
        if store.trials is None:
            return None
        if not store.trials.is_up_to_date():
            self.drop()
            return None
        here = _key(self._controls.positions())
        if here in store.frames and not store.trials.changes_variables:
            return store.frames[here]
        return self._draw_what_is_on_screen(store.trials, store)

    def _draw_what_is_on_screen(self, trials: Trials, store: Store) -> Trial | None:
        """Then the variables that the function sets, such as a fitted model, go with the picture."""
        here = self._controls.positions()
        trial = trials.at(here, expected=store.frames.get(_key(here)))
        self._keep(here, trial, store)
        return trial

    def _keep(self, positions: Positions, trial: Trial | None, store: Store) -> None:
        if _key(positions) in store.frames or store.characters > MOST_CHARACTERS:
            return
        store.frames[_key(positions)] = trial
        if trial:
            store.characters += trial.frame.characters()

    def _send(self, positions: Positions, frame: Frame, holder: Holder) -> None:
        if _key(positions) in holder.sent:
            return
        surfaces = frame.surfaces(self._controls.on_picture, self._controls.values_at(positions))
        traits = {**frame.traits, "surfaces": surfaces}
        changes = {name: value for name, value in traits.items() if value != holder.last.get(name)}
        message = {"holder": holder.name, "number": len(holder.sent), "positions": positions}
        holder.sent.add(_key(positions))
        holder.last = traits
        self._demo.picture.send({**message, "changes": changes})


def _key(positions: Positions) -> tuple[Any, ...]:
    return tuple((name, tuple(at) if isinstance(at, list) else at) for name, at in sorted(positions.items()))


def schedule_turn() -> None:
    """Have the wishes worked on, once the message in hand has been dealt with."""
    global _next_turn
    if _next_turn:
        _next_turn.cancel()
    _next_turn = asyncio.get_running_loop().call_later(GAP, _take_turn)


def _take_turn() -> None:
    """One frame for one demo. The kernel is not marked as busy for it, and its messages come first."""
    with _kernel.draw_lock:
        waiting = [demo._ahead for demo in running_demos() if demo._ahead.has_work()]
        if not waiting or _kernel.is_cell_running:
            return
        waiting[0].work()
    schedule_turn()


def _drop_frames() -> None:
    """A cell, or any widget's callback, may change what a demo draws. Only its own requests do not."""
    if not is_allowed:
        return
    receiver, content = _kernel.widget_message()
    if isinstance(content, dict) and list(content) == ["wish"]:
        return
    for demo in running_demos():
        if not demo.picture.comm or demo.picture.model_id != receiver:  # the book closes its widgets
            demo._ahead.drop()


_kernel.around_any_code.append(_drop_frames)
