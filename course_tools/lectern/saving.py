"""Save the running demos as files. `figures` calls these functions in the lesson's kernel."""

import re
from pathlib import Path

from course_utils.live import Demo, running_demos

from ..classroom.deck import settings

_WORD_OR_NUMBER = re.compile(r"\w+(?:\.\d+)?")


def save_one(path: str, name: str, preset: str | None, words: list[str]) -> None:
    """Each word is a setting, such as degree=9."""
    demo = _demos_called(name)[-1]
    if preset:
        demo.preset(preset)
    values = settings.read(words, demo.controls, demo.values)
    if path.lower().endswith(".gif"):
        demo.animate(path, **values)
    else:
        demo.save(path, **values)


def save_presets(folder: str, name: str, prefix: str, file_format: str) -> None:
    """A file for each demo as it opens, and one for each of its presets."""
    taken: set[str] = set()
    for demo in _demos_called(name):
        for preset in ["", *demo.presets]:
            demo.reset()
            if preset:
                demo.preset(preset)
            words = _WORD_OR_NUMBER.findall(f"{demo.name} {preset}")
            stem = "-".join([prefix, *words])
            while stem.lower() in taken:  # as for "b > 0" and "b < 0"
                stem += "_"
            taken.add(stem.lower())
            demo.save(Path(folder, f"{stem}.{file_format}"))


def _demos_called(name: str) -> list[Demo]:
    """All of them, if the name is empty."""
    demos = running_demos()
    if not demos:
        raise ValueError("It has no demo.")
    if not name:
        return demos
    names = [demo.name for demo in demos]
    if name not in names:
        raise ValueError(f"There is no demo called {name!r}; there are {', '.join(names)}.")
    return [demo for demo in demos if demo.name == name]
