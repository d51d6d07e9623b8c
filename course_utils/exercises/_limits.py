"""Stop a student's function that runs too long or fills the memory."""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

MAX_MEGABYTES = 500
_WALL_CLOCK_FACTOR = 12  # limits are on processor time, so that a busy server fails nobody
_INTERVAL = 0.02  # seconds between two looks at the limits


class _Usage(NamedTuple):
    processor_seconds: float
    clock_seconds: float
    memory_bytes: int


class Limits:
    """The limits on one call. `reached` says at which one it was stopped, or is "".

    Python raises an exception between two of its own instructions, so one long call into C is not cut short.
    That is why a check with large inputs grows them step by step.
    """

    def __init__(self, seconds: float):
        self.seconds = seconds
        self.reached = ""
        self._running = False
        raise_again = self._trace_the_answer

        class Interrupt(BaseException):
            """Not an Exception, so `except Exception` lets it through. A bare `except:` discards it, and
            then it is raised again at the next line, which is outside that `try`."""

            def __del__(self) -> None:
                raise_again()

        self._interrupt = Interrupt

    def run(self, function: Callable[..., Any], arguments: list[Any]) -> Any:
        """The function's result, or None if it was stopped."""
        if sys.platform == "emscripten":  # a browser's Python has no threads, so its page keeps the time
            return function(*arguments)
        tracer = sys.gettrace()
        self._running = True
        self._start = _usage()
        stop_watching = self._watch()
        try:
            try:
                return _interruptible(function, arguments)
            finally:
                self._running = False
                if sys.gettrace() is not tracer:
                    sys.settrace(tracer)
                stop_watching()
        except self._interrupt:  # it may have struck in that `finally`, so the steps are repeated
            self._running = False
            stop_watching()

    def _watch(self) -> Callable[[], None]:
        """Start to watch, and return what ends it. A thread does not slow the answer, as tracing does."""
        answering = threading.get_ident()
        done = threading.Event()

        def watch() -> None:
            while not done.wait(_INTERVAL):
                if self._must_stop(sys._current_frames()[answering]):
                    raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc  # Windows has no alarm signal
                    raise_in(ctypes.c_ulong(answering), ctypes.py_object(self._interrupt))

        def stop() -> None:
            done.set()
            watchdog.join()

        watchdog = threading.Thread(target=watch)
        watchdog.start()
        return stop

    def _trace_the_answer(self) -> None:
        """Look at the limits before each further line of an answer that discarded the interruption."""
        if self._running:
            for frame in _frames_of_the_answer(sys._getframe(2)):  # above this call and __del__
                frame.f_trace = self._trace
            sys.settrace(self._trace)  # Python ends all tracing when a trace function raises

    def _trace(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "line" and self._must_stop(frame):
            raise self._interrupt
        return self._trace

    def _must_stop(self, frame: FrameType) -> bool:
        now = _usage()
        frames = _frames_of_the_answer(frame)
        if any("importlib._bootstrap" in frame.f_code.co_filename for frame in frames):
            self._start = now  # a first import is slow, and a half-imported library would stay broken
            return False
        if not frames:
            return False
        self.reached = self.reached or self._limit_passed(now)
        return bool(self.reached) and self._running

    def _limit_passed(self, now: _Usage) -> str:
        if now.memory_bytes - self._start.memory_bytes > MAX_MEGABYTES * 1e6:
            return f"it had taken over {MAX_MEGABYTES} MB of memory"
        working = now.processor_seconds - self._start.processor_seconds
        waiting = now.clock_seconds - self._start.clock_seconds
        if working > self.seconds or waiting > _WALL_CLOCK_FACTOR * self.seconds:
            return f"it had not finished after {self.seconds:g} s"
        return ""


def _interruptible(function: Callable[..., Any], arguments: list[Any]) -> Any:
    """Only this frame, and those that it calls, are interrupted."""
    return function(*arguments)


def _frames_of_the_answer(innermost: FrameType) -> list[FrameType]:
    frames = [frame for frame, _ in traceback.walk_stack(innermost)]
    codes = [frame.f_code for frame in frames]
    if _interruptible.__code__ not in codes:
        return []
    return frames[: codes.index(_interruptible.__code__) + 1]


def _usage() -> _Usage:
    import psutil  # only here, since a browser's Python lacks it

    return _Usage(time.process_time(), time.monotonic(), psutil.Process().memory_info().rss)
