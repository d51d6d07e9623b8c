"""Record a running demo. This runs in the lesson's kernel, and static/frames.js reads what it writes.

A demo's folder holds `index.bin`, which describes the controls and the frames, and packs of SVG layers.
Each is gzipped JSON. They do not end in .gz, because some hosts would then unpack them on the way.
"""

import gzip
import json
from hashlib import sha256
from pathlib import Path
from typing import Any

from course_utils.live import Demo, PartialPreset, running_demos

from . import states, stops

PACK = 800_000  # characters of SVG in a pack: about 100 kB to fetch


def record_shown(model_id: str, lesson_folder: str, frames: int, settings: dict[str, Any]) -> None:
    """Record the demo that a widget shows, and print a summary as JSON: null if the widget is no demo."""
    demo = next((d for d in running_demos() if d.widget.comm and d.widget.model_id == model_id), None)
    if demo is None:
        print("null")
        return
    for widget in (demo.picture, *demo.controls.values()):
        widget.close()  # it still works, but no longer sends every frame to a page that is not there
    name = stem = demo.draw.__name__.strip("<>")
    taken = [path.name.lower() for path in Path(lesson_folder).iterdir()]
    while name.lower() in taken:
        name = f"{stem}-{len(taken)}"
        taken.append("")
    print(json.dumps({"name": name, **record(demo, Path(lesson_folder, name), frames, settings)}))


def record(demo: Demo, folder: Path, frames: int, settings: dict[str, Any]) -> dict[str, Any]:
    """`settings` is the cell's `book` metadata."""
    if unknown := settings.keys() - {"controls", "budget", "point"}:
        raise ValueError(
            f"The cell's book metadata has {min(unknown)!r}. It takes controls, budget and point."
        )
    axes = stops.axes(demo, settings.get("controls", []), settings.get("point"))
    chosen = states.choose(axes, demo.presets, round(frames * float(settings.get("budget", 1))))
    # The page numbers only the stops that are used, in their order along the control.
    used = [
        sorted({state[i] for state in chosen}, key=lambda n: axis.stops[n].at or [])
        for i, axis in enumerate(axes)
    ]
    folder.mkdir(parents=True)
    packs, surfaces = _Packs(folder), demo.frame()["surfaces"]
    recorded = []
    for state in [*chosen, chosen[0]]:  # later cells find the demo as it was
        demo.set(**{axis.name: axis.stops[n].value for axis, n in zip(axes, state)})
        frame = demo.frame()
        layers = {name: packs.add(svg) for name, svg in frame["layers"].items()}
        numbers = [order.index(n) for order, n in zip(used, state)]
        recorded.append({"state": numbers, "layers": layers} | {k: frame[k] for k in ("readout", "error")})
    recorded.pop()

    controls = []
    for axis, order in zip(axes, used):
        control = {
            "name": axis.name,
            "kind": axis.kind,
            "label": axis.label,
            "stops": [{"key": s.key, "text": s.text, "at": s.at} for s in (axis.stops[n] for n in order)],
            "core": [order.index(n) for n in range(axis.core)],
        }
        if axis.name in surfaces:
            control |= {"box": surfaces[axis.name]["box"], "panel": demo.controls[axis.name].panel}
        controls.append(control)
    presets = [
        {
            "name": name,
            "partial": isinstance(values, PartialPreset),
            "stops": [o.index(a.presets[name]) if name in a.presets else None for a, o in zip(axes, used)],
        }
        for name, values in demo.presets.items()
    ]
    index: dict[str, Any] = {"name": demo.name, "size": demo.size, "alt": demo.alt, "crops": demo.crops}
    index |= {"controls": controls, "presets": presets, "frames": recorded, "packs": packs.finish()}
    (folder / "index.bin").write_bytes(_pack(index))
    return {
        "alt": demo.alt,
        "frames": len(recorded),
        "errors": sorted({frame["error"] for frame in recorded} - {""}),
        "points": [len(demo.controls[axis.name].positions) for axis in axes if axis.kind == "point"],
    }


class _Packs:
    """Stores each distinct layer once, in the order of first use."""

    def __init__(self, folder: Path):
        self._folder = folder
        self._places: dict[bytes, tuple[int, int]] = {}
        self._names: list[str] = []
        self._layers: list[str] = []

    def add(self, svg: str) -> tuple[int, int]:
        """The number of the layer's pack, and its place in that pack."""
        digest = sha256(svg.encode()).digest()
        if digest not in self._places:
            if sum(map(len, self._layers)) > PACK:
                self.finish()
            self._places[digest] = len(self._names), len(self._layers)
            self._layers.append(svg)
        return self._places[digest]

    def finish(self) -> list[str]:
        """A pack is named for its content, so a browser's cache can never mix two builds."""
        data = _pack(self._layers)
        self._names.append(f"{sha256(data).hexdigest()[:12]}.bin")
        (self._folder / self._names[-1]).write_bytes(data)
        self._layers = []
        return self._names


def _pack(data: object) -> bytes:
    return gzip.compress(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(), 6, mtime=0)
