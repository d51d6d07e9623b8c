"""A lecture as one HTML page: live, with a server that runs its lessons, or standing alone with stills."""

import html
import json
import sys
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from course_practice import markup
from course_utils.live import bundle

from ...notebooks import parts, pictures, typesetting
from .. import printing
from . import derivations, named_files
from .slides import Lecture, Move, Slide

Stills = dict[tuple[Path | None, str, tuple[Move, ...]], list[NotebookNode]]  # by lesson, cell and moves

_HERE = Path(__file__).parent
DEMO_STYLE = (_HERE / "on_slide.css").read_text(encoding="utf-8")  # for the page that a demo is in
_NO_STILL = "<p>This picture needs a running notebook.</p>"
_NOTES_BUTTON = """<button id="notes" title="The speaker's notes, in a window of their own">Notes</button>"""
_BAR = """<p id="alert" role="alert"></p>
<nav aria-label="Slides">
<span id="status" role="status"></span>
<button id="previous" aria-label="Previous slide">‹</button>
<button id="counter" title="Overview (O)" aria-pressed="false"></button>
<button id="next" aria-label="Next slide">›</button>
{buttons}
<button id="fullscreen">Full screen</button>
</nav>"""


@dataclass(frozen=True)
class _Texts:
    """The HTML of one slide."""

    content: str
    notes: str  # the plan's, which are the lecturer's own
    instructions: str  # the lesson's, for its reader


class _Typesetter(markup.Page):
    """Keeps the links to files, which a printed page turns into plain text."""

    def html(self, text: str, attachments: dict[str, Any] | None = None) -> BeautifulSoup:
        tree = BeautifulSoup(text, "html.parser")
        _rename_in_links(tree, "href", "data-href")
        tree = super().html(str(tree), attachments)
        _rename_in_links(tree, "data-href", "href")
        return tree


def _rename_in_links(tree: BeautifulSoup, old: str, new: str) -> None:
    for link in tree.select(f"a[{old}]"):
        link[new] = link.attrs.pop(old)


def render(
    lecture: Lecture,
    stills: Stills | None = None,
    theme: str = "light",
    address: named_files.Address = named_files.embedded,
) -> str:
    """With no `stills`, the page is live: it runs the lessons, and until then shows their saved outputs.

    `address` says where the browser finds a file that a slide names.
    """
    live = list(lecture.live()) if stills is None else []
    steps = {}
    for number, slide in enumerate(lecture.slides):
        if slide.code and slide.lesson in live:
            steps[number] = {"lesson": live.index(slide.lesson), "cell": slide.code.id}
    names = json.dumps([parts.title(lecture.notebooks[lesson]) or lesson.name for lesson in live])
    body = [
        f'<main data-lessons="{html.escape(names)}" data-theme="{html.escape(theme)}">',
        sections(lecture, stills, address, steps),
        "</main>",
        bar(_NOTES_BUTTON),
        f'<template id="notes-style"><style>{_style("notes.css")}</style></template>',
        f"<script>\n{bundle(_HERE / 'lessons.js')}</script>",
    ]
    return printing.document(lecture.title, _style("deck.css"), "lecture", "\n".join(body))


def bar(buttons: str) -> str:
    """The place for faults, and the deck's buttons with those of its host."""
    return _BAR.format(buttons=buttons)


def sections(
    lecture: Lecture, stills: Stills | None, address: named_files.Address, steps: dict[int, dict[str, Any]]
) -> str:
    """The slides. `steps` has what the deck's host needs to know of each live one, by its place."""
    typeset = {lesson: _typeset(lecture, lesson) for lesson in lecture.notebooks}
    found = []
    for number, slide in enumerate(lecture.slides):
        if slide.lesson:
            folder = slide.lesson.parent
            content = _content(slide, typeset[slide.lesson], stills)
            instructions = "".join(typeset[slide.lesson][cell.id] for cell in slide.instructions)
        else:
            folder = lecture.folder
            content = f'<div class="words">{slide.cells[0].source}</div>'
            instructions = ""
        if slide.has("title") and lecture.class_title:
            content = f'<div class="words class-title">{html.escape(lecture.class_title)}</div>\n{content}'
        texts = _Texts(
            named_files.with_addresses(content, folder, address),
            named_files.with_addresses("".join(slide.notes), lecture.folder, address),
            named_files.with_addresses(instructions, folder, address),
        )
        found.append(_section(number + 1, slide, texts, steps.get(number)))
    return "\n".join(found)


