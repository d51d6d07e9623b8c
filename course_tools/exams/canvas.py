"""A QTI zip for Canvas, by text2qti. A question there takes one number, so each part has its own group.

Most functions here return lines of text2qti's plain-text format.
"""

import io
import re
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from text2qti.config import Config
from text2qti.err import Text2qtiError
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from course_practice import Kind, Variant, markup, precision, tex
from course_practice.variants import Choice, FreePart, Number, Part

from .schemes import scheme

DECIMALS = 4  # Canvas rounds what a student types to this many

_CREATION_DATE = re.compile(rb"<imsmd:lifeCycle>.*</imsmd:lifeCycle>", re.DOTALL)
_TEXT2QTI_SYNTAX = re.compile(r"[$\\`]")
_UNFIT_FOR_ALT_TEXT = re.compile(r"[][$\\\n]")


@dataclass(frozen=True)
class Stem:
    """What all the parts of one variant share."""

    variant: Variant
    title: str
    id: str
    image: str  # Markdown, or empty


@dataclass(frozen=True)
class Range:
    """The numbers that Canvas accepts, for the answer times 10 to this power."""

    low: Decimal
    high: Decimal
    power: int


def canvas(drawn: dict[Kind, list[Variant]], title: str) -> bytes:
    with TemporaryDirectory() as image_folder:
        lines = [f"Quiz title: {_one_line(title)}"]
        for number, (kind, variants) in enumerate(drawn.items()):
            stems = _stems(kind, variants, f"figure{number}", Path(image_folder))
            lines += _groups(kind, stems)
        try:
            archive = QTI(Quiz("\n".join(lines), config=Config())).zip_bytes()
        except Text2qtiError as error:
            raise ValueError(f"These questions cannot be written for Canvas. {error}") from None
    return _without_dates(archive)


def _without_dates(archive: bytes) -> bytes:
    """So that the same seed gives the same bytes."""
    output = io.BytesIO()
    with ZipFile(io.BytesIO(archive)) as dated, ZipFile(output, "w") as undated:
        for name in dated.namelist():
            undated.writestr(ZipInfo(name), _CREATION_DATE.sub(b"", dated.read(name)), ZIP_DEFLATED)
    return output.getvalue()


def _stems(kind: Kind, variants: list[Variant], prefix: str, image_folder: Path) -> list[Stem]:
    """Also writes the figures, where text2qti will read them."""
    stems = []
    for number, variant in enumerate(variants, 1):
        stem_id = f"{prefix}-{number}"
        image = ""
        if variant.figure:
            path = image_folder / f"{stem_id}.png"
            path.write_bytes(variant.figure.render().png)
            alt = _UNFIT_FOR_ALT_TEXT.sub(" ", variant.figure.alt)
            image = f"![{alt}](<{path.as_posix()}>)"
        stems.append(Stem(variant, f"{kind.title} {number}", stem_id, image))
    return stems


def _groups(kind: Kind, stems: list[Stem]) -> list[str]:
    """For each part, a group from which Canvas picks one variant."""
    if len({_fixed_marks(stem.variant) for stem in stems}) > 1:
        raise ValueError(f"For Canvas, every variant of {kind.name} needs the same parts and marks.")
    lines = []
    for index in range(len(stems[0].variant.parts)):
        marks = max(stem.variant.parts[index].marks for stem in stems)
        letter = ascii_lowercase[index]
        if len(stems) == 1:  # a group needs a choice
            lines += [
                f"Title: {stems[0].title}{letter}",
                f"Points: {marks}",
                *_question(stems[0], index, marks),
            ]
            continue
        lines += ["GROUP", "pick: 1", f"points per question: {marks}"]
        for stem in stems:
            lines += [f"Title: {stem.title}{letter}", *_question(stem, index, marks)]
        lines.append("END_GROUP")
    return lines


def _fixed_marks(variant: Variant) -> tuple[int | None, ...]:
    """Those of each part. None is for an essay, whose marker can scale them."""
    return tuple(None if isinstance(part, FreePart) else part.marks for part in variant.parts)


