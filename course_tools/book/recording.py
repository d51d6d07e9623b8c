"""Record a running demo. This runs in the lesson's kernel, and static/frames.js reads what it writes.

A demo's folder holds `index.bin`, which describes the controls, and the grid of frames, cut into tiles
so that one file has a frame's neighbors. Each is gzipped JSON. They do not end in .gz, because some hosts
would then unpack them on the way.
"""

import gzip
import json
from hashlib import sha256
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from course_utils.live import Demo, PartialPreset, running_demos

from . import grid

TILE = 600_000  # characters of SVG, if every frame is like the first and no layer is shared


def record_shown(
    model_id: str, lesson_folder: str, frames: int, settings: dict[str, Any]
) -> dict[str, Any] | None:
    """Record the demo that a widget shows, and return a summary: None if the widget is no demo."""
    demo = next((d for d in running_demos() if d.widget.comm and d.widget.model_id == model_id), None)
    if demo is None:
        return None
    for widget in (demo.picture, *demo.controls.values()):
        widget.close()  # it still works, but no longer sends every frame to a page that is not there
    name = stem = demo.draw.__name__.strip("<>")
    taken = [path.name.lower() for path in Path(lesson_folder).iterdir()]
    while name.lower() in taken:
        name = f"{stem}-{len(taken)}"
        taken.append("")
    return {"name": name, **record(demo, Path(lesson_folder, name), frames, settings)}


def record(demo: Demo, folder: Path, frames: int, settings: dict[str, Any]) -> dict[str, Any]:
    """`settings` is the cell's `book` metadata."""
    axes, start, first = grid.choose(demo, frames, settings), demo.values, demo.frame()
    counts = [len(axis.stops) for axis in axes]
    weight = sum(len(svg) for name, svg in first["layers"].items() if name.startswith("panel"))
    sides = _sides(counts, TILE // max(weight, 5000))
    folder.mkdir(parents=True)
    tiles, errors = [], set()
    for corner in product(*(range(0, count, side) for count, side in zip(counts, sides))):
        numbers: dict[str, int] = {}  # each distinct layer is stored once, and the first frame's not at all
        recorded = {}
        for state in product(
            *(range(n, min(n + side, count)) for n, side, count in zip(corner, sides, counts))
        ):
            demo.set(**{axis.name: axis.stops[n].value for axis, n in zip(axes, state)})
            frame = demo.frame()
            changed = {name: svg for name, svg in frame["layers"].items() if svg != first["layers"][name]}
            layers = {name: numbers.setdefault(svg, len(numbers)) for name, svg in changed.items()}
            recorded[",".join(map(str, state))] = [frame["readout"], frame["error"], layers]
            errors.add(frame["error"])
        data = _pack({"frames": recorded, "layers": list(numbers)})
        tiles.append(f"{sha256(data).hexdigest()[:12]}.bin")  # so a browser's cache can never mix two builds
        (folder / tiles[-1]).write_bytes(data)
    demo.set(**start)  # later cells find the demo as it was

    controls = [
        {
            "name": axis.name,
            "kind": axis.kind,
            "label": getattr(demo.controls[axis.name], "description", "") or axis.name.replace("_", " "),
            "stops": [{"key": stop.key, "text": stop.text, "at": stop.at} for stop in axis.stops],
            "start": axis.place(None),
            "side": side,
            "box": first["surfaces"].get(axis.name, {}).get("box"),
        }
        for axis, side in zip(axes, sides)
    ]
    presets = [
        {"name": name, "partial": isinstance(values, PartialPreset), "stops": [a.place(name) for a in axes]}
        for name, values in demo.presets.items()
    ]
    index: dict[str, Any] = {"name": demo.name, "size": demo.size, "alt": demo.alt, "crops": demo.crops}
    index |= {"controls": controls, "presets": presets, "layers": first["layers"], "tiles": tiles}
    (folder / "index.bin").write_bytes(_pack(index))
    several = any(axis.kind == "point" and len(axis.stops[0].at) > 1 for axis in axes)
    return {
        "alt": demo.alt,
        "errors": sorted(errors - {""}),
        "fixed": [control["label"] for control, count in zip(controls, counts) if count == 1],
        "one_at_a_time": several and not settings.get("together"),
    }


def _sides(counts: list[int], frames: int) -> list[int]:
    """The shape of a tile of at most this many frames. Each control crosses about as many tiles."""
    sides = [1] * len(counts)
    while room := [i for i, n in enumerate(sides) if n < counts[i] and prod(sides) // n * (n + 1) <= frames]:
        sides[max(room, key=lambda i: counts[i] / sides[i])] += 1
    return sides


def _pack(data: object) -> bytes:
    return gzip.compress(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(), 6, mtime=0)