def _style(name: str) -> str:
    return markup.STYLE + (_HERE / name).read_text(encoding="utf-8")


def _typeset(lecture: Lecture, lesson: Path) -> dict[str, str]:
    """The HTML of the lesson's Markdown cells, by id. Hidden ones count, since they may define a macro."""
    cells = {cell.id: cell for cell in lecture.notebooks[lesson].cells}
    for slide in lecture.slides:
        if slide.lesson == lesson:
            cells.update({cell.id: cell for cell in slide.cells})  # the opening is shorter on its slide
    typesetter = _Typesetter(lesson.parent)
    texts = {}
    for cell in cells.values():
        if cell.cell_type == "markdown":
            texts[cell.id] = str(typesetter.markdown(cell.source, cell.get("attachments")))
    for fault in typesetter.faults:
        print(f"{lesson.name}: {fault}", file=sys.stderr)
    return texts


def _content(slide: Slide, texts: dict[str, str], stills: Stills | None) -> str:
    pieces = []
    for cell in slide.cells[len(slide.instructions) :]:
        if cell.cell_type == "markdown":
            text = texts[cell.id]
            if parts.has_tag(cell, "derivation"):
                text = derivations.in_lines(text)
            pieces.append(f'<div class="words">{text}</div>')
            continue
        outputs = cell.outputs if stills is None else stills[slide.lesson, cell.id, slide.moves]
        shown = "".join(_output(output) for output in outputs)
        pieces.append(f'<div class="outputs">{shown or _NO_STILL}</div>')
    return "\n".join(pieces)


def _output(output: NotebookNode) -> str:
    picture = pictures.of_output(output)
    if picture:
        png, alt = picture
        return f'<img src="data:image/png;base64,{b64encode(png).decode()}" alt="{html.escape(alt)}">'
    data = output.get("data", {})
    if typesetting.needs_kernel(data) or output.get("name") == "stderr":
        return ""
    if "text/html" in data:
        return data["text/html"]
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return str(_Typesetter().markdown(data[kind]))
    if "image/svg+xml" in data:
        return data["image/svg+xml"]
    text = data.get("text/plain") or output.get("text", "")
    return f"<pre>{html.escape(text)}</pre>"


def _section(number: int, slide: Slide, texts: _Texts, step: dict[str, Any] | None) -> str:
    classes = _kind(slide) + (" repeat" if slide.is_repeat else "")
    data: dict[str, str] = {}
    if slide.has("question"):
        data["reply"] = slide.reply
    if slide.moves:
        data["move"] = slide.moves[-1].name
    if step:
        data["live"] = json.dumps(step)
    attributes = "".join(f' data-{name}="{html.escape(value)}"' for name, value in data.items())
    return (
        f'<section class="{classes}"{attributes}><header data-number="{number}">{_header(slide)}</header>\n'
        f'<div class="content">{texts.content}</div>\n'
        f'<template class="notes">{texts.notes}</template>'
        f'<template class="instructions">{texts.instructions}</template></section>'
    )


def _kind(slide: Slide) -> str:
    for tag in ("title", "question", "derivation", "own"):
        if slide.has(tag) and not slide.code:
            return tag
    return "picture" if slide.code else "text"


def _header(slide: Slide) -> str:
    header = ""
    if slide.section and not slide.has("question"):  # a section's heading often answers its question
        header += str(markup.Page().markdown(f"## {slide.section}"))
    if slide.moves and slide.moves[-1].is_preset:
        header += f"<small>{html.escape(slide.moves[-1].name)}</small>"
    return header
