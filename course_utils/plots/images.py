"""Small square images, such as digits and their weights, drawn as shapes so that a demo stays quick."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from ._broken_lines import joined
from ._marks import BLUE, ORANGE

SIDE = 8  # pixels
PITCH = (9, 11)  # pixels from one image to the next, across and down
LEVELS = 8  # shades on each side of white. All the pixels of one shade are one artist
_SIGNED = LinearSegmentedColormap.from_list("signed", [BLUE, "white", ORANGE])
_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)])


def frame(rows: int, columns: int) -> dict[str, object]:
    """The keywords of a Panel that holds this many images. Its unit is a pixel, and y points down."""
    limits = dict(xlim=(-1, PITCH[0] * columns - 1), ylim=(PITCH[1] * rows - 3, -3))
    return dict(limits, aspect="equal", backdrop=Axes.set_axis_off)


def gallery(
    ax: Axes, images: ArrayLike, captions: Sequence[object] = (), columns: int = 10, signed: bool = False
) -> None:
    """Draw (K, 64) images in rows of `columns`, each under its caption.

    Values from 0 to 1 go from white to black. If `signed`, -1 is blue, 0 white and 1 orange.
    """
    levels = np.round(LEVELS * np.reshape(images, (-1, SIDE, SIDE)).clip(-1, 1))
    rows, places = np.divmod(np.arange(len(levels)), columns)
    origins = np.column_stack([places, rows]) * PITCH
    for level in np.unique(levels[levels != 0]):
        image, down, across = np.nonzero(levels == level)
        centers = origins[image] + np.column_stack([across, down])
        squares = Path.make_compound_path_from_polys(centers[:, None] + _SQUARE[:4])
        color = _SIGNED((level / LEVELS + 1) / 2) if signed else colormaps["Greys"](level / LEVELS)
        ax.add_artist(PathPatch(squares, color=color, linewidth=0.3))
    border = joined([(SIDE - 1) / 2 + SIDE * _SQUARE])
    borders = (origins[:, None] + border).reshape(-1, 2)
    ax.plot(*borders.T, color="0.7", linewidth=0.6)
    for (left, top), caption in zip(origins, captions):
        ax.text(left + (SIDE - 1) / 2, top - 0.8, str(caption), ha="center", va="bottom", size=11.5)
