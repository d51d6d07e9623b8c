"""What a person needs to mark a free answer, as Markdown. A key, Moodle and Canvas all show this text."""

from course_practice.markup import as_phrase
from course_practice.variants import Choice, Derivation, Number, Part, Variant, Written

from ..classroom.points import in_words

_ANY_ROUTE = "Another valid route earns the same points, and a slip costs only the line that it is in."


def scheme(part: Part) -> str:
    """A number or a choice has one too, since it may stand in one essay question with a free answer."""
    if isinstance(part, Derivation):
        return _derivation(part)
    if isinstance(part, Written):
        return _written(part)
    if isinstance(part, Choice):
        return f"**Answer:** {'; '.join(sorted(part.answer))} [{in_words(part.marks)}]"
    return _number(part)


def whole_scheme(variant: Variant) -> str:
    paragraphs = []
    for label, part in zip(variant.part_labels, variant.parts):
        paragraphs += [label, scheme(part)]
    return "\n\n".join([*paragraphs, variant.working])


def _derivation(part: Derivation) -> str:
    items = []
    for number, line in enumerate(part.lines, 1):
        items.append(_item(f"{number}. ", f"{line.text} **[{in_words(line.marks)}]**\n\n{line.reason}"))
    return "\n\n".join([*items, _ANY_ROUTE])


def _written(part: Written) -> str:
    rubric = "\n".join(_item("- ", point) for point in part.rubric)
    return f"**Model answer.**\n\n{part.answer}\n\n**One point for each, in any words:**\n\n{rubric}"


def _number(part: Number) -> str:
    return f"**Answer:** ${part.answer_latex}$ ± {part.tolerance:.3g} [{in_words(part.marks)}]"


def _item(bullet: str, text: str) -> str:
    """An item of a list. Its further lines stay in it only if they are indented."""
    return bullet + as_phrase(text).replace("\n", "\n" + " " * len(bullet))
