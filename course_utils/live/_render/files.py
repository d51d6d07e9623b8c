"""Pictures to take away: one frame as a PDF, an SVG or a PNG, and a sweep of frames as a GIF."""

from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise

from matplotlib import rc_context
from matplotlib.figure import Figure
from PIL import Image

from . import legends

# The metadata of each format. With no date, the same picture gives the same file.
FORMATS = {".pdf": {"CreationDate": None}, ".png": {}, ".svg": {"Date": None}}
DPI = 300
TRUETYPE = 42  # matplotlib's usual Type 3 fonts are refused by publishers
GIF_TICK = 10  # milliseconds: a GIF counts time in these
LAST_PAUSE = 1000  # milliseconds


def render_file(picture: Figure, suffix: str) -> bytes:
    """The figure and its legend, which stays on it."""
    picture.legends += legends.strip(picture, legends.entries(picture))
    file = BytesIO()
    with rc_context({"pdf.fonttype": TRUETYPE}):
        picture.savefig(file, format=suffix.removeprefix("."), dpi=DPI, metadata=FORMATS[suffix])
    return file.getvalue()


def render_gif(pngs: Sequence[bytes], fps: float) -> bytes:
    """It loops, after a pause on its last frame."""
    sizes = [Image.open(BytesIO(png)).size for png in pngs]  # they differ, because captions do
    size = max(width for width, _ in sizes), max(height for _, height in sizes)

    # With one palette nothing flickers, and each frame stores only what changed.
    samples = [*pngs[:: 1 + len(pngs) // 8], pngs[-1]]
    palette = _column(samples, size).quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = [_column([png], size).quantize(palette=palette, dither=Image.Dither.NONE) for png in pngs]
    durations = _durations(len(pngs), fps) if rest else 0
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _durations(count: int, fps: float) -> list[int]:
    """Each frame starts on the tick nearest to its true time, so that the rounding does not add up."""
    starts = [GIF_TICK * round(1000 * number / fps / GIF_TICK) for number in range(count + 1)]
    durations = [end - start for start, end in pairwise(starts)]
    durations[-1] += LAST_PAUSE
    return durations


def _column(pngs: Sequence[bytes], size: tuple[int, int]) -> Image.Image:
    """The pictures one under another, each on a white field of this size."""
    width, height = size
    sheet = Image.new("RGB", (width, height * len(pngs)), "white")
    for row, png in enumerate(pngs):
        sheet.paste(Image.open(BytesIO(png)), (0, row * height))
    return sheet
