"""Moodle XML: a category for each kind, and a Cloze question for each variant."""

import html
import re
from base64 import b64encode
from string import ascii_lowercase
from xml.etree import ElementTree as xml

from course_practice import Kind, Variant, markup
from course_practice.variants import Choice, Number


def moodle(drawn: dict[Kind, list[Variant]], title: str, seed: int) -> bytes:
    quiz = xml.Element("quiz")
    quiz.append(xml.Comment(f" The same command with the seed {seed} makes this file again. "))
    for kind, variants in drawn.items():
        names = [name.replace("/", "//") for name in (title, f"{kind.lesson}: {kind.title}")]
        _text(
            xml.SubElement(quiz, "question", type="category"),
            "category",
            "/".join(["$course$", "top", *names]),
        )
        for count, variant in enumerate(variants, 1):
            question = xml.SubElement(quiz, "question", type="cloze")
            _text(question, "name", f"{kind.title} {count}")
            body = _text(question, "questiontext", _question(variant), format="html")
            if variant.figure:
                file = xml.SubElement(body, "file", name="figure.png", path="/", encoding="base64")
                file.text = b64encode(variant.figure.render().png).decode()
            _text(question, "generalfeedback", _html(variant.working), format="html")
    xml.indent(quiz)
    return xml.tostring(quiz, "utf-8", xml_declaration=True)


def _text(parent: xml.Element, tag: str, text: str, **attributes: str) -> xml.Element:
    element = xml.SubElement(parent, tag, attributes)
    xml.SubElement(element, "text").text = text
    return element


def _html(text: str, inline: bool = False) -> str:
    """With the formulas between the brackets that Moodle's MathJax filter looks for."""

    def formula(latex: str, display: bool) -> str:
        return (r"\[{}\]" if display else r"\({}\)").format(html.escape(latex, quote=False))

    return markup.to_html(text, inline=inline, formula=formula).replace(
        "<table>", '<table class="table w-auto">'
    )


def _question(variant: Variant) -> str:
    pieces = [_html(variant.text)]
    if variant.figure:
        alt = html.escape(variant.figure.alt)
        pieces.append(f'<p><img src="@@PLUGINFILE@@/figure.png" alt="{alt}" class="img-fluid"></p>')
    for letter, part in zip(ascii_lowercase, variant.parts):
        label = f"({letter}) " if len(variant.parts) > 1 else ""
        pieces.append(f"<div>{label}{_html(part.prompt, inline=True)} {_gap(part)}</div>")
    if any(isinstance(part, Number) for part in variant.parts):
        pieces.append("<p>Type each number as a decimal, to three significant figures.</p>")
    return "\n".join(pieces)


def _gap(part: Number | Choice) -> str:
    if isinstance(part, Number):
        form, values = "NUMERICAL", [(part.answer, ""), *part.slips]
        options = [
            (i == 0, f"{value:.10g}:{part.tolerance:.10g}", why) for i, (value, why) in enumerate(values)
        ]
    else:
        form = "MULTICHOICE_V" if part.mode == "one" else "MULTIRESPONSE"
        options = [(option.right, _quoted(option.text), option.why) for option in part.options]
    listed = ["=" * right + text + (f"#{_quoted(why)}" if why else "") for right, text, why in options]
    return f"{{{part.marks}:{form}:{'~'.join(listed)}}}"


def _quoted(text: str) -> str:
    """Moodle decodes the entities in a gap once, after it has split the gap at these characters."""
    return re.sub(r"[&{}~#=%\\]", lambda found: f"&#{ord(found[0])};", _html(text, inline=True))
