"""What the items of a plan's lists mean: a preset, a sweep, a slide to skip, or the answer to a question."""

import re
import shlex
from dataclasses import dataclass, replace

from . import settings
from .outline import Item, Question
from .slides import Move, Slide

_SKIP = re.compile(r"skip\s*:\s*(?P<words>.*)", re.IGNORECASE)
_SETTINGS = re.compile(r"""(?:\w+=(?:"[^"]*"|[^\s"])+\s*)+""")  # as in: lam=1..10 data="two rings"


@dataclass(frozen=True)
class Show:
    """A slide of the demo, after this move."""

    move: Move
    note: str


@dataclass(frozen=True)
class Answer:
    """The section's question comes back here, with its reply."""

    note: str


@dataclass(frozen=True)
class Skip:
    words: str


Step = Question | Show | Answer | Skip


def read(items: list[Question | Item], section: list[Slide]) -> list[Step]:
    steps: list[Step] = []
    for item in items:
        if isinstance(item, Question):
            steps.append(item)
            continue
        step = _meaning(item, section)
        above = steps[-1] if steps else None
        if isinstance(above, Show | Answer) and _is_note(item, step, section):
            steps[-1] = replace(above, note=f"{above.note}\n- {item.name}\n{item.note}".rstrip())
        else:
            steps.append(step)
    return steps


def is_mentioned(move: Move, slide: Slide) -> bool:
    """Whether the code of the slide's demo names this preset, or the controls of these settings."""
    if not slide.is_demo:
        return False
    code = slide.cells[-1].source
    if not move.settings:
        return f'"{move.name}"' in code or f"'{move.name}'" in code
    controls = [setting.partition("=")[0] for setting in move.settings]
    return all(_has_control(code, control) for control in controls)


def _has_control(code: str, name: str) -> bool:
    if settings.names_a_view(name):
        return "Panel3D" in code
    return bool(re.search(rf"\b{name}\s*=", code))


def _meaning(item: Item, section: list[Slide]) -> Step:
    """A name that one of the section's demos has is always its preset."""
    preset = Show(Move(item.name), item.note)
    if _is_known(preset.move, section):
        return preset
    skip = _SKIP.match(item.name)
    if skip:
        return Skip(skip["words"] or item.note)  # after **skip:** the words are a note
    if item.name.casefold() == "answer":
        return Answer(item.note)
    typed = _SETTINGS.match(item.name)
    if typed:
        move = Move(typed[0].strip(), tuple(_split(typed[0])))
        return Show(move, f"{item.name[typed.end() :]}\n{item.note}")
    return preset


def _split(typed: str) -> list[str]:
    """At the spaces outside double quotation marks. An apostrophe or a backslash is only itself."""
    words = shlex.shlex(typed, posix=True)
    words.whitespace_split = True
    words.quotes = '"'
    words.escape = words.commenters = ""
    return list(words)


def _is_known(move: Move, section: list[Slide]) -> bool:
    return move.name == "Reset" or any(is_mentioned(move, slide) for slide in section)


def _is_note(item: Item, step: Step, section: list[Slide]) -> bool:
    """A plain item that is indented under a step is more of its note, unless it is a preset or a sweep."""
    if not item.may_be_note:
        return False
    if not isinstance(step, Show):
        return True
    if step.move.settings:
        return not step.move.is_sweep
    return not _is_known(step.move, section)
