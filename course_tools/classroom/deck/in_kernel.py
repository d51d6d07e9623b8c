"""What the slides ask of a lesson's kernel, about the demo that was made last. These functions run there.

A move is a `slides.Move` as JSON brings it: its name, and its settings. A preset has no settings.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from traitlets import TraitError

from course_utils.live import Demo, PartialPreset, View, position_at, position_trait, running_demos

from . import settings

MOST_PICTURES = 90  # of one sweep, which lasts three seconds

Moves = list[tuple[str, list[str]]]
Values = dict[str, Any]  # by the name of the control


def buttons() -> list[str]:
    """Reset, and the presets."""
    demos = running_demos()
    return ["Reset", *demos[-1].presets] if demos else []


def refusal(moves: Moves) -> str:
    """Why these moves cannot be made; empty if they can."""
    if not running_demos():
        return "Its cell makes no @demo."
    try:
        pictures(running_demos()[-1], moves)
    except (ValueError, TypeError, TraitError) as fault:
        return str(fault)
    return ""


def pictures(demo: Demo, moves: Moves) -> list[Values]:
    """The value of every control in each picture of the last move. Only a sweep has several.

    The demo must stand as it opens, and does not move.
    """
    opening = demo.values
    shown = [opening]
    for name, words in moves:
        values = shown[-1]
        if words:
            shown = [values | stop for stop in _stops(demo, words, values)]
        elif name == "Reset":
            shown = [opening]
        elif name not in demo.presets:
            raise ValueError(f"The demo has no preset called “{name}”.")
        elif isinstance(demo.presets[name], PartialPreset):
            shown = [values | dict(demo.presets[name])]
        else:
            shown = [opening | dict(demo.presets[name])]
    return shown


def stills(moves: Moves) -> list[dict[str, str]]:
    """The picture after these moves, or a sweep's first and last. Each has its SVG and its texts."""
    demo = running_demos()[-1]
    opening = demo.values
    shown = pictures(demo, moves)
    ends = [shown[0], shown[-1]] if len(shown) > 1 else shown
    found = []
    with TemporaryDirectory() as folder:
        file = Path(folder, "still.svg")
        for values in ends:
            demo.set(**values)
            demo.save(file)
            svg = file.read_text(encoding="utf-8")
            found.append({"svg": svg, "alt": demo.alt, "readout": demo.readout, "caption": demo.caption})
    demo.set(**opening)
    return found


def scripts(moves_by_slide: dict[str, Moves]) -> dict[str, dict[str, Any]]:
    """For each slide, the script of the moves that can be made, and the refusal of its own if that cannot."""
    found = {}
    for slide, moves in moves_by_slide.items():
        possible = [move for move in moves if not refusal([move])]
        found[slide] = {"script": script(possible), "refusal": refusal(moves[-1:])}
    return found


def script(moves: Moves) -> list[dict[str, Any]]:
    """The moves as demos.js takes them: each as a button's name, or as positions for each of its pictures."""
    entries = []
    for number, (name, words) in enumerate(moves):
        for_page: list[str] | list[Values] = [name]
        if words:
            demo = running_demos()[-1]
            before = pictures(demo, moves[:number])[-1]
            for_page = [_positions(demo, stop) for stop in _stops(demo, words, before)]
        entries.append({"name": name, "moves": for_page})
    return entries


def _stops(demo: Demo, words: list[str], values: Values) -> list[Values]:
    """The controls that these settings name, in each picture. `values` is where the demo stands before."""
    changes = settings.read(words, demo.controls, values)
    for name in changes:
        control = demo.controls[name]
        if not position_trait(control) and not isinstance(control, View):
            raise ValueError(f"{name} is no slider, menu or checkbox, so a plan moves it only by a preset.")
    if not settings.is_sweep(words):
        changes = {name: [value] for name, value in changes.items()}  # a sweep of one picture
    elif not any(isinstance(value, list) for value in changes.values()):
        raise ValueError("Only a slider, a menu or an angle can be swept.")
    stops = demo.sweep(**changes)
    kept = np.linspace(0, len(stops) - 1, min(len(stops), MOST_PICTURES)).round().astype(int)
    return [{name: stops[i][name] for name in changes} for i in kept]


def _positions(demo: Demo, values: Values) -> Values:
    return {name: position_at(demo.controls[name], value) for name, value in values.items()}
