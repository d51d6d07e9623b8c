"""The lessons' decoration. Every function draws on the Axes that it is given."""

# ruff: noqa: F401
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
