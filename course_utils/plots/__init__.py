"""The lessons' decoration. Every function draws on the Axes that it is given."""

from .boundaries import boundary, half_plane, hulls, line, regions
from .marks import (
    BLUE,
    FIT,
    GUIDE,
    ORANGE,
    RIVAL,
    TEST,
    TRAIN,
    TRUTH,
    VALIDATION,
    classes,
    crosses,
    dots,
    literal,
    rings,
    sticks,
)

__all__ = [
    *["BLUE", "ORANGE", "FIT", "GUIDE", "RIVAL", "TEST", "TRAIN", "TRUTH", "VALIDATION"],
    *["boundary", "classes", "crosses", "dots", "half_plane", "hulls", "line", "literal", "regions", "rings"],
    "sticks",
]
