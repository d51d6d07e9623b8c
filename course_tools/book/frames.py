"""Draw a demo at every state of its grid. This runs in the lesson's kernel; static/frames.js reads the files.

A demo's folder holds `index.bin`, which describes the controls, and the grid of frames, cut into tiles
so that one file has a frame's neighbors. Each is gzipped JSON. They do not end in .gz, because some hosts
would then unpack them on the way. A state holds, for each control, the number of its stop.
"""

import gzip
import json
from collections.abc import Iterator
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import Any

from course_utils.live import Demo, PartialPreset, running_demos

from . import grid
from .grid import Axis

TILE_CHARACTERS = 600_000  # of SVG, if every frame is like the first and no layer is shared
LEAST_FRAME_CHARACTERS = 5000

State = tuple[int, ...]


def write_shown(
    model_id: str, lesson_folder: str, budget: int, settings: dict[str, Any]
) -> dict[str, Any] | None:
    """`write` for the demo that a widget shows, with its `name` too. None if the widget is no demo."""
    for demo in running_demos():
        if demo.widget.comm and demo.widget.model_id == model_id:
            for widget in (demo.picture, *demo.controls.values()):
                widget.close()  # it still works, but no longer sends every frame to a page that is not there
            name = _unused_name(demo.draw.__name__.strip("<>"), Path(lesson_folder))
            return {"name": name, **write(demo, Path(lesson_folder, name), budget, settings)}
    return None


def write(demo: Demo, folder: Path, budget: int, settings: dict[str, Any]) -> dict[str, Any]:
    """Write about `budget` frames, and return what the page says of them. `settings` is as in grid.py."""
    axes = grid.choose(demo, budget, settings)
    start = demo.values
    first = demo.frame()
    counts = [len(axis.stops) for axis in axes]
    sides = _tile_sides(counts, frames_per_tile(first))
    folder.mkdir(parents=True)
    tile_names = []
    errors: set[str] = set()
    for states in _tiles(counts, sides):
        values = {",".join(map(str, state)): _values_at(axes, state) for state in states}
        tile = draw_tile(demo, values, first["layers"])
        errors.update(error for _, error, _ in tile["frames"].values() if error)
        tile_names.append(save(folder, pack(tile), ".bin"))
    demo.set(**start)  # later cells find the demo as it was

    index = {
        "name": demo.name,
        "size": demo.size,
        "alt": demo.alt,
        "crops": demo.crops,
        "controls": [_describe_control(demo, axis, side, first) for axis, side in zip(axes, sides)],
        "presets": [_describe_preset(demo, name, axes) for name in demo.presets],
        "layers": first["layers"],
        "tiles": tile_names,
    }
    (folder / "index.bin").write_bytes(pack(index))
    has_several_points = any(axis.kind == "point" and len(axis.stops[0].at) > 1 for axis in axes)
    return {
        "alt": demo.alt,
        "errors": sorted(errors),
        "fixed": [_label(demo, axis) for axis in axes if len(axis.stops) == 1],
        "one_at_a_time": has_several_points and not settings.get("together"),
    }


def _unused_name(wanted: str, lesson_folder: Path) -> str:
    """Some file systems ignore case."""
    taken = [path.name.lower() for path in lesson_folder.iterdir()]
    name = wanted
    number = len(taken)
    while name.lower() in taken:
        name = f"{wanted}-{number}"
        number += 1
    return name


def frames_per_tile(frame: dict[str, Any]) -> int:
    panels = [svg for name, svg in frame["layers"].items() if name.startswith("panel")]
    return TILE_CHARACTERS // max(sum(map(len, panels)), LEAST_FRAME_CHARACTERS)


def _tile_sides(counts: list[int], most_frames: int) -> list[int]:
    """The shape of a tile. Each control crosses about as many tiles."""
    sides = [1] * len(counts)
    while True:
        shorter = [i for i in range(len(sides)) if sides[i] < counts[i]]
        growable = [i for i in shorter if grid.can_grow(sides, i, most_frames)]
        if not growable:
            return sides
        most_cut = max(growable, key=lambda i: counts[i] / sides[i])
        sides[most_cut] += 1


def _tiles(counts: list[int], sides: list[int]) -> Iterator[list[State]]:
    """The states of each tile, in the order in which frames.js numbers the tiles."""
    stretches = []  # for each control, its stops cut into ranges
    for count, side in zip(counts, sides):
        stretches.append([range(first, min(first + side, count)) for first in range(0, count, side)])
    for ranges in product(*stretches):
        yield list(product(*ranges))


def _values_at(axes: list[Axis], state: State) -> dict[str, Any]:
    return {axis.name: axis.stops[n].value for axis, n in zip(axes, state)}


def draw_tile(
    demo: Demo, values_by_key: dict[str, dict[str, Any]], first_layers: dict[str, str]
) -> dict[str, Any]:
    """Each distinct layer is stored once, and those of the demo's first frame not at all."""
    layer_numbers: dict[str, int] = {}
    frames = {}
    for key, values in values_by_key.items():
        demo.set(**values)
        frame = demo.frame()
        changed = {}
        for name, svg in frame["layers"].items():
            if svg != first_layers[name]:
                changed[name] = layer_numbers.setdefault(svg, len(layer_numbers))
        frames[key] = [frame["readout"], frame["error"], changed]
    return {"frames": frames, "layers": list(layer_numbers)}


def _describe_control(demo: Demo, axis: Axis, tile_side: int, frame: dict[str, Any]) -> dict[str, Any]:
    surface = frame["surfaces"].get(axis.name, {})  # only a control that is dragged on the picture has one
    return {
        "name": axis.name,
        "kind": axis.kind,
        "label": _label(demo, axis),
        "stops": [{"key": stop.key, "text": stop.text, "at": stop.at} for stop in axis.stops],
        "start": axis.stop_number(preset=None),  # the default
        "side": tile_side,  # how many of its stops one tile holds
        "box": surface.get("box"),
    }


def _describe_preset(demo: Demo, name: str, axes: list[Axis]) -> dict[str, Any]:
    return {
        "name": name,
        "partial": isinstance(demo.presets[name], PartialPreset),
        "stops": [axis.stop_number(name) for axis in axes],
    }


def _label(demo: Demo, axis: Axis) -> str:
    return getattr(demo.controls[axis.name], "description", "") or axis.name.replace("_", " ")


def save(folder: Path, data: bytes, suffix: str) -> str:
    """Returns the file's name. That is a hash of it, so a browser's cache can never mix two builds."""
    name = sha256(data).hexdigest()[:12] + suffix
    (folder / name).write_bytes(data)
    return name


def pack(data: object) -> bytes:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)
