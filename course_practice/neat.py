"""Small numbers to work by hand, and their LaTeX. `listing`, `table` and `steps` give Markdown."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from string import ascii_lowercase
from typing import Any, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

T = TypeVar("T")


def one_of(rng: Generator, items: Sequence[T]) -> T:
    """One item as it is, where `rng.choice` would turn it into an array."""
    return items[int(rng.integers(len(items)))]


def integers(
    rng: Generator, low: int, high: int, size: Any = None, *, zero: bool = True, distinct: bool = False
) -> Any:
    """Whole numbers from low to high, both included: an int, or an array of the given size."""
    drawn = rng.choice([n for n in range(low, high + 1) if n or zero], size, replace=not distinct)
    return int(drawn) if size is None else drawn


def _exact(x: float) -> str | None:
    if abs(x - round(x, 3)) < 1e-9 and (round(x, 3) or abs(x) < 1e-12):
        return f"{round(x, 3) + 0.0:.12g}"
    fraction = Fraction(x).limit_denominator(60)
    if fraction and abs(x - fraction) < 1e-9:
        return rf"{'-' * (x < 0)}\tfrac{{{abs(fraction.numerator)}}}{{{fraction.denominator}}}"
    return None


def tex(x: Any, brackets: bool = False) -> str:
    """3, -0.25 or ⅓ exactly; anything else to four figures. `brackets` go round a negative number."""
    text = _exact(float(x)) or np.format_float_positional(float(x), 4, fractional=False, trim="-")
    return f"({text})" if brackets and text.startswith("-") else text


def equals(x: Any) -> str:
    """The end of a calculation: "= 0.4", or "≈ 0.3536"."""
    return ("= " if _exact(float(x)) else r"\approx ") + tex(x)


def vector(x: ArrayLike) -> str:
    """(1, -2)"""
    return f"({', '.join(map(tex, np.ravel(x)))})"


def matrix(rows: ArrayLike) -> str:
    body = r" \\ ".join(" & ".join(map(tex, row)) for row in np.atleast_2d(rows))
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def linear(coefficients: ArrayLike, names: Sequence[str] = ("x_1", "x_2", "")) -> str:
    """3 x_1 - x_2 + 2, with no zero terms and no "+ -". The constant's name is empty."""
    text = ""
    for c, name in zip(np.ravel(coefficients), names):
        if (size := tex(abs(c))) != "0":
            text += f" {'-' if c < 0 else '+'} " + f"{'' if name and size == '1' else size} {name}".strip()
    return text.removeprefix(" + ").strip() or "0"


def products(a: ArrayLike, b: ArrayLike) -> str:
    """A dot product written out: 3 · 2 + (-1) · 4."""
    return " + ".join(rf"{tex(p, True)} \cdot {tex(q, True)}" for p, q in zip(np.ravel(a), np.ravel(b)))


def steps(*texts: str) -> str:
    """A worked answer with a paragraph for each part: (a), (b), …"""
    return "\n\n".join(f"({letter}) {text}" for letter, text in zip(ascii_lowercase, texts))


def _cell(item: Any) -> str:
    return item if isinstance(item, str) else f"${vector(item) if np.ndim(item) else tex(item)}$"


def listing(items: Iterable[Any]) -> str:
    """Words, numbers or points in a sentence: "A, B and C"."""
    *most, last = map(_cell, items)
    return f"{', '.join(most)} and {last}" if most else last


def table(rows: dict[str, Iterable[Any]]) -> str:
    """A Markdown table with a row for each name, as in table({"$x$": x, "$y$": y})."""
    lines = [[name, *map(_cell, values)] for name, values in rows.items()]
    lines.insert(1, [":-:"] * len(lines[0]))
    return "\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in lines) + "\n\n"
