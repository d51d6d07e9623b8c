"""The practice panel in a notebook."""

import secrets
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
from IPython.display import display
from traitlets import Dict, Unicode

from course_utils.live import bundle, draw_lock

from . import bank, payload, record
from .kinds import Kind
from .variants import Choice

# A saved widget cannot come back to life, and JupyterLab puts "model not found" in its place.
_HIDE_STALE = """<style>
.jp-OutputArea:has(.practice-sample) .jp-OutputArea-output.lm-Panel:not(:has(*)) { display: none }
</style>"""


def practice(*lessons: int | str, questions: str | Path | None = None) -> None:
    """Show a panel that asks questions with new numbers each time, and marks the answers.

    Parameters
    ----------
    *lessons : each a number, or the start of a name, such as "appendix". With none, the whole course.
        With several, the student chooses among them, and can sit a mock exam.
    questions : the path of a .py file with kinds of question of your own.
    """
    kinds = bank.kinds(lessons, bank.private(questions) if questions else ())
    if not kinds:
        raise ValueError("Every question of these lessons needs another lesson too. Name that one as well.")
    channel = Channel(kinds, Path.cwd() / record.NAME)
    player = Player(catalog=payload.catalog(kinds, not lessons), channel=channel.model_id)
    view = {"model_id": player.model_id, "version_major": 2, "version_minor": 0}
    display({"application/vnd.jupyter.widget-view+json": view}, raw=True)
    display({"text/html": _HIDE_STALE}, raw=True)
    asked = {"lessons": [str(lesson) for lesson in lessons], "questions": questions and str(questions)}
    display({"text/markdown": sample(kinds)}, metadata={"practice": asked}, raw=True)  # for the web book


def sample(kinds: list[Kind]) -> str:
    """One question that never changes, for a page with no kernel."""
    variants = (kind.draw(0) for kind in kinds)
    variant = next((variant for variant in variants if not variant.figure), None)
    lines = [
        '<span class="practice-sample"></span>*When this cell is run, it asks questions and marks them.*'
    ]
    if variant:
        lines.append(f"**Sample question.** {variant.text}")
        for letter, part in zip("abcdefghijklmnopqrstuvwxyz", variant.parts):
            lines.append(f"({letter}) {part.prompt}" if len(variant.parts) > 1 else part.prompt)
            if isinstance(part, Choice):
                lines.append("\n".join(f"- {option.text}" for option in part.options))
    return "\n\n".join(lines)


class Channel(widgets.Widget):
    """Answers the player. It is a plain widget, since anywidget drops messages after a slow start."""

    def __init__(self, kinds: list[Kind], path: Path):
        super().__init__()
        self.kinds, self.path = {kind.name: kind for kind in kinds}, path
        self.on_msg(lambda _, request, buffers: self.send(self.reply(request)))

    def reply(self, request: dict[str, Any]) -> dict[str, Any]:
        result: object = None
        try:
            if "variant" in request:
                with draw_lock:
                    result = payload.question(self.kinds[request["variant"]].draw(secrets.randbits(64)))
            elif "append" in request:
                record.append(self.path, request["append"])
            else:
                result = record.read(self.path)
        except (
            Exception
        ) as error:  # of the disk, or of an instructor's kind: a callback has no cell to show it
            return {"id": request["id"], "error": f"{type(error).__name__}: {error}"}
        return {"id": request["id"], "result": result}


class Player(anywidget.AnyWidget):
    _esm = bundle(payload.PLAYER / "notebook.js")
    _css = (payload.PLAYER / "practice.css").read_text(encoding="utf-8")

    catalog: Dict = Dict().tag(sync=True)
    channel = Unicode().tag(sync=True)  # a model id
    record = Unicode(record.NAME).tag(sync=True)
