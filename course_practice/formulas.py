"""LaTeX as MathML, which a browser draws with no script."""

import re

from bs4 import BeautifulSoup
from math_core import LatexToMathML

_BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
# What a notebook's MathJax accepts, and what math-core calls it.
_SPELLINGS = {
    r"\\newcommand\s*(?:\{(\\\w+)\}|(\\\w+))": r"\\providecommand{\1\2}{}\\renewcommand{\1\2}",
    rf"\\DeclareMathOperator(\*?)\s*\{{(\\\w+)\}}\s*{_BRACED}": r"\\def\2{\\operatorname\1{\3}}",
    r"\\[mh]box\b": r"\\text",
    r"\\(begin|end)\{split\}": r"\\\1{aligned}",
}
_BREAK_AFTER = set("=≈≤≥<>≠→+−,")


class Formulas:
    """Converts the formulas of one page in order, since one may define a command for the next."""

    def __init__(self) -> None:
        self._converter = LatexToMathML(global_group=True, allow_unreliable_rendering=True, fancy_error=False)

    def mathml(self, latex: str, is_display: bool) -> str:
        """Raises math_core.LatexError."""
        for theirs, ours in _SPELLINGS.items():
            latex = re.sub(theirs, ours, latex)
        latex = re.sub(rf"\\text{_BRACED}", _without_inner_formulas, latex)
        if re.search(r"\\(tag|label)\b", latex) and not re.search(
            r"\\begin\{(equation|align|gather|multline)\*?\}", latex
        ):
            latex = rf"\begin{{equation*}}{latex}\end{{equation*}}"
        markup = self._converter.convert_with_global_state(latex, displaystyle=is_display)
        markup = _with_plain_primes(markup) if re.search("[′″‴]", markup) else markup
        if not is_display:
            return _breakable(markup, "<math>") if len(latex) >= 25 else markup
        if len(re.sub("<[^>]*>", "", markup)) > 70:  # about as many symbols as fit on paper
            markup = _breakable(markup, '<math displaystyle="true">')
        # A wide formula may scroll, so the keyboard must be able to reach it.
        return f'<span class="display-formula" tabindex="0">{markup}</span>'


def _with_plain_primes(markup: str) -> str:
    """A font's prime is small and raised already. As a superscript, Chromium would make it a speck."""
    tree = BeautifulSoup(markup, "html.parser")
    for prime in [sign for sign in tree.select("mo") if sign.text in "′″‴" and sign.text]:
        holder = prime.find_parent(["msup", "msubsup"])
        if holder and holder.contents[-1].text.startswith(prime.text):
            prime.attrs = {"lspace": "0", "rspace": "0"}
            prime.extract()
            base = holder.contents[0].wrap(tree.new_tag("mrow"))
            base.append(prime)
            if len(holder.contents) == (1 if holder.name == "msup" else 2) or not holder.contents[-1].text:
                del holder.contents[1 if holder.name == "msup" else 2 :]
                holder.name = "mrow" if holder.name == "msup" else "msub"
    return str(tree)


def _without_inner_formulas(text: re.Match[str]) -> str:
    return re.sub(r"(?<!\\)\$(.+?)\$", r"}\1\\text{", text[0])


def _breakable(markup: str, opening: str) -> str:
    """Chromium never breaks a line within <math>, so a long formula is split after its operators."""
    pieces, depth, is_after_operator = [""], 0, True
    for child in BeautifulSoup(markup, "html.parser").select("math > *"):
        pieces[-1] += str(child)
        sign = child.text if child.name == "mo" else None
        depth += (sign in ("(", "[", "{")) - (sign in (")", "]", "}"))
        if sign in _BREAK_AFTER and not is_after_operator and (depth <= 0 or len(pieces[-1]) > 400):
            pieces.append("")
        is_after_operator = sign is not None and sign not in ")]}"
    return "<wbr>".join(f"{opening}{piece}</math>" for piece in pieces if piece) if pieces[1:] else markup
