"""Notice when a cell changes a variable or a function that a demo uses.

A demo looks its variables up each time it draws. That lets an edited function reach it, and also lets
`mass = mass * 1000` spoil it. Only the reader knows which was meant, so the demo names what has changed.
"""

import dis
import inspect
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from functools import lru_cache, partial
from operator import itemgetter
from types import CodeType, FunctionType, MethodType
from typing import Any
from zlib import crc32

import numpy as np

_UNDEFINED = object()


class Variables:
    """The global variables that `draw` and `others` read, directly or through the notebook's functions."""

    def __init__(self, draw: Callable[..., object], others: object):
        self._namespace = getattr(inspect.unwrap(draw), "__globals__", {})
        self._first: dict[str, object] = {}
        reads: set[str] = set()
        self._own = self._fingerprint([draw, others], reads)
        while reads:  # looking up a function adds the names that it reads
            name = reads.pop()
            if name not in self._first:
                self._first[name] = self._look_up(name, reads)
        self.changed: list[str] = []

    def compare(self) -> None:
        """Bring `changed` up to date. A name is unchanged if it has an equal value again."""
        self.changed = [
            name for name in sorted(self._first) if self._look_up(name, set()) != self._first[name]
        ]

    def accept(self) -> None:
        """Overlook what happened since the last comparison, such as a frame that filled a cache."""
        for name in self._first.keys() - self.changed:
            self._first[name] = self._look_up(name, set())

    def as_first_seen(self) -> list[object]:
        """The fingerprints of the function, with its closure, and of each variable."""
        return [self._own, *sorted(self._first.items(), key=itemgetter(0))]

    def unopened(self) -> list[object]:
        """The objects among them that are known only by their identity."""
        return list(_known_by_identity(self.as_first_seen()))

    def bindings(self) -> dict[str, object]:
        """What every global name stands for now, whether the function reads it or not."""
        return {name: _ByIdentity(value) for name, value in list(self._namespace.items())}

    def _look_up(self, name: str, reads: set[str]) -> object:
        return self._fingerprint(self._namespace.get(name, _UNDEFINED), reads)

    def _fingerprint(self, value: Any, reads: set[str], within: tuple[int, ...] = ()) -> object:
        """Equal for equal values, and unaffected by later changes. Adds what functions read to `reads`.

        `within` has the ids of the values that contain this one, so that a cycle ends.
        """
        if isinstance(value, str | bytes | int | float | complex | range | np.generic | None):
            is_nan = value != value
            return type(value), "NaN" if is_nan else value
        if type(value).__module__.startswith("pandas") and hasattr(value, "to_numpy"):
            value = value.to_numpy()
        if isinstance(value, np.ndarray):
            content = repr(value.tolist()).encode() if value.dtype.hasobject else value.tobytes()
            return value.shape, str(value.dtype), crc32(content)
        if id(value) in within:
            return "itself"
        if isinstance(value, FunctionType) and value.__globals__ is self._namespace:
            reads.update(_globals_read(value.__code__))
            parts = [value.__defaults__, value.__kwdefaults__, list(_closure(value))]
            return value.__code__, self._fingerprint(parts, reads, (*within, id(value)))
        contents = self._contents(value)
        if contents is None:
            return _ByIdentity(value)
        return [self._fingerprint(part, reads, (*within, id(value))) for part in contents]

    def _contents(self, value: Any) -> list[Any] | None:
        """What a value is made of, or None if it is known only by its identity."""
        module = self._namespace.get("__name__")
        if isinstance(value, list | tuple | set | frozenset):
            return list(value)
        if isinstance(value, dict):
            return list(value.items())
        if isinstance(value, np.polynomial.Polynomial | np.polynomial.Chebyshev):
            return [type(value), value.coef, value.domain, value.window]
        if isinstance(value, partial):
            return [value.func, value.args, value.keywords]
        if isinstance(value, MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, property):
            return [value.fget]
        if isinstance(value, type):
            return [value.__bases__, dict(vars(value))] if value.__module__ == module else None
        if is_dataclass(value):
            return [type(value), *(getattr(value, field.name, None) for field in fields(value))]
        if type(value).__module__ == module:
            return [type(value), getattr(value, "__dict__", None)]
        if callable(value) and inspect.getattr_static(value, "__wrapped__", None):  # as by functools.cache
            return [value.__wrapped__]
        return None


class _ByIdentity:
    """Compares by identity, and keeps the object alive so that no other can take its place."""

    def __init__(self, value: object):
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.value is self.value


def _known_by_identity(fingerprint: object) -> Iterator[object]:
    if isinstance(fingerprint, _ByIdentity):
        yield fingerprint.value
    elif isinstance(fingerprint, list | tuple):
        for part in fingerprint:
            yield from _known_by_identity(part)


@lru_cache(maxsize=1024)
def _globals_read(code: CodeType) -> frozenset[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    for constant in code.co_consts:
        if isinstance(constant, CodeType):  # an inner function
            names |= _globals_read(constant)
    return frozenset(names)


def _closure(function: FunctionType) -> Iterator[object]:
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError:  # not assigned yet
            yield None
