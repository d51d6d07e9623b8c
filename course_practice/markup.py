"""A question's Markdown as HTML."""

import re
from collections.abc import Callable

import mistune
from math_core import LatexError, LatexToMathML

_FORMULA = re.compile(r"(?<!\\)(\$\$?)(.+?)(?<!\\)\1", re.S)
_markdown = mistune.create_markdown(escape=True, plugins=["table"])
_converter = LatexToMathML(fancy_error=False)


def mathml(latex: str, display: bool) -> str:
    try:
        return _converter.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise ValueError(f"The formula ${latex}$ cannot be typeset: {error}") from None


def to_html(text: str, *, inline: bool = False, formula: Callable[[str, bool], str] = mathml) -> str:
    """`inline` leaves out the <p> around one paragraph. `formula` gets LaTeX, and whether it is displayed."""
    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        formulas.append(formula(found[2], found[1] == "$$"))
        return f"\ue000{len(formulas) - 1}\ue001"  # private characters, which Markdown leaves alone

    page = str(_markdown(_FORMULA.sub(set_aside, text))).strip()
    if inline and page.count("<p>") == 1 and page.endswith("</p>"):
        page = page.removeprefix("<p>").removesuffix("</p>")
    return re.sub("\ue000(\\d+)\ue001", lambda found: formulas[int(found[1])], page)
