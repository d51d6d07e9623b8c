"""The practice panel in a notebook."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
from IPython.display import display
from traitlets import Dict, Unicode

from course_utils.live import bundle, draw_lock

from . import bank, payload, storage, topics
from .kinds import Kind
from .markup import STYLE, as_phrase
from .variants import Choice, Variant

# A saved widget cannot come back to life, and JupyterLab puts "model not found" in its place.
_HIDE_STALE = """<style>
.jp-OutputArea:has(.practice-sample) .jp-OutputArea-output.lm-Panel:not(:has(*)) { display: none }
</style>"""

_STORAGE_ACTIONS: dict[str, Callable[..., object]] = {
    "read_record": storage.read_record,
    "append_to_record": storage.append_to_record,
    "read_exam": storage.read_exam,
    "start_exam": storage.start_exam,
    "set_exam_entry": storage.set_exam_entry,
}


def practice(*lessons: int | str, questions: str | Path | None = None) -> None:
    """Show a panel that asks questions with new numbers each time, and marks the answers.

    Parameters
    ----------
    *lessons : each a number, the start of a name, such as "appendix", or the name of one kind of question,
        such as "05_max_margin/support_vectors". With none, the whole course, or in a release for a class,
        its lessons. With several lessons, the student chooses among them, and can sit a mock exam.
    questions : the path of a .py file with kinds of question of your own.
    """
    own_kinds = bank.private(questions) if questions else []
    kinds = topics.read(Path.cwd()).for_practice(lessons, own_kinds)
    if kinds:
        _show_player(kinds, whole_course=not lessons)
    # The web book makes its own panel from this call's arguments.
    arguments = {
        "lessons": [str(lesson) for lesson in lessons],
        "questions": str(questions) if questions else None,
    }
    display({"text/markdown": sample(kinds)}, metadata={"practice": arguments}, raw=True)


def _show_player(kinds: list[Kind], whole_course: bool) -> None:
    channel = Channel(kinds, Path.cwd())
    player = Player(catalog=payload.catalog(kinds, whole_course), channel=channel.model_id)
    view = {"model_id": player.model_id, "version_major": 2, "version_minor": 0}
    display({"application/vnd.jupyter.widget-view+json": view}, raw=True)
    display({"text/html": _HIDE_STALE}, raw=True)


def sample(kinds: list[Kind]) -> str:
    """One question that never changes, for a page with no kernel."""
    if not kinds:
        return "*None of these questions is part of this class.*"
    paragraphs = [
        '<span class="practice-sample"></span>*When this cell is run, it asks questions and marks them.*'
    ]
    for kind in kinds:
        variant = kind.draw(0)
        if not variant.figure:
            paragraphs += _paragraphs(variant)
            break
    return "\n\n".join(paragraphs)


def _paragraphs(variant: Variant) -> list[str]:
    paragraphs = [f"**Sample question.** {variant.text}"]
    for label, part in zip(variant.part_labels, variant.parts):
        paragraphs.append(as_phrase(label + part.prompt))
        if isinstance(part, Choice):
            paragraphs.append("\n".join(f"- {as_phrase(option.text)}" for option in part.options))
    return paragraphs


class Channel(widgets.Widget):
    """Answers player/notebook.js. It is a plain widget, since anywidget drops messages after a slow start."""

    def __init__(self, kinds: list[Kind], folder: Path):
        super().__init__()
        self.kinds = {kind.name: kind for kind in kinds}
        self.folder = folder
        self.on_msg(self._reply)

    def _reply(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        try:
            reply = {"result": self._carry_out(request["action"], request["arguments"])}
        except Exception as error:  # of the disk or of an instructor's kind. No cell could show it.
            reply = {"error": f"{type(error).__name__}: {error}"}
        self.send({"id": request["id"], **reply})

    def _carry_out(self, action: str, arguments: list[Any]) -> object:
        if action == "draw_variant":
            return self._draw_variant(*arguments)
        return _STORAGE_ACTIONS[action](self.folder, *arguments)

    def _draw_variant(self, kind_name: str) -> dict[str, Any]:
        with draw_lock:
            return payload.question(self.kinds[kind_name].draw(secrets.randbits(64)))


class Player(anywidget.AnyWidget):
    _esm = bundle(payload.PLAYER / "notebook.js")
    _css = STYLE + (payload.PLAYER / "practice.css").read_text(encoding="utf-8")

    catalog: Dict = Dict().tag(sync=True)
    channel = Unicode().tag(sync=True)  # a model id
    record_file = Unicode(storage.RECORD_FILE).tag(sync=True)