def _question(stem: Stem, index: int, marks: int) -> list[str]:
    """One part of a variant. In text2qti, "..." starts feedback."""
    variant = stem.variant
    part = variant.parts[index]
    prompt = _prompt(variant, index)
    feedback = variant.working
    if isinstance(part, Number):
        accepted = _accepted_range(part)
        prompt += "\n\n" + _how_to_type(part, accepted.power)
        answers = _number_answers(part, accepted)
    elif isinstance(part, Choice):
        answers = _choice_answers(part)
    else:
        answers = ["____"]  # an essay
        feedback = f"{_scheme_out_of(marks, part)}\n\n{feedback}"

    paragraphs = [_html(variant.text)]
    if stem.image:
        paragraphs.append(stem.image)
    # text2qti refuses two questions with the same text, and variants may differ only in their options.
    paragraphs.append(f'<div title="{stem.id}">{_html(prompt)}</div>')
    return ["1.  " + "\n\n    ".join(paragraphs), f"... {_html(feedback)}", *answers]


def _scheme_out_of(marks: int, part: Part) -> str:
    """A group's questions are all worth the same, though one derivation may have more lines than another."""
    if part.marks == marks:
        return scheme(part)
    return (
        f"{scheme(part)}\n\nThis question is worth {marks}, so multiply the points by {marks}/{part.marks}."
    )


def _prompt(variant: Variant, index: int) -> str:
    """A part's prompt, under those before it, on which its wording may lean."""
    if index == 0:
        return markup.as_phrase(variant.parts[0].prompt)
    labels = variant.part_labels
    prompts = [label + part.prompt for label, part in zip(labels, variant.parts[: index + 1])]
    return "\n\n".join([*prompts, f"**Answer only part {labels[index].strip()}.**"])


def _accepted_range(part: Number) -> Range:
    """The part's range, widened to numbers that Canvas lets a student type.

    Where that would widen it much, as for an answer of 0.00003, Canvas asks for a multiple of the answer.
    """
    low, high = precision.accepted_range(part.answer, part.tolerance)
    step = Decimal(1).scaleb(-DECIMALS)
    power = 0
    while True:
        wider_low = (low / step).to_integral_value(ROUND_FLOOR) * step
        wider_high = (high / step).to_integral_value(ROUND_CEILING) * step
        is_close = wider_high - wider_low <= Decimal("1.25") * (high - low)
        # With no tolerance nothing is widened, but 0.00014 would still be rounded to an answer of 0.0001.
        is_coarse = part.tolerance == 0 and 0 < abs(low) < 100 * step
        if is_close and not is_coarse:
            break
        low *= 10
        high *= 10
        power += 1
    # text2qti refuses a range that ends at 0.
    if wider_low == 0:
        wider_low = -step
    if wider_high == 0:
        wider_high = step
    return Range(wider_low, wider_high, power)


def _how_to_type(part: Number, power: int) -> str:
    if power == 0:
        request = "Type a decimal."
    else:
        request = f"**Multiply your answer by $10^{{{power}}}$**, and type that as a decimal."
    return f"{request} {part.instruction or precision.USUAL_INSTRUCTION}"


def _number_answers(part: Number, accepted: Range) -> list[str]:
    lines = []
    slips = [f"If you got ${tex(value)}$: {message}" for value, message in part.slips]
    if slips:
        lines.append("-   " + _html("\n\n".join(slips)))  # the feedback for a wrong answer
    # A range, and not a value with a margin: Canvas can take 0.1 ± 0.005 for "one significant figure".
    lines.append(f"=   [{accepted.low:f}, {accepted.high:f}]")
    return lines


def _choice_answers(part: Choice) -> list[str]:
    lines = []
    for letter, option in zip(ascii_lowercase, part.options):
        if part.mode == "one":
            bullet = f"*{letter})" if option.right else f"{letter})"
        else:
            bullet = "[*]" if option.right else "[ ]"
        lines.append(f"{bullet} {_html(markup.as_phrase(option.text))}")
        if option.why:
            lines.append(f"... {_html(markup.as_phrase(option.why))}")
    return lines


def _html(text: str) -> str:
    """On one line, with the formulas left between dollar signs for text2qti to make Canvas's images of."""
    page = markup.to_html(text, formula=_between_nulls)
    pieces = page.split("\0")  # words, a formula, words, and so on
    for i in range(0, len(pieces), 2):
        pieces[i] = _TEXT2QTI_SYNTAX.sub(lambda sign: f"&#{ord(sign[0])};", pieces[i])
    return f"<div>{_one_line('$'.join(pieces))}</div>"


def _between_nulls(latex: str, display: bool) -> str:
    if display:
        return f"<br>\0\\displaystyle {latex.strip()}\0<br>"
    return f"\0{latex.strip()}\0"


def _one_line(text: str) -> str:
    return " ".join(text.split())
