"""LaTeX as MathML, which a browser draws with no script."""

import re

from bs4 import BeautifulSoup, Tag
from math_core import LatexToMathML

_BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"  # {an argument}, which may hold one more level of braces
_NEW_COMMAND = r"\\newcommand\s*(?:\{(\\\w+)\}|(\\\w+))"  # the command's name, with braces or without
_NEW_OPERATOR = rf"\\DeclareMathOperator(\*?)\s*\{{(\\\w+)\}}\s*{_BRACED}"  # a star, a name, a meaning
# What a notebook's MathJax accepts, and what math-core calls it.
_SPELLINGS = {
    _NEW_COMMAND: r"\\providecommand{\1\2}{}\\renewcommand{\1\2}",
    _NEW_OPERATOR: r"\\def\2{\\operatorname\1{\3}}",
    r"\\[mh]box\b": r"\\text",
    r"\\(begin|end)\{split\}": r"\\\1{aligned}",
}
_TEXT_COMMAND = re.compile(rf"\\text{_BRACED}")
_INNER_FORMULA = re.compile(r"(?<!\\)\$(.+?)\$")
_TAG_OR_LABEL = re.compile(r"\\(tag|label)\b")
_ENVIRONMENT_WITH_TAGS = re.compile(r"\\begin\{(equation|align|gather|multline)\*?\}")
_MARKUP_TAG = re.compile("<[^>]*>")
_SIZED_BRACKET_WITH_SCRIPT = re.compile("(<msup>|<msub>|<msubsup>)(<mo [^>]*minsize[^>]*>[^<]*</mo>)")

_PRIMES = set("′″‴")
_OPENING_BRACKETS = set("([{")
_CLOSING_BRACKETS = set(")]}")
_BREAK_AFTER = set("=≈≤≥<>≠→+−,")
_LONG_INLINE = 25  # characters of LaTeX
_LONG_DISPLAY = 70  # symbols: about as many as fit on paper
_LONG_PIECE = 400  # characters of MathML, after which a line may break even inside brackets


class Formulas:
    """Converts the formulas of one page in order, since one may define a command for the next."""

    def __init__(self) -> None:
        self._converter = LatexToMathML(global_group=True, allow_unreliable_rendering=True, fancy_error=False)

    def mathml(self, latex: str, is_display: bool) -> str:
        """Raises math_core.LatexError."""
        latex = _for_math_core(latex)
        markup = self._converter.convert_with_global_state(latex, displaystyle=is_display)
        markup = _with_level_brackets(markup)
        if _PRIMES.intersection(markup):
            markup = _with_plain_primes(markup)
        if not is_display:
            return _breakable(markup, "<math>") if len(latex) >= _LONG_INLINE else markup
        if len(_MARKUP_TAG.sub("", markup)) > _LONG_DISPLAY:
            markup = _breakable(markup, '<math displaystyle="true">')
        # A wide formula may scroll, so the keyboard must be able to reach it.
        return f'<span class="display-formula" tabindex="0">{markup}</span>'


def _for_math_core(latex: str) -> str:
    for in_mathjax, in_math_core in _SPELLINGS.items():
        latex = re.sub(in_mathjax, in_math_core, latex)
    latex = _TEXT_COMMAND.sub(_without_inner_formulas, latex)
    if _TAG_OR_LABEL.search(latex) and not _ENVIRONMENT_WITH_TAGS.search(latex):
        latex = rf"\begin{{equation*}}{latex}\end{{equation*}}"
    return latex


def _without_inner_formulas(text_command: re.Match[str]) -> str:
    r"""\text{if $y$ holds} as \text{if }y\text{ holds}."""
    return _INNER_FORMULA.sub(r"}\1\\text{", text_command[0])


def _with_level_brackets(markup: str) -> str:
    r"""Chromium draws the bracket of \big)^2 small and low, unless it stands in a row with something else."""
    return _SIZED_BRACKET_WITH_SCRIPT.sub(r"\1<mrow>\2<mi></mi></mrow>", markup)


def _with_plain_primes(markup: str) -> str:
    """A font's prime is small and raised already. As a superscript, Chromium would make it a speck."""
    tree = BeautifulSoup(markup, "html.parser")
    for sign in tree.select("mo"):
        if sign.text not in _PRIMES:
            continue
        scripted = sign.find_parent(["msup", "msubsup"])
        if scripted and scripted.contents[-1].text.startswith(sign.text):
            sign.attrs = {"lspace": "0", "rspace": "0"}
            sign.extract()
            base = scripted.contents[0].wrap(tree.new_tag("mrow"))
            base.append(sign)
            _drop_empty_superscript(scripted)
    return str(tree)


def _drop_empty_superscript(scripted: Tag) -> None:
    """The children of <msup> are a base and a superscript. <msubsup> has a subscript between them."""
    has_subscript = scripted.name == "msubsup"
    position = 2 if has_subscript else 1
    superscript = scripted.contents[position:]
    if any(node.text for node in superscript):
        return
    del scripted.contents[position:]
    scripted.name = "msub" if has_subscript else "mrow"


def _breakable(markup: str, opening_tag: str) -> str:
    """Chromium never breaks a line within <math>, so a long formula is split after its operators."""
    pieces = [""]
    open_brackets = 0
    follows_operand = False  # if not, a minus is a number's sign, and stays with it
    for child in BeautifulSoup(markup, "html.parser").select("math > *"):
        pieces[-1] += str(child)
        sign = child.text if child.name == "mo" else None
        if sign in _OPENING_BRACKETS:
            open_brackets += 1
        elif sign in _CLOSING_BRACKETS:
            open_brackets -= 1
        may_break = open_brackets <= 0 or len(pieces[-1]) > _LONG_PIECE
        if sign in _BREAK_AFTER and follows_operand and may_break:
            pieces.append("")
        follows_operand = not sign or sign in _CLOSING_BRACKETS
    if len(pieces) == 1:
        return markup
    return "<wbr>".join(f"{opening_tag}{piece}</math>" for piece in pieces if piece)
