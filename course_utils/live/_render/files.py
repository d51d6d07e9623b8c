"""Pictures to take away: one frame as a PDF, an SVG or a PNG, and a sweep of frames as a GIF."""

from collections.abc import Collection, Sequence
from io import BytesIO
from pathlib import Path

from matplotlib.figure import Figure
from PIL import Image

from . import legends

FORMATS = {".pdf": {"CreationDate": None}, ".png": {}, ".svg": {"Date": None}}  # with no date, a file repeats
DPI = 300


def destination(path: str | Path, suffixes: Collection[str]) -> Path:
    path = Path(path).expanduser()
    if path.suffix.lower() not in suffixes:
        raise ValueError(f"The file's name must end in {' or '.join(suffixes)}; got {path.name!r}.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent.resolve()} to write {path.name} in.")
    return path


def render_file(picture: Figure, suffix: str) -> bytes:
    """The figure and its legend, which stays on it."""
    picture.legends += legends.strip(picture, legends.entries(picture))
    file = BytesIO()
    picture.savefig(file, format=suffix[1:], dpi=DPI, metadata=FORMATS[suffix])
    return file.getvalue()


def render_gif(pngs: Sequence[bytes], fps: float) -> bytes:
    """It loops, after a pause on its last frame."""
    width, height = map(max, zip(*(Image.open(BytesIO(png)).size for png in pngs)))  # captions differ

    def column(parts: Sequence[bytes]) -> Image.Image:
        sheet = Image.new("RGB", (width, height * len(parts)), "white")
        for i, png in enumerate(parts):
            sheet.paste(Image.open(BytesIO(png)), (0, i * height))
        return sheet

    # With one palette nothing flickers, and each frame stores only what changed.
    palette = column([*pngs[:: 1 + len(pngs) // 8], pngs[-1]]).quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (column([png]).quantize(palette=palette, dither=Image.Dither.NONE) for png in pngs)
    durations = [1000 / fps] * len(rest) + [1000 / fps + 1000]
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations if rest else 0, loop=0)
    return file.getvalue()
