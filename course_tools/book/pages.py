"""Turn a notebook that has been run into Sphinx's source for its page, and write the other pages."""

import re
import struct
from base64 import b64decode
from copy import deepcopy
from dataclasses import dataclass
from hashlib import sha256
from mimetypes import guess_extension
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import nbformat
from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode

from course_tools import parts
from course_tools.running import WIDGET

FRONT = "02_overfitting"  # the front page opens on this lesson's first demo
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True, trim_blocks=True
)
_FOLD = re.compile(r"^(<details[^>]*>)\s*<summary>(.*?)</summary>", re.DOTALL | re.MULTILINE)
_IMAGE = re.compile(r"(!\[[^\]]*\]\()([^)\s]+)")


@dataclass
class Lesson:
    path: Path
    notebook: NotebookNode
    binder: str | None

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def download(self) -> str:
        return f"notebooks/{quote(self.path.name)}"

    @property
    def opening(self) -> str:
        """The first cell, if it starts with a title."""
        first = [cell.source.strip() for cell in self.notebook.cells[:1] if cell.cell_type == "markdown"]
        return first[0] if first and first[0].startswith("# ") else ""

    @property
    def title(self) -> str:
        return self.opening.partition("\n")[0][2:].strip() or self.name

    @property
    def question(self) -> str:
        found = re.search(r"^\*\*(.+\?)\*\*$", self.opening, re.MULTILINE)
        return found[1] if found else ""


def write(lessons: list[Lesson], title: str, source: Path, site: Path) -> None:
    """Sphinx's sources go to `source`. What needs no Sphinx goes straight to `site`."""
    shown: dict[str, tuple[Lesson, dict[str, Any]]] = {}
    for lesson in lessons:
        notebook, demos = _page(lesson, source, site)
        nbformat.write(notebook, source / f"{lesson.name}.ipynb")
        _save(site / "notebooks" / lesson.path.name, lesson.path.read_bytes())
        for demo in demos:
            page = _macro("demo_page", lesson, demo, title)
            _save(site / "demos" / f"{lesson.name}-{demo['name']}.html", page.encode())
            shown.setdefault(lesson.name, (lesson, demo))
    front = shown.get(FRONT) or next(iter(shown.values()), None)
    (source / "index.md").write_text(_front_page(lessons, title, front), encoding="utf-8")


def _front_page(lessons: list[Lesson], title: str, front: tuple[Lesson, dict[str, Any]] | None) -> str:
    def link(lesson: Lesson) -> str:
        return f"[{labels[lesson.name]}]({quote(lesson.path.name)})"

    labels = {lesson.name: "Start here" if lesson.title == title else lesson.title for lesson in lessons}
    lines = ["---", "hide-toc: true", "---", f"# {title}", ""]
    if lessons[0].title == title and lessons[0].question:
        lines += [f"**{lessons[0].question}**", ""]
    if front:
        lines += ["````{raw} html", _macro("demo", *front), "````", ""]
        lines += [f"This demo is from {link(front[0])}. Move a slider, or press one of its buttons.", ""]
    lines += ["## Contents", "", "| Lesson | Its question |", "|---|---|"]
    for lesson in lessons:
        lines.append("| " + " | ".join(c.replace("|", r"\|") for c in (link(lesson), lesson.question)) + " |")
    entries = [f"{labels[n.name]} <{n.name}>" if n.title == title else n.name for n in lessons]
    return "\n".join([*lines, "", "```{toctree}", ":hidden:", "", *entries, "```", ""])


