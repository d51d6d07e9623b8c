"""Save a lesson's demos as files, with no notebook open: one picture, a sweep, or every preset."""

import re
from argparse import ArgumentParser, Namespace
from ast import literal_eval
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets as widgets
import numpy as np
from nbformat.v4 import new_code_cell
from tqdm import tqdm

from course_utils.live import Demo, options, running_demos

from .. import files
from ..classroom import lessons
from ..errors import CourseError
from ..notebooks import reading, running

KINDS = ["pdf", "png", "svg", "gif"]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "target", type=Path, metavar="FILE|DIR", help="a .pdf, .png, .svg or .gif; or a folder"
    )
    parser.add_argument("lesson", metavar="LESSON", help="a number, 'appendix', or a notebook's path")
    parser.add_argument(
        "words", nargs="*", metavar="DEMO NAME=VALUE", help="degree=9; for a GIF, degree=0..11"
    )
    parser.add_argument("--preset", help="the preset that a FILE starts from")
    parser.add_argument("--format", choices=["pdf", "png", "svg"], help="of the files in DIR; png by default")


def run(arguments: Namespace) -> None:
    lesson = lessons.find(arguments.lesson)
    figures(arguments.target.expanduser(), lesson, arguments.words, arguments.preset, arguments.format)


def figures(target: Path, lesson: Path, words: list[str], preset: str | None, kind: str | None) -> None:
    """`words` is a demo's name, and settings such as degree=9. `target` is a file of KINDS, or a folder."""
    name, *settings = words or [""]
    suffix = target.suffix[1:].lower()
    is_file = suffix in KINDS
    if "=" in name or (not name and (is_file or preset)):
        raise CourseError("Name a demo after the lesson, as in: figures fit.pdf 2 overfit degree=9")
    if wrong := [setting for setting in settings if "=" not in setting]:
        raise CourseError(
            f"{wrong[0]!r} is not a setting. After one demo's name, write for example degree=9."
        )
    if is_file and kind not in (None, suffix):
        raise CourseError(f"{target.name} cannot hold --format {kind}.")
    if not is_file and (settings or preset or (target.suffix[1:].isalpha() and not target.is_dir())):
        raise CourseError(f"For one picture, give a file whose name ends in .{', .'.join(KINDS)}.")

    notebook = reading.read(lesson)
    makers = [
        i
        for i, cell in enumerate(notebook.cells)
        if re.search(rf"(?ms)^@demo.*^def {re.escape(name)}\(", cell.source)
    ]
    if makers:  # nothing after the demo need run
        del notebook.cells[makers[-1] + 1 :]
    with TemporaryDirectory() as folder, tqdm(notebook.cells, "Running", unit="cell", delay=2) as progress:
        if is_file:
            call = f"save_one{str(Path(folder, target.name)), name, preset, settings!r}"
        else:
            call = f"save_presets{folder, name, lesson.stem, kind or 'png'!r}"
        notebook.cells.append(
            new_code_cell(f"# Save\nimport course_tools.lectern.figures\ncourse_tools.lectern.figures.{call}")
        )
        try:
            running.run(notebook, lesson.parent, lambda cell, ask: progress.update())
        except running.RunError as error:
            refusals = [output.evalue for output in notebook.cells[-1].outputs if "evalue" in output]
            raise CourseError(f"{lesson.name}: {refusals[0] if refusals else error}") from None
        for made in sorted(Path(folder).iterdir()):
            path = target if is_file else target / made.name
            files.write(path, made.read_bytes())
            progress.write(f"Wrote {path}")


# The rest runs in the lesson's kernel.


def save_one(path: str, name: str, preset: str | None, settings: list[str]) -> None:
    demo = _demos(name)[-1]
    if preset:
        demo.preset(preset)
    pairs = [setting.split("=", 1) for setting in settings]
    values = {key: _read(text, demo.controls.get(key)) for key, text in pairs}
    (demo.animate if path.lower().endswith(".gif") else demo.save)(path, **values)


def save_presets(folder: str, name: str, prefix: str, kind: str) -> None:
    taken: set[str] = set()
    for demo in _demos(name):
        for preset in [None, *demo.presets]:
            demo.reset()
            if preset is not None:
                demo.preset(preset)
            stem = "-".join([prefix, *re.findall(r"\w+(?:\.\d+)?", f"{demo.name} {preset or ''}")])
            while stem.lower() in taken:  # as for "b > 0" and "b < 0"
                stem += "_"
            taken.add(stem.lower())
            demo.save(Path(folder, f"{stem}.{kind}"))


def _demos(name: str) -> list[Demo]:
    """Those with this name, or all if it is empty."""
    if found := [demo for demo in running_demos() if name in ("", demo.name)]:
        return found
    names = ", ".join(demo.name for demo in running_demos())
    raise ValueError(f"There is no demo called {name!r}; there are {names}." if names else "It has no demo.")


def _read(text: str, control: Any) -> Any:
    """A value as it is typed on the command line: an option's label, a Python literal, 1,3,9 or 0..11."""
    labeled = dict(options(control)) if hasattr(control, "index") else {}
    if text in labeled:
        return labeled[text]
    if ".." in text and (stops := _stops(control)):
        first, last = (_read(end, control) for end in text.split("..", 1))
        if labeled:
            if first not in stops or last not in stops:
                raise ValueError(f"Both ends of {text} must be among {', '.join(labeled)}.")
            start, end = stops.index(first), stops.index(last)
            return stops[start : end + 1] if start <= end else stops[end : start + 1][::-1]
        if not all(isinstance(end, int | float) for end in (first, last)):
            raise ValueError(f"Both ends of {text} must be numbers.")
        low, high = sorted([first, last])
        between = [s for s in stops if low < s < high and not np.isclose(s, [low, high], atol=0).any()]
        return [first, *sorted(between, reverse=first > last), last]
    if labeled and "," in text:
        return [_read(part, control) for part in text.split(",")]
    with suppress(ValueError, SyntaxError):
        return literal_eval(text)
    return {"on": True, "off": False}.get(text, text)


def _stops(control: Any) -> list[Any]:
    if hasattr(control, "index"):
        return [value for _, value in options(control)]
    if not hasattr(control, "max"):
        return []
    places = np.arange(control.min, control.max, control.step).round(12)
    return (control.base**places if isinstance(control, widgets.FloatLogSlider) else places).tolist()
