"""The question bank: questions that are functions of a random generator. See docs/questions.md."""

from .figures import Figure, labeled, plane
from .kinds import Kind, kind, true_or_false
from .neat import equals, integers, linear, listing, matrix, one_of, products, steps, table, tex, vector
from .panel import practice
from .redraw import require
from .variants import Variant, choice, derivation, line, number, pick, select, written

__all__ = [
    "Figure",
    "Kind",
    "Variant",
    "choice",
    "derivation",
    "equals",
    "integers",
    "kind",
    "labeled",
    "line",
    "linear",
    "listing",
    "matrix",
    "number",
    "one_of",
    "pick",
    "plane",
    "practice",
    "products",
    "require",
    "select",
    "steps",
    "table",
    "tex",
    "true_or_false",
    "vector",
    "written",
]
