"""A formula as one line of ordinary HTML, such as (a + b)/2 or x<sup>2</sup>, for where none is typeset."""

import html
import re

from bs4 import BeautifulSoup, Tag

from course_practice import markup

_SPACED_OPERATORS = set("=≈≠≤≥<>+−±×⋅→∈")
_FUNCTION_APPLICATION = "\u2061"  # the invisible operator in "ln 2"
_COMBINING_ACCENTS = {"ˆ": "\u0302", "¯": "\u0304", "‾": "\u0304", "˜": "\u0303", "˙": "\u0307"}
_SCRIPT = re.compile(r"<(sub|sup)>.*?</\1>")
_ONE_TERM = re.compile(r"[\d.]+|\w|\([^()]*\)|‖[^‖]*‖")  # a number, a letter, (a bracket) or a ‖norm‖


def linear_html(latex: str, display: bool = False) -> str:
    tree = BeautifulSoup(markup.mathml(latex, display=False), "html.parser")
    line = " ".join(_line(piece) for piece in tree.select("math"))
    return " ".join(line.split())


def _line(node: Tag) -> str:
    """One element of MathML."""
    if node.name == "mo":
        return _operator(node)
    if node.name == "mspace":
        return " " if node.get("width") else ""
    children = [_line(child) for child in node.find_all(True, recursive=False)]
    if not children:
        return html.escape(node.text, quote=False)

    match node.name, children:
        case "mfrac", [top, bottom] if node.get("linethickness") == "0":
            return f"{top} choose {bottom}"
        case "mfrac", [top, bottom]:
            fraction = f"{_bracketed(top)}/{_bracketed(bottom)}"
            return f"({fraction})" if _touches_a_factor(node) else fraction
        case "msqrt", _:
            return "√" + _bracketed("".join(children))
        case "mroot", [radicand, degree]:
            return f"<sup>{degree}</sup>√{_bracketed(radicand)}"
        case "mover", [base, accent] if accent in _COMBINING_ACCENTS:
            return base + _COMBINING_ACCENTS[accent]
        case "msup" | "mover", [base, above]:
            return f"{base}<sup>{above.strip()}</sup>"
        case "msub" | "munder", [base, below]:
            return f"{base}<sub>{below.strip()}</sub>"
        case "msubsup" | "munderover", [base, below, above]:
            return f"{base}<sub>{below.strip()}</sub><sup>{above.strip()}</sup>"
        case "mtr", _:
            return ", ".join(children)
        case "mtable", _:
            return "; ".join(children)
    return "".join(children)


def _operator(node: Tag) -> str:
    sign = html.escape(node.text, quote=False)
    if node.text == _FUNCTION_APPLICATION:
        following = node.find_next_sibling(True)
        return "" if following and following.text.startswith("(") else " "
    if node.text == ",":
        return ", "
    is_tight = node.get("rspace") == "0"  # as the minus of −2 is
    if node.text in _SPACED_OPERATORS and not is_tight:
        return f" {sign} "
    return sign


def _bracketed(line: str) -> str:
    """In brackets, unless it is one term: 1/(2n) is not 1/2n."""
    line = line.strip()
    if _ONE_TERM.fullmatch(_SCRIPT.sub("", line)):
        return line
    return f"({line})"


def _touches_a_factor(fraction: Tag) -> bool:
    """True for the half in ½x, which as 1/2x would be misread."""
    for neighbor in (fraction.find_previous_sibling(True), fraction.find_next_sibling(True)):
        if neighbor and neighbor.text not in _SPACED_OPERATORS | {","}:
            return True
    return False
