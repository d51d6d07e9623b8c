"""Artists as SVG text, drawn by matplotlib and then shortened without changing the picture."""

import re
from collections.abc import Iterable
from functools import lru_cache
from io import StringIO
from typing import Any
from zlib import crc32

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextToPath, text_to_path
from matplotlib.transforms import IdentityTransform

MANY = 20  # markers
FAR = 1e5  # points from the figure's corner
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
# A hundredth of a point is far below a pixel. The search is quickest if it starts from the decimal point.
_TWO_OF_MANY_DECIMALS = re.compile(r"(\.(?<=\d\d\.)\d\d)\d+")
# A run of markers with one style. A group's `opacity` would hide their overlaps, so such runs are left alone.
_MARKER_RUN = re.compile(
    r"""
    <use[ ][^>]*?                                           # the first marker,
    (?P<style>[ ]style="(?:(?!(?<!-)opacity)[^"])*")/>      # with no `opacity` in its style,
    (?:\s*<use[ ][^>]*?(?P=style)/>)+                       # and more with the same style
    """,
    re.VERBOSE,
)
_PLACED_MARKER = re.compile(r'(?P<start><use [^>]*?) x="[^"]*" y="[^"]*"(?P<end>[^>]*/>)')


class Renderer(RendererSVG):
    """matplotlib's SVG renderer, made quicker at the things that a frame repeats most."""

    def __init__(self, figure: Figure):
        self.text = StringIO()
        super().__init__(*figure.bbox.size, self.text, image_dpi=144, metadata=_NO_METADATA)
        self._text2path = _Letters()

    def draw_markers(
        self, gc: Any, marker_path: Path, marker_trans: Any, path: Path, trans: Any, rgbFace: Any = None
    ) -> None:
        """matplotlib writes an element for each point. Here it writes one, which a polyline then repeats."""
        if len(path) < MANY or path.codes is not None:
            return super().draw_markers(gc, marker_path, marker_trans, path, trans, rgbFace)
        points = trans.transform(path.vertices)
        is_near = (np.abs(points) < FAR).all(axis=1)  # false for NaN too
        points = points[is_near] * (1, -1) + (0, self.height)  # in SVG, y points down
        if len(points) < 2:
            return super().draw_markers(gc, marker_path, marker_trans, path, trans, rgbFace)
        start = self.text.tell()
        super().draw_markers(gc, marker_path, marker_trans, Path([(1, 1)]), IdentityTransform(), rgbFace)
        one_marker = self._take_back(start)
        repeated = _PLACED_MARKER.sub(lambda use: _repeat(use["start"] + use["end"], points), one_marker)
        self.text.write(repeated)

    def _take_back(self, start: int) -> str:
        """Remove and return what has been written since this position."""
        self.text.seek(start)
        written = self.text.read()
        self.text.seek(start)
        self.text.truncate()
        return written

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return _measure(s, prop.copy(), ismath)  # matplotlib's own cache dies with each renderer


class _Letters(TextToPath):
    """A label that moves with a point, or turns with a 3-D panel, is set in type only once."""

    def get_glyphs_with_font(
        self, font: Any, s: str, glyph_map: Any = None, return_new_glyphs_only: bool = False, **options: Any
    ) -> Any:
        places, outlines, rules = _set_in_type(font, s, **options)
        known = glyph_map if glyph_map and return_new_glyphs_only else {}
        return places, {name: outline for name, outline in outlines.items() if name not in known}, rules


@lru_cache(maxsize=256)
def _set_in_type(font: Any, text: str, **options: Any) -> Any:
    return text_to_path.get_glyphs_with_font(font, text, **options)


@lru_cache(maxsize=2048)
def _measure(text: str, font: FontProperties, ismath: Any) -> tuple[float, float, float]:
    return text_to_path.get_text_width_height_descent(text, font, ismath)


def _repeat(shape: str, points: np.ndarray) -> str:
    name = f"r{crc32(shape.encode()):x}"  # layers share their ids, so an id must follow from the content
    places = " ".join(f"{x:.2f},{y:.2f}" for x, y in points.tolist())
    return (
        f'<marker id="{name}" markerUnits="userSpaceOnUse" overflow="visible">{shape}</marker>'
        f'<polyline points="{places}" style="fill: none; marker: url(#{name})"/>'
    )


def render(figure: Figure, artists: Iterable[Artist]) -> str:
    renderer = Renderer(figure)
    for artist in artists:
        artist.draw(renderer)
    renderer.finalize()
    svg = renderer.text.getvalue()
    return shorten(svg[svg.index("<svg") :])


def shorten(svg: str) -> str:
    svg = _MARKER_RUN.sub(_share_style, svg)
    svg = "".join(_TWO_OF_MANY_DECIMALS.split(svg))
    return svg.replace(" \nL ", "L")


def _share_style(run: re.Match[str]) -> str:
    markers = run[0].replace(run["style"], "")
    return f"<g{run['style']}>{markers}</g>"
