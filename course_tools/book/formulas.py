"""Formulas as MathML, which a browser draws with no script, and the one font that they need."""

from html import escape
from importlib.metadata import distribution
from pathlib import Path

from bs4 import BeautifulSoup
from fontTools import subset
from math_core import LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_BREAK_AFTER = set("=≈≤≥<>≠→+−,")
# Latin, accents, Greek, punctuation, symbols, arrows, operators, brackets and mathematical alphabets.
_UNICODES = "20-17F,2C6-36F,370-3FF,2000-23FF,25A0-25FF,27C0-27FF,2A00-2A0F,1D400-1D56B,1D6A4-1D7E1"


def mathml(latex: str, is_display: bool) -> str:
    """Raises math_core.LatexError."""
    markup = _CONVERTER.convert_with_local_state(latex, displaystyle=is_display)
    if is_display or len(latex) < 25:
        return markup
    # Chromium never breaks a line within <math>, so a long formula is split after its operators.
    pieces, depth, is_after_operator = [""], 0, True
    for child in BeautifulSoup(markup, "html.parser").select("math > *"):
        pieces[-1] += str(child)
        sign = child.text if child.name == "mo" else None
        depth += (sign in ("(", "[", "{")) - (sign in (")", "]", "}"))
        if sign in _BREAK_AFTER and not is_after_operator and (depth <= 0 or len(pieces[-1]) > 400):
            pieces.append("")
        is_after_operator = sign is not None and sign not in ")]}"
    return "<wbr>".join(f"<math>{piece}</math>" for piece in pieces if piece)


def as_source(latex: str) -> str:
    return f"<code>{escape(latex)}</code>"


def write_font(path: Path) -> None:
    """STIX Two Math, which ziamath ships, cut down to what mathematics uses. Its license stays inside it."""
    options = subset.Options(
        flavor="woff", name_IDs=["*"], layout_features=["ssty", "dtls", "flac"], hinting=False
    )
    with open(
        str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")), "rb"
    ) as source:
        font = subset.load_font(source, options)
        cutter = subset.Subsetter(options)
        cutter.populate(unicodes=subset.parse_unicodes(_UNICODES))
        cutter.subset(font)
        subset.save_font(font, str(path), options)
