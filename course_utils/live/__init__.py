"""Live demos: a plain matplotlib function, redrawn whenever one of its controls moves."""

import matplotlib.style

from ._controls import log_slider, options, slider, spell
from ._demos import Demo, PartialPreset, demo, running_demos
from ._handles import Points, View
from ._kernel import draw_lock
from ._panels import Panel, Panel3D
from ._render.stills import figure

__all__ = [
    "Demo",
    "Panel",
    "Panel3D",
    "PartialPreset",
    "Points",
    "View",
    "demo",
    "draw_lock",
    "figure",
    "log_slider",
    "options",
    "running_demos",
    "slider",
    "spell",
]

matplotlib.style.use("course_utils.course")
