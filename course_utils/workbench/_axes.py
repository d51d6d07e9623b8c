"""The axis for a column: its limits, its label, and its ticks if it holds dates or categories."""

from datetime import datetime
from math import ceil
from typing import Any

import numpy as np
from matplotlib import dates, font_manager

from .. import plots
from .._numerics.validation import Array
from ..tables import Column

MAX_TICKS = 6


def axis(which: str, column: Column, values: Array, role: str) -> dict[str, Any]:
    """Settings of a Panel. `which` is "x" or "y", and `role` stands in for a name that cannot be shown."""
    settings: dict[str, Any] = {"lim": _limits(values), "label": plot_label(column.title, role)}
    if not column.is_numeric:
        n = len(column.labels)
        ticks = range(0, n, ceil(n / MAX_TICKS))
        names = [plot_label(column.labels[k], str(k + 1), room=48 // len(ticks)) for k in ticks]
        settings |= {"lim": (-0.6, n - 0.4), "ticks": list(ticks), "ticklabels": names}
    elif column.kind == "date":
        settings |= _date_ticks(*settings["lim"])
    return {which + key: value for key, value in settings.items()}


def _date_ticks(low: float, high: float) -> dict[str, Any]:
    first, last = np.clip([low, high], -700_000, 2_900_000)  # matplotlib knows the years 1 to 9999
    locator = dates.AutoDateLocator(minticks=2, maxticks=5, interval_multiples=last - first > 100)
    ticks = [t for t in locator.tick_values(*dates.num2date([first, last])) if first <= t <= last]
    moments = dates.num2date(ticks)
    form = _date_format(moments)
    return {"ticks": ticks, "ticklabels": [moment.strftime(form) for moment in moments]}


def _date_format(moments: list[datetime]) -> str:
    """The finest part that varies between the ticks decides."""
    if len({(moment.hour, moment.minute) for moment in moments}) > 1:
        return "%H:%M\n%d %b"
    if len({moment.day for moment in moments}) > 1:
        return "%d %b\n%Y"
    if len({moment.month for moment in moments}) > 1:
        return "%b\n%Y"
    return "%Y"


def _limits(values: Array) -> tuple[float, float]:
    size = np.abs(values).max()
    pad = size or 1  # if all the values are the same
    if np.ptp(values) > 0:
        pad = max(0.05 * np.ptp(values), 1e-9 * size)
    return values.min() - pad, values.max() + pad


def plot_label(name: str, otherwise: str, room: int = 42) -> str:
    """A name for a plot: as typed, cut to fit, or `otherwise` if the plot's font lacks its characters."""
    name = " ".join(name.split())
    font_file = font_manager.findfont(font_manager.FontProperties())
    known = font_manager.get_font(font_file).get_charmap()
    if any(ord(character) not in known for character in name):
        return otherwise
    return plots.literal(name if len(name) <= room else name[: room - 1] + "…")
