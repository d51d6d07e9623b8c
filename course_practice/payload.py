"""What the player is given, as JSON: the kinds that it may ask, and a variant with its texts in HTML."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from . import bank, precision
from .figures import Figure
from .kinds import WITH_FIGURE, Kind
from .markup import to_html
from .variants import Choice, Derivation, Line, Option, Part, Variant, Written

PLAYER = Path(__file__).with_name("player")
CORE = 6  # of the whole course, this many lessons are chosen at first


def catalog(kinds: Sequence[Kind], whole_course: bool) -> dict[str, Any]:
    names: set[str] = set()
    for kind in kinds:
        names.update([kind.lesson, *kind.also])
    titles = bank.titles()
    lessons = []
    for position, name in enumerate(sorted(names)):
        is_chosen = position < CORE or not whole_course
        lessons.append({"name": name, "title": titles.get(name, name), "chosen": is_chosen})
    return {
        "lessons": lessons,
        "kinds": [_kind(kind) for kind in kinds],
        "instruction": precision.USUAL_INSTRUCTION,
    }


def _kind(kind: Kind) -> dict[str, Any]:
    return {
        "name": kind.name,
        "title": kind.title,
        "lesson": kind.lesson,
        "section": kind.section,
        "form": kind.form,
        "minutes": kind.minutes,
        "also": kind.also,
        "figure": kind.form in WITH_FIGURE,
    }


def question(variant: Variant) -> dict[str, Any]:
    return {
        "text": to_html(variant.text),
        "figure": _figure(variant.figure) if variant.figure else None,
        "parts": [_part(part, label) for part, label in zip(variant.parts, variant.part_labels)],
        "working": to_html(variant.working),
        "section": variant.section,
    }


def _figure(figure: Figure) -> dict[str, Any]:
    picture = figure.render()
    return asdict(picture) | {"png": b64encode(picture.png).decode(), "alt": figure.alt}


def _part(part: Part, label: str) -> dict[str, Any]:
    shared = {"label": label, "prompt": to_html(part.prompt, inline=True), "marks": part.marks}
    if isinstance(part, Choice):
        return shared | {"mode": part.mode, "options": [_option(option) for option in part.options]}
    if isinstance(part, Derivation):
        return shared | {"lines": [_line(line) for line in part.lines]}
    if isinstance(part, Written):
        rubric = [to_html(point, inline=True) for point in part.rubric]
        return shared | {"modelAnswer": to_html(part.answer), "rubric": rubric}
    return shared | {
        "instruction": part.instruction,
        "answer": part.answer,
        "answerText": precision.format_answer(part.answer, part.tolerance),
        "tolerance": part.tolerance,
        "slips": [(value, to_html(message, inline=True)) for value, message in part.slips],
    }


def _line(line: Line) -> dict[str, Any]:
    return {
        "reason": to_html(line.reason, inline=True),
        "options": [_option(option) for option in line.options],
        "marks": line.marks,
    }


def _option(option: Option) -> dict[str, Any]:
    return {
        "text": to_html(option.text, inline=True),
        "right": bool(option.right),  # and not NumPy's, which is no JSON
        "why": to_html(option.why, inline=True),
    }
