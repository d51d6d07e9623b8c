"""What holds still in a demo: its axes, their limits and their labels."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from typing import Any, Self

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec
from matplotlib.ticker import MaxNLocator, NullLocator

AXES_ZORDER = -10  # beneath all that a demo's function draws
BACKDROP_DEPTH = 100  # a backdrop's zorders are lowered by this


class Panel:
    """One Axes of a demo or a figure, with all that holds still: its limits, labels and backdrop.

    Parameters
    ----------
    width : this panel's share of the figure, relative to the others.
    backdrop : a function of the Axes that draws what no control affects: once, beneath everything else.
    **settings : keywords of `Axes.set`: xlim, ylim, xlabel, title, yscale, xticks, aspect="equal", …

    Examples
    --------
    >>> left = Panel(xlim=(0, 1), ylim=(-2, 2), title="training set")
    >>> right = left.but(title="test set")
    >>> right.settings
    {'xlim': (0, 1), 'ylim': (-2, 2), 'title': 'test set'}
    """

    def __init__(self, *, width: float = 1, backdrop: Callable[[Any], object] | None = None, **settings: Any):
        self.width = width
        self.backdrop = backdrop
        self.settings = settings

    @classmethod
    def paper(cls, across: tuple[int, int], up: tuple[int, int]) -> Self:
        """Squared paper, from which whole coordinates can be read. Each range includes both its ends."""
        return cls(
            xlim=(across[0] - 0.6, across[1] + 0.6),
            ylim=(up[0] - 0.6, up[1] + 0.6),
            xticks=range(across[0], across[1] + 1),
            yticks=range(up[0], up[1] + 1),
            xlabel="$x_1$",
            ylabel="$x_2$",
            aspect="equal",
            backdrop=lambda ax: ax.grid(color="#d4d4d4"),
        )

    def but(self, **settings: Any) -> Self:
        """A copy with some settings changed."""
        other = copy(self)
        other.width = settings.pop("width", self.width)
        other.backdrop = settings.pop("backdrop", self.backdrop)
        other.settings = self.settings | settings
        return other

    def add_to(self, figure: Figure, place: SubplotSpec) -> Axes:
        ax = self._axes(figure, place)
        for name in sorted(self.settings, key=_order_of_setting):
            ax.set(**{name: self.settings[name]})
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_minor_locator(NullLocator())
        for part in (ax.xaxis, ax.yaxis, *ax.spines.values()):
            part.set_zorder(AXES_ZORDER)
        if self.backdrop:
            before = ax.get_children()
            self.backdrop(ax)
            for artist in ax.get_children():
                if artist not in before:
                    artist.set_zorder(artist.get_zorder() - BACKDROP_DEPTH)
            self.restart_colors(ax)
        return ax

    def restart_colors(self, ax: Axes) -> None:
        ax.set_prop_cycle(self.settings.get("prop_cycle"))

    def _axes(self, figure: Figure, place: SubplotSpec) -> Axes:
        return figure.add_subplot(place)


class Panel3D(Panel):
    """A 3-D Axes that turns when it is dragged. Artists appear in the order of their zorder, not by depth.

    Parameters
    ----------
    elev, azim : the first view, in degrees: above the horizontal plane, and around the vertical axis.
    **settings : as for `Panel`, and also zlim, zlabel and zticks.

    Examples
    --------
    >>> Panel3D(elev=30, zlim=(0, 9), zlabel="height").view
    (30, -60)
    """

    def __init__(self, *, elev: float = 18, azim: float = -60, **settings: Any):
        super().__init__(**settings)
        self.view = (elev, azim)

    def but(self, **settings: Any) -> Self:
        view = settings.pop("elev", self.view[0]), settings.pop("azim", self.view[1])
        other = super().but(**settings)
        other.view = view
        return other

    def _axes(self, figure: Figure, place: SubplotSpec) -> Axes:
        ax: Any = figure.add_subplot(place, projection="3d", computed_zorder=False, proj_type="ortho")
        ax.view_init(*self.view)
        ax.set_box_aspect((1, 1, 0.9), zoom=0.88)
        for axis in (ax.xaxis, ax.yaxis, ax.zaxis):
            axis.set_major_locator(MaxNLocator(3, integer=True))
            axis.set_tick_params(pad=-2)
            axis.labelpad = -3
        return ax


def _order_of_setting(name: str) -> int:
    """A scale resets the ticks, and ticks widen the limits. So scales are set first, and limits last."""
    if name.endswith("scale"):
        return 0
    if name.endswith("lim"):
        return 2
    return 1
