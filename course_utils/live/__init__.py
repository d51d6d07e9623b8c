"""Live demos: a plain matplotlib function, redrawn whenever one of its controls moves."""

import matplotlib.style

from ._ahead import draw_ahead
from ._bundling import ASSETS, bundle
from ._controls import format_number, index_among, log_slider, options, position_at, position_trait, slider
from ._decorator import demo
from ._demos import Demo, PartialPreset
from ._display import show_live
from ._handles import Points, View
from ._kernel import cell_id, draw_lock
from ._layout import close_widget
from ._panels import Panel, Panel3D
from ._render.stills import Still, figure
from ._running import keep_running, running_demos

__all__ = [
    "ASSETS",
    "Demo",
    "Panel",
    "Panel3D",
    "PartialPreset",
    "Points",
    "Still",
    "View",
    "bundle",
    "cell_id",
    "close_widget",
    "demo",
    "draw_ahead",
    "draw_lock",
    "figure",
    "format_number",
    "index_among",
    "keep_running",
    "log_slider",
    "options",
    "position_at",
    "position_trait",
    "running_demos",
    "show_live",
    "slider",
]

matplotlib.style.use("course_utils.course")
