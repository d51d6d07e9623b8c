"""Write a demo to a file: one picture, or a sweep of its controls as a GIF."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ._control_set import ControlSet
from ._kernel import draw_lock
from ._painter import Painter
from ._render.files import FORMATS, render_gif

MAX_FRAMES = 1000


def save_picture(painter: Painter, path: str | Path, changes: Mapping[str, Any]) -> None:
    path = _destination(path, FORMATS)
    values = painter.controls.values_with(changes)
    path.write_bytes(painter.spare().file(values, path.suffix.lower()))


def save_animation(painter: Painter, path: str | Path, fps: float, changes: Mapping[str, Any]) -> None:
    path = _destination(path, [".gif"])
    if not 0.1 <= fps <= 50:
        raise ValueError(f"A GIF shows from 0.1 to 50 frames a second; got fps = {fps}.")
    frames = values_of_each_frame(painter.controls, changes)
    with draw_lock:
        spare = painter.spare()
        progress = tqdm(frames, path.name, unit="frame", delay=2, file=sys.stdout)
        pngs = [spare.still(values).png for values in progress]
    path.write_bytes(render_gif(pngs, fps))


def _destination(path: str | Path, suffixes: Collection[str]) -> Path:
    path = Path(path).expanduser()
    if path.suffix.lower() not in suffixes:
        raise ValueError(f"The file's name must end in {' or '.join(suffixes)}; got {path.name!r}.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent.resolve()} to write {path.name} in.")
    return path


def values_of_each_frame(controls: ControlSet, changes: Mapping[str, Any]) -> list[dict[str, Any]]:
    sweeps = {}
    for name, value in changes.items():
        if _is_sweep(value, name in controls.on_picture):
            sweeps[name] = list(islice(value, MAX_FRAMES + 1))  # it may be endless

    lengths = {name: len(sweep) for name, sweep in sweeps.items()}
    count = max(lengths.values(), default=0)
    if len(set(lengths.values())) != 1 or not 1 <= count <= MAX_FRAMES:
        raise ValueError(
            f"Give a control from 1 to {MAX_FRAMES} values, as in degree=range(12). Controls that move "
            f"together need as many each. The numbers of values are {lengths}."
        )

    frames = []
    for number in range(count):
        moving = {name: sweep[number] for name, sweep in sweeps.items()}
        frames.append(controls.values_with({**changes, **moving}))
    return frames


def _is_sweep(value: Any, is_on_picture: bool) -> bool:
    if is_on_picture:  # one value of a view or of points is itself a tuple or an array
        return isinstance(value, list | Iterator)
    return isinstance(value, Iterable) and not isinstance(value, str)
