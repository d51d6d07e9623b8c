"""The same variants as a file for Moodle and as one for Canvas."""

from pathlib import Path

from course_practice import Kind

from .canvas import canvas
from .drawing import write_all
from .moodle import moodle


def quiz(folder: Path, kinds: list[Kind], count: int, seed: int, title: str) -> None:
    drawn = {kind: kind.variants(count, seed) for kind in kinds}
    write_all(
        folder, {"moodle.xml": moodle(drawn, title, seed), "canvas.zip": canvas(drawn, title)}, "moodle.xml"
    )
    for kind, variants in drawn.items():
        if len(variants) < count:
            print(f"{kind.title!r} has only {len(variants)} variant(s).")
    print(
        f"Wrote moodle.xml and canvas.zip to {folder}: {len(kinds)} kinds of question, about "
        f"{sum(kind.minutes for kind in kinds)} minutes. The seed is at the top of moodle.xml."
    )
