"""Figures of one size share their pixels.

matplotlib gives each figure megabytes of its own, even to measure its labels. A figure is full of cycles, so
those outlast it until Python next collects all garbage, which may be several runs of a demo's cell later.
"""

from functools import lru_cache

from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg

SCREEN_DPI = 96
_shared_renderer = lru_cache(maxsize=8)(RendererAgg)


class SharedPixels(FigureCanvasAgg):
    """Copy what was drawn before another figure is."""

    def get_renderer(self) -> RendererAgg:
        if self.figure.dpi > SCREEN_DPI:  # for a file: too large to keep
            return super().get_renderer()
        width, height = self.get_width_height(physical=True)
        return _shared_renderer(width, height, self.figure.dpi)
