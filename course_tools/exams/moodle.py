"""Moodle XML: a category for each kind, and a Cloze or an essay question for each variant."""

import html
import re
from base64 import b64encode
from xml.etree import ElementTree as xml

import numpy as np

from course_practice import Kind, Variant, markup, precision
from course_practice.variants import Choice, FreePart, Number, Part

from .linear_formulas import linear_html
from .schemes import whole_scheme

_CLOZE_SYNTAX = re.compile(r"[&{}~#=%\\]")


def moodle(drawn: dict[Kind, list[Variant]], title: str, seed: int) -> bytes:
    quiz = xml.Element("quiz")
    quiz.append(xml.Comment(f" The same command with the seed {seed} makes this file again. "))
    for kind, variants in drawn.items():
        _add_category(quiz, [title, f"{kind.lesson}: {kind.title}"])
        for number, variant in enumerate(variants, 1):
            _add_question(quiz, f"{kind.title} {number}", variant)
    xml.indent(quiz)
    return xml.tostring(quiz, "utf-8", xml_declaration=True)


def _add_category(quiz: xml.Element, names: list[str]) -> None:
    """The questions that follow go into it, in the bank that the teacher imports into.

    A path that began with $course$ would send them to the course's shared bank instead.
    """
    path = ["top", *(name.replace("/", "//") for name in names)]
    category = xml.SubElement(quiz, "question", type="category")
    _add_text(category, "category", "/".join(path))


def _add_question(quiz: xml.Element, name: str, variant: Variant) -> None:
    is_essay = any(isinstance(part, FreePart) for part in variant.parts)  # Cloze has no gap for one
    question = xml.SubElement(quiz, "question", type="essay" if is_essay else "cloze")
    _add_text(question, "name", name)
    parts = _essay_parts(variant) if is_essay else _cloze_parts(variant)
    body = _add_text(question, "questiontext", "\n".join([*_stem(variant), *parts]), format="html")
    if variant.figure:
        file = xml.SubElement(body, "file", name="figure.png", path="/", encoding="base64")
        file.text = b64encode(variant.figure.render().png).decode()
    _add_text(question, "generalfeedback", _html(variant.working), format="html")
    if is_essay:
        _add_essay_settings(question, variant)


def _add_essay_settings(question: xml.Element, variant: Variant) -> None:
    """Formulas are slow to type, so a student may attach a photograph in place of any text."""
    settings = {
        "defaultgrade": variant.marks,
        "responseformat": "editor",
        "responserequired": 0,
        "responsefieldlines": 15,
        "attachments": 1,
        "attachmentsrequired": 0,
    }
    for name, value in settings.items():
        xml.SubElement(question, name).text = str(value)
    _add_text(question, "graderinfo", _html(whole_scheme(variant)), format="html")


def _add_text(parent: xml.Element, tag: str, text: str, **attributes: str) -> xml.Element:
    element = xml.SubElement(parent, tag, attributes)
    xml.SubElement(element, "text").text = text
    return element


def _html(text: str, inline: bool = False) -> str:
    page = markup.to_html(text, inline=inline, formula=_for_mathjax)
    return page.replace("<table>", '<table class="table w-auto">')


def _for_mathjax(latex: str, display: bool) -> str:
    """Between the brackets that Moodle's MathJax filter looks for."""
    escaped = html.escape(latex, quote=False)
    return rf"\[{escaped}\]" if display else rf"\({escaped}\)"


def _stem(variant: Variant) -> list[str]:
    pieces = [_html(variant.text)]
    if variant.figure:
        alt = html.escape(variant.figure.alt)
        pieces.append(f'<p><img src="@@PLUGINFILE@@/figure.png" alt="{alt}" class="img-fluid"></p>')
    return pieces


def _essay_parts(variant: Variant) -> list[str]:
    pieces = []
    for label, part in zip(variant.part_labels, variant.parts):
        pieces.append(f"<div>{label}{_html(part.prompt, inline=True)} {_in_place_of_a_gap(part)}</div>")
    return pieces


def _in_place_of_a_gap(part: Part) -> str:
    if isinstance(part, Number):
        return part.instruction or precision.USUAL_INSTRUCTION
    if isinstance(part, Choice):
        items = "".join(f"<li>{_html(option.text, inline=True)}</li>" for option in part.options)
        return f"Name {'one' if part.mode == 'one' else 'all that apply'}.<ul>{items}</ul>"
    return ""


def _cloze_parts(variant: Variant) -> list[str]:
    pieces = []
    for label, part in zip(variant.part_labels, variant.parts):
        assert isinstance(part, Number | Choice)
        control = _number_gap(part) if isinstance(part, Number) else _choice_gap(part)
        pieces.append(f"<div>{label}{_html(part.prompt, inline=True)} {control}</div>")
    if any(isinstance(part, Number) for part in variant.parts):
        pieces.append(f"<p>Type each number as a decimal. {precision.USUAL_INSTRUCTION}</p>")
    return pieces


def _number_gap(part: Number) -> str:
    tolerance = _decimal(part.tolerance)
    answers = [f"={_decimal(part.answer)}:{tolerance}"]
    for value, message in part.slips:
        answers.append(f"{_decimal(value)}:{tolerance}{_feedback(message)}")
    gap = _gap(part.marks, "NUMERICAL", answers)
    return f"{part.instruction} {gap}".strip()


def _choice_gap(part: Choice) -> str:
    answers = []
    for option in part.options:
        sign = "=" if option.right else ""
        answers.append(sign + _quoted(_html(option.text, inline=True)) + _feedback(option.why))
    return _gap(part.marks, "MULTICHOICE_V" if part.mode == "one" else "MULTIRESPONSE", answers)


def _gap(marks: int, gap_type: str, answers: list[str]) -> str:
    """As in {1:NUMERICAL:=0.5:0.01~2:0.01#That is the width.}"""
    return "{" + f"{marks}:{gap_type}:" + "~".join(answers) + "}"


def _decimal(value: float) -> str:
    return np.format_float_positional(value, trim="-")


def _feedback(message: str) -> str:
    """Moodle shows a gap's feedback in a popover, where MathJax never runs."""
    if not message:
        return ""
    return "#" + _quoted(markup.to_html(message, inline=True, formula=linear_html))


def _quoted(page: str) -> str:
    """Moodle splits a gap at its own signs, and then decodes the entities in it once."""
    return _CLOZE_SYNTAX.sub(lambda sign: f"&#{ord(sign[0])};", page)
