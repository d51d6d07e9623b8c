"""Small numbers to work by hand, and their LaTeX. `listing`, `table` and `steps` give Markdown."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from string import ascii_lowercase
from typing import Any, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from .precision import NOISE

T = TypeVar("T")


def one_of(rng: Generator, items: Sequence[T]) -> T:
    """One item as it is, where `rng.choice` would turn it into an array."""
    return items[int(rng.integers(len(items)))]


def integers(
    rng: Generator, low: int, high: int, size: Any = None, *, zero: bool = True, distinct: bool = False
) -> Any:
    """Whole numbers from low to high, both included: an int, or an array of the given size."""
    candidates = [n for n in range(low, high + 1) if zero or n != 0]
    drawn = rng.choice(candidates, size, replace=not distinct)
    return int(drawn) if size is None else drawn


def _exact(x: float) -> str | None:
    """The LaTeX of x as a short decimal or a small fraction. None if it is neither."""
    if abs(x) < NOISE:
        return "0"
    decimal = round(x, 3)
    if decimal != 0 and abs(x - decimal) < 1e-9:
        return f"{decimal:.12g}"
    fraction = Fraction(x).limit_denominator(60)
    if fraction != 0 and abs(x - fraction) < 1e-9:
        sign = "-" if x < 0 else ""
        return rf"{sign}\tfrac{{{abs(fraction.numerator)}}}{{{fraction.denominator}}}"
    return None


def tex(x: Any, brackets: bool = False) -> str:
    """3, -0.25 or ⅓ exactly; anything else to four figures. `brackets` go round a negative number."""
    text = _exact(float(x))
    if text is None:
        text = np.format_float_positional(float(x), 4, fractional=False, trim="-")
    if brackets and text.startswith("-"):
        return f"({text})"
    return text


def equals(x: Any) -> str:
    """The end of a calculation: "= 0.4", or "≈ 0.3536"."""
    sign = "=" if _exact(float(x)) else r"\approx"
    return f"{sign} {tex(x)}"


def vector(x: ArrayLike) -> str:
    """(1, -2)"""
    return f"({', '.join(map(tex, np.ravel(x)))})"


def matrix(rows: ArrayLike) -> str:
    lines = [" & ".join(map(tex, row)) for row in np.atleast_2d(rows)]
    body = r" \\ ".join(lines)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def linear(coefficients: ArrayLike, names: Sequence[str] = ("x_1", "x_2", "")) -> str:
    """3 x_1 - x_2 + 2, with no zero terms and no "+ -". The constant's name is empty."""
    text = ""
    for coefficient, name in zip(np.ravel(coefficients), names):
        size = tex(abs(coefficient))
        if size == "0":
            continue
        if size == "1" and name:
            size = ""
        sign = "-" if coefficient < 0 else "+"
        term = f"{size} {name}".strip()
        text += f" {sign} {term}"
    return text.removeprefix(" + ").strip() or "0"


def products(a: ArrayLike, b: ArrayLike) -> str:
    """A dot product written out: 3 · 2 + (-1) · 4."""
    pairs = zip(np.ravel(a), np.ravel(b))
    return " + ".join(rf"{tex(p, brackets=True)} \cdot {tex(q, brackets=True)}" for p, q in pairs)


def steps(*texts: str) -> str:
    """A worked answer with a paragraph for each part: (a), (b), …"""
    return "\n\n".join(f"({letter}) {text}" for letter, text in zip(ascii_lowercase, texts))


def _markdown(item: Any) -> str:
    """Words as they are, and a number or a point as a formula."""
    if isinstance(item, str):
        return item
    if np.ndim(item) == 0:
        return f"${tex(item)}$"
    return f"${vector(item)}$"


def listing(items: Iterable[Any]) -> str:
    """Words, numbers or points in a sentence: "A, B and C"."""
    *most, last = map(_markdown, items)
    return f"{', '.join(most)} and {last}" if most else last


def table(rows: Mapping[str, Iterable[Any]]) -> str:
    """A Markdown table with a row for each name, as in table({"$x$": x, "$y$": y})."""
    lines = [[name, *map(_markdown, values)] for name, values in rows.items()]
    centered = [":-:"] * len(lines[0])
    lines.insert(1, centered)
    body = "\n".join("| " + " | ".join(cells) + " |" for cells in lines)
    return f"\n\n{body}\n\n"
