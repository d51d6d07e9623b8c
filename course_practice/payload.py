"""What the player is given, as JSON: the kinds that it may ask, and a variant with its texts in HTML."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from . import bank
from .kinds import WITH_FIGURE, Kind
from .markup import to_html
from .variants import Choice, Number, Variant

PLAYER = Path(__file__).with_name("player")
CORE = 6  # of the whole course, this many lessons are chosen at first


def catalog(kinds: Sequence[Kind], whole_course: bool) -> dict[str, Any]:
    titles = bank.titles()
    names = sorted({name for kind in kinds for name in (kind.lesson, *kind.also)})
    fields = ("name", "title", "lesson", "section", "form", "minutes", "also")
    return {
        "lessons": [
            {"name": name, "title": titles.get(name, name), "chosen": i < CORE or not whole_course}
            for i, name in enumerate(names)
        ],
        "kinds": [
            {key: getattr(k, key) for key in fields} | {"figure": k.form in WITH_FIGURE} for k in kinds
        ],
    }


def question(variant: Variant) -> dict[str, Any]:
    shown: dict[str, Any] = {"text": to_html(variant.text), "working": to_html(variant.working)}
    if variant.figure:
        picture = variant.figure.render()
        shown["figure"] = asdict(picture) | {
            "png": b64encode(picture.png).decode(),
            "alt": variant.figure.alt,
        }
    return shown | {"parts": [_part(part) for part in variant.parts]}


def _part(part: Number | Choice) -> dict[str, Any]:
    def html(text: str) -> str:
        return to_html(text, inline=True)

    shown = asdict(part) | {"prompt": html(part.prompt)}
    if isinstance(part, Number):
        return shown | {"slips": [(value, html(message)) for value, message in part.slips]}
    options = [{"text": html(o.text), "right": bool(o.right), "why": html(o.why)} for o in part.options]
    return shown | {"options": options}
