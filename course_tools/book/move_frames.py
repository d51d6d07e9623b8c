"""Draw what a plan's moves make of a demo. This runs in the lesson's kernel, after frames.py.

A plan may stop anywhere, and a sweep has too many stops to combine with those of the other controls. So its
pictures are kept apart from the demo's grid, and each says which state of the grid is the nearest.
"""

import gzip
import json
from math import dist
from pathlib import Path
from typing import Any

from course_utils.live import Demo, View, index_among, running_demos

from ..classroom.deck import in_kernel
from . import frames, grid, stops
from .grid import Axis
from .stops import Stop


def opens_as_recorded(demo_folder: str) -> bool:
    """A demo whose data are drawn with no seed does not, so its grid belongs to another run."""
    index = json.loads(gzip.decompress(Path(demo_folder, "index.bin").read_bytes()))
    demo = running_demos()[-1]
    demo.set()  # the grid's first frame was drawn again too, which changes a 3-D panel's unseen background
    return bool(index["layers"] == demo.frame()["layers"])


def write(
    moves_by_folder: dict[str, in_kernel.Moves], budget: int, settings: dict[str, Any]
) -> dict[str, dict[str, Any]]:
    """Write the pictures of the demo that was made last. Returns what each folder holds, or why nothing."""
    demo = running_demos()[-1]
    axes = grid.choose(demo, budget, settings)
    found: dict[str, dict[str, Any]] = {}
    for folder, moves in moves_by_folder.items():
        Path(folder).mkdir(parents=True, exist_ok=True)
        if in_kernel.refusal(moves):
            found[folder] = {"refusal": in_kernel.refusal(moves[-1:]), "buttons": in_kernel.buttons()}
        else:
            pictures = _write_pictures(demo, axes, moves, Path(folder))
            found[folder] = {"pictures": pictures, "stills": _write_stills(moves, Path(folder))}
    return found


def _write_pictures(demo: Demo, axes: list[Axis], moves: in_kernel.Moves, folder: Path) -> list[Any]:
    """Returns each one's file, and its number there. The last is alone, since a reload needs no other."""
    opening = demo.values
    first = demo.frame()
    *on_the_way, last = in_kernel.pictures(demo, moves)
    size = max(frames.frames_per_tile(first), 1)
    tiles = [on_the_way[start : start + size] for start in range(0, len(on_the_way), size)]
    places = []
    for pictures in [*tiles, [last]]:
        by_number = {str(number): values for number, values in enumerate(pictures)}
        tile = frames.draw_tile(demo, by_number, first["layers"])
        tile["standings"] = [_standing(demo, axes, values) for values in pictures]
        name = frames.save(folder, frames.pack(tile), ".bin")
        places += [(name, number) for number in range(len(pictures))]
    demo.set(**opening)
    return places


def _write_stills(moves: in_kernel.Moves, folder: Path) -> list[dict[str, str]]:
    """For the overview and for print."""
    stills = in_kernel.stills(moves)
    for still in stills:
        still["file"] = frames.save(folder, still.pop("svg").encode(), ".svg")
    return stills


def _standing(demo: Demo, axes: list[Axis], values: dict[str, Any]) -> dict[str, Any]:
    """The nearest `state` of the grid. `texts` has the value of each control that is between its stops."""
    state = []
    texts = {}
    for axis in axes:
        value = values[axis.name]
        if axis.kind == "point":  # only a preset moves points, and the grid has every preset
            state.append(index_among([stop.value for stop in axis.stops], value) or 0)
            continue
        exact = _stop_at(demo.controls[axis.name], value)
        distances = [(stop.key != exact.key, dist(stop.at, exact.at)) for stop in axis.stops]
        nearest = distances.index(min(distances))
        state.append(nearest)
        if axis.stops[nearest].key != exact.key:
            texts[axis.name] = exact.text
    return {"state": state, "texts": texts}


def _stop_at(control: Any, value: Any) -> Stop:
    if isinstance(control, View):
        return stops.view_stop(value)
    if grid.is_number_slider(control):
        return stops.slider_stop(control, value)
    return stops.of_choice(control, [value]).given[0]
