"""Live demos: a plain matplotlib function, redrawn whenever one of its controls moves."""

import matplotlib.style

from .controls import log_slider, slider
from .demos import Demo, demo
from .handles import Points
from .panels import Panel, Panel3D
from .stills import figure

__all__ = ["Demo", "Panel", "Panel3D", "Points", "demo", "figure", "log_slider", "slider"]

matplotlib.style.use("course_utils.course")
