"""Call a demo's function at values that nobody chose, with nothing shown, and see that it can be trusted."""

from __future__ import annotations

import inspect
import logging
import pickle
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from zlib import crc32

import ipywidgets as widgets
import matplotlib
import numpy as np
from IPython.utils.capture import CapturedIO, capture_output

from ._control_set import Positions
from ._painter import Frame

if TYPE_CHECKING:
    from ._demos import Demo

_USED_UP_BY_READING = (np.random.Generator, np.random.RandomState, random.Random, Iterator)


class UnrepeatableError(Exception):
    """The function's picture depends on more than its controls and the notebook's variables."""


@dataclass(frozen=True)
class Trial:
    frame: Frame
    output: CapturedIO  # what the function printed or displayed, for when the reader comes to this frame


class Trials:
    """Frames of one demo, while no other code runs."""

    def __init__(self, demo: Demo):
        self._demo = demo
        self._state = self._look()
        self.changes_variables = False  # whether any trial has

    def are_safe(self) -> bool:
        """No control moves for a trial, so nothing may follow the controls, read them or set them."""
        if self._demo._controls.have_observers(besides=self._demo) or self._demo._have_buttons_changed():
            return False
        for thing in self._demo._variables_now().unopened():
            shown_by = inspect.getattr_static(thing, "widget", thing)  # a demo has a widget
            if isinstance(shown_by, widgets.Widget) or isinstance(thing, _USED_UP_BY_READING):
                return False
        return True

    def is_up_to_date(self) -> bool:
        """False if a variable has changed since the latest trial, as another thread can make it."""
        return self._look() == self._state

    def at(self, positions: Positions, expected: Trial | None = None) -> Trial | None:
        """None if the function raises there. A frame that drew on chance is drawn twice."""
        try:
            with _global_generators_kept() as chance:
                trial = self._draw(positions)
                if expected is None and chance.was_used():
                    expected = self._draw(positions)
        except UnrepeatableError:
            raise
        except Exception:
            return None
        finally:
            before, self._state = self._state, self._look()
            self.changes_variables |= self._state != before
        if expected and not trial.frame.looks_like(expected.frame):
            raise UnrepeatableError
        return trial

    def _draw(self, positions: Positions) -> Trial:
        values = self._demo._controls.values_at(positions)
        with _output_held_back() as output, _style_kept():
            return Trial(self._demo._painter.frame(values), output)

    def _look(self) -> object:
        """Equal as long as nothing changes that the function can read, and it sets no global."""
        variables = self._demo._variables_now()
        insides = {id(thing): _checksum(thing) for thing in variables.unopened()}
        return variables.as_first_seen(), insides, variables.bindings()


def _checksum(thing: object) -> int | None:
    """This sees inside another library's object, such as a model that the function fits."""
    try:
        return crc32(pickle.dumps(thing))
    except Exception:
        return None


@contextmanager
def _output_held_back() -> Iterator[CapturedIO]:
    streams = (sys.stdout, sys.stderr)
    handlers: list[Any] = [each for each in logging.root.handlers if getattr(each, "stream", None) in streams]
    with capture_output() as output:
        own_streams = [handler.setStream(sys.stderr) for handler in handlers]
        try:
            yield output
        finally:
            for handler, stream in zip(handlers, own_streams):
                handler.setStream(stream)


@contextmanager
def _style_kept() -> Iterator[None]:
    """A change to matplotlib's settings would reach every later frame, so it is undone."""
    before = dict.copy(matplotlib.rcParams)
    with matplotlib.rc_context():
        yield
        if dict.copy(matplotlib.rcParams) != before:
            raise UnrepeatableError


class _Chance:
    """Watches the global generators, and the system's, which seeds every generator that has no seed."""

    def __init__(self) -> None:
        self.python = random.getstate()
        self.numpy = np.random.get_state()  # noqa: NPY002
        self.system = random._urandom  # type: ignore[attr-defined]
        self._has_asked_system = False

    def ask_system(self, size: int) -> bytes:
        self._has_asked_system = True
        return self.system(size)

    def was_used(self) -> bool:
        now = _Chance()
        has_numpy_moved = pickle.dumps(now.numpy) != pickle.dumps(self.numpy)
        return self._has_asked_system or has_numpy_moved or now.python != self.python


@contextmanager
def _global_generators_kept() -> Iterator[_Chance]:
    """Later cells get the random numbers that they would have got."""
    chance = _Chance()
    random._urandom = chance.ask_system  # type: ignore[attr-defined]
    try:
        yield chance
    finally:
        random._urandom = chance.system  # type: ignore[attr-defined]
        random.setstate(chance.python)
        np.random.set_state(chance.numpy)  # noqa: NPY002