def _page(lesson: Lesson, source: Path, site: Path) -> tuple[NotebookNode, list[dict[str, Any]]]:
    cells, demos = [], []
    if not lesson.opening:
        cells.append(nbformat.v4.new_markdown_cell(f"# {lesson.name}"))
    for cell in deepcopy(lesson.notebook.cells):
        tags = parts.tags(cell)
        if cell.cell_type == "markdown":
            # Markdown is read within HTML only between blank lines.
            text = _FOLD.sub(
                r"\1<summary>\n\n<span>\2</span>\n\n</summary>\n\n", _with_images(cell, lesson, source)
            )
            text = text.replace("\n</details>", "\n\n</details>")
            kinds = [tag for tag in tags if tag in ("definition", "formula", "question", "problem")]
            if kinds and not re.search(r"^#+ ", text, re.MULTILINE):  # a heading must stay outside
                text = f'<div class="book-{kinds[0]}">\n\n{text}\n\n</div>'
            cells.append(nbformat.v4.new_markdown_cell(text))
        elif cell.cell_type == "code" and cell.source.strip():
            shown = nbformat.v4.new_code_cell(cell.source)
            if {"problem", "answer"} & set(tags):
                shown.metadata.tags = ["remove-input"]
            elif parts.is_collapsed(cell):
                comment = re.match(r"# *(.+)", cell.source)
                prompt = comment[1] if comment else "Code"
                prompts = {"code_prompt_show": prompt, "code_prompt_hide": prompt}
                shown.metadata = nbformat.from_dict({"tags": ["hide-input"], "mystnb": prompts})
            if "exercise" in tags:
                shown.outputs = [_html(_macro("exercise", lesson))]
            else:
                shown.outputs, found = _outputs(cell, lesson, site)
                demos += found
            if "answer" in tags:
                shown.outputs = [
                    _html(_macro("folded", out.data["text/html"]))
                    for out in shown.outputs
                    if "text/html" in out.get("data", {})
                ]
            cells.append(shown)
    heading, _, rest = cells[0].source.strip().partition("\n")
    cells[0].source = f"{heading}\n\n````{{raw}} html\n{_macro('offer', lesson)}\n````\n\n{rest}"
    metadata = {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata), demos


def _outputs(cell: NotebookNode, lesson: Lesson, site: Path) -> tuple[list[Any], list[dict[str, Any]]]:
    outputs, demos, waiting = [], [], None
    for output in cell.outputs:
        data = output.get("data", {})
        if WIDGET in data:
            waiting = output.metadata["demo"]  # its still is the next output
            if not waiting:
                outputs.append(_html(_macro("needs_kernel", lesson)))
        elif picture := parts.picture(output):
            png, alt = picture
            image: dict[str, Any] = dict(zip(["width", "height"], struct.unpack(">II", png[16:24])))
            image["url"] = f"pictures/{sha256(png).hexdigest()[:12]}.png"
            image["alt"] = alt
            _save(site / image["url"], png)
            if waiting:
                demos.append({**waiting, "still": image})
            outputs.append(_html(_macro("demo", lesson, demos[-1]) if waiting else _macro("picture", image)))
            waiting = None
        else:
            outputs.append(output)
    return outputs, demos


def _with_images(cell: NotebookNode, lesson: Lesson, source: Path) -> str:
    """The cell's text, with its attachments and the images beside the notebook copied for Sphinx to find."""

    def copy(found: re.Match[str]) -> str:
        target = unquote(found[2])
        if attached := cell.get("attachments", {}).get(target.removeprefix("attachment:")):
            kind, encoded = next(iter(attached.items()))
            data, suffix = b64decode(encoded), guess_extension(kind)
        elif ":" not in target and (lesson.path.parent / target).is_file():
            data, suffix = (lesson.path.parent / target).read_bytes(), Path(target).suffix
        else:
            return found[0]
        name = f"{sha256(data).hexdigest()[:12]}{suffix}"
        _save(source / name, data)
        return found[1] + name

    return _IMAGE.sub(copy, cell.source)


def _macro(name: str, *arguments: object) -> str:
    return str(getattr(_TEMPLATES.get_template("pieces.html.j2").module, name)(*arguments)).strip()


def _html(text: str) -> NotebookNode:
    return nbformat.v4.new_output("display_data", {"text/html": text})


def _save(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
