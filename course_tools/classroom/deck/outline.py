"""The Markdown of a lecture plan, read into its parts. What the parts name is looked up in plans.py."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from textwrap import dedent
from typing import Any

from mistune import BlockState
from mistune.renderers.markdown import MarkdownRenderer
from nbconvert.filters.markdown_mistune import MathBlockParser

Block = dict[str, Any]  # a paragraph, a list and so on, as mistune describes it

_PLACE_OF_OWN = "\N{OBJECT REPLACEMENT CHARACTER}"
_UNCLOSED = "A block of code starts with {fence} and never ends. Close it with {fence}."
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_BOLD_NAME = re.compile(r"\*\*(?P<name>.+?)\*\*[:.]?(?P<note>.*)", re.DOTALL)
_NAMES_A_LESSON = re.compile(r"lesson\s|\d+\s*:|.*\.ipynb\s*(:|$)", re.IGNORECASE)
_VERBATIM = r"(?P<verbatim> ```.*?``` | ~~~.*?~~~ | \$\$.*?\$\$ )"  # code and formulas hold no steps
_OWN_HEADING = re.compile(
    r"[ \t]*##[ \t]*(?P<heading>slide[ \t]*(:(?P<title>.*?))?)([ \t]#+)?\s*", re.IGNORECASE
)
_START_OF_NOTES = re.compile(
    _VERBATIM + r"| ^[ \t]* \** [Nn]otes \** : \**", re.VERBOSE | re.MULTILINE | re.DOTALL
)
# A line that is a section's heading, or was meant for one. Any of these ends a slide of the plan's own.
_START_OF_SECTION = re.compile(
    _VERBATIM
    + r"""
    | ^[ \t]* (?: \#\#(?!\#) | \#+[ \t]*(?:lesson[ \t]+\w+[ \t]*(?::|$)|slide[ \t]*:) )
    | ^(?: lesson[ \t] | \d+[ \t]*: | [^\n]*\.ipynb ) [^\n]* \n-+[ \t]*$
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
_START_OF_STEP = re.compile(
    _VERBATIM
    + r"""
    | ^(?P<indent>[ \t]*) (?: (?P<heading>\#\#) | (?P<quote>>) | (?P<item>(?:[-*+]|\d+[.)])[ \t]) )
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class Question:
    text: str


@dataclass(frozen=True)
class Item:
    """An item of a list. steps.py says what it means."""

    name: str
    note: str
    may_be_note: bool  # it is indented under another item, and is not in bold


@dataclass(frozen=True)
class OwnSlide:
    title: str
    text: str


@dataclass(frozen=True)
class Part:
    """A heading, and what stands under it. All of the texts are Markdown."""

    heading: str
    steps: list[Question | Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stray_headings: list[str] = field(default_factory=list)  # neither the title nor a section
    own: OwnSlide | None = None


class _Writer(MarkdownRenderer):
    """Turns blocks back into Markdown. Their text was never parsed, so it stays as it was typed."""

    def render_children(self, token: Block, state: BlockState) -> str:
        if "text" in token:
            return token["text"].strip()
        return super().render_children(token, state)

    def paragraph(self, token: Block, state: BlockState) -> str:
        return self.render_children(token, state) + "\n\n"

    def block_text(self, token: Block, state: BlockState) -> str:
        return self.render_children(token, state) + "\n"


def parse(text: str) -> list[Part]:
    """The opening, whose heading is the title or empty, and then a part for each section."""
    text, own_parts = _take_own_slides(_COMMENT.sub("", text))
    state = BlockState()
    state.process(_START_OF_STEP.sub(_set_apart, text) + "\n")
    MathBlockParser().parse(state)
    _require_closed_code(state.tokens, state.src)

    parts = [Part("")]
    for block in state.tokens:
        part = parts[-1]
        if _is_section(block):
            heading = block["text"].strip()
            parts.append(own_parts.pop(0) if heading == _PLACE_OF_OWN else Part(heading))
        elif _level(block) == 1 and len(parts) == 1 and not part.heading:
            parts[0] = Part(block["text"].strip(), part.steps, part.notes, part.stray_headings)
        elif block.get("style") == "atx":  # written with number signs
            part.stray_headings.append(_markdown([block], state))
        elif _is_step(block):
            part.steps.extend(_steps(block, state))
        else:
            part.notes.append(_markdown([block], state))
    return parts


def _take_own_slides(text: str) -> tuple[str, list[Part]]:
    """The plan with a mark for each slide of its own, and those slides, in which a list is only a list."""
    starts = _places(_START_OF_SECTION, text)
    pieces = [text[start:end] for start, end in pairwise([0, *starts, len(text)])]
    own_parts = []
    for number, piece in enumerate(pieces):
        first_line, _, body = piece.partition("\n")
        heading = _OWN_HEADING.fullmatch(first_line)
        if not heading:
            continue
        if body.count("```") % 2:
            raise ValueError(_UNCLOSED.format(fence="```"))
        end, *_ = [*_places(_START_OF_NOTES, body), len(body)]
        slide = OwnSlide((heading["title"] or "").strip(), dedent(body[:end]))
        notes = _START_OF_NOTES.sub("", body[end:], count=1)
        own_parts.append(Part(heading["heading"].strip(), notes=[notes], own=slide))
        pieces[number] = f"## {_PLACE_OF_OWN}\n\n"
    return "".join(pieces), own_parts


def _places(pattern: re.Pattern[str], text: str) -> list[int]:
    """Where the pattern is found, outside code and formulas."""
    return [found.start() for found in pattern.finditer(text) if not found["verbatim"]]


def _set_apart(start: re.Match[str]) -> str:
    """Markdown takes a line that is indented far enough for code, or for more of the text above it.

    In a plan, a line that starts like a heading, a question or an item is one, however it is indented.
    """
    if start["heading"]:
        return "\n" + start["heading"]
    if start["quote"]:
        return start["quote"]
    if start["item"]:
        indent = "   " if len(start["indent"].expandtabs()) >= 2 else ""
        return "\n" + indent + start["item"]
    return start["verbatim"]


def _require_closed_code(blocks: list[Block], text: str) -> None:
    """A block of code that is never closed would take the rest of the plan for a note."""
    if blocks and blocks[-1].get("style") == "fenced":
        fence = blocks[-1]["marker"]
        if not text.rstrip().endswith(fence):
            raise ValueError(_UNCLOSED.format(fence=fence))


def _level(block: Block) -> int | None:
    return block["attrs"]["level"] if block["type"] == "heading" else None


def _is_section(block: Block) -> bool:
    if _level(block) != 2:
        return False
    # To Markdown, any note with a line of dashes below it is a heading.
    return block["style"] == "atx" or bool(_NAMES_A_LESSON.match(block["text"]))


def _is_step(block: Block) -> bool:
    return block["type"] in ("block_quote", "list")


def _steps(block: Block, state: BlockState, is_nested: bool = False) -> list[Question | Item]:
    """The question of a quotation, or the items of a list with whatever is nested in them."""
    if block["type"] == "block_quote":
        return [Question(_markdown(block["children"], state))]
    steps: list[Question | Item] = []
    for item in block["children"]:
        words = [child for child in item["children"] if not _is_step(child)]
        steps.append(_item(_markdown(words, state), is_nested))
        for child in filter(_is_step, item["children"]):
            steps += _steps(child, state, is_nested=True)
    return steps


def _item(text: str, is_nested: bool) -> Item:
    bold = _BOLD_NAME.match(text)
    if bold:
        name = re.sub(r"\s*\n\s*", " ", bold["name"])
        return Item(name.strip(), bold["note"], may_be_note=False)
    name, _, note = text.partition("\n")
    return Item(name.strip(), note, may_be_note=is_nested)


def _markdown(blocks: list[Block], state: BlockState) -> str:
    """With the addresses of links written as [name][label], wherever in the plan those are."""
    return _Writer()(blocks, state).strip()
