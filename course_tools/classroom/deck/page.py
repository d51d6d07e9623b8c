"""A lecture as one HTML page. By itself it shows stills; the server adds where its lessons run."""

import html
import json
from base64 import b64encode
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from course_practice import markup

from ...notebooks import parts, pictures, typesetting
from .. import printing
from .slides import Lecture, Slide

Stills = Mapping[tuple[Path | None, str, tuple[str, ...]], list[NotebookNode]]  # by lesson, cell and presets
_NO_STILL = "<p>This picture needs a running notebook.</p>"
_BAR = """<nav aria-label="Slides">
<span id="status" role="status"></span>
<button id="previous" aria-label="Previous slide">‹</button>
<button id="counter" title="Overview (O)" aria-pressed="false"></button>
<button id="next" aria-label="Next slide">›</button>
<button id="notes" title="The speaker's notes, in a window of their own">Notes</button>
<button id="fullscreen">Full screen</button>
</nav>"""


def render(lecture: Lecture, stills: Stills | None = None, theme: str = "light") -> str:
    """With no `stills`, the page is live: it runs the lessons, and until then shows their saved outputs."""
    live = list(lecture.live()) if stills is None else []
    cells: dict[tuple[Path | None, str], NotebookNode] = {}
    for path, notebook in lecture.notebooks.items():
        typesetting.typeset(copy := deepcopy(notebook), path, neighbors=set())
        cells |= {(path, cell.id): cell for cell in copy.cells}
    sections = []
    for slide in lecture.slides:
        shown = [cells.get((slide.lesson, cell.id), cell) for cell in slide.cells]
        if slide.code and stills is not None:
            shown[-1] = NotebookNode(shown[-1], outputs=stills[slide.lesson, slide.code.id, slide.presets])
        sections.append(_section(slide, shown, live))
    names = json.dumps([parts.title(lecture.notebooks[path]) or path.name for path in live])
    body = f'<main data-lessons="{html.escape(names)}" data-theme="{html.escape(theme)}">'
    body += "\n".join(["", *sections, f'</main>\n<p id="alert" role="alert"></p>\n{_BAR}'])
    style, script = (Path(__file__).with_name(f"deck.{end}").read_text("utf-8") for end in ("css", "js"))
    return printing.document(
        lecture.title, markup.STYLE + style, "lecture", f"{body}\n<script>\n{script}</script>"
    )


def _section(slide: Slide, cells: list[NotebookNode], live: list[Path]) -> str:
    kind = next((tag for tag in ("title", "question") if slide.has(tag)), "picture" if slide.code else "text")
    is_headed = slide.section and kind != "question"  # a section's heading often answers its question
    heading = str(markup.Page().markdown(f"## {slide.section}")) if is_headed else ""
    heading += "".join(f"<small>{html.escape(preset)}</small>" for preset in slide.presets[-1:])
    data = ""
    if slide.code and slide.lesson in live:
        step = {"lesson": live.index(slide.lesson), "cell": slide.code.id, "presets": slide.presets}
        data = f' data-live="{html.escape(json.dumps(step))}"'
    content = "\n".join(
        f'<div class="outputs">{"".join(map(_output, cell.outputs)) or _NO_STILL}</div>'
        if cell.cell_type == "code"
        else f'<div class="words">{cell.source}</div>'
        for cell in cells
    )
    kind += " pressed" * bool(data and slide.presets)
    return (
        f'<section class="{kind}"{data}><header>{heading}</header>\n<div class="content">{content}</div>\n'
        f"<template>{''.join(slide.notes)}</template></section>"
    )


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    if found := pictures.of_output(output):
        return (
            f'<img src="data:image/png;base64,{b64encode(found[0]).decode()}" alt="{html.escape(found[1])}">'
        )
    if typesetting.needs_kernel(data) or output.get("name") == "stderr":
        return ""
    text = html.escape(data.get("text/plain") or output.get("text", ""))
    return data.get("text/html") or data.get("image/svg+xml") or f"<pre>{text}</pre>"
